// What Python's Planner and Search hold.
#include <chrono>

#include <nanobind/stl/optional.h>

#include "core/walk.hpp"
#include "found.hpp"
#include "questions.hpp"

namespace gridroute::python {
namespace {

struct Learning {
  core::Knowledge knowledge;
};

/// Python lets one thread at a time use it.
class Searching {
 public:
  Searching(const Board& board, nb::handle start, nb::handle goal, const nb::dict& options)
      : query_(prepare(board, start, goal, options)), search_(in_frame(query_.frame, [&] {
          return core::begin_search(grid_, query_.puzzle.map.trip, query_.puzzle.rules,
                                    query_.limits.max_memory, query_.knowledge);
        })) {}

  /// Goes on with the grid as `board` has it, unless that is null.
  bool advance(const Board* board, const nb::dict& options) {
    const Limits budget = options_of(options, {core::Group::limits}).limits();
    if (board != nullptr) grid_ = board->map.grid;
    const auto began = std::chrono::steady_clock::now();
    const double between_looks = std::chrono::duration<double>(Searcher::kBetweenLooks).count();
    // Only this thread sees signals, so a long time is spent in slices.
    const bool is_sliced = budget.max_explored == Limits{}.max_explored;
    const bool has_ended = Searcher::run({}, query_.frame, [&](Searcher& searcher) {
      for (;;) {
        const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - began;
        const double left = std::max(budget.timeout - spent.count(), 0.0);
        const bool is_last = !is_sliced || left <= between_looks;
        if (search_.advance(
                {.max_explored = budget.max_explored, .timeout = is_last ? left : between_looks}))
          return true;
        if (is_last || searcher.is_interrupted()) return false;
      }
    });
    // Or else each edit before the next call would copy the cells.
    if (board != nullptr) grid_ = Grid(1, 1);
    return has_ended;
  }

  [[nodiscard]] std::optional<Found> found() const {
    const std::optional<Route>& route = search_.route();
    if (!route || route->cost > query_.puzzle.cost_cap) return std::nullopt;
    return Found{*route, query_.frame};
  }

 private:
  Prepared query_;
  Grid& grid_ = query_.puzzle.map.grid;
  Search search_;
};

}  // namespace

void bind_planner(nb::module_& module) {
  nb::class_<Learning> learning(module, "Knowledge");
  learning.def("__init__", [](Learning* self, const nb::dict& options) {
    const Limits limits = options_of(options, {core::Group::limits}).limits();
    new (self) Learning{core::new_knowledge(limits.max_memory)};
  });
  learning.def("memory", [](const Learning& self) { return core::memory_of(self.knowledge); });
  learning.def("lend", [](const Learning& self, Board board) {
    board.knowledge = self.knowledge;
    return board;
  });

  module.def("prepare", [](const Board& board, const nb::dict& options, bool learns) {
    Prepared query = prepare(board, Py_None, Py_None, options, OwnEnds::both);
    query.limits = {.max_memory = query.limits.max_memory};
    run(query, [&](Searcher& searcher) {
      core::validate_rules(query.puzzle.map.grid, query.puzzle.rules);
      if (learns) core::prepare(searcher.solver(), query.puzzle.map.grid, query.puzzle.rules);
      return true;
    });
  });

  const auto any = nb::arg().none();
  nb::class_<Searching> search(module, "Search");
  search.def(nb::init<const Board&, nb::handle, nb::handle, const nb::dict&>(), nb::arg(), any, any,
             nb::arg());
  search.def("advance", &Searching::advance, any, nb::arg());
  search.def("found", &Searching::found);
}

}  // namespace gridroute::python
