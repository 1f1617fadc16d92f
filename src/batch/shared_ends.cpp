// Whether a field pays depends on the map and the rules, so it is measured. A few queries of a
// group are answered singly, the shortest first, and each shows what the longer ones would take.
// Once that is well over the area of a field, one is tried, and given up if it takes much longer.
#include "batch/shared_ends.hpp"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <exception>
#include <map>
#include <unordered_map>
#include <utility>

#include <gridroute/error.hpp>

#include "batch/threads.hpp"
#include "core/cells.hpp"
#include "core/cores.hpp"

namespace gridroute::batch {
namespace {

using Replies = std::vector<std::optional<Reply>>;

constexpr std::size_t kSmallestGroup = 4;
/// The factor by which each guess below may be wrong.
constexpr double kMargin = 2;

struct Group {
  /// The shared end is the goal.
  bool backward = false;
  /// Indices of queries, the shortest first.
  std::vector<std::size_t> members{};
};

int length_of(const formats::Endpoints& query) { return core::manhattan(query.from, query.to); }

/// A query joins whichever of its ends more queries have.
std::vector<Group> find_groups(const Batch& batch) {
  const auto number_of = [&](Cell cell) { return cell.row * batch.grid.cols() + cell.col; };
  std::unordered_map<int, std::size_t> starts(batch.queries.size());
  std::unordered_map<int, std::size_t> goals(batch.queries.size());
  // With times, a backward field is one search for each cell.
  const bool may_go_backward = !core::has_times(batch.grid) && batch.trip.reserved.empty();
  for (const formats::Endpoints& query : batch.queries) {
    ++starts[number_of(query.from)];
    if (may_go_backward) ++goals[number_of(query.to)];
  }

  std::map<std::pair<bool, Cell>, std::vector<std::size_t>> by_end;
  for (std::size_t index = 0; index < batch.queries.size(); ++index) {
    const formats::Endpoints& query = batch.queries[index];
    const std::size_t same_start = starts[number_of(query.from)];
    const std::size_t same_goal = goals[number_of(query.to)];
    if (std::max(same_start, same_goal) < kSmallestGroup) continue;
    const bool backward = same_goal > same_start;
    if (batch.may_start_on(query.from)) {
      by_end[{backward, backward ? query.to : query.from}].push_back(index);
    }
  }

  std::vector<Group> groups;
  for (auto& [end, members] : by_end) {
    if (members.size() < kSmallestGroup) continue;
    std::stable_sort(members.begin(), members.end(), [&](std::size_t a, std::size_t b) {
      return length_of(batch.queries[a]) < length_of(batch.queries[b]);
    });
    groups.push_back({end.first, std::move(members)});
  }
  return groups;
}

class GroupSearch {
 public:
  GroupSearch(const Batch& batch, const Group& group, Limits limits, Replies& replies)
      : batch_(batch), group_(group), limits_(limits), replies_(replies) {}

  /// Throws if a search fails for want of memory, or for a fault of the whole batch.
  void run() {
    for (const std::size_t index : group_.members) replies_[index].reset();
    const std::size_t size = group_.members.size();
    const double cells = static_cast<double>(batch_.grid.rows()) * batch_.grid.cols();
    const double radius = kMargin * length_of(batch_.queries[group_.members.back()]);
    const double area = std::min(cells, 2 * (radius + 1) * (radius + 1));
    double worth_a_field = kMargin * area;

    // The probes are sparse in the middle, so a group for which no field pays gets only a few.
    for (std::size_t rank = 0; rank + kSmallestGroup <= size;
         rank += 1 + std::min(rank, (size - rank) / 2)) {
      if (replies_[group_.members[rank]]) continue;
      const double work = static_cast<double>(probe(rank).stats.explored) * (size - rank - 1);
      if (work < worth_a_field) continue;
      const double max_cost = area < cells ? cost_of_near_part() : batch_.cost_cap;
      if (!answer_by_field(max_cost, kMargin * work)) return;
      worth_a_field = kMargin * kMargin * work;
    }
  }

