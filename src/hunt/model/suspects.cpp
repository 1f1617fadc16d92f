#include "hunt/model/suspects.hpp"

#include <algorithm>
#include <utility>

namespace gridroute::hunt {
namespace {

using language::By;
using language::DeclaredMove;
using language::Expression;
using language::StateMachine;
using language::Variable;

constexpr std::size_t kMostOffsetsSuspected = 8;

/// "goes ahead" becomes "goes-ahead".
std::string slug(std::string name) {
  std::replace(name.begin(), name.end(), ' ', '-');
  return name;
}

const char* direction(int amount) { return amount > 0 ? "too-large" : "too-small"; }

/// Whether the variable only ever goes up by one.
bool is_counter(const StateMachine& machine, int variable) {
  bool counts = false;
  for (const DeclaredMove& move : machine.moves) {
    for (const auto& [changed, value] : move.sets) {
      if (changed != variable) continue;
      if (!value.is_successor_of(machine.variables[variable].slot)) return false;
      counts = true;
    }
  }
  return counts;
}

class Suspects {
 public:
  Suspects(const Problem& problem, Mistakes& mistakes)
      : problem_(problem), machine_(*problem.machine), mistakes_(mistakes) {}

  void add_all() {
    for (const language::StatePart& part : machine_.parts()) forget(part);
    for (int index = 0; index < std::ssize(machine_.moves); ++index) miss(index);
    for (int index = 0; index < std::ssize(machine_.variables); ++index) misuse(index);
    for (const int amount : {1, -1}) {
      shift_numbers(amount);
      shift_rules(amount);
      for (int index = 0; index < std::ssize(machine_.moves); ++index) shift_move(index, amount);
    }
  }

 private:
  void add(std::string id, std::string explanation, bool has_habits, Strategy strategy) {
    strategy.misread_file(problem_);
    mistakes_.push_back(std::make_shared<Mistake>(
        Mistake{std::move(id), std::move(explanation), has_habits, std::move(strategy)}));
  }

  /// The right search, of a file that `change(problem, machine)` has altered.
  void add_misreading(std::string id, std::string explanation,
                      const std::function<void(Problem&, StateMachine&)>& change) {
    add(std::move(id), std::move(explanation), false, {.of_file = {change}});
  }

  static std::string words_for(const auto& variable) {
    return "'" + variable.name + "'" + (variable.about.empty() ? "" : " (" + variable.about + ")");
  }

  void forget(const language::StatePart& part) {
    add("forgets-" + part.name,
        "The visited state lacks " + words_for(part) +
            ". The first arrival at a cell shuts out a later one with another value, which may be "
            "the only one that can go on well.",
        true, {.flaw = Flaw{.forgets_variables = part.variables}});
  }

  void misuse(int index) {
    const Variable& variable = machine_.variables[index];
    if (variable.role != Variable::Role::declared) return;
    add_misreading("ignores-" + variable.name,
                   "The route does not carry " + words_for(variable) + " along: it never changes.",
                   [=](Problem&, StateMachine& machine) {
                     machine.variables[index].end.reset();
                     for (DeclaredMove& move : machine.moves) {
                       std::erase_if(move.sets,
                                     [&](const auto& set) { return set.first == index; });
                     }
                   });
    if (variable.end) {
      add_misreading(
          "ends-with-any-" + variable.name,
          "The route may end whatever the value of " + words_for(variable) + ".",
          [=](Problem&, StateMachine& machine) { machine.variables[index].end.reset(); });
    }
    if (!is_counter(machine_, index) || variable.end) return;
    covered_ |= variable.most.reads();
    add_misreading(
        "exact-budget",
        "Only routes that take " + words_for(variable) +
            " to its limit are accepted. The goal counts with any amount spent.",
        [=](Problem&, StateMachine& machine) { machine.variables[index].end = variable.most; });
    for (const int amount : {1, -1}) {
      add_misreading(std::string("budget-") + direction(amount),
                     "The budget for " + words_for(variable) + " is off by one: " +
                         (amount > 0 ? "the route may spend one more than allowed."
                                     : "its last unit is never spent."),
                     [=](Problem&, StateMachine& machine) {
                       machine.variables[index].most = variable.most.plus(amount);
                     });
    }
  }

