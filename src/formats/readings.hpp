// A file that can be read in two ways. A reader takes the one that the file shows to be meant, and
// otherwise refuses it here. A note is only for what cannot change the answer.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <gridroute/error.hpp>

namespace gridroute::formats {

/// For standard error; already printable.
using Notes = std::vector<std::string>;

/// One way to understand a part of a file.
struct Interpretation {
  /// "a size header".
  std::string as{};
  /// What a user gives to have it.
  Message option{};
};

[[noreturn]] inline void refuse_ambiguous(std::string_view subject, const Interpretation& one,
                                          const Interpretation& other, Place place = {}) {
  throw InputError(std::string(subject) + " could be " + one.as + " or " + other.as + "; give " +
                       one.option + " or " + other.option,
                   place);
}

}  // namespace gridroute::formats
