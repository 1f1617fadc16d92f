#include "planner/islands.hpp"

#include <algorithm>

#include "search/numbering.hpp"

namespace gridroute::detail {

template <class Holds>
std::uint32_t Islands::find(Cell cell, Holds holds) const {
  const BitboardIndex bitboard = layout_.index(cell);
  for (auto at = pieces_.lower_bound({bitboard, 0});
       at != pieces_.end() && at->first.first == bitboard; ++at) {
    if (holds(at->first.second, at->second)) return at->first.second;
  }
  return kAbsent;
}

bool Islands::part(Cell one, Cell other) const {
  const auto shuts_in = [&](Cell inside, Cell outside) {
    return find(inside, [&](std::uint32_t island, const Piece& piece) {
             if ((piece.joined & cell_bit(inside)) == 0) return false;
             const auto there = pieces_.find({layout_.index(outside), island});
             return there == pieces_.end() || (there->second.reached & cell_bit(outside)) == 0;
           }) != kAbsent;
  };
  return shuts_in(other, one) || shuts_in(one, other);
}

// Both sides are flooded ever further, since the smaller one is the quicker to find.
void Islands::learn(const Query& query, Workspace& workspace, std::uint64_t effort) {
  layout_ = query.planes.layout();
  keys_ = empty() ? query.planes.data().keys : keys_ & query.planes.data().keys;
  std::vector<Cell> ends{query.start};
  for (const auto* marks : {&query.goals, &query.targets, &query.waypoints}) {
    for (const Cell mark : *marks) {
      if (query.planes.is_open(mark) && !part(query.start, mark)) ends.push_back(mark);
    }
  }
  const std::uint64_t enough = workspace.effort + effort;
  for (std::uint64_t visits = 16; ends.size() > 1; visits *= 4) {
    for (std::size_t i = ends.size(); i-- > 0;) {
      if (workspace.effort > enough) return;
      const Vector<FloodedCells> flood = flood_from(ends[i], query, workspace, visits);
      if (flood.empty()) continue;
      const std::uint32_t island = next_number_++;
      auto& bitboards = islands_.try_emplace(island, pieces_.get_allocator()).first->second;
      for (const auto& [bitboard, joined, reached] : flood) {
        Piece& piece = pieces_[{bitboard, island}];
        if (piece.reached == 0) bitboards.push_back(bitboard);
        piece = {piece.joined | joined, piece.reached | reached};
      }
      // The trip may fail for another reason than this.
      if (std::ranges::none_of(ends, [&](Cell end) { return part(ends[i], end); })) {
        return forget(island);
      }
      if (i == 0) return;
      ends.erase(ends.begin() + static_cast<std::ptrdiff_t>(i));
    }
  }
}

void Islands::forget(std::uint32_t island) {
  for (const BitboardIndex bitboard : islands_.at(island)) pieces_.erase({bitboard, island});
  islands_.erase(island);
}

void Islands::follow(const GridData& data, std::span<const Edit> edits, WalkerSize walker_size) {
  while (!empty() && (data.keys & ~keys_) != 0) forget(islands_.begin()->first);
  for (const Edit& edit : edits) {
    if (empty() || !edit.loosens(data)) continue;
    const auto forget_round = [&](Cell changed) {
      places_on(changed, walker_size).grown(1, data.box()).for_each_cell([&](Cell cell) {
        const auto has_it = [&](std::uint32_t, const Piece& piece) {
          return (piece.reached & cell_bit(cell)) != 0;
        };
        for (std::uint32_t island = 0; (island = find(cell, has_it)) != kAbsent;) forget(island);
      });
    };
    forget_round(edit.cell);
    if (edit.link) forget_round(edit.link->to);
  }
}

}  // namespace gridroute::detail
