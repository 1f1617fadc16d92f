// What is true of an input, in words that a finding can use.
#pragma once

#include <map>

#include "hunt/model/mistakes.hpp"

namespace gridroute::hunt {

struct Fact {
  /// Where on the map it shows.
  std::optional<Cell> place{};
  /// What to look at in a program that fails only then.
  std::string advice{};
  /// How much it is preferred to a fact that fits as well.
  double weight = 1;
};

/// By a clause, such as "every best route waits inside a wall".
using Facts = std::map<std::string, Fact>;

inline constexpr const char* kSeveralCases = "the input has several cases";

/// Those of the map and the numbers.
[[nodiscard]] Facts facts_of(const Problem& problem, const Instance& instance);

/// With those of the best routes too.
[[nodiscard]] Facts facts_of(Model& model, const Mistakes& mistakes);

/// Such as "steps left into a wall".
[[nodiscard]] std::string step_in_words(Model& model, int from, int to);

}  // namespace gridroute::hunt
