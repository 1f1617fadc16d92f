#include "yardstick/shapes.hpp"

#include <map>

#include "rivals.hpp"

namespace gridroute::bench {

std::vector<Runner> by_hand(std::string_view mix, const std::string& text, int side) {
  using namespace yardstick;
  const std::map<std::string_view, std::vector<std::function<double(const Text&)>>> searches = {
      {"terrain", {terrain<false>, terrain<true>}},
      {"hexagons", {hexagons<false>, hexagons<true>}},
      {"wrapped", {wrapped}},
      {"terrain-octile", {terrain_octile}},
      {"short-runs", {crucible<1, 3, false>, crucible<1, 3, true>}},
      {"long-runs", {crucible<4, 10, false>, crucible<4, 10, true>}},
      {"fewest-walls", {priced_walls<0, 1, false>}},
      {"priced-walls", {priced_walls<1, 5, false>, priced_walls<1, 5, true>}},
      {"turns", {turns<0, false>, turns<0, true>}},
      {"turns-breaks", {turns<2, false>, turns<2, true>}},
      {"king", {king}},
      {"goals", {keys_and_goals<0>}},
      {"keys", {keys_and_goals<4>}},
      {"day-and-night", {[](const Text& map) { return day_and_night(map, 10); }}},
      {"knight", {[](const Text& map) { return knight(map, 30); }}},
      {"delivery-break", {delivery_with_break}},
  };
  std::vector<Runner> runners;
  for (const auto& search : searches.at(mix)) {
    runners.emplace_back([search, &text, side] { return search({side, side, text}); });
  }
  return runners;
}

}  // namespace gridroute::bench
