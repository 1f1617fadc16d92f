#include "problems/puzzle.hpp"

#include <bitset>
#include <utility>

#include "core/footing.hpp"
#include "core/options.hpp"
#include "formats/maps/table.hpp"
#include "problems/instance.hpp"
#include "problems/lists.hpp"
#include "problems/numbers.hpp"
#include "problems/seek.hpp"
#include "problems/setup.hpp"

namespace gridroute::problems {
namespace {

using language::WrittenCells;

/// More targets than the judge allows are only a larger input. A missing start or a third parcel
/// is another problem altogether.
void require_sound_marks(const Mark& mark, const std::vector<Cell>& cells,
                         const core::CharBlock& block, const core::Locator& locate) {
  const bool is_exact = mark.count.min == mark.count.max;
  if ((is_exact || mark.kind != Kind::target) && !mark.count.contains(std::ssize(cells))) {
    const bool too_many = std::cmp_greater(cells.size(), mark.count.max);
    throw InputError(mark_count_text(mark, cells.size()), locate(too_many ? cells[mark.count.max]
                                                                 : cells.empty() ? Cell{}
                                                                                 : cells.back()));
  }
  if (!mark.in_order) return;
  std::bitset<256> seen;
  for (const Cell cell : cells) {
    const char character = block.row(cell.row)[cell.col];
    if (seen[static_cast<unsigned char>(character)]) {
      throw InputError("a second " + core::quote_character(character), locate(cell));
    }
    seen.set(static_cast<unsigned char>(character));
  }
}

class PuzzleMaker {
 public:
  PuzzleMaker(const Problem& problem, const Ground& ground, core::ScannedMap map,
              const Values& values, const Changes& changes, const core::Locator& locate)
      : problem_(problem),
        ground_(ground),
        written_(ground.written),
        values_(values),
        changes_(changes),
        marks_(changes.marks),
        locate_(locate),
        floor_rows_(ground.floor_rows),
        map_(std::move(map)) {}

  Puzzle make() && {
    for (int row = floor_rows_ - 1; floor_rows_ > 0 && row < grid().rows(); row += floor_rows_) {
      for (int col = 0; col < grid().cols(); ++col) grid().set_solid({row, col});
    }
    check_marks();
    Rules rules = changes_.rules.over(problem_.rules(values_));
    if (const core::Lattice lattice(grid(), rules);
        floor_rows_ > 0 && (lattice.is_hexagonal() || lattice.wraps_rows()))
      throw InputError(
          (lattice.is_hexagonal() ? core::mention("shape") : core::mention("wrap", "y")) +
          " cannot go with a map that has floors");
    settle_start();
    keep_starts_with_room(rules);
    Ground ground = ground_;
    ground.starts = map_.starts;
    apply_cells(problem_.cells, ground, rules, changes_.limits, grid());
    Trip trip = settle_goals(rules.walker_size);

    Puzzle puzzle{.map = {std::move(map_.grid), std::move(trip)},
                  .rules = std::move(rules),
                  .values = values_,
                  .has_no_end = has_no_end_,
                  .obstacle = obstacle_};
    complete(problem_, ground, changes_, puzzle);
    return puzzle;
  }

 private:
  Grid& grid() { return map_.grid; }

  void check_marks() {
    for (const Mark& mark : problem_.cells.marks) {
      if (mark.kind == Kind::start && !marks_.from) {
        require_sound_marks(mark, map_.starts, written_.block, locate_);
      } else if (mark.kind == Kind::goal && marks_.to.empty()) {
        require_sound_marks(mark, map_.goals, written_.block, locate_);
      } else if (mark.kind == Kind::target && marks_.visit.empty()) {
        require_sound_marks(mark, map_.targets, written_.block, locate_);
      }
    }
    if (problem_.cells.marks_both_ends && map_.starts.size() == 2) {
      map_.goals = {map_.starts[1]};
      map_.starts.pop_back();
    }
  }

