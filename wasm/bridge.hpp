// Calls from JavaScript. An operation takes its arguments in order, and gives its results in order;
// engine.js is the other side.
#pragma once

#include <cstdint>
#include <gridroute/error.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gridroute::wasm {

struct Operation {
  std::string_view name;
  void (*run)();
};

// Each engine defines these two.
[[nodiscard]] std::span<const Operation> operations();
[[nodiscard]] std::string spelt(const Message& message);

/// Returns what engine.js takes for its outcome.
int run(void (*operation)());

[[nodiscard]] double take_number();
[[nodiscard]] inline int take_int() { return static_cast<int>(take_number()); }
[[nodiscard]] inline bool take_flag() { return take_number() != 0; }
[[nodiscard]] std::vector<double> take_numbers();
/// A text, in UTF-8, or an array of bytes.
[[nodiscard]] std::string take_bytes();

void give(double number);
void give(std::string_view text);
void give(std::span<const int> numbers);
void give(std::span<const double> numbers);

}  // namespace gridroute::wasm
