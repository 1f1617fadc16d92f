#include "output/report.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include <fmt/format.h>

#include "core/costs.hpp"
#include "output/output.hpp"
#include "output/spelling.hpp"
#include "text/json.hpp"
#include "text/wording.hpp"

namespace gridroute::app {
namespace {

constexpr std::size_t kMostItemsShown = 20;
constexpr std::size_t kMostMovesShown = 150;

std::string left_out(std::size_t shown, std::size_t all) {
  return shown == all ? "" : fmt::format(" and {} more (--json has all)", all - shown);
}

template <typename Items, typename Write>
std::string short_list(const Items& items, std::string_view separator, const Write& write) {
  const std::size_t shown = std::min(items.size(), kMostItemsShown);
  std::string text;
  for (std::size_t i = 0; i < shown; ++i)
    text.append(i == 0 ? "" : separator).append(write(items[i]));
  return text + left_out(shown, items.size());
}

std::optional<char> move_letter(Cell step) {
  if (std::abs(step.row) + std::abs(step.col) != 1) return std::nullopt;
  return step.row < 0 ? 'U' : step.row > 0 ? 'D' : step.col < 0 ? 'L' : 'R';
}

// Letters, which check reads back; or cells, if a step has no letter.
std::string way_line(std::span<const Cell> path, const core::Lattice& lattice) {
  const std::size_t steps = path.size() - 1;
  std::string letters;
  for (std::size_t i = 0; i < std::min(steps, kMostMovesShown); ++i) {
    const auto letter = move_letter(lattice.offset_between(path[i], path[i + 1]));
    if (!letter || lattice.is_hexagonal()) return labelled("Path", cell_list(path, " "));
    letters += *letter;
  }
  return labelled("Moves", letters + left_out(letters.size(), steps));
}

void print_events(const text::RouteEvents& events, std::span<const Cell> path) {
  const auto list = [](std::string_view label, const auto& items, const auto& write) {
    if (!items.empty()) print(labelled(label, short_list(items, "; ", write)));
  };
  list("Via", events.waypoints,
       [&](std::size_t step) { return fmt::format("{} at step {}", cell_name(path[step]), step); });
  list("Portals", events.portal_jumps, [&](std::size_t step) {
    return fmt::format("{} to {} at step {}", cell_name(path[step - 1]), cell_name(path[step]),
                       step);
  });
  list("Waits", events.waits, [&](const text::RouteEvents::Wait& wait) {
    return fmt::format("{} on {} before step {}", core::cost_text(wait.time),
                       cell_name(path[wait.step - 1]), wait.step);
  });
}

double length_of(std::span<const Cell> path, const core::Lattice& lattice) {
  double length = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    length += std::sqrt(static_cast<double>(lattice.flight(path[i - 1], path[i]))) / 2;
  }
  return length;
}

void print_route(std::string_view label, const Route& route, const text::RouteEvents& events,
                 const core::Lattice& lattice) {
  print(labelled(label, fmt::format("cost {}, {} from {} to {}", core::cost_text(route.cost),
                                    text::counted(std::ssize(route.path) - 1, "step"),
                                    cell_name(route.path.front()), cell_name(route.path.back()))));
  if (cell_frame().coordinates == formats::Coordinates::map && !cell_frame().pose.crs) {
    print(labelled("Length", fmt::format("{:.3f} m", cell_frame().pose.width *
                                                         length_of(route.path, lattice))));
  }
  if (route.path.size() > 1) print(way_line(route.path, lattice));
  if (!route.breaks.empty()) print(labelled("Breaks", cell_list(route.breaks, " ")));
  if (!route.visits.empty()) print(labelled("Visits", cell_list(route.visits, " then ")));
  print_events(events, route.path);
}

std::string budget_json(const Budget& budget) {
  return text::JsonObject()
      .integer("breaks", budget.breaks)
      .number("cost", budget.route ? std::optional(budget.route->cost) : std::nullopt)
      .close();
}

}  // namespace

std::string labelled(std::string_view label, std::string_view text) {
  return fmt::format("{:<9} {}\n", fmt::format("{}:", label), text);
}

std::string cell_list(std::span<const Cell> cells, std::string_view separator) {
  return short_list(cells, separator, [](Cell cell) { return cell_name(cell); });
}

void print_plain(const request::Result& solution, const text::RouteEvents& events,
                 const core::Lattice& lattice) {
  if (!solution.is_found()) {
    print(solution.hint.empty() ? "No route.\n" : labelled("No route", spelt(solution.hint)));
  }
  if (solution.route && !solution.field) {
    print_route(solution.is_nearest ? "Nearest" : "Route", *solution.route, events, lattice);
  }
  if (const auto& cells = solution.best_cells; cells && !cells->empty()) {
    print(labelled("All best",
                   text::counted(std::ssize(*cells), "cell") + ": " + cell_list(*cells, " ")));
  }
  if (solution.worst_step)
    print(labelled("Worst", "the dearest step costs " + core::cost_text(*solution.worst_step)));
  if (!solution.sought.empty()) print(labelled("Found", solution.sought));
  if (solution.answer && solution.answer->find('\n') != std::string::npos)
    print("Answer:\n" + *solution.answer + "\n");
  else if (solution.answer)
    print(labelled("Answer", *solution.answer));
  if (!solution.budgets.empty()) print("Tradeoff: breaks  cost\n");
  for (const Budget& budget : solution.budgets) {
    print(fmt::format("{:>16}  {}\n", budget.breaks,
                      budget.route ? core::cost_text(budget.route->cost) : "no route"));
  }
}

void print_json(const request::Result& solution, const text::RouteEvents& events, bool with_stats) {
  text::JsonObject line(print);
  line.text("status", solution.is_nearest ? "nearest" : solution.route ? "found" : "no_route");
  if (solution.route) add_points(line.route(*solution.route, events), solution.route->path);
  if (solution.best_cells) line.cells("best_cells", *solution.best_cells);
  if (!solution.hint.empty()) line.text("hint", spelt(solution.hint));
  if (solution.worst_step) line.number("worst_step", *solution.worst_step);
  if (!solution.sought.empty()) line.number("sought", solution.sought_value);
  if (solution.answer) line.text("answer", *solution.answer);
  if (!solution.budgets.empty()) {
    line.raw("tradeoff", text::json_array(solution.budgets, budget_json, ", "));
  }
  if (with_stats) line.raw("stats", stats_json(solution.stats));
  print_json_line(line);
}

void print_stats(const Stats& stats) {
  print_to_stderr(
      labelled("Stats", fmt::format("kernel {} ({}), {:.3f} ms, {} states explored, {:.2f} MiB",
                                    stats.kernel, stats.instruction_set, stats.seconds * 1e3,
                                    stats.explored, static_cast<double>(stats.memory) / 0x1p20)));
}

std::string stats_json(const Stats& stats) {
  return text::JsonObject()
      .text("kernel", stats.kernel)
      .text("instruction_set", stats.instruction_set)
      .number("seconds", stats.seconds)
      .integer("explored", static_cast<std::int64_t>(stats.explored))
      .integer("memory", static_cast<std::int64_t>(stats.memory))
      .close();
}

}  // namespace gridroute::app
