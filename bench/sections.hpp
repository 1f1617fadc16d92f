// The benchmark's sections. Each prints its table and adds its speed-ups to the summary.
#pragma once

#include <string>
#include <vector>

#include <gridroute/gridroute.hpp>

#include "race.hpp"
#include "search/run_query.hpp"
#include "table.hpp"
#include "yardstick/families.hpp"

namespace gridroute::bench {

struct Session {
  /// The folder with `maps/movingai`; may be empty.
  std::string shared;
  std::string program;
  std::string yardstick;
  std::string peak_memory;
  /// If not empty: only the rows of the mixes, cliffs, questions, specialists and problems that
  /// have this in their name.
  std::string only{};
  std::vector<Ratios> summary{};

  [[nodiscard]] bool wants(const std::string& row) const { return row.find(only) != row.npos; }
  static int seeds_for(int side) { return side > 1000 ? 2 : 3; }
};

inline std::string square(int side) { return std::to_string(side) + " x " + std::to_string(side); }

inline Cell random_open_cell(const Grid& grid, yardstick::Random& random) {
  for (;;) {
    const int row = static_cast<int>(random() % grid.rows());
    const Cell cell{row, static_cast<int>(random() % grid.cols())};
    if (grid.terrain(cell) == Terrain::open) return cell;
  }
}

const detail::Kernel& kernel_named(std::string_view name);
/// The least cost, by the kernel of that name.
double solve_with(std::string_view kernel, const Map& map, const Rules& rules);

void mixes(Session& session, int side);
void cliffs(Session& session);
void questions(Session& session);
void specialists(Session& session);
void planners(Session& session);
void slopes(Session& session);
void shapes(Session& session);
void walkers(Session& session);

void wall_breaking(Session& session, int side);
void delivery(Session& session, int side);
void against_boost_bfs(Session& session);
void runs_and_turns(Session& session);
void octile_scenarios(Session& session);
void random_ends(Session& session);
void short_queries(Session& session);
void large_rule_values(Session& session);
void whole_process(Session& session);
void judge_problems(Session& session);
void batch_threads(Session& session);
void one_search_on_threads(Session& session);

/// Draws the summary as a bar chart in SVG.
std::string draw_chart(const std::vector<Ratios>& summary);

}  // namespace gridroute::bench
