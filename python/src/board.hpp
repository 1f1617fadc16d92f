// What Python's Grid and RuleFile hold.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <gridroute/rule_file.hpp>

#include "core/scan.hpp"
#include "formats/maps/options.hpp"
#include "language/problem.hpp"
#include "values.hpp"

namespace gridroute::python {

/// A grid, and whatever else its file said. A copy is cheap.
struct Board {
  core::ScannedMap map;
  std::string title{};
  /// The characters, for the moves of a rule file.
  std::shared_ptr<const std::string> cells = std::make_shared<std::string>();
  std::vector<formats::LegendEntry> legend{};
  /// Without rows unless it is a ROS map.
  formats::Pose pose{};
};

struct Declaration {
  language::Problem problem;
  RuleFile rules;
};

void bind_board(nb::module_& module);

}  // namespace gridroute::python
