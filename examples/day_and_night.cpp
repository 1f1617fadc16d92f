// A rule of your own, combined with a built-in one. See docs/custom-rules.md.
#include <gridroute/gridroute.hpp>
#include <iostream>
#include <memory>

/// Day and night alternate with every move, and walls fall only by day.
class DayAndNight final : public gridroute::CustomRule {
 public:
  std::string name() const override { return "day and night"; }
  int modes() const override { return 2; }
  std::vector<gridroute::Move> moves() const override { return {{0, 0}}; }
  bool is_the_same_everywhere() const override { return true; }

  std::optional<gridroute::Effect> apply(int mode, const gridroute::Step& step) const override {
    const bool is_night = mode == 1;
    if (step.breaks_wall && is_night) return std::nullopt;
    return gridroute::Effect{.mode = 1 - mode};
  }
};

int main() {
  const gridroute::Map map = gridroute::parse_map("S##G");
  const gridroute::Rules rules{.breaks = 2, .custom = {std::make_shared<DayAndNight>()}};
  if (const auto route = gridroute::solve(map, rules)) {
    for (const gridroute::Cell cell : route->path) std::cout << to_string(cell) << ' ';
    std::cout << "costs " << route->cost << '\n';
  }
}
