#include "formats/maps/table.hpp"

#include <algorithm>
#include <cmath>

#include "core/options.hpp"
#include "formats/maps/symbols.hpp"
#include "text/unicode.hpp"
#include "text/wording.hpp"

namespace gridroute::formats {

double rounded_to(Precision precision, double number) {
  if (precision == Precision::float64 || !std::isfinite(number) || number == 0) return number;
  const auto [fraction_bits, most_exponent] =
      precision == Precision::float32 ? std::pair(23, 127) : std::pair(10, 15);
  const int unit = std::max(std::ilogb(number), 1 - most_exponent) - fraction_bits;
  const double nearest = std::ldexp(std::nearbyint(std::ldexp(number, -unit)), unit);
  return std::abs(nearest) < std::ldexp(2.0, most_exponent) ? nearest : number;
}

void Table::add_number(double number) {
  if (number >= 0 && number <= 9 && number == static_cast<int>(number)) {
    cells += static_cast<char>('0' + static_cast<int>(number));
    return;
  }
  if (numbers.size() < cells.size()) numbers.resize(cells.size());
  numbers.push_back(number);
  cells += kNumber;
}

void Table::add_field(const Lines& lines, std::string_view field) {
  if (field.size() == 1 && is_ascii(field[0])) return cells.push_back(field[0]);
  if (field.empty()) lines.fail(field.data(), "an empty cell; write an open cell as . or 0");
  const std::optional<double> number = real_number(field);
  if (!number) require_ascii(lines, field);
  // Where all digits are 0 or 1, "01" is more likely two cells than a way to write 1.
  const bool is_padded = field[0] == '0' && is_digit(field[1]) && numbers.empty();
  if (!number || (is_padded && lines.text().find_first_of("23456789") == std::string_view::npos)) {
    lines.fail(field.data(),
               text::excerpt(field) + " is not a cell, which is one character or a number");
  }
  add_number(*number);
  if (is_padded) numbers.resize(cells.size());
}

void Table::set_size(std::size_t row_count, std::size_t col_count) {
  require_within_limits(row_count, col_count);
  rows = static_cast<int>(row_count);
  cols = static_cast<int>(col_count);
  if (!numbers.empty()) numbers.resize(cells.size());
}

void Table::take_ones_as_costs() {
  if (cells.find_first_not_of('1') != std::string::npos) return;
  // Beside one cost, no 1 is a wall.
  cells[0] = kNumber;
  numbers.assign(cells.size(), 1);
}

std::string describe_table(int rows, int cols, std::string_view layout) {
  return text::size_text(rows, cols) + " cells, " + std::string(layout);
}

void require_within_limits(std::size_t rows, std::size_t cols) {
  if (rows <= kMaxSide && cols <= kMaxSide && rows * cols <= kMaxCells) return;
  throw LimitError("the map passes the limit of " + std::to_string(kMaxCells) + " cells, or " +
                   std::to_string(kMaxSide) + " on a side");
}

void require_shallow(int depth) {
  if (depth <= kMaxNesting) return;
  throw LimitError("the file nests deeper than the limit of " + std::to_string(kMaxNesting));
}

void require_ascii(const Lines& lines, std::string_view cells) {
  char all = 0;
  for (const char cell : cells) all = static_cast<char>(all | cell);
  if (is_ascii(all)) return;
  const char* const first = &*std::find_if_not(cells.begin(), cells.end(), is_ascii);
  std::string_view rest(first, end_of(lines.text()));
  const std::string_view stranger = first_glyph(rest);
  const text::CodePoint point = text::first_code_point(rest);

  constexpr std::size_t kMostListed = 96;
  std::string others;
  for (rest = rest.substr(0, 1 << 16); !rest.empty() && others.size() < kMostListed;) {
    const std::string_view glyph = first_glyph(rest);
    rest.remove_prefix(glyph.size());
    const bool is_new = glyph != stranger && others.find(glyph) == std::string::npos;
    if (glyph.size() > 1 && is_new) others += glyph;
  }
  const bool is_box_drawing = point.value >= 0x2500 && point.value < 0x2580;
  lines.fail(first, "unknown character " + text::excerpt(stranger) +
                        (others.empty() ? "" : ", and later " + text::excerpt(others, 128)) +
                        (point.valid ? "; " + core::mention("legend") + " can give it a meaning"
                                     : "; save the file as UTF-8") +
                        (is_box_drawing ? ", and " + core::mention("format", "lines") +
                                              " reads walls between cells"
                                        : ""));
}

std::string ragged_row_text(std::size_t cells, std::size_t expected, std::string_view reference) {
  return std::string("the row is too ") + (cells < expected ? "short" : "long") + ": it has " +
         text::counted(static_cast<std::int64_t>(cells), "cell") + ", and " +
         std::string(reference) + " " + std::to_string(expected);
}

}  // namespace gridroute::formats
