// A rule that looks at cells, but only to forbid a step or to charge for it. Its modes then fit the
// table, and its charges are prices that depend on the move.
#pragma once

#include <optional>
#include <span>

#include <gridroute/custom_rule.hpp>

namespace gridroute::core {

/// The two parts together must come to what `CustomRule::apply` says.
class RowPricing {
 public:
  /// What the step does wherever the cells allow it. Of its two cells only the offset counts.
  [[nodiscard]] virtual std::optional<Effect> outline(int mode, const Step& step) const = 0;
  /// What the cells add to the step, and to those like it that lie to its right. Infinity forbids.
  virtual void surcharges(int mode, Step first, std::span<double> costs) const = 0;

 protected:
  ~RowPricing() = default;
};

}  // namespace gridroute::core
