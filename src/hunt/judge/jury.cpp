#include "hunt/judge/jury.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <map>
#include <mutex>
#include <thread>
#include <utility>

#include <gridroute/error.hpp>

#include "hunt/answers.hpp"
#include "io/interrupt.hpp"

namespace gridroute::hunt {
namespace {

constexpr std::size_t kPassesRecorded = 2000;
constexpr std::size_t kTimesRecorded = 64;
constexpr double kLeastAmpleSeconds = 0.15;

auto unless_late(const auto& make) -> decltype(make()) {
  try {
    return make();
  } catch (const Stopped&) {
    return std::nullopt;
  }
}

}  // namespace

Trial hold_trial(const Problem& problem, Program& program, Test test, const std::string& expected,
                 Runner& runner, Allowance allowance, const std::function<bool()>& cancelled,
                 Trace trace) {
  allowance.kept_output += expected.size();
  Execution run = program.run(problems::write_input(problem, test.cases), expected, runner,
                              allowance, cancelled);
  if (trace != Trace::none) run.out = without_trace(run.out, expected, trace);
  std::string accepted = with_routes_of(problem, test, expected, run.out);
  const Fault fault = judge(run, accepted);
  return {std::move(test), std::move(accepted), std::move(run), fault};
}

struct Jury::Sitting {
  const Hearing& hearing;
  std::mutex mutex{};
  std::size_t drawn = 0;
  std::size_t heard = 0;
  bool exhausted = false;
  std::atomic<bool> over = false;
  /// Trials that ended before an earlier one; nothing for an input that was skipped.
  std::map<std::size_t, std::optional<Trial>> waiting{};
  std::exception_ptr error{};
};

Jury::Jury(const Problem& problem, CommandLine words, Allowance allowance, int jobs,
           CommandLine reference, const Handling& handling)
    : problem_(problem),
      allowance_(allowance),
      seats_(static_cast<std::size_t>(jobs)),
      program_(problem, std::move(words), seats_.front().runner, handling) {
  if (!reference.empty())
    reference_.emplace(problem, std::move(reference), allowance, seats_.front().runner, handling);
}

bool Jury::has_tried(const Test& test) const { return tried_.contains(fingerprint(test)); }

double Jury::ample_seconds() const {
  std::vector<double> seconds = small_seconds_;
  std::sort(seconds.begin(), seconds.end());
  const double typical = seconds.empty() ? 0 : seconds[seconds.size() / 2];
  return std::min(allowance_.seconds, kLeastAmpleSeconds + 3 * typical);
}

void Jury::overlook(Trace trace) {
  trace_ = trace;
  record_.clear();
  tried_.clear();
}

Trial Jury::try_alone(const Trial& earlier, double seconds) {
  return hold_trial(problem_, program_, earlier.test, earlier.expected, seats_.front().runner,
                    {seconds, allowance_.memory}, {}, trace_);
}

std::optional<Trial> Jury::time_alone(const Trial& slow) {
  Trial trial = try_alone(slow, kTimingMargin * allowance_.seconds);
  if (trial.fault == Fault::none && trial.run.seconds > allowance_.seconds)
    trial.fault = Fault::too_slow;
  // A program that shares its core also runs more slowly while it has it.
  const bool is_doubtful = trial.fault == Fault::too_slow && cells_of(trial.test) > kSmallCells &&
                           trial.run.queued_seconds > trial.run.seconds / 4;
  return is_doubtful ? std::nullopt : std::optional(std::move(trial));
}

void Jury::note(const Trial& trial) {
  if (tried_.empty() || trial.run.ending == Ending::not_started) {
    if (const std::optional<std::string> cause = failure_to_start(trial.run)) {
      const bool lacks_file = trial.run.ending == Ending::exited && program_.may_open_files() &&
                              cause->find("such file") != std::string::npos;
      throw InputError("cannot start " + program_.name() + ": " + *cause +
                       (lacks_file ? "; if that is its input, name it with --input-file" : ""));
    }
  }
  const bool is_new = tried_.insert(fingerprint(trial.test)).second;
  if (cells_of(trial.test) > kSmallCells || is_exhaustion(trial.fault)) return;
  if (small_seconds_.size() < kTimesRecorded) small_seconds_.push_back(trial.run.seconds);
  if (is_new && (trial.fault != Fault::none || record_.size() < kPassesRecorded)) {
    record_.push_back(trial);
    record_.back().run.err = {};
  }
}

void Jury::serve(Seat& seat, Sitting& sitting) {
  const Hearing& hearing = sitting.hearing;
  const auto is_over = [&] {
    if (hearing.abandoned && hearing.abandoned()) sitting.over = true;
    return sitting.over.load();
  };
  std::unique_lock lock(sitting.mutex);
  while (!is_over() && !sitting.exhausted) {
    std::optional<Test> test = unless_late(hearing.next);
    sitting.exhausted = !test;
    if (!test) return;
    const std::size_t number = sitting.drawn++;
    const Allowance allowance{hearing.seconds ? hearing.seconds(*test) : allowance_.seconds,
                              allowance_.memory};
    lock.unlock();

    std::optional<Trial> trial;
    const auto right_answer = [&]() -> std::optional<std::string> {
      if (trace_ != Trace::none && cells_of(*test) > kSmallCells) return std::nullopt;
      return reference_ ? reference_->answer(*test, seat.runner, seat.solver, is_over)
                        : expected_output(problem_, *test, seat.solver);
    };
    if (const std::optional<std::string> expected = unless_late(right_answer)) {
      trial = hold_trial(problem_, program_, std::move(*test), *expected, seat.runner, allowance,
                         is_over, trace_);
      if (trial->run.ending == Ending::cancelled) sitting.over = true;
    }

    lock.lock();
    sitting.waiting.emplace(number, std::move(trial));
    while (!sitting.over && sitting.waiting.contains(sitting.heard)) {
      const auto entry = sitting.waiting.extract(sitting.heard++);
      if (!entry.mapped()) continue;
      note(*entry.mapped());
      if (!hearing.hear(*entry.mapped())) sitting.over = true;
    }
  }
}

void Jury::hold(const Hearing& hearing) {
  Sitting sitting{hearing};
  const auto attend = [&](Seat& seat) {
    try {
      serve(seat, sitting);
    } catch (...) {
      sitting.over = true;
      const std::lock_guard lock(sitting.mutex);
      if (!sitting.error) sitting.error = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> threads;
    for (std::size_t seat = 1; seat < seats_.size(); ++seat) {
      threads.emplace_back(attend, std::ref(seats_[seat]));
    }
    attend(seats_.front());
  }
  io::throw_if_interrupted();
  if (sitting.error) std::rethrow_exception(sitting.error);
}

void Jury::hold(std::vector<Test> tests, Hearing hearing) {
  std::size_t given = 0;
  hearing.next = [&] {
    return given < tests.size() ? std::optional(std::move(tests[given++])) : std::nullopt;
  };
  hold(hearing);
}

}  // namespace gridroute::hunt
