// The arguments that all questions share, and the routes that they give.
#pragma once

#include "request/board.hpp"
#include "request/result.hpp"

namespace gridroute::javascript {

/// Whether the latest query names its cells as x and y. Only messages need to know.
inline bool is_xy = false;

struct Query {
  problems::Puzzle puzzle;
  Limits limits;
  request::Options options;
  core::Knowledge knowledge;

  /// It keeps its scratch memory for the next query.
  [[nodiscard]] Solver& solver() const;
  [[nodiscard]] request::Questions questions() const { return {puzzle, solver(), limits}; }
};

[[nodiscard]] request::Options take_options();
[[nodiscard]] Limits limits_of(const request::Options& options);
[[nodiscard]] Query take_query(request::OwnEnds own = request::OwnEnds::none);
[[nodiscard]] std::vector<Cell> take_cells();
[[nodiscard]] Cell take_cell();

void give_cells(std::span<const Cell> cells);
/// Infinity alone stands for no route.
void give_route(const std::optional<Route>& route);

}  // namespace gridroute::javascript
