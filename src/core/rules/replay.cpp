// Following a path of cells through the rules: to judge it, or to say what each move did.
#include <algorithm>
#include <cstdlib>
#include <tuple>

#include <gridroute/check.hpp>
#include <gridroute/custom_rule.hpp>
#include <gridroute/error.hpp>

#include "core/options.hpp"
#include "core/walk.hpp"

namespace gridroute {
namespace {

Message why_not_a_move(std::int64_t rows, std::int64_t cols) {
  if (rows == 0 && cols == 0) return "stays in place";
  if (std::abs(rows) == 1 && std::abs(cols) == 1)
    return "is diagonal, which needs " + core::mention("diagonal");
  if (std::abs(rows * cols) == 2)
    return "is one cell by two, which needs " + core::mention("diagonal", "sixteen");
  return "does not go to a neighbouring cell";
}

/// Two moves may share an offset, so the same cells can leave the walker in several states. Each
/// is a reading of the path, and is kept with its least cost.
class Replay {
 public:
  Replay(const Grid& grid, const Trip& trip, const Rules& rules, bool keeps_moves)
      : walk_(grid, trip, rules), trip_(trip), rules_(rules), keeps_moves_(keeps_moves) {}

  Verdict follow(std::span<const Cell> path) {
    const auto& others = trip_.other_starts;
    if (path.empty() || (path.front() != trip_.start &&
                         std::find(others.begin(), others.end(), path.front()) == others.end())) {
      const Message reason = "the route does not begin on " +
                             (others.empty() ? "the start, " + Message(trip_.start) : "any start");
      return {.reason = reason.text(), .message = reason};
    }
    readings_ = {{{.walker = walk_.start(path.front())}}};
    for (std::size_t step = 1; step < path.size(); ++step) {
      if (advance(path[step - 1], path[step])) continue;
      return verdict(step, "the step from " + Message(path[step - 1]) + " to " +
                               Message(path[step]) + " " + refusal_);
    }
    const auto is_unfinished = [&](const Reading& reading) {
      const std::optional<Message> why = walk_.unfinished(reading.move.walker);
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
  bool advance(Cell from, Cell to) {
    const std::int64_t rows = std::int64_t{to.row} - from.row;
    const std::int64_t cols = std::int64_t{to.col} - from.col;
    const std::size_t end = readings_.size();
    refusal_ = {};
    const auto try_action = [&](const core::Action& action) {
      if (action.offset.row != rows || action.offset.col != cols) return;
      for (std::size_t parent = latest_; parent < end; ++parent) extend(parent, action, end);
    };
    for (const core::Action& action : walk_.actions()) try_action(action);
    for (const core::Action& action : walk_.portals(from, to)) try_action(action);
    if (readings_.size() == end) {
      if (refusal_.empty()) refusal_ = why_not_a_move(rows, cols);
      return false;
    }
    latest_ = end;
    if (!keeps_moves_) {
      readings_.erase(readings_.begin(), latest());
      latest_ = 0;
    }
    return true;
  }

  /// The readings of the new step begin at `first_new`.
  void extend(std::size_t parent, const core::Action& action, std::size_t first_new) {
    const RouteMove& before = readings_[parent].move;
    core::StepResult outcome = walk_.step(before.walker, action, before.cost);
    if (!outcome.walker) {
      if (!refusal_.empty()) return;
      refusal_ = outcome.refusal.words;
      if (!outcome.refusal.option.empty())
        refusal_ += " (" + Message(Mention{outcome.refusal.option}) + ")";
      if (outcome.refusing_rule >= 0) {
        refusal_ += " '" + rules_.custom[outcome.refusing_rule]->name() + "'";
      }
      return;
    }
    Reading next{{action.rule, before.cost + outcome.cost, std::move(*outcome.walker),
                  action.toll.has_value(), outcome.wait},
                 parent};
    for (std::size_t rival = first_new; rival < readings_.size(); ++rival) {
      if (readings_[rival].move.walker != next.move.walker) continue;
      if (next.move.cost < readings_[rival].move.cost) readings_[rival] = std::move(next);
      return;
    }
    readings_.push_back(std::move(next));
  }

  core::Walk walk_;
  const Trip& trip_;
  const Rules& rules_;
  bool keeps_moves_;
  std::vector<Reading> readings_;
  /// Where the readings of the latest step begin.
  std::size_t latest_ = 0;
  Message refusal_;
};

}  // namespace

Verdict check_route(const Grid& grid, const Trip& trip, const Rules& rules,
                    std::span<const Cell> path) {
  return Replay(grid, trip, rules, false).follow(path);
}

std::vector<RouteMove> Route::moves(const Grid& grid, const Trip& trip, const Rules& rules) const {
  Replay replay(grid, trip, rules, true);
  if (const Verdict verdict = replay.follow(path); !verdict.legal)
    throw InputError(verdict.message);
  return replay.take_moves();
}

}  // namespace gridroute
