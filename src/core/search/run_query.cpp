#include <chrono>
#include <string>

#include <gridroute/error.hpp>

#include "core/isa.hpp"
#include "rules/validate.hpp"
#include "search/kernels.hpp"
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

Answer solve_within_budget(const Kernel& kernel, const Query& query, Workspace& workspace) {
  for (bool had_scratch = workspace.budget.held() != 0;; had_scratch = false) {
    try {
      return kernel.solve(query, workspace);
    } catch (const OutOfBudget&) {
      workspace.discard_scratch();
      // What earlier queries left behind must not decide this one's fate.
      if (!had_scratch || workspace.stats.explored > workspace.most_states)
        refuse_for_memory(query, workspace.budget.limit());
    } catch (...) {
      workspace.discard_scratch();
      throw;
    }
  }
}

}  // namespace

void refuse_for_memory(const Query& query, std::uint64_t limit) {
  const Rules& rules = query.rules;
  std::string advice;
  if (query.targets.size() > 1) advice += "the number of targets, ";
  if (query.has(Feature::doors)) advice += "the number of keys, ";
  if (rules.breaks > 0 && rules.breaks != kUnlimited) advice += "Rules::breaks, ";
  if (rules.max_run > 1 && rules.max_run != kUnlimited) advice += "Rules::max_run, ";
  if (rules.min_run > 1) advice += "Rules::min_run, ";
  if (!rules.custom.empty()) advice += "the custom rules' modes, ";
  if (!advice.empty()) advice.replace(advice.size() - 2, 2, " or ");
  throw LimitError("the search needs more memory than the limit of " + size_text(limit) +
                   "; reduce " + advice + "the size of the map, or raise Limits::max_memory");
}

Answer run_query(const Query& query, Workspace& workspace, const Kernel* kernel) {
  const auto begin = std::chrono::steady_clock::now();
  if (kernel == nullptr) kernel = &choose_kernel(query);
  workspace.stats = {.kernel = kernel->name, .instruction_set = name_of(core::active_isa())};
  workspace.budget.restart_peak();
  Answer answer =
      has_blocked_mark(query) ? std::nullopt : solve_within_budget(*kernel, query, workspace);
  workspace.stats.memory = workspace.budget.peak();
  workspace.stats.seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - begin).count();
  if (answer && answer->cost > kMaxExactCost) {
    throw LimitError("the route costs more than 2^52, past which costs are not exact; lower them");
  }
  return answer;
}

}  // namespace gridroute::detail
