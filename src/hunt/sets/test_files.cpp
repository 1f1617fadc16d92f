// Writing a test set to a folder.
#include <algorithm>
#include <filesystem>
#include <set>

#include <gridroute/error.hpp>

#include "hunt/sets/kattis.hpp"
#include "hunt/sets/test_set.hpp"
#include "io/interrupt.hpp"
#include "io/output_file.hpp"

namespace gridroute::hunt {
namespace {

namespace fs = std::filesystem;

/// Where the samples go, and where the other tests go.
std::array<fs::path, 2> folders_of(const Destination& destination) {
  const fs::path root = destination.folder;
  if (destination.layout == Layout::oj) return {root, root};
  return {root / "data" / "sample", root / "data" / "secret"};
}

std::string answer_extension(const Destination& destination) {
  return destination.layout == Layout::oj ? ".out" : ".ans";
}

fs::path manifest_path(const Destination& destination) {
  return fs::path(destination.folder) / kManifestName;
}

bool is_test_name(const std::string& stem) {
  const std::size_t dash = stem.find_first_not_of("0123456789");
  return (dash == 3 || dash == 4) && stem[dash] == '-' &&
         std::count(kSourceNames.begin(), kSourceNames.end(), stem.substr(dash + 1)) > 0;
}

std::set<fs::path> earlier_files(const Destination& destination) {
  std::set<fs::path> found;
  for (const fs::path& folder : folders_of(destination)) {
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
      const fs::path& file = entry.path();
      const bool is_test =
          file.extension() == ".in" || file.extension() == answer_extension(destination);
      if (is_test && is_test_name(file.stem().string())) found.insert(file);
    }
    if (error && error != std::errc::no_such_file_or_directory) {
      throw InputError("cannot write to " + folder.string() + ": " + error.message());
    }
  }
  if (fs::exists(manifest_path(destination))) found.insert(manifest_path(destination));
  if (destination.layout == Layout::kattis) {
    for (const fs::path& file : earlier_package_files(destination.folder)) found.insert(file);
  }
  return found;
}

/// Adds each folder that was missing to `made`, the outermost first.
void make_folder(const fs::path& folder, std::vector<fs::path>& made) {
  std::error_code error;
  if (folder.empty() || fs::is_directory(folder, error)) return;
  make_folder(folder.parent_path(), made);
  if (fs::create_directory(folder, error)) made.push_back(folder);
  if (error) throw InputError("cannot make the folder " + folder.string() + ": " + error.message());
}

}  // namespace

void check_destination(const Problem& problem, const Destination& destination) {
  if (destination.folder.empty()) throw InputError("--out needs the name of a folder");
  for (const fs::path& file : earlier_files(destination)) {
    if (!destination.overwrite) {
      throw InputError(file.string() + " exists; choose another folder, or add --force");
    }
    if (fs::is_directory(file)) throw InputError(file.string() + " is a folder");
  }
  if (destination.layout == Layout::kattis) check_package(problem, destination.folder);
}

void write_test_set(const Problem& problem, const std::vector<NamedTest>& tests,
                    const std::string& manifest, const Destination& destination) {
  check_destination(problem, destination);
  const std::array<fs::path, 2> folders = folders_of(destination);
  std::vector<io::OutputFile> files;
  if (destination.layout == Layout::kattis) files = package_files(problem, destination.folder);
  for (const NamedTest& named : tests) {
    const fs::path& folder = folders[named.is_sample ? 0 : 1];
    files.push_back(
        {folder / (named.name + ".in"), problems::write_input(problem, named.test.cases)});
    files.push_back({folder / (named.name + answer_extension(destination)), named.expected});
  }
  files.push_back({manifest_path(destination), manifest});
  const std::set<fs::path> earlier = earlier_files(destination);

  const io::InterruptGuard guard;
  std::vector<fs::path> made;
  std::error_code not_empty;
  try {
    for (const fs::path& folder : folders) make_folder(folder, made);
    for (const io::OutputFile& file : files) make_folder(fs::path(file.path).parent_path(), made);
    io::write_files(files, std::vector<std::string>(earlier.begin(), earlier.end()));
  } catch (...) {
    for (; !made.empty(); made.pop_back()) fs::remove(made.back(), not_empty);
    throw;
  }
  // A judge would take the empty folder of an earlier set's validator for a program.
  for (const fs::path& file : earlier) {
    if (file.filename() == "run" && !fs::is_symlink(file.parent_path()))
      fs::remove(file.parent_path(), not_empty);
  }
}

}  // namespace gridroute::hunt
