// Following a path of cells through the rules: to judge it, or to say what each move did.
#include <algorithm>
#include <cstdlib>
#include <tuple>

#include <gridroute/check.hpp>
#include <gridroute/custom_rule.hpp>
#include <gridroute/error.hpp>

#include "core/costs.hpp"
#include "core/options.hpp"
#include "core/walk.hpp"

namespace gridroute {
namespace {

Message why_not_a_move(const core::Lattice& lattice, Cell from, Cell to) {
  const std::int64_t rows = std::int64_t{to.row} - from.row;
  const std::int64_t cols = std::int64_t{to.col} - from.col;
  if (rows == 0 && cols == 0) return "stays in place";
  if (lattice.is_hexagonal()) return "does not go to a neighbouring hexagon";
  if (std::abs(rows) == 1 && std::abs(cols) == 1)
    return "is diagonal, which needs " + core::mention("diagonal");
  if (std::abs(rows * cols) == 2)
    return "is one cell by two, which needs " + core::mention("diagonal", "sixteen");
  return "does not go to a neighbouring cell";
}

/// Two moves may share an offset, and a move may have several chances, so the same cells can leave
/// the walker in several states. Each is a reading of the path, and is kept with its least cost.
class Replay {
 public:
  struct Options {
    /// Those of the arrivals, if they are given.
    std::span<const double> times{};
    bool keeps_moves = false;
    bool takes_first_chances = false;
  };

  Replay(const Grid& grid, const Trip& trip, const Rules& rules, Options options)
      : walk_(grid, trip, rules),
        lattice_(grid, rules),
        trip_(trip),
        rules_(rules),
        options_(options),
        most_slack_(core::costs_are_exact(grid, rules) ? 0.25 : kInfinity) {}

  Verdict follow(std::span<const Cell> path) {
    const auto& others = trip_.other_starts;
    if (path.empty() || (path.front() != trip_.start &&
                         std::find(others.begin(), others.end(), path.front()) == others.end())) {
      const Message reason = "the route does not begin on " +
                             (others.empty() ? "the start, " + Message(trip_.start) : "any start");
      return {.reason = reason.text(), .message = reason};
    }
    const std::span<const double> times = options_.times;
    if (!times.empty() && (times.size() != path.size() || times[0] != 0))
      throw InputError("a route's times must be one for each of its cells, and begin with 0");
    readings_ = {{{.walker = walk_.start(path.front())},
                  0,
                  timetable_ != nullptr ? timetable_->first_span(path.front()) : core::Span{}}};
    for (std::size_t step = 1; step < path.size(); ++step) {
      if (advance(path[step - 1], path[step],
                  times.empty() ? std::nullopt : std::optional(times[step])))
        continue;
      return verdict(step, "the step from " + Message(path[step - 1]) + " to " +
                               Message(path[step]) + " " + refusal_);
    }
    const auto is_unfinished = [&](const Reading& reading) {
      const std::optional<Message> why = walk_.unfinished(reading.move.walker, reading.span);
      if (why) refusal_ = *why;
      return why.has_value();
    };
    if (std::all_of(latest(), readings_.end(), is_unfinished)) {
      return verdict(path.size(), "the route " + refusal_);
    }
    readings_.erase(std::remove_if(latest(), readings_.end(), is_unfinished), readings_.end());
    return verdict(0, "");
  }

  /// The moves of the best reading of a legal path.
  std::vector<RouteMove> take_moves() {
    std::vector<RouteMove> moves;
    for (Reading* at = &best(); at != readings_.data(); at = &readings_[at->parent]) {
      moves.push_back(std::move(at->move));
    }
    std::reverse(moves.begin(), moves.end());
    return moves;
  }

 private:
  struct Reading {
    RouteMove move;
    std::size_t parent = 0;
    core::Span span{};
  };

  std::vector<Reading>::iterator latest() {
    return readings_.begin() + static_cast<std::ptrdiff_t>(latest_);
  }

  Reading& best() {
    return *std::min_element(latest(), readings_.end(), [](const Reading& a, const Reading& b) {
      return std::tie(a.move.cost, a.move.walker.breaks) <
             std::tie(b.move.cost, b.move.walker.breaks);
    });
  }

  Verdict verdict(std::size_t step, const Message& reason) {
    const RouteMove& last = best().move;
    return {reason.empty(), step, reason.text(), last.cost, last.walker.breaks, reason};
  }

