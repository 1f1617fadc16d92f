// The hunts of a folder of programs, grouped by mistake: as a table, as JSON and as a page.
#pragma once

#include "output/hunt_report.hpp"

namespace gridroute::app {

struct Submission {
  std::string file{};
  std::optional<HuntResult> result{};
  /// Why there is no result.
  std::string complaint{};
};

void show_class(const std::vector<Submission>& programs, const Arguments& arguments);

}  // namespace gridroute::app
