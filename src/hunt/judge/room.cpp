#include "hunt/judge/room.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>

#include "hunt/compile/source.hpp"
#include "hunt/excerpt.hpp"

namespace gridroute::hunt {
namespace {

namespace fs = std::filesystem;

constexpr int kMostFilesSeen = 2000;
constexpr std::uintmax_t kMostScriptBytes = 1 << 20;

/// By its name, or by the words round it in the program's text.
bool is_output(const fs::path& file, std::string_view text) {
  constexpr std::size_t kNear = 24;
  const std::size_t at = text.find(file.native());
  std::string_view before = text.substr(at - std::min(at, kNear), std::min(at, kNear));
  before.remove_prefix(before.find_last_of(";)\n") + 1);
  const std::string_view after = text.substr(at + file.native().size(), 5);
  return file.extension() == ".out" || file.filename().string().starts_with("out") ||
         mentions(before, {"ofstream", "Writer", "PrintStream", "writeFile", "reate("}) ||
         mentions(after, {"\"w", "'w"});
}

bool is_sample(const fs::path& file) {
  return mentions(file.filename().string(), {"ample", "test", "demo"});
}

std::string contents_of(const fs::path& file) {
  std::ostringstream text;
  text << std::ifstream(file, std::ios::binary).rdbuf();
  return text.str();
}

/// Some levels deep, without hidden folders and those of packages.
std::vector<fs::path> files_near(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  int seen = 0;
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                              error);
       !error && entry != end(entry) && ++seen < kMostFilesSeen; entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (name[0] == '.' || name == "node_modules" || name == "target" || entry.depth() >= 3)
      entry.disable_recursion_pending();
    if (std::error_code ignored; entry->is_regular_file(ignored)) files.push_back(*entry);
  }
  return files;
}

}  // namespace

std::vector<std::string> data_paths_in(std::string_view text) {
  const auto is_in_path = [](char letter) {
    return is_in_identifier(letter) || letter == '.' || letter == '/' || letter == '-';
  };
  std::vector<std::string> paths;
  for (std::size_t first = 0, end = 0; first < text.size(); first = end + 1) {
    for (end = first; end < text.size() && is_in_path(text[end]);) ++end;
    const fs::path path = text.substr(first, std::min<std::size_t>(end - first, 200));
    // Without its closing quote, System.in would be one.
    const bool is_text =
        end == text.size() || mentions({&text[end], 1}, {"\"", "'", "`", ":", {"\0", 1}});
    const bool is_data =
        std::ranges::count(std::array{".txt", ".in", ".inp", ".dat", ".input", ".out"},
                           path.extension()) != 0 ||
        path.filename() == "input";
    const bool is_bare_word = path == "input" && (first == 0 || text[first - 1] != text[end]);
    if (is_text && is_data && !is_bare_word) paths.push_back(path);
  }
  return paths;
}

bool Furniture::study(const fs::path& file, std::string_view text) {
  const fs::path folder = file.parent_path();
  const Tongue tongue = tongue_of_file(file);
  const bool is_script = tongue == Tongue::python || tongue == Tongue::javascript;
  const std::vector<std::string> paths = data_paths_in(text);
  const bool needs_files = !paths.empty() || (is_script && mentions(text, {"import", "require"}));
  const std::vector<fs::path> near =
      !needs_files
          ? std::vector<fs::path>()
          : files_near(mentions(text, {"../", "\"..\"", "'..'", ".parent"}) ? folder.parent_path()
                                                                            : folder);
  if (is_script) scripts.insert(file);
  bool opens = tongue != Tongue::unknown &&
               mentions(text, {"open", "Open", "File", "fstream", "read_t", "include_"});
  for (const fs::path& helper : is_script ? near : std::vector<fs::path>()) {
    const std::string stem = helper.stem();
    const bool is_loaded =
        mentions(text, {"import " + stem, "from " + stem, "." + stem + " import", "/" + stem + "'",
                        "/" + stem + "\"", "/" + helper.filename().string()});
    if (tongue_of_file(helper) == tongue && is_loaded && !scripts.contains(helper) &&
        fs::file_size(helper) < kMostScriptBytes)
      opens |= study(helper, contents_of(helper));
  }
  const bool has_real_input = std::ranges::any_of(
      paths, [&](const fs::path& path) { return !is_sample(path) && !is_output(path, text); });
  for (const fs::path path : paths) {
    std::vector<fs::path> places{home / path.relative_path(), folder / path.relative_path()};
    // The name may be the end of a path that the program puts together.
    std::ranges::copy_if(near, std::back_inserter(places), [&](const fs::path& other) {
      return other.filename() == path.filename() ||
             (path.filename().string()[0] == '.' && other.extension() == path.filename());
    });
    for (const fs::path& place : places) {
      // A program may check itself on the sample first.
      if (std::error_code error; has_real_input && is_sample(place) && fs::exists(place, error))
        continue;
      (is_output(path, text) ? outputs : inputs).insert(place.lexically_normal());
    }
  }
  return opens || !paths.empty();
}

fs::path Room::inside(const fs::path& real) {
  return folder_.path() / ("root" / real.relative_path());
}

fs::path Room::outside(const fs::path& path) {
  const fs::path relative = path.lexically_normal().lexically_relative(inside(""));
  return relative.empty() || *relative.begin() == ".." ? fs::path() : "/" / relative;
}

void Room::unfold(const fs::path& real) {
  if (!made_.insert(real).second) return;
  if (real.has_relative_path()) unfold(real.parent_path());
  fs::remove(inside(real));
  fs::create_directories(inside(real));
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(real, ignored))
    fs::create_symlink(entry, inside(entry), ignored);
}

void Room::put(std::string_view input) {
  input_ = folder_.write("input.txt", input);
  const std::array<timespec, 2> never_read{timespec{0, 0}, timespec{0, UTIME_OMIT}};
  utimensat(AT_FDCWD, input_.c_str(), never_read.data(), 0);
}

void Room::furnish(const Furniture& furniture) {
  unfold(furniture.home);
  // Whether the place is still to be made; it is then free.
  const auto clear = [&](const fs::path& real) {
    if (std::error_code error; made_.contains(real) || fs::is_directory(real, error)) return false;
    unfold(real.parent_path());
    fs::remove(inside(real));
    return true;
  };
  for (const fs::path& file : furniture.outputs) clear(file);
  for (const fs::path& file : furniture.scripts) {
    if (clear(file) && made_.insert(file).second) fs::copy_file(file, inside(file));
  }
  for (const fs::path& file : furniture.inputs) {
    if (clear(file) && made_.insert(file).second) fs::create_symlink(input_, inside(file));
  }
}

void Room::collect(const Furniture& furniture, Execution& run) {
  struct stat status {};
  run.read_input |= stat(input_.c_str(), &status) == 0 && status.st_atime != 0;
  for (const fs::path& file : furniture.outputs) {
    std::error_code missing;
    if (run.out.empty() && fs::file_size(inside(file), missing) <= kMaxOutputBytes)
      run.out = contents_of(inside(file));
  }
}

}  // namespace gridroute::hunt
