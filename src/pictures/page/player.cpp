// The JSON written here is described by the type Data in browser/model.js.
#include "pictures/page/player.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>

#include <gridroute/custom_rule.hpp>
#include <gridroute/error.hpp>

#include "core/costs.hpp"
#include "core/options.hpp"
#include "embedded/page.hpp"
#include "pictures/drawing/lanes.hpp"
#include "pictures/page/html.hpp"
#include "pictures/page/map_json.hpp"
#include "pictures/page/mode_text.hpp"
#include "pictures/page/moving_json.hpp"
#include "pictures/page/replay.hpp"
#include "pictures/scene/journey.hpp"
#include "pictures/scene/relief.hpp"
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
// Fitted to a window, the cells of a longer map may be too small to show their closed exits.
constexpr int kLongestFencedMap = 100;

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

std::string run_json(const Run& run, const core::Lattice& lattice) {
  const Point stub = run.wraps ? stub_of(run, CellScale::of({1, 1}, lattice)) : Point{};
  const auto brief = [](double shift) { return std::round(shift * 100) / 100; };
  return json_numbers(run.first, run.last, brief(run.first_shift.x), brief(run.first_shift.y),
                      brief(run.last_shift.x), brief(run.last_shift.y), run.is_jump, brief(stub.x),
                      brief(stub.y));
}

std::string stretch_json(const Replay::Stretch& stretch) {
  return json_numbers(stretch.count, stretch.step.row, stretch.step.col, stretch.cost, stretch.mode,
                      stretch.wait);
}

struct Search {
  Layers layers{};
  /// The layers hold every state, and not only those that cost no more than the route.
  bool complete = false;
};

bool is_found(const Scene& scene) { return scene.route != nullptr && !scene.is_nearest; }

Search search_of(const Scene& scene) {
  const Grid& grid = scene.map.grid;
  const std::size_t cells = static_cast<std::size_t>(grid.rows()) * grid.cols();
  const auto up_to = [&](double cost) -> std::optional<Layers> {
    try {
      return core::survey(grid, scene.map.trip, scene.rules, cost,
                          std::min(kMaxPageLayerCells, kMaxPageLayers * cells), scene.limits);
    } catch (const Stopped&) {
      return std::nullopt;
    }
  };
  // A search that is too large up to the route's cost is too large in full.
  std::optional<Layers> needed;
  if (is_found(scene)) {
    needed = up_to(scene.route->cost);
    if (!needed) return {};
  }
  if (auto all = up_to(scene.most_cost)) return {std::move(*all), scene.most_cost == kInfinity};
  return {std::move(needed).value_or(Layers{})};
}

// By progress: waypoints, targets as their badges number them, keys, and last the breaks. What ties
// stays in the order in which the search came to it.
void put_in_order(Layers& layers, const Scene& scene) {
  const std::vector<Cell>& targets = scene.map.trip.targets;
  const std::vector<Cell>& order = scene.route != nullptr ? scene.route->visits : targets;
  const auto rank = [&](const core::SurveyLayer& layer) {
    std::uint32_t numbered = 0;
    for (std::size_t place = 0; place < order.size(); ++place) {
      numbered |=
          (layer.visited >> (std::ranges::find(targets, order[place]) - targets.begin()) & 1)
          << place;
    }
    return std::tuple(layer.waypoints, std::popcount(layer.visited), numbered,
                      std::popcount(layer.keys), layer.keys, layer.breaks);
  };
  std::ranges::stable_sort(layers, {}, rank);
}

// They do not if the budget is 0 or has no bound.
bool breaks_make_layers(const Layers& layers) {
  return std::any_of(layers.begin(), layers.end(),
                     [](const core::SurveyLayer& layer) { return layer.breaks > 0; });
}

std::ptrdiff_t layer_of(const Layers& layers, const Walker& walker) {
  const bool by_breaks = breaks_make_layers(layers);
  // A key that opens no door makes no layer.
  std::uint32_t keys = 0;
  for (const core::SurveyLayer& layer : layers) keys |= layer.keys;
  const auto holds = [&](const core::SurveyLayer& layer) {
    return (!by_breaks || layer.breaks == walker.breaks) && layer.visited == walker.visited &&
           layer.keys == (walker.keys & keys) && layer.custom == walker.custom &&
           layer.waypoints == walker.waypoints;
  };
  return std::find_if(layers.begin(), layers.end(), holds) - layers.begin();
}

