#pragma once

#include <string>
#include <string_view>

#include <gridroute/error.hpp>

namespace gridroute::app {

/// Returns `read()`. Its errors get `source`, the name of a file or a flag, in front.
template <typename Read>
auto naming(std::string_view source, const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError(std::string(source) + ": " + error.what());
  } catch (const LimitError& error) {
    throw LimitError(std::string(source) + ": " + error.what());
  }
}

}  // namespace gridroute::app
