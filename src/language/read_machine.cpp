#include <algorithm>
#include <cstdlib>

#include "language/sections.hpp"
#include "text/wording.hpp"

namespace gridroute::language {
namespace {

constexpr std::size_t kMaxMoves = 32;
constexpr std::size_t kMaxSlides = 8;
constexpr Slots kTwoCells = kBothCells | bit(kWay) | bit(kDr) | bit(kDc);

/// What a route does, in the order of By.
constexpr std::array<std::string_view, 11> kDefaultNames{
    "steps",  "steps", "jumps",         "waits",     "turns", "dashes",
    "slides", "jumps", "changes floor", "teleports", "jumps"};

std::vector<Cell> offsets_of(By by) {
  if (by == By::wait) return {{0, 0}};
  if (by == By::step || by == By::turn || by == By::dash || by == By::slide) {
    return {{0, 1}, {0, -1}, {1, 0}, {-1, 0}};
  }
  std::vector<Cell> offsets;
  for (int row = -2; row <= 2; ++row) {
    for (int col = -2; col <= 2; ++col) {
      const bool is_king = std::max(std::abs(row), std::abs(col)) == 1;
      if ((by == By::king && is_king) || (by == By::knight && std::abs(row * col) == 2)) {
        offsets.push_back({row, col});
      }
    }
  }
  return offsets;
}

class MachineReader {
 public:
  explicit MachineReader(Problem& problem) : problem_(problem), numbers_(input_slots(problem)) {}

  void read_variable(const Node& entry) {
    if (entry.type != Node::Type::table) {
      entry.fail(text::excerpt(entry.key) + " stands under [state], so it must be a variable, " +
                 "as in { values = 2 }");
    }
    entry.allow({"values", "start", "end", "about"});
    Variable variable{.name = entry.key, .slot = add_name(problem_, entry.key, entry.key_place)};
    const Node& values = entry.get("values");
    if (values.type == Node::Type::list) {
      variable.least = expression(values.pair()[0], numbers_);
      variable.most = expression(values.pair()[1], numbers_);
    } else {
      variable.most = expression(values, numbers_).plus(-1);
    }
    variable.start = optional(entry, "start", numbers_);
    variable.end = optional(entry, "end", numbers_);
    if (const Node* about = entry.find("about")) variable.about = text::printable(about->text());
    state_ |= bit(variable.slot);
    machine_.variables.push_back(std::move(variable));
  }

  void read_move(const Node& entry) {
    entry.allow({"by", "name", "length", "when", "while", "set", "cost", "cost-per-cell"});
    DeclaredMove move;
    read_by(entry.get("by"), move);
    const auto only_for = [&](std::string_view key, bool suits, const std::string& moves) {
      const Node* stray = suits ? nullptr : entry.find(key);
      if (stray != nullptr)
        throw FileError(text::excerpt(key) + " is for " + moves, stray->key_place);
    };
    only_for("length", move.by == By::dash || move.by == By::jump, "a dash or a jump");
    only_for("while", move.is_run(), "a dash or a slide");
    only_for("cost-per-cell", move.is_run(), "a dash or a slide");
    if (move.by == By::jump) static_cast<void>(entry.get("length"));

    const Node* name = entry.find("name");
    move.name = name != nullptr ? text::printable(name->text())
                                : std::string(kDefaultNames.at(static_cast<std::size_t>(move.by)));
    const Slots everything = numbers_ | state_ | kTwoCells | bit(kWall);
    move.length = optional(entry, "length", numbers_);
    move.when = optional(entry, "when", everything);
    move.goes_on = optional(entry, "while", numbers_ | kTwoCells);
    move.cost = optional(entry, "cost", everything);
    move.cost_per_cell = optional(entry, "cost-per-cell", everything);
    if (const Node* set = entry.find("set")) {
      std::vector<std::string_view> names;
      names.reserve(machine_.variables.size());
      for (const Variable& variable : machine_.variables) names.emplace_back(variable.name);
      for (const Node& change : set->table(names)) {
        move.sets.emplace_back(std::find(names.begin(), names.end(), change.key) - names.begin(),
                               expression(change, everything));
      }
    }
    machine_.moves.push_back(std::move(move));
    if (machine_.moves.size() > kMaxMoves || count(By::slide) > kMaxSlides) {
      throw LimitError("a file has at most " + std::to_string(kMaxMoves) + " moves, and " +
                       std::to_string(kMaxSlides) + " slides among them");
    }
  }

