#pragma once

#include <algorithm>

#include "search/breaks/detour_trail.hpp"
#include "search/choice.hpp"

namespace gridroute::detail {

/// The memory of a search by detour levels.
struct DetourScratch {
  explicit DetourScratch(MemoryBudget& budget)
      : label(budget),
        seeds(budget),
        stack(budget),
        touched(budget),
        trail(budget),
        spare(budget) {}

  /// Undoes the last search, at the cost of the bitboards that it touched.
  void prepare(std::size_t bitboards, bool wants_path) {
    reset_labels(bitboards, 1);
    for (std::size_t i = 0; i < touched_count && has_links; ++i) trail.latest[touched[i]] = 0;
    for (std::size_t i = 0; i < stack_size; ++i) seeds[stack[i].index] = 0;
    touched_count = stack_size = 0;
    has_links = wants_path;
    progress = {bitboards, 0, 0, 0};
    reported = 0;
    seeds.ensure(bitboards, Fill::zeros);
    stack.ensure(bitboards + 1, Fill::none);
    touched.ensure(bitboards + 1, Fill::none);
    if (wants_path) trail.latest.ensure(bitboards, Fill::zeros);
    trail.patches.clear();
    trail.earlier.clear();
    trail.waves.clear();
    trail.level_begins.clear();
  }

  /// Counts the cells settled since the last call.
  void report(Workspace& workspace) {
    const std::uint64_t cells =
        progress.cells_settled - std::exchange(reported, progress.cells_settled);
    workspace.effort += cells / 8;
    workspace.count(cells);
  }

  /// Makes every label zero, and `bits` wide.
  void reset_labels(std::size_t bitboards, int bits) {
    for (std::size_t i = 0; i < touched_count; ++i) {
      std::fill_n(&label[std::size_t{touched[i]} * label_bits], label_bits, 0);
    }
    label_bits = bits;
    label.ensure(bitboards * bits, Fill::zeros);
  }

  Buffer<Bitboard> label;
  /// The cells at which the current wave enters each bitboard. A bitboard with any is on the stack,
  /// once.
  Buffer<Bitboard> seeds;
  Buffer<BitboardAddress> stack;
  Buffer<BitboardIndex> touched;
  DetourTrail trail;
  /// Without a route to trace, levels take turns between this log and the trail's.
  Log<Patch> spare;
  DetourProgress progress{};
  std::uint64_t reported = 0;
  std::size_t stack_size = 0;
  std::size_t touched_count = 0;
  int label_bits = 0;
  bool has_links = false;
};

}  // namespace gridroute::detail
