#include "pictures/terminal/terminal.hpp"

#include <algorithm>
#include <string_view>
#include <vector>

#include "pictures/scene/journey.hpp"
#include "pictures/scene/marks.hpp"
#include "pictures/scene/mosaic.hpp"
#include "pictures/terminal/fences.hpp"
#include "pictures/terminal/ground.hpp"
#include "pictures/terminal/mark_text.hpp"
#include "pictures/terminal/terminal_printer.hpp"

namespace gridroute::pictures {
namespace {

constexpr int kMaxTerminalLines = 300;
constexpr int kMaxTerminalColumns = 1000;
constexpr int kMaxTileColumns = 5;

constexpr std::string_view kTwiceText = "1;38;5;231;48;5;25";
// What the route and the marks put on one tile.
struct Spot {
  std::string label{};
  std::string_view colour{};
  /// The way out on each pass.
  std::string exits{};
  bool twice = false;
  /// Such cells may fill the map, and leave no arrow beside them.
  bool is_ground = false;
};

class TextDrawing {
 public:
  TextDrawing(const Scene& scene, const TerminalStyle& style)
      : width_(std::clamp(style.width, 1, kMaxTerminalColumns)),
        lattice_(scene.lattice()),
        mosaic_(make_mosaic(scene, block_for(scene.map.grid), kTerminalBands)),
        staggered_(lattice_.is_hexagonal() && mosaic_.block.is_cell() &&
                   2 * mosaic_.cols < width_ && 2 * mosaic_.rows < kMaxTerminalLines),
        fenced_(!staggered_ && mosaic_.block.is_cell() && 2 * mosaic_.cols < width_ &&
                2 * mosaic_.rows < kMaxTerminalLines && needs_fences(mosaic_)),
        ground_(mosaic_, room()),
        spots_(mosaic_.tiles.size()),
        overlay_(make_overlay(scene, mosaic_)),
        printer_({style.colour, style.utf8, width_}) {
    if (!fenced_ && (!mosaic_.block.is_cell() || needs_fences(mosaic_))) tint_fenced(mosaic_);
    if (scene.route != nullptr) trace(scene.map.grid, scene.route->path);
    for (const Mark& mark : overlay_.marks) {
      // The ground shows these.
      if (mark.kind != MarkKind::blocked)
        place(mark.cell, mark_span(mark, mosaic_), is_scenery(mark.kind));
      spots_[mosaic_.tile_of(mark.cell)].is_ground |=
          (mark.kind >= MarkKind::timed && mark.kind <= MarkKind::described) ||
          mark.kind == MarkKind::crossing;
    }
    for (std::size_t i = 0; i < overlay_.links.size(); ++i) {
      place(overlay_.links[i].from, link_span('{', i, overlay_), true);
      place(overlay_.links[i].to, link_span('}', i, overlay_), true);
    }
    choose_tile_width();
  }

  std::string print() {
    for (int row = 0; row <= mosaic_.rows; ++row) {
      if (fenced_) printer_.print_line({{fence_above(mosaic_, row, pitch())}});
      if (row < mosaic_.rows) print_row(row, false);
      if (row < mosaic_.rows && staggered_) print_row(row, true);
    }
    printer_.print_key(key_entries());
    return printer_.finish();
  }

 private:
  // A character is about twice as tall as it is wide.
  [[nodiscard]] Block block_for(const Grid& grid) const {
    const int cols = divide_up(grid.cols(), width_);
    const int rows = std::max(cols > 1 ? 2 * cols : 1, divide_up(grid.rows(), kMaxTerminalLines));
    return {std::min(rows, grid.rows()), cols};
  }

  // The columns that the tiles themselves may take.
  [[nodiscard]] int room() const {
    return fenced_ ? width_ - mosaic_.cols - 1 : staggered_ ? width_ - 1 : width_;
  }
  [[nodiscard]] int pitch() const { return gap_ + tile_width_; }

