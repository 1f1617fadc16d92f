// What slopes, cell sizes and a grid's step prices make of a move. Each formula serves both a
// double and a vector of them, with the same result to the last bit: a route is read off the tiles
// by working its prices out again.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/costs.hpp"
#include "core/row_pricing.hpp"
#include "search/query.hpp"
#include "search/table/transition.hpp"

namespace gridroute::detail {

/// For 0 to 700, to a relative 3e-12. The library's has no vector form, and differs between
/// systems.
template <class Real>
[[gnu::always_inline]] inline Real exponential(Real power) {
  using Whole =
      std::conditional_t<std::is_same_v<Real, double>, std::int64_t, decltype(power < 0.0)>;
  // Adding this rounds to a whole number, and leaves that in the lowest bits.
  constexpr double kShift = 0x1.8p52;
  const Real shifted = power * 1.4426950408889634 + kShift;
  const Real x = power - (shifted - kShift) * 0.6931471805599453;
  const Real x2 = x * x;
  // A Pade quotient needs half the terms of a series, and the divider is idle anyway.
  const Real even = 1 + x2 * (3.0 / 28 + x2 * (1.0 / 1680));
  const Real odd = x * (1.0 / 2 + x2 * (1.0 / 84));
  const Real sum = (even + odd) / (even - odd);
  return __builtin_bit_cast(
      Real, __builtin_bit_cast(Whole, sum) + (__builtin_bit_cast(Whole, shifted) << 52));
}

class StepPrices {
 public:
  /// All that the moves of one way, from one row, have in common.
  struct Terms {
    /// The move's length on the ground as a factor of that in cells, times the best pace.
    double stretch;
    /// Of the pace's exponent; 0 if the pace is even.
    double per_rise;
    double most_rise;
    double climb_cost;

    /// What becomes of the move's price `on_even_ground`.
    template <class Real>
    [[nodiscard, gnu::always_inline]] Real paced(Real on_even_ground, Real rise) const {
      if (per_rise == 0) return on_even_ground * stretch;
      const Real power = rise * per_rise + 3.5 * 0.05;
      const Real size = most(power, -power);
      const Real steepest = Real{} + core::kSteepestExponent;
      return on_even_ground * stretch * exponential(size < steepest ? size : steepest);
    }

    /// Whether `added` changes a price that has no surcharge.
    [[nodiscard]] bool adds() const { return most_rise != kInfinity || climb_cost != 0; }

    /// `weight` multiplies all that is added.
    template <class Real>
    [[nodiscard, gnu::always_inline]] Real added(Real price, Real rise, Real surcharge,
                                                 double weight) const {
      const Real zero{};
      const Real never = zero + kInfinity;
      price += (most(rise, zero) * climb_cost + surcharge) * weight;
      return most(rise, -rise) > zero + most_rise ? never : surcharge == never ? never : price;
    }

    template <class Real>
    [[nodiscard, gnu::always_inline]] static Real most(Real a, Real b) {
      return a > b ? a : b;
    }
  };

  explicit StepPrices(const Query& query)
      : query_(query), rules_(query.rules), relief_(query.planes.data().relief) {}

  [[nodiscard]] const Relief& relief() const { return relief_; }
  [[nodiscard]] bool applies_to(MoveKind kind) const {
    return query_.has(Feature::step_prices) && (kind == MoveKind::step || kind == MoveKind::jump);
  }
  [[nodiscard]] bool differs_by_row() const {
    return !rules_.cell_size && relief_.sizes.size() > 1;
  }

  /// No move multiplies what it would cost on even ground by less.
  [[nodiscard]] double least_factor() const {
    double least = 1;
    for (const Relief::Way& way : relief_.ways) least = std::min(least, way.least_factor);
    return least * rules_.cell_size.value_or(relief_.shortest_side) *
           (rules_.pace == Pace::tobler ? 0.6 : 1);
  }

  /// Of the walker's move from a cell in `row`.
  [[nodiscard]] Terms terms_of(MoveKind kind, Cell step, int row) const {
    const auto size_in = [&](int at) {
      return rules_.cell_size ? CellSize{*rules_.cell_size, *rules_.cell_size}
                              : relief_.size_in(std::clamp(query_.lattice().wrapped({at, 0}).row, 0,
                                                           query_.grid.rows() - 1));
    };
    const double width = (size_in(row).width + size_in(row + step.row).width) / 2;
    const double across = std::abs(step.col) * width;
    const double down =
        std::abs(step.row) * (size_in(row).height + size_in(row + step.row).height) / 2;
    const bool is_true = kind == MoveKind::step && query_.has(Feature::octile);
    const double length = query_.has(Feature::hexagons) ? width
                          : is_true                     ? std::sqrt(across * across + down * down)
                                    : std::max(across / std::max(std::abs(step.col), 1),
                                               down / std::max(std::abs(step.row), 1));
    const double in_cells = is_true ? std::sqrt(step.row * step.row + step.col * step.col) : 1;
    const bool is_paced = rules_.pace == Pace::tobler;
    return {length / in_cells * (is_paced ? 0.6 : 1), is_paced ? 3.5 / length : 0,
            rules_.max_slope * length * core::kSlopeMargin, rules_.climb_cost};
  }

  /// What the pricing rule adds to the move, and to those like it that lie to its right.
  void ask(const Asked& asked, Cell from, Cell to, std::span<double> costs) const {
    const Step step{
        from, to, asked.move >= 0, asked.ground == Ground::wall, {}, asked.by_portal, asked.move,
        0,    0,  asked.way};
    query_.pricing_rule->row_pricing()->surcharges(asked.mode, step, costs);
    for (double& cost : costs) cost = cost == kInfinity ? cost : cost * query_.custom_weight;
  }

 private:
  const Query& query_;
  const Rules& rules_;
  const Relief& relief_;
};

}  // namespace gridroute::detail
