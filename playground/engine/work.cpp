#include "work.hpp"

#include <algorithm>
#include <map>

#include "formats/maps/read_map.hpp"
#include "formats/plain_text.hpp"
#include "formats/queries.hpp"
#include "hunt/generate/lists.hpp"
#include "language/document.hpp"
#include "problems/any_map.hpp"
#include "problems/lists.hpp"
#include "text/wording.hpp"

namespace gridroute::playground {
namespace {

constexpr const char* kClosedName = "“Cells that close”";

Cell cell_of(const Json& pair) { return {pair.at(0), pair.at(1)}; }

/// A drag asks about one file many times.
const Problem& problem_in(const std::string& source) {
  static std::string last_source;
  static std::optional<Problem> last;
  if (last && source == last_source) return *last;
  std::string storage;
  last = language::read_problem(formats::decode_text(source, storage), "the file");
  last_source = source;
  return *last;
}

}  // namespace

std::vector<formats::LegendEntry> free_legend() {
  return {{Kind::key, "ab"}, {Kind::door, "AB"}, {Kind::up, "^"},     {Kind::down, "v"},
          {Kind::left, "<"}, {Kind::right, ">"}, {Kind::portal, "pq"}};
}

Json json_of(Cell cell) { return {cell.row, cell.col}; }

std::string rows_text(const Instance& instance) {
  std::string text;
  for (const std::string& row : instance.rows) text.append(row) += '\n';
  return text;
}

Work::Work(const Json& json, std::string_view file)
    : flags_(json.at("flags")),
      instance_{.rows = json.at("rows"),
                .numbers = json.at("numbers"),
                .floors = json.at("floors"),
                .exact = json.at("exact")},
      case_(json.value("case", 1)),
      bytes_(file) {
  const std::string id = json.at("problem");
  const std::string source = json.at("source");
  if (!id.empty()) file_ = &problems::find_problem(id);
  if (!source.empty()) file_ = &problem_in(source);
  for (const Json& cell : json.at("via")) via_.push_back(cell_of(cell));
  const Json& ends = json.at("ends");
  if (!ends.at(0).is_null()) instance_.start = cell_of(ends[0]);
  if (!ends.at(1).is_null()) instance_.exit = cell_of(ends[1]);
  if (problem() == nullptr && !ends[0].is_null()) from_ = {instance_.start};
  if (problem() == nullptr && !ends[1].is_null() && !flags_.contains("--return"))
    to_ = {instance_.exit};
  if (!json.at("file").is_null()) file_options_ = reading(json["file"].at("flags"));
  if (problem() != nullptr) instance_.numbers.resize(problem()->parameters.size(), 1);
  if (problem() == nullptr || !problem()->has_floors()) instance_.floors = 1;
  if (problem() == nullptr || !problem()->cells.wide) instance_.exact.clear();
  if (problem() == nullptr || instance_.rows.empty()) return;
  for (const Json& list : json.value("lists", Json::array())) {
    std::vector<language::Item>& items = instance_.lists.emplace_back();
    for (const Json& item : list) items.push_back({cell_of(item.at(0)), item.at(1)});
  }
  instance_.lists.resize(problem()->layout.lists.size());
  // The map may have been resized since.
  if (problems::find_list_fault(*problem(), instance_.lists,
                                problems::values_of(*problem(), instance_), false))
    hunt::tidy_lists(*problem(), instance_);
}

const Problem& Work::pattern() const {
  if (problem() != nullptr) return *problem();
  const auto has = [&](char cell) {
    return std::ranges::any_of(
        instance_.rows, [&](const std::string& row) { return formats::is_one_of(cell, row); });
  };
  const std::string source =
      std::string("format = 1\ninput = 'map'\nlimits = { H = [1, 1000], W = [1, 1000] }\n") +
      "answer = { found = '{cost}', none = '-1' }\n" +
      (has('C') ? "counts = { C = [1, 2] }\n" : "") +
      "cells = { open = '.', wall = '#', start = 'S', goal = 'G'" +
      (has('C') ? ", target = 'C'" : "") + (has('a') || has('b') ? ", key = 'a', door = 'A'" : "") +
      " }\n";
  static std::map<std::string, Problem> known;
  if (!known.contains(source)) known.emplace(source, language::read_problem(source, "a free map"));
  return known.at(source);
}

formats::MapOptions Work::reading(const std::vector<std::string>& words) const {
  request::Options given;
  for (std::size_t at = 0; at < words.size(); at += 2) {
    const core::Option* option =
        words[at].starts_with("--") ? core::find_option(words[at].substr(2)) : nullptr;
    if (option == nullptr || option->group != core::Group::reading ||
        (option->fronts & core::kPlayground) == 0 || at + 1 == words.size()) {
      throw InputError(text::excerpt(words[at]) +
                       " is not a reading flag with a value, such as --legend wall=x");
    }
    given.read(*option, words[at + 1]);
  }
  formats::MapOptions options =
      request::map_options({.options = given, .rules = problem() == nullptr ? file_ : nullptr});
  options.has_breaks = flags_.contains("--breaks");
  // The file's own meanings come before those that only the playground has.
  for (formats::LegendEntry& entry :
       words.empty() ? free_legend() : std::vector<formats::LegendEntry>{}) {
    if (file_ != nullptr)
      std::erase_if(entry.characters,
                    [&](char cell) { return formats::is_one_of(cell, file_->cells.all); });
    entry.is_optional = true;
    if (!entry.characters.empty()) options.legend.push_back(entry);
  }
  options.keeps_cells = true;
  return options;
}

request::Options Work::options(bool has_marks) const {
  request::Options given;
  for (const core::Option& option : core::kOptions) {
    const auto found = flags_.find("--" + std::string(option.name));
    if (!option.label.empty() && found != flags_.end()) given.read(option, found->second);
  }
  if (!has_marks) return given;
  given.add(*core::Named("from"), from_);
  given.add(*core::Named("to"), to_);
  given.add(*core::Named("via"), via_);
  return given;
}

std::string Work::text_of(const std::string& flag) const {
  const auto found = flags_.find(flag);
  return found == flags_.end()
             ? ""
             : std::string(formats::trim(found->second).empty() ? "" : found->second);
}

std::vector<Trip> Work::trips(const Puzzle& puzzle) const {
  std::vector<Trip> all{puzzle.map.trip};
  const std::string text = text_of("--together");
  if (text.empty()) return all;
  const auto queries = core::from_source(
      "“Other walkers”", [&] { return formats::read_queries(text, puzzle.map.grid, {}); });
  for (const formats::Endpoints& query : queries) {
    all.push_back({.start = query.from,
                   .goals = {query.to},
                   .targets = all[0].targets,
                   .waypoints = all[0].waypoints,
                   .arrive = all[0].arrive});
  }
  return all;
}

request::Request Work::request_with(const request::Options& options) const {
  return {.options = options,
          .limits = kLimits,
          .problem = problem(),
          .rules = problem() == nullptr ? file_ : nullptr,
          // Like the marks, they belong to the work's own map.
          .closed = options.has("from") ? text_of("--closed") : "",
          .closed_name = kClosedName};
}

Puzzle Work::free_puzzle(std::string_view bytes, const request::Options& options,
                         formats::MapOptions how) const {
  request::Request request = request_with(options);
  // A link may hold a file beside a problem; that is read as an ordinary map.
  if (request.problem != nullptr) std::swap(request.problem, request.rules);
  request::Input input;
  request::read_input(request, std::move(how), bytes, input);
  return std::move(input.puzzles[0]);
}

Puzzle Work::drawn_puzzle(const Instance& instance, bool has_marks) const {
  const request::Options given = options(has_marks);
  if (problem() != nullptr) {
    Puzzle puzzle = request::puzzle_of(request_with(given), instance);
    puzzle.values[language::kCase] = case_;
    return puzzle;
  }
  formats::MapOptions how = reading({});
  how.format = formats::Format::rows;
  try {
    return free_puzzle(rows_text(instance), given, std::move(how));
  } catch (const language::FileError&) {
    throw;
  } catch (const InputError& error) {
    // A drawn map has no lines, but the closures beside it have.
    if (std::string_view(error.what()).starts_with(kClosedName)) throw;
    throw InputError(error.message());
  }
}

Puzzle Work::puzzle() const {
  return file_options_ ? free_puzzle(bytes_, options(true), *file_options_)
                       : drawn_puzzle(instance_, true);
}

Puzzle Work::puzzle_of(const Instance& instance) const { return drawn_puzzle(instance, false); }

Json Work::map_json(const Instance& instance) const {
  const auto end = [&](language::End Problem::*which, Cell cell) {
    return problem() != nullptr && (problem()->*which).is(problems::EndPlace::given) ? json_of(cell)
                                                                                     : Json();
  };
  Json lists = Json::array();
  for (const std::vector<language::Item>& items : instance.lists) {
    Json& list = lists.emplace_back(Json::array());
    for (const language::Item& item : items)
      list.push_back(Json::array({json_of(item.cell), item.values}));
  }
  return {{"rows", instance.rows},
          {"lists", lists},
          {"case", 1},
          {"numbers", instance.numbers},
          {"floors", instance.floors},
          {"exact", instance.exact},
          {"via", Json::array()},
          {"file", nullptr},
          {"ends",
           Json::array({end(&Problem::from, instance.start), end(&Problem::to, instance.exit)})}};
}

}  // namespace gridroute::playground
