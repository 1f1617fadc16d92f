// A problem file as a whole, and its smaller parts.
#include <algorithm>

#include "core/options.hpp"
#include "language/sections.hpp"
#include "text/wording.hpp"

namespace gridroute::language {
namespace {

/// An end that two numbers of the input are there to give, as in "r c", or else a formula, which is
/// read later. `taken` holds the numbers that mean something already.
End end_at(const Node& node, const Node* limits, const Problem& problem, Slots& taken) {
  const std::string& text = node.characters;
  const std::size_t space = text.find(' ');
  const auto is_free_name = [&](const std::string& name) {
    const int slot = slot_of(problem, name);
    const bool is_size =
        slot != kNoSlot && (slot == problem.layout.rows || slot == problem.layout.cols);
    return !name.empty() && name[0] > '9' && std::ranges::all_of(name, is_name_character) &&
           !is_size && (limits == nullptr || limits->find(name) == nullptr);
  };
  if (space == std::string::npos || !is_free_name(text.substr(0, space)) ||
      !is_free_name(text.substr(space + 1)))
    return {End::Place::formula};
  End end{End::Place::given};
  std::vector<std::string_view> free;
  for (int slot = kFirstName; slot < std::ssize(problem.names); ++slot) {
    if ((problem.layout.written & ~taken & bit(slot)) != 0) free.emplace_back(problem.names[slot]);
  }
  for (const std::size_t part : {0, 1}) {
    const std::string name = part == 0 ? text.substr(0, space) : text.substr(space + 1);
    const int slot = end.slots.at(part) = slot_of(problem, name);
    if (slot == kNoSlot || (problem.layout.written & ~taken & bit(slot)) == 0) {
      throw FileError(
          "the input has no unused number " + text::excerpt(name) + advice_for(name, free),
          node.place_at(part == 0 ? 0 : space + 1));
    }
    taken |= bit(slot);
  }
  return end;
}

void read_trip(const Node* trip, const Node* limits, Problem& problem, Slots& taken) {
  const bool marks_start = problem.has_mark(Kind::start);
  const bool marks_goal = problem.has_mark(Kind::goal) || problem.cells.marks_both_ends;
  const Node* from = nullptr;
  const Node* to = nullptr;
  if (trip != nullptr) {
    trip->allow({"from", "to", "counted-from", "return"});
    from = trip->find("from");
    to = trip->find("to");
    if (const Node* first = trip->find("counted-from")) {
      problem.vocabulary.first = problem.counted_from = static_cast<int>(first->integer(0, 1));
    }
    if (const Node* returns = trip->find("return")) problem.returns = returns->flag();
    if (from != nullptr && marks_start) from->fail("the cells mark the start already");
    if (to != nullptr && marks_goal) to->fail("the cells mark the goal already");
    if (problem.returns && (to != nullptr || marks_goal)) {
      trip->fail("a route that returns has no other goal");
    }
    for (const Mark& mark : problem.cells.marks) {
      if (problem.returns && mark.kind == Kind::start && mark.count.max > 1) {
        trip->fail("a route that returns has one start");
      }
    }
  }
  problem.from = from != nullptr ? end_at(*from, limits, problem, taken)
                                 : End{marks_start ? End::Place::marked : End::Place::corner};
  const bool is_unmarked = problem.from.is(End::Place::corner) && !problem.has_end();
  problem.to = to == nullptr ? End{is_unmarked ? End::Place::corner : End::Place::marked}
               : to->characters == "border"   ? End{End::Place::border}
               : to->characters == "farthest" ? End{End::Place::farthest}
                                              : end_at(*to, limits, problem, taken);
  if (problem.has_floors() && (problem.gives_ends() || problem.to.is(End::Place::border))) {
    trip->fail("on a map with floors, the ends are corners or marks");
  }
}

void read_formula_ends(const Node& file, Formulas& formulas) {
  Problem& problem = formulas.problem;
  if (problem.from.is(End::Place::formula))
    problem.from.spots = formulas.spots(file.get("trip").get("from"));
  if (!problem.to.is(End::Place::formula)) return;
  problem.to.spots = formulas.spots(file.get("trip").get("to"), formulas.state());
  if ((problem.to.spots.reads() & formulas.state()) == 0) return;
  problem.to.place = End::Place::state;
  formulas.machine.end = problem.to.spots.first;
}

Parameter read_parameter(const Node& entry, int slot, const Scope& scope) {
  const std::vector<Node>& range = entry.pair();
  Parameter parameter{slot, {range[0], scope}, {range[1], scope}};
  if ((parameter.least.reads() | parameter.most.reads()) == 0 &&
      parameter.least({}) > parameter.most({})) {
    range[1].fail("the range runs backwards");
  }
  return parameter;
}

void read_sought(const Node& file, Problem& problem) {
  for (const std::string_view key : {"least", "greatest"}) {
    const Node* table = file.find(key);
    if (table == nullptr) continue;
    if (problem.sought || table->table().size() != 1)
      table->fail("a file seeks one number, as in least = { K = [0, 100] }");
    const Node& entry = table->items[0];
    const int slot = add_name(problem, entry.key, entry.key_place);
    problem.sought = {read_parameter(entry, slot, {problem.names, problem.numbers}),
                      key == "least"};
    problem.numbers |= bit(slot);
  }
}

void read_limits(const Node& limits, Problem& problem, Slots sizes, Slots taken) {
  Layout& layout = problem.layout;
  for (const auto& size : layout.fixed) sizes &= ~bit(size.first);
  std::vector<std::string_view> keys{"cells"};
  if (problem.has_many_cases()) keys.emplace_back("cases");
  for (int slot = kFirstName; slot < std::ssize(problem.names); ++slot) {
    if ((taken & ~sizes & bit(slot)) == 0) keys.emplace_back(problem.names[slot]);
  }
  static_cast<void>(limits.table(keys));
  for (const auto& [slot, range] : {std::pair{layout.rows, &problem.rows},
                                    {layout.cols, &problem.cols},
                                    {layout.floors, &problem.floors}}) {
    if (const auto size = layout.fixed.find(slot); size != layout.fixed.end()) {
      *range = {size->second, size->second};
      continue;
    }
    if (slot == kNoSlot || (!problem.has_input && !limits.find(problem.names[slot]))) continue;
    *range = read_range(limits.get(problem.names[slot]), 1, kMaxSide);
  }
  if (const Node* cells = limits.find("cells")) {
    const Range range = read_range(*cells, 1, kMaxCells);
    problem.area = {range.min, range.max};
  }
  if (const Node* cases = limits.find("cases"))
    problem.case_count = read_range(*cases, 0, kMaxCases);
  Slots known = sizes | bit(kCells);
  for (const auto& size : layout.fixed) known |= bit(size.first);
  for (int slot = kFirstName; slot < std::ssize(problem.names); ++slot) {
    if (((taken | problem.vocabulary.listed) & bit(slot)) != 0) continue;
    const Parameter parameter =
        read_parameter(limits.get(problem.names[slot]), slot, {problem.names, known});
    const auto counted =
        std::ranges::find(layout.lists, slot, [](const List& list) { return list.length.slot; });
    (counted != layout.lists.end() ? counted->length : problem.parameters.emplace_back()) =
        parameter;
    known |= bit(slot);
  }
  for (List& list : layout.lists) {
    for (Parameter& value : list.values) {
      const Node& entry = limits.get(problem.names[value.slot]);
      if (list.form == List::Form::word) {
        list.letters = characters_in(entry, entry.text());
      } else {
        value = read_parameter(entry, value.slot, {problem.names, known});
      }
    }
  }
}

std::uint32_t keys_named(const Node& entry, const Cells& cells) {
  std::string keys;
  for (const auto& [kind, characters] : cells.kinds) keys += kind == Kind::key ? characters : "";
  std::uint32_t named = 0;
  for (const char key : characters_in(entry, entry.text())) {
    if (keys.find(key) == std::string::npos) entry.fail(text::excerpt({&key, 1}) + " is no key");
    named |= 1U << keys.find(key);
  }
  return named;
}

void read_rules(const Node& table, Problem& problem) {
  std::vector<std::string_view> keys{"arrive"};
  for (const core::Option& option : core::kOptions) {
    if (option.is_rule()) keys.push_back(option.name);
  }
  Settings& settings = problem.rules;
  Rules& rules = settings.fixed;
  static_cast<void>(table.table(keys));
  for (const core::Option& option : core::kOptions) {
    const Node* entry = table.find(option.name);
    if (entry == nullptr) continue;
    if (!option.is_rule()) {
      settings.arrive = static_cast<Direction>(entry->choice(option.choices()));
    } else if (option.type == core::Type::budget && entry->characters == "unlimited") {
      option.set(rules, kInfinity);
    } else if (const auto size = option.type == core::Type::size
                                     ? core::read_size(entry->characters)
                                     : std::nullopt) {
      rules.walker_size = *size;
    } else if (option.type == core::Type::size && entry->type == Node::Type::list) {
      const Scope numbers{problem.names, problem.numbers};
      settings.amounts.push_back(
          {&option, {entry->pair()[0], numbers}, Expression(entry->pair()[1], numbers)});
    } else if (option.is_number() || option.type == core::Type::size) {
      if (entry->type == Node::Type::integer)
        static_cast<void>(entry->integer(static_cast<std::int64_t>(option.least), kAnyNumber));
      settings.amounts.push_back({&option, {*entry, {problem.names, problem.numbers}}});
    } else if (option.type == core::Type::choice) {
      option.set(rules, static_cast<double>(entry->choice(option.choices())));
    } else {
      option.set(rules, option.type == core::Type::flag ? std::uint32_t{entry->flag()}
                                                        : keys_named(*entry, problem.cells));
    }
    if (rules.average_costs || rules.diagonal == Diagonal::octile ||
        rules.diagonal == Diagonal::sixteen || rules.pace != Pace::even)
      entry->fail("a problem's costs are whole numbers; give this rule as an option instead");
  }
  const Node* turn = table.find("turn-cost");
  if (turn != nullptr && rules.diagonal != Diagonal::none &&
      (turn->type != Node::Type::integer || turn->number % 2 != 0)) {
    turn->fail(
        "a problem's costs are whole numbers, and an eighth of a turn costs half of this; "
        "give an even number");
  }
}

void read_judge(const Node& table, Problem& problem) {
  constexpr int kMostSeconds = 3600;
  table.allow({"seconds", "extra-time", "function", "part"});
  Judge& judge = problem.judge;
  for (const Node& entry : table.items) {
    if (entry.key == "seconds") judge.seconds = static_cast<int>(entry.integer(1, kMostSeconds));
    if (entry.key == "extra-time") judge.extra_time = entry.flag();
    if (entry.key == "part") judge.part = static_cast<int>(entry.integer(1, 2));
    if (entry.key == "part" && problem.has_many_cases()) entry.fail("a part has one case");
    if (entry.key != "function") continue;
    // The name goes into source code, so it must be nothing but a name.
    const std::string& name = judge.function = entry.text();
    if (name.empty() || name[0] <= '9' ||
        !std::all_of(name.begin(), name.end(), is_name_character)) {
      entry.fail(text::excerpt(name) + " is no name of a function");
    }
    const Layout& layout = problem.layout;
    const auto is_json = [&](const Line& line) {
      if (line[0].list < 0) return line.size() == 1 || line[0].literal == '[';
      const List::Form form = layout.lists[line[0].list].form;
      return form == List::Form::json || form == List::Form::word;
    };
    if (!(layout.is_json() || layout.style == RowStyle::blank) || problem.has_many_cases() ||
        !std::all_of(layout.before.begin(), layout.before.end(), is_json) ||
        !std::all_of(layout.after.begin(), layout.after.end(), is_json)) {
      entry.fail("a function takes one case: a map of 'lists' or 'strings', numbers, and lists");
    }
  }
}

Problem read_file(Node file, std::string id, HabitSet kept) {
  const Node* format = file.find("format");
  if (format != nullptr && format->integer(1, kAnyNumber) != 1) {
    format->fail("this release reads format 1; the file needs a later one");
  }
  file.allow({"format",   "title",  "task",    "input", "cases",    "limits", "cells", "counts",
              "promises", "habits", "judge",   "trip",  "answer",   "rules",  "state", "move",
              "floors",   "paint",  "blocked", "least", "greatest", "fields", "pieces"});
  if (format == nullptr) file.fail("the file must begin with 'format = 1'");

  Problem problem{.id = std::move(id)};
  problem.names.assign(kSlotNames.begin(), kSlotNames.end());
  const Node* title = file.find("title");
  problem.title = title != nullptr ? text::printable(title->text()) : problem.id;
  if (const Node* task = file.find("task")) {
    problem.task = task->text();
    std::replace(problem.task.begin(), problem.task.end(), '\n', ' ');
    problem.task = text::printable(problem.task.erase(problem.task.find_last_not_of(' ') + 1));
  }
  for (const char* key : {"cases", "floors", "paint", "answer", "promises", "habits", "judge"}) {
    if (file.find(key) != nullptr) static_cast<void>(file.get("input"));
  }

  const Words substance{"input", "cells", "trip", "rules", "move", "blocked", "pieces"};
  problem.is_blank =
      std::ranges::none_of(substance, [&](auto key) { return file.find(key) != nullptr; });

  read_layout(file, problem);
  const std::vector<Node> promises = gather_promises(file, kept, problem);
  const auto orders = [](const Node& promise) { return promise.characters == "in order"; };
  read_cells(file, std::any_of(promises.begin(), promises.end(), orders), problem);
  const Layout& layout = problem.layout;
  const Slots sizes =
      bit(layout.rows) | bit(layout.cols) | (problem.has_floors() ? bit(layout.floors) : 0);
  Slots taken = sizes;
  read_list_cells(file, problem);
  Slots of_items = problem.vocabulary.listed;
  for (const List& list : layout.lists) {
    const Slots cell = list.has_cells() ? bit(list.row) | bit(list.col) : 0;
    taken |= cell;
    of_items |= cell;
  }
  read_trip(file.find("trip"), file.find("limits"), problem, taken);
  if (file.find("limits") != nullptr || (problem.has_input && layout.fixed.size() < 2)) {
    read_limits(file.get("limits"), problem, sizes, taken);
  } else if (problem.has_input) {
    read_limits({.type = Node::Type::table, .key = "limits", .place = file.place}, problem, sizes,
                taken);
  }
  problem.numbers =
      ((bit(static_cast<int>(problem.names.size())) - bit(kFirstName)) & ~of_items) | bit(kCells);
  read_sought(file, problem);
  if (const Node* judge = file.find("judge")) read_judge(*judge, problem);
  if (const Node* rules = file.find("rules")) read_rules(*rules, problem);

  Formulas formulas(problem);
  read_state_names(file, formulas);
  read_fields(file, formulas);
  impose_promises(promises, formulas);
  problem.blocked = formulas.optional_spots(file, "blocked");
  read_formula_ends(file, formulas);
  read_machine(file, formulas);
  if (const Node* answer = file.find("answer")) read_answer(*answer, formulas);
  problem.machine = std::make_shared<const StateMachine>(std::move(formulas.machine));
  return problem;
}

}  // namespace

int slot_of(const Problem& problem, std::string_view name) {
  const auto found = std::find(problem.names.begin(), problem.names.end(), name);
  return found == problem.names.end() ? kNoSlot : static_cast<int>(found - problem.names.begin());
}

void require_new_name(const Problem& problem, std::string_view name, Place place, bool may_hide) {
  const auto refuse = [&](const char* why) { throw FileError(text::excerpt(name) + why, place); };
  if (name.empty() || name[0] <= '9' || !std::all_of(name.begin(), name.end(), is_name_character)) {
    refuse(" is no name: that is a letter, and then letters, digits and _");
  }
  const Words reserved{"min", "max", "abs", "turns", "true", "false", "moves", "cases"};
  const int known = slot_of(problem, name);
  const auto has_it = [&](const auto& entry) { return entry.first == name; };
  if (known >= kFirstName || std::ranges::any_of(problem.vocabulary.fields, has_it) ||
      std::ranges::any_of(problem.vocabulary.pieces, has_it))
    refuse(" is the name of something else in this file");
  if (known != kNoSlot || (!may_hide && is_built_in(name)) ||
      std::find(reserved.begin(), reserved.end(), name) != reserved.end()) {
    refuse(" has a meaning in every file; choose another name");
  }
}

int add_name(Problem& problem, std::string_view name, Place place) {
  require_new_name(problem, name, place, true);
  return add_slot(problem, std::string(name));
}

int add_slot(Problem& problem, std::string name) {
  if (problem.names.size() == kFirstName + kMaxNames) {
    throw LimitError("a file has at most " + std::to_string(kMaxNames) + " numbers and variables");
  }
  problem.names.push_back(std::move(name));
  return static_cast<int>(problem.names.size()) - 1;
}

Range read_range(const Node& node, int least, int most) {
  const auto end = [&](const Node& item, int from) {
    return item.type == Node::Type::infinity ? most : static_cast<int>(item.integer(from, most));
  };
  if (node.type == Node::Type::integer) return {end(node, least), end(node, least)};
  const auto first = static_cast<int>(node.pair()[0].integer(least, most));
  return {first, end(node.pair()[1], first)};
}

Problem read_problem(std::string_view utf8, std::string id, HabitSet kept) {
  const Node file = read_document(utf8);
  Problem problem = read_file(file, std::move(id), kept);
  // A fault in a habit is one of the file, whether or not the habit is in use.
  if (!problem.habits.empty()) static_cast<void>(read_file(file, {}, ~HabitSet{0}));
  problem.source = utf8;
  return problem;
}

}  // namespace gridroute::language
