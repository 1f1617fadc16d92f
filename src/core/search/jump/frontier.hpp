// The cells that a search has reached, and the order in which it goes on from them.
#pragma once

#include <algorithm>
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
  /// More would no longer lie in the processor's cache.
  static constexpr std::size_t kMostKeptPages = 2048;

 public:
  /// How far an estimate may lie above that of the node taken last, so that the ring's two ends
  /// never share a word of `filled_`.
  static constexpr Length kSpan = Length{kBuckets - 65} << kBucketBits;

  explicit Frontier(MemoryBudget& budget)
      : nodes_(budget), shortest_(budget), newest_(budget, kBuckets, Fill::none) {}

  void restart(const Grid& grid, bool is_same_grid, Length least_estimate) {
    nodes_.clear();
    if (!is_same_grid || shortest_.pages() > kMostKeptPages) shortest_.restart(grid);
    for (; filled_words_ != 0; filled_words_ &= filled_words_ - 1) {
      filled_[std::countr_zero(filled_words_)] = 0;
    }
    bucket_ = least_estimate >> kBucketBits;
  }

  const Node& operator[](NodeIndex index) const { return nodes_[index]; }
  [[nodiscard]] bool empty() const { return filled_words_ == 0; }
  /// No waiting node has a lower estimate.
  [[nodiscard]] Length floor() const { return bucket_ << kBucketBits; }

  /// Queues `node`, with `rest(cell)` still to go, unless its cell has a way as short.
  template <class Rest>
  [[gnu::always_inline]] void offer(Node node, const Rest& rest) {
    NodeIndex& slot = shortest_[node.cell];
    // An earlier query may have left the slot, so it counts only if its node is on this cell.
    if (slot != kNoNode) {
      Node& rival = nodes_[std::min<std::size_t>(slot, nodes_.size() - 1)];
      const bool is_here = (rival.cell.row == node.cell.row) & (rival.cell.col == node.cell.col);
      if (is_here & (rival.length <= node.length)) return;
      rival.is_beaten |= is_here;
    }
    slot = queue(node, node.length + rest(node.cell));
  }

  /// The first node.
  void begin(Node node, Length estimate) { shortest_[node.cell] = queue(node, estimate); }

  /// Queues `node` whatever else has reached its cell.
  [[gnu::always_inline]] NodeIndex queue(Node node, Length estimate) {
    // Landmarks round their bounds, which may then fall along a route, or leap.
    const std::size_t bucket =
        (std::clamp(estimate, floor(), floor() + kSpan) >> kBucketBits) % kBuckets;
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
