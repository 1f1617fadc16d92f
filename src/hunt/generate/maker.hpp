// Whole instances, valid for the judge, from a description.
#pragma once

#include <cstdint>
#include <optional>

#include "hunt/deadline.hpp"
#include "hunt/generate/textures.hpp"
#include "hunt/random.hpp"
#include "hunt/test.hpp"

namespace gridroute::hunt {

/// How many marks a map has, or how large its numbers are, within what the judge allows.
enum class Plenty : std::uint8_t { least, few, any, most };

struct Recipe {
  /// Brought within the limits, and enlarged until the marks fit. The rows are those of a floor.
  int rows = 0;
  int cols = 0;
  Pattern pattern{};
  Plenty marks = Plenty::few;
  Plenty numbers = Plenty::few;
  /// Thin the walls until there is a route. Where the judge promises one, that is always done.
  bool wants_route = true;
  /// Put the marks in the corners, far from each other.
  bool spread = false;
};

class Maker {
 public:
  /// No side is longer than `longest_side`. Throws InputError if the judge has no such input.
  Maker(const Problem& problem, std::uint64_t seed, std::optional<int> longest_side = {});

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] int most_rows() const { return most_rows_; }
  [[nodiscard]] int most_cols() const { return most_cols_; }
  [[nodiscard]] bool fits(const Instance& instance) const;
  [[nodiscard]] Random& random() { return random_; }
  [[nodiscard]] Solver& solver() { return solver_; }

  /// Nothing if several attempts gave no valid instance.
  [[nodiscard]] std::optional<Instance> make(Recipe recipe);
  /// A recipe of this size with a random pattern.
  [[nodiscard]] Recipe random_recipe(int rows, int cols);
  /// The winding corridor with the dearest route, its marks strung along it.
  [[nodiscard]] std::optional<Instance> longest(int rows, int cols, Plenty numbers);
  /// Tries `steps` random changes, and keeps those after which the route costs no less, or the
  /// number that is sought is no less.
  void harden(Instance& instance, int steps);
  /// Where a number caps the cost, mostly sets it at or next to `cost`.
  void tune_cap(Instance& instance, Cost cost);

 private:
  [[nodiscard]] std::int64_t choose(problems::WideRange range, Plenty plenty, int sensible);
  [[nodiscard]] std::string choose_marks(Plenty plenty, int room);
  void scatter_marks(Instance& instance, const Recipe& recipe);
  void string_marks(Instance& instance, const std::vector<Cell>& corridor);
  void set_numbers(Instance& instance, Plenty plenty);
  /// Returns the number of floors, and leaves the recipe with the rows of them all.
  int fit(Recipe& recipe);

  const Problem& problem_;
  int most_rows_;
  int most_cols_;
  int most_floors_;
  Random random_;
  Solver solver_{timely_limits()};
};

[[noreturn]] void refuse_side(const Problem& problem, int side);

}  // namespace gridroute::hunt
