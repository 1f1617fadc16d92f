// A problem file as a whole, and its smaller parts.
#include <algorithm>

#include "core/options.hpp"
#include "language/sections.hpp"
#include "text/wording.hpp"

namespace gridroute::language {
namespace {

constexpr Slots kOutcome = bit(kCost) | bit(kStart) | bit(kReached) | bit(kBestCells);

/// "r c". `taken` holds the numbers that mean something already.
End given_end(const Node& node, const Problem& problem, Slots& taken) {
  const std::string& text = node.text();
  const std::size_t space = text.find(' ');
  if (space == std::string::npos) {
    const std::array<std::string_view, 2> places{"border", "farthest"};
    node.fail(text::excerpt(node.key) + " names a row and a column of the input, as in \"r c\"" +
              (node.key == "to" ? ", or a place" + advice_for(text, places) : ""));
  }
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

void read_trip(const Node* trip, Problem& problem, Slots& taken) {
  const bool marks_start = problem.has_mark(Kind::start);
  const bool marks_goal = problem.has_mark(Kind::goal) || problem.cells.marks_both_ends;
  const Node* from = nullptr;
  const Node* to = nullptr;
  if (trip != nullptr) {
    trip->allow({"from", "to", "counted-from", "return"});
    from = trip->find("from");
    to = trip->find("to");
    if (const Node* first = trip->find("counted-from")) {
      problem.counted_from = static_cast<int>(first->integer(0, 1));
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
  problem.from = from != nullptr ? given_end(*from, problem, taken)
                                 : End{marks_start ? End::Place::marked : End::Place::corner};
  const bool is_unmarked = problem.from.is(End::Place::corner) && !problem.has_end();
  problem.to = to == nullptr            ? End{is_unmarked ? End::Place::corner : End::Place::marked}
               : to->text() == "border" ? End{End::Place::border}
               : to->text() == "farthest" ? End{End::Place::farthest}
                                          : given_end(*to, problem, taken);
  if (problem.has_floors() && (problem.gives_ends() || problem.to.is(End::Place::border))) {
    trip->fail("on a map with floors, the ends are corners or marks");
  }
}

void read_limits(const Node& limits, Problem& problem, Slots sizes, Slots taken) {
  const Layout& layout = problem.layout;
  std::vector<std::string_view> keys{"cells"};
  if (problem.has_many_cases()) keys.emplace_back("cases");
  for (int slot = kFirstName; slot < std::ssize(problem.names); ++slot) {
    if ((taken & ~sizes & bit(slot)) == 0) keys.emplace_back(problem.names[slot]);
  }
  static_cast<void>(limits.table(keys));
  for (const auto& [slot, range] : {std::pair{layout.rows, &problem.rows},
                                    {layout.cols, &problem.cols},
                                    {layout.floors, &problem.floors}}) {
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
  for (int slot = kFirstName; slot < std::ssize(problem.names); ++slot) {
    if ((taken & bit(slot)) != 0) continue;
    const std::vector<Node>& range = limits.get(problem.names[slot]).pair();
    const Parameter& added = problem.parameters.emplace_back(
        Parameter{slot, {range[0], {problem.names, known}}, {range[1], {problem.names, known}}});
    if ((added.least.reads() | added.most.reads()) == 0 && added.least({}) > added.most({})) {
      range[1].fail("the range runs backwards");
    }
    known |= bit(slot);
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
    } else if (option.is_number() || option.type == core::Type::size) {
      if (entry->type == Node::Type::integer)
        static_cast<void>(entry->integer(static_cast<std::int64_t>(option.least), kAnyNumber));
      settings.amounts.push_back({&option, {*entry, {problem.names, input_slots(problem)}}});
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

Wording read_wording(const Node& node, const Scope& scope) {
  const std::string& text = node.text();
  Wording wording{{{}}};
  for (std::size_t at = 0; at < text.size(); ++at) {
    Wording::Part& part = wording.parts.back();
    const bool is_brace = text[at] == '{' || text[at] == '}';
    if (!is_brace || text[at + 1] == text[at]) {
      if ((text[at] >= 0 && text[at] < ' ' && text[at] != '\n' && text[at] != '\t')) {
        throw FileError("an answer has no control characters", node.place_at(at));
      }
      part.text += text[is_brace ? ++at : at];
      continue;
    }
    const std::size_t end = text.find('}', at);
    if (end == std::string::npos || end == at) {
      throw FileError("a brace without its partner; write two for one as text", node.place_at(at));
    }
    part.is_moves = text.substr(at, end - at) == "{moves" && (scope.allowed & bit(kCost)) != 0;
    if (part.is_moves) {
      const auto is_gap = [&](std::size_t index) {
        return index >= text.size() || text[index] <= ' ';
      };
      if (wording.has_moves || !is_gap(at - 1) || !is_gap(end + 1)) {
        throw FileError("{moves} stands once, as a word of its own", node.place_at(at));
      }
      wording.has_moves = true;
    } else {
      wording.reads |= part.hole.emplace(node, scope, at + 1, end - at - 1).reads();
      if (part.hole->computes_with_characters() ||
          part.hole->quoted().find(' ') != std::string::npos) {
        throw FileError(
            "in an answer, a quoted character is a visible one to print, as in {cost > 9 ? 'y' : "
            "'n'}",
            node.place_at(at));
      }
    }
    wording.parts.emplace_back();
    at = end;
  }
  if (text.find_first_not_of(" \t\n") == std::string::npos) node.fail("the answer is empty");
  std::string& last = wording.parts.back().text;
  last.erase(last.find_last_not_of('\n') + 1);
  return wording;
}

void read_answer(const Node& table, Problem& problem, Slots numbers) {
  table.allow({"found", "none", "at-most"});
  Answer& answer = problem.answer.emplace();
  const Node& found = table.get("found");
  answer.found = read_wording(found, {problem.names, numbers | kOutcome | bit(kCase)});
  const Node* none = table.find("none");
  answer.none =
      none != nullptr ? read_wording(*none, {problem.names, bit(kCase)}) : Wording{{{"-1"}}};
  if (const Node* cap = table.find("at-most"))
    answer.at_most.emplace(*cap, Scope{problem.names, numbers});

  const auto has_letter = [](const DeclaredMove& move) {
    return move.by == By::step || move.is_run();
  };
  const std::vector<DeclaredMove>& moves = problem.machine->moves;
  if (answer.found.has_moves &&
      (problem.rules.fixed.diagonal != Diagonal::none ||
       problem.rules.fixed.shape != CellShape::square || problem.has_mark(Kind::portal) ||
       !std::all_of(moves.begin(), moves.end(), has_letter))) {
    found.fail("{moves} has the letters U, D, L and R, so every move must go to a cell beside");
  }
  if (answer.needs_no_goal() && problem.to.is(End::Place::corner)) problem.to = {};
  if (!answer.needs_no_goal() && problem.from.is(End::Place::given) && !problem.has_end())
    problem.to = {End::Place::corner};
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
    const auto is_json = [](const Line& line) {
      return line.size() == 1 || line[0].literal == '[';
    };
    const Layout& layout = problem.layout;
    if (!layout.is_json() || problem.has_many_cases() ||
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
  file.allow({"format", "title", "task", "input", "cases", "limits", "cells", "counts", "promises",
              "habits", "judge", "trip", "answer", "rules", "state", "move"});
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
  for (const char* key : {"cases", "answer", "promises", "habits", "judge"}) {
    if (file.find(key) != nullptr) static_cast<void>(file.get("input"));
  }

  const Words substance{"input", "cells", "trip", "rules", "move"};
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
  read_trip(file.find("trip"), problem, taken);
  if (problem.has_input || file.find("limits") != nullptr) {
    read_limits(file.get("limits"), problem, sizes, taken);
  }
  impose_promises(promises, problem);
  if (const Node* judge = file.find("judge")) read_judge(*judge, problem);
  if (const Node* rules = file.find("rules")) read_rules(*rules, problem);
  const Slots numbers = input_slots(problem);
  read_machine(file, problem);
  if (const Node* answer = file.find("answer")) read_answer(*answer, problem, numbers);
  return problem;
}

}  // namespace

int slot_of(const Problem& problem, std::string_view name) {
  const auto found = std::find(problem.names.begin(), problem.names.end(), name);
  return found == problem.names.end() ? kNoSlot : static_cast<int>(found - problem.names.begin());
}

int add_name(Problem& problem, std::string_view name, Place place) {
  const auto refuse = [&](const char* why) { throw FileError(text::excerpt(name) + why, place); };
  if (name.empty() || name[0] <= '9' || !std::all_of(name.begin(), name.end(), is_name_character)) {
    refuse(" is no name: that is a letter, and then letters, digits and _");
  }
  const Words reserved{"min", "max", "abs", "turns", "true", "false", "moves", "cases"};
  const int known = slot_of(problem, name);
  if (known >= kFirstName) refuse(" is the name of something else in this file");
  if (known != kNoSlot || std::find(reserved.begin(), reserved.end(), name) != reserved.end()) {
    refuse(" has a meaning in every file; choose another name");
  }
  if (problem.names.size() == Values{}.size()) {
    throw LimitError("a file has at most " + std::to_string(kMaxNames) + " numbers and variables");
  }
  problem.names.emplace_back(name);
  return static_cast<int>(problem.names.size()) - 1;
}

Slots input_slots(const Problem& problem) {
  return (bit(static_cast<int>(problem.names.size())) - bit(kFirstName)) | bit(kCells);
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
