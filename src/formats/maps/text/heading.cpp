// The line above the rows: a row itself, a size, a caption, or the labels of the columns.
#include <algorithm>
#include <utility>

#include "core/options.hpp"
#include "formats/maps/text/layouts.hpp"
#include "text/wording.hpp"

namespace gridroute::formats {
namespace {

/// What a label counts: the 7 of "7", "V7" or "7:", and 1 for "a".
std::optional<std::int64_t> ordinal_of(std::string_view label) {
  if (label.size() == 1 && is_letter(label[0])) return to_lower(label[0]) - 'a' + 1;
  while (!label.empty() && is_letter(label.front())) label.remove_prefix(1);
  if (label.ends_with(':')) label.remove_suffix(1);
  return whole_number(label);
}

/// The fields after a spreadsheet's empty first columns.
Fields fields_of(std::string_view line, const Alphabet& alphabet) {
  while (!line.empty() && alphabet.is_free(line[0], ",;")) line.remove_prefix(1);
  Fields fields(line, alphabet);
  if (line.starts_with("\"\"")) fields.next();
  return fields;
}

bool has_empty_corner(std::string_view line) {
  return line.starts_with("\"\"") || is_one_of(line[0], ",;");
}

struct Labels {
  std::size_t count = 0;
  std::int64_t first = 0;
  /// They go 0, 1, 2 or 1, 2, 3.
  bool count_up = true;
  /// Each is a cell too.
  bool are_cells = true;
};

Labels labels_in(std::string_view line, const Alphabet& alphabet) {
  Labels labels;
  bool are_words = false;
  const auto add = [&](std::string_view label, std::int64_t modulus) {
    const std::int64_t ordinal = ordinal_of(label).value_or(-1);
    const bool is_word = !label.empty() && is_letter(label[0]);
    if (labels.count == 0) {
      labels.first = ordinal == 1 ? 1 : 0;
      are_words = is_word;
    }
    labels.count_up &= is_word == are_words;
    labels.count_up &=
        ordinal == (labels.first + static_cast<std::int64_t>(labels.count++)) % modulus;
    labels.are_cells &= real_number(label) || (label.size() == 1 && alphabet.is_cell(label[0]));
  };
  if (separator_of(line, alphabet) == kPacked) {
    for (std::size_t at = 0; at < line.size() && labels.count_up; ++at) {
      add(line.substr(at, 1), is_digit(line[at]) ? 10 : kMaxSide);
    }
  } else {
    Fields fields = fields_of(line, alphabet);
    while (const auto field = fields.next()) add(*field, kMaxSide);
  }
  return labels;
}

/// The lines below the one in doubt.
struct Body {
  std::int64_t rows = 0;
  /// The cells of a row, and those that are left if its first field is a label.
  std::size_t cols = 0;
  std::size_t cols_after_label = 0;
  /// Its digits are costs or legend characters, so a row of numbers above it would not look odd.
  bool has_costs = false;
  /// It has a 0 that is open because no digit but 1 stands beside it.
  bool is_zero_one = false;
  bool has_wide_number = false;
  bool has_letters = false;
  /// The first fields are words, or numbers that grow; and they count the rows.
  bool may_have_labels = true;
  bool counts_rows = true;
};

Body survey_body(Lines lines) {
  const Alphabet& alphabet = lines.alphabet();
  Body body;
  bool has_zero = false;
  std::int64_t last_label = -1;
  while (const auto line = lines.next()) {
    Fields fields = fields_of(*line, alphabet);
    const std::string_view label = fields.next().value_or("");
    if (body.rows++ == 0) {
      const Shape shape = shape_of({label.data(), end_of(*line)}, alphabet);
      body.cols = shape.cells;
      body.cols_after_label = shape.packed ? 0 : shape_of(trim(fields.rest()), alphabet).cells;
    }
    const std::optional<std::int64_t> ordinal = ordinal_of(label);
    body.may_have_labels &=
        ordinal ? *ordinal > last_label : label.size() > 1 && !real_number(label);
    body.counts_rows &= ordinal == last_label + 1 || (body.rows == 1 && ordinal.value_or(0) == 1);
    last_label = std::min<std::int64_t>(ordinal.value_or(last_label), kMaxCells);

    if (separator_of(*line, alphabet) == kPacked) {
      body.has_costs |= std::ranges::any_of(*line, is_digit);
      body.has_letters |= std::ranges::any_of(*line, is_letter);
      has_zero |= is_one_of('0', *line);
      continue;
    }
    for (std::optional field = label; field && !body.has_wide_number; field = fields.next()) {
      const std::optional<double> value = real_number(*field);
      body.has_costs |= value.has_value();
      has_zero |= value == 0;
      body.has_wide_number |= value && !(*value >= 0 && *value <= 9 && whole_number(*field));
    }
  }
  body.is_zero_one = has_zero && !body.has_wide_number && alphabet.allows_zero_one();
  body.has_costs &= !body.is_zero_one;
  return body;
}

class HeadingReader {
 public:
  HeadingReader(Lines& lines, std::string_view line, const MapOptions& options, Notes& notes)
      : lines_(lines), below_(lines), line_(line), options_(options), notes_(notes) {
    below_.next();
    const std::optional<std::string_view> next = below_.peek();
    is_last_ = !next;
    is_above_code_ = next && starts_code(below_);
    next_shape_ = shape_of(next.value_or(""), alphabet());
    is_like_rows_ = is_last_ || (!is_above_code_ && next_shape_ == shape_of(line, alphabet()));
  }

