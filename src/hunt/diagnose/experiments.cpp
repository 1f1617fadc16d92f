// Changing a failing input in one way, to see what the failure depends on.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "hunt/answers.hpp"
#include "hunt/diagnose/diagnose.hpp"
#include "hunt/diagnose/facts.hpp"
#include "hunt/generate/edit.hpp"

namespace gridroute::hunt {
namespace {

/// A failure on a map with shorter sides is not about its size.
constexpr int kLeastTellingSide = 8;
/// Up to this side a right program ends at once.
constexpr int kLongestQuickSide = 24;

struct Tally {
  int failed = 0;
  int tried = 0;
};

/// The inputs that are legal are run. One that runs out of time counts only if that is the fault.
Tally tally_of(Jury& jury, std::vector<Test> tests, bool counts_slowness = false,
               bool stops_early = false) {
  Tally tally;
  jury.hold(std::move(tests), {.hear =
                                   [&](const Trial& trial) {
                                     if (is_exhaustion(trial.fault) && !counts_slowness)
                                       return true;
                                     ++tally.tried;
                                     tally.failed += trial.fault != Fault::none;
                                     return !stops_early || tally.failed == 0;
                                   },
                               .seconds =
                                   [&](const Test& test) {
                                     return cells_of(test) <= kSmallCells
                                                ? jury.patience()
                                                : jury.allowance().seconds;
                                   }});
  return tally;
}

/// Nothing if the goal cannot be there. A goal in the corner takes the corner along.
std::optional<Instance> with_goal_on(const Problem& problem, Instance instance,
                                     std::span<const Cell> route, Cell goal) {
  const Cell cell = route.back();
  if (problem.to.is(problems::EndPlace::given)) {
    instance.exit = cell;
  } else if (problem.to.is(problems::EndPlace::corner)) {
    const auto is_cut_off = [&](Cell one) { return one.row > cell.row || one.col > cell.col; };
    if (std::ranges::any_of(route, is_cut_off)) return std::nullopt;
    instance.rows.resize(cell.row + 1);
    for (std::string& row : instance.rows) row.resize(cell.col + 1);
  } else if (is_mark(problem, at(instance, goal)) && at(instance, cell) == floor_of(problem)) {
    std::swap(at(instance, cell), at(instance, goal));
  } else {
    return std::nullopt;
  }
  return instance;
}

int longest_side(const Test& test) {
  int side = 0;
  for (const Instance& instance : test.cases)
    side = std::max({side, rows_of(instance) / instance.floors, cols_of(instance)});
  return side;
}

}  // namespace

std::vector<Test> plain_maps(Maker& maker, int count, int least, int most) {
  std::vector<Test> tests;
  for (int number = 0; number < count; ++number) {
    const int rows = least + number * (most - least) / count;
    if (auto instance = maker.make(maker.random_recipe(rows, rows + number % 2)))
      tests.push_back({{*instance}});
  }
  return tests;
}

std::optional<Insight> explosion(const Trial& failure, Jury& jury, Sifter& sifter) {
  Maker& maker = sifter.maker();
  const auto on_empty_maps = [&](int side) {
    std::vector<Test> tests;
    for (int number = 0; number < 2; ++number) {
      if (auto made =
              maker.make({side, side, {Texture::noise, 0}, Plenty::few, Plenty::few, true, true}))
        tests.push_back({{*made}});
    }
    return tally_of(jury, std::move(tests), true);
  };
  const int least = std::max(3, jury.problem().rows.min);
  const int most = std::min({kLongestQuickSide, maker.most_rows(), maker.most_cols()});
  const Tally quick = most < kLeastTellingSide ? Tally{} : on_empty_maps(least);
  const Tally slow = quick.tried == 0 || quick.failed > 0 ? Tally{} : on_empty_maps(most);
  const bool is_slow_if_empty = slow.tried > 0 && slow.failed == slow.tried;
  if (!is_slow_if_empty && cells_of(failure.test) > kSmallCells) return std::nullopt;
  const std::string seen =
      is_slow_if_empty ? fmt::format(
                             "It is right at once on empty maps with a side of {}, and not done "
                             "after {:.1f} s on {} of {} with a side of {}",
                             least, jury.patience(), slow.failed, slow.tried, most)
                       : fmt::format("It does not finish, twice over, on an input of only {} cells",
                                     cells_of(failure.test));
  return Insight{"Its work explodes. " + seen +
                     ". That happens if a state is marked only when it leaves the queue, or never.",
                 "explodes on small maps"};
}

std::optional<Insight> by_frequency(const Trial& /*failure*/, Jury& jury, Sifter& sifter) {
  constexpr int kMaps = 24;
  const auto [failed, tried] = tally_of(jury, plain_maps(sifter.maker(), kMaps, 4, 7));
  if (2 * tried < kMaps || 3 * failed < tried) return std::nullopt;
  return Insight{fmt::format("It fails even on plain maps: {} of {}. So look first at how it reads "
                             "the map, and at what it counts.",
                             failed, tried),
                 "fails on plain maps"};
}

std::optional<Insight> by_error(const Trial& failure, Jury& jury, Sifter& sifter) {
  constexpr std::size_t kNeeded = 12;
  const Problem& problem = jury.problem();
  std::vector<Test> tests = plain_maps(sifter.maker(), 20, 3, 8);
  while (tests.size() < 50)
    tests.push_back({{mutated(problem, failure.test.cases[0], sifter.maker().random())}});
  tally_of(jury, std::move(tests));
  std::multiset<double> errors;
  for (const Trial& trial : jury.record()) {
    const std::optional<double> excess = excess_of(problem, trial);
    if (trial.fault != Fault::none && !excess) return std::nullopt;
    if (excess) errors.insert(*excess);
  }
  if (errors.size() < kNeeded || *errors.begin() * *errors.rbegin() <= 0 ||
      !answer_reads(problem, language::kCost) || problem.has_derived_answer())
    return std::nullopt;
  const double least = *errors.begin();
  // On small maps a rare fault is mostly off by one too.
  if (least == *errors.rbegin() && std::isfinite(least) &&
      2 * errors.size() > jury.record().size()) {
    return Insight{
        fmt::format("Each of its {} wrong answers is off by just {:+.0f}. Look at what it counts.",
                    errors.size(), least),
        fmt::format("off by {:+.0f}", least)};
  }
  return Insight{fmt::format(
      fmt::runtime(
          least > 0 ? "None of its {} wrong answers is better than the right one. Look for a move "
                      "that it skips, an arrival that it drops, or a step that it counts twice."
                    : "Each of its {} wrong answers is better than any legal route. Look for a "
                      "move that the rules forbid, or a step that it does not count."),
      errors.size())};
}

std::optional<Insight> first_wrong_step(const Trial& failure, Jury& jury, Sifter& /*sifter*/) {
  const Problem& problem = jury.problem();
  const Instance& instance = failure.test.cases[0];
  if (failure.test.cases.size() > 1 || problem.has_floors() || !problem.answer ||
      problem.has_derived_answer() || jury.reference() || !instance.exact.empty())
    return std::nullopt;
  Workshop workshop;
  const std::unique_ptr<Model> model = Model::of(problem, instance, workshop);
  if (!model || !model->puzzle().map.trip.targets.empty()) return std::nullopt;
  const std::vector<int>& nodes = model->best_route();
  std::vector<Cell> route;
  route.reserve(nodes.size());
  for (const int node : nodes) route.push_back(model->graph().cell(node));
  std::size_t right = 0;
  int passes = 0;
  for (std::size_t step = 1; step < route.size(); ++step) {
    const std::optional<Instance> nearer =
        step + 1 == route.size()
            ? instance
            : with_goal_on(problem, instance, std::span(route).first(step + 1), route.back());
    const Tally tally = nearer ? tally_of(jury, {{{*nearer}}}) : Tally{};
    if (tally.tried > tally.failed) std::tie(right, passes) = std::pair(step, passes + 1);
    if (tally.failed == 0) continue;
    if (passes == 0 || step - right > 3) break;
    std::string words;
    for (std::size_t move = right; move < step; ++move)
      words +=
          (words.empty() ? "" : ", then ") + step_in_words(*model, nodes[move], nodes[move + 1]);
    return Insight{
        fmt::format("With the goal moved back along the right route, it is right as far "
                    "as {} ({} of {} goals), and first wrong at {}. In between, the "
                    "route {}.",
                    to_string(route[right]), passes, passes, to_string(route[step]), words),
        "", route[step]};
  }
  return std::nullopt;
}

std::optional<Insight> by_direction(const Trial& /*failure*/, Jury& jury, Sifter& sifter) {
  constexpr int kNeeded = 6;
  const Problem& problem = jury.problem();
  if (!problem.answer || problem.has_floors()) return std::nullopt;
  Solver& solver = sifter.maker().solver();
  Tally all;
  for (const auto& [symmetry, words] : {std::pair(1, "its rows and columns are swapped"),
                                        {2, "it is turned upside down"},
                                        {4, "it is mirrored"},
                                        {6, "it is turned by half a turn"}}) {
    std::vector<Test> tests;
    for (const Trial& trial : jury.record()) {
      if (trial.fault == Fault::none || trial.test.cases.size() > 1 || tests.size() == 10) continue;
      const Test test{{turned(problem, trial.test.cases[0], symmetry)}};
      // Only a symmetry that takes the ends along leaves the question as it was.
      const bool keeps_ends = !problem.to.is(problems::EndPlace::corner) || symmetry % 5 == 1;
      if (keeps_ends && test.cases != trial.test.cases && !jury.has_tried(test) &&
          expected_output(problem, test, solver) == trial.expected)
        tests.push_back(test);
    }
    const auto [failed, tried] = tally_of(jury, std::move(tests));
    all = {all.failed + failed, all.tried + tried};
    if (tried < kNeeded || 2 * failed > tried) continue;
    return Insight{
        fmt::format("It depends on the map's direction: of {} maps that it fails, it gets "
                    "{} right once the map is changed so that {}, with the same answer.",
                    tried, tried - failed, words)};
  }
  if (all.tried < kNeeded || all.failed < all.tried) return std::nullopt;
  return Insight{fmt::format(
      "It does not depend on the map's direction: it also fails all {} turned and mirrored maps.",
      all.tried)};
}

std::optional<Insight> by_size(const Trial& failure, Jury& jury, Sifter& sifter) {
  const Problem& problem = jury.problem();

  Maker& maker = sifter.maker();
  int most = longest_side(failure.test);
  const auto fails_smaller = [&](int side) {
    return std::ranges::any_of(jury.record(), [&](const Trial& trial) {
      return trial.fault != Fault::none && longest_side(trial.test) < side;
    });
  };
  if (most < kLeastTellingSide || fails_smaller(kLeastTellingSide)) return std::nullopt;
  const Instance& instance = failure.test.cases[0];
  const int shorter = std::min(rows_of(instance), cols_of(instance));
  // Squares first, and then maps as thin as the counterexample. 0 stands for the side that grows.
  for (const Cell shape :
       {Cell{}, rows_of(instance) > shorter ? Cell{0, shorter} : Cell{shorter, 0}}) {
    const auto maps_of = [&](int side, int count) {
      const int rows = shape.row == 0 ? side : shape.row;
      const int cols = shape.col == 0 ? side : shape.col;
      std::vector<Test> tests;
      for (int number = 0; number < count; ++number) {
        const Plenty plenty = number % 2 == 0 ? Plenty::few : Plenty::most;
        const std::optional<Instance> made =
            number == 1
                ? maker.longest(rows, cols, Plenty::least)
                : maker.make(
                      {rows, cols, {Texture::noise, 4 * number}, Plenty::few, plenty, true, true});
        if (made && longest_side({{*made}}) == side) tests.push_back({{*made}});
      }
      return tests;
    };
    const auto fails = [&](int side) {
      return tally_of(jury, maps_of(side, shape == Cell{} ? 3 : 8), false, true).failed > 0;
    };

    if (!fails(most)) continue;
    int fine = std::max({problem.rows.min, problem.cols.min, shape.row, shape.col, 2});
    for (int step = 1; most - fine > 1; step *= 2) {
      // The shrunk input is often right at the edge.
      const int side = std::max(most - step, (fine + most) / 2);
      (fails(side) ? most : fine) = side;
    }
    const int count = most < 200 ? 10 : 6;
    const Tally below = tally_of(jury, maps_of(most - 1, count));
    const Tally above = tally_of(jury, maps_of(most, count));
    // A rare failure has no exact size, unless it is the winding maps that fail every time.
    const auto winding_fails = [&](int side) {
      std::vector<Test> tests = maps_of(side, 2);
      return tests.size() == 2 && tally_of(jury, {tests[1]}).failed > 0;
    };
    if (below.failed > 0 || 2 * below.tried < count || above.failed == 0 || fails_smaller(most) ||
        (above.failed < 3 && !(winding_fails(most) && winding_fails(most + 4))))
      continue;
    const char* const side = shape == Cell{} ? "side" : shape.row == 0 ? "height" : "width";
    return Insight{fmt::format("It fails from a {} of {} on: {} of {} fresh maps of that size, and "
                               "none of {} of {}. See whether a table, a queue or a number is too "
                               "small.",
                               side, most, above.failed, above.tried, below.tried, most - 1),
                   fmt::format("fails from a {} of {} on", side, most)};
  }
  return std::nullopt;
}

}  // namespace gridroute::hunt
