// The known wrong strategies.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "hunt/model/model.hpp"

namespace gridroute::hunt {

struct Mistake {
  /// Stable: scripts may match on it.
  std::string id{};
  /// A sentence or two about the program.
  std::string explanation{};
  /// Its answer can depend on the programmer's Habits.
  bool has_habits = false;
  Strategy strategy{};
  /// It is wrong only where the start is the goal, so no further map can confirm it.
  bool shows_on_one_map = false;

  [[nodiscard]] Attempt attempt(Model& model, int habits) const {
    return model.attempt(strategy, Habits::numbered(habits));
  }
  /// How many of the first `most` habits are worth a try.
  [[nodiscard]] int habits(int most) const { return has_habits ? most : 1; }
};
using MistakePtr = std::shared_ptr<const Mistake>;
using Mistakes = std::vector<MistakePtr>;

/// Where two behave alike, the earlier is the better description. A file without an answer has
/// none, and nor has one whose answer takes more than one search.
[[nodiscard]] Mistakes mistakes_for(const Problem& problem);

/// Both at once, under the id "one+other"; null if they cannot be.
[[nodiscard]] MistakePtr pair_of(const Problem& problem, const Mistake& one, const Mistake& other);

/// The distinct answers of the mistake under a sample of habits, in order.
[[nodiscard]] std::vector<Cost> answers_of(const Mistake& mistake, Model& model);

}  // namespace gridroute::hunt
