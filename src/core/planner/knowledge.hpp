// What the solvers of one planner share, and when it is worth adding to.
//
// Each query pays a share of its effort into an account, and all learning is paid from that. So no
// run of queries and edits takes much longer than it would without. Effort is counted and not
// timed, and so the same calls give the same routes.
//
// It checks each query's grid and rules against those that it learned from. Whatever it is given,
// it is never out of date.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>

#include "planner/learned.hpp"
#include "search/run_query.hpp"

namespace gridroute::detail {

class Knowledge {
 public:
  /// Unless `learns_by_itself`, only `prepare` adds to it.
  Knowledge(std::uint64_t max_memory, bool learns_by_itself);

  /// As `run_query`. Any number of threads may call it, each with its own workspace.
  [[nodiscard]] Answer answer(Query& query, Workspace& workspace);
  /// Learns all that would pay if so many times as many queries were to come as there have been.
  void prepare(const Query& query, Workspace& workspace, double foresight);
  /// Makes room for a search that needs all the memory. Returns false if it held none.
  bool give_way();
  [[nodiscard]] std::uint64_t memory() const { return memory_; }
  /// What a search must leave of its limit. A batch deals the memory out itself.
  [[nodiscard]] std::uint64_t memory_to_leave() const { return learns_by_itself_ ? memory() : 0; }

 private:
  using Lock = std::unique_lock<std::mutex>;
  class Reading;

  /// Calls `change()` once nobody reads, under the limits that `solver` has left, and takes its
  /// effort from the account. It does nothing while a search is paused.
  template <class Change>
  void write(Lock& lock, const Workspace* solver, Change change);
  [[nodiscard]] bool is_true_of(const Query& query) const;
  void follow(const Query& query);
  void forget();
  /// Whether the next thing is paid for. Short queries do not all look.
  [[nodiscard]] bool is_due(const Query& query);
  /// What the next thing to learn would take, with a reserve; infinity if there is none.
  [[nodiscard]] double next_price(const Query& query) const;
  void learn_next(const Query& query, const std::function<bool()>& goes_on = {});
  [[nodiscard]] bool wants_dead_ends(const Query& query) const;
  void learn_from(const Query& query, Workspace& solver, bool has_route);

  const bool learns_by_itself_;
  std::mutex mutex_;
  std::condition_variable changed_;
  int readers_ = 0;
  /// Those among them that may be paused.
  int sleepers_ = 0;
  bool is_writing_ = false;
  double account_ = 0;
  /// All that the queries have taken.
  double effort_ = 0;
  double next_look_ = 0;
  std::atomic<std::uint64_t> memory_ = 0;

  // Only a writer changes these.
  Workspace workspace_;
  Learned learned_{workspace_.budget};
  Moment moment_{};
  Rules rules_{};
  /// False once the grid or a search has been too large to learn beside.
  bool has_room_ = true;
};

/// Returns `search()`. If that runs out of memory, what the planner has learned makes way for it.
template <class Search>
auto with_room(Workspace& workspace, Search search) {
  const std::shared_ptr<Knowledge>& knowledge = workspace.knowledge;
  workspace.budget.set_aside(knowledge ? knowledge->memory_to_leave() : 0);
  try {
    return search();
  } catch (const OutOfMemory&) {
    if (!knowledge || !knowledge->give_way()) throw;
  }
  workspace.budget.set_aside(0);
  return search();
}

}  // namespace gridroute::detail
