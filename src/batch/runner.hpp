// Many queries on one map: answered on several threads, delivered in order.
#pragma once

#include <functional>
#include <span>

#include "batch/batch.hpp"
#include "batch/shared_ends.hpp"

namespace gridroute::batch {

using Deliver = std::function<void(std::span<const Reply>)>;

/// Calls `deliver` with the replies in order, a few at a time, and from one thread at a time.
/// Threads share the memory limit equally, and their number is halved whenever a query needs more:
/// so the replies do not depend on it. They also share what a Planner would learn of the map.
/// Errors that are no one query's fault are thrown.
void run_batch(const Batch& batch, const Deliver& deliver, const EndsProgress& progress);

}  // namespace gridroute::batch
