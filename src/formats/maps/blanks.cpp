#include "formats/maps/blanks.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/options.hpp"
#include "formats/readings.hpp"

namespace gridroute::formats {
namespace {

std::string_view row_of(const Table& table, int row) {
  return {table.block().row(row), static_cast<std::size_t>(table.cols)};
}

/// What is not blank; nothing if all is.
std::optional<Extent> ink_of(const Table& table) {
  std::optional<Extent> ink;
  for (int row = 0; row < table.rows; ++row) {
    const std::size_t first = row_of(table, row).find_first_not_of(table.blank);
    if (first == std::string_view::npos) continue;
    if (!ink) ink = {{row, table.cols}, {}};
    ink->first.col = std::min(ink->first.col, static_cast<int>(first));
    ink->last = {row, std::max(ink->last.col,
                               static_cast<int>(row_of(table, row).find_last_not_of(table.blank)))};
  }
  return ink;
}

/// Calls `visit(cell, starts_side)` along each of the four sides, at every `pitch`-th column.
template <typename Visit>
void follow_edge(Extent extent, int pitch, Visit visit) {
  const auto [first, last] = extent;
  for (const int row : {first.row, last.row}) {
    for (int col = first.col; col <= last.col; col += pitch)
      visit(Cell{row, col}, col == first.col);
  }
  for (const int col : {first.col, last.col}) {
    for (int row = first.row; row <= last.row; ++row) visit(Cell{row, col}, row == first.row);
  }
}

/// Whether the edge of the ink is a wall, but for a few openings.
bool has_outer_wall(const Table& table, Extent ink, int pitch = 1) {
  int balance = 0;
  follow_edge(ink, pitch, [&](Cell cell, bool) {
    balance += row_of(table, cell.row)[cell.col] == table.blank ? -4 : 1;
  });
  return balance > 0 && ink.last.row - ink.first.row >= 2 &&
         ink.last.col - ink.first.col >= 2 * pitch;
}

bool has_neighbours(const Table& table, int pitch) {
  for (int row = 0; row < table.rows; ++row) {
    const std::string_view cells = row_of(table, row);
    for (int col = pitch; col < table.cols; ++col) {
      if (cells[col] != ' ' && cells[col - pitch] != ' ') return true;
    }
  }
  return false;
}

/// The gaps in a wall that is seen from one side, where `depths` says how far off each line of
/// sight meets it. Nothing unless four in five meet its convex hull, as they do a square or a round
/// maze.
std::optional<int> gaps_in_wall(const std::vector<int>& depths) {
  const auto rise = [&](int from, int to) { return std::int64_t{depths[to]} - depths[from]; };
  std::vector<int> hull;
  for (int line = 0; line < std::ssize(depths); ++line) {
    if (depths[line] < 0) continue;
    while (hull.size() > 1 && rise(hull.rbegin()[1], hull.back()) * (line - hull.back()) >=
                                  rise(hull.back(), line) * (hull.back() - hull.rbegin()[1]))
      hull.pop_back();
    hull.push_back(line);
  }
  if (hull.size() < 2) return std::nullopt;
  int gaps = 0;
  int missed = 0;
  for (std::size_t edge = 1; edge < hull.size(); ++edge) {
    const int from = hull[edge - 1];
    const int to = hull[edge];
    bool in_gap = false;
    for (int line = from + 1; line < to; ++line) {
      const bool misses =
          depths[line] < 0 || (rise(from, line) - 1) * (to - from) > rise(from, to) * (line - from);
      gaps += !std::exchange(in_gap, misses) && misses ? 1 : 0;
      missed += misses ? 1 : 0;
    }
  }
  const bool is_wall = 5 * missed <= hull.back() - hull.front() + 1;
  return is_wall ? std::optional(gaps) : std::nullopt;
}

/// Whether the picture is of something walled, with two gaps that its margin joins.
bool has_way_round(const Table& table, Extent ink, const core::Meanings& meanings) {
  const auto [first, last] = ink;
  struct Side {
    Cell corner;
    Cell along;
    Cell inwards;
    bool has_margin;
  };
  int gaps = 0;
  for (const Side& side :
       {Side{first, {1, 0}, {0, 1}, first.col > 0},
        Side{{first.row, last.col}, {1, 0}, {0, -1}, last.col + 1 < table.cols},
        Side{first, {0, 1}, {1, 0}, first.row > 0},
        Side{{last.row, first.col}, {0, 1}, {-1, 0}, last.row + 1 < table.rows}}) {
    int length = last.row - first.row + 1;
    int breadth = last.col - first.col + 1;
    if (side.along.col != 0) std::swap(length, breadth);
    std::vector<int> depths(length, -1);
    for (int line = 0; line < length; ++line) {
      for (int depth = 0; depth < breadth && depths[line] < 0; ++depth) {
        const char cell =
            row_of(table, side.corner.row + line * side.along.row +
                              depth * side.inwards.row)[side.corner.col + line * side.along.col +
                                                        depth * side.inwards.col];
        if (meanings[cell].terrain != Terrain::open) depths[line] = depth;
      }
    }
    const std::optional<int> found = gaps_in_wall(depths);
    if (!found) return false;
    gaps += side.has_margin ? *found : 0;
  }
  return gaps > 1;
}

bool is_margin_open(const Table& table, Extent ink, Format format, const Legend& legend) {
  const Interpretation solid{"mere paper", core::mention("margin", "solid")};
  const Interpretation open{"a way round", core::mention("margin", "open")};
  if (table.blank != ' ') {
    if (has_way_round(table, ink, core::Meanings(legend)))
      refuse_ambiguous("the light margin", solid, open);
    return true;
  }
  if (!table.may_be_padded || format == Format::maze || format == Format::rows) return true;
  // Nobody means to indent a walled maze and have a corridor beside it.
  if (has_outer_wall(table, ink)) return false;
  // Whole rows of spaces were typed as cells.
  if (ink.first.row > 0 || ink.last.row + 1 < table.rows) return true;
  refuse_ambiguous(ink.first.col > 0 ? "the indentation" : "the spaces that end some lines", solid,
                   open, table.locate({0, ink.first.col > 0 ? 0 : ink.last.col + 1}));
}

}  // namespace

void settle_spacing(Table& table, Format format, bool is_code) {
  const std::optional<Extent> ink = table.blank == ' ' ? ink_of(table) : std::nullopt;
  if (!ink || format == Format::maze || format == Format::rows) return;
  int pitch = 0;
  for (std::size_t index = 0; index < table.cells.size() && pitch != 1; ++index) {
    const auto col = static_cast<int>(index % table.cols);
    if (table.cells[index] != ' ') pitch = std::gcd(pitch, col - ink->first.col);
  }
  if (format == Format::spaced && pitch == 1) {
    throw InputError(
        "the cells are not evenly spaced, as " + core::mention("format", "spaced") + " needs",
        table.locate(ink->first));
  }
  if (pitch < 2) return;
  // As cells, those columns are corridors through every wall. A wall all round shows that they are
  // not, and without two cells side by side nothing suggests it.
  if (format != Format::spaced && !has_outer_wall(table, *ink, pitch)) {
    if (is_code || table.rows == 1 || !has_neighbours(table, pitch)) return;
    refuse_ambiguous("the columns of spaces",
                     {"gaps between the cells", core::mention("format", "spaced")},
                     {"open cells", core::mention("format", "maze")},
                     table.locate({ink->first.row, ink->first.col + 1}));
  }
  const int left = ink->first.col;
  std::string cells;
  for (int row = 0; row < table.rows; ++row) {
    for (int col = left; col <= ink->last.col; col += pitch) cells += row_of(table, row)[col];
  }
  table.cols = static_cast<int>(cells.size()) / table.rows;
  table.cells = std::move(cells);
  table.numbers.clear();
  table.may_be_padded = false;
  table.layout += " and between cells";
  table.locate = [locate = table.locate, left, pitch](Cell cell) {
    return locate({cell.row, left + pitch * cell.col});
  };
}

Extent settle_margin(Table& table, const MapOptions& options, Symbols& symbols) {
  const Extent whole{{0, 0}, {table.rows - 1, table.cols - 1}};
  const std::optional<Extent> ink = table.blank != '\0' ? ink_of(table) : std::nullopt;
  if (!ink || (ink->first == whole.first && ink->last == whole.last)) {
    if (options.open_margin && (table.blank == '\0' || !*options.open_margin))
      throw InputError("the map has no blank margin for " + core::mention("margin"));
    return whole;
  }
  if (options.open_margin ? *options.open_margin
                          : is_margin_open(table, *ink, options.format, symbols.legend()))
    return whole;
  table.layout += ", in a solid margin";
  const char solid = symbols.of_kind(Kind::solid);
  for (int row = 0; row < table.rows; ++row) {
    char* const cells = &table.cells[static_cast<std::size_t>(row) * table.cols];
    const bool has_ink = row >= ink->first.row && row <= ink->last.row;
    std::fill(cells, cells + (has_ink ? ink->first.col : table.cols), solid);
    std::fill(cells + ink->last.col + 1, cells + table.cols, solid);
  }
  return *ink;
}

std::vector<Cell> two_openings(const Grid& grid, Extent extent) {
  if (extent.last.row - extent.first.row < 2 || extent.last.col - extent.first.col < 2) return {};
  std::vector<Cell> openings;
  bool in_gap = false;
  follow_edge(extent, 1, [&](Cell cell, bool starts_side) {
    const bool is_open = grid.terrain(cell) == Terrain::open;
    if ((!std::exchange(in_gap, is_open) || starts_side) && is_open) openings.push_back(cell);
  });
  std::ranges::sort(openings);
  return openings.size() == 2 ? openings : std::vector<Cell>{};
}

}  // namespace gridroute::formats