  void miss(int index) {
    const DeclaredMove& move = machine_.moves[index];
    const auto skipping = [index](std::optional<Cell> offset) {
      const auto skips = [index, offset](const StateGraph& graph, int option) {
        const language::DeclaredRule::OwnMove own = graph.declared_move(option);
        return own.move == index && own.offset == offset.value_or(own.offset);
      };
      return Strategy{.flaw = Flaw{.skips = skips}};
    };
    if (machine_.moves.size() > 1 || problem_.has_mark(Kind::portal)) {
      add("never-" + slug(move.name),
          "The move '" + move.name + "' is missing: the route never makes it.", false,
          skipping({}));
    }
    if (move.offsets.size() < 2 || move.offsets.size() > kMostOffsetsSuspected ||
        (move.by != By::knight && move.by != By::king && move.by != By::offsets)) {
      return;
    }
    for (const Cell offset : move.offsets) {
      add("incomplete-" + slug(move.name),
          "The move '" + move.name + "' lacks one of its offsets: " + std::to_string(offset.row) +
              " rows and " + std::to_string(offset.col) + " columns.",
          false, skipping(offset));
    }
  }

  static std::string off_by_one(const std::string& subject, int amount) {
    return subject + " is off by one: the program takes it for one " +
           (amount > 0 ? "more." : "less.");
  }

  void shift_numbers(int amount) {
    for (const auto& setting : problem_.rules.amounts) {
      if (has_own_mistakes(setting.option->name)) covered_ |= setting.value.reads();
    }
    language::Slots used = machine_.reads;
    for (const auto& setting : problem_.rules.amounts) used |= setting.value.reads();
    if (const auto& cap = problem_.answer.value().at_most) used |= cap->reads();
    for (std::size_t index = 0; index < problem_.parameters.size(); ++index) {
      const int slot = problem_.parameters[index].slot;
      if ((used & ~covered_ & language::bit(slot)) == 0) continue;
      add(problem_.names[slot] + "-" + direction(amount), off_by_one(problem_.names[slot], amount),
          false, {.of_input = {[=](const Problem&, const problems::Puzzle&, Instance& input) {
                    input.numbers[index] += amount;
                  }}});
    }
  }

  static bool has_own_mistakes(std::string_view rule) {
    return rule == "breaks" || rule == "max-run";
  }

  /// A number of the input is suspected under its own name.
  static bool can_shift(const std::optional<Expression>& number, int amount, std::int64_t least) {
    return number && number->reads() == 0 && (*number)({}) >= least - amount;
  }

  void shift_rules(int amount) {
    for (std::size_t index = 0; index < problem_.rules.amounts.size(); ++index) {
      const auto& [option, value, width] = problem_.rules.amounts[index];
      const std::string key(option->name);
      if (has_own_mistakes(key) || width ||
          !can_shift(value, amount, key.ends_with("cost") ? 0 : 1))
        continue;
      add_misreading(key + "-" + direction(amount),
                     off_by_one("'" + key + " = " + value.text() + "'", amount),
                     [=](Problem& problem, StateMachine&) {
                       Expression& shifted = problem.rules.amounts[index].value;
                       shifted = shifted.plus(amount);
                     });
    }
    if (const auto& cap = problem_.answer.value().at_most; can_shift(cap, amount, 0)) {
      add_misreading(std::string("at-most-") + direction(amount),
                     off_by_one("'at-most = " + cap.value().text() + "'", amount),
                     [=](Problem& problem, StateMachine&) {
                       problem.answer.value().at_most = cap.value().plus(amount);
                     });
    }
  }

  void shift_move(int index, int amount) {
    const DeclaredMove& move = machine_.moves[index];
    const auto add_shifted = [&](const std::string& key, const std::string& subject,
                                 std::optional<Expression> DeclaredMove::*field,
                                 const Expression& shifted) {
      add_misreading(
          slug(move.name) + "-" + key + "-" + direction(amount),
          off_by_one("In the move '" + move.name + "', " + subject, amount),
          [=](Problem&, StateMachine& machine) { machine.moves[index].*field = shifted; });
    };
    for (const auto& [key, field] : {std::pair{std::string("length"), &DeclaredMove::length},
                                     {"cost", &DeclaredMove::cost},
                                     {"cost-per-cell", &DeclaredMove::cost_per_cell}}) {
      const std::optional<Expression>& number = move.*field;
      if (!can_shift(number, amount, 0)) continue;
      add_shifted(key, "'" + key + " = " + number.value().text() + "'", field,
                  number.value().plus(amount));
    }
    for (const auto field : {&DeclaredMove::when, &DeclaredMove::goes_on}) {
      const std::optional<Expression>& condition = move.*field;
      if (!condition) continue;
      for (const auto& [threshold, shifted] : condition->with_moved_thresholds(amount)) {
        add_shifted("limit",
                    "the " + std::to_string(threshold) + " of \"" + condition->text() + "\"", field,
                    shifted);
      }
    }
  }

  const Problem& problem_;
  const StateMachine& machine_;
  Mistakes& mistakes_;
  /// The numbers that are budgets, and are suspected as such.
  language::Slots covered_ = 0;
};

}  // namespace

void add_suspects(const Problem& problem, Mistakes& mistakes) {
  Suspects(problem, mistakes).add_all();
}

}  // namespace gridroute::hunt
