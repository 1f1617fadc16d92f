// Random numbers that are the same with every compiler, so that a seed can be passed on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

namespace gridroute::hunt {

/// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
[[nodiscard]] constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

/// Draw at most once among the arguments of a call or the operands of an operator: compilers
/// evaluate those in different orders.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(scramble(seed)) {}

  std::uint64_t bits() { return scramble(state_ += 0x9E3779B97F4A7C15); }
  /// 0 to `count - 1`.
  std::size_t below(std::size_t count) { return bits() % count; }
  /// Both ends are included.
  int between(int least, int most) {
    return least + static_cast<int>(below(static_cast<std::size_t>(most - least) + 1));
  }
  bool percent(int chance) { return between(0, 99) < chance; }

  template <class Items>
  auto pick(const Items& items) {
    return items[below(items.size())];
  }
  template <class Items>
  void shuffle(Items& items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace gridroute::hunt
