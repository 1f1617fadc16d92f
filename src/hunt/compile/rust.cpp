#include "hunt/compile/rust.hpp"

#include <array>

#include <gridroute/error.hpp>

#include <regex>

#include "hunt/compile/tool.hpp"

namespace gridroute::hunt {

namespace fs = std::filesystem;

void read_includes_late(SourceFile& source) {
  const std::string include = R"(include_str!\(("[^"]{1,200}")\))";
  std::string& text = source.text;
  // A constant cannot hold what is read at run time, so its value takes its place.
  const std::regex constant(R"((?:pub )?(?:const|static) (\w+) ?: ?&(?:'static )?str = ()" +
                            include + ");");
  for (std::smatch match; std::regex_search(text, match, constant);)
    text = std::regex_replace(match.prefix().str() + match.suffix().str(),
                              std::regex("\\b" + match.str(1) + "\\b"), match.str(2));
  text = std::regex_replace(text, std::regex(include),
                            "(&*Box::leak(std::fs::read_to_string($1).unwrap().into_boxed_str()))");
  source.is_converted = true;
}

fs::path cargo_manifest_of(const std::string& name) {
  std::error_code missing;
  fs::path path = fs::canonical(name, missing);
  if (path.filename() == "Cargo.toml") return path;
  if (path.extension() == ".rs") {
    path = path.parent_path();
    if (path.filename() == "bin") path = path.parent_path();
    path = path.filename() == "src" ? path.parent_path() : "";
  }
  return !path.empty() && fs::exists(path / "Cargo.toml", missing) ? path / "Cargo.toml" : "";
}

fs::path write_cargo_project(const SourceFile& source, TemporaryFolder& scratch) {
  using Crate = std::pair<std::string, const char*>;
  std::string crates;
  for (const auto& [crate, line] :
       {Crate{"proconio", R"(proconio = { version = "0.4", features = ["derive"] })"},
        Crate{"itertools", R"(itertools = "0.11")"},
        Crate{"ac_library", R"(ac-library-rs = "0.1")"}, Crate{"num", R"(num = "0.4")"},
        Crate{"rand", R"(rand = "0.8")"}, Crate{"superslice", R"(superslice = "1")"},
        Crate{"petgraph", R"(petgraph = "0.6")"}, Crate{"pathfinding", R"(pathfinding = "4")"},
        Crate{"rustc_hash", R"(rustc-hash = "1")"}}) {
    if ((source.has_word("use " + crate) || (crate != "num" && source.has_word(crate + "::"))) &&
        !source.has_word("mod " + crate))
      crates.append(line) += '\n';
  }
  if (crates.empty()) return {};
  scratch.write("main.rs", source.text);
  return scratch.write("Cargo.toml",
                       "[workspace]\n[package]\nname = \"program\"\nversion = \"0.0.0\"\n"
                       "edition = \"2021\"\n[[bin]]\nname = \"program\"\npath = \"main.rs\"\n"
                       "[dependencies]\n" +
                           crates);
}

std::string build_with_cargo(const fs::path& manifest, const std::string& name, Runner& runner,
                             TemporaryFolder& scratch) {
  const fs::path target = scratch.path() + "/target";
  CommandLine words{"build",  "--release",    "--quiet", "--manifest-path",
                    manifest, "--target-dir", target};
  if (fs::absolute(name).parent_path() == manifest.parent_path() / "src/bin")
    words.insert(words.end(), {"--bin", fs::path(name).stem()});
  run_tool(runner, name, {"cargo"}, {words});
  std::vector<std::string> programs;
  for (const fs::directory_entry& entry : fs::directory_iterator(target / "release")) {
    if (entry.is_regular_file() && !entry.path().has_extension() &&
        !entry.path().filename().string().starts_with('.'))
      programs.push_back(entry.path());
  }
  if (programs.size() != 1) {
    throw InputError(name + " builds " + std::to_string(programs.size()) +
                     " programs; name the source of one, as in src/bin/d.rs");
  }
  return programs[0];
}

}  // namespace gridroute::hunt
