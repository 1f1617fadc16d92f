// Formulas over numbers and cells. They have no effects, and no loop but over the map.
#pragma once

#include <array>
#include <cstdint>
#include <gridroute/grid.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "language/document.hpp"

namespace gridroute::language {

inline constexpr int kMaxDepth = 64;
/// Of one expression, with the formulas that it names written out.
inline constexpr std::size_t kMaxTerms = 16384;
/// The input's numbers and the state variables together.
inline constexpr int kMaxNames = 24;

/// Where the value of each name is kept.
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
  /// A file's own names begin here. They may hide those that follow them.
  kFirstName,
  kRow = kFirstName + kMaxNames,
  kCol,
  kToRow,
  kToCol,
  kPushes,
  kTime,
  /// Whether the route may end where it is.
  kEnded,
  // These have no value, and only say what is read: the map or a list, what a search has made of
  // the map, and the walker's own field.
  kWorld,
  kSearched,
  kDistance
};
inline constexpr std::array<std::string_view, kFirstName> kSlotNames{
    "from",  "to",   "way",   "dr",   "dc",      "wall",
    "cells", "cost", "start", "case", "reached", "best_cells"};

template <class Number>
using ValuesOf = std::array<Number, kWorld>;
using Values = ValuesOf<std::int64_t>;
/// For where a cell, or a number in the file, has a fraction.
using RealValues = ValuesOf<double>;
[[nodiscard]] RealValues as_real(const Values& values);

/// What `inf` comes to.
inline constexpr std::int64_t kEndless = INT64_MAX;

/// A set of slots.
using Slots = std::uint64_t;
[[nodiscard]] constexpr Slots bit(int slot) { return Slots{1} << slot; }
/// The place in hand, which for a move is the one that it leaves.
inline constexpr Slots kHere = bit(kRow) | bit(kCol);
inline constexpr Slots kPlaces = kHere | bit(kToRow) | bit(kToCol);
inline constexpr Slots kCellLeft = bit(kFrom) | kHere;
inline constexpr Slots kCellEntered = bit(kTo) | bit(kToRow) | bit(kToCol);
inline constexpr Slots kBothCells = kCellLeft | kCellEntered;
inline constexpr Slots kOfTheMove =
    kBothCells | bit(kWay) | bit(kDr) | bit(kDc) | bit(kWall) | bit(kPushes);
/// Any cell, by its place.
inline constexpr Slots kAnyCell = bit(kWorld) | bit(kSearched);
/// An expression that reads one of these needs a World.
inline constexpr Slots kOfTheMap = kBothCells | kAnyCell;

struct Vocabulary;
class World;

/// The names that there are, by slot, and those that an expression may read.
struct Scope {
  const std::vector<std::string>& names;
  Slots allowed = 0;
  /// The characters that may be quoted as cells; any, if it is empty.
  std::string_view cells{};
  bool takes_fractions = false;
  const Vocabulary* vocabulary = nullptr;
  /// It may come to a quoted word.
  bool takes_words = false;
};

/// A cell as a number: a digit is its own, and any other character is its code.
[[nodiscard]] constexpr std::int64_t value_of(char cell) {
  return cell >= '0' && cell <= '9' ? cell - '0' : cell;
}

[[nodiscard]] constexpr bool is_name_character(char character) {
  return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
         (character >= '0' && character <= '9') || character == '_';
}

/// Whether a file may not give the name to a field or a piece.
[[nodiscard]] bool is_built_in(std::string_view name);

class Expression {
 public:
  enum class Operation : std::uint8_t {
    constant,
    name,
    choose,
    either,
    both,
    equal,
    unequal,
    at_most,
    at_least,
    less,
    greater,
    add,
    subtract,
    multiply,
    divide,
    remainder,
    min,
    max,
    abs,
    bits,
    turns,
    // These are about the place in hand.
    row,
    col,
    here,
    open,
    border,
    plane,
    /// Of a list, or of a quoted word.
    item,
    letter,
    /// Its third operand, at the place that the first two give.
    within,
    // These take their first operand over the cells that meet their second.
    total,
    least,
    greatest
  };

