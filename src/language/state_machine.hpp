// The state and the moves that a file declares.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <gridroute/grid.hpp>

#include "language/expression.hpp"

namespace gridroute::language {

struct Variable {
  std::string name{};
  std::string about{};
  int slot = 0;
  Expression least{};
  Expression most{};
  /// `least`, if there is none.
  std::optional<Expression> start{};
  std::optional<Expression> end{};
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
};

struct StateMachine {
  /// Names the rule in messages and pictures.
  std::string name{};
  std::vector<Variable> variables{};
  /// With none, the walker steps as usual.
  std::vector<DeclaredMove> moves{};
  /// What any of the expressions reads.
  Slots reads = 0;
  /// The characters that they quote, and whether any has a number with a fraction.
  std::string quoted{};
  bool has_fractions = false;
};

}  // namespace gridroute::language
