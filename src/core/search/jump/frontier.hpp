// The cells that a search has reached, and the order in which it goes on from them.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "search/heading.hpp"
#include "search/jump/length.hpp"
#include "search/jump/node_table.hpp"
#include "search/memory.hpp"

namespace gridroute::detail::jump {

struct Node {
  Length length;
  Cell cell;
  NodeIndex parent;
  Heading heading;
  NodeIndex next_in_bucket = kNoNode;
  /// A shorter way to the cell has been found since.
  bool is_beaten = false;
};

/// Nodes wait in a ring of buckets, each about a quarter of a step wide and unsorted, newest first.
/// So a node may come out a little early; if it is then beaten, its cell is queued again.
class Frontier {
  static constexpr int kBucketBits = 27;
  static constexpr std::size_t kBuckets = 64 * 64;

 public:
  /// How far an estimate may lie above that of the node taken last, so that the ring's two ends
  /// never share a word of `filled_`.
  static constexpr Length kSpan = Length{kBuckets - 65} << kBucketBits;

  explicit Frontier(MemoryBudget& budget)
      : nodes_(budget), shortest_(budget), newest_(budget, kBuckets, Fill::none) {}

  void restart(const Grid& grid, Length least_estimate) {
    nodes_.clear();
    shortest_.restart(grid);
    for (; filled_words_ != 0; filled_words_ &= filled_words_ - 1) {
      filled_[std::countr_zero(filled_words_)] = 0;
    }
    bucket_ = least_estimate >> kBucketBits;
  }

  const Node& operator[](NodeIndex index) const { return nodes_[index]; }
  [[nodiscard]] bool empty() const { return filled_words_ == 0; }
  /// No waiting node has a lower estimate.
  [[nodiscard]] Length floor() const { return bucket_ << kBucketBits; }

  /// Queues `node` by its estimate of the way to `goal`, unless its cell has a way as short.
  [[gnu::always_inline]] void offer(Node node, Cell goal) {
    NodeIndex& slot = shortest_[node.cell];
    if (slot != kNoNode) {
      Node& rival = nodes_[slot];
      if (rival.length <= node.length) return;
      rival.is_beaten = true;
    }
    slot = queue(node, node.length + distance(node.cell, goal));
  }

  /// Queues `node` whatever else has reached its cell.
  [[gnu::always_inline]] NodeIndex queue(Node node, Length estimate) {
    const std::size_t bucket = (estimate >> kBucketBits) % kBuckets;
    std::uint64_t& word = filled_[bucket / 64];
    if ((word >> bucket % 64 & 1) != 0) node.next_in_bucket = newest_[bucket];
    word |= std::uint64_t{1} << bucket % 64;
    filled_words_ |= std::uint64_t{1} << bucket / 64;
    return newest_[bucket] = nodes_.append(node);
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
  Log<Node> nodes_;
  NodeTable shortest_;
  /// Set only for the buckets that `filled_` has a bit for.
  Buffer<NodeIndex> newest_;
  std::array<std::uint64_t, kBuckets / 64> filled_{};
  std::uint64_t filled_words_ = 0;
  /// That of the node taken last, counted from an estimate of 0.
  Length bucket_ = 0;
};

}  // namespace gridroute::detail::jump