  void trace(const Grid& grid, const std::vector<Cell>& path) {
    std::vector<bool> seen(static_cast<std::size_t>(grid.rows()) * grid.cols());
    const auto by_portal = [&](std::size_t step) {
      return std::binary_search(overlay_.jumps.begin(), overlay_.jumps.end(), step);
    };
    // Portals have numbers of their own.
    const auto leaps_from = [&](std::size_t i) {
      return i + 1 < path.size() && is_leap(lattice_.way_between(path[i], path[i + 1])) &&
             !by_portal(i + 1);
    };
    int leaps = 0;
    for (std::size_t i = 0; i < path.size(); ++i) leaps += leaps_from(i) ? 1 : 0;
    numbers_jumps_ = leaps > 0 && leaps < 100 && mosaic_.block.is_cell() &&
                     mosaic_.cols * (leaps < 10 ? 4 : kMaxTileColumns) <= room();
    leaps = 0;
    for (std::size_t i = 0; i < path.size(); ++i) {
      const Cell cell = path[i];
      Spot& spot = spots_[mosaic_.tile_of(cell)];
      auto was_here = seen[static_cast<std::size_t>(cell.row) * grid.cols() + cell.col];
      if (was_here && path[i - 1] != cell) spot.twice = any_twice_ = true;
      was_here = true;
      if (i + 1 == path.size() || path[i + 1] == cell) continue;
      const Cell way = lattice_.way_between(cell, path[i + 1]);
      const bool jumps = is_leap(way) || by_portal(i + 1);
      const char arrow = jumps ? char{kJump} : step_code(way);
      any_step_ = true;
      any_jump_ |= jumps;
      if (!mosaic_.block.is_cell()) spot.exits.clear();
      if (spot.exits.size() > kMaxTileColumns) continue;
      // Where jumps follow one another, the next one's number shows where the last one lands.
      if (numbers_jumps_ && i > 0 && leaps_from(i - 1) && !leaps_from(i)) {
        spot.exits += ':' + std::to_string(leaps);
        any_landing_ = true;
      }
      spot.exits += arrow;
      if (numbers_jumps_ && leaps_from(i)) spot.exits += std::to_string(++leaps);
    }
  }

  static bool is_scenery(MarkKind kind) {
    return kind == MarkKind::portal || kind == MarkKind::timed || kind == MarkKind::closing;
  }

  // On a scaled map, scenery takes one column, and only where the route leaves it one.
  void place(Cell cell, Span label, bool scenery) {
    Spot& spot = spots_[mosaic_.tile_of(cell)];
    if (!mosaic_.block.is_cell()) {
      if (!spot.label.empty() || (scenery && !spot.exits.empty())) return;
      if (scenery) label.text.resize(1);
    }
    if (spot.label.empty()) spot.colour = label.colour;
    spot.label += label.text;
  }

  // Where the route never meets itself, the arrows around a mark tell the way out of it on foot.
  [[nodiscard]] std::string content(const Spot& spot) const {
    const bool tells =
        mosaic_.block.is_cell() && (any_twice_ || spot.is_ground || spot.exits.starts_with(kJump) ||
                                    spot.exits.starts_with(':'));
    return spot.label.empty() || tells ? spot.label + spot.exits : spot.label;
  }

  void choose_tile_width() {
    int widest = 1;
    for (const Spot& spot : spots_) widest = std::max<int>(widest, content(spot).size());
    widest = std::max(std::min(widest, kMaxTileColumns - 1), ground_.widest());
    tile_width_ = mosaic_.block.cols > 1 ? 1 : std::min(widest + 1, room() / mosaic_.cols);
    // Half a cell must be a whole number of columns.
    if (staggered_ && lattice_.shifts_rows() && tile_width_ % 2 != 0)
      tile_width_ += (tile_width_ + 1) * mosaic_.cols + tile_width_ <= width_ ? 1 : -1;
    if (fenced_) gap_ = tile_width_ > 1 && tile_width_ < room() / mosaic_.cols ? 2 : 1;
  }

  Span route_span(const Spot& spot) {
    Span span{content(spot), spot.colour};
    if (spot.label.empty()) span.colour = spot.twice ? kTwiceText : kRouteText;
    const auto room = static_cast<std::size_t>(tile_width_);
    const bool listed = mosaic_.block.is_cell() && span.text.size() <= room;
    if (spot.twice && listed) any_listed_ |= spot.exits.size() > 1;
    if (listed) return span;
    if (spot.twice && spot.label.size() < room) {
      any_plus_ = true;
      span.text = spot.label + '+';
    } else if (!spot.label.empty()) {
      span.text = spot.label;
    }
    return span;
  }

  [[nodiscard]] Span ground_span(std::size_t tile) const {
    Span span = ground_.span(tile, tile_width_);
    if (staggered_ && span.text[0] == kFloor) span.text[0] = kHexagon;
    if (staggered_ && span.text[0] == kWall) span.text = {kWallHexagon};
    return span;
  }

