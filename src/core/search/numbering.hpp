// Gives consecutive numbers to the keys that a search meets, so that arrays can hold the rest.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <utility>

#include "search/memory.hpp"

namespace gridroute::detail {

inline constexpr std::uint32_t kAbsent = UINT32_MAX;

template <class Key>
class Numbering {
 public:
  explicit Numbering(MemoryBudget& budget) : keys_(budget), slots_(kFirstSlots, kAbsent, budget) {}

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(keys_.size()); }
  [[nodiscard]] const Key& operator[](std::uint32_t number) const { return keys_[number]; }

  /// The key's number, or kAbsent.
  [[nodiscard]] std::uint32_t find(const Key& key) const { return slots_[slot_of(key)]; }

  /// The key's number, and whether it is new.
  std::pair<std::uint32_t, bool> add(const Key& key) {
    std::uint32_t& slot = slots_[slot_of(key)];
    if (slot != kAbsent) return {slot, false};
    if (size() == kAbsent) throw OutOfBudget{};
    keys_.push_back(key);
    slot = size() - 1;
    if (2 * keys_.size() > slots_.size()) grow();
    return {size() - 1, true};
  }

 private:
  static_assert(std::has_unique_object_representations_v<Key> && sizeof(Key) % 8 == 0);
  static constexpr std::size_t kFirstSlots = 32;

  [[nodiscard]] std::size_t slot_of(const Key& key) const {
    std::array<std::uint64_t, sizeof(Key) / 8> words;
    std::memcpy(words.data(), &key, sizeof key);
    std::uint64_t hash = 0;
    for (const std::uint64_t word : words) {
      hash = (hash ^ word) * 0x9E3779B97F4A7C15;
      hash ^= hash >> 32;
    }
    for (std::size_t slot = hash * 0x9E3779B97F4A7C15 >> 30;; ++slot) {
      slot &= slots_.size() - 1;
      if (slots_[slot] == kAbsent || keys_[slots_[slot]] == key) return slot;
    }
  }

  [[gnu::noinline]] void grow() {
    slots_.assign(4 * slots_.size(), kAbsent);
    for (std::uint32_t number = 0; number < size(); ++number)
      slots_[slot_of(keys_[number])] = number;
  }

  Vector<Key> keys_;
  Vector<std::uint32_t> slots_;
};

}  // namespace gridroute::detail
