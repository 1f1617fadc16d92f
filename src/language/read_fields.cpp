// `fields` and `paint`, and the expressions and places that any part of a file may have.
#include <algorithm>

#include "language/sections.hpp"
#include "text/wording.hpp"

namespace gridroute::language {
namespace {

/// The list whose items have the row and the column that `node` names, as in "r c".
int list_of_cells(const Node& node, Problem& problem) {
  const std::string& text = node.text();
  const std::size_t space = std::min(text.find(' '), text.size());
  const int row = slot_of(problem, text.substr(0, space));
  const int col = slot_of(problem, text.substr(std::min(space + 1, text.size())));
  for (int index = 0; List & list : problem.layout.lists) {
    const auto has = [&](int slot) {
      return slot != kNoSlot && std::ranges::count(list.pattern, slot, &Piece::slot) != 0;
    };
    if (++index; !has(row) || !has(col) || row == col) continue;
    if (list.has_cells() && (list.row != row || list.col != col))
      node.fail("an item of a list names one cell");
    if (list.paints != '\0') node.fail("that list paints the map, so read its character instead");
    if (problem.has_floors()) node.fail("on a map with floors, a list cannot name cells");
    list.row = row;
    list.col = col;
    std::erase_if(list.values,
                  [&](const Parameter& value) { return value.slot == row || value.slot == col; });
    return index - 1;
  }
  node.fail(
      text::excerpt(node.key) +
      " takes the row and the column of a list's items, as in \"r c\" for the line 'N lines: r c'");
}

FieldDefinition read_listed_field(const Node& entry, Problem& problem) {
  entry.allow({"on", "value"});
  FieldDefinition field{.name = entry.key, .list = list_of_cells(entry.get("on"), problem)};
  if (const Node* value = entry.find("value")) {
    std::vector<std::string_view> names;
    for (const Parameter& number : problem.layout.lists[field.list].values)
      names.emplace_back(problem.names[number.slot]);
    field.value = static_cast<int>(value->choice(names));
  }
  return field;
}

FieldDefinition read_searched_field(const Node& entry, Formulas& formulas) {
  entry.allow(
      {"from", "over", "by", "length", "when", "while", "cost", "cost-per-cell", "take", "on"});
  if (formulas.problem.has_floors())
    entry.fail("on a map with floors, the only field of costs is 'distance'");
  const Slots others = std::exchange(formulas.machine.reads, 0);
  FieldDefinition field{.name = entry.key, .from = formulas.spots(entry.get("from"))};
  field.over = formulas.optional_spots(entry, "over");
  field.machine = read_field_move(entry, formulas);
  if (const Node* take = entry.find("take"))
    field.take =
        static_cast<FieldDefinition::Take>(take->choice({"least", "sum", "greatest", "count"}));
  field.reads = (formulas.machine.reads & formulas.problem.numbers) | bit(kSearched);
  formulas.machine.reads |= others | kAnyCell;
  return field;
}

}  // namespace

Scope Formulas::scope(Slots allowed) {
  // Where the cells are numbers, the letters among them only stand in.
  quotable_ = problem.cells.numerals.empty() ? problem.cells.all : "0123456789";
  for (const List& list : problem.layout.lists) quotable_ += list.letters;
  return {problem.names, allowed, quotable_, !problem.has_input && (allowed & kBothCells) != 0,
          &problem.vocabulary};
}

Expression Formulas::noted(Expression made) {
  machine.reads |= made.reads();
  if (problem.cells.numerals.empty()) machine.quoted += made.quoted();
  machine.has_fractions |= made.has_fraction();
  return made;
}

Expression Formulas::expression(const Node& node, Slots allowed) {
  return noted({node, scope(allowed)});
}

std::optional<Expression> Formulas::optional(const Node& table, std::string_view key,
                                             Slots allowed) {
  const Node* node = table.find(key);
  return node != nullptr ? std::optional(expression(*node, allowed)) : std::nullopt;
}

Spots Formulas::spots(const Node& node, Slots more) {
  machine.reads |= bit(kWorld);
  const Cells& cells = problem.cells;
  Node written = node;
  written.type = node.type == Node::Type::integer ? Node::Type::text : node.type;
  std::string& text = written.characters =
      node.type == Node::Type::integer ? std::to_string(node.number) : node.characters;
  const bool is_field = std::ranges::count(problem.vocabulary.fields, text,
                                           [](const auto& field) { return field.first; }) != 0;
  if (written.type == Node::Type::text && !text.empty() && !is_field && !is_built_in(text) &&
      text != "true") {
    // The cells themselves, as `cells` has them.
    if (text.size() == 3 && text[0] == '\'' && text[2] == '\'') text = {text[1]};
    std::string condition;
    if (node.type == Node::Type::integer ||
        (!cells.numerals.empty() && text.find_first_not_of("-0123456789") == std::string::npos)) {
      condition = "here == " + text;
    } else if (text.size() == 1 ||
               (cells.numerals.empty() && text.find_first_not_of(cells.all) == std::string::npos)) {
      for (const char cell : text)
        condition += (condition.empty() ? "here == '" : " || here == '") + std::string{cell} + "'";
    }
    if (!condition.empty()) {
      text = condition;
      // No name of the file may hide `here` in this.
      Scope plain = scope(cell());
      const std::vector<std::string> none;
      return {noted({written, {none, plain.allowed, plain.cells}})};
    }
  }

  std::size_t end = std::string::npos;
  Spots found{noted({node, scope(cell() | more), 0, std::string::npos, &end})};
  if (end >= node.characters.size()) return found;
  if (node.characters[end] == ',') ++end;
  if ((found.first.reads() & ~whole()) != 0 ||
      !(is_name_character(node.characters[end]) || node.characters[end] == ' ' ||
        node.characters[end] == '(')) {
    // As a condition, it then names its own fault.
    return {expression(node, cell() | more)};
  }
  found.col = noted({node, scope(whole()), end});
  return found;
}

std::optional<Spots> Formulas::optional_spots(const Node& table, std::string_view key) {
  const Node* node = table.find(key);
  return node != nullptr ? std::optional(spots(*node)) : std::nullopt;
}

void read_list_cells(const Node& file, Problem& problem) {
  const Node* paint = file.find("paint");
  for (const Node& entry : paint != nullptr ? paint->table() : std::vector<Node>()) {
    const Cells& cells = problem.cells;
    const std::size_t place = entry.key.size() == 1 && cells.numerals.empty()
                                  ? cells.all.find(entry.key)
                                  : std::string::npos;
    if (place == std::string::npos || entry.key[0] == cells.open[0])
      throw FileError(text::excerpt(entry.key) +
                          " must be one of the file's characters, and not the plain floor",
                      entry.key_place);
    List& list = problem.layout.lists[list_of_cells(entry, problem)];
    if (!list.values.empty() || !list.sets_length)
      entry.fail(
          "a list that paints has a length of its own, and only rows and columns; for more, use a "
          "field with 'on'");
    list.paints = entry.key[0];
    problem.vocabulary.listed &= ~(bit(list.row) | bit(list.col));
  }
  for (const char cell : problem.layout.style == RowStyle::blank ? problem.cells.all : "") {
    if (cell == problem.cells.open[0] ||
        std::ranges::count(problem.layout.lists, cell, &List::paints) != 0)
      continue;
    file.get("cells").fail("the map is blank, and no list paints " + text::excerpt({&cell, 1}));
  }
  const Node* fields = file.find("fields");
  for (const Node& entry : fields != nullptr ? fields->table() : std::vector<Node>()) {
    if (const Node* on = entry.type == Node::Type::table ? entry.find("on") : nullptr)
      list_of_cells(*on, problem);
  }
}

void read_fields(const Node& file, Formulas& formulas) {
  const Node* table = file.find("fields");
  if (table == nullptr) return;
  Problem& problem = formulas.problem;
  for (const Node& entry : table->table()) {
    require_new_name(problem, entry.key, entry.key_place, false);
    if (entry.type != Node::Type::table) {
      // What it reads counts where it is used.
      Expression formula(
          entry, formulas.scope(formulas.cell() | formulas.state() | kOfTheMove | bit(kDistance)));
      problem.vocabulary.fields.emplace_back(entry.key, std::move(formula));
      continue;
    }
    const bool is_listed = entry.find("on") != nullptr;
    const FieldDefinition& field = problem.fields.emplace_back(
        is_listed ? read_listed_field(entry, problem) : read_searched_field(entry, formulas));
    problem.vocabulary.fields.emplace_back(
        entry.key,
        Expression::of_plane(static_cast<int>(problem.fields.size()), field.reads, !is_listed));
  }
}

}  // namespace gridroute::language
