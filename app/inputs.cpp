#include "inputs.hpp"

#include <unistd.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <optional>

#include <fmt/format.h>

#include "formats/plain_text.hpp"
#include "output/output.hpp"
#include "output/spelling.hpp"
#include "problems/answer.hpp"

namespace gridroute::app {
namespace {

const problems::Problem& problem_in(const io::Input& input) {
  static std::deque<problems::Problem> files;
  const std::string& name = input.name();
  return files.emplace_back(from_source(name, [&] {
    std::string storage;
    return language::read_problem(formats::decode_text(input.bytes(), storage),
                                  name.substr(name.rfind('/') + 1));
  }));
}

/// The text of the .prj file beside a raster, if there is one.
std::string projection_of(const std::string& path) {
  for (const char* ending : {".prj", ".PRJ"}) {
    const std::string beside = std::filesystem::path(path).replace_extension(ending);
    if (std::error_code absent; std::filesystem::is_regular_file(beside, absent))
      return std::string(io::Input(beside).bytes());
  }
  return {};
}

}  // namespace

const problems::Problem& problem_named(const std::string& name) {
  const bool is_file =
      std::ranges::count(problems::problem_ids(), name) == 0 &&
      (name.find_first_of("./") != std::string::npos || access(name.c_str(), F_OK) == 0);
  if (!is_file) return problems::find_problem(name);
  const io::Input input(name);
  const problems::Problem& problem = problem_in(input);
  if (problem.has_input) return problem;
  throw InputError(input.name() + " has no 'input', so it is good only for --rules");
}

const problems::Problem& answerable_problem(const std::string& name) {
  const problems::Problem& problem = problem_named(name);
  problems::require_answer(problem);
  return problem;
}

io::Input open_input(const std::string& path) {
  if (path == "-" && isatty(STDIN_FILENO) != 0) note("reading standard input; Ctrl-D ends it");
  return io::Input(path);
}

void require_one_stdin(const Arguments& arguments, std::string_view other, std::string_view shown) {
  if (arguments.text("MAP") == "-" && arguments.text(other) == "-")
    throw InputError(fmt::format("MAP and {} cannot both be standard input", shown));
}

request::Request request_of(const Arguments& arguments, const Limits& limits,
                            request::OwnEnds own) {
  request::Request request{arguments, limits, own};
  if (const auto id = arguments.text("problem")) {
    request.problem = &answerable_problem(*id);
  } else if (const auto path = arguments.text("rules")) {
    const io::Input input(*path);
    request.rules = &problem_in(input);
    request.rules_name = input.name();
  }
  if (const auto path = arguments.text("closed")) {
    require_one_stdin(arguments, "closed", "--closed");
    const io::Input input = open_input(*path);
    request.closed = input.bytes();
    request.closed_name = input.name();
  }
  return request;
}

request::Input read_input(const request::Request& request, const std::string& path) {
  formats::MapOptions options = request::map_options(request);
  options.read_file = [&](const std::string& name) {
    const std::string folder = name.starts_with('/') ? "" : path.substr(0, path.rfind('/') + 1);
    return std::string(io::Input(folder.empty() && name == "-" ? "./-" : folder + name).bytes());
  };
  const io::Input file = open_input(path);
  options.projection = projection_of(path);
  std::optional<io::Input> heights;
  if (const auto other = request.options.text("heights")) {
    std::error_code no_such_file;
    options.holds_heights =
        *other == path || std::filesystem::equivalent(*other, path, no_such_file);
    if (!options.holds_heights) {
      heights.emplace(*other);
      options.heights = {heights->name(), heights->bytes(), projection_of(*other)};
    }
  }
  request::Input input{file.name()};
  const auto report = [&] {
    name_cells_in(input.frame);
    for (const Message& message : input.notes) note(message);
  };
  try {
    request::read_input(request, std::move(options), file.bytes(), input);
  } catch (const Error&) {
    report();
    throw;
  }
  report();
  return input;
}

const problems::Puzzle& only_puzzle(const request::Input& input, std::string_view user) {
  if (input.puzzles.empty()) throw InputError(input.name + " holds no case");
  if (input.puzzles.size() > 1) {
    throw InputError(fmt::format("{} holds {} cases, and {} takes one; choose it with --case",
                                 input.name, input.puzzles.size(), user));
  }
  return input.puzzles.front();
}

}  // namespace gridroute::app
