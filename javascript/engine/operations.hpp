// What src/*.js may call. Each function there shows the arguments and the results of its own.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "wasm/bridge.hpp"

namespace gridroute::javascript {

using namespace wasm;

/// What JavaScript holds by its address, until it calls "free". See kept.js.
struct Held {
  virtual ~Held() = default;
};

template <typename Value>
struct Holder : Held {
  explicit Holder(Value given) : value(std::move(given)) {}
  Value value;
};

[[nodiscard]] Held* take_address();
/// Also gives about how many bytes it holds.
void give_address(std::unique_ptr<Held> held, double bytes);

/// Null for the address 0.
template <typename Value>
[[nodiscard]] Value* take_held() {
  Held* const held = take_address();
  return held == nullptr ? nullptr : &static_cast<Holder<Value>*>(held)->value;
}

template <typename Value>
void give_held(Value value, double bytes) {
  give_address(std::make_unique<Holder<Value>>(std::move(value)), bytes);
}

[[nodiscard]] std::span<const Operation> grid_operations();
[[nodiscard]] std::span<const Operation> question_operations();

}  // namespace gridroute::javascript
