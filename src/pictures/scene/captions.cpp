#include "pictures/scene/captions.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include <gridroute/custom_rule.hpp>

#include "core/costs.hpp"
#include "core/options.hpp"
#include "pictures/scene/journey.hpp"
#include "pictures/scene/marks.hpp"
#include "pictures/strings.hpp"

namespace gridroute::pictures {
namespace {

void add_trip_phrases(std::vector<std::string>& phrases, const Scene& scene) {
  const Trip& trip = scene.map.trip;
  if (const auto starts = std::ssize(starts_of(scene)); starts > 1) {
    phrases.push_back("from any of " + counted(starts, "start"));
  }
  if (!trip.waypoints.empty())
    phrases.push_back("via " + counted(std::ssize(trip.waypoints), "waypoint"));
  if (!trip.targets.empty())
    phrases.push_back("visit " + counted(std::ssize(trip.targets), "target"));
  if (trip.return_to_start) phrases.emplace_back("return to the start");
  if (trip.arrive)
    phrases.push_back("arrive heading " +
                      (*core::Named("arrive")).text_of(static_cast<int>(*trip.arrive)));
  if (const auto others = std::ssize(core::routes_in(trip.reserved)); others > 0)
    phrases.push_back("clear of " + counted(others, "other walker"));
  if (!trip.blocked.empty()) phrases.push_back(counted(std::ssize(trip.blocked), "blocked cell"));
}

/// For a rule that is not at its default. One without a phrase of its own is its name and its
/// value.
std::string rule_phrase(const core::Option& option, const Rules& rules) {
  const std::string_view name = option.name;
  const double number = option.get(rules);
  const std::string value = option.text_of(number);
  if (name == "breaks")
    return number == kInfinity ? "unlimited breaks" : "at most " + counted(rules.breaks, "break");
  if (name == "max-run" && number == 1) return "never the same direction twice in a row";
  if (name == "max-run")
    return "straight runs of " +
           (rules.min_run > 1 ? std::to_string(rules.min_run) + " to " : "at most ") +
           counted(rules.max_run, "step");
  if (name == "min-run")
    return rules.max_run == kUnlimited ? "straight runs of at least " + value + " steps" : "";
  if (name == "diagonal")
    return value == "sixteen" ? "steps in sixteen ways" : value + " diagonal steps";
  if (name == "pace") return "at Tobler's hiking pace";
  if (name == "max-slope") return "slopes of at most " + value;
  if (name == "no-reverse") return "no reversing";
  if (name == "corners" && rules.diagonal == Diagonal::none) return "";
  if (name == "corners")
    return rules.corners == Corners::one ? "may cut one corner" : "may cut any corner";
  if (name == "facing") return "starts facing " + value;
  if (name == "walker-size")
    return "walker of " + std::to_string(rules.walker_size.rows) + " × " +
           std::to_string(rules.walker_size.cols) + " cells";
  if (name == "shape") return "hexagons, " + value.substr(value.find('-') + 1);
  if (name == "wrap")
    return rules.wrap == Wrap::both ? "wraps both ways"
           : rules.wrap == Wrap::x  ? "wraps left and right"
                                    : "wraps top and bottom";
  if (name == "period") return "closures repeat every " + value;
  if (name == "holding")
    return (std::has_single_bit(rules.holding) ? "holds key " : "holds keys ") +
           key_names(rules.holding);
  if (name == "average-costs") return "a step costs the mean of its two cells";
  // A custom rule may do all the charging.
  if (number == 0 && !rules.custom.empty()) return "";
  std::string phrase(name);
  std::ranges::replace(phrase, '-', ' ');
  return value.empty() ? phrase : phrase + " " + value;
}

std::string field_text(const FieldView& field) {
  std::int64_t reached = 0;
  double dearest = 0;
  for (const double cost : field.costs) {
    if (cost == kInfinity) continue;
    ++reached;
    dearest = std::max(dearest, cost);
  }
  if (field.are_sources) {
    return std::string("The best ") + (field.backward ? "goal" : "start") + " for each cell · " +
           counted(reached, "cell") + " in reach";
  }
  const std::string text = !field.name.empty() ? "The field '" + field.name + "'"
                           : field.backward    ? "The cost from each cell"
                                               : "The cost to each cell";
  if (reached == 0) return text + " · none is in reach";
  return text + " · " + counted(reached, "cell") + " in reach · at most " +
         core::cost_text(dearest);
}

}  // namespace

std::string outcome_text(const Scene& scene) {
  if (scene.field != nullptr) return field_text(*scene.field);
  std::string none = scene.hint.empty() ? "No route" : "No route: " + scene.hint;
  if (scene.route == nullptr) return none;
  const Route& route = *scene.route;
  std::string text = scene.is_nearest
                         ? none + ". Stops short at " + to_string(route.path.back()) + " · cost "
                         : "Cost ";
  text += core::cost_text(route.cost) + " · " + counted(std::ssize(route.path) - 1, "step");
  if (!route.breaks.empty()) text += " · " + counted(std::ssize(route.breaks), "wall") + " broken";
  if (!scene.judge_counts.empty() && !scene.is_nearest) text += " · " + scene.judge_counts;
  return text;
}

std::string rules_text(const Scene& scene) {
  const Grid& grid = scene.map.grid;
  const Rules& rules = scene.rules;
  std::vector<std::string> phrases{std::to_string(grid.rows()) + " × " +
                                   std::to_string(grid.cols()) + " cells"};
  add_trip_phrases(phrases, scene);
  for (const core::Option& option : core::kOptions) {
    if (option.is_rule() && option.get(rules) != option.get({}))
      phrases.push_back(rule_phrase(option, rules));
  }
  std::erase(phrases, "");
  for (const auto& rule : rules.custom) phrases.push_back(rule->name());
  if (scene.most_cost != kInfinity)
    phrases.push_back("up to cost " + core::cost_text(scene.most_cost));
  if (scene.says_cell_order) phrases.emplace_back("cells are named row,col here");
  return joined(phrases, " · ");
}

}  // namespace gridroute::pictures
