#include "search/general/mode_table.hpp"

#include <algorithm>

#include <gridroute/custom_rule.hpp>

namespace gridroute::detail {

ModeTable::ModeTable(const Query& query, MemoryBudget& budget)
    : query_(query), entries_(budget), steerings_(budget), planes_(budget) {
  const Heading headings = query.rules.diagonal == Diagonal::none ? 4 : 8;
  for (Heading heading = 0; heading < headings; ++heading) {
    moves_.push_back({kOffsets[heading], heading});
  }
  for (std::size_t rule = 0; rule < query.rules.custom.size(); ++rule) {
    for (const Move move : query.rules.custom[rule]->moves()) {
      moves_.push_back({{move.rows, move.cols}, kNoHeading, static_cast<int>(rule)});
    }
  }
}

Plane ModeTable::plane_of(const Mode& mode) {
  if (const auto found = planes_.find(mode); found != planes_.end()) return found->second;
  Plane shorter = kNoPlane;
  if (mode.run > query_.rules.min_run) {
    Mode shortest = mode;
    shortest.run = static_cast<std::uint32_t>(query_.rules.min_run);
    shorter = plane_of(shortest);
  }
  const auto plane = static_cast<Plane>(entries_.size());
  entries_.push_back({mode, shorter});
  for (const MoveKind& move : moves_) steerings_.push_back(steer(mode, move));
  planes_.emplace(mode, plane);
  return plane;
}

Steering ModeTable::steer(const Mode& mode, const MoveKind& move) const {
  const Rules& rules = query_.rules;
  if (!query_.needs_heading()) return {};
  if (move.is_wait()) return {.heading = mode.heading, .run = mode.run};
  if (move.heading == kNoHeading) return {.allowed = may_end_run(mode)};

  const bool straight_on = move.heading == mode.heading;
  const std::int64_t run = straight_on ? mode.run + 1 : 1;
  const int eighths = mode.heading == kNoHeading ? 0 : eighths_between(mode.heading, move.heading);
  // Without a maximum, all runs that are long enough are alike.
  const std::int64_t longest = rules.max_run == kUnlimited ? rules.min_run : rules.max_run;
  return {.allowed = run <= rules.max_run && (straight_on || may_end_run(mode)) &&
                     !(rules.no_reverse && eighths == 4),
          .heading = move.heading,
          .run = static_cast<std::uint32_t>(std::min(run, longest)),
          .turn_cost = static_cast<double>(rules.turn_cost) * eighths / 2};
}

}  // namespace gridroute::detail