  Heading read(std::string_view title) {
    const std::vector<Number> numbers = numbers_in(line_, alphabet(), 3);
    if (options_.format == Format::sized) {
      if (numbers.empty() || (numbers.size() == 1 && !counts_rows(numbers[0].value))) {
        lines_.fail(line_.data(),
                    "expected the numbers of rows and columns, found " + text::excerpt(line_));
      }
      return take_size(numbers, "");
    }
    if (options_.skip_lines) return {.labels = has_labels_under({}) ? 1U : 0U};
    if (numbers.size() > 1 && is_size(numbers)) {
      return take_size(
          numbers,
          is_like_rows_ ? "; if the header is a row, give " + core::mention("format", "rows") : "");
    }
    if (is_last_) return {};
    if (numbers.size() == 1 && is_row_count(numbers[0].value)) return take_size(numbers, "");
    if (const auto heading = take_column_labels()) return *heading;
    if (take_caption()) return {};
    return {.labels = has_labels_under(title) ? 1U : 0U};
  }

 private:
  [[nodiscard]] const Alphabet& alphabet() const { return lines_.alphabet(); }
  const Body& body() { return body_ ? *body_ : body_.emplace(survey_body(below_)); }
  [[nodiscard]] std::size_t line_number() const {
    return place_in(lines_.text(), line_.data()).line;
  }

  [[nodiscard]] Message skipping() const {
    return core::mention("skip-lines", std::to_string(line_number()));
  }
  /// For a line that may be a row, or else `other`.
  [[noreturn]] void refuse(const Interpretation& other) const {
    // Format::rows would take the titles for rows too.
    const bool is_first =
        Lines(lines_.text(), alphabet()).peek().value_or("").data() == line_.data();
    refuse_ambiguous(text::excerpt(line_), other,
                     {"a row of costs",
                      is_first ? core::mention("format", "rows")
                               : core::mention("skip-lines", std::to_string(line_number() - 1))},
                     place_in(lines_.text(), line_.data()));
  }
  /// The number that the first field of `line` counts, or -1.
  [[nodiscard]] std::int64_t first_of(std::string_view line) const {
    return ordinal_of(fields_of(line, alphabet()).next().value_or("")).value_or(-1);
  }

  [[nodiscard]] bool counts_rows(std::int64_t count) const {
    Lines rest = below_;
    while (count >= 0 && rest.next()) --count;
    return count == 0 || is_above_code_;
  }

