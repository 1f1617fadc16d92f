// The readers of a problem file's parts. Each relies on those above it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "language/document.hpp"
#include "language/problem.hpp"

namespace gridroute::language {

/// Reads the expressions that are about a map, and notes in the machine what they need of it.
class Formulas {
 public:
  explicit Formulas(Problem& file) : problem(file) {}

  Problem& problem;
  StateMachine machine{};

  /// The input's numbers and the map as a whole; and those with a cell in hand.
  [[nodiscard]] Slots whole() const { return problem.numbers | kAnyCell; }
  [[nodiscard]] Slots cell() const { return whole() | kHere; }
  /// All that changes as the walker goes.
  [[nodiscard]] Slots state() const { return problem.vocabulary.state | bit(kTime); }

  /// It lasts until the next call.
  [[nodiscard]] Scope scope(Slots allowed);
  Expression expression(const Node& node, Slots allowed);
  std::optional<Expression> optional(const Node& table, std::string_view key, Slots allowed);
  /// Characters, a row and a column, or a condition that may also read `more`.
  Spots spots(const Node& node, Slots more = 0);
  std::optional<Spots> optional_spots(const Node& table, std::string_view key);

 private:
  Expression noted(Expression made);

  std::string quotable_;
};

/// `input`, `cases`, `floors` and, in a file without them, the names in `limits`.
void read_layout(const Node& file, Problem& problem);
/// Narrows the file's `limits` and `counts` by the habits in `kept`. Returns those habits and the
/// promises.
[[nodiscard]] std::vector<Node> gather_promises(Node& file, HabitSet kept, Problem& problem);
/// `cells` and `counts`.
void read_cells(const Node& file, bool in_order, Problem& problem);
/// `paint`, and which numbers of each list name a cell.
void read_list_cells(const Node& file, Problem& problem);
/// The names in `state` and `pieces`. Follows `limits`.
void read_state_names(const Node& file, Formulas& formulas);
void read_fields(const Node& file, Formulas& formulas);
void impose_promises(const std::vector<Node>& promises, Formulas& formulas);
/// The rest of `state` and `pieces`, and `move`.
void read_machine(const Node& file, Formulas& formulas);
void read_answer(const Node& table, Formulas& formulas);

// What they share.

/// The move of a field, from those keys of a move that its table has.
[[nodiscard]] std::shared_ptr<const StateMachine> read_field_move(const Node& table,
                                                                  Formulas& formulas);
/// The slot of a name, or kNoSlot.
[[nodiscard]] int slot_of(const Problem& problem, std::string_view name);
/// Throws InputError unless it is a name, and means nothing else. A number or a variable
/// `may_hide` the names that only some files have a use for.
void require_new_name(const Problem& problem, std::string_view name, Place place, bool may_hide);
/// Returns the slot of a name that must be new.
int add_name(Problem& problem, std::string_view name, Place place);
int add_slot(Problem& problem, std::string name);
/// [least, most], of which the second may be `inf`; or one number for both.
[[nodiscard]] Range read_range(const Node& node, int least, int most);
/// The characters of a text in which "a-f" is a range.
[[nodiscard]] std::string characters_in(const Node& node, std::string_view text);

}  // namespace gridroute::language
