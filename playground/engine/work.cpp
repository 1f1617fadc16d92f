#include "work.hpp"

#include <algorithm>
#include <map>

#include "command_line/options.hpp"
#include "formats/maps/read_map.hpp"
#include "formats/plain_text.hpp"
#include "problems/any_map.hpp"
#include "text/wording.hpp"

namespace gridroute::playground {
namespace {

Cell cell_of(const Json& pair) { return {pair.at(0), pair.at(1)}; }

/// A drag asks about one file many times.
const Problem& problem_in(const std::string& source) {
  static std::string last_source;
  static std::optional<Problem> last;
  if (last && source == last_source) return *last;
  try {
    std::string storage;
    last = language::read_problem(formats::decode_text(source, storage), "the file");
  } catch (const InputError& error) {
    throw FileError(error);
  }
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
    : instance_{.rows = json.at("rows"),
                .numbers = json.at("numbers"),
                .floors = json.at("floors"),
                .exact = json.at("exact")},
      bytes_(file) {
  const std::string id = json.at("problem");
  const std::string source = json.at("source");
  if (!id.empty()) file_ = &problems::find_problem(id);
  if (!source.empty()) file_ = &problem_in(source);
  for (const auto& flag : json.at("flags").items()) flags_.add(flag.key(), flag.value());
  has_flags_ = !json.at("flags").empty();
  marks_.return_to_start = flags_.has("--return");
  for (const Json& cell : json.at("via")) marks_.via.push_back(cell_of(cell));
  const Json& ends = json.at("ends");
  if (!ends.at(0).is_null()) instance_.start = cell_of(ends[0]);
  if (!ends.at(1).is_null()) instance_.exit = cell_of(ends[1]);
  if (problem() == nullptr && !ends[0].is_null()) marks_.from = instance_.start;
  if (problem() == nullptr && !ends[1].is_null() && !marks_.return_to_start)
    marks_.to = {instance_.exit};
  if (!json.at("file").is_null()) file_options_ = reading(json["file"].at("flags"));
  if (problem() != nullptr) instance_.numbers.resize(problem()->parameters.size(), 1);
  if (problem() == nullptr || !problem()->has_floors()) instance_.floors = 1;
  if (problem() == nullptr || !problem()->cells.wide) instance_.exact.clear();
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
  const std::vector<app::Option> known = app::reading_options();
  app::Arguments arguments;
  for (std::size_t at = 0; at < words.size(); at += 2) {
    const bool is_known = std::ranges::find(known, words[at], &app::Option::name) != known.end() &&
                          words[at] != "--problem" && words[at] != "--case" &&
                          words[at] != "--coordinates";
    if (!is_known || at + 1 == words.size()) {
      throw InputError(text::excerpt(words[at]) +
                       " is not a reading flag with a value, such as --legend wall=x");
    }
    arguments.add(words[at], words[at + 1]);
  }
  formats::MapOptions options = app::map_options_from(arguments);
  if (file_ != nullptr && problem() == nullptr) problems::add_cells(*file_, options);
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
  options.marks = marks_;
  return options;
}

problems::Changes Work::changes(const Marks& marks, const formats::Symbols& symbols) const {
  const auto adjust = [this, symbols](Rules rules) {
    return app::adjusted(std::move(rules), flags_, symbols);
  };
  problems::Changes changes{.marks = marks,
                            .adjust = adjust,
                            .limits = kLimits,
                            .arrive = app::direction_from(flags_, "--arrive")};
  changes.marks.walker_size = adjust({}).walker_size;
  return changes;
}

Puzzle Work::free_puzzle(std::string_view bytes, formats::MapOptions options) const {
  const problems::Changes own = changes(options.marks, formats::Symbols(options));
  options.marks = file_ != nullptr ? problems::marks_for_reader(*file_, {}, own.marks) : own.marks;
  formats::MapReading read = formats::read_map(bytes, options);
  if (file_ != nullptr) return problems::puzzle_on(*file_, {}, std::move(read), options, own);
  read.map.trip.arrive = own.arrive;
  return {std::move(read.map), own.adjust({})};
}

Puzzle Work::drawn_puzzle(const Instance& instance, const Marks& marks) const {
  if (problem() != nullptr) {
    return problems::make_puzzle(*problem(), instance,
                                 changes(marks, formats::Symbols({}, problem()->cells.legend)));
  }
  formats::MapOptions options = reading({});
  options.format = formats::Format::rows;
  options.marks = marks;
  return free_puzzle(rows_text(instance), options);
}

Puzzle Work::puzzle() const {
  return file_options_ ? free_puzzle(bytes_, *file_options_) : drawn_puzzle(instance_, marks_);
}

Puzzle Work::puzzle_of(const Instance& instance) const {
  return drawn_puzzle(instance, {.return_to_start = marks_.return_to_start});
}

Json Work::map_json(const Instance& instance) const {
  const auto end = [&](language::End Problem::*which, Cell cell) {
    return problem() != nullptr && (problem()->*which).is(problems::EndPlace::given) ? json_of(cell)
                                                                                     : Json();
  };
  return {{"rows", instance.rows},
          {"numbers", instance.numbers},
          {"floors", instance.floors},
          {"exact", instance.exact},
          {"via", Json::array()},
          {"file", nullptr},
          {"ends",
           Json::array({end(&Problem::from, instance.start), end(&Problem::to, instance.exit)})}};
}

}  // namespace gridroute::playground
