// The state and the moves that a file declares.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <gridroute/grid.hpp>

#include "language/world.hpp"

namespace gridroute::language {

struct Variable {
  /// Only the first is declared as a variable, and the rule works the others out.
  enum class Role : std::uint8_t { declared, piece_row, piece_col, time, ended };

  std::string name{};
  std::string about{};
  int slot = 0;
  Expression least{};
  Expression most{};
  /// `least`, if there is none.
  std::optional<Expression> start{};
  std::optional<Expression> end{};
  Role role = Role::declared;
};

inline constexpr std::size_t kMaxPieces = 3;

/// A thing whose place is part of the state.
struct MovingPiece {
  std::string name{};
  /// The position of its row among the variables. That of its column follows.
  int variable = 0;
  Spots start{};
  /// Each multiplies the walker's offset. Nothing for a piece that is pushed.
  std::optional<Cell> follows{};
  /// Where it may stand together with another, and where no move may take it.
  std::optional<Spots> shares{};
  std::optional<Spots> avoids{};
};

/// Something that a search must remember.
struct StatePart {
  std::string name;
  std::string about;
  /// A bit for each of its variables.
  std::uint32_t variables;
};

/// The values of `by`, and then a list of offsets.
enum class By : std::uint8_t {
  step,
  king,
  knight,
  wait,
  turn,
  dash,
  slide,
  jump,
  floor,
  portal,
  offsets
};

struct DeclaredMove {
  std::string name{};
  By by = By::step;
  /// Empty where they depend on the input: for a jump, a change of floor and a portal.
  std::vector<Cell> offsets{};
  std::optional<Expression> length{};
  std::optional<Expression> when{};
  /// `while`: a dash or a slide goes on into the next cell.
  std::optional<Expression> goes_on{};
  std::optional<Expression> cost{};
  std::optional<Expression> cost_per_cell{};
  /// Each variable by its position.
  std::vector<std::pair<int, Expression>> sets{};

  [[nodiscard]] bool stays() const { return by == By::wait || by == By::turn; }
  [[nodiscard]] bool is_run() const { return by == By::dash || by == By::slide; }
  [[nodiscard]] bool has_own_cost() const { return (cost && by != By::portal) || is_run(); }
};

struct StateMachine {
  /// Names the rule in messages and pictures.
  std::string name{};
  std::vector<Variable> variables{};
  /// With none, the walker steps as usual.
  std::vector<DeclaredMove> moves{};
  std::vector<MovingPiece> pieces{};
  /// The route ends where this holds. It reads the state.
  std::optional<Expression> end{};
  /// What any expression of the file reads, but for those of its answer and its promises.
  Slots reads = 0;
  /// The characters that they quote, and whether any has a number with a fraction.
  std::string quoted{};
  bool has_fractions = false;

  [[nodiscard]] std::vector<StatePart> parts() const {
    std::vector<StatePart> all;
    for (std::uint32_t index = 0; index < variables.size(); ++index) {
      const Variable& variable = variables[index];
      const bool is_piece = variable.role == Variable::Role::piece_row;
      if (variable.role == Variable::Role::piece_col || variable.role == Variable::Role::ended)
        continue;
      all.push_back({variable.name.substr(0, variable.name.find('.')), variable.about,
                     (is_piece ? 3U : 1U) << index});
    }
    return all;
  }
};

}  // namespace gridroute::language
