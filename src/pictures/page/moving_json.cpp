#include "pictures/page/moving_json.hpp"

#include "core/cells.hpp"
#include "pictures/strings.hpp"
#include "text/json.hpp"

namespace gridroute::pictures {

std::optional<std::string> moving_json(const Scene& scene, const Overlay& overlay) {
  constexpr std::size_t kMostEvents = 500'000;
  const Grid& grid = scene.map.grid;
  const std::vector<Cell> closing = core::closing_cells(grid);
  std::size_t events = 0;
  for (const Cell cell : closing) events += grid.closures(cell).size();
  for (const core::TimedRoute& other : overlay.others) events += other.path.size();
  if (events == 0 || scene.field != nullptr) return "null";
  if (events > kMostEvents) return std::nullopt;

  const auto walker_json = [&](const core::TimedRoute& other) {
    return text::JsonObject()
        .text("label", overlay.label_of_other(&other - overlay.others.data()))
        .text("ink", swatch(ink_of_other(&other - overlay.others.data())).name)
        .cell("body", {static_cast<int>(other.size.rows), static_cast<int>(other.size.cols)})
        .cells("path", other.path)
        .raw("setsOut", text::json_array(other.sets_out, decimal))
        .raw("arrives", text::json_array(other.arrives, decimal))
        .close();
  };
  const auto span_json = [](Closure closure) {
    return '[' + decimal(closure.from) + ',' +
           (closure.until == kInfinity ? "1e999" : decimal(closure.until)) + ']';
  };
  const auto cell_json = [&](Cell cell) {
    return text::JsonObject()
        .integer("row", cell.row)
        .integer("col", cell.col)
        .raw("spans", text::json_array(grid.closures(cell), span_json))
        .close();
  };
  return text::JsonObject()
      .raw("walkers", text::json_array(overlay.others, walker_json))
      .raw("closing", text::json_array(closing, cell_json))
      .number("period", scene.rules.period)
      .boolean("bySteps", overlay.is_timed_by_steps)
      .close();
}

}  // namespace gridroute::pictures
