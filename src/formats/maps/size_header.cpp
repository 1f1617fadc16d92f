#include "formats/maps/size_header.hpp"

#include <algorithm>
#include <utility>

#include "text/wording.hpp"

namespace gridroute::formats {
namespace {

struct Body {
  std::int64_t rows = 0;
  /// Its digits are costs or legend characters, so a row of digits above it would not look odd.
  bool has_digit_cells = false;
};

Body survey_body(Lines lines) {
  Body body;
  bool has_zero = false;
  while (const auto line = lines.next()) {
    ++body.rows;
    Fields fields(*line, lines.alphabet());
    while (const auto field = fields.next()) {
      const auto value = whole_number(*field);
      body.has_digit_cells |= value.has_value();
      has_zero |= value == 0;
    }
  }
  if (has_zero && lines.alphabet().allows_zero_one()) body.has_digit_cells = false;
  return body;
}

/// `below` stands after `line`, which holds two or three `numbers`.
bool is_header(std::string_view line, const std::vector<Number>& numbers, const Lines& below) {
  const auto any = [&](auto holds) {
    return std::any_of(numbers.begin(), numbers.end(), [&](Number n) { return holds(n.value); });
  };
  if (any([](std::int64_t value) { return value < 0 || value > 9; })) return true;
  const std::optional<std::string_view> next = below.peek();
  const bool is_zero_one = !any([](std::int64_t value) { return value > 1; });
  const bool has_sides = numbers[0].value > 0 && numbers[1].value > 0;
  if (!next) return numbers.size() == 2 && has_sides && !is_zero_one;
  const Shape shape = shape_of(*next, below.alphabet());
  if (shape != shape_of(line, below.alphabet()) || starts_list(below)) {
    return has_sides && (!is_zero_one || shape.cells == 1 || starts_list(below));
  }

  // The line has as many numbers as the rows have cells.
  if (is_zero_one || !has_sides) return false;
  const Body body = survey_body(below);
  const bool fits = numbers[0].value == body.rows && std::cmp_equal(numbers[1].value, shape.cells);
  if (!body.has_digit_cells) return fits || numbers.size() == 2;
  if (!fits || numbers.size() == 3) return false;
  below.fail(line.data(),
             text::excerpt(line) +
                 " could be a size header or a row of costs; give Format::sized or Format::rows");
}

}  // namespace

std::optional<SizeHeader> take_size_header(Lines& lines, Format format,
                                           std::vector<std::string>& notes) {
  if (format != Format::automatic && format != Format::text && format != Format::sized) {
    return std::nullopt;
  }
  Lines below = lines;
  const std::optional<std::string_view> line = below.next();
  if (!line) return std::nullopt;
  const std::vector<Number> numbers = numbers_in(*line, lines.alphabet(), 3);
  if (format == Format::sized && numbers.size() < 2) {
    lines.fail(line->data(),
               "expected the numbers of rows and columns, found " + text::excerpt(*line));
  }
  if (numbers.size() < 2 || (format != Format::sized && !is_header(*line, numbers, below))) {
    return std::nullopt;
  }
  if (numbers.size() == 3) {
    notes.push_back("ignored the header's third number, " + std::to_string(numbers[2].value) +
                    "; for a judge's input, give Problem::id");
  }
  lines = below;
  const bool could_be_row = format != Format::sized && numbers[0].value <= 9 &&
                            numbers[1].value <= 9 &&
                            (!below.peek() || shape_of(*below.peek(), lines.alphabet()) ==
                                                  shape_of(*line, lines.alphabet()));
  return SizeHeader{.rows = numbers[0].value,
                    .cols = numbers[1].value,
                    .at = line->data(),
                    .advice = could_be_row ? "; if the header is a row, give Format::rows" : ""};
}

}  // namespace gridroute::formats
