// The landings that earlier queries found on the same grid. They are those that a new scan would
// find, so no route depends on what is known.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "search/jump/beam.hpp"

namespace gridroute::detail::jump {

class KnownJumps {
 public:
  /// Two lines of the processor's cache.
  struct Entry {
    struct Leap {
      std::int16_t rows;
      std::int16_t cols;
      std::uint16_t heading;
    };

    Cell cell;
    std::uint64_t age;
    std::uint16_t passed;
    std::uint16_t stopped;
    std::uint8_t heading;
    std::uint8_t count;
    std::array<Leap, 17> leaps;
  };

  explicit KnownJumps(MemoryBudget& budget) : entries_(budget) {}

  void restart(const Query& query, bool is_same_grid) {
    is_on_ = is_same_grid;
    age_ += is_same_grid ? 0 : 1;
    if (!is_on_) return;
    const std::size_t size = std::bit_ceil(std::clamp<std::size_t>(query.cells() / 32, 256, 4096));
    shift_ = 32 - std::countr_zero(size);
    entries_.ensure(size, Fill::zeros);
  }

  /// Null if they are not known for that reach.
  [[nodiscard]] const Entry* find(Cell cell, Heading heading, int reach) const {
    if (!is_on_) return nullptr;
    const Entry& entry = entries_[place_of(cell, heading)];
    const bool is_known = (entry.cell.row == cell.row) & (entry.cell.col == cell.col) &
                          (entry.heading == heading) & (entry.age == age_) &
                          (entry.passed < reach) & (reach <= entry.stopped);
    return is_known ? &entry : nullptr;
  }

  /// The goal must have had no part in them.
  void keep(Cell cell, Heading heading, std::span<const Landing> landings, const Bounds& bounds) {
    if (!is_on_ || landings.size() > Entry{}.leaps.size()) return;
    Entry& entry = entries_[place_of(cell, heading)];
    entry = {cell,
             age_,
             static_cast<std::uint16_t>(bounds.passed),
             static_cast<std::uint16_t>(std::min<int>(bounds.stopped, UINT16_MAX)),
             static_cast<std::uint8_t>(heading),
             0,
             {}};
    for (const Landing& landing : landings) {
      const Cell by = back_from(landing.cell, cell);
      entry.leaps[entry.count++] = {static_cast<std::int16_t>(by.row),
                                    static_cast<std::int16_t>(by.col),
                                    static_cast<std::uint16_t>(landing.heading)};
    }
  }

 private:
  [[nodiscard]] std::uint32_t place_of(Cell cell, Heading heading) const {
    return (static_cast<std::uint32_t>(cell.row) * 0x9E3779B1U +
            static_cast<std::uint32_t>(8 * cell.col + heading) * 0x85EBCA77U) >>
           shift_;
  }

  Buffer<Entry> entries_;
  int shift_ = 0;
  /// Entries of another age are of another grid. A blank one has 0.
  std::uint64_t age_ = 1;
  bool is_on_ = false;
};

}  // namespace gridroute::detail::jump