  StateMachine take() && {
    machine_.name = problem_.title;
    return std::move(machine_);
  }

 private:
  [[nodiscard]] std::size_t count(By by) const {
    return std::count_if(machine_.moves.begin(), machine_.moves.end(),
                         [&](const DeclaredMove& move) { return move.by == by; });
  }

  void read_by(const Node& by, DeclaredMove& move) const {
    if (by.type == Node::Type::list) {
      move.by = By::offsets;
      for (const Node& offset : by.items) {
        if (offset.type != Node::Type::list || offset.items.size() != 2) {
          offset.fail("an offset is [rows, columns], so a list of them is [[0, 2], [2, 0]]");
        }
        move.offsets.push_back({static_cast<int>(offset.items[0].integer(-kMaxSide, kMaxSide)),
                                static_cast<int>(offset.items[1].integer(-kMaxSide, kMaxSide))});
      }
      if (move.offsets.empty()) by.fail("the list of offsets is empty");
    } else {
      move.by = static_cast<By>(by.choice(
          {"step", "king", "knight", "wait", "turn", "dash", "slide", "jump", "floor", "portal"}));
      move.offsets = offsets_of(move.by);
    }
    if (move.by == By::floor && !problem_.has_floors()) {
      by.fail("the input has no floors; give them as in 'map L H W'");
    }
    if (move.by == By::portal && count(By::portal) > 0) by.fail("a file has one move by portal");
    const auto is_small = [](Cell offset) { return offset.row >= -1 && offset.row <= 1; };
    if (problem_.has_floors() &&
        (move.by == By::jump || !std::all_of(move.offsets.begin(), move.offsets.end(), is_small))) {
      by.fail("on a map with floors, a move spans at most one row");
    }
  }

  Expression expression(const Node& node, Slots allowed) {
    // Where the cells are numbers, the letters among them only stand in.
    const Cells& cells = problem_.cells;
    const bool takes_fractions = !problem_.has_input && (allowed & kBothCells) != 0;
    Expression made(node, {problem_.names, allowed,
                           cells.numerals.empty() ? std::string_view(cells.all) : "0123456789",
                           takes_fractions});
    machine_.reads |= made.reads();
    machine_.quoted += made.quoted();
    machine_.has_fractions |= made.has_fraction();
    return made;
  }
  std::optional<Expression> optional(const Node& table, std::string_view key, Slots allowed) {
    const Node* node = table.find(key);
    return node != nullptr ? std::optional(expression(*node, allowed)) : std::nullopt;
  }

  Problem& problem_;
  Slots numbers_;
  Slots state_ = 0;
  StateMachine machine_;
};

}  // namespace

void read_machine(const Node& file, Problem& problem) {
  MachineReader reader(problem);
  const Node* state = file.find("state");
  const Node* moves = file.find("move");
  if (state != nullptr) {
    for (const Node& entry : state->table()) reader.read_variable(entry);
  }
  if (moves != nullptr) {
    for (const Node& entry : moves->list()) reader.read_move(entry);
  }
  StateMachine machine = std::move(reader).take();
  if (!machine.variables.empty() && machine.moves.empty()) {
    state->fail("no move uses the state; add one under [[move]]");
  }
  problem.machine = std::make_shared<const StateMachine>(std::move(machine));
}

}  // namespace gridroute::language