  void settle_start() {
    if (!map_.starts.empty()) {
      if (marks_.from) return;
      marks_.from = map_.starts[0];
      marks_.other_starts.assign(map_.starts.begin() + 1, map_.starts.end());
      return;
    }
    if (problem_.from.is(EndPlace::formula))
      return void(marks_.from = marks_.from.value_or(Cell{}));
    // An answer that is only about fields has no use for a start.
    const bool is_idle = problem_.from.is(EndPlace::corner) && !problem_.has_end() &&
                         problem_.answer && !problem_.answer->reads(language::kReached) &&
                         !problem_.answer->reads(language::kDistance);
    if (is_idle && !marks_.from)
      return grid().set_terrain(marks_.from.emplace(first_open_cell().value_or(Cell{})),
                                Terrain::open);
    const Cell start = given_cell(problem_, problem_.from, values_);
    const Terrain terrain = grid().terrain(start);
    const bool is_marked = problem_.from.is(EndPlace::marked);
    if (marks_.from) {
      // The map is the same wherever the user starts.
      if (!is_marked && !problem_.open_ends &&
          (terrain == Terrain::wall || terrain == Terrain::door))
        grid().set_open(start);
      return;
    }
    if (terrain != Terrain::open && problem_.open_ends && !is_marked) {
      throw InputError("the route starts at " +
                           (start == Cell{} ? "the top left" : Message(start)) +
                           ", which must not be a wall",
                       locate_(start));
    }
    // With no cell to reach, none is out of reach.
    if (is_marked && (!problem_.to.is(EndPlace::farthest) || first_open_cell()))
      obstacle_ = "the map has no start";
    if (!is_marked && terrain == Terrain::solid) obstacle_ = "the start is a solid cell";
    marks_.from = start;
    if (terrain != Terrain::open) grid().set_open(start);
  }

  [[nodiscard]] std::optional<Cell> first_open_cell() const {
    for (Cell cell; cell.row < map_.grid.rows(); ++cell.row) {
      for (cell.col = 0; cell.col < map_.grid.cols(); ++cell.col) {
        if (map_.grid.terrain(cell) == Terrain::open) return cell;
      }
    }
    return std::nullopt;
  }

  /// A wide walker that has room on none is made small.
  void keep_starts_with_room(Rules& rules) {
    if (rules.walker_size == 1 || changes_.marks.from || problem_.from.is(EndPlace::formula))
      return;
    std::vector<Cell> starts = std::exchange(marks_.other_starts, {});
    starts.insert(starts.begin(), marks_.from.value());
    std::erase_if(starts, [&](Cell start) {
      return !core::footing_at(grid(), start, rules).suits_start(rules.holding);
    });
    if (starts.empty()) {
      rules.walker_size = 1;
      if (obstacle_.empty()) obstacle_ = "the start has no room for the walker";
      return;
    }
    marks_.from = starts[0];
    marks_.other_starts.assign(starts.begin() + 1, starts.end());
  }

  Trip settle_goals(WalkerSize walker_size) {
    // As on any map without marks, stops that the user gives take the corner's place.
    const bool has_stops = !marks_.visit.empty() || !marks_.via.empty();
    if (problem_.to.is(EndPlace::corner) && !has_stops && !marks_.return_to_start)
      map_.goals = {core::last_place(grid(), walker_size)};
    if (problem_.to.is(EndPlace::given)) map_.goals = {given_cell(problem_, problem_.to, values_)};
    if (problem_.to.is(EndPlace::border)) map_.goals = border_places(grid(), walker_size);
    if (problem_.to.is(EndPlace::formula) || problem_.to.is(EndPlace::state)) map_.goals = {Cell{}};
    const bool lacks_goal = map_.goals.empty() && marks_.to.empty();
    if (lacks_goal && problem_.has_mark(Kind::goal) && !marks_.return_to_start && obstacle_.empty())
      obstacle_ = "the map has no goal";
    // With nothing to visit, the walker is done where it stands.
    const bool stays = lacks_goal && map_.targets.empty() && !has_stops;
    if (stays) {
      require_some_end();
      marks_.to = {marks_.from.value()};
      marks_.return_to_start = false;
    }
    if (problem_.returns && marks_.to.empty()) marks_.return_to_start = true;

    Trip trip = core::resolve_trip(map_, marks_, locate_);
    // A backward field moves the start, and the end must go with it.
    if (stays && changes_.marks.from && marks_.other_starts.empty()) {
      trip = {.start = trip.start, .return_to_start = true};
    }
    return trip;
  }

