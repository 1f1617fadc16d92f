// What the judge promises about the cells of an input.
#pragma once

#include <optional>
#include <string>

#include "problems/problem.hpp"

namespace gridroute::problems {

struct Fault {
  Cell cell{};
  std::string cause{};
};

/// "the map has 1 'C' and needs 2".
[[nodiscard]] std::string mark_count_text(const Mark& mark, std::size_t count);

/// "unknown character 'x'; boj-2206 has 0 1".
[[nodiscard]] std::string unknown_character_text(const Problem& problem, char character);

/// Checks the characters, marks and corners of a rectangle of rows.
[[nodiscard]] std::optional<Fault> find_cell_fault(const Problem& problem,
                                                   const Instance& instance);

}  // namespace gridroute::problems
