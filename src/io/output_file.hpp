// Writing files so that a failure leaves the old ones as they were, and no input is lost.
#pragma once

#include <span>
#include <string>

namespace gridroute::io {

struct OutputFile {
  std::string path{};
  std::string bytes{};
  bool is_executable = false;
};

/// Marks a file, or standard input for "-", as read by this process: no function here replaces or
/// removes it from then on, by any of its names. Input does this for all that it reads.
void protect(const std::string& path);

/// Throws InputError, naming the path and the cause, if write_files would refuse these paths or
/// could not create them. Leaves nothing behind.
void check_writable(std::span<const std::string> paths);

/// Writes all the files and removes the `obsolete` ones or, on any failure, changes none. A link
/// is followed, a replaced file keeps its permissions, and a device or pipe is written in place.
/// Throws InputError, naming the path and the cause, also for a file that is protected, that is
/// named twice, or that standard output goes to.
void write_files(std::span<const OutputFile> files, std::span<const std::string> obsolete = {});

}  // namespace gridroute::io
