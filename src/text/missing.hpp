// For the parts of a build that went without a library; see cmake/Libraries.cmake.
#pragma once

#include <string>

#include <gridroute/error.hpp>

namespace gridroute::text {

class MissingLibrary : public Error {
 public:
  using Error::Error;
};

/// Code that needs one is called under `if constexpr (is_found)`, and is otherwise not compiled.
struct Library {
  bool is_found;
  const char* name;
  /// Debian's name for it.
  const char* package;

  [[noreturn]] void refuse(const std::string& job) const {
    throw MissingLibrary(job + " needs " + name + ", which the build did not find; install it (" +
                         package + " on Debian) and build again");
  }
};

}  // namespace gridroute::text
