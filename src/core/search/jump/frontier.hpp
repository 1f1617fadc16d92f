// The cells that a search has reached, and the order in which it goes on from them.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "search/heading.hpp"
#include "search/jump/length.hpp"
#include "search/memory.hpp"

namespace gridroute::detail::jump {

using NodeIndex = std::uint32_t;
inline constexpr NodeIndex kNoNode = UINT32_MAX;

struct Node {
  Length length;
  Cell cell;
  NodeIndex parent;
  Heading heading;
  NodeIndex next_in_bucket = kNoNode;
  /// A shorter way to the cell has been found since.
  bool is_beaten = false;
};

/// Jump points are sparse, so a hash table finds them. They wait in a ring of buckets, each about a
/// quarter of a step wide and unsorted, newest first. So a node may come out a little early; if it
/// is then beaten, its cell is queued again.
class Frontier {
  static constexpr int kBucketBits = 27;
  static constexpr std::size_t kBuckets = 64 * 64;

 public:
  /// How far an estimate may lie above that of the node taken last, so that the ring's two ends
  /// never share a word of `filled_`.
  static constexpr Length kSpan = Length{kBuckets - 65} << kBucketBits;

  explicit Frontier(MemoryBudget& budget)
      : nodes_(budget), slots_(budget), newest_(budget, kBuckets, Fill::none) {}

  void restart(Length least_estimate) {
    nodes_.clear();
    rehash(kFirstSlotBits);
    for (; filled_words_ != 0; filled_words_ &= filled_words_ - 1) {
      filled_[std::countr_zero(filled_words_)] = 0;
    }
    bucket_ = least_estimate >> kBucketBits;
  }

  const Node& operator[](NodeIndex index) const { return nodes_[index]; }
  /// The shortest way to `cell` so far, or `kNoNode`.
  [[nodiscard]] NodeIndex find(Cell cell) const { return slot_of(cell); }
  [[nodiscard]] bool empty() const { return filled_words_ == 0; }
  /// No waiting node has a lower estimate.
  [[nodiscard]] Length floor() const { return bucket_ << kBucketBits; }

  /// Queues `node` by its estimate of the way to `goal`, unless its cell has a way as short.
  [[gnu::always_inline]] void offer(Node node, Cell goal) {
    NodeIndex& slot = slot_of(node.cell);
    if (slot != kNoNode) {
      Node& rival = nodes_[slot];
      if (rival.length <= node.length) return;
      rival.is_beaten = true;
    }
    const std::size_t bucket =
        ((node.length + distance(node.cell, goal)) >> kBucketBits) % kBuckets;
    std::uint64_t& word = filled_[bucket / 64];
    if ((word >> bucket % 64 & 1) != 0) node.next_in_bucket = newest_[bucket];
    word |= std::uint64_t{1} << bucket % 64;
    filled_words_ |= std::uint64_t{1} << bucket / 64;
    slot = newest_[bucket] = nodes_.append(node);
    if (nodes_.size() > last_slot_ / 4) rehash(slot_bits_ + (slot_bits_ < 16 ? 2 : 1));
  }

  [[gnu::always_inline]] NodeIndex take() {
    std::size_t word = bucket_ / 64 % 64;
    const int skipped = std::countr_zero(std::rotr(filled_words_, static_cast<int>(word)));
    word = (word + skipped) % 64;
    bucket_ = (bucket_ / 64 + skipped) * 64 + std::countr_zero(filled_[word]);
    NodeIndex& newest = newest_[bucket_ % kBuckets];
    const NodeIndex taken = newest;
    newest = nodes_[taken].next_in_bucket;
    filled_[word] ^= std::uint64_t{newest == kNoNode} << bucket_ % 64;
    filled_words_ ^= std::uint64_t{filled_[word] == 0} << word;
    return taken;
  }

 private:
  static constexpr int kFirstSlotBits = 9;

  [[nodiscard, gnu::always_inline]] NodeIndex& slot_of(Cell cell) const {
    constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
    const std::uint64_t key =
        static_cast<std::uint64_t>(cell.row) << 32 | static_cast<unsigned>(cell.col);
    std::size_t at = key * kGoldenRatio >> (64 - slot_bits_);
    while (slots_[at] != kNoNode && nodes_[slots_[at]].cell != cell) at = (at + 1) & last_slot_;
    return slots_[at];
  }

  /// Of a cell's nodes the last is the shortest, and keeps the slot.
  [[gnu::noinline]] void rehash(int slot_bits) {
    slot_bits_ = slot_bits;
    last_slot_ = (std::size_t{1} << slot_bits) - 1;
    slots_.ensure(last_slot_ + 1, Fill::none);
    std::fill_n(slots_.data(), last_slot_ + 1, kNoNode);
    for (NodeIndex index = 0; index != nodes_.size(); ++index) slot_of(nodes_[index].cell) = index;
  }

  Log<Node> nodes_;
  Buffer<NodeIndex> slots_;
  int slot_bits_ = 0;
  std::size_t last_slot_ = 0;
  /// Set only for the buckets that `filled_` has a bit for.
  Buffer<NodeIndex> newest_;
  std::array<std::uint64_t, kBuckets / 64> filled_{};
  std::uint64_t filled_words_ = 0;
  /// That of the node taken last, counted from an estimate of 0.
  Length bucket_ = 0;
};

}  // namespace gridroute::detail::jump
