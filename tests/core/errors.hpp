#pragma once

#include <string>

#include <gridroute/error.hpp>

namespace gridroute::testing {

/// The message of the `Kind` that `action` throws, or "no error".
template <class Kind = InputError, class Action>
std::string message_of(Action action) {
  try {
    static_cast<void>(action());
  } catch (const Kind& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace gridroute::testing
