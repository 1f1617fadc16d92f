#include "lessons.hpp"

#include <algorithm>

#include "core/cells.hpp"
#include "core/costs.hpp"
#include "hunt/generate/edit.hpp"
#include "hunt/generate/maker.hpp"
#include "hunt/generate/planted.hpp"
#include "hunt/generate/tiny_maps.hpp"
#include "hunt/shrink/reductions.hpp"

namespace gridroute::playground {
namespace {

using hunt::Cut;

// Efforts are counted in states searched, so that every machine finds the same map.
constexpr std::int64_t kTrapEffort = 1'000'000;
constexpr std::int64_t kSearchEffort = 4'000'000;
constexpr std::int64_t kProofEffort = 8'000'000;
constexpr std::int64_t kEffortOfCandidate = 20;

Lesson forgetting(const std::string& id, const std::string& what, hunt::Flaw flaw) {
  return {
      {"forgets-" + id,
       "This search notes only which cells it has visited, and forgets " + what +
           ". So it lets just the first arrival at a cell go on, though a later one may do better.",
       false,
       {.flaw = std::move(flaw)}},
      what};
}

bool has_keys(const Grid& grid) {
  for (Cell cell; cell.row < grid.rows(); ++cell.row) {
    for (cell.col = 0; cell.col < grid.cols(); ++cell.col) {
      if (grid.key(cell)) return true;
    }
  }
  return false;
}

std::unique_ptr<hunt::Model> model_of(const Work& work, const Instance& instance, Puzzle puzzle,
                                      bool traces) {
  static hunt::Workshop workshop;
  if (!why_no_lesson(puzzle).empty()) return nullptr;
  const int parts = parts_of_a_cost(puzzle.rules);
  return std::make_unique<hunt::Model>(work.pattern(), instance, std::move(puzzle), workshop,
                                       traces, parts);
}

/// Breeds valid inputs, and tries one lesson on them.
class Prospector {
 public:
  Prospector(const Work& work, const Lesson& lesson)
      : work_(work), lesson_(lesson), problem_(work.pattern()), maker_(problem_, 1) {}

  [[nodiscard]] std::int64_t effort() const { return effort_; }

  /// The trial, if the map has a route and the two searches differ on it.
  std::optional<Trial> telling(const Instance& instance) {
    ++effort_;
    if (!problems::is_valid(problem_, instance)) return std::nullopt;
    effort_ += kEffortOfCandidate;
    try {
      const auto model = model_of(work_, instance, work_.puzzle_of(instance), false);
      if (!model) return std::nullopt;
      const Trial trial{model->figure(), lesson_.mistake.attempt(*model, 0)};
      effort_ += model->work() + (model->puzzle().rule ? 300 : 0);
      return trial.right && trial.differs() ? std::optional(trial) : std::nullopt;
    } catch (const InputError&) {
      return std::nullopt;  // The user's rules do not fit this map.
    }
  }

  std::optional<Instance> random_map(int least, int most) {
    hunt::Random& random = maker_.random();
    const int rows = random.between(least, most);
    const int cols = random.between(rows, most + 2);
    effort_ += 10 * kEffortOfCandidate;
    if (problem_.runs_between_corners() && random.percent(30))
      return hunt::planted_route(problem_, rows, cols, random);
    hunt::Recipe recipe = maker_.random_recipe(rows, cols);
    recipe.marks = recipe.numbers = hunt::Plenty::few;
    return maker_.make(recipe);
  }

  Instance mutated(const Instance& instance) {
    return hunt::mutated(problem_, instance, maker_.random());
  }

  [[nodiscard]] hunt::Bulk bulk(const Instance& instance) const {
    return hunt::bulk_of(problem_, {{instance}});
  }

  /// Takes away rows, columns and walls for as long as the map stays telling.
  Instance shrunk(Instance instance) {
    while (std::optional<Instance> smaller = reduced(instance)) instance = std::move(*smaller);
    return instance;
  }

 private:
  std::optional<Instance> reduced(const Instance& instance) {
    const hunt::Test test{{instance}};
    for (const Cut cut : {Cut::lines, Cut::numbers, Cut::clutter, Cut::marks}) {
      for (const hunt::Reduction& reduction : hunt::reductions_of(problem_, test, cut, 1)) {
        Instance smaller = std::move(reduction().cases[0]);
        if (bulk(smaller) < bulk(instance) && telling(smaller)) return smaller;
      }
    }
    return std::nullopt;
  }

