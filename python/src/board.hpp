// What Python's Grid and RuleFile hold.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/scan.hpp"
#include "formats/maps/read_map.hpp"
#include "language/problem.hpp"
#include "values.hpp"

namespace gridroute::python {

/// The cells as a rule file sees them, and the meanings that they were read with. All is empty for
/// a grid that was not read from a map.
struct Writing {
  std::string cells{};
  std::vector<double> numbers{};
  formats::MapOptions options{};
};

/// A grid, and whatever else its file said. A copy is cheap.
struct Board {
  core::ScannedMap map;
  std::string title{};
  /// Shared with the copies, until a cell changes.
  std::shared_ptr<Writing> writing = std::make_shared<Writing>();
  /// Without rows unless it is a ROS map.
  formats::Pose pose{};
  formats::WrittenEnds written_ends{};
};

struct Declaration {
  language::Problem problem;
};

void bind_board(nb::module_& module);

}  // namespace gridroute::python
