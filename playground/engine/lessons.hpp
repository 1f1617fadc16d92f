// Wrong searches to set beside the right one, and maps on which the two differ.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hunt/model/mistakes.hpp"
#include "work.hpp"

namespace gridroute::playground {

struct Lesson {
  hunt::Mistake mistake;
  /// "the heading"; empty for a mistake that is not one of forgetting.
  std::string forgotten{};
};

/// One for each part of the puzzle's state, then a problem's other known mistakes.
[[nodiscard]] std::vector<Lesson> lessons_for(const Work& work, const Puzzle& puzzle);

/// Half a turn, and the mean of two cells, make halves. A trial counts its costs in such parts.
[[nodiscard]] int parts_of_a_cost(const Rules& rules);
/// A sentence, if the puzzle is beyond what a wrong search is run on.
[[nodiscard]] std::string why_no_lesson(const Puzzle& puzzle);

struct Trial {
  hunt::Cost right{};
  hunt::Attempt wrong{};

  [[nodiscard]] bool differs() const { return wrong.figure != right; }
};

/// Nothing if the puzzle is beyond what a wrong search is run on.
[[nodiscard]] std::optional<Trial> try_lesson(const Work& work, const Lesson& lesson,
                                              const Instance& instance, Puzzle puzzle, bool traces);

struct Smallest {
  Instance instance;
  /// Every map of fewer cells was tried, as far as hunt::TinyMaps varies marks and numbers.
  bool is_proved = false;
};

[[nodiscard]] std::optional<Smallest> smallest_map(const Work& work, const Lesson& lesson);

struct Trap {
  Instance instance;
  /// Empty if no known mistake was found to go wrong.
  std::string lesson{};
};

/// A map of a good size to look at, on which a usual mistake goes wrong.
[[nodiscard]] Trap find_trap(const Work& work);

}  // namespace gridroute::playground
