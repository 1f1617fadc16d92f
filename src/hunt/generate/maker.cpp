#include "hunt/generate/maker.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>

#include <gridroute/error.hpp>

#include "hunt/deadline.hpp"
#include "hunt/generate/edit.hpp"
#include "hunt/generate/lists.hpp"
#include "problems/answer.hpp"

namespace gridroute::hunt {
namespace {

/// Above this, a map is not solved just to see whether it has a route.
constexpr int kMostCellsToSolve = 50'000;
constexpr std::int64_t kMostCellsMade = 100'000'000;
/// Right programs try every set of the targets and keys, and rely on a maze to keep the sets few.
constexpr int kMostPrizes = 12;

int cells_needed(const Problem& problem) {
  int cells = problem.different_ends ? 2 : 0;
  for (const problems::Mark& mark : problem.cells.marks) {
    cells += mark.count.min * (mark.doors.empty() ? 1 : 2);
  }
  return std::max(cells, static_cast<int>(problem.area.min));
}

bool is_prize(const problems::Mark& mark) {
  return mark.kind == Kind::target || mark.kind == Kind::key;
}

int room_inside(const Problem& problem, int rows, int cols) {
  const int border = 2 * margin_of(problem);
  return std::max(rows - border, 0) * std::max(cols - border, 0);
}

}  // namespace

void refuse_side(const Problem& problem, int side) {
  throw InputError(problem.id + " has no input whose longest side is " + std::to_string(side) +
                   " (" + problems::describe_limits(problem) + ")");
}

Maker::Maker(const Problem& problem, std::uint64_t seed, std::optional<int> longest_side)
    : problem_(problem),
      most_rows_(std::min(problem.rows.max, longest_side.value_or(problem.rows.max))),
      most_cols_(std::min(problem.cols.max, longest_side.value_or(problem.cols.max))),
      most_floors_(std::min(problem.floors.max, longest_side.value_or(problem.floors.max))),
      random_(seed) {
  if (!longest_side || *longest_side > std::max(problem.rows.max, problem.cols.max)) return;
  if (*longest_side < std::max({problem.rows.min, problem.cols.min, problem.floors.min}) ||
      !make({.rows = most_rows_, .cols = most_cols_, .marks = Plenty::least})) {
    refuse_side(problem, *longest_side);
  }
}

bool Maker::fits(const Instance& instance) const {
  return rows_of(instance) / instance.floors <= most_rows_ && cols_of(instance) <= most_cols_ &&
         instance.floors <= most_floors_;
}

int Maker::fit(Recipe& recipe) {
  const bool is_largest = recipe.rows >= most_rows_ && recipe.cols >= most_cols_;
  int floors = problem_.floors.min;
  if (problem_.has_floors()) {
    floors =
        is_largest ? most_floors_ : random_.between(floors, std::min(floors + 2, most_floors_));
  }
  int& rows = recipe.rows;
  int& cols = recipe.cols;
  if (problem_.is_square()) rows = cols = std::max(rows, cols);
  rows = std::clamp(rows, problem_.rows.min, most_rows_);
  cols = std::clamp(cols, problem_.cols.min, most_cols_);
  if (const std::int64_t area = problem_.area.max / floors; std::int64_t{rows} * cols > area) {
    int& shorter = rows < cols ? rows : cols;
    int& longer = rows < cols ? cols : rows;
    shorter = std::clamp(static_cast<int>(std::sqrt(area)), 1, shorter);
    longer = problem_.is_square()
                 ? shorter
                 : static_cast<int>(std::clamp<std::int64_t>(area / shorter, 1, longer));
  }
  if (std::int64_t{rows} * floors * cols > kMostCellsMade) {
    throw LimitError("the limits of " + problem_.id + " allow maps of more than " +
                     std::to_string(kMostCellsMade) + " cells" +
                     Message(Mention{"size", {}, "; give a smaller "}));
  }
  while (room_inside(problem_, rows * floors, cols) < cells_needed(problem_)) {
    const bool taller = rows > cols || cols == most_cols_;
    int& side = taller && rows < most_rows_ ? rows : cols;
    if (side == (&side == &rows ? most_rows_ : most_cols_)) break;
    ++side;
    if (problem_.is_square()) rows = cols = side;
  }
  rows *= floors;
  return floors;
}

std::int64_t Maker::choose(problems::WideRange range, Plenty plenty, int sensible) {
  const auto between = [&](std::int64_t least, std::int64_t most) {
    least = std::max(range.min, std::min(least, range.max));
    most = std::max(least, std::min(most, range.max));
    return least +
           static_cast<std::int64_t>(random_.below(static_cast<std::size_t>(most - least) + 1));
  };
  switch (plenty) {
    case Plenty::least:
      return range.min;
    case Plenty::few:
      return between(random_.percent(90) ? 1 : 0, 3);
    case Plenty::any:
      return between(-sensible, sensible);
    case Plenty::most:
      break;
  }
  return range.max;
}

std::string Maker::choose_marks(Plenty plenty, int room) {
  std::string marks;
  const int sensible = std::clamp(room / 8, 2, 24);
  room -= cells_needed(problem_);
  // Keys and doors that may repeat share a few letters, so that they match.
  const std::size_t first_letter = random_.below(26);
  const std::size_t letters = plenty == Plenty::few ? random_.between(1, 2) : random_.between(1, 9);
  for (const problems::Mark& mark : problem_.cells.marks) {
    const int cells_each = mark.doors.empty() ? 1 : 2;
    const bool is_end = mark.kind == Kind::start || mark.kind == Kind::goal;
    int most = mark.count.max == problems::kAnyNumber ? (is_end ? 3 : sensible) : mark.count.max;
    if (mark.kind == Kind::target || (is_prize(mark) && std::ssize(mark.characters) > kMostPrizes))
      most = std::min(most, kMostPrizes);
    const auto wish = static_cast<int>(
        choose({mark.count.min, std::max(most, mark.count.min)}, plenty, sensible));
    const int count = std::min(wish, mark.count.min + std::max(room, 0) / cells_each);
    room -= (count - mark.count.min) * cells_each;
    for (int index = 0; index < count; ++index) {
      std::size_t letter = index;
      if (!mark.in_order)
        letter = first_letter + (plenty == Plenty::most ? index : index % letters);
      marks += mark.characters[letter % mark.characters.size()];
      if (!mark.doors.empty()) marks += mark.doors[letter];
    }
  }
  return marks;
}

void Maker::scatter_marks(Instance& instance, const Recipe& recipe) {
  const Cell last{recipe.rows - 1, recipe.cols - 1};
  std::vector<Cell> corners{{last.row, 0}, {0, last.col}, last, {0, 0}};
  const auto next_place = [&] {
    if (recipe.spread && !corners.empty()) {
      const Cell corner = corners.back();
      corners.pop_back();
      return corner;
    }
    // Floor is preferred, so that marks seldom open a wall.
    Cell cell = random_cell(problem_, instance, random_);
    for (int retry = 0; retry < 3 && at(instance, cell) != floor_of(problem_); ++retry) {
      cell = random_cell(problem_, instance, random_);
    }
    return cell;
  };
  if (problem_.gives_ends()) {
    instance.start = next_place();
    instance.exit = next_place();
  }
  for (const char mark :
       choose_marks(recipe.marks, room_inside(problem_, recipe.rows, recipe.cols))) {
    place_near(problem_, instance, next_place(), mark);
  }
}

void Maker::set_numbers(Instance& instance, Plenty plenty) {
  const int sensible = std::max(4, (rows_of(instance) + cols_of(instance)) / 2);
  for (const language::Parameter& parameter : problem_.parameters) {
    const problems::WideRange range = parameter.range(problems::values_of(problem_, instance));
    const bool is_cap = caps_cost(problem_, instance.numbers.size());
    instance.numbers.push_back(choose(range, is_cap ? Plenty::most : plenty, sensible));
  }
  if (problem_.layout.lists.empty()) return;
  const int cells = cells_of(instance);
  const std::int64_t length = plenty == Plenty::most ? kUnlimited
                              : plenty == Plenty::least
                                  ? 0
                                  : random_.between(1, plenty == Plenty::few ? sensible : cells);
  fill_lists(problem_, instance, length, plenty == Plenty::most ? cells : sensible, random_);
}

void Maker::tune_cap(Instance& instance, Cost cost) {
  const Instance before = instance;
  for (std::size_t index = 0; cost && index < instance.numbers.size(); ++index) {
    if (!caps_cost(problem_, index)) continue;
    const int choice = random_.between(0, 9);
    instance.numbers[index] =
        choice < 4 ? kUnlimited : *cost + std::array{-1, -1, 0, 0, 0, 1}[choice - 4];
    // A count of the cells in reach changes with every small cap.
    if (answer_reads(problem_, language::kReached) || answer_reads(problem_, language::kDistance))
      instance.numbers[index] = choice;
    // So does a number that is sought, whose route always costs nearly the cap.
    if (problem_.sought)
      instance.numbers[index] = std::int64_t{rows_of(instance) + cols_of(instance)}
                                << (choice * choice / 3);
    tidy(problem_, instance);
  }
  if (instance != before &&
      !(problems::is_valid(problem_, instance) && keeps_promises(problem_, instance, solver_)))
    instance = before;
}

std::optional<Instance> Maker::make(Recipe recipe) {
  constexpr int kAttempts = 12;
  throw_if_late();
  const int floors = fit(recipe);
  const bool has_heights = problem_.cells.wall == '\0' && problem_.cells.open.size() > 1;
  const bool promised = problem_.route != problems::Promise::none;
  std::optional<Instance> without_route;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    if (attempt >= 2) {
      if (recipe.pattern.texture == Texture::maze) {
        recipe.pattern.amount += 10;
      } else if (recipe.pattern.texture < Texture::snake) {
        recipe.pattern.amount = recipe.pattern.amount * 3 / 4;
      }
    }
    Instance instance = paint(problem_, recipe.rows, recipe.cols, recipe.pattern, random_);
    instance.floors = floors;
    const std::vector<Cell> ramp =
        attempt >= 2 && has_heights ? paint_ramp(problem_, instance, random_) : std::vector<Cell>{};
    ramp.empty() ? scatter_marks(instance, recipe) : string_marks(instance, ramp);
    set_numbers(instance, recipe.numbers);
    tidy(problem_, instance);
    if (!problems::is_valid(problem_, instance) ||
        (problems::has_late_promise(problem_) && !keeps_promises(problem_, instance, solver_)))
      continue;
    if (!promised && (!recipe.wants_route || cells_of(instance) > kMostCellsToSolve)) {
      return instance;
    }
    if (const Cost cost = least_cost_of(problem_, instance, solver_)) {
      if (recipe.numbers != Plenty::most) tune_cap(instance, cost);
      return instance;
    }
    if (!promised) without_route = std::move(instance);
  }
  return without_route;
}

