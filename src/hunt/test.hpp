// One input for a program, and its right answer.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <gridroute/solve.hpp>

#include "problems/problem.hpp"

namespace gridroute::hunt {

using problems::Instance;
using problems::Problem;

/// Why an input was chosen.
enum class Source : std::uint8_t { mistake, hard, edge, large, tiny, random, given };

inline constexpr std::array<std::string_view, 7> kSourceNames{"mistake", "hard",   "edge", "large",
                                                              "tiny",    "random", "given"};

[[nodiscard]] constexpr std::string_view name_of(Source source) {
  return kSourceNames[static_cast<std::size_t>(source)];
}

struct Test {
  /// More than one only where the problem has many cases.
  std::vector<Instance> cases{};
  Source source = Source::random;
};

/// How many inputs came from each source.
struct Coverage {
  std::array<std::int64_t, kSourceNames.size()> inputs{};

  std::int64_t cases = 0;
  /// The rows and columns of the largest map.
  Cell largest{};

  void add(const Test& test);
  void add(const Coverage& other);
  [[nodiscard]] std::int64_t total() const;
  /// "12 aimed at known mistakes, 3 edge cases, ...".
  [[nodiscard]] std::string describe() const;
};

/// A least cost, or nothing for no route. Every judge problem has whole costs.
using Cost = std::optional<std::int64_t>;

[[nodiscard]] int rows_of(const Instance& instance);
[[nodiscard]] int cols_of(const Instance& instance);
[[nodiscard]] int cells_of(const Instance& instance);
[[nodiscard]] int cells_of(const Test& test);

[[nodiscard]] std::uint64_t fingerprint(const Instance& instance);
[[nodiscard]] std::uint64_t fingerprint(const Test& test);

/// Ignores a cap on the cost.
[[nodiscard]] Cost least_cost_of(const problems::Puzzle& puzzle, Solver& solver);
[[nodiscard]] Cost least_cost_of(const Problem& problem, const Instance& instance, Solver& solver);

/// Whether an instance of this cost keeps the problem's promise of a route, if there is one.
[[nodiscard]] bool keeps_promise(const Problem& problem, Cost cost);

/// Whether it keeps all the promises that take a search.
[[nodiscard]] bool keeps_promises(const Problem& problem, const Instance& instance, Solver& solver);

[[nodiscard]] inline bool answer_reads(const Problem& problem, int slot) {
  return problem.answer && problem.answer->reads(slot);
}

/// Whether the parameter at this position is a cap on the cost.
[[nodiscard]] bool caps_cost(const Problem& problem, std::size_t parameter);

/// The built-in rules as declared, with every number of the input at its upper limit.
[[nodiscard]] Rules greatest_rules(const Problem& problem);

}  // namespace gridroute::hunt
