// The known wrong strategies.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "hunt/model/model.hpp"

namespace gridroute::hunt {

/// What a problem's rules involve, as bits. A mistake applies where all that it needs is there.
using Topics = std::uint32_t;

struct Mistake {
  /// Stable: scripts may match on it.
  std::string_view id{};
  /// A sentence or two about the program.
  std::string_view explanation{};
  Topics needs = 0;
  Topics excludes = 0;
  /// Its answer can depend on the programmer's Habits.
  bool has_habits = false;
  Attempt (*attempt)(Model& model, const Habits& habits) = nullptr;
};

/// Where two behave alike, the earlier is the better description.
[[nodiscard]] std::vector<const Mistake*> mistakes_for(const Problem& problem);

/// It is wrong only where the start is the goal, so no further map can confirm it.
[[nodiscard]] bool shows_on_one_map(const Mistake& mistake);

/// The distinct answers of the mistake under all habits, in order.
[[nodiscard]] std::vector<Cost> answers_of(const Mistake& mistake, Model& model);

}  // namespace gridroute::hunt
