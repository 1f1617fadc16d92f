// From what a user gives, in any front, to puzzles that are ready for the solver.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "problems/any_map.hpp"
#include "request/options.hpp"

namespace gridroute::request {

using problems::Problem;
using problems::Puzzle;

/// The ends that a question supplies itself, and that the trip has only stand-ins for.
enum class OwnEnds : std::uint8_t { none, start, goal, both };

struct Request {
  const Options& options;
  /// For all that it takes to set a puzzle up, such as spreading a hazard.
  Limits limits{};
  OwnEnds own = OwnEnds::none;
  /// The problem whose input is given, if it is not an ordinary map.
  const Problem* problem = nullptr;
  /// The problem file that applies to an ordinary map, if any.
  const Problem* rules = nullptr;
  /// For messages.
  std::string rules_name{};
  /// The bytes of a file of closures, if there is one, and its name.
  std::string closed{};
  std::string closed_name{};
};

/// An input that has been read. Its frame and its notes are filled in even if that fails.
struct Input {
  /// For messages.
  std::string name{};
  /// Exactly one, unless the problem has many cases to an input.
  std::vector<Puzzle> puzzles{};
  formats::Frame frame{};
  std::vector<Message> notes{};
  /// How the map was read, in one line.
  std::string description{};
  /// It was read as 0 open and 1 a wall, for want of a legend.
  bool assumes_zero_one = false;
};

/// How the map is to be read. Throws InputError for options that no map could suit, so that a front
/// can say so before it waits for one.
[[nodiscard]] formats::MapOptions map_options(const Request& request);

/// Reads a map, or a problem's input. Throws as the readers do.
void read_input(const Request& request, formats::MapOptions options, std::string_view bytes,
                Input& input);

/// For a case of the request's problem that is at hand already.
[[nodiscard]] Puzzle puzzle_of(const Request& request, const problems::Instance& instance);

/// For a map that is at hand already.
[[nodiscard]] Puzzle puzzle_on(const Request& request, const problems::AnyMap& map,
                               const formats::Frame& frame, const formats::WrittenEnds& ends);

/// Advice for a start that is a wall only because 1 was taken for one; otherwise nothing.
[[nodiscard]] Message doubt_about_start(const Input& input, Cell start);

}  // namespace gridroute::request
