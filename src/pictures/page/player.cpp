// The JSON written here is described by the type Data in browser/model.js.
#include "pictures/page/player.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "core/costs.hpp"
#include "pictures/drawing/lanes.hpp"
#include "pictures/page/html.hpp"
#include "pictures/page/mode_text.hpp"
#include "pictures/page/page_sources.hpp"
#include "pictures/page/replay.hpp"
#include "pictures/strings.hpp"
#include "text/json.hpp"

namespace gridroute::pictures {
namespace {

using text::json_array;
using text::JsonObject;
using Layers = std::vector<core::SurveyLayer>;

// Every browser can make a canvas of this size.
constexpr int kMaxPageTilesASide = 4096;
constexpr std::int64_t kMaxPageTiles = 4'200'000;

std::string json_label(std::string_view bytes) { return text::json_string(printable(bytes)); }

/// Without a '<', the data cannot end the element around it.
std::string data_element(std::string_view json) {
  std::string element = R"(<script id="data" type="application/json">)";
  for (std::size_t at = 0; (at = json.find('<')) != std::string_view::npos;) {
    element.append(json.substr(0, at)).append("\\u003c");
    json.remove_prefix(at + 1);
  }
  return element.append(json).append("</script>\n");
}

template <typename... Numbers>
std::string json_numbers(Numbers... numbers) {
  return json_array(std::array{static_cast<double>(numbers)...}, decimal);
}

Block page_block(const Grid& grid) {
  Block block{divide_up(grid.rows(), kMaxPageTilesASide),
              divide_up(grid.cols(), kMaxPageTilesASide)};
  for (int side = 2;
       std::int64_t{divide_up(grid.rows(), block.rows)} * divide_up(grid.cols(), block.cols) >
       kMaxPageTiles;
       ++side) {
    block = {std::max(block.rows, side), std::max(block.cols, side)};
  }
  return block;
}

std::string tiles_json(const Mosaic& mosaic) {
  std::string packed((mosaic.tiles.size() + 1) / 2, '\0');
  for (std::size_t i = 0; i < mosaic.tiles.size(); ++i) {
    packed[i / 2] =
        static_cast<char>(packed[i / 2] | static_cast<int>(mosaic.tiles[i]) << i % 2 * 4);
  }
  const std::string costs =
      mosaic.block.is_cell() ? std::string(mosaic.costs.begin(), mosaic.costs.end()) : "";
  return JsonObject()
      .raw("size", json_numbers(mosaic.rows, mosaic.cols))
      .raw("block", json_numbers(mosaic.block.rows, mosaic.block.cols))
      .raw("inks", json_array(std::span(kPalette).first(kTileInks),
                              [](const Swatch& ink) { return json_label(ink.name); }))
      .text("packed", base64(packed))
      .text("costs", base64(costs))
      .close();
}

std::string mark_json(const Mark& mark) {
  constexpr std::array kKinds{"start", "target", "goal", "stuck", "key", "door", "broken", "wait"};
  return JsonObject()
      .integer("row", mark.cell.row)
      .integer("col", mark.cell.col)
      .text("kind", kKinds[static_cast<std::size_t>(mark.kind)])
      .text("label", printable(mark.label))
      .close();
}

std::string run_json(const Run& run) {
  const auto brief = [](double shift) { return std::round(shift * 100) / 100; };
  return json_numbers(run.first, run.last, brief(run.first_shift.x), brief(run.first_shift.y),
                      brief(run.last_shift.x), brief(run.last_shift.y));
}

std::string stretch_json(const Replay::Stretch& stretch) {
  return json_numbers(stretch.count, stretch.step.row, stretch.step.col, stretch.cost,
                      stretch.mode);
}

struct Search {
  Layers layers{};
  /// The layers hold every state, and not only those that cost no more than the route.
  bool complete = false;
};

Search search_of(const Scene& scene) {
  const Grid& grid = scene.map.grid;
  const std::size_t cells = static_cast<std::size_t>(grid.rows()) * grid.cols();
  const auto up_to = [&](double cost) {
    return core::survey(grid, scene.map.trip, scene.rules, cost,
                        std::min(kMaxPageLayerCells, kMaxPageLayers * cells));
  };
  // A search that is too large up to the route's cost is too large in full.
  std::optional<Layers> needed;
  if (scene.route != nullptr) {
    needed = up_to(scene.route->cost);
    if (!needed) return {};
  }
  if (auto all = up_to(std::numeric_limits<double>::infinity())) return {std::move(*all), true};
  return {std::move(needed).value_or(Layers{})};
}

// They do not if the budget is 0 or has no bound.
bool breaks_make_layers(const Layers& layers) {
  return std::any_of(layers.begin(), layers.end(),
                     [](const core::SurveyLayer& layer) { return layer.breaks > 0; });
}

std::ptrdiff_t layer_of(const Layers& layers, const Walker& walker) {
  const bool by_breaks = breaks_make_layers(layers);
  const auto holds = [&](const core::SurveyLayer& layer) {
    return (!by_breaks || layer.breaks == walker.breaks) && layer.visited == walker.visited &&
           layer.keys == walker.keys && layer.custom == walker.custom;
  };
  return std::find_if(layers.begin(), layers.end(), holds) - layers.begin();
}

// Where the last target ends the route, nothing spreads in the layer that has them all.
bool is_finish(const Scene& scene, const core::SurveyLayer& layer) {
  const Trip& trip = scene.map.trip;
  return trip.goals.empty() && !trip.return_to_start && scene.rules.min_run == 1 &&
         std::popcount(layer.visited) == std::ssize(trip.targets);
}

std::string layers_json(const Scene& scene, bool has_keys, const Layers& layers) {
  return json_array(layers, [&](const core::SurveyLayer& layer) {
    return JsonObject()
        .text("name", printable(layer_name(scene, has_keys, breaks_make_layers(layers), layer)))
        .boolean("finish", &layer != layers.data() && is_finish(scene, layer))
        .raw("costs",
             json_array(layer.cost,
                        [](double cost) { return cost < 0 ? "-1" : core::cost_text(cost); }))
        .close();
  });
}

std::string modes_json(const Scene& scene, bool has_keys, const Layers& layers,
                       const Replay& steps) {
  return json_array(steps.modes, [&](const Walker& mode) {
    return JsonObject()
        .integer("layer", layer_of(layers, mode))
        .raw("values", json_array(mode_fields(scene, has_keys, mode),
                                  [](const ModeField& field) { return json_label(field.value); }))
        .close();
  });
}

}  // namespace

std::optional<std::string> player_page(const Scene& scene, Sheet heading) {
  const auto steps = replay(scene, kMaxPlayedSteps);
  if (!steps || steps->stretches.size() > kMaxPlayedPieces) return std::nullopt;
  const auto runs = scene.route != nullptr ? lay_out_runs(scene.route->path, kMaxPlayedPieces)
                                           : std::vector<Run>{};
  if (!runs) return std::nullopt;

  const Grid& grid = scene.map.grid;
  const Mosaic mosaic = make_mosaic(scene, page_block(grid));
  const std::vector<Mark> marks = collect_marks(scene, mosaic);
  const bool has_keys = !mosaic.locks.empty();
  const Search search = search_of(scene);
  const Layers& layers = search.layers;

  heading.key = key_entries(mosaic, marks);
  if (has_jump(*runs)) heading.key.insert(heading.key.begin(), jump_entry(Ink::route));
  if (!runs->empty()) heading.key.insert(heading.key.begin(), line_entry(Ink::route, "route"));
  if (layers.empty()) {
    heading.notes.push_back(
        std::string("The search is too large to show in layers, so this page shows ") +
        (scene.route != nullptr ? "the route alone." : "the map alone."));
  }

  JsonObject data;
  data.raw("size", json_numbers(grid.rows(), grid.cols()))
      .cell("start", scene.map.trip.start)
      .boolean("found", scene.route != nullptr)
      .raw("tiles", tiles_json(mosaic))
      .raw("marks", json_array(marks, mark_json))
      .raw("fields", json_array(mode_fields(scene, has_keys, steps->modes.front()),
                                [](const ModeField& field) { return json_label(field.name); }))
      .raw("modes", modes_json(scene, has_keys, layers, *steps))
      .raw("stretches", json_array(steps->stretches, stretch_json))
      .raw("runs", json_array(*runs, run_json))
      .boolean("complete", search.complete)
      .raw("layers", layers_json(scene, has_keys, layers));
  std::string body = std::string(player_markup()) + data_element(data.close());
  body.append("<script type=\"module\">\n").append(player_script()).append("</script>\n");
  return page_around(heading, body);
}

}  // namespace gridroute::pictures
