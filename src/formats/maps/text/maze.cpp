// ASCII mazes: maps whose open cells are spaces, some of which an editor may have trimmed.
#include <algorithm>
#include <utility>

#include "formats/maps/text/layouts.hpp"

namespace gridroute::formats {
namespace {

std::size_t inked_width(std::string_view line) { return line.find_last_not_of(" \t\r\v\f") + 1; }

/// The lines of a maze, measured without being stored.
struct Outline {
  std::string_view first{};
  std::string_view last{};
  std::size_t inked_lines = 0;
  /// The widest line, without and with its trailing spaces.
  std::size_t inked = 0;
  std::size_t spaced = 0;
  /// The tabs that start every line.
  std::size_t tabs = std::string_view::npos;
  /// The tabs and spaces that do.
  std::size_t indentation = std::string_view::npos;
  bool has_uneven_lines = false;
  /// An empty line follows every row but the last, as on some web pages.
  bool double_spaced = true;
  bool has_inner_space = false;
  bool has_inner_tab = false;
  bool has_uneven_ink = false;
};

Outline outline_of(std::string_view text, const Alphabet& alphabet) {
  Outline outline;
  bool after_blank = true;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    const std::string_view ink = line.substr(0, inked_width(line));
    if (ink.empty() || is_code_fence(ink, alphabet)) {
      after_blank = true;
      continue;
    }
    if (outline.inked_lines++ == 0) outline.first = line;
    outline.last = line;
    outline.double_spaced &= std::exchange(after_blank, false);
    outline.has_inner_space |= is_one_of(' ', ink);
    outline.has_inner_tab |= is_one_of('\t', trim(ink));
    outline.has_uneven_ink |= ink.size() != inked_width(outline.first);
    outline.inked = std::max(outline.inked, ink.size());
    outline.spaced = std::max(outline.spaced, line.find_last_not_of('\t') + 1);
    outline.has_uneven_lines |= line.size() != outline.first.size();
    outline.indentation = std::min(outline.indentation, line.find_first_not_of(" \t"));
    outline.tabs = std::min(outline.tabs, line.find_first_not_of('\t'));
  }
  return outline;
}

/// Whether the top and bottom rows are walls from side to side, but for an opening or a mark. The
/// spaces around such a maze are not part of it.
bool is_fenced(const Outline& outline) {
  const auto is_fence = [&](std::string_view line) {
    const std::string_view ink = trim(line);
    const auto is_wall = [](char cell) { return !is_letter(cell) || cell == 'X'; };
    return inked_width(line) == outline.inked && is_wall(ink.front()) && is_wall(ink.back());
  };
  return outline.inked_lines > 2 && is_fence(outline.first) && is_fence(outline.last);
}

}  // namespace

bool starts_maze(const Lines& lines, const std::optional<SizeHeader>& header) {
  const Alphabet& alphabet = lines.alphabet();
  const std::string_view text = lines.rest();
  if (!lines.peek()) return false;
  if (alphabet.is_cell(' ')) return true;
  const auto rules_out = [&](char character) {
    return alphabet.is_floor(character) || alphabet.is_free(character, ",;\"");
  };
  if (std::any_of(text.begin(), text.end(), rules_out)) return false;

  const Outline outline = outline_of(text, alphabet);
  if (outline.has_inner_tab) return false;
  if (header && std::cmp_greater(outline.inked - outline.tabs, header->cols)) return false;
  if (outline.has_inner_space) return true;
  if (outline.has_uneven_ink) return is_one_of(' ', text);
  // Only a whole row of spaces is left to tell.
  const std::string open_row(outline.inked, ' ');
  for (std::string_view rest = text; !rest.empty();) {
    if (take_line(rest) == open_row) return outline.spaced == outline.inked;
  }
  return false;
}

bool is_walled_maze(const Lines& lines) {
  return is_fenced(outline_of(lines.rest(), lines.alphabet()));
}

Table read_maze(Lines& lines, const std::optional<SizeHeader>& header) {
  const Outline outline = outline_of(lines.rest(), lines.alphabet());
  Notes none;
  if (outline.inked_lines == 0)
    return read_rows(lines, {header}, none);  // It says what is missing.
  const bool fenced = is_fenced(outline);
  std::size_t cols = (fenced ? outline.inked : outline.spaced) - outline.tabs;
  if (header && std::cmp_greater_equal(header->cols, outline.inked - outline.tabs) &&
      std::cmp_less_equal(header->cols, outline.spaced - outline.tabs)) {
    cols = static_cast<std::size_t>(header->cols);
  }

  std::vector<std::string_view> rows;
  for (std::string_view text = lines.rest(); !text.empty();) {
    std::string_view line = take_line(text);
    const bool inside = line.data() >= outline.first.data() && line.data() <= outline.last.data();
    if (inked_width(line) == 0) {
      // A full row of spaces is a row, and so is an empty line between rows that are not spaced
      // out.
      const bool is_row = line.size() >= cols && !fenced;
      if (!is_row && (!inside || outline.double_spaced)) continue;
      line = line.substr(0, 0);
    } else if (inside) {
      line = line.substr(outline.tabs, inked_width(line) - outline.tabs);
    } else {
      continue;
    }
    require_ascii(lines, line);
    rows.push_back(line);
    require_within_limits(rows.size(), cols);
  }
  lines.skip_all();

  Table table{.cells = std::string(rows.size() * cols, ' '),
              .rows = static_cast<int>(rows.size()),
              .cols = static_cast<int>(cols),
              .layout = "with spaces as open cells",
              .blank = ' '};
  const bool has_stray_spaces = outline.has_uneven_lines && cols + outline.tabs > outline.inked;
  table.may_be_padded = !header && (outline.indentation > outline.tabs || has_stray_spaces);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    rows[row].copy(&table.cells[row * cols], cols);
  }
  table.locate = [text = lines.text(), rows = std::move(rows)](Cell cell) {
    const std::string_view row = rows.at(cell.row);
    return place_in(text, row.data() + std::min<std::size_t>(cell.col, row.size()));
  };
  if (header) require_header_agrees(lines, table, *header);
  return table;
}

}  // namespace gridroute::formats
