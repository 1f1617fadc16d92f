// A priority queue for whole-number keys that never fall below the last one taken.
// Keys near the last have a bucket each; farther ones share buckets, by their highest base-64 digit
// that differs from it, and are spread out when their turn comes. (Denardo and Fox, 1979.)
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "search/memory.hpp"

namespace gridroute::detail {

/// Among equal keys the newest comes first.
template <class Value>
class BucketQueue {
 public:
  explicit BucketQueue(MemoryBudget& budget) : nodes_(budget) {}

  void clear() {
    for (std::size_t level = 0; level < kLevels; ++level) {
      while (occupied_[level] != 0) take_lowest(level);
    }
    nodes_.resize(1);
    free_ = kNone;
    size_ = 0;
    last_ = 0;
  }

  [[nodiscard]] bool empty() const { return size_ == 0; }
  /// The key of the value that was popped last.
  [[nodiscard]] std::uint64_t last_key() const { return last_; }

  [[gnu::always_inline]] void push(std::uint64_t key, const Value& value) {
    if (free_ == kNone) {
      free_ = static_cast<std::uint32_t>(nodes_.size());
      nodes_.emplace_back();
    }
    const std::uint32_t node = free_;
    free_ = nodes_[node].next;
    nodes_[node].key = key;
    nodes_[node].value = value;
    file(node, key);
    ++size_;
  }

  [[gnu::always_inline]] Value pop() {
    if (occupied_[0] == 0) spread_lowest();
    const int digit = std::countr_zero(occupied_[0]);
    std::uint32_t& head = heads_[0][digit];
    const std::uint32_t node = head;
    head = std::exchange(nodes_[node].next, std::exchange(free_, node));
    if (head == kNone) occupied_[0] &= occupied_[0] - 1;
    last_ = nodes_[node].key;
    --size_;
    return nodes_[node].value;
  }

 private:
  static constexpr std::size_t kDigitBits = 6;
  static constexpr std::size_t kLevels = 11;
  static constexpr std::uint32_t kNone = 0;

  struct Node {
    std::uint64_t key;
    Value value;
    std::uint32_t next;
  };

  [[gnu::always_inline]] void file(std::uint32_t node, std::uint64_t key) {
    const std::size_t level = (63U - std::countl_zero((key ^ last_) | 1)) / kDigitBits;
    const std::size_t digit = key >> level * kDigitBits & 63;
    nodes_[node].next = std::exchange(heads_[level][digit], node);
    occupied_[level] |= std::uint64_t{1} << digit;
  }

  std::uint32_t take_lowest(std::size_t level) {
    const int digit = std::countr_zero(occupied_[level]);
    occupied_[level] &= occupied_[level] - 1;
    return std::exchange(heads_[level][digit], kNone);
  }

  void spread_lowest() {
    while (occupied_[0] == 0) {
      std::size_t level = 1;
      while (occupied_[level] == 0) ++level;
      std::uint32_t node = take_lowest(level);
      last_ = nodes_[node].key >> level * kDigitBits << level * kDigitBits;
      while (node != kNone) {
        const std::uint32_t next = nodes_[node].next;
        file(node, nodes_[node].key);
        node = next;
      }
    }
  }

  /// Node 0 is never used, so that 0 can end a list.
  Vector<Node> nodes_;
  std::array<std::array<std::uint32_t, 64>, kLevels> heads_{};
  std::array<std::uint64_t, kLevels> occupied_{};
  std::uint32_t free_ = kNone;
  std::uint32_t size_ = 0;
  std::uint64_t last_ = 0;
};

}  // namespace gridroute::detail
