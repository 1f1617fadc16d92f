// From lines of symbols to the bytes for one terminal.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "pictures/terminal/terminal.hpp"

namespace gridroute::pictures {

// SGR codes from the 256-colour table, legible on light and dark backgrounds alike.
inline constexpr std::string_view kGreyText = "38;5;244";
inline constexpr std::string_view kRouteText = "1;38;5;32";

// The drawing is laid out in ASCII, a byte a column. The arrows and shades that UTF-8 has better
// shapes for are held as small codes until they are printed, so no label is mistaken for one.
// Codes 0 to 8 are the nine ways to leave a cell, row by row.
enum : char {
  kUp = 1,
  kRight = 5,
  kJump = 9,
  kFloor,
  kWall,
  kSolid,
  kSparse,
  kHalf,
  kDense,
  kReached,
  kTimes,
  kSwept,
  kFenced,
  kHexagon,
  kWallHexagon,
  kFirstOneWay,
};
inline constexpr unsigned kFirstBoxCode = 128;

[[nodiscard]] constexpr char step_code(Cell offset) {
  return static_cast<char>((offset.row + 1) * 3 + offset.col + 1);
}

[[nodiscard]] constexpr char one_way_code(Direction way) {
  return static_cast<char>(kFirstOneWay + static_cast<int>(way));
}

/// A piece of a wall between cells. Bit i of `arms`: it reaches towards Direction i.
[[nodiscard]] constexpr char box_code(std::uint8_t arms) {
  return static_cast<char>(kFirstBoxCode + arms);
}

[[nodiscard]] constexpr bool is_box_code(char code) {
  return static_cast<unsigned char>(code) >= kFirstBoxCode;
}

struct Span {
  std::string text;
  std::string_view colour{};
};

/// A symbol and its meaning.
using KeyItem = std::pair<Span, std::string>;

class TerminalPrinter {
 public:
  explicit TerminalPrinter(const TerminalStyle& style) : style_(style) {}

  /// Cut to the terminal's width.
  void print_line(const std::vector<Span>& spans);
  /// In as many lines as it needs.
  void print_key(const std::vector<KeyItem>& items);
  [[nodiscard]] std::string finish() { return std::move(out_); }

 private:
  void print_symbol(char code);

  TerminalStyle style_;
  std::string out_;
};

}  // namespace gridroute::pictures
