#include "pictures/picture.hpp"

#include <algorithm>
#include <cctype>

#include <gridroute/error.hpp>

#include "pictures/drawing/map_drawing.hpp"
#include "pictures/drawing/profile.hpp"
#include "pictures/drawing/sheet.hpp"
#include "pictures/page/html.hpp"
#include "pictures/page/mode_text.hpp"
#include "pictures/page/player.hpp"
#include "pictures/scene/captions.hpp"
#include "pictures/still/png.hpp"
#include "pictures/still/svg.hpp"
#include "pictures/strings.hpp"
#include "text/libraries.hpp"

namespace gridroute::pictures {
namespace {

constexpr std::size_t kMaxBudgetPanels = 12;
constexpr double kPageProfileWidth = 720;
constexpr double kNarrowestProfile = 520;

std::string publish(Sheet sheet, Format format) {
  if (format == Format::html) return sheet_page(sheet);
  const std::string title = sheet.title + ". " + sheet.outcome;
  const Drawing drawing = lay_out(std::move(sheet));
  if (format == Format::svg) return svg_file(drawing, title);
  if constexpr (libraries::png.is_found) return png_file(drawing);
  libraries::png.refuse("a PNG picture");
}

Sheet sheet_for(const Scene& scene, std::string_view untitled, std::string outcome) {
  return {scene.title.empty() ? std::string(untitled) : scene.title,
          std::move(outcome),
          {rules_text(scene)}};
}

// Wide maps are stacked, and the others stand in rows of up to four.
MapStyle arrange(Sheet& sheet, const Grid& grid, std::size_t panels) {
  const int count = static_cast<int>(panels);
  const int most = grid.cols() > 3 * grid.rows() && grid.cols() > 12 ? 1 : 4;
  sheet.columns = std::max(1, divide_up(count, std::max(1, divide_up(count, most))));
  const double room = sheet.columns == 1 ? 900 : sheet.columns == 2 ? 500 : 1080.0 / sheet.columns;
  // A large map needs the pixels more than the sheet needs to be small.
  return {std::max(grid.rows(), grid.cols()) > 100 ? std::max(room, 500.0) : room};
}

// All if they are few; otherwise those that lower the cost, thinned evenly, and the first.
std::vector<const Budget*> telling_budgets(std::span<const Budget> budgets) {
  std::vector<const Budget*> telling;
  for (const Budget& budget : budgets) {
    const auto improves = [&](const Budget& before) {
      return budget.route && (!before.route || budget.route->cost < before.route->cost);
    };
    if (budgets.size() <= kMaxBudgetPanels || telling.empty() || improves(*telling.back())) {
      telling.push_back(&budget);
    }
  }
  if (telling.size() <= kMaxBudgetPanels) return telling;
  std::vector<const Budget*> thinned(kMaxBudgetPanels);
  for (std::size_t i = 0; i < kMaxBudgetPanels; ++i) {
    thinned[i] = telling[i * (telling.size() - 1) / (kMaxBudgetPanels - 1)];
  }
  return thinned;
}

}  // namespace

Route walk_of(const Map& map, const std::vector<Cell>& path) {
  Route walk;
  std::vector<Cell> waiting = map.trip.targets;
  for (const Cell cell : path) {
    if (!map.grid.contains(cell)) break;
    const bool moved = walk.path.empty() || walk.path.back() != cell;
    if (moved && map.grid.terrain(cell) == Terrain::wall) walk.breaks.push_back(cell);
    if (std::erase(waiting, cell) > 0) walk.visits.push_back(cell);
    walk.path.push_back(cell);
  }
  return walk;
}

Format format_of(std::string_view path) {
  std::string extension(path.substr(std::min(path.size(), path.rfind('.'))));
  std::transform(extension.begin(), extension.end(), extension.begin(),
                 [](unsigned char letter) { return std::tolower(letter); });
  if (extension == ".svg") return Format::svg;
  if (extension == ".png") return Format::png;
  if (extension == ".html" || extension == ".htm") return Format::html;
  throw InputError("cannot tell the kind of picture from the name '" + printable(path) +
                   "': end it in .svg, .png or .html");
}

std::string route_picture(const Scene& scene, Format format) {
  const char* const untitled = scene.field != nullptr ? "A field of costs"
                               : scene.is_nearest     ? "The nearest route"
                                                      : "The best route";
  Sheet sheet = sheet_for(scene, untitled, outcome_text(scene));
  if (format == Format::html) {
    sheet.profile = draw_profile(scene, kPageProfileWidth);
    if (auto page = player_page(scene, sheet)) return std::move(*page);
    sheet.notes.emplace_back("The route is too long to play, so it is shown alone and whole.");
  }
  sheet.add("", "", draw_map(scene, {}));
  sheet.profile = draw_profile(scene, std::max(sheet.panels[0].drawing.size.x, kNarrowestProfile));
  return publish(std::move(sheet), format);
}

std::string tradeoff_picture(const Scene& scene, std::span<const Budget> budgets, Format format) {
  Sheet sheet = sheet_for(scene, "What each break buys",
                          budgets.empty() || budgets.back().route
                              ? "The best route for each budget of breaks"
                              : outcome_text({scene.map, scene.rules, nullptr, {}, scene.hint}));
  const std::vector<const Budget*> shown = telling_budgets(budgets);
  if (shown.size() < budgets.size()) {
    sheet.notes.push_back("Showing " + std::to_string(shown.size()) + " of " +
                          counted(std::ssize(budgets), "budget"));
  }
  if (!budgets.empty() && budgets.back().breaks < scene.rules.breaks) {
    sheet.notes.push_back("The list ends at " + counted(budgets.back().breaks, "break") +
                          ", because more would gain nothing");
  }
  const MapStyle options = arrange(sheet, scene.map.grid, shown.size());
  for (const Budget* budget : shown) {
    Rules rules = scene.rules;
    rules.breaks = budget->breaks;
    const Scene panel{.map = scene.map,
                      .rules = rules,
                      .route = budget->route ? &*budget->route : nullptr,
                      .limits = scene.limits,
                      .most_cost = scene.most_cost};
    sheet.add(counted(budget->breaks, "break"), outcome_text(panel), draw_map(panel, options));
  }
  return publish(std::move(sheet), format);
}

std::string hunt_picture(const Scene& scene, const Counterexample& failure, Format format) {
  Sheet sheet = sheet_for(scene, "A failing input",
                          capitalised(failure.verdict) + (failure.diagnosis.empty() ? "" : ". ") +
                              capitalised(failure.diagnosis));
  sheet.listings = {{"Input", failure.input},
                    {"Right answer", failure.expected},
                    {"The program's output", failure.got}};
  const Route walk = walk_of(scene.map, failure.wrong_path);
  const bool stuck = failure.stuck && scene.map.grid.contains(*failure.stuck);
  const bool both = stuck || !walk.path.empty();
  MapStyle options = arrange(sheet, scene.map.grid, (both ? 2 : 1) + (failure.rival ? 1 : 0));
  sheet.notes = failure.findings;
  if (failure.place && !both) {
    options.stuck = failure.place;
    sheet.notes.push_back("The mark on " + to_string(*failure.place) + " is where that shows.");
  }
  sheet.add(scene.field != nullptr   ? "The field"
            : scene.route != nullptr ? "The right route"
                                     : "How far one can get",
            outcome_text(scene), draw_map(scene, options));
  if (both) {
    options.line = Ink::wrong;
    if (stuck) options.stuck = failure.stuck;
    sheet.add("The wrong strategy",
              stuck ? "Stuck at " + to_string(*failure.stuck)
                    : counted(std::ssize(walk.path) - 1, "step"),
              draw_map({scene.map, scene.rules, &walk}, options));
  }
  if (failure.rival) {
    const Route rival = walk_of(scene.map, failure.rival->path);
    sheet.notes.push_back(rival_text(scene, *failure.rival));
    sheet.add(
        "The rival arrival", "Claims " + to_string(rival.path.back()) + " first",
        draw_map({scene.map, scene.rules, &rival}, {options.room, Ink::wrong, rival.path.back()}));
  }
  return publish(std::move(sheet), format);
}

}  // namespace gridroute::pictures
