#include "hunt/generate/maker.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include <gridroute/error.hpp>

#include "hunt/generate/edit.hpp"

namespace gridroute::hunt {
namespace {

/// Above this, a map is not solved just to see whether it has a route.
constexpr int kMostCellsToSolve = 50'000;

int cells_needed(const Problem& problem) {
  int cells = problem.ends == problems::Ends::given ? 2 : 0;
  for (const problems::Mark& mark : problem.marks) {
    cells += mark.count.min * (mark.doors.empty() ? 1 : 2);
  }
  return std::max(cells, 1);
}

int room_inside(const Problem& problem, int rows, int cols) {
  const int border = 2 * margin_of(problem);
  return std::max(rows - border, 0) * std::max(cols - border, 0);
}

}  // namespace

Maker::Maker(const Problem& problem, std::uint64_t seed, std::optional<int> longest_side)
    : problem_(problem),
      most_rows_(std::min(problem.rows.max, longest_side.value_or(problem.rows.max))),
      most_cols_(std::min(problem.cols.max, longest_side.value_or(problem.cols.max))),
      random_(seed) {
  if (!longest_side) return;
  const bool within = *longest_side <= std::max(problem.rows.max, problem.cols.max) &&
                      *longest_side >= std::max(problem.rows.min, problem.cols.min);
  if (!within || !make({.rows = most_rows_, .cols = most_cols_, .marks = Plenty::least})) {
    throw InputError(std::string(problem.id) + " has no input whose longest side is " +
                     std::to_string(*longest_side) + " (" + problems::describe_limits(problem) +
                     ")");
  }
}

bool Maker::fits(const Instance& instance) const {
  return rows_of(instance) <= most_rows_ && cols_of(instance) <= most_cols_;
}

void Maker::fit(Recipe& recipe) const {
  recipe.rows = std::clamp(recipe.rows, problem_.rows.min, most_rows_);
  recipe.cols = std::clamp(recipe.cols, problem_.cols.min, most_cols_);
  while (room_inside(problem_, recipe.rows, recipe.cols) < cells_needed(problem_)) {
    const bool taller = recipe.rows > recipe.cols || recipe.cols == most_cols_;
    int& side = taller && recipe.rows < most_rows_ ? recipe.rows : recipe.cols;
    if (side == (&side == &recipe.rows ? most_rows_ : most_cols_)) break;
    ++side;
  }
}

int Maker::choose(problems::Range range, Plenty plenty, int sensible) {
  const auto up_to = [&](int most) { return std::clamp(most, range.min, range.max); };
  switch (plenty) {
    case Plenty::least:
      return range.min;
    case Plenty::few:
      return random_.between(up_to(random_.percent(90) ? 1 : 0), up_to(3));
    case Plenty::any:
      return random_.between(range.min, up_to(sensible));
    case Plenty::most:
      break;
  }
  return range.max == problems::kAnyNumber ? up_to(sensible) : range.max;
}

std::string Maker::choose_marks(Plenty plenty, int room) {
  std::string marks;
  const int sensible = std::clamp(room / 8, 2, 24);
  room -= cells_needed(problem_);
  // Keys and doors that may repeat share a few letters, so that they match.
  const std::size_t first_letter = random_.below(26);
  const std::size_t letters = plenty == Plenty::few ? random_.between(1, 2) : random_.between(1, 9);
  for (const problems::Mark& mark : problem_.marks) {
    const int cells_each = mark.doors.empty() ? 1 : 2;
    const int wish = choose(mark.count, plenty, mark.kind == Kind::goal ? 3 : sensible);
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
  if (problem_.ends == problems::Ends::given) {
    instance.start = next_place();
    instance.exit = next_place();
  }
  for (const char mark :
       choose_marks(recipe.marks, room_inside(problem_, recipe.rows, recipe.cols))) {
    place_near(problem_, instance, next_place(), mark);
  }
}

void Maker::set_parameter(Instance& instance, Plenty plenty) {
  if (!problem_.has_parameter()) return;
  const int rows = rows_of(instance);
  const int cols = cols_of(instance);
  instance.parameter =
      choose(problem_.parameter_range(rows, cols),
             problem_.parameter.caps_cost ? Plenty::most : plenty, std::max(4, (rows + cols) / 2));
}

void Maker::tune_cap(Instance& instance, Cost cost) {
  if (!problem_.parameter.caps_cost || !cost) return;
  const int choice = random_.between(0, 9);
  instance.parameter = choice < 4 ? problem_.parameter.range.max
                                  : *cost + std::array{-1, -1, 0, 0, 0, 1}[choice - 4];
  tidy(problem_, instance);
}

std::optional<Instance> Maker::make(Recipe recipe) {
  constexpr int kAttempts = 12;
  fit(recipe);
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
    scatter_marks(instance, recipe);
    set_parameter(instance, recipe.parameter);
    tidy(problem_, instance);
    if (!problems::is_valid(problem_, instance)) continue;
    if (!promised && (!recipe.wants_route || cells_of(instance) > kMostCellsToSolve)) {
      return instance;
    }
    if (const Cost cost = least_cost_of(problem_, instance, solver_)) {
      if (recipe.parameter != Plenty::most) tune_cap(instance, cost);
      return instance;
    }
    if (!promised) without_route = std::move(instance);
  }
  return without_route;
}

Recipe Maker::random_recipe(int rows, int cols) {
  Recipe recipe{.rows = rows, .cols = cols};
  const bool breakable = problem_.rules({1, 1}).breaks > 0 || problem_.has_parameter();
  const int choice = random_.between(0, 9);
  if (choice < 6) {
    recipe.pattern = {Texture::noise, breakable ? random_.between(15, 70) : random_.between(3, 40)};
  } else if (choice < 8) {
    recipe.pattern = {Texture::bars, random_.between(10, breakable ? 80 : 45)};
  } else {
    recipe.pattern = {Texture::maze, random_.between(0, 35)};
  }
  recipe.marks = random_.percent(50) ? Plenty::few : Plenty::any;
  recipe.parameter = random_.percent(55) ? Plenty::few : Plenty::any;
  recipe.wants_route = random_.percent(88);
  return recipe;
}

/// Alternates between the corridor's ends, each key behind the door of the one before, so that
/// the route runs its whole length again and again.
void Maker::string_marks(Instance& instance, const std::vector<Cell>& corridor) {
  if (problem_.ends == problems::Ends::given) {
    instance.start = corridor.front();
    instance.exit = corridor.back();
  }
  std::string starts;
  std::string prizes;
  std::string doors;
  std::string goals;
  for (const problems::Mark& mark : problem_.marks) {
    const auto most = static_cast<std::size_t>(mark.count.max);
    if (mark.kind == Kind::start || mark.kind == Kind::goal) {
      (mark.kind == Kind::start ? starts : goals).append(mark.count.min, mark.characters.front());
    } else if (mark.kind == Kind::door) {
      doors = mark.characters;
    } else {
      prizes = mark.characters.size() > 1 ? std::string(mark.characters.substr(0, most))
                                          : std::string(most, mark.characters.front());
      doors += mark.doors;
    }
  }
  const bool starts_midway = prizes.size() > 1 && doors.empty();
  if (starts_midway) {
    place_near(problem_, instance, corridor[corridor.size() / 2], starts.front());
    starts.clear();
  }
  std::array<std::string, 2> ends;
  std::size_t side = problem_.ends == problems::Ends::corners ? 1 : 0;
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

std::optional<Instance> Maker::longest(int rows, int cols, Plenty parameter) {
  Recipe size{.rows = rows, .cols = cols};
  fit(size);
  std::optional<Instance> best;
  Cost most;
  for (const Pattern pattern : {Pattern{Texture::staircase, 2}, Pattern{Texture::snake, 1},
                                Pattern{Texture::snake, 2}, Pattern{Texture::noise, 100}}) {
    Instance instance = paint(problem_, size.rows, size.cols, pattern, random_);
    if (!problem_.marks.empty() || problem_.ends == problems::Ends::given) {
      const std::vector<Cell> corridor = corridor_of(problem_, instance, pattern);
      if (corridor.empty()) continue;
      string_marks(instance, corridor);
    }
    set_parameter(instance, parameter);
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
  Cost most = least_cost_of(problem_, instance, solver_);
  if (!most) return;
  for (int step = 0; step < steps; ++step) {
    Instance changed = instance;
    alter_cells(problem_, changed, random_);
    if (changed == instance || !problems::is_valid(problem_, changed)) continue;
    if (const Cost cost = least_cost_of(problem_, changed, solver_); cost >= most) {
      most = cost;
      instance = std::move(changed);
    }
  }
  tune_cap(instance, most);
}

}  // namespace gridroute::hunt
