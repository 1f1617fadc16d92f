#include "hunt/process/temporary_folder.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>

#include <gridroute/error.hpp>

namespace gridroute::hunt {

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  if (!path_.empty()) std::filesystem::remove_all(path_, ignored);
}

const std::string& TemporaryFolder::path() {
  if (path_.empty()) {
    const char* given = std::getenv("TMPDIR");
    const std::string parent = given != nullptr && *given != '\0' ? given : "/tmp";
    std::string name = parent + "/gridroute-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) {
      throw InputError(fmt::format("cannot make a folder in {}: {}", parent, std::strerror(errno)));
    }
    path_ = std::filesystem::absolute(name);
  }
  return path_;
}

std::string TemporaryFolder::write(const std::string& name, std::string_view bytes) {
  std::string file = path() + '/' + name;
  if (!(std::ofstream(file, std::ios::binary) << bytes << std::flush)) {
    throw InputError("cannot write to " + path_);
  }
  return file;
}

}  // namespace gridroute::hunt
