// A validator may use no file outside its folder, so each has the problem's file and a copy of this
// program, with the format's two scripts round them.
#include "hunt/sets/kattis.hpp"

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <algorithm>
#include <array>
#include <climits>
#include <fstream>
#include <optional>
#include <sstream>

#include <gridroute/error.hpp>

#include "io/input.hpp"

namespace gridroute::hunt {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDefaultMetadata = "validation: default\n";
constexpr std::string_view kCustomMetadata = "validation: custom\n";
constexpr const char* kMetadataName = "problem.yaml";

constexpr const char* kInputValidator = "input_validators/gridroute";
constexpr const char* kLegacyChecker = "output_validators/gridroute";
/// From the format's version 2023-07 on.
constexpr const char* kChecker = "output_validator";
constexpr std::array kValidatorFiles{"gridroute", "problem.toml", "build", "run"};

constexpr const char* kBuildScript = R"sh(#!/bin/sh
# Nothing is compiled. This fails if the program was built for another kind of machine.
cd "$(dirname "$0")" && chmod +x gridroute run && ./gridroute --version
)sh";
constexpr const char* kValidateInput = R"sh(#!/bin/sh
# Usage: run <INPUT
here=$(dirname "$0")
"$here/gridroute" validate "$here/problem.toml"
)sh";
constexpr const char* kValidateOutput = R"sh(#!/bin/sh
# Usage: run INPUT ANSWER FEEDBACK_FOLDER <OUTPUT
here=$(dirname "$0")
: >"$3/judgemessage.txt" || exit 2
"$here/gridroute" validate --expected "$2" --got - "$here/problem.toml" "$1" >"$3/judgemessage.txt"
)sh";
constexpr const char* kExitAsTheFormatAsks = R"(case $? in
  0) exit 42 ;;
  1) exit 43 ;;
  *) exit 2 ;;
esac
)";

std::string own_program() {
#ifdef __APPLE__
  std::array<char, PATH_MAX> path{};
  std::uint32_t size = path.size();
  _NSGetExecutablePath(path.data(), &size);
  return std::string(io::Input(path.data()).bytes());
#else
  return std::string(io::Input("/proc/self/exe").bytes());
#endif
}

/// The text of a problem.yaml that the setter wrote or changed.
std::optional<std::string> setters_metadata(const fs::path& package) {
  // Not by io::Input, which would keep it from being replaced.
  const std::ifstream file(package / kMetadataName, std::ios::binary);
  if (!file.is_open() && !fs::exists(package / kMetadataName)) return std::nullopt;
  std::ostringstream text;
  text << file.rdbuf();
  if (text.str() == kDefaultMetadata || text.str() == kCustomMetadata) return std::nullopt;
  return text.str();
}

/// What follows a top-level key on its line, without a comment.
std::string metadata_value(const std::string& yaml, const std::string& key) {
  std::istringstream lines(yaml);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(key + ":")) return line.substr(0, line.find('#')).substr(key.size() + 1);
  }
  return "";
}

bool is_legacy(const std::optional<std::string>& metadata) {
  const std::string version = metadata_value(metadata.value_or(""), "problem_format_version");
  return version.empty() || version.find("legacy") != std::string::npos;
}

bool is_our_validator(const fs::path& folder) {
  return folder.filename() == "gridroute" ||
         (fs::exists(folder / "gridroute") && fs::exists(folder / "problem.toml"));
}

bool has_setters_checker(const fs::path& package) {
  const auto holds_theirs = [](const fs::path& folder) {
    std::error_code missing;
    return std::any_of(fs::directory_iterator(folder, missing), {}, [](const fs::path& entry) {
      return !is_our_validator(entry) && !entry.filename().string().starts_with('.');
    });
  };
  return holds_theirs((package / kLegacyChecker).parent_path()) ||
         (!is_our_validator(package / kChecker) && holds_theirs(package / kChecker));
}

}  // namespace

bool needs_checker(const Problem& problem) {
  return problem.answer && problem.answer->found.has_moves;
}

void check_package(const Problem& problem, const fs::path& package) {
  const std::optional<std::string> metadata = setters_metadata(package);
  if (!metadata || !is_legacy(metadata)) return;
  const bool is_custom =
      metadata_value(*metadata, "validation").find("custom") != std::string::npos;
  const std::string name = (package / kMetadataName).string();
  if (needs_checker(problem) && !is_custom) {
    throw InputError("any best route is a right answer, so " + name +
                     " needs the line 'validation: custom'");
  }
  if (!needs_checker(problem) && is_custom && !has_setters_checker(package) &&
      fs::exists(package / kLegacyChecker / "run")) {
    throw InputError("this problem has no output validator, so take 'validation: custom' out of " +
                     name);
  }
}

std::vector<io::OutputFile> package_files(const Problem& problem, const fs::path& package) {
  std::vector<io::OutputFile> files;
  const std::string program = own_program();
  const auto add_validator = [&](const fs::path& folder, const std::string& script) {
    files.push_back({folder / "gridroute", program, true});
    files.push_back({folder / "problem.toml", problem.source});
    files.push_back({folder / "build", kBuildScript, true});
    files.push_back({folder / "run", script + kExitAsTheFormatAsks, true});
  };
  add_validator(package / kInputValidator, kValidateInput);

  const std::optional<std::string> metadata = setters_metadata(package);
  const bool has_theirs = has_setters_checker(package);
  if (needs_checker(problem) && !has_theirs)
    add_validator(package / (is_legacy(metadata) ? kLegacyChecker : kChecker), kValidateOutput);
  if (!metadata) {
    const bool is_custom = needs_checker(problem) || has_theirs;
    files.push_back(
        {package / kMetadataName, std::string(is_custom ? kCustomMetadata : kDefaultMetadata)});
  }
  return files;
}

std::vector<fs::path> earlier_package_files(const fs::path& package) {
  std::vector<fs::path> files;
  for (const char* folder : {kInputValidator, kLegacyChecker, kChecker}) {
    for (const char* name : kValidatorFiles) {
      const fs::path file = package / folder / name;
      if (is_our_validator(package / folder) && fs::exists(file)) files.push_back(file);
    }
  }
  return files;
}

}  // namespace gridroute::hunt
