#include "language/pieces.hpp"

#include <algorithm>

#include "text/wording.hpp"

namespace gridroute::language {

Pieces::Pieces(const std::vector<MovingPiece>& pieces, const Values& values, const World& world)
    : size_{world.grid.rows(), world.grid.cols()}, cells_(world.size()) {
  world.for_each_cell([&](Cell cell, std::int64_t index) {
    cells_[index] = world.grid.terrain(cell) == Terrain::open ? kOpen : 0;
  });
  for (const MovingPiece& piece : pieces) {
    for (const auto& [spots, flag] :
         {std::pair(&piece.shares, kShares), {&piece.avoids, kAvoids}}) {
      if (!*spots) continue;
      for (const Cell cell : (*spots)->cells(values, world))
        cells_[world.index_of(cell)] |= flag << (count_ - 1);
    }
    signs_[count_++] = piece.follows.value_or(Cell{});
    move_alone_ |= piece.follows.has_value();
  }
}

bool Pieces::slide(Places& places, Cell offset, const GoesOn& goes_on) const {
  for (bool is_first = true;; is_first = false) {
    const Result result =
        advance(places, offset, [&](Cell from, Cell to) { return goes_on(from, to, is_first); });
    if (result != Result::moved) return result == Result::stuck && !is_first;
  }
}

std::vector<Cell> place_pieces(const std::vector<MovingPiece>& pieces, const Values& values,
                               const World& world, std::vector<Cell>& starts) {
  std::vector<Cell> taken;
  std::vector<Cell> free;
  for (const bool checks : {false, true}) {
    for (const MovingPiece& piece : pieces) {
      free = piece.start.cells(values, world);
      std::erase_if(free, [&](Cell cell) {
        return std::ranges::count(taken, cell) != 0 ||
               (checks && std::ranges::count(starts, cell) != 0);
      });
      if (free.empty() != checks) {
        throw InputError("the map has " + std::string(checks ? "more than one" : "no") +
                         " cell for " + text::excerpt(piece.name) + " to start on");
      }
      if (checks) continue;
      taken.push_back(free.back());
      if (starts.size() > 1) std::erase(starts, free.back());
    }
  }
  return taken;
}

}  // namespace gridroute::language
