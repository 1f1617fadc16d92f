// What the page holds, as the library's own types. browser/work.js describes the JSON.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "request/request.hpp"

namespace gridroute::playground {

using Json = nlohmann::json;
using problems::Instance;
using problems::Problem;
using problems::Puzzle;

/// A browser gives a page less than a machine has.
inline constexpr Limits kLimits{.max_memory = std::uint64_t{512} << 20};

/// The characters that a free map has besides the usual ones.
[[nodiscard]] std::vector<formats::LegendEntry> free_legend();

[[nodiscard]] Json json_of(Cell cell);

/// A line for each row.
[[nodiscard]] std::string rows_text(const Instance& instance);

class Work {
 public:
  /// `file` is the map, if the work has one that cannot be drawn on.
  Work(const Json& json, std::string_view file);

  /// The problem file, if there is one; it may have only rules.
  [[nodiscard]] const Problem* file() const { return file_; }
  /// Null for a free map.
  [[nodiscard]] const Problem* problem() const {
    return file_ != nullptr && file_->has_input ? file_ : nullptr;
  }
  /// The problem, or for a free map one whose inputs are small maps like it.
  [[nodiscard]] const Problem& pattern() const;
  [[nodiscard]] bool has_flags() const { return !flags_.empty(); }
  [[nodiscard]] bool has_flag(const std::string& flag) const { return flags_.contains(flag); }
  [[nodiscard]] const Instance& instance() const { return instance_; }

  [[nodiscard]] Puzzle puzzle() const;
  /// The puzzle's own trip, and one for each of the other walkers.
  [[nodiscard]] std::vector<Trip> trips(const Puzzle& puzzle) const;
  /// Another map under the same rules.
  [[nodiscard]] Puzzle puzzle_of(const Instance& instance) const;
  /// The fields of the work that say what such a map is.
  [[nodiscard]] Json map_json(const Instance& instance) const;
  /// How a file or a pasted text is read, given the words of the user's reading flags.
  [[nodiscard]] formats::MapOptions reading(const std::vector<std::string>& words) const;

 private:
  /// The controls' values; with `has_marks` also the ends and the waypoints.
  [[nodiscard]] request::Options options(bool has_marks) const;
  /// Empty if it is not there.
  [[nodiscard]] std::string text_of(const std::string& flag) const;
  [[nodiscard]] request::Request request_with(const request::Options& options) const;
  [[nodiscard]] Puzzle free_puzzle(std::string_view bytes, const request::Options& options,
                                   formats::MapOptions how) const;
  [[nodiscard]] Puzzle drawn_puzzle(const Instance& instance, bool has_marks) const;

  const Problem* file_ = nullptr;
  std::map<std::string, std::string> flags_;
  Instance instance_;
  /// Which case of its input it was, for an answer that says so.
  std::int64_t case_;
  std::vector<Cell> from_;
  std::vector<Cell> to_;
  std::vector<Cell> via_;
  std::string_view bytes_;
  /// Made at once, so that no task takes on a link's flags unless they are reading flags.
  std::optional<formats::MapOptions> file_options_;
};

}  // namespace gridroute::playground
