// `promises` and `habits`: what holds of every input.
#include <algorithm>

#include "language/sections.hpp"
#include "text/wording.hpp"

namespace gridroute::language {
namespace {

constexpr std::size_t kMostHabits = 16;

enum class Word : std::uint8_t {
  route,
  open_ends,
  different_ends,
  border,
  in_order,
  square,
  no_loops,
  room,
  no_repeats
};

Word word_of(const Node& item) {
  return Word(item.choice({"route", "open ends", "different ends", "border", "in order", "square",
                           "no loops", "room at the ends", "no repeats"}));
}

/// Also checks the habit's form.
std::string words_for(const Node& habit) {
  if (habit.type == Node::Type::table) {
    habit.allow({"about", "limits", "counts", "corners", "every", "straight"});
    return text::printable(habit.get("about").text());
  }
  constexpr std::array kWords{"there is a route",
                              "the ends are open cells",
                              "the start is not the goal",
                              "walls line the edge of the map",
                              "the letters come in order, once each, and each key has its door",
                              "the map is square",
                              "the maze has no loops",
                              "the walker has room at both ends",
                              "no list names a cell twice"};
  return kWords.at(static_cast<std::size_t>(word_of(habit)));
}

void narrow(Node& file, const Node& table) {
  for (const Node& entry : table.table()) {
    Node* stated = nullptr;
    for (Node& section : file.items) {
      for (Node& item : section.items) {
        if (section.key == table.key && item.key == entry.key) stated = &item;
      }
    }
    if (stated == nullptr) {
      throw FileError("the file's " + text::excerpt(table.key) + " has no " +
                          text::excerpt(entry.key) + " to narrow",
                      entry.key_place);
    }
    const Range wide = read_range(*stated, -kAnyNumber, kAnyNumber);
    static_cast<void>(read_range(entry, wide.min, wide.max));
    if (entry.type == Node::Type::list && entry.pair()[1].type == Node::Type::infinity &&
        wide.max != kAnyNumber) {
      entry.fail("a habit cannot widen a range");
    }
    *stated = entry;
  }
}

void pin_to_corner(const Node& entry, Problem& problem) {
  const auto corner =
      static_cast<int>(entry.choice({"top left", "top right", "bottom left", "bottom right"}));
  for (Mark& mark : problem.cells.marks) {
    if (mark.characters != entry.key || entry.key.size() != 1 || mark.count.min != 1 ||
        mark.count.max != 1) {
      continue;
    }
    mark.corner = Cell{corner / 2, corner % 2};
    return;
  }
  throw FileError(text::excerpt(entry.key) + " is no mark that every map has once",
                  entry.key_place);
}

void lay_straight(const Node& entry, Problem& problem) {
  for (const char cell : characters_in(entry, entry.text())) {
    const auto mark = std::ranges::find(problem.cells.marks, std::string{cell}, &Mark::characters);
    if (mark == problem.cells.marks.end() || mark->count.min != mark->count.max ||
        problem.has_floors())
      entry.fail(text::excerpt({&cell, 1}) +
                 " needs one exact number in 'counts', and a map of one floor");
    mark->is_straight = true;
  }
}

void impose(const Node& item, Problem& problem) {
  const Word word = word_of(item);
  if (word == Word::route) problem.route = Promise::stated;
  problem.open_ends |= word == Word::open_ends;
  problem.different_ends |= word == Word::different_ends;
  problem.border |= word == Word::border;
  problem.no_loops |= word == Word::no_loops;
  problem.room_at_ends |= word == Word::room;
  problem.no_repeats |= word == Word::no_repeats;
  if ((word == Word::border || word == Word::no_loops) &&
      (problem.cells.wall == '\0' || problem.has_floors())) {
    item.fail(text::excerpt(item.text()) + " needs walls, and a map of one floor");
  }
  if (word != Word::square) return;
  problem.square = true;
  problem.rows = problem.cols = {std::max(problem.rows.min, problem.cols.min),
                                 std::min(problem.rows.max, problem.cols.max)};
  if (problem.rows.min > problem.rows.max) item.fail("the limits allow no square map");
}

}  // namespace

std::vector<Node> gather_promises(Node& file, HabitSet kept, Problem& problem) {
  std::vector<Node> promises;
  if (const Node* list = file.find("promises")) promises = list->list();
  for (const Node& promise : promises) {
    if (promise.type == Node::Type::table) promise.allow({"about", "corners", "every", "straight"});
    static_cast<void>(words_for(promise));
  }
  const Node* list = file.find("habits");
  for (const Node& habit : list != nullptr ? list->list() : std::vector<Node>{}) {
    // Without a route the judge has no answer at all, so that habit is never set aside.
    if (habit.characters == "route") {
      problem.route = Promise::customary;
      continue;
    }
    if (problem.habits.size() == kMostHabits) {
      throw LimitError("a file has at most " + std::to_string(kMostHabits) + " habits");
    }
    const bool is_kept = (kept >> problem.habits.size() & 1) != 0;
    problem.habits.push_back(words_for(habit));
    if (!is_kept) continue;
    promises.push_back(habit);
    for (const Node& part : habit.items) {
      if (part.key == "limits" || part.key == "counts") narrow(file, part);
    }
  }
  return promises;
}

void impose_promises(const std::vector<Node>& promises, Formulas& formulas) {
  Problem& problem = formulas.problem;
  for (const Node& item : promises) {
    if (item.type != Node::Type::table) impose(item, problem);
    for (const Node& part : item.type == Node::Type::table ? item.items : std::vector<Node>()) {
      for (const Node& entry : part.key == "corners" ? part.table() : std::vector<Node>())
        pin_to_corner(entry, problem);
      if (part.key == "straight") lay_straight(part, problem);
      if (part.key != "every") continue;
      const Expression holds(part, formulas.scope(formulas.cell()));
      const Slots late = bit(kSearched) | (problem.sought ? bit(problem.sought->number.slot) : 0);
      problem.assurances.push_back(
          {words_for(item), holds, (holds.reads() & late) != 0 || problem.has_floors()});
    }
  }
}

}  // namespace gridroute::language
