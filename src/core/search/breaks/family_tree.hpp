// The record of a breadth-first search, at one byte a state.
//
// States are expanded in the order in which they were found, so it is enough to note, for each,
// the directions in which it found new ones: state number n is the child at the n-th set bit.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

#include "search/breaks/runners.hpp"
#include "search/heading.hpp"
#include "search/memory.hpp"

namespace gridroute::detail {

class FamilyTree {
 public:
  explicit FamilyTree(MemoryBudget& budget) : budget_(budget) {}

  /// Room for the next `count` states. Bit h of each says that it has a child in heading h.
  [[gnu::always_inline]] std::uint8_t* extend(std::size_t count) {
    if (count > static_cast<std::size_t>(end_ - next_)) add_chunk(count);
    next_ += count;
    return next_ - count;
  }

  /// The cells from the first state to `last`. `younger` states were found after its state, and
  /// the last `unexpanded` states have no byte.
  [[gnu::always_inline]] std::vector<Cell> trace(Cell last, std::size_t steps,
                                                 std::uint64_t younger, std::uint64_t unexpanded) {
    std::vector<Cell> path(steps + 1);
    path.back() = last;
    close_chunk();
    // Everything is counted from the end. `passed` states follow the byte in hand, and their
    // bytes account for `children` states.
    std::uint64_t passed = unexpanded;
    std::uint64_t children = 0;
    for (auto chunk = chunks_.rbegin(); steps != 0; ++chunk) {
      const std::uint8_t* const first = chunk->bytes.data();
      for (const std::uint8_t* at = first + chunk->used; at != first && steps != 0;) {
        for (std::uint64_t word = 0; at - first > 8; at -= 8, passed += 8) {
          std::memcpy(&word, at - 8, 8);
          const auto in_word = static_cast<std::uint64_t>(std::popcount(word));
          if (children + in_word > younger) break;
          children += in_word;
        }
        unsigned mask = 0;
        for (; at != first && children <= younger; ++passed) {
          mask = *--at;
          children += count_headings(mask);
        }
        if (children <= younger) break;
        const std::uint64_t rank = children - 1 - younger;
        last = behind(last, static_cast<Heading>(kHeadingByRank[rank] >> 2 * mask & 3));
        path[--steps] = last;
        younger = passed - 1;
      }
    }
    return path;
  }

 private:
  /// Entry n: the position of each mask's n-th set bit, two bits apiece.
  static constexpr std::array<std::uint32_t, 4> kHeadingByRank = [] {
    std::array<std::uint32_t, 4> table{};
    for (unsigned mask = 0; mask < 16; ++mask) {
      std::size_t rank = 0;
      for (unsigned bit = 0; bit < 4; ++bit) {
        if ((mask >> bit & 1U) != 0) table[rank++] |= bit << 2 * mask;
      }
    }
    return table;
  }();

  struct Chunk {
    Buffer<std::uint8_t> bytes;
    std::size_t used = 0;
  };

  void close_chunk() {
    if (chunks_.empty()) return;
    chunks_.back().used = static_cast<std::size_t>(next_ - chunks_.back().bytes.data());
  }

  [[gnu::noinline]] void add_chunk(std::size_t count) {
    close_chunk();
    const std::size_t usual = std::size_t{1024} << std::min<std::size_t>(chunks_.size(), 13);
    const std::size_t size = std::max(count, usual);
    chunks_.push_back({{budget_, size, Fill::none}});
    next_ = chunks_.back().bytes.data();
    end_ = next_ + size;
  }

  MemoryBudget& budget_;
  std::vector<Chunk> chunks_;
  std::uint8_t* next_ = nullptr;
  std::uint8_t* end_ = nullptr;
};

}  // namespace gridroute::detail
