#include "search/tour/leg_graph.hpp"

#include <algorithm>
#include <tuple>

namespace gridroute::detail {

LegGraph::LegGraph(const Query& query, Workspace& workspace, LegFinder& finder,
                   std::span<const Cell> stops)
    : query_(query),
      workspace_(workspace),
      finder_(finder),
      stops_(stops),
      nodes_(workspace.budget),
      legs_(workspace.budget),
      ways_(workspace.budget) {
  for (const Cell start : query.starts())
    nodes_.add({stops.size() + size(), finder.first_mode(start)});
  for (std::uint32_t node = 0; node < size(); ++node) {
    for (const Leg& leg :
         legs_.emplace_back(finder.legs_from(cell_of(node), Mode(nodes_[node].mode)))) {
      if (leg.stop != kFinish) nodes_.add({static_cast<std::uint64_t>(leg.stop), leg.mode});
    }
  }
  ways_.resize(size(), Vector<Way>(workspace.budget));
  const auto& waypoints = query.waypoints;
  for (std::uint32_t node = 0; node < size(); ++node) {
    if (keys_for(node) == 0 || stop_of(node) < query.targets.size() ||
        query.planes.key_on(cell_of(node)) != 0 ||
        std::find(waypoints.begin(), waypoints.end(), cell_of(node)) != waypoints.end()) {
      find_ways(node);
    }
  }
  find_passes();
}

std::uint32_t LegGraph::keys_for(std::uint32_t node) const {
  if (node == kAbsent || !finder_.ends_at_doors()) return 0;
  return query_.planes.keys_for(cell_of(node)) & ~query_.rules.holding;
}

// Dijkstra's algorithm, going on only from doors. It keeps each way that needs a key less, or has
// fewer breaks, than every cheaper one to its node.
void LegGraph::find_ways(std::uint32_t source) {
  Vector<Way>& ways = ways_[source];
  Vector<Way> queue(workspace_.budget);
  // The ways to each node, and last to the end, as chains.
  Vector<std::uint32_t> latest(size() + 1, kAbsent, workspace_.budget);
  Vector<std::uint32_t> earlier(workspace_.budget);
  const auto is_needless = [&](const Way& way) {
    std::uint32_t at = latest[std::min(way.to, size())];
    while (at != kAbsent && ((ways[at].needs & ~way.needs) != 0 ||
                             (ways[at].breaks > way.breaks && query_.has(Feature::break_budget)))) {
      at = earlier[at];
    }
    return at != kAbsent || way.to == source || way.breaks > query_.rules.breaks;
  };
  const auto is_later = [](const Way& a, const Way& b) {
    return std::tie(a.cost, a.breaks, a.needs, a.before, a.leg) >
           std::tie(b.cost, b.breaks, b.needs, b.before, b.leg);
  };
  const auto go_on = [&](const Way& way, std::uint32_t number) {
    workspace_.spend(legs_[way.to].size());
    for (const Leg& leg : legs_[way.to]) {
      const std::uint32_t to = node_after(leg);
      const Way next{
          to,  way.needs | keys_for(to), way.breaks + leg.breaks, way.cost + leg.cost, 0, number,
          &leg};
      if (is_needless(next)) continue;
      queue.push_back(next);
      std::push_heap(queue.begin(), queue.end(), is_later);
    }
  };
  for (go_on({source, 0, 0, 0, 0, kAbsent, nullptr}, kAbsent); !queue.empty();) {
    std::pop_heap(queue.begin(), queue.end(), is_later);
    const Way way = queue.back();
    queue.pop_back();
    if (is_needless(way)) continue;
    const auto number = static_cast<std::uint32_t>(ways.size());
    earlier.push_back(std::exchange(latest[std::min(way.to, size())], number));
    ways.push_back(way);
    if (keys_for(way.to) != 0) go_on(way, number);
  }
}

// In a maze this leaves only the few stops that come next along some corridor.
void LegGraph::find_passes() {
  // It takes the cube of the ways from a node, which only many stops can repay.
  constexpr std::size_t kFewStops = 12;
  constexpr std::size_t kMostWays = 512;
  if (stops_.size() <= kFewStops) return;
  Vector<Vector<Way*>> by_end(size(), Vector<Way*>(workspace_.budget), workspace_.budget);
  for (Vector<Way>& ways : ways_) {
    if (ways.size() > kMostWays) continue;
    for (Way& way : ways) {
      if (way.to != kAbsent) by_end[way.to].push_back(&way);
    }
    for (const Way& first : ways) {
      if (first.to == kAbsent || stop_of(first.to) >= 64) continue;
      for (const Way& second : ways_[first.to]) {
        if (second.to == kAbsent || second.cost == 0 || stop_of(second.to) == stop_of(first.to))
          continue;
        for (Way* whole : by_end[second.to]) {
          if (first.cost + second.cost <= whole->cost && first.cost < whole->cost &&
              first.breaks + second.breaks <= whole->breaks &&
              ((first.needs | second.needs) & ~whole->needs) == 0) {
            whole->passes |= std::uint64_t{1} << stop_of(first.to);
          }
        }
      }
    }
    for (const Way& way : ways) {
      if (way.to != kAbsent) by_end[way.to].clear();
    }
    workspace_.count(ways.size());
  }
}

void LegGraph::trace(std::uint32_t node, const Way& way, std::vector<Cell>& cells) const {
  if (way.before != kAbsent) {
    const Way& before = ways_[node][way.before];
    trace(node, before, cells);
    node = before.to;
  }
  const std::vector<Cell> part = finder_.trace(cell_of(node), nodes_[node].mode, *way.leg);
  cells.insert(cells.end(), part.begin() + 1, part.end());
}

}  // namespace gridroute::detail