  struct Term {
    Operation operation;
    /// A constant, a slot, or the number of a plane or of a word.
    std::int64_t value = 0;
    std::array<int, 3> operands{};
    int depth = 1;
    Slots reads = 0;
    /// A constant that has a fraction, in place of `value`.
    double real = 0;
    bool is_character = false;
    /// It is the word that `value` numbers.
    bool is_word = false;
    /// It, or a part of it, may divide by zero.
    bool may_fail = false;
    bool may_be_endless = false;

    [[nodiscard]] std::span<const int> parts() const;
  };

  explicit Expression(std::int64_t constant = 0);
  /// One of a World's planes, which depends on what it `reads`.
  [[nodiscard]] static Expression of_plane(int number, Slots reads, bool may_be_endless);
  /// A number, true, false, or the text from `offset` on. Throws InputError or LimitError.
  /// With `end`, more may follow it, and that is set to where.
  Expression(const Node& node, const Scope& scope, std::size_t offset = 0,
             std::size_t length = std::string::npos, std::size_t* end = nullptr);

  /// Results saturate. Throws InputError for a division by zero.
  [[nodiscard]] std::int64_t operator()(const Values& values, const World* world = nullptr) const;
  [[nodiscard]] double real(const RealValues& values, const World* world = nullptr) const;
  /// Row by row, whether each cell meets it.
  [[nodiscard]] std::vector<std::uint8_t> where(const Values& values, const World& world) const;
  /// For as many moves at once as there are `results`, which differ only in their two cells. It
  /// returns false, and they must be worked out one by one, if any part could fail or saturate.
  /// It must read nothing else of the map.
  [[nodiscard]] bool for_cells(const RealValues& values, const double* from, const double* to,
                               std::span<double> results) const;
  static constexpr std::size_t kMostAtOnce = 16;
  /// What it comes to, if the branch that is taken is quoted, or is `here`.
  [[nodiscard]] std::optional<std::string> word(const Values& values, const World* world) const;
  /// A copy in which each part that reads only the `fixed` names is worked out already.
  [[nodiscard]] Expression settled(const Values& values, Slots fixed, const World* world) const;

  /// Throws InputError, which quotes the expression and says where the file has it.
  [[noreturn]] void fail(const std::string& fault) const;
  [[nodiscard]] const std::string& text() const { return text_; }
  /// Each follows its operands.
  [[nodiscard]] std::span<const Term> terms() const { return terms_; }
  [[nodiscard]] Slots reads() const { return terms_.back().reads; }
  [[nodiscard]] bool may_be_endless() const { return terms_.back().may_be_endless; }
  [[nodiscard]] bool has_fraction() const;
  [[nodiscard]] bool has_words() const { return !words_.empty(); }
  /// The characters that it quotes, but for digits.
  [[nodiscard]] std::string quoted() const;
  /// Whether any of those is more than a result: a part of a sum, say.
  [[nodiscard]] bool computes_with_characters() const;
  /// Whether it is just that name plus 1.
  [[nodiscard]] bool is_successor_of(int slot) const;

  /// Adds all that it can tell of a cell, which `values` has as both the one left and the one
  /// entered: the value of each largest part that reads one of the two, and otherwise only what is
  /// `fixed`.
  template <class Number>
  void add_traits(const ValuesOf<Number>& values, const World* world, Slots fixed,
                  std::vector<Number>& traits) const;

  /// A copy in which each condition that reads none of the slots is met.
  [[nodiscard]] Expression only_about(Slots slots) const;
  [[nodiscard]] Expression plus(std::int64_t amount) const;
  /// Each number that something is compared with for size, and a copy in which it is moved.
  [[nodiscard]] std::vector<std::pair<std::int64_t, Expression>> with_moved_thresholds(
      std::int64_t amount) const;

 private:
  class Parser;
  template <class Number>
  struct Evaluator;

  [[nodiscard]] bool needs_reals(const World* world) const;

  std::vector<Term> terms_;
  std::vector<std::string> words_;
  std::string text_;
  Place place_;
};

/// The names of a file that are no single number.
struct Vocabulary {
  /// Each field, as a formula or as a plane.
  std::vector<std::pair<std::string, Expression>> fields{};
  /// Each piece, with the slot of its row. That of its column follows.
  std::vector<std::pair<std::string, int>> pieces{};
  /// The numbers of lists, which take an index.
  Slots listed = 0;
  Slots state = 0;
  /// The number of the first row, column and item.
  int first = 1;
};

}  // namespace gridroute::language
