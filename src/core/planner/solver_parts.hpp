#pragma once

#include <gridroute/planner.hpp>

#include "search/workspace.hpp"

namespace gridroute::detail {

/// The insides of the public classes, for the functions of core/knowledge.hpp.
struct SolverParts {
  using SearchState = Search::State;

  static Workspace& of(Solver& solver) { return *solver.workspace_; }
  static std::shared_ptr<FieldData>& of(Field& field) { return field.data_; }
  static Search search_of(std::unique_ptr<SearchState> state);
};

}  // namespace gridroute::detail
