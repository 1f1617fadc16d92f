// A small number for each of a tile's 64 cells, stored as one word for each of its bits, so that
// all 64 are compared or written in a few operations.
//
// A cell's merit is one more than the most breaks left at any arrival so far, and 0 before the
// first. A later arrival matters only where it has more.
#pragma once

#include <array>
#include <cstdint>

#include "grid/tile.hpp"

namespace gridroute::detail {

template <int Bits>
class Merit {
 public:
  explicit Merit(std::uint32_t value) {
    for (int bit = 0; bit < Bits; ++bit) bits_[bit] = (value >> bit & 1U) != 0 ? kWholeTile : 0;
  }

  /// The cells that hold less than this merit. This is the borrow of a subtraction, rippling from
  /// the lowest bit to the highest.
  [[gnu::always_inline]] Tile beats(const Tile* slices) const {
    if constexpr (Bits == 1) return ~slices[0];
    Tile borrow = ~slices[0] & bits_[0];
    for (int bit = 1; bit < Bits; ++bit) {
      borrow ^= (slices[bit] ^ bits_[bit]) & (borrow ^ bits_[bit]);
    }
    return borrow;
  }

  /// Gives `cells` this merit. Returns whether no cell of the tile had any.
  [[gnu::always_inline]] bool write(Tile* slices, Tile cells) const {
    Tile any = 0;
    for (int bit = 0; bit < Bits; ++bit) {
      any |= slices[bit];
      slices[bit] ^= (slices[bit] ^ bits_[bit]) & cells;
    }
    return any == 0;
  }

 private:
  std::array<Tile, Bits> bits_;
};

}  // namespace gridroute::detail