Recipe Maker::random_recipe(int rows, int cols) {
  Recipe recipe{.rows = rows, .cols = cols};
  const bool breakable = greatest_rules(problem_).breaks > 0 || !problem_.parameters.empty() ||
                         problem_.machine->moves.size() > 1;
  const int choice = random_.between(0, 9);
  if (choice < 6) {
    recipe.pattern = {Texture::noise, breakable ? random_.between(15, 70) : random_.between(3, 40)};
  } else if (choice < 8) {
    recipe.pattern = {Texture::bars, random_.between(10, breakable ? 80 : 45)};
  } else {
    recipe.pattern = {Texture::maze, random_.between(0, 35)};
  }
  // Where no ground is a wall, the second kind may well be nearly all of it.
  if (problem_.cells.wall == '\0' && problem_.sought && choice < 4)
    recipe.pattern = {Texture::noise, random_.between(75, 100)};
  recipe.marks = random_.percent(50) ? Plenty::few : Plenty::any;
  recipe.numbers = random_.percent(55) ? Plenty::few : Plenty::any;
  recipe.wants_route = random_.percent(88);
  return recipe;
}

/// Alternates between the corridor's ends, each key behind the door of the one before, so that
/// the route runs its whole length again and again.
void Maker::string_marks(Instance& instance, const std::vector<Cell>& corridor) {
  if (problem_.gives_ends()) {
    instance.start = corridor.front();
    instance.exit = corridor.back();
  }
  std::string starts;
  std::string prizes;
  std::string doors;
  std::string goals;
  for (const problems::Mark& mark : problem_.cells.marks) {
    const auto most = static_cast<std::size_t>(std::min(mark.count.max, kMostPrizes));
    if (mark.kind == Kind::start) {
      starts.append(std::max(mark.count.min, 1), mark.characters.front());
    } else if (mark.kind == Kind::door) {
      doors = mark.characters;
    } else if (!is_prize(mark)) {
      goals.append(mark.count.min, mark.characters.front());
    } else {
      prizes = mark.characters.size() > 1 ? std::string(mark.characters.substr(0, most))
                                          : std::string(most, mark.characters.front());
      doors += mark.doors;
    }
  }
  const bool starts_midway = prizes.size() > 1 && doors.empty() && !starts.empty();
  if (starts_midway) {
    place_near(problem_, instance, corridor[corridor.size() / 2], starts.front());
    starts.clear();
  }
  std::array<std::string, 2> ends;
  std::size_t side = problem_.from.is(problems::EndPlace::marked) ? 0 : 1;
  for (const char start : starts) ends[side++ % 2] += start;
  for (std::size_t prize = 0; prize < prizes.size(); ++prize) {
    ends[side++ % 2] += prizes[prize];
    if (prize < doors.size()) ends[side % 2] += doors[prize];
  }
  ends[side % 2] += goals;
  for (side = 0; side < 2; ++side) {
    for (std::size_t index = 0; index < ends[side].size(); ++index) {
      const std::size_t depth = std::min(ends[side].size() - index, corridor.size()) - 1;
      place_near(problem_, instance, corridor[side == 0 ? depth : corridor.size() - 1 - depth],
                 ends[side][index]);
    }
  }
}

