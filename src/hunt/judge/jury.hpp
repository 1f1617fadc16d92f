// Trying a program on many inputs at once, with results in the inputs' order.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "hunt/deadline.hpp"
#include "hunt/judge/judge.hpp"
#include "hunt/judge/program.hpp"
#include "hunt/judge/reference.hpp"
#include "hunt/test.hpp"

namespace gridroute::hunt {

/// On a map up to this size, a right program spends its time starting up.
inline constexpr int kSmallCells = 1000;

/// A run that decides whether a program is too slow may take this many times the limit.
inline constexpr double kTimingMargin = 1.5;

struct Trial {
  Test test{};
  std::string expected{};
  Execution run{};
  Fault fault = Fault::none;
};

/// Runs the program on one input whose answer is known.
[[nodiscard]] Trial hold_trial(const Problem& problem, Program& program, Test test,
                               const std::string& expected, Runner& runner, Allowance allowance,
                               const std::function<bool()>& cancelled = {},
                               Trace trace = Trace::none);

/// A series of trials. The functions are never called at the same time, except `abandoned`.
struct Hearing {
  /// Nothing ends the series, once the running trials are over. Invalid inputs are skipped.
  std::function<std::optional<Test>()> next{};
  /// Gets the trials in order. Returning false ends the series at once.
  std::function<bool(const Trial&)> hear{};
  /// The time limit for an input, if not the usual one.
  std::function<double(const Test&)> seconds{};
  /// Asked every few milliseconds from any thread. Returning true ends the series at once.
  std::function<bool()> abandoned{};
};

class Jury {
 public:
  /// Forks, so no other thread may be running. Throws InputError if a source does not compile.
  /// A `reference` gives the right answers in place of the problem's own rules.
  Jury(const Problem& problem, CommandLine words, Allowance allowance, int jobs,
       CommandLine reference = {}, const Handling& handling = {});

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] const Allowance& allowance() const { return allowance_; }
  [[nodiscard]] const std::optional<Reference>& reference() const { return reference_; }

  [[nodiscard]] const Program& program() const { return program_; }

  /// From now on the answer is taken from among the trace, and no input is large enough to make
  /// that a flood. The record begins anew.
  void overlook(Trace trace);

  /// Runs the program on that input again, with nothing else beside it.
  [[nodiscard]] Trial try_alone(const Trial& earlier, double seconds);
  /// The same, for long enough to show by how much it
  /// misses the limit. Nothing if the machine is too busy to tell.
  [[nodiscard]] std::optional<Trial> time_alone(const Trial& slow);

  /// Throws InputError if the program cannot start.
  void hold(const Hearing& hearing);
  /// The same, with `tests` in place of `hearing.next`.
  void hold(std::vector<Test> tests, Hearing hearing);

  /// The trials heard on small inputs: the first thousands, and every failure.
  [[nodiscard]] const std::vector<Trial>& record() const { return record_; }
  [[nodiscard]] bool has_tried(const Test& test) const;
  /// A time limit that is ample for a small input, judging by the runs so far.
  [[nodiscard]] double ample_seconds() const;
  /// The same for an input that may be harder: a program that is wrong on one may hang on the next.
  [[nodiscard]] double patience() const {
    return std::min(allowance_.seconds, 3 * ample_seconds());
  }

 private:
  struct Seat {
    Runner runner;
    Solver solver{timely_limits()};
  };
  struct Sitting;

  void serve(Seat& seat, Sitting& sitting);
  void note(const Trial& trial);

  const Problem& problem_;
  Allowance allowance_;
  std::deque<Seat> seats_;
  Program program_;
  std::optional<Reference> reference_;
  Trace trace_ = Trace::none;
  std::vector<Trial> record_;
  std::unordered_set<std::uint64_t> tried_;
  std::vector<double> small_seconds_;
};

}  // namespace gridroute::hunt
