// What the library throws. "No route" is an ordinary result, never an error.
#pragma once

#include <cstddef>
#include <memory>
#include <stdexcept>

#include <gridroute/message.hpp>

namespace gridroute {

/// A position in a text, counted from 1. Zero means that there is none.
struct Place {
  std::size_t line = 0;
  std::size_t column = 0;
};

/// The base of every error that gridroute throws. `what()` is the text of `full_message()`.
class Error : public std::runtime_error {
 public:
  explicit Error(Message cause, Place place = {});

  /// The cause alone, as data and as text.
  [[nodiscard]] const Message& message() const noexcept;
  [[nodiscard]] const char* cause() const noexcept;
  [[nodiscard]] Place place() const noexcept { return place_; }
  /// Any sources, the place and the cause.
  [[nodiscard]] const Message& full_message() const noexcept;

  /// Puts the name of the file, or whatever else held the fault, in front of the full message.
  void add_source(const Message& source);

 private:
  struct Messages;

  std::shared_ptr<const Messages> messages_;
  Place place_;
};

/// A malformed map, or rules that make no sense.
class InputError : public Error {
 public:
  using Error::Error;
};

/// The request is sound but passes a stated limit. `what()` says what to reduce.
class LimitError : public Error {
 public:
  using Error::Error;
};

/// A search was stopped, as its `Limits` asked, before it knew whether there is a route.
class Stopped : public Error {
 public:
  using Error::Error;
};

}  // namespace gridroute
