// The rule of boj-16933, written against the public interface alone.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <gridroute/custom_rule.hpp>

namespace gridroute::problems {

/// Day and night alternate with every step or wait, and walls fall only by day.
class DayAndNight final : public CustomRule {
 public:
  static constexpr int kDay = 0;
  static constexpr int kNight = 1;

  [[nodiscard]] std::string name() const override { return "day and night"; }
  [[nodiscard]] int modes() const override { return 2; }
  [[nodiscard]] std::vector<Move> moves() const override { return {Move{0, 0}}; }  // A wait.

  [[nodiscard]] std::optional<Effect> apply(int mode, const Step& step) const override {
    if (step.breaks_wall && mode == kNight) return std::nullopt;
    return Effect{.mode = mode == kDay ? kNight : kDay};
  }

  [[nodiscard]] bool is_the_same_everywhere() const override { return true; }
  [[nodiscard]] std::string describe(int mode) const override {
    return mode == kDay ? "day" : "night";
  }
};

}  // namespace gridroute::problems
