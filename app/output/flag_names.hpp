// The library's messages name its fields, and the program's name its flags.
#pragma once

#include <string>
#include <string_view>

#include <gridroute/error.hpp>

namespace gridroute::app {

/// A message of the library or its readers, with flags in place of fields. What it quotes from the
/// user is left alone, but a file's name must be added afterwards.
[[nodiscard]] std::string in_flags(std::string_view message);

/// Returns `call()`. Its errors name flags, after `source`: a file's or a flag's name, if any.
template <typename Call>
auto with_flags(const Call& call, std::string_view source = {}) {
  const auto reworded = [source](const Error& error) {
    return std::string(source).append(source.empty() ? "" : ": ") + in_flags(error.what());
  };
  try {
    return call();
  } catch (const InputError& error) {
    throw InputError(reworded(error));
  } catch (const LimitError& error) {
    throw LimitError(reworded(error));
  }
}

}  // namespace gridroute::app
