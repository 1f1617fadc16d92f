#include "hunt/diagnose/facts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/cells.hpp"
#include "core/costs.hpp"
#include "hunt/model/traits.hpp"

namespace gridroute::hunt {
namespace {

/// With more sorts of cell, they are numbers to compare, and not kinds to name.
constexpr std::size_t kMostSortsNamed = 16;

constexpr double kWeightOfAdvice = 1.4;

std::string name_of_cell(const Problem& problem, char cell) {
  return problem.cells.numerals.empty() ? fmt::format("'{}'", cell)
                                        : std::to_string(problem.cells.number_of(cell));
}

char character_at(const Instance& instance, Cell cell) {
  // A solid row parts the floors.
  return instance.rows[cell.row - cell.row / (rows_of(instance) / instance.floors + 1)][cell.col];
}

/// Empty for a cell that has no name of its own.
std::string ground_at(Model& model, Cell cell) {
  const Problem& problem = model.problem();
  const Grid& grid = model.puzzle().map.grid;
  const char character = character_at(model.instance(), cell);
  if (grid.terrain(cell) == Terrain::wall) return "a wall";
  if (grid.door(cell)) return "a door";
  if (grid.key(cell)) return "a key";
  if (grid.portal(cell)) return "a portal";
  const bool is_named = problem.cells.ground.size() <= kMostSortsNamed ||
                        problem.cells.ground.find(character) == std::string::npos;
  return is_named ? "a cell " + name_of_cell(problem, character) : "";
}

/// A verb, and then all else that can be said of the step. The first three follow well on another.
std::vector<std::string> phrases_of(Model& model, int from, const Edge& edge) {
  const StateGraph& graph = model.graph();
  const problems::Puzzle& puzzle = model.puzzle();
  const Walker& before = graph.walker(from);
  const Walker& after = graph.walker(edge.to);
  const Cell offset{after.cell.row - before.cell.row, after.cell.col - before.cell.col};
  const int move = graph.declared_move(edge.move).move;
  std::vector<std::string> said{move >= 0 ? model.problem().machine->moves[move].name
                                : graph.is_portal(edge.move) ? "takes a portal"
                                                             : "steps"};
  const auto say = [&](bool holds, std::string phrase) {
    if (holds) said.push_back(std::move(phrase));
  };
  const bool moves = offset != Cell{};
  const std::string left = ground_at(model, before.cell);
  const std::string entered = ground_at(model, after.cell);
  say(offset.row != 0, offset.row < 0 ? "up" : "down");
  say(offset.col != 0, offset.col < 0 ? "left" : "right");
  say(!entered.empty(), (moves ? "into " : "inside ") + entered);
  say(moves && !left.empty(), "out of " + left);
  say(offset.row != 0 && offset.col != 0, "at a slant");
  say(core::manhattan({}, offset) > 2, "three or more cells far");
  if (left.empty() && entered.empty()) {
    const auto number = [&](Cell cell) {
      return model.problem().cells.number_of(character_at(model.instance(), cell));
    };
    const auto rise = number(after.cell) - number(before.cell);
    say(true, rise > 0 ? "to a higher cell" : rise < 0 ? "to a lower cell" : "on the level");
  }
  say(after.cell.row == 0, "in the first row");
  say(after.cell.col == 0, "in the first column");
  say(after.cell.row + 1 == puzzle.map.grid.rows(), "in the last row");
  say(after.cell.col + 1 == puzzle.map.grid.cols(), "in the last column");
  say(from < graph.starts(), "as its first move");
  say(graph.is_finish(edge.to), "as its last move");
  say(before.breaks > 0, "after a break");
  say(before.breaks > 0 && before.breaks == puzzle.rules.breaks, "with no break left");
  say(after.breaks > before.breaks && after.breaks == puzzle.rules.breaks, "with its last break");
  say(before.keys != 0, "with a key");
  say(before.visited != 0, "after a target");
  if (core::heading_matters(puzzle.rules) && before.heading != Cell{} && moves) {
    say(true, after.heading == before.heading ? "straight on" : "after a turn");
    say(after.heading == Cell{-before.heading.row, -before.heading.col}, "straight back");
    say(after.run > 1, fmt::format("as step {} of a run", after.run));
  }
  for (std::size_t index = 0; puzzle.rule && index < puzzle.rule->variables().size(); ++index) {
    const language::Variable& variable = model.problem().machine->variables[index];
    if (variable.role != language::Variable::Role::declared) continue;
    const auto& digit = puzzle.rule->variables()[index];
    const std::int64_t value = digit.value(before.custom[0]);
    say(true, fmt::format("while '{}' is {}", variable.name, value));
    say(value + 1 == digit.least + digit.size,
        fmt::format("while '{}' is at its most", variable.name));
    say(true,
        fmt::format("and {} '{}'", value == digit.value(after.custom[0]) ? "keeps" : "changes",
                    variable.name));
  }
  return said;
}

/// Finds the clauses that hold of some step of every best route.
class NeededSteps {
 public:
  explicit NeededSteps(Model& model)
      : model_(model), graph_(model.graph()), steps_(steps_of_best_routes(model)) {
    phrases_.reserve(steps_.size());
    for (const BestStep& step : steps_) phrases_.push_back(phrases_of(model, step.from, step.edge));
  }

