#include "search/run_query.hpp"

#include <string>

#include <gridroute/error.hpp>

#include "core/costs.hpp"
#include "core/options.hpp"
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
  throw LimitError("the search needs more memory than the limit of " + size_text(limit) +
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
    Query fitted = query;
    fit_walker(fitted, workspace);
    return answer_query(fitted, workspace, kernel);
  }
  if (kernel == nullptr) kernel = &choose_kernel(query);
  workspace.stats.kernel = kernel->name;
  if (has_blocked_mark(query)) return std::nullopt;
  Answer answer = kernel->solve(query, workspace);
  if (answer) require_exact(query, answer->cost);
  if (answer && query.rules.breaks > 0) answer->breaks = walls_entered(query.planes, answer->path);
  return answer;
}

Answer run_query(const Query& query, Workspace& workspace, const Kernel* kernel) {
  return within_limits(query, workspace, [&] { return answer_query(query, workspace, kernel); });
}

std::optional<Route> find_route(Workspace& workspace, const Grid& grid, const Trip& trip,
                                const Rules& rules) {
  Query query = make_query(grid, trip, rules, true);
  simplify_stops(query);
  Answer answer = run_query(query, workspace);
  if (answer) note_visits(*answer, trip);
  return answer;
}

}  // namespace gridroute::detail
