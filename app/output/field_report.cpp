#include "output/field_report.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "core/costs.hpp"
#include "output/output.hpp"
#include "output/report.hpp"
#include "output/spelling.hpp"
#include "output/terminal.hpp"
#include "text/wording.hpp"

namespace gridroute::app {
namespace {

constexpr int kMostTableRows = 50;

/// The cells that have a cost.
struct Reach {
  std::int64_t cells = 0;
  /// The corners of the rectangle around them.
  Cell first{kMaxSide, kMaxSide};
  Cell last{};
  Cell dearest{};
  double most = -1;
};

Reach reach_in(const Grid& grid, std::span<const double> costs) {
  Reach reach;
  auto cost = costs.begin();
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col, ++cost) {
      if (*cost == kInfinity) continue;
      ++reach.cells;
      reach.first = {std::min(reach.first.row, row), std::min(reach.first.col, col)};
      reach.last = {row, std::max(reach.last.col, col)};
      if (*cost <= reach.most) continue;
      reach.most = *cost;
      reach.dearest = {row, col};
    }
  }
  return reach;
}

std::string direction_text(const Trip& trip, bool backward) {
  if (!backward) {
    std::vector<Cell> starts{trip.start};
    starts.insert(starts.end(), trip.other_starts.begin(), trip.other_starts.end());
    return "from " + cell_list(starts, " or ") + " to each cell";
  }
  if (trip.return_to_start) return "from each cell and back to it";
  return "from each cell to " +
         (trip.goals.empty() ? "the end of the trip" : cell_list(trip.goals, " or "));
}

std::string entry_text(const Grid& grid, Cell cell, double cost) {
  if (cost != kInfinity) return core::cost_text(cost);
  const Terrain terrain = grid.terrain(cell);
  return terrain == Terrain::wall ? "#" : terrain == Terrain::solid ? "X" : ".";
}

/// Empty if it would not fit.
std::string table_text(const Grid& grid, std::span<const double> costs, const Reach& reach) {
  const int columns = reach.last.col - reach.first.col + 1;
  const int room = detect_terminal_style().width;
  if (reach.last.row - reach.first.row >= kMostTableRows || 2 * columns > room) return "";

  // The first line and the first column number the others.
  std::vector<std::string> entries{""};
  for (int col = reach.first.col; col <= reach.last.col; ++col) {
    entries.push_back(std::to_string(col));
  }
  for (int row = reach.first.row; row <= reach.last.row; ++row) {
    entries.push_back(std::to_string(row) + ":");
    for (int col = reach.first.col; col <= reach.last.col; ++col) {
      entries.push_back(entry_text(grid, {row, col}, costs[row * grid.cols() + col]));
    }
  }
  int width = 0;
  for (const std::string& entry : entries) width = std::max<int>(width, entry.size() + 1);
  if (width * (columns + 1) > room) return "";

  std::string text;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    text += fmt::format("{}{:>{}}", i % (columns + 1) == 0 ? "\n" : "", entries[i], width);
  }
  return text + "\n";
}

}  // namespace

void print_field_summary(const Map& map, std::span<const double> costs, FieldOptions options) {
  const Reach reach = reach_in(map.grid, costs);
  const bool is_capped = options.max_cost != kInfinity;
  print(labelled("Field",
                 direction_text(map.trip, options.backward) +
                     (is_capped ? ", up to cost " + core::cost_text(options.max_cost) : "")));
  print(labelled("In reach",
                 fmt::format("{} of {}", reach.cells, text::counted(std::ssize(costs), "cell"))));
  if (reach.cells == 0) return;
  print(labelled("Dearest", fmt::format("cost {} at {}", core::cost_text(reach.most),
                                        cell_name(reach.dearest))));
}

void print_field_table(const Grid& grid, std::span<const double> costs) {
  const Reach reach = reach_in(grid, costs);
  if (reach.cells == 0) return;
  const std::string table = table_text(grid, costs, reach);
  print(table.empty() ? labelled("Costs", "too many to show; use --draw, --json or -o FILE")
                      : table);
}

}  // namespace gridroute::app
