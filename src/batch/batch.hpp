// Many queries on one map, and the reply to one of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <gridroute/message.hpp>
#include <gridroute/solve.hpp>

#include "core/knowledge.hpp"
#include "core/stopping.hpp"
#include "formats/queries.hpp"
#include "text/route_events.hpp"

namespace gridroute::batch {

struct Batch {
  const Grid& grid;
  const Rules& rules;
  /// Each query replaces its start and its goals.
  const Trip& trip;
  std::span<const formats::Endpoints> queries{};
  /// A dearer route counts as none.
  double cost_cap = kInfinity;
  /// The memory and the threads are for all queries together, and the time for each query.
  Limits limits{};

  bool with_paths = false;
  /// What the threads share of the map. Unless a planner lends it, `run_batch` sets it.
  core::Knowledge knowledge{};

  /// The limits of each of so many threads.
  [[nodiscard]] Limits share_among(std::size_t thread_count) const;
  [[nodiscard]] bool may_start_on(Cell cell) const;
  [[nodiscard]] Trip trip_of(const formats::Endpoints& query) const;
};

enum class Failure : std::uint8_t { none, blocked_start, past_limit, stopped };

struct Reply {
  const formats::Endpoints* query = nullptr;
  /// Holds only the cost, unless the batch is with paths.
  std::optional<Route> route{};
  text::RouteEvents events{};
  /// Without a kernel if the search that answered it is counted with another reply.
  Stats stats{};
  Failure failure = Failure::none;
  /// Why it failed.
  Message error{};
};

/// For a front that has no place for a failure among its results. `number` names the query.
void throw_if_failed(const Reply& reply, std::size_t number);

/// The reply that gives `route`, as far as the batch allows it.
[[nodiscard]] Reply reply_with(const Batch& batch, const formats::Endpoints& query,
                               std::optional<Route> route);

/// Answers queries by one search each, on one thread.
class SingleSearches {
 public:
  SingleSearches(const Batch& batch, Limits limits)
      : batch_(batch), deadline_(limits), solver_(deadline_.limits()), trip_(batch.trip) {
    core::share(solver_, batch.knowledge);
  }

  /// Throws the errors that are no one query's fault.
  [[nodiscard]] Reply reply_to(const formats::Endpoints& query);

 private:
  const Batch& batch_;
  core::Deadline deadline_;
  Solver solver_;
  Trip trip_;
};

}  // namespace gridroute::batch
