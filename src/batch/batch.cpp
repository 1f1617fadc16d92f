#include "batch/batch.hpp"

#include <utility>

#include <gridroute/error.hpp>

#include "core/cores.hpp"
#include "core/footing.hpp"

namespace gridroute::batch {

Limits Batch::share_among(std::size_t thread_count) const {
  Limits share = limits;
  share.max_memory -= std::min(core::memory_of(knowledge), limits.max_memory / 2);
  share.max_memory /= thread_count;
  share.threads = std::max(core::threads_for(limits) / static_cast<unsigned>(thread_count), 1U);
  return share;
}

bool Batch::may_start_on(Cell cell) const {
  return core::footing_at(grid, cell, rules).suits_start(rules.holding);
}

Trip Batch::trip_of(const formats::Endpoints& query) const {
  Trip own = trip;
  own.start = query.from;
  own.goals = {query.to};
  return own;
}

void throw_if_failed(const Reply& reply, std::size_t number) {
  if (reply.failure == Failure::none) return;
  const Message cause = "query " + std::to_string(number) + ": " + reply.error;
  if (reply.failure == Failure::blocked_start) throw InputError(cause);
  if (reply.failure == Failure::past_limit) throw LimitError(cause);
  throw Stopped(cause);
}

Reply reply_with(const Batch& batch, const formats::Endpoints& query, std::optional<Route> route) {
  Reply reply{.query = &query};
  if (!route || route->cost > batch.cost_cap) return reply;
  if (batch.with_paths) {
    reply.events = text::events_of(*route, batch.grid, batch.trip_of(query), batch.rules);
  }
  reply.route = std::move(route);
  return reply;
}

Reply SingleSearches::reply_to(const formats::Endpoints& query) {
  trip_.start = query.from;
  trip_.goals.assign(1, query.to);
  deadline_.restart();
  const auto failed = [&](Failure failure, const Error& error) {
    return Reply{.query = &query, .failure = failure, .error = error.full_message()};
  };
  try {
    std::optional<Route> route;
    if (batch_.with_paths) {
      route = solver_.solve(batch_.grid, trip_, batch_.rules);
    } else if (const auto cost = solver_.least_cost(batch_.grid, trip_, batch_.rules)) {
      route = Route{.cost = *cost};
    }
    Reply reply = reply_with(batch_, query, std::move(route));
    reply.stats = solver_.stats();
    return reply;
  } catch (const InputError& error) {
    if (batch_.may_start_on(query.from)) throw;
    return failed(Failure::blocked_start, error);
  } catch (const LimitError& error) {
    return failed(Failure::past_limit, error);
  } catch (const Stopped& error) {
    return failed(Failure::stopped, error);
  }
}

}  // namespace gridroute::batch
