// A small number for each of a bitboard's 64 cells, stored as one word for each of its bits, so
// that all 64 are compared or written in a few operations.
//
// A cell's label is one more than the most breaks left at any arrival so far, and 0 before the
// first. A later arrival matters only where it has more.
#pragma once

#include <array>
#include <cstdint>

#include "grid/bitboard.hpp"

namespace gridroute::detail {

template <int Bits>
class Label {
 public:
  explicit Label(std::uint32_t value) {
    for (int bit = 0; bit < Bits; ++bit) bits_[bit] = (value >> bit & 1U) != 0 ? kWholeBitboard : 0;
  }

  /// The cells that hold less than this label. This is the borrow of a subtraction, rippling from
  /// the lowest bit to the highest.
  [[gnu::always_inline]] Bitboard beats(const Bitboard* slices) const {
    if constexpr (Bits == 1) return ~slices[0];
    Bitboard borrow = ~slices[0] & bits_[0];
    for (int bit = 1; bit < Bits; ++bit) {
      borrow ^= (slices[bit] ^ bits_[bit]) & (borrow ^ bits_[bit]);
    }
    return borrow;
  }

  /// Gives `cells` this label. Returns whether no cell of the bitboard had any.
  [[gnu::always_inline]] bool write(Bitboard* slices, Bitboard cells) const {
    Bitboard any = 0;
    for (int bit = 0; bit < Bits; ++bit) {
      any |= slices[bit];
      slices[bit] ^= (slices[bit] ^ bits_[bit]) & cells;
    }
    return any == 0;
  }

 private:
  std::array<Bitboard, Bits> bits_;
};

}  // namespace gridroute::detail
