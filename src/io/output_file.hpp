// Writing a file so that a failure leaves the old one as it was.
#pragma once

#include <string>
#include <string_view>

namespace gridroute::io {

/// Throws InputError, naming the path and the cause, if write_file_atomically could not create it.
/// Leaves nothing behind.
void check_writable(const std::string& path);

/// Writes a temporary file beside `path` and renames it. A link is followed, a replaced file keeps
/// its permissions, and a device or pipe is written in place. Throws InputError, naming the path
/// and the cause, on any failure, a full disk included.
void write_file_atomically(const std::string& path, std::string_view bytes);

}  // namespace gridroute::io
