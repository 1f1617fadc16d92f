#include "import.hpp"

#include "core/cells.hpp"
#include "core/meanings.hpp"
#include "formats/maps/read_map.hpp"
#include "formats/maps/symbols.hpp"
#include "formats/values.hpp"
#include "problems/answer.hpp"
#include "text/wording.hpp"

namespace gridroute::playground {
namespace {

Json import_case(const Work& work, std::string_view bytes, int number) {
  const Problem& problem = *work.problem();
  problems::Reading reading =
      problems::read_puzzles(problem, bytes, {.limits = kLimits, .keeps_instances = true});
  const auto cases = std::ssize(reading.instances);
  if (number < 1 || number > cases)
    throw InputError("the input holds " + text::counted(cases, "case"));
  if (cases > 1 && problem.answer) {
    std::string note = "showing case " + std::to_string(number) + " of " + std::to_string(cases) +
                       "; the answers are:";
    Solver solver(kLimits);
    for (const Puzzle& puzzle : reading.puzzles) {
      note.append("\n") += problems::answer_text(
          problem, puzzle, problems::find_outcome(problem, puzzle, solver), solver);
    }
    reading.notes.push_back(note);
  }
  Json map = work.map_json(reading.instances[number - 1]);
  map["case"] = number;
  return {{"map", map}, {"notes", reading.notes}};
}

/// The map in the playground's own characters, if they can say all of it.
std::optional<Instance> drawn_form(const formats::MapReading& reading, const Legend& own,
                                   bool has_own_legend) {
  const Grid& grid = reading.map.grid;
  const core::Meanings meanings(own);
  Instance instance;
  std::vector<core::CellFacts> cells(grid.cols());
  for (int row = 0; row < grid.rows(); ++row) {
    core::read_cells(grid, {row, 0}, cells);
    std::string& text = instance.rows.emplace_back();
    for (const core::CellFacts& cell : cells) {
      const char written = reading.cells[row * cells.size() + text.size()];
      const bool is_special = cell.has_key || cell.closed_exits != 0 || cell.has_portal ||
                              cell.terrain == Terrain::door;
      if (has_own_legend && meanings[written].named) {
        text += written;
      } else if (is_special || cell.cost < 1 || cell.cost > 9 ||
                 cell.cost != static_cast<int>(cell.cost)) {
        return std::nullopt;
      } else if (cell.terrain != Terrain::open) {
        text += cell.terrain == Terrain::wall ? '#' : 'X';
      } else {
        text += cell.cost == 1 ? '.' : static_cast<char>('0' + static_cast<int>(cell.cost));
      }
    }
  }
  const auto mark = [&](const std::vector<Cell>& marked, char letter) {
    for (const Cell cell : marked) instance.rows[cell.row][cell.col] = letter;
  };
  if (reading.starts.size() == 1) mark(reading.starts, 'S');
  mark(reading.goals, 'G');
  mark(reading.map.trip.targets, 'C');
  return instance;
}

/// Whether the file would tell the drawn form from the map as it was written.
bool sees_change(const Problem& file, const formats::MapReading& reading, const Instance& drawn) {
  std::string cells = rows_text(drawn);
  std::erase(cells, '\n');
  return ((file.machine->reads & language::kOfTheMap) != 0 || !file.cells.all.empty()) &&
         (!reading.numbers.empty() || cells != reading.cells);
}

/// Whether the reading flags are none, or only those that Export gives to a drawn map.
bool are_those_of_a_drawing(const std::vector<std::string>& words) {
  std::vector<std::string> own{"--format", "rows", "--legend"};
  for (const formats::LegendEntry& entry : free_legend())
    own.push_back(std::string(formats::kind_names()[static_cast<std::size_t>(entry.kind)]) + '=' +
                  entry.characters);
  return std::ranges::all_of(
      words, [&](const std::string& word) { return std::ranges::count(own, word) > 0; });
}

/// The corners, as for the program; or, where it would ask, the first and the last open cell.
std::array<Cell, 2> default_ends(const Grid& grid) {
  std::array<Cell, 2> ends{Cell{}, {grid.rows() - 1, grid.cols() - 1}};
  if (grid.terrain({}) == Terrain::open) return ends;
  bool has_start = false;
  for (Cell cell; cell.row < grid.rows(); ++cell.row) {
    for (cell.col = 0; cell.col < grid.cols(); ++cell.col) {
      if (grid.terrain(cell) != Terrain::open) continue;
      if (!std::exchange(has_start, true)) ends[0] = cell;
      ends[1] = cell;
    }
  }
  return ends;
}

}  // namespace

Json import_map(const Work& work, std::string_view bytes, const std::vector<std::string>& words,
                int number) {
  if (work.problem() != nullptr) return import_case(work, bytes, number);
  const bool is_drawn = are_those_of_a_drawing(words);
  formats::MapOptions options = work.reading(is_drawn ? std::vector<std::string>() : words);
  if (is_drawn && !words.empty()) options.format = formats::Format::rows;
  options.marks = formats::any_ends();
  formats::Notes notes;
  const formats::MapReading reading = formats::read_map(bytes, options, notes);

  constexpr int kMostCells = 4'000'000;
  if (reading.map.grid.rows() * reading.map.grid.cols() > kMostCells)
    throw LimitError("a map here may have 4,000,000 cells");
  std::optional<Instance> drawn =
      drawn_form(reading, formats::Symbols(work.reading({})).legend(), is_drawn);
  if (drawn && work.file() != nullptr && sees_change(*work.file(), reading, *drawn)) drawn.reset();
  Json map = work.map_json(drawn.value_or(Instance{}));
  const auto [start, goal] = default_ends(reading.map.grid);
  if (!drawn || reading.starts.size() != 1)
    map["ends"][0] = json_of(reading.starts.empty() ? start : reading.starts[0]);
  if (reading.goals.empty() && reading.map.trip.targets.empty()) map["ends"][1] = json_of(goal);
  if (!drawn && reading.goals.size() == 1) map["ends"][1] = json_of(reading.goals[0]);
  if (reading.starts.size() > 1) notes.emplace_back("of its several starts, took the first");
  if (!drawn)
    notes.emplace_back("it has cells that the brushes lack, so only its ends can be moved");
  return {{"map", map},
          {"notes", notes},
          {"keepsFile", !drawn},
          {"shape", (*core::Named("shape")).text_of(static_cast<int>(reading.frame.pose.shape))}};
}

}  // namespace gridroute::playground
