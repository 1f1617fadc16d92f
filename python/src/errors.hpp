// Messages in Python's own names, and errors as Python's exceptions.
#pragma once

#include <string>

#include <gridroute/error.hpp>

#include "values.hpp"

namespace gridroute::python {

[[nodiscard]] std::string keyword_of(std::string_view option);

[[nodiscard]] std::string spelt(const Message& message, const formats::Frame& frame = {});

/// Sets Python's exception.
void raise(const Error& error, const formats::Frame& frame = {});

/// Returns `call()`. Its errors name cells as `frame` has them.
template <typename Call>
auto in_frame(const formats::Frame& frame, const Call& call) {
  try {
    return call();
  } catch (const Error& error) {
    raise(error, frame);
    throw nb::python_error();
  }
}

}  // namespace gridroute::python
