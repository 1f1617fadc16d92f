// The rules, state and moves of a problem file, for any map. Link gridroute::rule_file.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include <gridroute/grid.hpp>
#include <gridroute/rules.hpp>
#include <gridroute/solve.hpp>

namespace gridroute {

namespace language {
struct Problem;
}

class RuleFile {
 public:
  /// Takes the file's text, in UTF-8. Throws InputError, with the line and column, or LimitError.
  explicit RuleFile(std::string_view text);

  /// `rules` with the file's own added, for this grid as it is now. A field of `rules` that is not
  /// at its default takes precedence over the file's `[rules]`. Set every other rule first: a
  /// move's own cost takes the place of `step_cost`. The grid and the trip are yours to make, so a
  /// file whose cells open or close with time needs a grid that has times.
  ///
  /// `cells` are the map's characters, row by row, with or without line ends. Without them, a move
  /// that reads `from` or `to` sees the cell's cost. `numbers` are those that the file reads, but
  /// for the map's size. Throws as a query does.
  [[nodiscard]] Rules add_to(Rules rules, const Grid& grid, std::string_view cells = {},
                             const std::map<std::string, std::int64_t>& numbers = {},
                             Limits limits = {}) const;

 private:
  std::shared_ptr<const language::Problem> problem_;
};

}  // namespace gridroute