  const Work& work_;
  const Lesson& lesson_;
  const Problem& problem_;
  hunt::Maker maker_;
  std::int64_t effort_ = 0;
};

}  // namespace

int parts_of_a_cost(const Rules& rules) {
  return rules.average_costs || (rules.diagonal != Diagonal::none && rules.turn_cost > 0) ? 2 : 1;
}

std::string why_no_lesson(const Puzzle& puzzle) {
  const auto& [grid, trip] = puzzle.map;
  if (!trip.waypoints.empty())
    return "The map has waypoints, and a wrong search is run only without.";
  if (core::has_closures(grid) || !trip.reserved.empty())
    return "Cells close or other walkers move, and a wrong search is run only where nothing does.";
  if (!core::costs_are_exact(grid, puzzle.rules)) {
    return puzzle.rules.diagonal == Diagonal::octile
               ? "An octile step does not cost a whole number, as a wrong search needs; try "
                 "uniform steps."
               : "Some costs are not whole numbers, as a wrong search needs.";
  }
  return hunt::StateGraph::can_hold(puzzle)
             ? ""
             : "There are too many states for a wrong search. Try a map of under 1,000 cells, or "
               "lower numbers in the rules.";
}

std::vector<Lesson> lessons_for(const Work& work, const Puzzle& puzzle) {
  const Rules& rules = puzzle.rules;
  std::vector<Lesson> lessons;
  // The model of a wrong search knows only the eight headings that judges use.
  if (rules.diagonal == Diagonal::sixteen) return lessons;
  // Nor does it seek anything but the cheapest route.
  if (work.has_flag("--bottleneck") || work.pattern().has_derived_answer() ||
      !puzzle.sought.empty())
    return lessons;
  const auto add = [&](bool applies, const char* id, const char* what, hunt::State bits) {
    if (applies) lessons.push_back(forgetting(id, what, {.forgets = bits}));
  };
  add(core::heading_matters(rules) || puzzle.map.trip.arrive, "heading", "the heading",
      hunt::kHeadingBits | hunt::kRunBits);
  add(rules.breaks > 0 && rules.breaks != kUnlimited, "breaks", "the breaks spent",
      hunt::kBreakBits);
  add(core::longest_counted_run(rules) > 1, "run", "the length of the run", hunt::kRunBits);
  const bool keys = has_keys(puzzle.map.grid);
  add(keys, "keys", "the keys held",
      hunt::kKeyBits | (work.problem() != nullptr ? hunt::kTargetBits : 0));
  add(!puzzle.map.trip.targets.empty() && !(keys && work.problem() != nullptr), "targets",
      "the targets done", hunt::kTargetBits);
  for (const auto& [name, about, variables] :
       puzzle.rule ? work.file()->machine->parts() : std::vector<language::StatePart>()) {
    lessons.push_back(forgetting(
        name, about.empty() ? "the value of " + name : about + ", which the file calls " + name,
        {.forgets_variables = variables}));
    lessons.back().forgotten = about.empty() ? name : about;
  }
  if (work.problem() == nullptr || work.has_flags()) return lessons;
  for (const hunt::MistakePtr& mistake : hunt::mistakes_for(*work.problem())) {
    const bool is_listed = std::ranges::any_of(
        lessons, [&](const Lesson& lesson) { return lesson.mistake.id == mistake->id; });
    if (!is_listed && !mistake->id.starts_with("forgets-") && !mistake->shows_on_one_map)
      lessons.push_back({*mistake});
  }
  return lessons;
}

std::optional<Trial> try_lesson(const Work& work, const Lesson& lesson, const Instance& instance,
                                Puzzle puzzle, bool traces) {
  const auto model = model_of(work, instance, std::move(puzzle), traces);
  if (!model) return std::nullopt;
  return Trial{model->figure(), lesson.mistake.attempt(*model, 0)};
}

std::optional<Smallest> smallest_map(const Work& work, const Lesson& lesson) {
  Prospector prospector(work, lesson);
  std::optional<Instance> best;
  std::optional<Instance> parent;
  for (int round = 0; prospector.effort() < kSearchEffort * (best ? 1 : 4); ++round) {
    std::optional<Instance> map = round == 0 && !work.instance().rows.empty() ? work.instance()
                                  : parent && round % 4 != 0
                                      ? prospector.mutated(*parent)
                                      : prospector.random_map(2, 5 + round / 4 % 6);
    if (!map || !prospector.telling(*map)) continue;
    parent = prospector.shrunk(*map);
    if (!best || prospector.bulk(*parent) < prospector.bulk(*best)) best = parent;
  }
  if (!best) return std::nullopt;
  hunt::TinyMaps tiny(work.pattern(), hunt::cells_of(*best) - 1);
  for (const std::int64_t end = prospector.effort() + kProofEffort; prospector.effort() < end;) {
    const std::optional<Instance> map = tiny.next();
    if (map && !prospector.telling(*map)) continue;
    if (map) best = prospector.shrunk(*map);
    return Smallest{*best, hunt::cells_of(*best) <= tiny.complete_below()};
  }
  return Smallest{*best};
}

Trap find_trap(const Work& work) {
  hunt::Maker maker(work.pattern(), 1);
  const std::optional<Instance> plain = maker.make(
      {9, 13, {hunt::Texture::noise, 25}, hunt::Plenty::few, hunt::Plenty::few, true, true});
  if (!plain) throw InputError("no map was found that keeps the file's limits and promises");
  constexpr std::size_t kMostLessons = 4;
  std::vector<Lesson> lessons = lessons_for(work, work.puzzle_of(*plain));
  if (lessons.size() > kMostLessons) lessons.erase(lessons.begin() + kMostLessons, lessons.end());
  for (const Lesson& lesson : lessons) {
    Prospector prospector(work, lesson);
    std::optional<Instance> best;
    // A wrong route teaches more than none, and a long one more than a short one.
    std::pair<bool, std::int64_t> best_merit;
    while (prospector.effort() < kTrapEffort) {
      const std::optional<Instance> map = prospector.random_map(5, 7);
      const std::optional<Trial> trial = map ? prospector.telling(*map) : std::nullopt;
      if (!trial) continue;
      const std::pair merit(trial->wrong.figure.has_value(), trial->right.value_or(0));
      if (best && merit <= best_merit) continue;
      best = map;
      best_merit = merit;
    }
    if (best) return {*best, lesson.mistake.id};
  }
  return {*plain};
}

}  // namespace gridroute::playground