  // The shifted hexagons of a row have a line of their own.
  void print_row(int row, bool shifted) {
    if (staggered_ && lattice_.shifts_rows() && lattice_.is_shifted({row, 0}) != shifted) return;
    const int indent = shifted && lattice_.shifts_rows() ? pitch() / 2 : 0;
    std::vector<Span> spans;
    int column = 0;
    const auto put = [&](int at, Span span) {
      if (column < at) spans.push_back({std::string(at - column, ' ')});
      column = std::max(column, at);
      span.text.resize(std::min<std::size_t>(span.text.size(), std::max(width_ - column, 0)));
      column += static_cast<int>(span.text.size());
      spans.push_back(std::move(span));
    };
    for (int col = 0; col <= mosaic_.cols; ++col) {
      const int at = col * pitch() + indent;
      if (fenced_ && column <= at) put(at, {{fence_before(mosaic_, {row, col})}});
      if (col == mosaic_.cols || (staggered_ && lattice_.is_shifted({row, col}) != shifted))
        continue;
      const std::size_t tile = static_cast<std::size_t>(row) * mosaic_.cols + col;
      const Spot& spot = spots_[tile];
      // A label wider than its tile covers what follows, or shifts it if that is a label too.
      if (column > at + gap_ && spot.label.empty()) continue;
      const bool is_bare = spot.label.empty() && spot.exits.empty();
      put(at + gap_, is_bare ? ground_span(tile) : route_span(spot));
    }
    printer_.print_line(spans);
  }

  void add_side_entries(std::vector<KeyItem>& entries) const {
    const auto any_side = [&](auto is_wanted) {
      return std::any_of(mosaic_.sides.begin(), mosaic_.sides.end(), is_wanted);
    };
    if (mosaic_.block.is_cell() && any_side([&](Sides sides) {
          return fenced_ ? sides.closed != 0 : sides.only_exit().has_value();
        })) {
      Span ways{"", kGreyText};
      for (const Direction way : kDirections) ways.text += one_way_code(way);
      entries.emplace_back(ways, "one way: up, down, left, right");
    }
    if (fenced_ && any_side([](Sides sides) { return sides.walls != 0; })) {
      entries.emplace_back(Span{{box_code(bit_of(Direction::up) | bit_of(Direction::down))}},
                           "wall between cells");
    }
  }

  [[nodiscard]] std::vector<KeyItem> key_entries() const {
    std::vector<KeyItem> entries = mark_items(overlay_, mosaic_);
    if (any_step_) entries.emplace_back(Span{{kRight}, kRouteText}, "route");
    if (numbers_jumps_) {
      entries.emplace_back(Span{{kJump, '1'}, kRouteText}, "jumps in order");
    } else if (any_jump_) {
      entries.emplace_back(Span{{kJump}, kRouteText}, "jump");
    }
    if (any_landing_) entries.emplace_back(Span{":1", kRouteText}, "where that jump lands");
    if (any_listed_)
      entries.emplace_back(Span{{kUp, kRight}, kTwiceText}, "crossed again: each way out");
    if (any_plus_) entries.emplace_back(Span{"+", kTwiceText}, "crossed again");
    add_link_items(entries, overlay_);
    add_side_entries(entries);
    ground_.add_key_items(entries);
    if (!mosaic_.block.is_cell()) {
      entries.emplace_back(Span{"scaled down:"},
                           std::to_string(mosaic_.block.rows) + ' ' + char{kTimes} + ' ' +
                               std::to_string(mosaic_.block.cols) + " cells to a symbol");
    }
    return entries;
  }

  int width_;
  core::Lattice lattice_;
  Mosaic mosaic_;
  /// Hexagons are drawn where they lie, for which there is room.
  bool staggered_;
  /// Closed exits are drawn between the cells.
  bool fenced_;
  Ground ground_;
  std::vector<Spot> spots_;
  Overlay overlay_;
  int tile_width_ = 1;
  /// The columns before each tile: its fence, and perhaps a space.
  int gap_ = 0;
  bool any_step_ = false;
  bool any_jump_ = false;
  bool numbers_jumps_ = false;
  bool any_landing_ = false;
  bool any_twice_ = false;
  bool any_listed_ = false;
  bool any_plus_ = false;
  TerminalPrinter printer_;
};

}  // namespace

std::string draw_terminal(const Scene& scene, const TerminalStyle& style) {
  return TextDrawing(scene, style).print();
}

}  // namespace gridroute::pictures
