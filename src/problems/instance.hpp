// What the judge promises about the cells of an input.
#pragma once

#include <optional>
#include <string>

#include "problems/problem.hpp"

namespace gridroute::problems {

struct Violation {
  Cell cell{};
  std::string cause{};
  /// It lies in where the exit is, and not in what the cell holds.
  bool is_of_exit = false;
};

/// An instance's cells in one block. Throws InputError if the rows are ragged, or LimitError.
class FlatCells {
 public:
  FlatCells(const Problem& problem, const Instance& instance);
  [[nodiscard]] language::WrittenCells written() const {
    return {{characters_.data(), static_cast<int>(characters_.size() / cols_),
             static_cast<int>(cols_), cols_},
            numbers_};
  }

 private:
  std::size_t cols_;
  std::string characters_;
  std::vector<double> numbers_;
};

/// What a promise that takes no search sees of an instance, whose lists must be sound.
[[nodiscard]] language::World plain_world(const Problem& problem, const Instance& instance);

/// "the map has 1 'C' and needs 2".
[[nodiscard]] std::string mark_count_text(const Mark& mark, std::size_t count);

/// "unknown character 'x'; boj-2206 has 0 1".
[[nodiscard]] std::string unknown_character_text(const Problem& problem, char character);

/// "unknown number 12; ...".
[[nodiscard]] std::string unknown_number_text(const Problem& problem, std::int64_t number);

/// The cell as an input has it.
[[nodiscard]] std::string cell_text(const Problem& problem, char cell);

/// The walker's rows and columns.
[[nodiscard]] Cell body_of(const Problem& problem, const Instance& instance);
/// The cells that it covers at those of `fixed_ends`; some may be off the map.
[[nodiscard]] std::vector<Cell> covered_at_ends(const Problem& problem, const Instance& instance);
/// Whether the cells that have the character lie side by side, in one row or one column.
[[nodiscard]] bool lies_straight(const Instance& instance, char character);

/// The corners and given cells on which the route starts and ends.
[[nodiscard]] std::vector<Cell> fixed_ends(const Problem& problem, const Instance& instance);

/// Checks the characters, marks and ends of a rectangle of rows.
[[nodiscard]] std::optional<Violation> find_cell_fault(const Problem& problem,
                                                       const Instance& instance);

/// The cell of a mark that has a corner.
[[nodiscard]] Cell corner_cell(const Problem& problem, const Instance& instance, Cell corner);

/// Cells without which the others have no loop; marks only if they form one by themselves.
[[nodiscard]] std::vector<Cell> loop_closers(const Problem& problem, const Instance& instance);

}  // namespace gridroute::problems
