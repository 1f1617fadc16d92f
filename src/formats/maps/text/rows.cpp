// Rows of cells, one a line: packed, or with separators.
#include <algorithm>
#include <utility>

#include "formats/maps/text/layouts.hpp"
#include "text/wording.hpp"

namespace gridroute::formats {
namespace {

/// "1.000e+00" alone on a line is one cell, not nine.
bool is_lone_number(std::string_view line, const Alphabet& alphabet) {
  return line.size() > 4 && alphabet.is_free(line[line.size() - 3], "+-") && whole_number(line);
}

/// How the first row is written, and so every row.
class RowLayout {
 public:
  RowLayout(const Lines& lines, std::string_view first, std::size_t labels)
      : alphabet_(&lines.alphabet()),
        text_(lines.text()),
        labels_(labels),
        separator_(separator_of(first, *alphabet_)),
        has_tabs_(separator_ == ' ' && is_one_of('\t', first)),
        margin_(margin_of(first)) {
    const std::string_view cells = cells_of(first);
    if (separator_ == ' ') separator_ = separator_of(cells, *alphabet_);
    if (separator_ == kPacked && (alphabet_->reads_numbers() || is_lone_number(cells, *alphabet_)))
      separator_ = ' ';
  }

  [[nodiscard]] char separator() const { return separator_; }

  [[nodiscard]] std::string name() const {
    if (separator_ == kPacked) return std::string(kPackedLayout);
    if (separator_ == ' ') return has_tabs_ ? "separated by tabs" : "separated by spaces";
    return separator_ == ',' ? "separated by commas" : "separated by semicolons";
  }

  /// Throws InputError if blank cells would shift the line against the first.
  void require_aligned(std::string_view line, std::string_view first) const {
    const std::size_t margin = margin_of(line);
    if (margin == margin_) return;
    const std::string_view shifted = margin > margin_ ? line : first;
    throw InputError("an empty cell; write an open cell as . or 0",
                     place_in(text_, shifted.data() - (has_tabs_ ? 1 : 0)));
  }

  /// The line without its margin and its labels.
  [[nodiscard]] std::string_view cells_of(std::string_view line) const {
    if (!has_tabs_) line.remove_prefix(margin_of(line));
    if (labels_ == 0) return line;
    if (separator_of(line, *alphabet_) == kPacked)
      return line.substr(std::min(labels_, line.size()));
    Fields fields(line, *alphabet_);
    for (std::size_t label = 0; label < labels_ && fields.next();) ++label;
    return trim(fields.rest());
  }

  /// Where cell `col` of the row begins, or the row's end if it is shorter.
  [[nodiscard]] const char* find(std::string_view row, std::size_t col) const {
    if (separator_ == kPacked) return row.data() + std::min(col, row.size());
    Fields fields(row, *alphabet_);
    std::optional<std::string_view> field = fields.next();
    for (; field && col > 0; --col) field = fields.next();
    return field ? field->data() : end_of(row);
  }

 private:
  /// A spreadsheet's empty first columns. Tabs lie before the line, which is trimmed.
  [[nodiscard]] std::size_t margin_of(std::string_view line) const {
    if (has_tabs_) {
      const std::string_view before(text_.data(), line.data());
      return std::ranges::count(before.substr(before.rfind('\n') + 1), '\t');
    }
    const bool is_sheet = separator_ == ',' || separator_ == ';';
    return is_sheet ? std::min(line.find_first_not_of(separator_), line.size()) : 0;
  }

