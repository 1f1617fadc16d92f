#include "pictures/terminal/terminal.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "pictures/scene/marks.hpp"
#include "pictures/scene/mosaic.hpp"
#include "pictures/terminal/terminal_printer.hpp"

namespace gridroute::pictures {
namespace {

constexpr int kMaxTerminalLines = 300;
constexpr int kMaxTerminalColumns = 1000;
constexpr int kMaxTileColumns = 5;

constexpr std::string_view kTwiceText = "1;38;5;231;48;5;25";
constexpr std::array<std::string_view, 8> kMarkText{
    "1;38;5;231;48;5;29", "1;38;5;16;48;5;214", "1;38;5;231;48;5;126", "",
    "1;38;5;16;48;5;227", "1;38;5;231;48;5;94", "1;38;5;16;48;5;202",  kRouteText};

char arrow_for(Cell from, Cell to) {
  const int rows = to.row - from.row;
  const int cols = to.col - from.col;
  if (std::abs(rows) > 1 || std::abs(cols) > 1) return kJump;
  return static_cast<char>((rows + 1) * 3 + cols + 1);
}

// What the route and the marks put on one tile.
struct Spot {
  std::string label{};
  std::string_view colour{};
  /// The way out on each pass.
  std::string exits{};
  bool twice = false;
};

class TextDrawing {
 public:
  TextDrawing(const Scene& scene, const TerminalStyle& style)
      : width_(std::clamp(style.width, 1, kMaxTerminalColumns)),
        mosaic_(make_mosaic(scene, block_for(scene.map.grid))),
        spots_(mosaic_.tiles.size()),
        marks_(collect_marks(scene, mosaic_)),
        printer_({style.colour, style.utf8, width_}) {
    if (scene.route != nullptr) trace(scene.map.grid, scene.route->path);
    for (const Mark& mark : marks_) place(mark);
    choose_tile_width();
  }

