// Running a whole program on a file.
#pragma once

#include <string>
#include <vector>

namespace gridroute::bench {

/// Runs `command` with `input` as its standard input, and returns its standard output.
/// Throws if its exit status is above `worst_status`. If that is above 0, its remarks are
/// dropped.
std::string run_program(const std::vector<std::string>& command, const std::string& input,
                        int worst_status = 0);

/// A file in the temporary folder that lasts as long as this object.
class TemporaryFile {
 public:
  explicit TemporaryFile(const std::string& contents);
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile();

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
};

}  // namespace gridroute::bench