  const Alphabet* alphabet_;
  std::string_view text_;
  std::size_t labels_;
  char separator_;
  bool has_tabs_;
  std::size_t margin_;
};

/// The usual separated rows, "0,1,0" with kPitch 2 and "0, 1, 0" with kPitch 3, without the cost of
/// cutting them into fields. Appends nothing to `cells` if the row is of any other kind.
template <std::size_t kPitch>
bool append_evenly_spaced(std::string_view line, char separator, std::string& cells) {
  if (line.size() % kPitch != 1 || (line.size() > 1 && line[1] != separator)) return false;
  const std::size_t old_size = cells.size();
  const std::size_t gaps = line.size() / kPitch;
  cells.resize(old_size + gaps + 1);
  char* out = cells.data() + old_size;
  const auto is_doubtful = [](char cell) {
    return int{static_cast<signed char>(cell) <= '"'} | int{cell == ','} | int{cell == ';'};
  };
  unsigned char doubt = is_doubtful(line.back());
  for (std::size_t col = 0; col < gaps; ++col) {
    const char* field = line.data() + kPitch * col;
    out[col] = field[0];
    doubt |= is_doubtful(field[0]) | int{field[1] != separator};
    if constexpr (kPitch == 3) doubt |= int{field[2] != ' '};
  }
  out[gaps] = line.back();
  if (doubt != 0) cells.resize(old_size);
  return doubt == 0;
}

/// "1,250" is a thousand times more in some countries than in others, and so is "1.250". Throws
/// InputError unless the separator or another number shows that such a mark is a decimal one.
void require_no_thousands(const Lines& lines, const std::vector<std::string_view>& rows,
                          char separator, Notes& notes) {
  const std::string_view text(rows.front().data(), end_of(rows.back()));
  const bool has_commas = is_one_of(separator == ',' ? '"' : ',', text);
  if (separator != ';' && !has_commas) return;
  const bool has_points = is_one_of('.', text);
  struct Mark {
    char character;
    std::string_view doubtful{};
    std::string_view decimal{};
  };
  Mark comma{','};
  Mark point{'.'};
  bool has_whole_numbers = false;
  for (const std::string_view row : rows) {
    Fields fields(row, lines.alphabet());
    while (const auto field = fields.next()) {
      has_whole_numbers = has_whole_numbers || std::ranges::all_of(*field, is_digit);
      for (Mark* mark : {&comma, &point}) {
        if (field->size() < 2 || !is_one_of(mark->character, *field)) continue;
        auto& first = may_group_thousands(*field, mark->character) ? mark->doubtful : mark->decimal;
        if (first.empty()) first = *field;
      }
    }
    if ((!comma.decimal.empty() || !has_commas) && (!point.decimal.empty() || !has_points)) break;
  }
  const auto refuse = [&](std::string_view number) {
    lines.fail(number.data(), text::excerpt(number) +
                                  " may have a decimal mark or a mark between its thousands; save "
                                  "the numbers without the second");
  };
  // Semicolons part the fields where the comma is the decimal mark.
  if (!comma.doubtful.empty() && comma.decimal.empty() &&
      (separator != ';' || !point.decimal.empty()))
    refuse(comma.doubtful);
  if (!point.doubtful.empty() && point.decimal.empty() &&
      (!comma.decimal.empty() || (separator == ';' && has_whole_numbers)))
    refuse(point.doubtful);
  if (!comma.doubtful.empty() && separator != ';')
    notes.push_back("the comma is a decimal mark, as " + text::excerpt(comma.decimal) + " shows");
}

void append_row(const Lines& lines, std::string_view line, char separator, Table& table) {
  if (separator == kPacked) {
    require_ascii(lines, line);
    if (const std::size_t space = line.find(' '); space != std::string_view::npos) {
      lines.fail(&line[space], "a space inside a row, though the first row has none");
    }
    table.cells += line;
  } else if (!append_evenly_spaced<2>(line, separator, table.cells) &&
             !append_evenly_spaced<3>(line, separator, table.cells)) {
    Fields fields(line, lines.alphabet());
    while (const auto field = fields.next()) table.add_field(lines, *field);
  }
}

}  // namespace

std::optional<core::CharBlock> clean_block(std::string_view text) {
  while (text.ends_with('\n') || text.ends_with('\r')) text.remove_suffix(1);
  std::string_view rest = text;
  const std::string_view first = take_line(rest);
  // Spare the scan what it is sure to refuse.
  if (first.empty() || first.substr(0, 4).find_first_of(" \t,;[") != std::string_view::npos) {
    return std::nullopt;
  }
  const std::size_t cols = first.size();
  const std::size_t stride = text.size() - rest.size();
  const std::size_t rows = rest.empty() ? 1 : text.size() / stride + 1;
  const bool fits_grid = rows <= kMaxSide && cols <= kMaxSide && rows * cols <= kMaxCells;
  if ((rows - 1) * stride + cols != text.size() || !fits_grid) return std::nullopt;
  for (std::size_t start = stride; start < text.size(); start += stride) {
    if (text[start - 1] != '\n' || text[start - stride + cols] != text[cols]) return std::nullopt;
  }
  return core::CharBlock{text.data(), static_cast<int>(rows), static_cast<int>(cols), stride};
}

void require_header_agrees(const Lines& lines, const Table& table, const SizeHeader& header) {
  if (header.rows == table.rows && header.cols == table.cols) return;
  std::string cause = "the header says " + text::size_text(header.rows, header.cols) +
                      (header.cols_first ? " (rows x columns)" : "") + " and the rows are " +
                      text::size_text(table.rows, table.cols);
  Place place = place_in(lines.text(), header.at);
  if (header.cols == table.cols && header.rows >= 1 && header.rows < table.rows) {
    cause += "; this row is one too many";
    place = table.locate({static_cast<int>(header.rows), 0});
  } else if (header.cols == table.cols && header.rows > table.rows) {
    const std::int64_t missing = header.rows - table.rows;
    cause += "; " + text::counted(missing, "row") + (missing == 1 ? " is missing" : " are missing");
    place = {table.locate({table.rows - 1, 0}).line + 1, 1};
  } else if (header.rows == table.cols && header.cols == table.rows) {
    cause += header.cols_first ? "; the number of columns comes first"
                               : "; the number of rows comes first";
  }
  throw InputError(cause + header.advice, place);
}

Table read_rows(Lines& lines, const Heading& heading, Notes& notes) {
  const std::optional<SizeHeader>& header = heading.size;
  const Alphabet& alphabet = lines.alphabet();
  const std::optional<std::string_view> first = lines.peek();
  if (!first && !header) lines.fail(lines.text().data(), "the input is empty");
  if (!first) {
    lines.fail(end_of(lines.text()), "the header says " +
                                         text::size_text(header->rows, header->cols) +
                                         " and no rows follow" + header->advice);
  }
  const RowLayout layout(lines, *first, heading.labels);
  Table table{.layout = layout.name()};
  const bool counts_rows = header && header->ends_rows;
  if (!counts_rows)
    table.cells.reserve(lines.rest().size() / (layout.separator() == kPacked ? 1 : 2));

  std::vector<std::string_view> rows;
  std::size_t cols = 0;
  const auto fail_ragged = [&](std::string_view row, std::size_t cells, std::size_t expected,
                               std::string_view reference) {
    lines.fail(layout.find(row, expected), ragged_row_text(cells, expected, reference));
  };
  while (!counts_rows || std::cmp_less(rows.size(), header->rows)) {
    const std::optional<std::string_view> line = lines.next();
    // Where cases follow one another, the next header is no row of this one.
    const bool rows_look_alike = layout.separator() != kPacked && cols == 2;
    if (!line || (counts_rows && !rows.empty() && !rows_look_alike &&
                  numbers_in(*line, alphabet, 2).size() == 2))
      break;
    layout.require_aligned(*line, *first);
    const std::string_view row = rows.emplace_back(layout.cells_of(*line));
    if (row.empty()) lines.fail(end_of(*line), "the row has no cells after its labels");
    const std::size_t before = table.cells.size();
    append_row(lines, row, layout.separator(), table);
    const std::size_t cells = table.cells.size() - before;
    if (rows.size() == 1) cols = cells;
    if (cells != cols) {
      if (header && std::cmp_equal(cols, header->cols)) {
        fail_ragged(row, cells, cols, "the header says");
      }
      // Blame the first row if the header, or the third row, sides with the second.
      const bool outvoted =
          header ? std::cmp_equal(cells, header->cols)
                 : rows.size() == 2 && shape_of(lines.peek().value_or(""), alphabet).cells == cells;
      if (outvoted) fail_ragged(rows[0], cols, cells, header ? "the header says" : "the next has");
      fail_ragged(row, cells, cols, "the first row has");
    }
    require_within_limits(rows.size(), cols);
  }

  if (!table.numbers.empty()) require_no_thousands(lines, rows, layout.separator(), notes);
  table.set_size(rows.size(), cols);
  table.locate = [text = lines.text(), layout, rows = std::move(rows)](Cell cell) {
    return place_in(text, layout.find(rows.at(cell.row), cell.col));
  };
  if (header) require_header_agrees(lines, table, *header);
  return table;
}

}  // namespace gridroute::formats
