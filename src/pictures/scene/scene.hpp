// What a picture shows.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <gridroute/solve.hpp>

#include "core/lattice.hpp"

namespace gridroute::pictures {

/// A field's costs, which a picture shows as a heat map.
struct FieldView {
  /// Row by row, with kInfinity for out of reach.
  std::span<const double> costs{};
  bool backward = false;
  /// The numbers are not costs, but say which start or goal each cell has.
  bool are_sources = false;
  /// That of a problem file's field, which has nothing to do with the trip.
  std::string name{};
};

/// One query and its answer. Whatever it refers to must outlive it.
/// Its texts may hold any bytes: every picture shows them as text.
struct Scene {
  const Map& map;
  const Rules& rules;
  /// Legal under the rules, or null if there is no route.
  const Route* route = nullptr;
  /// Such as the map's file name. The terminal drawing leaves it out.
  std::string title{};
  /// Why there is no route, if that is known. The terminal drawing leaves it out.
  std::string hint{};
  /// For the picture's own searches. Past them it shows less.
  Limits limits{};
  /// No goal is in reach, and the route is legal for the trip with its last cell as the one goal.
  bool is_nearest = false;
  /// The cells on any best route.
  std::span<const Cell> best_cells{};
  /// The trip's goals, or its starts if the field is backward, then mean nothing.
  const FieldView* field = nullptr;
  /// How the judge's answer differs from the cost, if it does: "the judge counts cells: 5".
  std::string judge_counts{};
  /// The user names cells otherwise than pictures do, so the caption says that these are row,col.
  bool says_cell_order = false;
  /// A dearer route, or a dearer cell of a field, counts as out of reach.
  double most_cost = kInfinity;

  [[nodiscard]] core::Lattice lattice() const { return {map.grid, rules}; }
};

/// The arrival that claimed a cell, and that of the right route, which it shut out.
struct Rival {
  std::vector<Cell> path{};
  RouteMove arrival{};
  RouteMove shut_out{};
};

/// An input on which a program fails. Its texts may hold any bytes.
struct Counterexample {
  std::string input{};
  std::string expected{};
  std::string got{};
  /// In words for people, such as "wrong answer".
  std::string verdict{};
  /// Empty if there is none.
  std::string diagnosis{};
  /// The cells that the wrong strategy walks, if known. They need not keep to the rules.
  std::vector<Cell> wrong_path{};
  /// Where the wrong strategy gets stuck, if it does; `wrong_path` may lead there.
  std::optional<Cell> stuck{};
  std::optional<Rival> rival{};
  /// Whole sentences, and the cell that the first of them is about.
  std::vector<std::string> findings{};
  std::optional<Cell> place{};
};

}  // namespace gridroute::pictures
