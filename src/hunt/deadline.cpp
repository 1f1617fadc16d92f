#include "hunt/deadline.hpp"

#include <atomic>

#include <gridroute/error.hpp>

#include "hunt/stopwatch.hpp"

namespace gridroute::hunt {
namespace {

std::atomic<double> time_is_up = kInfinity;

double now() {
  static const Stopwatch clock;
  return clock.seconds();
}

bool is_late() { return time_is_up != kInfinity && now() >= time_is_up; }

}  // namespace

Deadline::Deadline(double seconds) { time_is_up = now() + seconds; }
Deadline::~Deadline() { time_is_up = kInfinity; }

void throw_if_late() {
  if (is_late()) throw Stopped("the time is up");
}

Limits timely_limits() {
  static const std::function<bool()> should_stop = is_late;
  return {.should_stop = &should_stop};
}

problems::Puzzle timely_puzzle(const Problem& problem, const Instance& instance) {
  throw_if_late();
  return problems::make_puzzle(problem, instance, {.limits = timely_limits()});
}

}  // namespace gridroute::hunt
