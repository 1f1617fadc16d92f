#include "problems/puzzle.hpp"

#include <bitset>
#include <utility>

#include "core/footing.hpp"
#include "core/options.hpp"
#include "formats/maps/table.hpp"
#include "problems/instance.hpp"
#include "problems/numbers.hpp"
#include "problems/setup.hpp"

namespace gridroute::problems {
namespace {

using language::WrittenCells;

/// For an input that gives the walker nowhere to stand, or nowhere to go.
class NoRoute final : public CustomRule {
 public:
  [[nodiscard]] std::string name() const override { return "no start or no goal"; }
  [[nodiscard]] std::optional<Effect> apply(int, const Step&) const override {
    return std::nullopt;
  }
  [[nodiscard]] bool is_the_same_everywhere() const override { return true; }
  [[nodiscard]] bool may_end_in(int) const override { return false; }
};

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
  PuzzleMaker(const Problem& problem, const WrittenCells& written, const Values& values,
              const Changes& changes, const core::Locator& locate, int floor_rows)
      : problem_(problem),
        written_(written),
        values_(values),
        changes_(changes),
        marks_(changes.marks),
        locate_(locate),
        floor_rows_(floor_rows),
        // The scan asks for a place only when it meets a character without a meaning.
        map_(core::scan_map(written.block, problem.cells.legend, [&](Cell cell) -> Place {
          throw InputError(unknown_character_text(problem, at(cell)), locate(cell));
        })) {}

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
    const Ground ground{written_, written_.block, floor_rows_};
    apply_cells(problem_.cells, ground, rules, changes_.limits, grid());
    Trip trip = settle_goals(rules.walker_size);

    if (!obstacle_.empty()) rules.custom.push_back(std::make_shared<NoRoute>());
    Puzzle puzzle{.map = {std::move(map_.grid), std::move(trip)},
                  .rules = std::move(rules),
                  .values = values_,
                  .has_no_end = has_no_end_ && obstacle_.empty(),
                  .obstacle = obstacle_};
    complete(problem_, ground, changes_, puzzle);
    return puzzle;
  }

 private:
  Grid& grid() { return map_.grid; }
  [[nodiscard]] char at(Cell cell) const { return written_.block.row(cell.row)[cell.col]; }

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
    if (is_marked && (!problem_.to.is(EndPlace::farthest) || has_open_cell()))
      obstacle_ = "the map has no start";
    if (!is_marked && terrain == Terrain::solid) obstacle_ = "the start is a solid cell";
    marks_.from = start;
    if (terrain != Terrain::open) grid().set_open(start);
  }

  [[nodiscard]] bool has_open_cell() const {
    for (Cell cell; cell.row < map_.grid.rows(); ++cell.row) {
      for (cell.col = 0; cell.col < map_.grid.cols(); ++cell.col) {
        if (map_.grid.terrain(cell) == Terrain::open) return true;
      }
    }
    return false;
  }

  /// A wide walker that has room on none is made small.
  void keep_starts_with_room(Rules& rules) {
    if (rules.walker_size == 1 || changes_.marks.from) return;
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
    has_no_end_ = problem_.answer->needs_no_goal();
    if (has_no_end_) return;
    throw InputError(problem_.id +
                     " does not say where the route ends; give its 'cells' a goal or a target, or "
                     "its 'trip' a 'to'");
  }

  const Problem& problem_;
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

Puzzle scan_puzzle(const Problem& problem, const WrittenCells& written, const Values& values,
                   const Changes& changes, const core::Locator& locate) {
  const core::CharBlock& block = written.block;
  const auto rows = static_cast<int>(values.at(problem.layout.rows));
  if (rows == block.rows) return PuzzleMaker(problem, written, values, changes, locate, 0).make();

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
  return PuzzleMaker(problem, stacked, values, changes, locate_stacked, rows + 1).make();
}

Puzzle make_puzzle(const Problem& problem, const Instance& instance, const Changes& changes) {
  const std::size_t cols = instance.rows.empty() ? 0 : instance.rows[0].size();
  formats::require_within_limits(instance.rows.size(), cols);
  if (cols == 0) throw InputError("the map is empty");
  std::string cells;
  cells.reserve(instance.rows.size() * cols);
  for (const std::string& row : instance.rows) {
    if (row.size() != cols) {
      throw InputError(formats::ragged_row_text(row.size(), cols, "the first row has"));
    }
    cells += row;
  }
  std::vector<double> numbers(instance.exact.begin(), instance.exact.end());
  if (numbers.empty() && !problem.cells.numerals.empty()) {
    for (const char cell : cells)
      numbers.push_back(static_cast<double>(problem.cells.number_of(cell)));
  }
  const core::CharBlock block{cells.data(), static_cast<int>(instance.rows.size()),
                              static_cast<int>(cols), cols};
  return scan_puzzle(problem, {block, numbers}, values_of(problem, instance), changes,
                     [](Cell) { return Place{}; });
}

}  // namespace gridroute::problems
