#include <algorithm>
#include <cstdlib>

#include "language/sections.hpp"
#include "text/wording.hpp"

namespace gridroute::language {
namespace {

constexpr std::size_t kMaxMoves = 32;
constexpr std::size_t kMaxSlides = 8;
constexpr Slots kTwoCells = kOfTheMove & ~(bit(kWall) | bit(kPushes));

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
  /// Adds to `machine`. Its moves may read `state`.
  MachineReader(Formulas& formulas, StateMachine& machine, Slots state)
      : formulas_(formulas), machine_(machine), state_(state) {}

  void read_variable(const Node& entry, Variable& variable) {
    const Node& values = entry.get("values");
    if (values.type == Node::Type::list) {
      variable.least = expression(values.pair()[0], numbers_);
      variable.most = expression(values.pair()[1], numbers_);
    } else {
      variable.most = expression(values, numbers_).plus(-1);
    }
    variable.start = optional(entry, "start", numbers_);
    variable.end = optional(entry, "end", numbers_);
  }

  void read_piece(const Node& entry, MovingPiece& piece) {
    piece.start = formulas_.spots(entry.get("start"));
    constexpr std::array<std::optional<Cell>, 4> kFollows{std::nullopt, Cell{1, 1}, Cell{1, -1},
                                                          Cell{-1, -1}};
    piece.follows =
        kFollows.at(entry.get("moves").choice({"pushed", "along", "mirrored", "opposite"}));
    piece.shares = formulas_.optional_spots(entry, "shares");
    piece.avoids = formulas_.optional_spots(entry, "avoids");
  }

