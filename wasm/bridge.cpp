#include "wasm/bridge.hpp"

#include <new>
#include <stdexcept>

extern "C" {
double js_number();
std::size_t js_length();
void js_copy(void* to, std::size_t item_size);
void js_give_number(double number);
void js_give_array(const void* from, std::size_t length, std::size_t item_size);
}

namespace gridroute::wasm {
namespace {

template <typename Array>
Array take_array() {
  Array array(js_length(), 0);
  js_copy(array.data(), sizeof array[0]);
  return array;
}

/// In the order of the classes in engine.js.
enum class Outcome : std::uint8_t { done, bad_input, past_limit, stopped, other };

int failure(Outcome outcome, const Message& message) {
  give(spelt(message));
  return static_cast<int>(outcome);
}

}  // namespace

int run(void (*operation)()) {
  constexpr const char* kNoMemory = "there is not enough memory; use a smaller map, or fewer rules";
  try {
    operation();
    return static_cast<int>(Outcome::done);
  } catch (const InputError& error) {
    return failure(Outcome::bad_input, error.full_message());
  } catch (const LimitError& error) {
    return failure(Outcome::past_limit, error.full_message());
  } catch (const Stopped& error) {
    return failure(Outcome::stopped, error.full_message());
  } catch (const std::bad_alloc&) {
    return failure(Outcome::past_limit, kNoMemory);
  } catch (const std::length_error&) {
    return failure(Outcome::past_limit, kNoMemory);
  } catch (const std::exception& error) {
    return failure(Outcome::other, error.what());
  }
}

double take_number() { return js_number(); }
std::vector<double> take_numbers() { return take_array<std::vector<double>>(); }
std::string take_bytes() { return take_array<std::string>(); }

void give(double number) { js_give_number(number); }
void give(std::string_view text) { js_give_array(text.data(), text.size(), 1); }
void give(std::span<const int> numbers) { js_give_array(numbers.data(), numbers.size(), 4); }
void give(std::span<const double> numbers) { js_give_array(numbers.data(), numbers.size(), 8); }

}  // namespace gridroute::wasm

/// Runs the operation at that place or, for -1, gives all their names.
extern "C" int call(int place) {
  using namespace gridroute::wasm;
  if (place >= 0) return run(operations()[place].run);
  for (const Operation& operation : operations()) give(operation.name);
  return 0;
}
