// The rule of boj-1600, written against the public interface alone.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <gridroute/custom_rule.hpp>

namespace gridroute::problems {

/// A budget of chess knight's moves. The mode is the number of jumps made.
class KnightJumps final : public CustomRule {
 public:
  explicit KnightJumps(int budget) : budget_(budget) {}

  [[nodiscard]] std::string name() const override { return "knight jumps"; }
  [[nodiscard]] int modes() const override { return budget_ + 1; }
  [[nodiscard]] std::vector<Move> moves() const override {
    return {{-2, -1}, {-2, 1}, {-1, -2}, {-1, 2}, {1, -2}, {1, 2}, {2, -1}, {2, 1}};
  }

  [[nodiscard]] std::optional<Effect> apply(int mode, const Step& step) const override {
    if (!step.own_move) return Effect{.mode = mode};
    if (mode == budget_ || step.breaks_wall) return std::nullopt;
    return Effect{.mode = mode + 1};
  }

  [[nodiscard]] bool lower_mode_is_better() const override { return true; }
  [[nodiscard]] bool is_the_same_everywhere() const override { return true; }
  [[nodiscard]] std::string describe(int mode) const override {
    return std::to_string(mode) + (mode == 1 ? " jump" : " jumps");
  }

 private:
  int budget_;
};

}  // namespace gridroute::problems
