#pragma once

#include <string>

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

 private:
  std::string path_;
};

}  // namespace gridroute::hunt
