// What a picture shows.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <gridroute/solve.hpp>

namespace gridroute::pictures {

/// One query and its answer. The map, the rules and the route must outlive it.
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
  /// For the search that finds how far one can get.
  Limits limits{};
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
};

}  // namespace gridroute::pictures
