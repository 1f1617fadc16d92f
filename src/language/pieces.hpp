// How a move takes a file's pieces along, or pushes them.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "language/state_machine.hpp"

namespace gridroute::language {

class Pieces {
 public:
  /// The walker's place, and then those of the pieces.
  using Places = std::array<Cell, 1 + kMaxPieces>;
  /// Whether something that slides may go from one cell to the next, in the first step or later.
  using GoesOn = std::function<bool(Cell from, Cell to, bool is_first)>;

  Pieces(const std::vector<MovingPiece>& pieces, const Values& values, const World& world);

  /// Whether a piece may move while the walker is held up.
  [[nodiscard]] bool move_alone() const { return move_alone_; }

  /// Moves all that can move, at once. Returns false if nothing can, or if the move is illegal.
  [[gnu::always_inline]] bool step(Places& places, Cell offset) const {
    return advance(places, offset, [](Cell, Cell) { return true; }) == Result::moved;
  }
  /// The same, again and again until all have stopped.
  bool slide(Places& places, Cell offset, const GoesOn& goes_on) const;

 private:
  enum class Result : std::uint8_t { moved, stuck, illegal };

  /// The bits of a cell. Those of piece i are shifted by i.
  static constexpr std::uint8_t kOpen = 1;
  static constexpr std::uint8_t kShares = 2;
  static constexpr std::uint8_t kAvoids = kShares << kMaxPieces;

  /// A cell in one word, to which an offset can be added.
  using Packed = std::uint64_t;
  static Packed packed(Cell cell) {
    return (static_cast<Packed>(cell.col) << 32) + static_cast<Packed>(cell.row);
  }
  static Cell cell_of(Packed place) {
    return {static_cast<int>(place), static_cast<int>(place >> 32)};
  }

  [[nodiscard]] unsigned bits_at(Packed place) const {
    const Packed row = place & UINT32_MAX;
    const Packed col = place >> 32;
    const auto cols = static_cast<Packed>(size_.col);
    return row < static_cast<Packed>(size_.row) && col < cols ? cells_[row * cols + col] : 0;
  }

  template <class MayGo>
  [[gnu::always_inline]] Result advance(Places& places, Cell offset, MayGo may_go) const {
    return count_ == 2 ? advance<2>(places, offset, may_go)
                       : advance<1 + kMaxPieces>(places, offset, may_go);
  }

  template <int Most, class MayGo>
  [[gnu::always_inline]] Result advance(Places& places, Cell offset, MayGo may_go) const {
    const int count = Most == 2 ? 2 : count_;
    std::array<Packed, Most> now{};
    std::array<Packed, Most> next{};
    for (int one = 0; one < count; ++one) {
      next[one] = now[one] = packed(places[one]);
      const bool is_pushed = signs_[one] == Cell{};
      if (is_pushed && (next[0] != now[one] || next[0] == now[0])) continue;
      const Packed to = now[one] + packed(is_pushed ? offset
                                                    : Cell{signs_[one].row * offset.row,
                                                           signs_[one].col * offset.col});
      if ((bits_at(to) & kOpen) != 0 && may_go(places[one], cell_of(to))) next[one] = to;
    }
    // Two that would meet or pass each other stay where they are, and may then be in the way.
    for (bool is_settled = false; !std::exchange(is_settled, true);) {
      for (int one = 0; one < count; ++one) {
        for (int other = one + 1; other < count; ++other) {
          if (next[one] != next[other] && (next[one] != now[other] || next[other] != now[one]))
            continue;
          const unsigned either = ((1U << one | 1U << other) >> 1) * kShares;
          if ((bits_at(next[one]) & either) != 0 ||
              (next[one] == now[one] && next[other] == now[other]))
            continue;
          next[one] = now[one];
          next[other] = now[other];
          is_settled = false;
        }
      }
    }
    for (int one = 1; one < count; ++one) {
      // Only a walker that does move can push.
      const bool is_let_go = signs_[one] == Cell{} && next[0] == now[0];
      if (next[one] != now[one] && (is_let_go || (bits_at(next[one]) & kAvoids << (one - 1)) != 0))
        return Result::illegal;
    }
    bool has_moved = false;
    for (int one = 0; one < count; ++one) {
      has_moved |= next[one] != now[one];
      places[one] = cell_of(next[one]);
    }
    return has_moved ? Result::moved : Result::stuck;
  }

  Cell size_;
  std::vector<std::uint8_t> cells_;
  /// The walker and the pieces, and what each multiplies the offset by; 0 for one that is pushed.
  int count_ = 1;
  Places signs_{{{1, 1}}};
  bool move_alone_ = false;
};

/// Each piece takes the last cell of its `start` that is still free. That is then no start of the
/// walker's, if it has others. Throws InputError if there are too few such cells, or too many.
[[nodiscard]] std::vector<Cell> place_pieces(const std::vector<MovingPiece>& pieces,
                                             const Values& values, const World& world,
                                             std::vector<Cell>& starts);

}  // namespace gridroute::language
