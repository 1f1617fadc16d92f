// A map that a package keeps and edits between queries.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/knowledge.hpp"
#include "request/request.hpp"

namespace gridroute::request {

/// The cells as a rule file sees them, and the meanings that they were read with. All is empty for
/// a grid that was not read from a map.
struct Writing {
  std::string cells{};
  std::vector<double> numbers{};
  formats::MapOptions options{};
};

/// The cells whose terrain or cost has been set since the map was read. It only grows, so earlier
/// boards can share it.
struct Rewrites {
  /// For each cell: 0, or its number among them.
  std::vector<std::uint32_t> numbers;
  std::uint32_t count = 0;
};

/// A grid, and whatever else its file said. A copy is cheap.
struct Board {
  core::ScannedMap map;
  std::string title{};
  std::shared_ptr<const Writing> writing = std::make_shared<Writing>();
  /// Without rows unless the file says where it lies.
  formats::Pose pose{};
  formats::WrittenEnds written_ends{};
  std::shared_ptr<Rewrites> rewrites{};
  /// How many of them are this board's.
  std::uint32_t own_rewrites = 0;
  /// That of a planner, which lends it for one query.
  core::Knowledge knowledge{};

  void note_rewrite(Cell cell);
  /// A copy whose writing has each cell as a map would write it now.
  [[nodiscard]] Board rewritten() const;
};

/// The board must have been `rewritten` if the request has a rule file.
[[nodiscard]] Puzzle puzzle_on(const Request& request, const Board& board,
                               const formats::Frame& frame);

}  // namespace gridroute::request
