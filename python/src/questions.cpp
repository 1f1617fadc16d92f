#include "questions.hpp"

#include <atomic>
#include <future>

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "batch/runner.hpp"
#include "formats/route_file.hpp"
#include "found.hpp"
#include "problems/answer.hpp"
#include "problems/assessment.hpp"

namespace gridroute::python {
namespace {

std::optional<Found> find_route(const Board& board, nb::handle start, nb::handle goal,
                                bool or_nearest, bool bottleneck, const nb::dict& options) {
  const Prepared query = prepare(board, start, goal, options);
  return ask(query, [&](request::Questions questions) -> std::optional<Found> {
    request::Result result = questions.solve({.nearest = or_nearest, .bottleneck = bottleneck});
    if (result.stopped) throw Stopped(*result.stopped);
    if (!result.route) return std::nullopt;
    const Stats& stats = result.stats;
    return Found{.route = std::move(*result.route),
                 .frame = query.frame,
                 .is_nearest = result.is_nearest,
                 .kernel = std::string(stats.kernel),
                 .seconds = stats.seconds,
                 .explored = stats.explored,
                 .memory = stats.memory};
  });
}

/// Binds a question as a function of a board, a start, a goal and the keywords, whose result goes
/// through `finish(query, result)`.
template <typename Result, typename Finish>
void bind_question(nb::module_& module, const char* name, Result (request::Questions::*question)(),
                   Finish finish) {
  module.def(
      name,
      [=](const Board& board, nb::handle start, nb::handle goal, const nb::dict& options) {
        const Prepared query = prepare(board, start, goal, options);
        return finish(query, ask(query, [&](request::Questions questions) {
                        return (questions.*question)();
                      }));
      },
      nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg());
}

std::vector<formats::Endpoints> pairs_of(const Prepared& query, nb::handle starts,
                                         nb::handle goals) {
  if (starts.is_none() || goals.is_none())
    throw InputError("a batch needs its starts and its goals");
  const std::vector<Cell> from = cells_of("starts", starts, query.frame);
  const std::vector<Cell> to = cells_of("goals", goals, query.frame);
  if (from.size() != to.size() && from.size() != 1 && to.size() != 1) {
    throw InputError("there are " + std::to_string(from.size()) + " starts and " +
                     std::to_string(to.size()) + " goals; give as many of each, or one of either");
  }
  std::vector<formats::Endpoints> pairs(from.size() == 1 ? to.size() : from.size());
  for (std::size_t at = 0; at < pairs.size(); ++at) {
    pairs[at] = {from[at % from.size()], to[at % to.size()], at};
    for (const Cell cell : {pairs[at].from, pairs[at].to})
      in_frame(query.frame, [&] { return query.puzzle.map.grid.terrain(cell); });
  }
  return pairs;
}

/// The costs, and if asked for the routes.
std::pair<Array, std::vector<std::optional<Found>>> find_many(const Board& board, nb::handle starts,
                                                              nb::handle goals, bool with_paths,

                                                              const nb::dict& options) {
  const Prepared query = prepare(board, Py_None, Py_None, options, OwnEnds::both);
  const std::vector<formats::Endpoints> pairs = pairs_of(query, starts, goals);
  std::atomic<bool> is_interrupted = false;
  const std::function<bool()> should_stop = [&] { return is_interrupted.load(); };
  batch::Batch work{query.puzzle.map.grid, query.puzzle.rules, query.puzzle.map.trip, pairs,
                    query.puzzle.cost_cap, query.limits};
  work.limits.should_stop = &should_stop;
  work.with_paths = with_paths;
  work.knowledge = query.knowledge;

  std::vector<double> costs;
  costs.reserve(pairs.size() + 1);
  std::vector<std::optional<Found>> routes;
  const auto deliver = [&](std::span<const batch::Reply> replies) {
    for (const batch::Reply& reply : replies) {
      batch::throw_if_failed(reply, reply.query->line);
      costs.push_back(reply.route ? reply.route->cost : kInfinity);
      if (with_paths) routes.emplace_back();
      if (with_paths && reply.route)
        routes.back() = Found{*reply.route, query.frame, OwnEnds::both};
    }
  };
  // Only the calling thread sees signals, so it does nothing but watch.
  Searcher::run({}, query.frame, [&](Searcher& searcher) {
    std::future<void> done = std::async(std::launch::async, [&] {
      batch::run_batch(work, deliver, [](std::size_t, std::size_t) {});
    });
    while (done.wait_for(Searcher::kBetweenLooks) != std::future_status::ready) {
      is_interrupted = searcher.is_interrupted();
    }
    if (!is_interrupted) done.get();
    return true;
  });
  return {array_of(std::move(costs), {pairs.size()}), std::move(routes)};
}

/// The routes, or else the walker that is stuck and why.
nb::tuple find_plan(const Board& board, nb::handle starts, nb::handle goals,
                    const nb::dict& options) {
  const Prepared query = prepare(board, Py_None, Py_None, options, OwnEnds::both);
  const batch::Batch each{query.puzzle.map.grid, query.puzzle.rules, query.puzzle.map.trip};
  std::vector<Trip> trips;
  for (const formats::Endpoints& pair : pairs_of(query, starts, goals))
    trips.push_back(each.trip_of(pair));
  Plan plan = ask(query, [&](request::Questions questions) { return questions.together(trips); });
  std::vector<Found> routes;
  routes.reserve(plan.routes.size());
  for (Route& route : plan.routes) routes.push_back({std::move(route), query.frame, OwnEnds::both});
  return nb::make_tuple(std::move(routes), plan.stuck, spelt(plan.reason, query.frame));
}

nb::tuple check_path(const Board& board, nb::handle path, const std::vector<double>& times,
                     nb::handle start, nb::handle goal, const nb::dict& options) {
  const Prepared query = prepare(board, start, goal, options);
  const problems::Puzzle& puzzle = query.puzzle;
  formats::WrittenRoute written =
      nb::isinstance<nb::str>(path)
          ? formats::read_route(nb::cast<std::string_view>(path), query.puzzle.map.trip.start,
                                query.frame)
          : formats::WrittenRoute{cells_of("route", path, query.frame), false, times};
  if (written.path.empty()) reject("route", "at least its first cell", path);
  const problems::Assessment assessment = run(query, [&](Searcher& searcher) {
    if (written.is_relative) problems::lay_on_map(written.path, puzzle);
    return problems::assess(puzzle, written.path, written.times, searcher.solver());
  });
  if (assessment.stopped) throw Stopped(*assessment.stopped);
  const Verdict& verdict = assessment.verdict;
  return nb::make_tuple(verdict.legal, assessment.is_best(), verdict.cost, verdict.breaks,
                        assessment.lower_cost, verdict.step, spelt(verdict.message, query.frame));
}

/// The answers, and the reader's notes.
auto answer_problem(const problems::Problem& problem, const nb::bytes& input,
                    const nb::dict& options) {
  if (!problem.has_input) throw InputError("the file has no input, so it is good only as rules");
  problems::require_answer(problem);
  return Searcher::run(
      options_of(options, {core::Group::limits}).limits(), {},
      [&, bytes = view_of(input)](Searcher& searcher) {
        const problems::Reading reading =
            problems::read_puzzles(problem, bytes, {.limits = searcher.limits()});
        std::vector<std::string> answers;
        answers.reserve(reading.puzzles.size());
        for (const problems::Puzzle& puzzle : reading.puzzles) {
          answers.push_back(problems::answer_text(
              problem, puzzle, problems::find_outcome(problem, puzzle, searcher.solver()),
              searcher.solver()));
        }
        return std::pair(answers, reading.notes);
      });
}

}  // namespace

void bind_questions(nb::module_& module) {
  const auto any = nb::arg().none();
  module.def("solve", &find_route, nb::arg(), any, any, nb::arg(), nb::arg(), nb::arg());
  module.def("batch", &find_many, nb::arg(), any, any, nb::arg(), nb::arg());
  module.def("together", &find_plan, nb::arg(), any, any, nb::arg());
  module.def("check", &check_path, nb::arg(), any, nb::arg(), any, any, nb::arg());

  using request::Questions;
  bind_question(module, "least_cost", &Questions::least_cost,
                [](const Prepared&, std::optional<double> cost) { return cost; });
  bind_question(module, "explain", &Questions::explain,
                [](const Prepared& query, const std::optional<Message>& hint) {
                  return hint ? std::optional(spelt(*hint, query.frame)) : std::nullopt;
                });
  bind_question(module, "all_best", &Questions::best_cells,
                [](const Prepared&, const std::vector<Cell>& cells) { return array_of(cells); });
  bind_question(module, "tradeoff", &Questions::tradeoff,
                [](const Prepared& query, const std::vector<Budget>& budgets) {
                  std::vector<std::optional<Found>> routes;
                  for (const Budget& budget : budgets) {
                    std::optional<Found>& found = routes.emplace_back();
                    if (budget.route)
                      found = Found{*budget.route, query.frame, OwnEnds::none, budget.breaks};
                  }
                  return routes;
                });

  module.def("problems", &problems::problem_ids);
  module.def("answer",
             [](const Declaration& file, const nb::bytes& input, const nb::dict& options) {
               return answer_problem(file.problem, input, options);
             });
  module.def("answer", [](std::string_view id, const nb::bytes& input, const nb::dict& options) {
    return answer_problem(problems::find_problem(id), input, options);
  });
}

}  // namespace gridroute::python
