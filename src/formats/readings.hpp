// The one way in which a reader settles a doubt: it lists the readings, and never just takes the
// first that fits.
#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <gridroute/error.hpp>

namespace gridroute::formats {

/// For standard error; already printable.
using Notes = std::vector<std::string>;

/// One way to understand a part of a file.
struct Reading {
  /// "a size header".
  std::string as{};
  /// What a user gives to have it.
  std::string option{};
  bool fits = true;
  /// It is likely enough to be taken, with a note, although a later one fits too.
  bool may_prevail = true;
};

/// The index of the first reading that fits, if any does. Where another fits too, a note says so,
/// or else an InputError at `place()`.
std::optional<std::size_t> choose(std::string_view subject, std::initializer_list<Reading> readings,
                                  Notes& notes, const std::function<Place()>& place = {});

/// Throws the InputError for a file that does not show which of two readings is meant:
/// "`subject` could be A or B; give X or Y".
[[noreturn]] void refuse_ambiguous(std::string_view subject, const Reading& one,
                                   const Reading& other, Place place = {});

}  // namespace gridroute::formats