std::optional<Instance> Maker::longest(int rows, int cols, Plenty numbers) {
  Recipe size{.rows = rows, .cols = cols};
  const int floors = fit(size);
  std::optional<Instance> best;
  Cost most;
  for (const Pattern pattern : {Pattern{Texture::staircase, 2}, Pattern{Texture::snake, 1},
                                Pattern{Texture::snake, 2}, Pattern{Texture::noise, 100}}) {
    Instance instance = paint(problem_, size.rows, size.cols, pattern, random_);
    instance.floors = floors;
    if (!problem_.cells.marks.empty() || problem_.gives_ends()) {
      const std::vector<Cell> corridor = corridor_of(problem_, instance, pattern);
      if (corridor.empty()) continue;
      string_marks(instance, corridor);
    }
    set_numbers(instance, numbers);
    tidy(problem_, instance);
    if (!problems::is_valid(problem_, instance)) continue;
    if (cells_of(instance) > kMostCellsToSolve) return instance;
    if (const Cost cost = least_cost_of(problem_, instance, solver_); cost > most) {
      most = cost;
      best = std::move(instance);
    }
  }
  return best;
}

void Maker::harden(Instance& instance, int steps) {
  const auto merit_of = [&](const Instance& candidate) {
    const problems::Puzzle puzzle = timely_puzzle(problem_, candidate);
    return puzzle.sought.empty() ? least_cost_of(puzzle, solver_) : puzzle.merit;
  };
  Cost most = merit_of(instance);
  if (!most) return;
  for (int step = 0; step < steps; ++step) {
    Instance changed = instance;
    alter_cells(problem_, changed, random_);
    if (changed == instance || !problems::is_valid(problem_, changed)) continue;
    if (const Cost cost = merit_of(changed); cost >= most) {
      most = cost;
      instance = std::move(changed);
    }
  }
  tune_cap(instance, most);
}

}  // namespace gridroute::hunt
