// One step of the corridor search.
//
// Each cell holds one number, its *bar*, and each runner a *key*, 2 * breaks + 1, chosen so that a
// single comparison says whether the runner has any business on the cell: `key < bar`.
//
//     solid        0
//     open cell    2 * (the fewest breaks of any arrival)
//     wall         2 * (the fewest breaks of any arrival) - 1
//
// The lowest bit of a bar therefore says whether entering costs a break.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "search/heading.hpp"

namespace gridroute::detail {

/// About to enter a cell: its index is the low half, and the key the high half.
using Runner = std::uint64_t;

constexpr Runner make_runner(std::uint32_t cell, std::uint64_t key) { return key << 32 | cell; }
constexpr std::uint32_t cell_of(Runner runner) { return static_cast<std::uint32_t>(runner); }
constexpr std::uint64_t key_of(Runner runner) { return runner >> 32; }

/// The number of headings in a mask of four.
constexpr std::size_t count_headings(unsigned mask) { return 0x4332322132212110U >> 4 * mask & 15; }

/// Both routines let each runner enter its cell, send a runner to each neighbour whose bar it
/// passes, and return how many they sent. `children` gets each runner's headings as a mask.
template <class Bar>
class Stepper {
 public:
  Stepper(Bar* bars, std::size_t stride)
      : bars_(bars), stride_(static_cast<std::ptrdiff_t>(stride)) {
    for (unsigned mask = 0; mask < 16; ++mask) {
      std::size_t count = 0;
      for (Heading heading = 0; heading < 4; ++heading) {
        if ((mask >> heading & 1U) == 0) continue;
        offsets_[mask][count++] = static_cast<Runner>(offset_of(heading, stride_));
      }
    }
  }

  /// For a frontier whose pattern repeats, so that the processor predicts it.
  template <bool KeepsChildren>
  [[gnu::always_inline]] std::size_t step_with_branches(const Runner* frontier, std::size_t size,
                                                        Runner* next,
                                                        std::uint8_t* children) const {
    Bar* const bars = bars_;
    const std::ptrdiff_t stride = stride_;
    Runner* out = next;
    for (std::size_t i = 0; i < size; ++i) {
      Runner runner = frontier[i];
      Bar* const here = bars + cell_of(runner);
      unsigned mask = 0;
      if (key_of(runner) < *here) {
        if ((*here & 1U) == 0) {
          *here = static_cast<Bar>(key_of(runner) - 1);
        } else {
          *here = static_cast<Bar>(key_of(runner));
          runner += make_runner(0, 2);
        }
        const auto key = static_cast<Bar>(key_of(runner));
#pragma GCC unroll 4
        for (Heading heading = 0; heading < 4; ++heading) {
          if (key >= here[offset_of(heading, stride)]) continue;
          *out++ = runner + static_cast<Runner>(offset_of(heading, stride));
          mask |= 1U << heading;
        }
      }
      if constexpr (KeepsChildren) children[i] = static_cast<std::uint8_t>(mask);
    }
    return static_cast<std::size_t>(out - next);
  }

  /// For any other. The second pass writes four runners at once, and keeps as many as it needs.
  [[gnu::always_inline]] std::size_t step_without_branches(Runner* frontier, std::size_t size,
                                                           Runner* next,
                                                           std::uint8_t* children) const {
    Bar* const bars = bars_;
    const std::ptrdiff_t stride = stride_;
    for (std::size_t i = 0; i < size; ++i) {
      const Runner runner = frontier[i];
      Bar* const here = bars + cell_of(runner);
      const std::uint64_t bar = *here;
      const std::uint64_t key = key_of(runner);
      const std::uint64_t wall = bar & 1;
      // A runner that another has beaten to the cell gets a key that passes no bar.
      const std::uint64_t new_key = (key + 2 * wall) | -static_cast<std::uint64_t>(key >= bar);
      unsigned mask = 0;
      for (Heading heading = 4; heading-- > 0;) {
        mask += mask + (new_key < here[offset_of(heading, stride)] ? 1U : 0U);
      }
      *here = static_cast<Bar>(std::min(bar, key - 1 + wall));
      frontier[i] = make_runner(cell_of(runner), new_key);
      children[i] = static_cast<std::uint8_t>(mask);
    }
    Runner* out = next;
    for (std::size_t i = 0; i < size; ++i) {
      const unsigned mask = children[i];
      const FourRunners sent = offsets_[mask] + frontier[i];
      std::memcpy(out, &sent, sizeof sent);
      out += count_headings(mask);
    }
    return static_cast<std::size_t>(out - next);
  }

 private:
  using FourRunners = Runner __attribute__((vector_size(32)));

  static constexpr std::ptrdiff_t offset_of(Heading heading, std::ptrdiff_t stride) {
    return kOffsets[heading].row * stride + kOffsets[heading].col;
  }

  /// For each mask, the offsets of its headings, packed to the front.
  FourRunners offsets_[16]{};
  Bar* bars_;
  std::ptrdiff_t stride_;
};

}  // namespace gridroute::detail