  void add_moves(Facts& facts) {
    std::set<std::string> tried;
    const std::vector<int>& route = model_.best_route();
    for (std::size_t index = 0; index < steps_.size(); ++index) {
      const auto from = std::ranges::find(route, steps_[index].from);
      if (route.end() - from < 2 || from[1] != steps_[index].edge.to) continue;
      // The verb or none, with up to two of the other phrases.
      const std::vector<std::string>& said = phrases_[index];
      for (std::size_t choice = 1; choice < 2 * said.size() * said.size(); ++choice) {
        const std::size_t one = choice / 2 / said.size();
        const std::size_t other = choice / 2 % said.size();
        const bool has_verb = choice % 2 == 1;
        if (one != 0 && one >= other) continue;
        std::string clause = "every best route " + (has_verb ? said[0] : "makes a move");
        for (const std::size_t phrase : {one, other})
          clause += phrase > 0 ? ' ' + said[phrase] : "";
        const auto shows = [&](std::size_t step) {
          const auto has = [&](std::size_t phrase) {
            return phrase == 0 || std::ranges::count(phrases_[step], said[phrase]) != 0;
          };
          return (!has_verb || phrases_[step][0] == said[0]) && has(one) && has(other);
        };
        if (tried.insert(clause).second && is_needed(shows)) facts[clause] = {graph_.cell(from[1])};
      }
    }
  }

  void add_later_arrival(Facts& facts, State part, const std::string& what) {
    const std::vector<std::int64_t>& costs = model_.distances();
    std::map<State, std::int64_t> least;
    for (int node = 0; node < std::ssize(costs); ++node) {
      if (costs[node] < 0) continue;
      std::int64_t& known =
          least.try_emplace(graph_.state(node) & ~part, costs[node]).first->second;
      known = std::min(known, costs[node]);
    }
    const auto is_later = [&](int node) { return costs[node] > least[graph_.state(node) & ~part]; };
    if (!is_needed([&](std::size_t step) { return is_later(steps_[step].edge.to); })) return;
    facts["every best route enters a cell that can be reached more cheaply but for " + what] = {
        graph_.cell(*std::ranges::find_if(model_.best_route(), is_later)),
        "A program that keeps one cost or one mark for a cell, whatever " + what +
            ", drops that arrival.",
        kWeightOfAdvice};
  }

 private:
  [[nodiscard]] bool is_needed(const auto& shows) const {
    std::vector<bool> is_reached(graph_.size());
    std::fill_n(is_reached.begin(), graph_.starts(), true);
    // Free steps make cycles, so one pass may not be enough.
    for (bool has_grown = true; std::exchange(has_grown, false);) {
      for (std::size_t index = 0; index < steps_.size(); ++index) {
        const auto& [from, edge] = steps_[index];
        if (!is_reached[from] || is_reached[edge.to] || shows(index)) continue;
        if (graph_.is_finish(edge.to)) return false;
        has_grown = is_reached[edge.to] = true;
      }
    }
    return true;
  }

