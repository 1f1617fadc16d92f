// Eight rows of text into one band of bitboards, a vector of columns at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "core/scan.hpp"
#include "cpu/dispatch.hpp"
#include "cpu/vectors.hpp"

namespace gridroute::detail {

/// Sets the bits of the cells that are `open_character` and of those that are `wall_character`.
/// `run` returns whether every cell was one of the two.
///
/// A comparison gives -1 in each byte that matches. Going from the bottom row up,
/// `bits = 2 * bits - match` leaves row r in bit r of each byte. As a byte is a bitboard's column,
/// the vector can be stored as it is.
struct PackBand {
  /// At most 8 rows.
  core::CharBlock text;
  std::uint8_t open_character;
  std::uint8_t wall_character;
  std::uint8_t* open;
  std::uint8_t* wall;

  template <Isa isa>
  [[gnu::always_inline]] bool run() const {
    constexpr std::size_t kWidth = isa == Isa::avx2 ? 32 : 16;
    if (static_cast<std::size_t>(text.cols) < kWidth) return pack_narrow();
    // A constant height lets the compiler unroll the rows.
    return text.rows == 8 ? pack_wide<kWidth>(8) : pack_wide<kWidth>(text.rows);
  }

 private:
  template <std::size_t Width>
  [[gnu::always_inline]] bool pack_wide(int rows) const {
    using Bytes = VectorOf<std::uint8_t, Width>;
    // A copy, since the stores below could otherwise alias every member.
    const PackBand band = *this;
    const std::size_t last = static_cast<std::size_t>(band.text.cols) - Width;
    Bytes covered = ~Bytes{};
    for (std::size_t next = 0; next < last + Width; next += Width) {
      // The final vector overlaps the one before, rather than read past the row.
      const std::size_t col = next < last ? next : last;
      Bytes open_bits{};
      Bytes wall_bits{};
#pragma GCC unroll 8
      for (int row = rows - 1; row >= 0; --row) {
        Bytes characters;
        std::memcpy(&characters, band.text.row(row) + col, Width);
        open_bits += open_bits - reinterpret_cast<Bytes>(characters == band.open_character);
        wall_bits += wall_bits - reinterpret_cast<Bytes>(characters == band.wall_character);
      }
      std::memcpy(band.open + col, &open_bits, Width);
      std::memcpy(band.wall + col, &wall_bits, Width);
      covered &= open_bits | wall_bits;
    }
    unsigned all = 0xFF;
    for (std::size_t i = 0; i < Width; ++i) all &= covered[i];
    return all == (1U << rows) - 1;
  }

  [[nodiscard]] bool pack_narrow() const {
    unsigned all = 0xFF;
    for (int col = 0; col < text.cols; ++col) {
      for (int row = 0; row < text.rows; ++row) {
        const auto character = static_cast<std::uint8_t>(text.row(row)[col]);
        open[col] |= static_cast<unsigned>(character == open_character) << row;
        wall[col] |= static_cast<unsigned>(character == wall_character) << row;
      }
      all &= open[col] | wall[col];
    }
    return all == (1U << text.rows) - 1;
  }
};

struct DigitRange {
  std::uint8_t first;
  std::uint8_t count;

  [[nodiscard]] constexpr bool has(char character) const {
    return static_cast<std::uint8_t>(character - '0' - first) < count;
  }
};

/// Opens the cells of a band that are these digits, and gives them their costs.
struct PackDigits {
  core::CharBlock text;
  DigitRange digits;
  std::uint8_t* open;
  std::uint8_t* costs;

  template <Isa>
  [[gnu::always_inline]] void run() const {
    for (int row = 0; row < text.rows; ++row) {
      pack_row(text.row(row), open, costs + static_cast<std::ptrdiff_t>(row) * text.cols, text.cols,
               digits, static_cast<std::uint8_t>(1U << row));
    }
  }

 private:
  /// Plain enough for the compiler to vectorise.
  [[gnu::always_inline]] static void pack_row(const char* __restrict line,
                                              std::uint8_t* __restrict open,
                                              std::uint8_t* __restrict costs, int cols,
                                              DigitRange digits, std::uint8_t bit) {
    for (int col = 0; col < cols; ++col) {
      const std::uint8_t match = digits.has(line[col]) ? 0xFF : 0;
      open[col] |= match & bit;
      costs[col] = ((line[col] - '0') & match) | (costs[col] & ~match);
    }
  }
};

}  // namespace gridroute::detail
