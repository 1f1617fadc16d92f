// A search that can pause. It runs on a thread of its own, which takes turns with the caller. So
// every kernel can pause, wherever it looks at its limits, and none has to know of it.
#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>

#include <gridroute/check.hpp>
#include <gridroute/error.hpp>

#include "core/costs.hpp"
#include "core/knowledge.hpp"
#include "planner/solver_parts.hpp"
#include "search/run_query.hpp"

namespace gridroute {

class Search::State {
 public:
  State(const Grid& grid, Trip trip, Rules rules, std::uint64_t max_memory,
        core::Knowledge knowledge)
      : grid_(grid),
        trip_(std::move(trip)),
        rules_(std::move(rules)),
        workspace_({.max_memory = max_memory, .should_stop = &pause_if_due_}) {
    static_cast<void>(detail::make_query(grid_, trip_, rules_, true));
    workspace_.knowledge = std::move(knowledge);
    workspace_.may_pause = true;
  }
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() { abandon(); }

  bool advance(const Limits& budget) {
    if (has_ended_) return true;
    static_cast<void>(detail::Workspace(budget));
    budget_ = budget;
    began_ = Clock::now();
    workspace_.work_between_looks = std::clamp<std::uint64_t>(budget.max_explored, 1, 4096);
    // A search that has ended on the grid as it was may have to start again.
    while (!has_ended_) {
      if (!worker_.joinable()) start();
      work_before_ = workspace_.work();
      hand_over(true);
      if (!is_done_) return false;
      worker_.join();
      const Grid searched = *std::exchange(searched_, std::nullopt);
      if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
      has_ended_ = still_holds(searched);
      if (has_ended_) route = std::move(found_);
    }
    return true;
  }

  std::optional<Route> route;

 private:
  using Clock = std::chrono::steady_clock;

  void start() {
    searched_ = grid_;
    static_cast<void>(watch(detail::GridPlanes::read(grid_)));
    is_done_ = false;
    workspace_.restart_limits();
    worker_ = std::thread([this] {
      {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return is_workers_turn_; });
      }
      try {
        found_ = detail::find_route(workspace_, *searched_, trip_, rules_);
      } catch (...) {
        error_ = std::current_exception();
      }
      const std::lock_guard lock(mutex_);
      is_done_ = true;
      is_workers_turn_ = false;
      changed_.notify_one();
    });
  }

  /// Lets the other thread run, and waits until it hands back.
  void hand_over(bool to_worker) {
    std::unique_lock lock(mutex_);
    is_workers_turn_ = to_worker;
    changed_.notify_one();
    changed_.wait(lock, [&] { return is_workers_turn_ != to_worker; });
  }

  void abandon() {
    if (!worker_.joinable()) return;
    is_abandoned_ = true;
    hand_over(true);
    worker_.join();
  }

  /// Whether what was found is also the answer on the grid as it is now.
  [[nodiscard]] bool still_holds(const Grid& searched) const {
    const detail::GridPlanes now(grid_);
    const auto edits = edits_since(now.data(), detail::GridPlanes::read(searched).moment);
    // A custom rule may gain by a wall.
    if (!edits || (!edits->empty() && !rules_.custom.empty())) return false;
    // No route is cheaper than its length at the price of the cheapest cell.
    const bool has_jumps = now.plane(detail::Bits::portal) != nullptr || rules_.wrap != Wrap::none;
    const double rate = has_jumps || core::prices_steps(grid_, rules_)
                            ? 0
                            : rules_.step_cost * now.data().costs.cheapest() /
                                  (rules_.diagonal == Diagonal::sixteen ? 2 : 1);
    const auto steps_to = [&](Cell cell, std::span<const Cell> ends) {
      std::int64_t least = ends.empty() ? 0 : kMaxSide;
      for (const Cell end : ends) {
        const auto [rows, cols] = detail::Box::of(cell).gap_to(detail::Box::of(end));
        least = std::min<std::int64_t>(
            least,
            std::max(rows, cols) - std::max(rules_.walker_size.rows, rules_.walker_size.cols));
      }
      return static_cast<double>(least);
    };
    std::vector<Cell> starts = trip_.other_starts;
    starts.push_back(trip_.start);
    for (const detail::Edit& edit : *edits) {
      if (edit.loosens(now.data()) &&
          (!found_ ||
           rate * (steps_to(edit.cell, starts) + steps_to(edit.cell, trip_.goals)) <= found_->cost))
        return false;
    }
    if (edits->empty()) return true;
    static_cast<void>(detail::make_query(grid_, trip_, rules_, true));
    if (!found_) return true;
    const Verdict verdict = check_route(grid_, trip_, rules_, found_->path, found_->times);
    return verdict.legal && verdict.breaks == std::ssize(found_->breaks) &&
           verdict.cost <= core::with_tolerance(found_->cost, searched, rules_);
  }

  const Grid& grid_;
  const Trip trip_;
  const Rules rules_;
  /// The worker calls it whenever it looks at its limits.
  const std::function<bool()> pause_if_due_ = [this] {
    const bool is_spent =
        workspace_.work() - work_before_ >= budget_.max_explored ||
        std::chrono::duration<double>(Clock::now() - began_).count() >= budget_.timeout;
    if (is_spent && !is_abandoned_) hand_over(false);
    return is_abandoned_;
  };
  detail::Workspace workspace_;
  /// A copy, so that edits do not reach the search.
  std::optional<Grid> searched_;
  Limits budget_;
  Clock::time_point began_;
  std::uint64_t work_before_ = 0;
  bool has_ended_ = false;

  std::thread worker_;
  std::mutex mutex_;
  std::condition_variable changed_;
  bool is_workers_turn_ = false;
  bool is_abandoned_ = false;
  bool is_done_ = false;
  std::optional<Route> found_;
  std::exception_ptr error_;
};

Search::Search(std::unique_ptr<State> state) : state_(std::move(state)) {}
Search::Search(Search&& other) noexcept = default;
Search& Search::operator=(Search&& other) noexcept = default;
Search::~Search() = default;

bool Search::advance(const Limits& budget) { return state_->advance(budget); }

const std::optional<Route>& Search::route() const noexcept { return state_->route; }

Search detail::SolverParts::search_of(std::unique_ptr<SearchState> state) {
  return Search(std::move(state));
}

Search core::begin_search(const Grid& grid, Trip trip, Rules rules, std::uint64_t max_memory,
                          Knowledge knowledge) {
  return detail::SolverParts::search_of(std::make_unique<detail::SolverParts::SearchState>(
      grid, std::move(trip), std::move(rules), max_memory, std::move(knowledge)));
}

}  // namespace gridroute