  std::string print() {
    for (int row = 0; row < mosaic_.rows; ++row) print_row(row);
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

  void trace(const Grid& grid, const std::vector<Cell>& path) {
    std::vector<bool> seen(static_cast<std::size_t>(grid.rows()) * grid.cols());
    for (std::size_t i = 0; i < path.size(); ++i) {
      const Cell cell = path[i];
      Spot& spot = spots_[mosaic_.tile_of(cell)];
      auto was_here = seen[static_cast<std::size_t>(cell.row) * grid.cols() + cell.col];
      if (was_here && path[i - 1] != cell) spot.twice = any_twice_ = true;
      was_here = true;
      if (i + 1 == path.size() || path[i + 1] == cell) continue;
      const char arrow = arrow_for(cell, path[i + 1]);
      any_step_ = true;
      any_jump_ |= arrow == kJump;
      if (!mosaic_.block.is_cell()) spot.exits.clear();
      if (spot.exits.size() <= kMaxTileColumns) spot.exits += arrow;
    }
  }

  [[nodiscard]] std::string label_of(const Mark& mark) const {
    if (mark.kind == MarkKind::broken) return "*";
    if (mark.kind == MarkKind::wait) return {kWait};
    // Digits already stand for costs on such a map.
    const bool prefix = mark.kind == MarkKind::target && mark.label != "C" && shows_costs();
    return (prefix ? "C" : "") + mark.label;
  }

  void place(const Mark& mark) {
    Spot& spot = spots_[mosaic_.tile_of(mark.cell)];
    if (spot.label.empty()) {
      spot.colour = kMarkText[static_cast<std::size_t>(mark.kind)];
    } else if (!mosaic_.block.is_cell()) {
      return;
    }
    spot.label += label_of(mark);
  }

  [[nodiscard]] bool shows_costs() const {
    return !mosaic_.costs.empty() && mosaic_.block.is_cell();
  }

  // Where the route never meets itself, the arrows around a mark tell the way out of it.
  [[nodiscard]] std::string content(const Spot& spot) const {
    if (!spot.label.empty() && !(any_twice_ && mosaic_.block.is_cell())) return spot.label;
    return spot.label + spot.exits;
  }

  void choose_tile_width() {
    int widest = 1;
    for (const Spot& spot : spots_) widest = std::max<int>(widest, content(spot).size());
    tile_width_ = std::min({widest + 1, kMaxTileColumns, width_ / mosaic_.cols});
    if (mosaic_.block.cols > 1) tile_width_ = 1;
  }

  [[nodiscard]] Span terrain_span(std::size_t tile) const {
    const auto filled = [&](char symbol) {
      return Span{std::string(tile_width_, symbol), kGreyText};
    };
    switch (mosaic_.tiles[tile]) {
      case Ink::wall:
        return filled(kWall);
      case Ink::solid:
        return filled(mosaic_.block.is_cell() ? kSolid : kWall);
      case Ink::sparse:
        return filled(kSparse);
      case Ink::half:
        return filled(kHalf);
      case Ink::dense:
        return filled(kDense);
      case Ink::reached:
        return {{kReached}, kRouteText};
      case Ink::key:
        return {"k", kGreyText};
      case Ink::door:
        return {"D", kGreyText};
      default:
        break;
    }
    if (!mosaic_.block.is_cell()) return {" "};
    if (!shows_costs() || mosaic_.costs[tile] == 1) return {{kFloor}, kGreyText};
    const int cost = mosaic_.costs[tile];
    return {cost > 9 ? "$" : std::to_string(cost), kGreyText};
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

  void print_row(int row) {
    std::vector<Span> spans;
    int column = 0;
    for (int col = 0; col < mosaic_.cols; ++col) {
      const std::size_t tile = static_cast<std::size_t>(row) * mosaic_.cols + col;
      const Spot& spot = spots_[tile];
      // A label wider than its tile covers what follows, or shifts it if that is a label too.
      if (column > col * tile_width_ && spot.label.empty()) continue;
      if (column < col * tile_width_)
        spans.push_back({std::string(col * tile_width_ - column, ' ')});
      column = std::max(column, col * tile_width_);
      Span span = spot.label.empty() && spot.exits.empty() ? terrain_span(tile) : route_span(spot);
      span.text.resize(std::min<std::size_t>(span.text.size(), width_ - column));
      column += static_cast<int>(span.text.size());
      spans.push_back(std::move(span));
    }
    printer_.print_line(spans);
  }

  [[nodiscard]] std::vector<KeyItem> key_entries() const {
    std::vector<KeyItem> entries;
    const auto targets = std::count_if(marks_.begin(), marks_.end(), [](const Mark& mark) {
      return mark.kind == MarkKind::target && mark.label != "C";
    });
    for (std::size_t i = 0; i < marks_.size(); ++i) {
      const Mark& mark = marks_[i];
      if (i > 0 && marks_[i - 1].kind == mark.kind) continue;
      const auto kind = static_cast<std::size_t>(mark.kind);
      entries.emplace_back(Span{label_of(mark), kMarkText[kind]}, meaning_of(mark.kind));
      if (mark.kind == MarkKind::target && targets > 1) {
        entries.back().first.text = label_of({{}, mark.kind, "1"}) + '-' +
                                    label_of({{}, mark.kind, std::to_string(targets)});
        entries.back().second = "targets in order";
      }
    }
    if (any_step_) entries.emplace_back(Span{{kRight}, kRouteText}, "route");
    if (any_jump_) entries.emplace_back(Span{{kJump}, kRouteText}, "jump");
    if (any_listed_)
      entries.emplace_back(Span{{kUp, kRight}, kTwiceText}, "crossed again: each way out");
    if (any_plus_) entries.emplace_back(Span{"+", kTwiceText}, "crossed again");
    if (mosaic_.uses(Ink::reached))
      entries.emplace_back(Span{{kReached}, kRouteText}, "within reach");
    if (mosaic_.uses(Ink::solid) && mosaic_.block.is_cell()) {
      entries.emplace_back(Span{{kSolid}, kGreyText}, "solid");
    }
    if (shows_costs() && mosaic_.greatest_cost > 9) {
      entries.emplace_back(Span{"$", kGreyText}, "cost above 9");
    }
    if (!mosaic_.block.is_cell()) {
      entries.emplace_back(Span{"scaled down:"},
                           std::to_string(mosaic_.block.rows) + ' ' + char{kTimes} + ' ' +
                               std::to_string(mosaic_.block.cols) + " cells to a symbol");
    }
    return entries;
  }

  int width_;
  Mosaic mosaic_;
  std::vector<Spot> spots_;
  std::vector<Mark> marks_;
  int tile_width_ = 1;
  bool any_step_ = false;
  bool any_jump_ = false;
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
