// What Python's Route holds, and how a question is asked.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "keywords.hpp"
#include "request/result.hpp"
#include "search.hpp"

namespace gridroute::python {

/// A route. It holds no grid: its costs and its picture are given the query again.
struct Found {
  Route route;
  formats::Frame frame{};
  /// Those of a field or a batch, which are this route's own.
  OwnEnds own = OwnEnds::none;
  /// In a trade-off, the budget that takes the place of the query's.
  std::optional<std::int64_t> breaks{};
  bool is_nearest = false;
  std::string kernel{};
  double seconds = 0;
  std::uint64_t explored = 0;
  std::uint64_t memory = 0;
};

/// Returns `search(searcher)`, which must not touch Python.
template <typename Search>
auto run(const Prepared& query, const Search& search) {
  return Searcher::run(query.limits, query.frame, search, query.knowledge);
}

/// Returns `answer(questions)`, likewise.
template <typename Answer>
auto ask(const Prepared& query, const Answer& answer) {
  return run(query, [&](Searcher& searcher) {
    return answer(request::Questions(query.puzzle, searcher.solver(), searcher.limits()));
  });
}

/// The query that found a route or a field.
template <typename Result>
Prepared query_again(const Result& result, const Board& board, nb::handle start, nb::handle goal,
                     const nb::dict& options) {
  return prepare(board, start, goal, options, result.own);
}

/// `name` is a file's, and says the format.
[[nodiscard]] nb::bytes picture_of(const Prepared& query, const std::string& name,
                                   const std::function<void(pictures::Scene&)>& fill);

void bind_route(nb::module_& module);

}  // namespace gridroute::python
