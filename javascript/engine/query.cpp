#include "query.hpp"

#include <algorithm>
#include <chrono>
#include <tuple>

#include "operations.hpp"

namespace gridroute::javascript {
namespace {

/// WebAssembly has 4 GiB in all, and never gives any back.
constexpr std::uint64_t kUsualMemory = std::uint64_t{1} << 30;
constexpr std::uint64_t kMostKeptBytes = std::uint64_t{64} << 20;

void reserve_routes(problems::Puzzle& puzzle) {
  for (int left = take_int(); left > 0; --left) {
    const Route route{.path = take_cells(), .times = take_numbers()};
    core::from_source(core::mention("reserved"), [&] {
      return puzzle.map.trip.reserved.reserve(
          puzzle.map.grid, {route.path.front(), {route.path.back()}}, puzzle.rules, route);
    });
  }
}

}  // namespace

Solver& Query::solver() const {
  static Limits last{.max_memory = 0};
  static Solver kept;
  const auto key = [](const Limits& it) {
    return std::tuple(it.max_memory, it.max_explored, it.timeout);
  };
  if (key(std::exchange(last, limits)) != key(limits) || kept.stats().memory > kMostKeptBytes)
    kept = Solver(limits);
  core::share(kept, knowledge);
  return kept;
}

request::Options take_options() {
  request::Options options;
  for (int place = 0; (place = take_int()) >= 0;) {
    const core::Option& row = core::kOptions[place];
    if (row.type == core::Type::cell) {
      options.add(row, take_cells());
    } else if (const bool is_number = take_flag(); is_number) {
      options.add(row, static_cast<std::int64_t>(take_number()));
    } else {
      options.read(row, take_bytes());
    }
  }
  return options;
}

Limits limits_of(const request::Options& options) {
  Limits limits = options.limits();
  limits.max_memory =
      options.has("max-memory") ? std::min(limits.max_memory, 2 * kUsualMemory) : kUsualMemory;
  limits.threads = 1;
  return limits;
}

Query take_query(request::OwnEnds own) {
  is_xy = take_flag();
  const auto& board = *take_held<request::Board>();
  const auto* const knowledge = take_held<core::Knowledge>();
  const auto* const rules = take_held<language::Problem>();
  request::Options options = take_options();
  Limits limits = limits_of(options);
  const request::Request request{options, limits, own, nullptr, rules};
  const auto began = std::chrono::steady_clock::now();
  problems::Puzzle puzzle = rules == nullptr ? request::puzzle_on(request, board, {})
                                             : request::puzzle_on(request, board.rewritten(), {});
  if (rules != nullptr) {
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
    limits.timeout = std::max(limits.timeout - taken.count(), 0.0);
  }
  reserve_routes(puzzle);
  return {std::move(puzzle), limits, std::move(options),
          knowledge == nullptr ? nullptr : *knowledge};
}

Cell take_cell() { return {take_int(), take_int()}; }

std::vector<Cell> take_cells() {
  std::vector<Cell> cells(take_int());
  for (Cell& cell : cells) cell = take_cell();
  return cells;
}

void give_cells(std::span<const Cell> cells) {
  static_assert(sizeof(Cell) == 2 * sizeof(int));
  give(std::span(reinterpret_cast<const int*>(cells.data()), 2 * cells.size()));
}

void give_route(const std::optional<Route>& route) {
  give(route ? route->cost : kInfinity);
  if (!route) return;
  give_cells(route->path);
  give(static_cast<double>(route->breaks.size() + route->visits.size() + route->times.size()));
  if (route->breaks.empty() && route->visits.empty() && route->times.empty()) return;
  give_cells(route->breaks);
  give_cells(route->visits);
  give(route->times);
}

}  // namespace gridroute::javascript