 private:
  const Reply& probe(std::size_t rank) {
    const std::size_t index = group_.members[rank];
    if (replies_[index]) return *replies_[index];
    if (!singles_) singles_.emplace(batch_, limits_);
    Reply reply = singles_->reply_to(batch_.queries[index]);
    if (reply.failure == Failure::past_limit) throw LimitError(reply.error);
    return replies_[index].emplace(std::move(reply));
  }

  /// Queries that are short for their map need a field only a little past the longest of them.
  double cost_of_near_part() {
    for (std::size_t from_last = 1; from_last < kSmallestGroup; ++from_last) {
      const std::optional<Route>& route = probe(group_.members.size() - from_last).route;
      if (route) return std::min(kMargin * route->cost, batch_.cost_cap);
    }
    return batch_.cost_cap;
  }

  /// Returns whether another field might do better.
  bool answer_by_field(double max_cost, double max_work) {
    singles_.reset();  // Leaves all the memory to the field.
    const core::Deadline deadline(limits_);
    Limits limits = deadline.limits();
    limits.max_explored = static_cast<std::uint64_t>(std::min(max_work, 0x1p63));
    Solver solver(limits);
    try {
      const Field field =
          solver.field(batch_.grid, batch_.trip_of(batch_.queries[group_.members[0]]), batch_.rules,
                       {.backward = group_.backward, .max_cost = max_cost});
      return read_off(field, solver.stats(), max_cost == batch_.cost_cap);
    } catch (const Stopped&) {
      return !deadline.has_passed();
    }
  }

  /// Returns false at a route that is too long to keep until its turn to be printed.
  bool read_off(const Field& field, Stats stats, bool is_whole) {
    const std::size_t longest = batch_.limits.max_memory / 4 / batch_.queries.size() / sizeof(Cell);
    for (const std::size_t index : group_.members) {
      const formats::Endpoints& query = batch_.queries[index];
      const Cell cell = group_.backward ? query.from : query.to;
      const std::optional<double> cost = field.cost(cell);
      if (replies_[index] || (!cost && !is_whole)) continue;
      std::optional<Route> route;
      if (cost) route = batch_.with_paths ? field.route(cell) : Route{.cost = *cost};
      if (route && route->path.size() > longest) return false;
      replies_[index] = reply_with(batch_, query, std::move(route));
      replies_[index]->stats = std::exchange(stats, {});
    }
    return true;
  }

  const Batch& batch_;
  const Group& group_;
  Limits limits_;
  Replies& replies_;
  std::optional<SingleSearches> singles_;
};

}  // namespace

Replies answer_shared_ends(const Batch& batch, const EndsProgress& progress) {
  // A field does not count unlimited breaks, and would search again for each route.
  if (batch.with_paths && batch.rules.breaks == kUnlimited) return {};
  std::vector<Group> groups = find_groups(batch);
  Replies replies(groups.empty() ? 0 : batch.queries.size());
  const std::size_t all = groups.size();
  std::atomic<std::size_t> done = 0;
  // Groups that need more than a thread's share of the memory start again on half as many.
  for (std::size_t threads = core::threads_for(batch.limits); threads > 0 && !groups.empty();
       threads /= 2) {
    threads = std::min(threads, groups.size());
    std::atomic<std::size_t> next = 0;
    run_on_threads(threads, [&] {
      for (std::size_t index = next++; index < groups.size(); index = next++) {
        try {
          GroupSearch(batch, groups[index], batch.share_among(threads), replies).run();
          groups[index].members.clear();
          progress(++done, all);
        } catch (const std::exception&) {
          // If it is more than a want of memory, a single search will report it in its turn.
        }
      }
    });
    std::erase_if(groups, [](const Group& group) { return group.members.empty(); });
  }
  return replies;
}

}  // namespace gridroute::batch
