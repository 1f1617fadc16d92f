// A private view of the file system for a program that reads its input from a file. It is a tree of
// links to the real one, in which each file that may be the input leads to the test instead.
#pragma once

#include <filesystem>
#include <set>

#include "hunt/process/process.hpp"
#include "hunt/process/temporary_folder.hpp"

namespace gridroute::hunt {

/// All paths are real and whole.
struct Furniture {
  /// Where the program runs.
  std::filesystem::path home{};
  std::set<std::filesystem::path> inputs{};
  /// Files that it may write its answer to.
  std::set<std::filesystem::path> outputs{};
  /// Scripts are copied, since many look for their input beside their real selves.
  std::set<std::filesystem::path> scripts{};

  /// Adds the files that a source or a binary names, and the scripts that it may load. Returns
  /// whether it may open a file at all.
  bool study(const std::filesystem::path& file, std::string_view text);
};

/// The words of the text that look like paths of inputs or outputs.
[[nodiscard]] std::vector<std::string> data_paths_in(std::string_view text);

class Room {
 public:
  void put(std::string_view input);
  /// Makes what is still missing. The input must have been put.
  void furnish(const Furniture& furniture);
  [[nodiscard]] std::filesystem::path inside(const std::filesystem::path& real);
  [[nodiscard]] const std::string& input() const { return input_; }
  /// The reverse; empty for a path outside the room.
  [[nodiscard]] std::filesystem::path outside(const std::filesystem::path& path);
  /// Notes whether the run read the input, and takes its answer from a file if it printed none.
  void collect(const Furniture& furniture, Execution& run);

 private:
  /// Makes the folder a real one, with a link to each thing in it, so that things can be replaced.
  void unfold(const std::filesystem::path& real);

  TemporaryFolder folder_;
  std::string input_;
  std::set<std::filesystem::path> made_;
};

}  // namespace gridroute::hunt