  Model& model_;
  StateGraph& graph_;
  std::vector<BestStep> steps_;
  std::vector<std::vector<std::string>> phrases_;
};

void add_route_facts(Model& model, Facts& facts) {
  const problems::Puzzle& puzzle = model.puzzle();
  const std::vector<int>& route = model.best_route();
  const std::int64_t cost = model.cost().value_or(0);
  if (static_cast<double>(cost) >= puzzle.cost_cap) {
    facts[static_cast<double>(cost) == puzzle.cost_cap ? "the best route costs just the limit"
                                                       : "the best route is over the limit"];
  }
  if (route.size() == 1) {
    facts["the route needs no move"];
    return;
  }
  for (std::int64_t least = 1; least <= std::min<std::int64_t>(cost, 1000); ++least)
    facts[fmt::format("the best route costs {} or more", least)];
  const Attempt by_moves = model.attempt({.flaw = Flaw{.ignores_costs = true}}, {});
  if (by_moves.figure != model.figure()) {
    facts["a plain breadth-first search would not find the cheapest route"] = {
        {}, "The first arrival at a cell is then not final.", kWeightOfAdvice};
  }
  NeededSteps needed(model);
  needed.add_moves(facts);
  needed.add_later_arrival(facts, kHeadingBits | kRunBits, "the heading");
  needed.add_later_arrival(facts, kRunBits, "the length of the run");
  needed.add_later_arrival(facts, kBreakBits, "the breaks spent");
  needed.add_later_arrival(facts, kTargetBits | kKeyBits, "what has been collected");
  for (const auto& [name, about, variables] : model.problem().machine->parts()) {
    State bits = 0;
    for (std::uint32_t rest = variables; rest != 0; rest &= rest - 1)
      bits |= model.graph().variable_bits(std::countr_zero(rest));
    needed.add_later_arrival(facts, bits, "'" + name + "'");
  }
}

}  // namespace

Facts facts_of(const Problem& problem, const Instance& instance) {
  Facts facts;
  const auto note = [&](bool holds, const std::string& clause, const char* advice = "") {
    if (holds) facts[clause] = {{}, advice, *advice == '\0' ? 1 : kWeightOfAdvice};
  };
  const int rows = rows_of(instance) / instance.floors;
  const int cols = cols_of(instance);
  const char* const sides = "See whether it takes the rows for the columns anywhere.";
  note(rows != cols, "the map is not square", sides);
  note(rows > cols, "the map has more rows than columns", sides);
  note(rows < cols, "the map has more columns than rows", sides);
  note(rows == 1, "the map is a single row");
  note(cols == 1, "the map is a single column");
  note(std::min(rows, cols) == 1, "the map is one cell thin");
  if (rows > 1) facts["the map has more than one row"];
  note(instance.floors > 1, "the map has several floors");
  std::map<char, std::int64_t> counts;
  for (const std::string& row : instance.rows) {
    for (const char cell : row) ++counts[cell];
  }
  const std::string& all = problem.cells.all;
  for (const char cell : all.size() <= kMostSortsNamed ? all : "") {
    const std::string name = name_of_cell(problem, cell);
    note(true, (counts[cell] == 0 ? "the map has no cell " : "the map has a cell ") + name);
    note(counts[cell] > 1, "the map has several cells " + name);
    note(instance.rows[0][0] == cell, "the top left cell is " + name);
    note(instance.rows.back().back() == cell, "the bottom right cell is " + name);
    for (std::size_t index = 0; index < instance.numbers.size(); ++index) {
      note(counts[cell] < instance.numbers[index],
           fmt::format("the map has fewer than {} cells {}",
                       problem.names[problem.parameters[index].slot], name));
    }
  }
  for (std::size_t index = 0; index < instance.numbers.size(); ++index) {
    const std::string& name = problem.names[problem.parameters[index].slot];
    note(true, fmt::format("{} is {}", name, instance.numbers[index]));
    for (const int least : {1, 2, 3, 10})
      note(instance.numbers[index] >= least, fmt::format("{} is {} or more", name, least));
  }
  note(problem.gives_ends() && instance.start == instance.exit, "the start is the goal");
  return facts;
}

Facts facts_of(Model& model, const Mistakes& mistakes) {
  Facts facts = facts_of(model.problem(), model.instance());
  if (model.problem().has_end() && !model.cost()) facts["there is no route"];
  if (model.problem().has_end() && model.cost()) facts["there is a route"];
  if (model.cost()) add_route_facts(model, facts);
  // No best route shows a rule that a program breaks, or only bends.
  for (const MistakePtr& mistake : mistakes) {
    if (mistake->has_habits || mistake->attempt(model, 0).figure == model.figure()) continue;
    facts["the known mistake '" + mistake->id + "' would change the answer"] = {
        {},
        "So look at the same rule. That mistake is: " + mistake->explanation,
        1 / kWeightOfAdvice};
  }
  return facts;
}

std::string step_in_words(Model& model, int from, int to) {
  for (const Edge edge : model.graph().edges(from)) {
    if (edge.to != to) continue;
    std::string words;
    for (const std::string& phrase : phrases_of(model, from, edge)) {
      words += (words.empty() ? "" : " ") + phrase;
      if (phrase.starts_with("in") || phrase.starts_with("to ") || phrase.starts_with("on ")) break;
    }
    return words;
  }
  return "goes on";
}

}  // namespace gridroute::hunt
