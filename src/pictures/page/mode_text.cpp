#include "pictures/page/mode_text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>

#include <gridroute/custom_rule.hpp>

#include "core/costs.hpp"
#include "core/declared.hpp"
#include "pictures/scene/marks.hpp"
#include "pictures/strings.hpp"

namespace gridroute::pictures {
namespace {

std::string heading_name(Cell heading) {
  constexpr std::array kNames{"up-left", "up",        "up-right", "left",      "none",
                              "right",   "down-left", "down",     "down-right"};
  const auto name = [&](int row, int col) {
    return std::string(kNames.at((row + 1) * 3 + col + 1));
  };
  // A long step is named as a compass names north-northeast.
  const Cell half{heading.row / 2, heading.col / 2};
  return (half == Cell{} ? "" : name(half.row, half.col) + '-') +
         name(heading.row - half.row, heading.col - half.col);
}

// Targets go by the numbers on their badges, or by their cells if there is no route to number them.
std::string targets_done(const Scene& scene, std::uint32_t visited) {
  const std::vector<Cell>& targets = scene.map.trip.targets;
  const std::vector<Cell>& order = scene.route != nullptr ? scene.route->visits : targets;
  std::vector<std::string> names;
  for (std::size_t place = 0; place < order.size(); ++place) {
    const auto index = std::find(targets.begin(), targets.end(), order[place]) - targets.begin();
    if ((visited >> index & 1) == 0) continue;
    names.push_back(scene.route != nullptr ? std::to_string(place + 1) : to_string(order[place]));
  }
  if (names.empty()) return "no target done";
  return (names.size() == 1 ? "target " : "targets ") + joined(names, " + ") + " done";
}

}  // namespace

std::vector<ModeField> mode_fields(const Scene& scene, bool has_keys, const Walker& walker) {
  const Rules& rules = scene.rules;
  std::vector<ModeField> fields{{"Heading", heading_name(walker.heading)}};
  if (core::longest_counted_run(rules) > 1) {
    fields.push_back({"Straight run", std::to_string(walker.run)});
  }
  if (rules.breaks == kUnlimited) {
    fields.push_back({"Walls broken", std::to_string(walker.breaks)});
  } else if (rules.breaks > 0) {
    fields.push_back({"Breaks left", std::to_string(rules.breaks - walker.breaks)});
  }
  if (const std::size_t targets = scene.map.trip.targets.size(); targets > 0) {
    fields.push_back({"Targets done", std::to_string(std::popcount(walker.visited)) + " of " +
                                          std::to_string(targets)});
  }
  if (const std::size_t waypoints = scene.map.trip.waypoints.size(); waypoints > 0) {
    fields.push_back({"Waypoints reached",
                      std::to_string(walker.waypoints) + " of " + std::to_string(waypoints)});
  }
  if (has_keys) fields.push_back({"Keys", key_names(walker.keys)});
  for (std::size_t i = 0; i < rules.custom.size(); ++i) {
    const CustomRule& rule = *rules.custom[i];
    if (rule.declared() == nullptr) {
      if (rule.modes() > 1)
        fields.push_back({capitalised(rule.name()), rule.describe(walker.custom[i])});
      continue;
    }
    for (const auto& [name, about, value] : rule.declared()->readings(walker.custom[i]))
      fields.push_back({name, value, about});
  }
  return fields;
}

std::string rival_text(const Scene& scene, const Rival& rival) {
  const auto describe = [&](const RouteMove& arrival, const Walker& other) {
    const std::vector<ModeField> fields = mode_fields(scene, true, arrival.walker);
    const std::vector<ModeField> others = mode_fields(scene, true, other);
    std::vector<std::string> parts{"cost " + core::cost_text(arrival.cost)};
    for (std::size_t i = 0; i < fields.size(); ++i) {
      std::string name = fields[i].name;
      name[0] = static_cast<char>(std::tolower(static_cast<unsigned char>(name[0])));
      if (name == "targets done" && arrival.walker.visited != other.visited) {
        parts.push_back(targets_done({scene.map, scene.rules}, arrival.walker.visited));
      } else if (fields[i].value != others[i].value) {
        std::string part = name + ": " + fields[i].value;
        if (std::ranges::count(parts, part) == 0) parts.push_back(std::move(part));
      }
    }
    return joined(parts, "; ");
  };
  const auto [row, col] = rival.arrival.walker.cell;
  return "In row " + std::to_string(row) + ", column " + std::to_string(col) + ", one arrival (" +
         describe(rival.arrival, rival.shut_out.walker) +
         ") claims the cell. That shuts out the one which the right route needs (" +
         describe(rival.shut_out, rival.arrival.walker) + ").";
}

std::string layer_name(const Scene& scene, bool has_keys, bool by_breaks,
                       const core::SurveyLayer& layer) {
  const Rules& rules = scene.rules;
  std::vector<std::string> parts;
  if (by_breaks) parts.push_back(counted(layer.breaks, "break"));
  if (!scene.map.trip.targets.empty()) parts.push_back(targets_done(scene, layer.visited));
  if (!scene.map.trip.waypoints.empty()) {
    parts.push_back(layer.waypoints == 0 ? "before waypoint 1"
                                         : "after waypoint " + std::to_string(layer.waypoints));
  }
  if (has_keys) parts.push_back("keys: " + key_names(layer.keys));
  for (std::size_t i = 0; i < rules.custom.size(); ++i) {
    if (rules.custom[i]->modes() > 1) parts.push_back(rules.custom[i]->describe(layer.custom[i]));
  }
  return parts.empty() ? "the only layer" : joined(parts, " · ");
}

}  // namespace gridroute::pictures
