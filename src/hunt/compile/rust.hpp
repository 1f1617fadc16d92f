// Rust programs that need Cargo: projects, and lone files that use the judges' crates.
#pragma once

#include <filesystem>

#include "hunt/compile/source.hpp"
#include "hunt/process/temporary_folder.hpp"

namespace gridroute::hunt {

/// For a project's folder, its Cargo.toml, or a source of one of its programs; otherwise empty.
[[nodiscard]] std::filesystem::path cargo_manifest_of(const std::string& name);

/// A project round the source, if it uses a crate that AtCoder provides; otherwise empty.
[[nodiscard]] std::filesystem::path write_cargo_project(const SourceFile& source,
                                                        TemporaryFolder& scratch);

/// Returns the path of the program, which is in `scratch`. `name` is as the user gave it.
[[nodiscard]] std::string build_with_cargo(const std::filesystem::path& manifest,
                                           const std::string& name, Runner& runner,
                                           TemporaryFolder& scratch);

/// Makes the source read at each run the files that it would include when it is compiled.
void read_includes_late(SourceFile& source);

}  // namespace gridroute::hunt
