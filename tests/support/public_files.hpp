// The public cases and maps, which are other people's data and live outside the project.
#pragma once

#include <glob.h>

#include <cstdlib>
#include <string>
#include <vector>

namespace gridroute::testing {

/// Empty if there is no such folder; the test is then skipped.
inline std::string shared_folder() {
  const char* folder = std::getenv("GRIDROUTE_SHARED_DIR");
  return folder != nullptr ? folder : "";
}

inline std::vector<std::string> files_matching(const std::string& pattern) {
  glob_t found{};
  glob(pattern.c_str(), 0, nullptr, &found);
  std::vector<std::string> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  globfree(&found);
  return paths;
}

}  // namespace gridroute::testing
