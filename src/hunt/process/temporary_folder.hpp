#pragma once

#include <string>
#include <string_view>

namespace gridroute::hunt {

/// A folder in TMPDIR that goes, with all that it holds, when this object does.
class TemporaryFolder {
 public:
  TemporaryFolder() = default;
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  /// Makes the folder on first use.
  const std::string& path();
  /// Returns the new file's path.
  std::string write(const std::string& name, std::string_view bytes);

 private:
  std::string path_;
};

}  // namespace gridroute::hunt