  bool is_size(const std::vector<Number>& numbers) {
    const auto [least, most] = std::ranges::minmax(numbers, {}, &Number::value);
    const bool has_sides = numbers[0].value > 0 && numbers[1].value > 0 && least.value >= 0;
    if (!has_sides) return false;
    if (!is_like_rows_) return most.value > 1 || next_shape_.cells == 1 || is_above_code_;
    if (most.value <= 1) return false;
    if (is_last_) return numbers.size() == 2;

    const auto is_size_of = [&](Number rows, Number cols) {
      return rows.value == body().rows && std::cmp_equal(cols.value, body().cols);
    };
    const bool fits = is_size_of(numbers[0], numbers[1]);
    // A wrong header is the likelier fault of a map without costs.
    if (!body().has_costs) return fits || numbers.size() == 2;
    if (fits && most.value > 9 && !body().has_wide_number) return true;
    if (fits) refuse({"a size header", core::mention("format", "sized")});
    if (is_size_of(numbers[1], numbers[0])) refuse({"a width and a height", skipping()});
    return false;
  }

  bool is_row_count(std::int64_t count) {
    if (count < 2 || count > kMaxSide || line_[0] == '0') return false;
    if (!counts_rows(count)) {
      if (next_shape_.packed || is_like_rows_ || starts_maze(below_, {}) ||
          line_.size() == next_shape_.cells)
        return false;
      lines_.fail(line_.data(), "the header says " + text::counted(count, "row") +
                                    ", and the map has " + std::to_string(body().rows));
    }
    const bool is_zero_one = line_.find_first_not_of("01") == std::string_view::npos;
    if (is_like_rows_ && (body().has_costs || is_zero_one))
      refuse({"the number of rows", core::mention("format", "sized")});
    return true;
  }

  Heading take_size(const std::vector<Number>& numbers, const Message& advice) {
    if (numbers.size() == 3 && !options_.has_breaks && options_.format != Format::sized) {
      lines_.fail(numbers[2].at, "the header's third number may be a rule; give " +
                                     core::mention("problem") + " for a judge's input, " +
                                     core::mention("breaks", std::to_string(numbers[2].value)) +
                                     " if it counts breaks, or " +
                                     core::mention("format", "sized") + " to ignore it");
    }
    lines_ = below_;
    if (numbers.size() == 1 && !is_above_code_) return {};
    return {SizeHeader{.rows = numbers[0].value,
                       .cols = numbers[numbers.size() == 1 ? 0 : 1].value,
                       .at = line_.data(),
                       .advice = advice}};
  }

  /// "0,1,2", "V1,V2,V3" or "a b c", perhaps with a label before each row.
  std::optional<Heading> take_column_labels() {
    Labels labels = labels_in(line_, alphabet());
    Fields fields(line_, alphabet());
    const std::string_view corner = fields.next().value_or("");
    if (!labels.count_up && std::ranges::count_if(corner, is_letter) > 1 && !real_number(corner)) {
      labels = labels_in(trim(fields.rest()), alphabet());
      if (labels.count < 2 || !labels.count_up || !has_row_labels(labels.count))
        return std::nullopt;
    }
    // Above an index, pandas and R leave the corner empty, and the columns may have any names.
    const bool is_over_index = has_empty_corner(line_) && body().counts_rows &&
                               body().rows > (labels.are_cells ? 2 : 1) &&
                               has_row_labels(labels.count);
    if ((!labels.count_up && !is_over_index) || labels.count < 2 || is_above_code_)
      return std::nullopt;
    const bool labels_rows = has_row_labels(labels.count);
    if (!labels_rows && (labels.count < 3 || labels.count != body().cols)) return std::nullopt;

    if (!labels_rows && is_like_rows_ && labels.are_cells && is_row_that_counts(labels))
      return std::nullopt;
    notes_.push_back("skipped the column labels on line " + std::to_string(line_number()) +
                     (labels_rows ? ", and the label before each row" : ""));
    lines_ = below_;
    return Heading{.labels = labels_rows ? 1U : 0U};
  }

