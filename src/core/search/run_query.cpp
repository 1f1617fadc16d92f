#include "search/run_query.hpp"

#include <string>

#include <gridroute/error.hpp>

#include "core/costs.hpp"
#include "core/options.hpp"
#include "grid/sift.hpp"
#include "planner/knowledge.hpp"
#include "search/choice.hpp"
#include "search/footprint.hpp"
#include "search/reach.hpp"

namespace gridroute::detail {
namespace {

std::string size_text(std::uint64_t bytes) {
  for (const auto& [shift, unit] : {std::pair{30, " GiB"}, {20, " MiB"}, {10, " KiB"}}) {
    if (bytes != 0 && bytes % (std::uint64_t{1} << shift) == 0) {
      return std::to_string(bytes >> shift) + unit;
    }
  }
  return std::to_string(bytes) + " bytes";
}

/// Most of a long list of blocked cells lies far from a short trip. So it is first solved with only
/// those that are near, and if the route stays near it is the answer.
bool solve_among_near_cells(const Query& query, Workspace& workspace, Answer& answer) {
  // A slide may need a blocked cell to stop at, and what lies across an edge is near too.
  if (query.blocked.size() < 32 || query.goals.empty() ||
      query.features.has_any({Feature::jumps, Feature::wrapping}))
    return false;
  Box ends;
  for (const auto cells : {query.starts(), {query.goals}, {query.targets}, {query.waypoints}}) {
    for (const Cell cell : cells) ends.take_in(Box::of(cell));
  }
  const Box map = query.planes.data().box();
  const int length = core::manhattan(ends.low, ends.high);
  if (length > core::manhattan(map.low, map.high) / 8) return false;
  const Box near = ends.grown(8 + length / 2, map);
  std::vector<Cell> blocked;
  sift<true>(query.blocked,
             near.grown(std::max(query.lattice().body().row, query.lattice().body().col), map),
             [&](Cell cell) { blocked.push_back(cell); });
  Query trial = query;
  trial.blocked = blocked;
  trial.wants_path = true;
  classify(trial);
  fit_walker(trial, workspace);
  answer = answer_query(trial, workspace);
  return !answer ||
         std::ranges::all_of(answer->path, [&](Cell cell) { return near.contains(cell); });
}

}  // namespace

void refuse_for_memory(const Query& query, std::uint64_t limit) {
  const Rules& rules = query.rules;
  Message causes;
  const auto blame = [&](bool applies, const Message& cause) {
    if (applies) causes += (causes.empty() ? "" : ", ") + cause;
  };
  blame(query.targets.size() > 1, "the number of targets");
  blame(query.has(Feature::doors), "the number of keys");
  blame(rules.breaks > 0 && rules.breaks != kUnlimited, core::mention("breaks"));
  blame(rules.max_run > 1 && rules.max_run != kUnlimited, core::mention("max-run"));
  blame(rules.min_run > 1, core::mention("min-run"));
  blame(!rules.custom.empty(), "the custom rules' modes");
  throw OutOfMemory("the search needs more memory than the limit of " + size_text(limit) +
                    "; reduce " + causes + (causes.empty() ? "" : " or ") + "the size of the map" +
                    core::advice(", or raise ", "max-memory"));
}

void require_exact(const Query& query, double cost) {
  if (cost > kMaxExactCost && !query.has(Feature::fractions)) {
    throw LimitError("the route costs more than 2^52, past which costs are not exact; lower them");
  }
}

Answer answer_query(const Query& query, Workspace& workspace, const Kernel* kernel) {
  if (query.has(Feature::unfitted)) {
    if (Answer answer; kernel == nullptr && solve_among_near_cells(query, workspace, answer))
      return answer;
    Query fitted = query;
    fit_walker(fitted, workspace);
    return answer_query(fitted, workspace, kernel);
  }
  if (kernel == nullptr) kernel = &choose_kernel(query);
  workspace.stats.kernel = kernel->name;
  if (has_blocked_mark(query) ||
      (query.learned != nullptr && query.learned->rules_out(query, workspace)))
    return std::nullopt;
  Answer answer = kernel->solve(query, workspace);
  if (answer) require_exact(query, answer->cost);
  if (answer && query.rules.breaks > 0) answer->breaks = walls_entered(query.planes, answer->path);
  return answer;
}

Answer run_query(const Query& query, Workspace& workspace, const Kernel* kernel) {
  return within_limits(query, workspace, [&] { return answer_query(query, workspace, kernel); });
}

std::optional<Route> find_route(Workspace& workspace, const Grid& grid, const Trip& trip,
                                const Rules& rules, bool wants_path) {
  Query query = make_query(grid, trip, rules, wants_path);
  simplify_stops(query);
  Answer answer = with_room(workspace, [&] {
    return workspace.knowledge ? workspace.knowledge->answer(query, workspace)
                               : run_query(query, workspace);
  });
  if (answer && wants_path) note_visits(*answer, trip);
  return answer;
}

}  // namespace gridroute::detail