  /// For a case with nowhere to go.
  void require_some_end() {
    if (!problem_.answer || problem_.has_end() || marks_.return_to_start) return;
    has_no_end_ = problem_.answer->needs_no_goal;
    if (has_no_end_) return;
    throw InputError(problem_.id +
                     " does not say where the route ends; give its 'cells' a goal or a target, or "
                     "its 'trip' a 'to'");
  }

  const Problem& problem_;
  const Ground& ground_;
  const WrittenCells& written_;
  const Values& values_;
  const Changes& changes_;
  Marks marks_;
  const core::Locator& locate_;
  /// From one floor to the next, the solid row between them included; 0 on a map of one floor.
  int floor_rows_;
  core::ScannedMap map_;
  /// As in Puzzle.
  std::string obstacle_;
  bool has_no_end_ = false;
};

}  // namespace

Puzzle scan_puzzle(const Problem& problem, const WrittenCells& written,
                   const language::Lists& lists, const Values& values, const Changes& changes,
                   const core::Locator& locate) {
  const auto puzzle_of = [&](const WrittenCells& cells, const core::Locator& locator,
                             int floor_rows) {
    // The scan asks for a place only when it meets a character without a meaning.
    core::ScannedMap map =
        core::scan_map(cells.block, problem.cells.legend, [&](Cell cell) -> Place {
          throw InputError(unknown_character_text(problem, cells.block.row(cell.row)[cell.col]),
                           locator(cell));
        });
    std::optional<language::World> kept;
    const Ground ground{cells, cells.block, floor_rows, {}, &lists, &kept};
    return sought_puzzle(
        problem, values, changes, [&](const Values& numbers, const Changes& changed) {
          return PuzzleMaker(problem, ground, problem.sought ? map : std::move(map), numbers,
                             changed, locator)
              .make();
        });
  };
  const core::CharBlock& block = written.block;
  const auto rows = static_cast<int>(values.at(problem.layout.rows));
  if (rows == block.rows) return puzzle_of(written, locate, 0);

  const auto cols = static_cast<std::size_t>(block.cols);
  const int all_rows = block.rows + block.rows / rows - 1;
  formats::require_within_limits(all_rows, cols);
  const auto as_written = [&](int row) { return row - row / (rows + 1); };
  std::string cells;
  std::vector<double> numbers;
  for (int row = 0; row < all_rows; ++row) {
    const bool is_between = row % (rows + 1) == rows;
    is_between ? cells.append(cols, problem.cells.open[0])
               : cells.append(block.row(as_written(row)), cols);
    if (written.numbers.empty()) continue;
    const auto of_row = written.numbers.subspan(as_written(row) * cols, cols);
    numbers.insert(numbers.end(), of_row.begin(), of_row.end());
  }
  const WrittenCells stacked{{cells.data(), all_rows, block.cols, cols}, numbers};
  const core::Locator locate_stacked = [&](Cell cell) {
    return locate({as_written(cell.row), cell.col});
  };
  return puzzle_of(stacked, locate_stacked, rows + 1);
}

Puzzle make_puzzle(const Problem& problem, const Instance& instance, const Changes& changes) {
  const FlatCells flat(problem, instance);
  const Values values = values_of(problem, instance);
  language::Lists lists = instance.lists;
  lists.resize(problem.layout.lists.size());
  if (const auto fault = find_list_fault(problem, lists, values, false))
    throw InputError(fault->cause);
  return scan_puzzle(problem, flat.written(), lists, values, changes, [](Cell) { return Place{}; });
}

}  // namespace gridroute::problems
