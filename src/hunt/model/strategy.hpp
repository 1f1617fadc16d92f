// How a wrong program goes about a problem. It is data, so that two mistakes can be made at once.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "hunt/model/flawed_search.hpp"
#include "hunt/test.hpp"

namespace gridroute::hunt {

/// How a strategy that searches from target to target chooses the next one.
enum class Tour : std::uint8_t { nearest_first, both_orders };
/// What it takes along from one search to the next.
enum class Handover : std::uint8_t { first_arrival, earliest_arrivals, cell_alone };

struct Legs {
  Tour tour;
  Handover handover;
};

/// It misreads the file, then the input, then the puzzle, and searches what it makes of them.
/// Without a flaw or legs, that search is right.
struct Strategy {
  std::vector<std::function<void(Problem&, language::StateMachine&)>> of_file{};
  std::vector<std::function<void(const Problem&, const problems::Puzzle&, Instance&)>> of_input{};
  std::vector<void (*)(problems::Puzzle&)> of_puzzle{};
  std::optional<Flaw> flaw{};
  std::optional<Legs> legs{};
  /// What `of_file` makes of the problem: see misread_file.
  std::shared_ptr<const Problem> file{};

  /// Must be called before the strategy is used.
  void misread_file(const Problem& problem);
};

/// Both at once; nothing if each replaces the same part of a program.
[[nodiscard]] std::optional<Strategy> combined(Strategy one, const Strategy& other);

}  // namespace gridroute::hunt
