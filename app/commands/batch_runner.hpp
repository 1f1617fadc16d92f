// Many queries on one map: answered on several threads, delivered in order.
#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>

#include <gridroute/solve.hpp>

#include "command_line/command.hpp"
#include "formats/queries.hpp"

namespace gridroute::app {

struct Batch {
  const Grid& grid;
  const Rules& rules;
  /// Every query visits these.
  std::span<const Cell> targets{};
  std::span<const formats::Query> queries{};
  /// A dearer route counts as none.
  double cost_cap = std::numeric_limits<double>::infinity();
  /// For all threads together.
  Limits limits{};
  std::size_t threads = 1;
  bool with_paths = false;
};

struct Reply {
  const formats::Query* query = nullptr;
  /// Holds only the cost, unless the batch is with paths.
  std::optional<Route> route{};
  Stats stats{};
  /// Not ok if the query starts on a blocked cell or passes a limit; `error` then says why.
  Exit failure = Exit::ok;
  std::string error{};
};

/// Calls `deliver` with the replies in order, a few at a time, and from one thread at a time.
/// Threads share the memory limit equally, and their number is halved whenever a query needs more:
/// so the replies do not depend on it. Errors that are no one query's fault are thrown.
void run_batch(const Batch& batch, const std::function<void(std::span<const Reply>)>& deliver);

}  // namespace gridroute::app