  /// Whether any reading can take the step. If none can, `refusal_` says why.
  bool advance(Cell from, Cell to, std::optional<double> time) {
    const std::size_t end = readings_.size();
    refusal_ = {};
    by_span_.clear();
    const auto try_action = [&](const core::Action& action) {
      if (walk_.cell_after(from, action) != to) return;
      for (std::size_t parent = latest_; parent < end; ++parent) extend(parent, action, time);
    };
    for (const core::Action& action : walk_.actions()) try_action(action);
    for (const core::Action& action : walk_.portals(from, to)) try_action(action);
    if (readings_.size() == end) {
      if (refusal_.empty()) refusal_ = why_not_a_move(lattice_, from, to);
      return false;
    }
    latest_ = end;
    if (!options_.keeps_moves) {
      readings_.erase(readings_.begin(), latest());
      latest_ = 0;
    }
    return true;
  }

  void extend(std::size_t parent, const core::Action& action, std::optional<double> time) {
    const double now = readings_[parent].move.cost;
    const auto step = [&](double earliest) {
      return walk_.step(readings_[parent].move.walker, action,
                        {{now, readings_[parent].span, earliest}});
    };
    const auto is_then = [&](double cost) {
      return std::abs(now + cost - *time) <= std::min(*time * core::kTolerance, most_slack_);
    };
    core::StepResult outcome = step(0);
    if (time && outcome.walker && now + outcome.cost < *time && !is_then(outcome.cost))
      outcome = step(*time - (outcome.cost - outcome.wait));
    if (time && outcome.walker && !is_then(outcome.cost))
      return refuse({.refusal = {"cannot arrive at its time"}});
    if (!outcome.walker) return refuse(outcome);
    for (; outcome.walker; outcome = step(outcome.next_chance)) {
      keep({{action.rule, time.value_or(now + outcome.cost), std::move(*outcome.walker),
             action.toll.has_value(), outcome.wait},
            parent,
            outcome.span});
      if (time || options_.takes_first_chances || outcome.next_chance == kInfinity ||
          outcome.next_chance >= timetable_->repeats_from(now))
        return;
    }
  }

  void refuse(const core::StepResult& outcome) {
    if (!refusal_.empty()) return;
    refusal_ = outcome.refusal.words;
    if (!outcome.refusal.option.empty())
      refusal_ += " (" + Message(Mention{outcome.refusal.option}) + ")";
    if (outcome.refusing_rule >= 0)
      refusal_ += " '" + rules_.custom[outcome.refusing_rule]->name() + "'";
  }

  void keep(Reading next) {
    const auto outdoes = [&](const Reading& one, const Reading& other) {
      return timetable_ == nullptr
                 ? one.move.cost <= other.move.cost
                 : timetable_->outdoes(one.move.cost, one.span, other.move.cost, other.span);
    };
    auto place = std::ranges::lower_bound(by_span_, std::pair(next.span.name, std::size_t{0}));
    for (; place != by_span_.end() && place->first == next.span.name; ++place) {
      Reading& rival = readings_[place->second];
      if (rival.move.walker != next.move.walker) continue;
      if (outdoes(rival, next)) return;
      if (outdoes(next, rival)) return void(rival = std::move(next));
    }
    by_span_.insert(place, {next.span.name, readings_.size()});
    readings_.push_back(std::move(next));
  }

  core::Walk walk_;
  const core::Timetable* timetable_ = walk_.timetable();
  core::Lattice lattice_;
  const Trip& trip_;
  const Rules& rules_;
  Options options_;
  /// Between a given time and the true one. Whole costs that differ are never the same.
  double most_slack_;
  std::vector<Reading> readings_;
  /// Where the readings of the latest step begin.
  std::size_t latest_ = 0;
  /// Those of the new step, by the name of their span.
  std::vector<std::pair<double, std::size_t>> by_span_;
  Message refusal_;
};

}  // namespace

Verdict check_route(const Grid& grid, const Trip& trip, const Rules& rules,
                    std::span<const Cell> path, std::span<const double> times) {
  return Replay(grid, trip, rules, {times}).follow(path);
}

std::vector<RouteMove> Route::moves(const Grid& grid, const Trip& trip, const Rules& rules) const {
  // The route keeps to its times whoever is about, and may be reserved itself by now.
  if (!trip.reserved.empty()) {
    Trip alone = trip;
    alone.reserved = {};
    return moves(grid, alone, rules);
  }
  Replay replay(grid, trip, rules, {times, true});
  if (const Verdict verdict = replay.follow(path); !verdict.legal)
    throw InputError(verdict.message);
  return replay.take_moves();
}

std::vector<double> core::times_without_delay(const Grid& grid, const Trip& trip,
                                              const Rules& rules, std::span<const Cell> path) {
  Replay replay(grid, trip, rules, {.keeps_moves = true, .takes_first_chances = true});
  if (!replay.follow(path).legal) return {};
  std::vector<double> times{0};
  for (const RouteMove& move : replay.take_moves()) times.push_back(move.cost);
  return times;
}

}  // namespace gridroute
