#include "questions.hpp"

#include <atomic>
#include <future>

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "batch/cores.hpp"
#include "batch/runner.hpp"
#include "formats/route_file.hpp"
#include "keywords.hpp"
#include "pictures/picture.hpp"
#include "problems/answer.hpp"
#include "problems/assessment.hpp"
#include "request/result.hpp"
#include "search.hpp"

namespace gridroute::python {
namespace {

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

struct FoundField {
  Prepared query;
  Field field;
  bool backward = false;
};

/// The query of a field, a batch or a trade-off, as it is for one of its routes.
Prepared query_for(const Found& found, Prepared query) {
  Trip& trip = query.puzzle.map.trip;
  if (found.own == OwnEnds::start || found.own == OwnEnds::both) {
    trip.start = found.route.path.front();
    trip.other_starts.clear();
  }
  if (found.own == OwnEnds::goal || found.own == OwnEnds::both)
    trip.goals = {found.route.path.back()};
  if (found.breaks) query.puzzle.rules.breaks = *found.breaks;
  return query;
}

/// Returns `answer(questions)`, which must not touch Python.
template <typename Answer>
auto ask(const Prepared& query, const Answer& answer) {
  return Searcher::run(query.limits, query.frame, [&](Searcher& searcher) {
    return answer(request::Questions(query.puzzle, searcher.solver(), searcher.limits()));
  });
}

std::optional<Found> find_route(const Board& board, nb::handle start, nb::handle goal,
                                bool or_nearest, const nb::dict& options) {
  const Prepared query = prepare(board, start, goal, options);
  return ask(query, [&](request::Questions questions) -> std::optional<Found> {
    request::Result result = questions.solve({.nearest = or_nearest});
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

std::pair<FoundField, Array> find_field(const Board& board, nb::handle source, bool backward,
                                        nb::handle max_cost, const nb::dict& options) {
  Prepared query = backward ? prepare(board, Py_None, source, options, OwnEnds::start)
                            : prepare(board, source, Py_None, options, OwnEnds::goal);
  if (!backward) query.puzzle.map.trip.goals.clear();
  const FieldOptions how{backward, amount_of("max_cost", max_cost)};
  request::FieldResult result =
      ask(query, [&](request::Questions questions) { return questions.field(how); });
  const Field field = result.field.value();
  const Array array = array_of(std::move(result.costs), {static_cast<std::size_t>(field.rows()),
                                                         static_cast<std::size_t>(field.cols())});
  return {{std::move(query), field, backward}, array};
}

void throw_failure(const batch::Reply& reply) {
  const Message cause = "query " + std::to_string(reply.query->line) + ": " + reply.error;
  if (reply.failure == batch::Failure::blocked_start) throw InputError(cause);
  if (reply.failure == batch::Failure::past_limit) throw LimitError(cause);
  throw Stopped(cause);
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
                                                              nb::handle threads,
                                                              const nb::dict& options) {
  const Prepared query = prepare(board, Py_None, Py_None, options, OwnEnds::both);
  const std::vector<formats::Endpoints> pairs = pairs_of(query, starts, goals);
  std::atomic<bool> is_interrupted = false;
  const std::function<bool()> should_stop = [&] { return is_interrupted.load(); };
  batch::Batch work{query.puzzle.map.grid, query.puzzle.rules, query.puzzle.map.trip, pairs,
                    query.puzzle.cost_cap, query.limits};
  work.limits.should_stop = &should_stop;
  work.threads = threads.is_none() ? batch::usable_cores()
                                   : whole_of("threads", threads, 1, batch::kMostThreads);
  work.with_paths = with_paths;

  std::vector<double> costs;
  costs.reserve(pairs.size() + 1);
  std::vector<std::optional<Found>> routes;
  const auto deliver = [&](std::span<const batch::Reply> replies) {
    for (const batch::Reply& reply : replies) {
      if (reply.failure != batch::Failure::none) throw_failure(reply);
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

nb::tuple check_path(const Board& board, nb::handle path, nb::handle start, nb::handle goal,
                     const nb::dict& options) {
  const Prepared query = prepare(board, start, goal, options);
  const problems::Puzzle& puzzle = query.puzzle;
  formats::WrittenRoute written =
      nb::isinstance<nb::str>(path) ? formats::read_route(nb::cast<std::string_view>(path),
                                                          query.puzzle.map.trip.start, query.frame)
                                    : formats::WrittenRoute{cells_of("route", path, query.frame)};
  if (written.path.empty()) reject("route", "at least its first cell", path);
  const problems::Assessment assessment =
      Searcher::run(query.limits, query.frame, [&](Searcher& searcher) {
        if (written.is_relative) problems::move_to_best_start(written.path, puzzle);
        return problems::assess(puzzle, written.path, searcher.solver());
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
              problem, puzzle, problems::find_outcome(problem, puzzle, searcher.solver())));
        }
        return std::pair(answers, reading.notes);
      });
}

/// `name` is a file's, and says the format.
nb::bytes picture_of(const Prepared& query, const std::string& name,
                     const std::function<void(pictures::Scene&)>& fill) {
  const pictures::Format format = pictures::format_of(name);
  const std::string picture = Searcher::run(query.limits, query.frame, [&](Searcher& searcher) {
    pictures::Scene scene{.map = query.puzzle.map,
                          .rules = query.puzzle.rules,
                          .title = query.title,
                          .limits = searcher.limits(),
                          .says_cell_order = query.frame.coordinates != formats::Coordinates::rows};
    fill(scene);
    return pictures::route_picture(scene, format);
  });
  return nb::bytes(picture.data(), picture.size());
}

/// As plain values for a pickle.
nb::dict parts_of(const Found& found) {
  // Names every member, so that a new one fails to compile until it is stored here.
  const auto& [route, frame, own, budget, is_nearest, kernel, seconds, explored, memory] = found;
  const auto& [cost, path, breaks, visits] = route;
  nb::dict parts;
  parts["route"] = nb::make_tuple(cost, array_of(path), array_of(breaks), array_of(visits));
  parts["frame"] = nb::make_tuple(static_cast<int>(frame.coordinates), tuple_of(frame.pose));
  parts["own"] = static_cast<int>(own);
  parts["budget"] = budget;
  parts["is_nearest"] = is_nearest;
  parts["stats"] = nb::make_tuple(kernel, seconds, explored, memory);
  return parts;
}

Found found_from(const nb::dict& parts) {
  const nb::object route = parts["route"];
  const nb::object frame = parts["frame"];
  const nb::object stats = parts["stats"];
  return {{nb::cast<double>(route[0]), cells_of("path", route[1]), cells_of("breaks", route[2]),
           cells_of("visits", route[3])},
          {static_cast<formats::Coordinates>(nb::cast<int>(frame[0])), pose_of(frame[1])},
          static_cast<OwnEnds>(nb::cast<int>(parts["own"])),
          nb::cast<std::optional<std::int64_t>>(parts["budget"]),
          nb::cast<bool>(parts["is_nearest"]),
          nb::cast<std::string>(stats[0]),
          nb::cast<double>(stats[1]),
          nb::cast<std::uint64_t>(stats[2]),
          nb::cast<std::uint64_t>(stats[3])};
}

void bind_route(nb::module_& module) {
  const nb::class_<Prepared> queries(module, "Prepared");
  nb::class_<Found> found(module, "Found");
  found.def("parts", &parts_of);
  module.def("found_from", &found_from);
  found.def_ro("is_nearest", &Found::is_nearest);
  found.def("cost", [](const Found& self) { return self.route.cost; });
  found.def("path", [](const Found& self) { return array_of(self.route.path); });
  found.def("breaks", [](const Found& self) { return array_of(self.route.breaks); });
  found.def("visits", [](const Found& self) { return array_of(self.route.visits); });
  found.def("points", [](const Found& self) {
    std::vector<double> points;
    for (const Cell cell : self.route.path) {
      for (const double coordinate : self.frame.point_of(cell)) points.push_back(coordinate);
    }
    return array_of(std::move(points), {self.route.path.size(), 2});
  });
  found.def(
      "query",
      [](const Found& self, const Board& board, nb::handle start, nb::handle goal,
         const nb::dict& options) { return prepare(board, start, goal, options, self.own); },
      nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg());
  found.def("moves", [](const Found& self, const Prepared& asked) {
    Prepared query = query_for(self, asked);
    Trip& trip = query.puzzle.map.trip;
    if (self.is_nearest) {
      trip.goals = {self.route.path.back()};
      trip.return_to_start = false;
    }
    std::vector<double> columns{0, 0, 0};
    for (const RouteMove& move :
         self.route.moves(query.puzzle.map.grid, trip, query.puzzle.rules)) {
      columns.insert(columns.end(), {move.cost, move.wait, move.by_portal ? 1.0 : 0.0});
    }
    return array_of(std::move(columns), {self.route.path.size(), 3});
  });
  found.def("stats", [](const Found& self) {
    return nb::make_tuple(self.kernel, self.seconds, self.explored, self.memory);
  });
  found.def("picture", [](const Found& self, const Prepared& asked, const std::string& name) {
    return picture_of(query_for(self, asked), name, [&](pictures::Scene& scene) {
      scene.route = &self.route;
      scene.is_nearest = self.is_nearest;
    });
  });
}

void bind_field(nb::module_& module) {
  nb::class_<FoundField> field(module, "FoundField");
  field.def(
      "route",
      [](const FoundField& self, nb::handle given) -> std::optional<Found> {
        const Cell cell = cell_of("cell", given, self.query.frame);
        const nb::gil_scoped_release released;
        std::optional<Route> route = self.field.route(cell);
        if (!route) return std::nullopt;
        return Found{std::move(*route), self.query.frame,
                     self.backward ? OwnEnds::start : OwnEnds::goal};
      },
      nb::arg().none());
  field.def("picture", [](const FoundField& self, const std::string& name) {
    const std::vector<double> costs = self.field.costs();
    const pictures::FieldView view{costs, self.backward};
    return picture_of(self.query, name, [&](pictures::Scene& scene) { scene.field = &view; });
  });
}

}  // namespace

void bind_questions(nb::module_& module) {
  bind_route(module);
  bind_field(module);
  const auto any = nb::arg().none();
  module.def("solve", &find_route, nb::arg(), any, any, nb::arg(), nb::arg());
  module.def("field", &find_field, nb::arg(), any, nb::arg(), any, nb::arg());
  module.def("batch", &find_many, nb::arg(), any, any, nb::arg(), any, nb::arg());
  module.def("check", &check_path, nb::arg(), any, any, any, nb::arg());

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
