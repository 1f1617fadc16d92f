// Turning 8 x 8 bitboards into 64 rows or 64 columns of one word each.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "cpu/vectors.hpp"
#include "grid/bitboard.hpp"

namespace gridroute::detail::jump {

/// 8 x 8 bitboards, with one more readable all round.
struct BitboardSquare {
  static constexpr int kFramedSide = 10;

  const Bitboard* first;
  std::ptrdiff_t stride;

  [[nodiscard]] const Bitboard& at(int band, int across) const {
    return first[band * stride + across];
  }
};

using Bytes = VectorOf<std::uint8_t, 16>;

/// Deals out the bytes of `Count` vectors.
template <std::size_t Count>
[[gnu::always_inline]] inline void interleave(const Bitboard* from, std::ptrdiff_t stride,
                                              std::uint64_t* to) {
  Bytes deck[Count];
#pragma GCC unroll 8
  for (std::size_t i = 0; i < Count; ++i) std::memcpy(&deck[i], from + i * stride, sizeof(Bytes));
  deal_out(deck);
#pragma GCC unroll 8
  for (std::size_t i = 0; i < Count; ++i) std::memcpy(to + 2 * i, &deck[i], sizeof(Bytes));
}

/// The same cells with a row in each byte.
constexpr Bitboard mirrored(Bitboard bitboard) {
  const auto swap_bits = [&bitboard](Bitboard low, int apart) {
    const Bitboard differ = (bitboard ^ bitboard >> apart) & low;
    bitboard ^= differ ^ differ << apart;
  };
  swap_bits(0x00AA00AA00AA00AA, 7);
  swap_bits(0x0000CCCC0000CCCC, 14);
  swap_bits(0x00000000F0F0F0F0, 28);
  return bitboard;
}

/// Writes `columns[-1]` to `columns[64]`.
[[gnu::always_inline]] inline void write_columns(BitboardSquare square, std::uint64_t* columns) {
  for (int across = 0; across < 8; across += 2) {
    interleave<8>(&square.at(0, across), square.stride, columns + 8 * across);
  }
  std::uint64_t left = 0;
  std::uint64_t right = 0;
  for (int band = 0; band < 8; ++band) {
    left = left >> 8 | (square.at(band, -1) & kRightColumn);
    right = right >> 8 | square.at(band, 8) << 56;
  }
  columns[-1] = left;
  columns[64] = right;
}

/// Writes `rows[-1]` to `rows[64]`.
[[gnu::always_inline]] inline void write_rows(BitboardSquare square, std::uint64_t* rows) {
  alignas(32) std::array<Bitboard, 64> bitboards;
  for (int band = 0; band < 8; ++band) {
    for (int across = 0; across < 8; ++across) {
      bitboards[8 * band + across] = mirrored(square.at(band, across));
    }
  }
  for (int band = 0; band < 8; ++band) interleave<4>(&bitboards[8 * band], 2, rows + 8 * band);
  Bitboard above = 0;
  Bitboard below = 0;
  for (int across = 0; across < 8; ++across) {
    above |= (square.at(-1, across) >> 7 & kTopRow) << across;
    below |= (square.at(8, across) & kTopRow) << across;
  }
  rows[-1] = mirrored(above);
  rows[64] = mirrored(below);
}

}  // namespace gridroute::detail::jump
