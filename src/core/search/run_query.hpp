// Running searches within a workspace's limits.
#pragma once

#include <chrono>
#include <optional>

#include <gridroute/error.hpp>

#include "core/isa.hpp"
#include "search/kernels.hpp"
#include "search/on_exit.hpp"

namespace gridroute::detail {

struct OutOfMemory : LimitError {
  using LimitError::LimitError;
};

/// The error for a search that needs more memory than `limit`, with advice for this query.
[[noreturn]] void refuse_for_memory(const Query& query, std::uint64_t limit);

/// Returns `work()`, and fills in the workspace's statistics. It throws LimitError if memory runs
/// out, but first calls `work` again if earlier queries had left any scratch behind.
template <class Work>
auto within_limits(const Query& query, Workspace& workspace, Work work) {
  workspace.stats = {.instruction_set = name_of(core::active_isa())};
  workspace.spent = 0;
  workspace.budget.restart_peak();
  const auto note_use = [&, begin = std::chrono::steady_clock::now()] {
    workspace.stats.memory = workspace.budget.peak();
    workspace.stats.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - begin).count();
  };
  for (bool had_scratch = workspace.budget.held() != 0;; had_scratch = false) {
    try {
      workspace.count(0);
      auto result = work();
      note_use();
      return result;
    } catch (const OutOfBudget&) {
      workspace.discard_scratch();
      if (!had_scratch || workspace.spent > workspace.most_states)
        refuse_for_memory(query, workspace.budget.limit());
    } catch (...) {
      workspace.discard_scratch();
      note_use();
      throw;
    }
  }
}

/// Returns whether `search()` ended before the general kernels had spent so many more states.
template <class Search>
bool ends_within(std::uint64_t states, Workspace& workspace, Search search) {
  const std::uint64_t usual = workspace.most_states;
  const std::uint64_t allowed = workspace.spent + states;
  if (allowed >= usual) return false;
  const OnExit restore([&] { workspace.most_states = usual; });
  workspace.most_states = allowed;
  try {
    search();
    return true;
  } catch (const OutOfBudget&) {
    if (workspace.spent <= allowed) throw;
    return false;
  }
}

/// Answers with `kernel`, which must accept the query once it is fitted, or with the chosen one if
/// null. For use inside `within_limits`.
[[nodiscard]] Answer answer_query(const Query& query, Workspace& workspace,
                                  const Kernel* kernel = nullptr);

/// The same, within limits.
[[nodiscard]] Answer run_query(const Query& query, Workspace& workspace,
                               const Kernel* kernel = nullptr);

/// What `Solver::solve` does, but for restarting the limits. Without the path it gives the cost
/// alone.
[[nodiscard]] std::optional<Route> find_route(Workspace& workspace, const Grid& grid,
                                              const Trip& trip, const Rules& rules,
                                              bool wants_path = true);

/// Throws LimitError if a cost that should be exact is too large to be.
void require_exact(const Query& query, double cost);

}  // namespace gridroute::detail
