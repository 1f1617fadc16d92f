// All that a problem file says, on a map that is not one of its inputs. The user's own flags take
// precedence.
#pragma once

#include "formats/maps/read_map.hpp"
#include "problems/problem.hpp"

namespace gridroute::problems {

/// A map that has been read, or made.
struct AnyMap {
  core::ScannedMap map;
  /// Without characters for a grid that was not read from any.
  language::WrittenCells written{};
  /// Those that it was read with.
  const formats::MapOptions& options;
};

/// Has the reader give the file's cells their meanings, and keep what the file's moves read.
void add_cells(const Problem& problem, formats::MapOptions& options);

/// The user's marks, and stand-ins for the ends that the reader need not find.
[[nodiscard]] Marks marks_for_reader(const Problem& problem, const language::GivenNumbers& numbers,
                                     Marks marks);

/// Throws InputError for what cannot apply, and as the limits say.
[[nodiscard]] Puzzle puzzle_on(const Problem& problem, const language::GivenNumbers& numbers,
                               AnyMap any, const Changes& changes);
[[nodiscard]] Puzzle puzzle_on(const Problem& problem, const language::GivenNumbers& numbers,
                               formats::MapReading reading, const formats::MapOptions& options,
                               const Changes& changes);

}  // namespace gridroute::problems
