#include "pictures/scene/captions.hpp"

#include <array>
#include <vector>

#include <gridroute/custom_rule.hpp>

#include "core/costs.hpp"
#include "pictures/strings.hpp"

namespace gridroute::pictures {
namespace {

void add_run_phrases(std::vector<std::string>& phrases, const Rules& rules) {
  const std::string least = std::to_string(rules.min_run);
  if (rules.max_run == 1) {
    phrases.emplace_back("never the same direction twice in a row");
  } else if (rules.max_run != kUnlimited) {
    const std::string from = rules.min_run > 1 ? least + " to " : "at most ";
    phrases.push_back("straight runs of " + from + counted(rules.max_run, "step"));
  } else if (rules.min_run > 1) {
    phrases.push_back("straight runs of at least " + least + " steps");
  }
  if (rules.no_reverse) phrases.emplace_back("no reversing");
  if (rules.facing) {
    constexpr std::array kDirections{"up", "down", "left", "right"};
    phrases.push_back(std::string("starts facing ") +
                      kDirections[static_cast<std::size_t>(*rules.facing)]);
  }
}

void add_cost_phrases(std::vector<std::string>& phrases, const Rules& rules) {
  if (rules.step_cost != 1) phrases.push_back("step cost " + std::to_string(rules.step_cost));
  if (rules.break_cost != 0) phrases.push_back("break cost " + std::to_string(rules.break_cost));
  if (rules.turn_cost != 0) phrases.push_back("turn cost " + std::to_string(rules.turn_cost));
  if (rules.diagonal == Diagonal::octile) phrases.emplace_back("octile diagonal steps");
  if (rules.diagonal == Diagonal::uniform) phrases.emplace_back("uniform diagonal steps");
}

}  // namespace

std::string outcome_text(const Scene& scene) {
  if (scene.route == nullptr) return scene.hint.empty() ? "No route" : "No route: " + scene.hint;
  const Route& route = *scene.route;
  std::string text =
      "Cost " + core::cost_text(route.cost) + " · " + counted(std::ssize(route.path) - 1, "step");
  if (!route.breaks.empty()) text += " · " + counted(std::ssize(route.breaks), "wall") + " broken";
  return text;
}

std::string rules_text(const Scene& scene) {
  const Grid& grid = scene.map.grid;
  const Trip& trip = scene.map.trip;
  const Rules& rules = scene.rules;
  std::vector<std::string> phrases{std::to_string(grid.rows()) + " × " +
                                   std::to_string(grid.cols()) + " cells"};
  if (!trip.targets.empty())
    phrases.push_back("visit " + counted(std::ssize(trip.targets), "target"));
  if (trip.return_to_start) phrases.emplace_back("return to the start");
  if (rules.breaks == kUnlimited) {
    phrases.emplace_back("unlimited breaks");
  } else if (rules.breaks > 0) {
    phrases.push_back("at most " + counted(rules.breaks, "break"));
  }
  add_run_phrases(phrases, rules);
  add_cost_phrases(phrases, rules);
  for (const auto& rule : rules.custom) phrases.push_back(rule->name());
  return joined(phrases, " · ");
}

}  // namespace gridroute::pictures
