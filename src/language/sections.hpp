// The readers of a problem file's parts. Each relies on those above it.
#pragma once

#include "language/document.hpp"
#include "language/problem.hpp"

namespace gridroute::language {

/// `input`, `cases` and, in a file without them, the names in `limits`.
void read_layout(const Node& file, Problem& problem);
/// Narrows the file's `limits` and `counts` by the habits in `kept`. Returns those habits and the
/// promises.
[[nodiscard]] std::vector<Node> gather_promises(Node& file, HabitSet kept, Problem& problem);
/// `cells` and `counts`.
void read_cells(const Node& file, bool in_order, Problem& problem);
/// Follows `limits`.
void impose_promises(const std::vector<Node>& promises, Problem& problem);
/// `state` and `move`.
void read_machine(const Node& file, Problem& problem);

// What they share.

/// The slot of a name, or kNoSlot.
[[nodiscard]] int slot_of(const Problem& problem, std::string_view name);
/// Returns the slot of a name that must be new.
int add_name(Problem& problem, std::string_view name, Place place);
/// The input's numbers and `cells`, until the state is read.
[[nodiscard]] Slots input_slots(const Problem& problem);
/// [least, most], of which the second may be `inf`; or one number for both.
[[nodiscard]] Range read_range(const Node& node, int least, int most);
/// The characters of a text in which "a-f" is a range.
[[nodiscard]] std::string characters_in(const Node& node, std::string_view text);

}  // namespace gridroute::language
