// The validators of a Kattis problem package, and the problem.yaml that goes with them.
#pragma once

#include <filesystem>
#include <vector>

#include "hunt/test.hpp"
#include "io/output_file.hpp"

namespace gridroute::hunt {

/// Whether outputs that differ may both be right, so that comparing words will not do.
[[nodiscard]] bool needs_checker(const Problem& problem);

/// Throws InputError if the package's own problem.yaml would have its outputs judged wrongly.
void check_package(const Problem& problem, const std::filesystem::path& package);

/// What the package needs beside its tests. The setter's own problem.yaml and output validator
/// stay, and take the place of these.
[[nodiscard]] std::vector<io::OutputFile> package_files(const Problem& problem,
                                                        const std::filesystem::path& package);

/// Those that were written for an earlier set, and are still there.
[[nodiscard]] std::vector<std::filesystem::path> earlier_package_files(
    const std::filesystem::path& package);

}  // namespace gridroute::hunt
