#include "rivals.hpp"
#include "yardstick/baselines.hpp"

namespace gridroute::bench {

double yardstick_bfs(const std::string& text, int side, int breaks) {
  return static_cast<double>(yardstick::breaks_bfs({side, side, text}, breaks));
}

double yardstick_astar(const std::string& text, int side, int breaks) {
  return static_cast<double>(yardstick::breaks_astar({side, side, text}, breaks));
}

double yardstick_delivery(const std::string& text, int side) {
  return static_cast<double>(yardstick::delivery_bfs({side, side, text}));
}

}  // namespace gridroute::bench
