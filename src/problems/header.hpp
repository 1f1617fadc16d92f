// The numbers that stand above a problem's rows, as Problem::header lays them out.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "formats/lines.hpp"
#include "problems/problem.hpp"

namespace gridroute::problems {

/// Rows and columns of the ends count from 1, as the judge writes them.
struct Header {
  formats::Number rows{};
  formats::Number cols{};
  formats::Number parameter{};
  formats::Number start_row{};
  formats::Number start_col{};
  formats::Number exit_row{};
  formats::Number exit_col{};

  /// The number that a letter of Problem::header stands for.
  [[nodiscard]] formats::Number& operator[](char letter);

  [[nodiscard]] Cell start() const;
  [[nodiscard]] Cell exit() const;
  [[nodiscard]] bool ends_input() const { return rows.value == 0 && cols.value == 0; }
};

/// Throws LimitError if an input that holds `cases` has no room for another.
void require_room_for_case(std::size_t cases);

/// A letter of Problem::header in words: "the number of rows".
[[nodiscard]] std::string field_name(const Problem& problem, char letter);

/// "the start's row must be 1 to 5, not 7".
[[nodiscard]] std::string out_of_range_text(std::string_view name, Range range, std::int64_t value);

}  // namespace gridroute::problems