// Where the last stop ends the route, nothing spreads in the layer that has them all.
bool is_finish(const Scene& scene, const core::SurveyLayer& layer) {
  const Trip& trip = scene.map.trip;
  for (std::size_t i = 0; i < scene.rules.custom.size(); ++i) {
    if (!scene.rules.custom[i]->may_end_in(layer.custom[i])) return false;
  }
  return trip.goals.empty() && !trip.return_to_start && !trip.arrive && scene.rules.min_run == 1 &&
         std::popcount(layer.visited) == std::ssize(trip.targets) &&
         layer.waypoints == trip.waypoints.size();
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

std::optional<std::string> player_data(const Scene& scene, Depth depth, Sheet& heading) {
  // A field has nothing to play, and its trip need not be one that can be walked.
  const bool plays = scene.field == nullptr;
  const auto steps = !plays                 ? Replay{}
                     : depth == Depth::walk ? trace(scene.route->path)
                                            : replay(scene, kMaxReplayedSteps);
  if (!steps || steps->stretches.size() > kMaxPlayedPieces) return std::nullopt;
  const Grid& grid = scene.map.grid;
  Mosaic mosaic = make_lit_mosaic(scene, page_block(grid));
  if (std::max(grid.rows(), grid.cols()) > kLongestFencedMap) tint_fenced(mosaic);
  const Overlay overlay = make_overlay(scene, mosaic);
  const auto runs = scene.route != nullptr
                        ? lay_out_runs(scene.route->path, kMaxPlayedPieces, overlay.jumps,
                                       scene.rules.diagonal, scene.lattice())
                        : std::vector<Run>{};
  if (!runs) return std::nullopt;

  const bool has_keys = !mosaic.locks.empty() || scene.rules.holding != 0;
  const bool searches = plays && depth == Depth::search;
  Search search = searches ? search_of(scene) : Search{};
  put_in_order(search.layers, scene);
  const Layers& layers = search.layers;

  if (!runs->empty()) heading.key = route_entries(Ink::route, has_jump(*runs));
  for (KeyEntry& entry : map_entries(mosaic, overlay, mosaic.block.is_cell()))
    heading.key.push_back(std::move(entry));
  if (searches && layers.empty()) {
    heading.notes.push_back(
        std::string("The search is too large to show in layers, so this page shows ") +
        (scene.route != nullptr ? "the route alone." : "the map alone."));
  }

  const std::optional<std::string> moving =
      depth == Depth::walk ? "null" : moving_json(scene, overlay);
  if (!moving)
    heading.notes.emplace_back("Too many things move to play them, so they stand still.");
  JsonObject data;
  data.raw("size", json_numbers(grid.rows(), grid.cols()))
      .text("shape", (*core::Named("shape")).text_of(static_cast<int>(scene.rules.shape)))
      .cell("start", plays ? starts_of(scene).front() : Cell{})
      .text("answer", !plays                   ? "field"
                      : scene.route == nullptr ? "none"
                      : scene.is_nearest       ? "nearest"
                                               : "route")
      .raw("goalCost", is_found(scene) ? core::cost_text(core::with_tolerance(scene.route->cost,
                                                                              grid, scene.rules))
                       : scene.most_cost == kInfinity ? "null"
                                                      : core::cost_text(scene.most_cost))
      .raw("tiles", tiles_json(mosaic))
      .raw("overlay", overlay_json(overlay, scene))
      .raw("moving", moving.value_or("null"))
      .raw("fields", json_array(plays && depth != Depth::walk
                                    ? mode_fields(scene, has_keys, steps->modes.front())
                                    : std::vector<ModeField>{},
                                [](const ModeField& field) {
                                  return '[' + json_label(field.name) + ',' +
                                         json_label(field.about) + ']';
                                }))
      .raw("modes", modes_json(scene, has_keys, layers, *steps))
      .raw("stretches", json_array(steps->stretches, stretch_json))
      .raw("runs",
           json_array(*runs, [&](const Run& run) { return run_json(run, scene.lattice()); }))
      .boolean("complete", search.complete)
      .raw("layers", layers_json(scene, has_keys, layers));
  return data.close();
}

std::optional<std::string> player_page(const Scene& scene, Sheet heading) {
  const std::optional<std::string> data = player_data(scene, Depth::search, heading);
  if (!data) return std::nullopt;
  std::string body = std::string(kPlayerMarkup) + data_element(*data);
  body.append("<script type=\"module\">\n").append(kPlayerScript).append("</script>\n");
  return page_around(heading, body);
}

}  // namespace gridroute::pictures