  /// For a line that counts up, and is like the rows. False if it numbers the columns.
  bool is_row_that_counts(const Labels& labels) {
    if (is_letter(line_[0])) return true;
    // Nobody numbers packed digits with more of them.
    if (next_shape_.packed && body().has_costs) return true;
    const bool may_label_rows = body().counts_rows && body().rows > 1 && !next_shape_.packed;
    // As a row it would put a 0 beside larger digits, which takes a legend.
    const bool needs_legend = (body().is_zero_one || labels.first == 0) &&
                              !alphabet().is_named('0') && !alphabet().is_named('2');
    const bool has_digits = body().has_costs || body().is_zero_one;
    if (needs_legend && (!has_digits || (labels.count > 3 && !may_label_rows))) return false;
    // Small tables often start with 1 2 3, and larger ones that do go on counting.
    const bool goes_on = first_of(below_.peek().value_or("")) ==
                         labels.first + static_cast<std::int64_t>(labels.count);
    const bool is_short = labels.count == 3 && body().has_costs && !body().has_wide_number;
    if (!needs_legend && (goes_on || is_short)) return true;
    refuse({"column numbers",
            skipping() + (may_label_rows ? " " + core::mention("skip-columns", "1") : "")});
  }

  bool has_row_labels(std::size_t cols) {
    return cols == body().cols_after_label && body().may_have_labels;
  }

  /// The first column may number the rows, all the more under a `title` that names the columns.
  bool has_labels_under(std::string_view title) {
    if (next_shape_.packed || is_above_code_ || options_.skip_columns) return false;
    const bool may_count = first_of(below_.peek().value_or("")) == first_of(line_) % 2 + 1;
    if (title.empty() && !may_count) return false;
    const Body rows = survey_body(lines_);
    const bool has_names = separator_of(title, alphabet()) != kPacked;
    if (has_names && has_empty_corner(title) && rows.may_have_labels &&
        labels_in(title, alphabet()).count == rows.cols_after_label) {
      notes_.emplace_back("skipped the label before each row");
      return true;
    }
    const bool names_cells = has_names && labels_in(title, alphabet()).count_up;
    if (!rows.counts_rows || rows.rows < (has_names ? 3 : 4) || names_cells) return false;
    refuse_ambiguous("the first column", {"row numbers", core::mention("skip-columns", "1")},
                     {"cells", core::mention("skip-columns", "0")},
                     place_in(lines_.text(), line_.data()));
  }

  /// A caption that is all cells: "3x3" over a map of that size, or "ex1" over one of digits.
  bool take_caption() {
    const std::size_t cross = line_.find_first_of("xX");
    constexpr std::size_t kLongestCaption = 24;
    if (line_.size() > kLongestCaption || cross == std::string_view::npos) return false;
    const auto first = whole_number(trim(line_.substr(0, cross)));
    const auto second = whole_number(trim(line_.substr(cross + 1)));
    const auto cols = static_cast<std::int64_t>(body().cols);
    const bool is_size =
        (first == body().rows && second == cols) || (first == cols && second == body().rows);
    const bool is_word = cross == 1 && to_lower(line_[0]) == 'e' && second;
    if (!is_size && !is_word) return false;
    if (is_like_rows_ && body().has_letters && (body().has_costs || is_word))
      refuse({"a caption", skipping()});
    notes_.push_back(title_note(lines_, line_));
    lines_ = below_;
    return true;
  }

  Lines& lines_;
  Lines below_;
  std::string_view line_;
  const MapOptions& options_;
  Notes& notes_;
  Shape next_shape_;
  bool is_last_ = false;
  bool is_above_code_ = false;
  bool is_like_rows_ = false;
  std::optional<Body> body_;
};

}  // namespace

Heading take_heading(Lines& lines, const MapOptions& options, std::string_view title,
                     Notes& notes) {
  const std::optional<std::string_view> line = lines.peek();
  const Format format = options.format;
  const bool may_have_one = format == Format::automatic || format == Format::text ||
                            format == Format::sized || format == Format::spaced;
  Heading heading;
  if (line && may_have_one && !starts_code(lines))
    heading = HeadingReader(lines, *line, options, notes).read(title);
  heading.labels = options.skip_columns.value_or(heading.labels);
  return heading;
}

}  // namespace gridroute::formats
