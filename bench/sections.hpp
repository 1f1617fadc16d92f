// The benchmark's sections. Each prints its table and adds its speed-ups to the summary.
#pragma once

#include <string>
#include <vector>

#include <gridroute/gridroute.hpp>

#include "race.hpp"
#include "table.hpp"

namespace gridroute::bench {

struct Session {
  /// The folder with `maps/movingai`; may be empty.
  std::string shared;
  std::string program;
  std::string yardstick;
  std::string peak_memory;
  std::vector<Ratios> summary{};
};

void wall_breaking(Session& session, int side);
void delivery(Session& session, int side);
void against_boost_bfs(Session& session);
void runs_and_turns(Session& session);
void octile_scenarios(Session& session);
void random_ends(Session& session);
void short_queries(Session& session);
void large_rule_values(Session& session);
void whole_process(Session& session);
void batch_threads(Session& session);

/// Draws the summary as a bar chart in SVG.
std::string draw_chart(const std::vector<Ratios>& summary);

}  // namespace gridroute::bench
