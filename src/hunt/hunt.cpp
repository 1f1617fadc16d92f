#include "hunt/hunt.hpp"

#include <atomic>
#include <csignal>
#include <map>
#include <utility>

#include <gridroute/error.hpp>
#include "hunt/excerpt.hpp"
#include "hunt/generate/stream.hpp"
#include "hunt/stopwatch.hpp"

namespace gridroute::hunt {
namespace {

/// So that even the shortest hunt has an input.
constexpr double kLeastSolvingSeconds = 1;
/// Naming a mistake takes a fixed number of runs, unless the problem's file is very slow.
constexpr double kLeastNamingSeconds = 20;

/// A busy or starved machine can make any program fail once.
bool fails_again(Jury& jury, const Trial& failure) {
  bool again = false;
  for (int run = 0; run < 2 && !again; ++run) {
    const Fault fault = jury.try_alone(failure, jury.allowance().seconds).fault;
    again = fault != Fault::none && !is_exhaustion(fault);
  }
  return again;
}

}  // namespace

Finding find_failure(Jury& jury, const std::function<std::optional<Test>()>& next,
                     const Plan& plan) {
  const Stopwatch clock;
  Finding finding;
  std::optional<Trial> suspect;
  std::size_t given = 0;
  std::int64_t drawn = 0;
  std::atomic<std::int64_t> heard = 0;
  Hearing hearing;
  hearing.next = [&]() -> std::optional<Test> {
    const bool spent = drawn > 0 && (clock.seconds() >= plan.seconds || drawn == plan.most_inputs);
    if (given < plan.given.size()) return plan.given[given++];
    if (spent) return std::nullopt;
    ++drawn;
    return next();
  };
  // One time-out on a small input and one on a large are enough. Later runs are cut short, so that
  // the budget goes to looking for a wrong answer.
  const auto supersedes = [&](const Test& test) {
    return !finding.failure ||
           (cells_of(test) <= kSmallCells && cells_of(finding.failure->test) > kSmallCells);
  };
  hearing.seconds = [&](const Test& test) {
    const double limit = jury.allowance().seconds;
    if (supersedes(test)) return limit;
    return std::max(jury.ample_seconds(), cells_of(test) > kSmallCells ? limit / 2 : 0);
  };
  hearing.hear = [&](const Trial& trial) {
    if (is_exhaustion(trial.fault) && !supersedes(trial.test)) return true;
    finding.coverage.add(trial.test);
    ++heard;
    if (trial.fault == Fault::none) finding.slowest = std::max(finding.slowest, trial.run.seconds);
    if (trial.fault != Fault::none) suspect = trial;
    return !suspect;
  };
  hearing.abandoned = [&] {
    plan.progress(clock.seconds() / plan.seconds, std::to_string(heard) + " inputs");
    return false;
  };

  for (jury.hold(hearing); suspect; jury.hold(hearing)) {
    if (is_exhaustion(suspect->fault)) {
      std::optional<Trial> alone = jury.time_alone(*suspect);
      finding.was_too_busy |= !alone;
      if (alone && is_exhaustion(alone->fault)) finding.failure = alone;
      // With the time that it needs, it may turn out to be wrong.
      suspect = alone && alone->fault != Fault::none && !is_exhaustion(alone->fault) ? alone
                                                                                     : std::nullopt;
      continue;
    }
    // A program that reads memory it never set fails now and then, on one input after another.
    const bool was_killed =
        suspect->run.ending == Ending::signalled && suspect->run.code == SIGKILL;
    if (fails_again(jury, *suspect) || (!was_killed && finding.unrepeated > 0)) {
      finding.failure = std::move(suspect);
      break;
    }
    ++finding.unrepeated;
    suspect.reset();
  }
  return finding;
}

namespace {

/// The way to cut a trace off that leaves the most right answers, if it leaves enough.
Trace trace_in(const Trial& failure, Jury& jury, Maker& maker) {
  if (failure.fault == Fault::crash || is_exhaustion(failure.fault) ||
      words_of(failure.run.out).size() <= words_of(failure.expected).size())
    return Trace::none;
  std::map<Trace, int> right;
  jury.hold(plain_maps(maker, 12, 2, 8), {.hear = [&](const Trial& trial) {
              for (const Trace trace : {Trace::before, Trace::after, Trace::in_line}) {
                right[trace] += same_words(without_trace(trial.run.out, trial.expected, trace),
                                           trial.expected) &&
                                trial.fault != Fault::none;
              }
              return true;
            }});
  const auto best = std::ranges::max_element(right, {}, [](auto entry) { return entry.second; });
  return best != right.end() && best->second >= 4 ? best->first : Trace::none;
}

void count_mistakes_ruled_out(const Jury& jury, const Pool& pool, Report& report) {
  std::unordered_set<std::uint64_t> passed;
  for (const Trial& trial : jury.record()) {
    for (const Instance& instance : trial.test.cases) passed.insert(fingerprint(instance));
  }
  // Forms of one mistake share an id.
  std::map<std::string, bool> is_ruled_out;
  for (std::size_t index = 0; const MistakePtr& mistake : mistakes_for(jury.problem())) {
    const Trait trait = mistake_trait(TraitKind::defeats, index++);
    is_ruled_out.try_emplace(mistake->id, true).first->second &=
        std::ranges::any_of(pool.specimens(), [&](const SpecimenPtr& specimen) {
          return specimen->has(trait) && passed.contains(fingerprint(specimen->instance));
        });
  }
  for (const auto& [id, is_out] : is_ruled_out) {
    ++report.mistakes;
    report.mistakes_ruled_out += is_out;
  }
}

Report search_for_failure(Jury& jury, const Pool& pool, const Plan& plan) {
  const double seconds = std::max(plan.seconds, kLeastSolvingSeconds);
  std::optional<Deadline> deadline(seconds / 3);
  Stream stream(jury.problem(), plan.seed, plan.longest_side, pool, Purpose::hunt);
  deadline.emplace(seconds);
  Report report{find_failure(
      jury, [&] { return stream.next(); }, plan)};
  if (!report.failure) count_mistakes_ruled_out(jury, stream.pool(), report);
  if (report.coverage.total() == 0 && !jury.reference())
    throw InputError("the problem's file solved no input in time; raise --seconds or lower --size");
  return report;
}

void explain(Report& report, const Trial& failure, Jury& jury, Sifter& sifter, const Plan& plan) {
  try {
    const Deadline deadline(std::max(kLeastNamingSeconds, plan.shrink_seconds));
    Inquest inquest = recognise(failure, jury, sifter);
    report.recognition = std::move(inquest.recognition);
    report.was_cut_short = inquest.was_cut_short;
    if (report.recognition) report.diagnosis = report.recognition->mistake->explanation;
  } catch (const Stopped&) {
    report.was_cut_short = true;
  }
  if (report.recognition) return;
  report.diagnosis = symptoms(jury.problem(), failure);
  if (failure.fault == Fault::extra_output || failure.fault == Fault::flood) return;
  const auto is_shown_by = [&](Experiment* experiment, double shares) {
    try {
      const Deadline deadline(shares * plan.shrink_seconds);
      const std::optional<Insight> found = experiment(failure, jury, sifter);
      // A run that the deadline has kept from starting proves nothing.
      throw_if_late();
      if (found) report.findings.push_back(*found);
      return found.has_value();
    } catch (const Stopped&) {
      return false;
    }
  };
  const bool is_slow = is_exhaustion(failure.fault);
  if (is_shown_by(is_slow ? explosion : by_size, 2) || is_slow ||
      cells_of(failure.test) > kSmallCells)
    return;
  if (!is_shown_by(contrast, 2)) {
    is_shown_by(by_frequency, 0.5);
    is_shown_by(by_error, 0.5);
  }
  is_shown_by(first_wrong_step, 0.5);
  is_shown_by(by_direction, 0.5);
}

}  // namespace

Pool pool_for(const Problem& problem, const Plan& plan) {
  const Deadline deadline(std::max(plan.seconds, kLeastSolvingSeconds) / 2);
  return first_pool(problem, plan.seed, plan.longest_side);
}

Report run_hunt(Jury& jury, const Plan& plan) {
  const Stopwatch clock;
  Pool pool = pool_for(jury.problem(), plan);
  Plan rest = plan;
  rest.seconds = std::max(plan.seconds - clock.seconds(), plan.seconds / 2);
  return run_hunt(jury, std::move(pool), rest);
}

Report run_hunt(Jury& jury, Pool pool, const Plan& plan) {
  const Problem& problem = jury.problem();
  const Stopwatch finding;
  Report report = search_for_failure(jury, pool, plan);
  if (!report.failure) return report;

  // The stream has run ahead by chance, so what follows starts again from the first pool.
  Sifter sifter(problem, scramble(plan.seed) + 4, plan.longest_side, std::move(pool));
  Trace trace = Trace::none;
  try {
    const Deadline deadline(std::max(plan.seconds, kLeastSolvingSeconds));
    report.diagnosis = deafness(*report.failure, jury, sifter.maker());
    trace = trace_in(*report.failure, jury, sifter.maker());
  } catch (const Stopped&) {
    // The failure stands as it is.
  }
  if (trace != Trace::none) {
    jury.overlook(trace);
    Plan rest = plan;
    rest.seconds = std::max(plan.seconds - finding.seconds(), 0.0);
    Report beneath = search_for_failure(jury, sifter.pool(), rest);
    if (beneath.failure && !is_exhaustion(beneath.failure->fault)) {
      report = std::move(beneath);
      report.findings.push_back(
          {"It also prints debug output, which the judge takes for a wrong answer. Only its answer "
           "is shown here, and that is wrong too."});
    } else {
      jury.overlook(Trace::none);
    }
  }
  Trial failure = std::move(report.failure).value();
  report.first_cells = cells_of(failure.test);
  const Stopwatch shrinking;
  failure =
      shrink(std::move(failure), jury, sifter, plan.shrink_seconds, [&](double share, int cells) {
        plan.progress(share, "shrinking, " + std::to_string(cells) + " cells");
      });
  const bool is_unshrunk = report.diagnosis.empty() && shrinking.seconds() >= plan.shrink_seconds &&
                           problem.answer && failure.fault == Fault::wrong_answer &&
                           cells_of(failure.test) > kMostCellsModelled;

  plan.progress(1, "looking for the cause");
  if (report.diagnosis.empty()) explain(report, failure, jury, sifter, plan);
  report.failure = std::move(failure);
  if (report.recognition || !(report.was_cut_short || is_unshrunk)) return report;
  report.diagnosis += " The search for a known mistake was cut short: ";
  report.diagnosis += report.was_cut_short
                          ? "the program or the problem's file was too slow on small inputs."
                          : "the input is still too large, and needs more --shrink-seconds.";
  report.was_cut_short = true;
  return report;
}

}  // namespace gridroute::hunt
