// Formulas over numbers. They have no loops and no effects, so every one ends at once.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "language/document.hpp"

namespace gridroute::language {

inline constexpr int kMaxDepth = 64;
/// The input's numbers and the state variables together.
inline constexpr int kMaxNames = 24;

/// Where the value of each name is kept. A file's own names follow these.
enum Slot : int {
  kFrom,
  kTo,
  kWay,
  kDr,
  kDc,
  kWall,
  kCells,
  kCost,
  kStart,
  kCase,
  kReached,
  kBestCells,
  kFirstName
};
inline constexpr std::array<std::string_view, kFirstName> kSlotNames{
    "from",  "to",   "way",   "dr",   "dc",      "wall",
    "cells", "cost", "start", "case", "reached", "best_cells"};

template <class Number>
using ValuesOf = std::array<Number, kFirstName + kMaxNames>;
using Values = ValuesOf<std::int64_t>;
/// For where a cell, or a number in the file, has a fraction.
using RealValues = ValuesOf<double>;
[[nodiscard]] RealValues as_real(const Values& values);

/// A set of slots.
using Slots = std::uint64_t;
[[nodiscard]] constexpr Slots bit(int slot) { return Slots{1} << slot; }
inline constexpr Slots kBothCells = bit(kFrom) | bit(kTo);

/// The names that there are, by slot, and those that an expression may read.
struct Scope {
  const std::vector<std::string>& names;
  Slots allowed = 0;
  /// The characters that may be quoted as cells; any, if it is empty.
  std::string_view cells{};
  bool takes_fractions = false;
};

/// A cell as a number: a digit is its own, and any other character is its code.
[[nodiscard]] constexpr std::int64_t value_of(char cell) {
  return cell >= '0' && cell <= '9' ? cell - '0' : cell;
}

[[nodiscard]] constexpr bool is_name_character(char character) {
  return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
         (character >= '0' && character <= '9') || character == '_';
}

class Expression {
 public:
  explicit Expression(std::int64_t constant = 0);
  /// A number, true, false, or the text from `offset` on. Throws InputError or LimitError.
  Expression(const Node& node, const Scope& scope, std::size_t offset = 0,
             std::size_t length = std::string::npos);

  /// Results saturate. Throws InputError for a division by zero.
  [[nodiscard]] std::int64_t operator()(const Values& values) const;
  [[nodiscard]] double real(const RealValues& values) const;
  /// For as many moves at once as there are `results`, which differ only in their two cells. It
  /// returns false, and they must be worked out one by one, if any part could fail or saturate.
  [[nodiscard]] bool for_cells(const RealValues& values, const double* from, const double* to,
                               std::span<double> results) const;
  static constexpr std::size_t kMostAtOnce = 16;
  /// The character that it comes to, if the branch that is taken is a quoted one; else '\0'.
  [[nodiscard]] char character(const Values& values) const;
  /// Throws InputError, which quotes the expression and says where the file has it.
  [[noreturn]] void fail(const std::string& fault) const;

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] Slots reads() const { return terms_.back().reads; }
  [[nodiscard]] bool has_fraction() const;
  /// The characters that it quotes, but for digits.
  [[nodiscard]] std::string quoted() const;
  /// Whether any of those is more than a result: a part of a sum, say.
  [[nodiscard]] bool computes_with_characters() const;
  /// Whether it is just that name plus 1.
  [[nodiscard]] bool is_successor_of(int slot) const;

  /// Adds all that it can tell of a cell, which `values` has as both `from` and `to`: the value of
  /// each largest part that reads one of the two, and otherwise only what is `fixed`.
  template <class Number>
  void add_traits(const ValuesOf<Number>& values, Slots fixed, std::vector<Number>& traits) const;

  /// A copy in which each condition that does not read the slot is met.
  [[nodiscard]] Expression only_about(int slot) const;
  [[nodiscard]] Expression plus(std::int64_t amount) const;
  /// Each number that something is compared with for size, and a copy in which it is moved.
  [[nodiscard]] std::vector<std::pair<std::int64_t, Expression>> with_moved_thresholds(
      std::int64_t amount) const;

 private:
  class Parser;
  enum class Operation : std::uint8_t;
  struct Term {
    Operation operation;
    /// A constant or a slot.
    std::int64_t value = 0;
    std::array<int, 3> operands{};
    int depth = 1;
    Slots reads = 0;
    /// A constant that has a fraction, in place of `value`.
    double real = 0;
    bool is_character = false;
    /// It, or a part of it, may divide by zero.
    bool may_fail = false;
  };

  template <class Number>
  [[nodiscard]] Number evaluate(const Term& term, const ValuesOf<Number>& values) const;
  template <class Number>
  [[nodiscard]] static Number combined(Operation operation, Number a, Number b);
  [[nodiscard]] static std::span<const int> operands_of(const Term& term);

  /// Each follows its operands.
  std::vector<Term> terms_;
  std::string text_;
  Place place_;
};

}  // namespace gridroute::language