  void read_move(const Node& entry) {
    DeclaredMove move{.offsets = offsets_of(By::step)};
    if (const Node* by = entry.find("by")) read_by(*by, move);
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
    const Slots everything =
        numbers_ | state_ | kTwoCells | bit(kWall) | (machine_.pieces.empty() ? 0 : bit(kPushes));
    move.length = optional(entry, "length", problem_.numbers);
    move.when = optional(entry, "when", everything);
    move.goes_on = optional(entry, "while", numbers_ | kTwoCells);
    move.cost = optional(entry, "cost", everything);
    move.cost_per_cell = optional(entry, "cost-per-cell", everything);
    if (const Node* set = entry.find("set")) {
      std::vector<std::string_view> names;
      names.reserve(machine_.variables.size());
      for (const Variable& variable : machine_.variables) {
        if (variable.role == Variable::Role::declared) names.emplace_back(variable.name);
      }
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

 private:
  [[nodiscard]] std::size_t count(By by) const {
    return std::count_if(machine_.moves.begin(), machine_.moves.end(),
                         [&](const DeclaredMove& move) { return move.by == by; });
  }

  void read_by(const Node& by, DeclaredMove& move) const {
    if (by.type == Node::Type::list) {
      move.by = By::offsets;
      move.offsets.clear();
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
    const auto is_pushed = [](const MovingPiece& piece) { return !piece.follows; };
    if (!machine_.pieces.empty() && (move.by == By::dash || move.by == By::portal))
      by.fail("a piece cannot go with a dash or a portal");
    if (move.by == By::slide && std::ranges::any_of(machine_.pieces, is_pushed))
      by.fail("a slide cannot push a piece");
    if (move.by == By::portal && count(By::portal) > 0) by.fail("a file has one move by portal");
    const auto is_small = [](Cell offset) { return offset.row >= -1 && offset.row <= 1; };
    if (problem_.has_floors() &&
        (move.by == By::jump || !std::all_of(move.offsets.begin(), move.offsets.end(), is_small))) {
      by.fail("on a map with floors, a move spans at most one row");
    }
  }

  Expression expression(const Node& node, Slots allowed) {
    return formulas_.expression(node, allowed);
  }

  std::optional<Expression> optional(const Node& table, std::string_view key, Slots allowed) {
    return formulas_.optional(table, key, allowed);
  }

  Formulas& formulas_;
  const Problem& problem_ = formulas_.problem;
  StateMachine& machine_;
  Slots numbers_ = formulas_.whole();
  Slots state_;
};

const std::vector<Node>& entries_of(const Node& file, std::string_view key) {
  static const std::vector<Node> kNone;
  const Node* table = file.find(key);
  return table != nullptr ? table->table() : kNone;
}

std::string about_of(const Node& entry, const std::string& otherwise) {
  const Node* about = entry.find("about");
  return about != nullptr ? text::printable(about->text()) : otherwise;
}

}  // namespace

void read_state_names(const Node& file, Formulas& formulas) {
  Problem& problem = formulas.problem;
  std::vector<Variable>& variables = formulas.machine.variables;
  for (const Node& entry : entries_of(file, "state")) {
    if (entry.type != Node::Type::table) {
      entry.fail(text::excerpt(entry.key) + " stands under [state], so it must be a variable, " +
                 "as in { values = 2 }");
    }
    entry.allow({"values", "start", "end", "about"});
    variables.push_back(
        {entry.key, about_of(entry, ""), add_name(problem, entry.key, entry.key_place)});
  }
  for (const Node& entry : entries_of(file, "pieces")) {
    entry.allow({"start", "moves", "shares", "avoids", "about"});
    require_new_name(problem, entry.key, entry.key_place, false);
    if (problem.has_floors()) entry.fail("a piece cannot go with floors");
    if (formulas.machine.pieces.size() == kMaxPieces)
      throw LimitError("a file has at most " + std::to_string(kMaxPieces) + " pieces");
    formulas.machine.pieces.push_back({entry.key, static_cast<int>(variables.size())});
    problem.vocabulary.pieces.emplace_back(entry.key, static_cast<int>(problem.names.size()));
    for (const auto& [part, role] :
         {std::pair(".row", Variable::Role::piece_row), {".col", Variable::Role::piece_col}}) {
      variables.push_back({.name = entry.key + part,
                           .about = about_of(entry, "where it is"),
                           .slot = add_slot(problem, entry.key + part),
                           .role = role});
    }
  }
  for (const Variable& variable : variables) problem.vocabulary.state |= bit(variable.slot);
}

void read_machine(const Node& file, Formulas& formulas) {
  StateMachine& machine = formulas.machine;
  MachineReader reader(formulas, machine, formulas.state());
  for (std::size_t index = 0; const Node& entry : entries_of(file, "state"))
    reader.read_variable(entry, machine.variables[index++]);
  for (std::size_t index = 0; const Node& entry : entries_of(file, "pieces"))
    reader.read_piece(entry, machine.pieces[index++]);
  const Node* moves = file.find("move");
  for (const Node& entry : moves != nullptr ? moves->list() : std::vector<Node>()) {
    entry.allow({"by", "name", "length", "when", "while", "set", "cost", "cost-per-cell"});
    static_cast<void>(entry.get("by"));
    reader.read_move(entry);
  }
  if (!entries_of(file, "state").empty() && machine.moves.empty())
    file.get("state").fail("no move uses the state; add one under [[move]]");
  if ((machine.reads & bit(kTime)) != 0) {
    machine.variables.push_back(
        {.name = "time", .about = "the cost so far", .slot = kTime, .role = Variable::Role::time});
    machine.reads |= bit(kWorld);
  }
  if (machine.end) machine.variables.push_back({.slot = kEnded, .role = Variable::Role::ended});
  if (!machine.variables.empty() && machine.moves.empty())
    reader.read_move({.type = Node::Type::table});
  machine.name = formulas.problem.title;
}

std::shared_ptr<const StateMachine> read_field_move(const Node& table, Formulas& formulas) {
  StateMachine machine{.name = table.key};
  const auto is_of_move = [](const Node& entry) {
    return entry.key != "from" && entry.key != "over" && entry.key != "take";
  };
  if (std::ranges::any_of(table.items, is_of_move))
    MachineReader(formulas, machine, 0).read_move(table);
  machine.reads = formulas.machine.reads;
  machine.has_fractions = formulas.machine.has_fractions;
  return std::make_shared<const StateMachine>(std::move(machine));
}

}  // namespace gridroute::language
