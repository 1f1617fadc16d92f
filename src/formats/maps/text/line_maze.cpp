// Mazes whose walls are lines between the cells. The posts and the lines lie on a lattice, whose
// pitch is the largest that fits them all.
#include <algorithm>
#include <numeric>

#include "core/options.hpp"
#include "formats/maps/text/layouts.hpp"
#include "text/unicode.hpp"
#include "text/wording.hpp"

namespace gridroute::formats {
namespace {

constexpr std::u32string_view kAcross = U"-=─━═";
constexpr std::u32string_view kUpright = U"|│┃║";
/// Where two posts touch, their own arms say whether a wall joins them.
constexpr std::u32string_view kReachDown = U"|│┃║┌┐├┤┬┼╷╭╮┏┓┣┫┳╋╻╔╗╠╣╦╬";
constexpr std::u32string_view kReachRight = U"-=─━═┌└├┬┴┼╶╭╰┏┗┣┳┻╋╺╔╚╠╦╩╬";

bool is_in(char32_t glyph, std::u32string_view set) { return set.find(glyph) != set.npos; }

class LineMaze {
 public:
  explicit LineMaze(Lines& lines) : lines_(lines) {
    for (std::string_view rest = lines.rest(); !rest.empty();) {
      std::string_view line = take_line(rest);
      if (is_code_fence(line, lines.alphabet()) || (drawing_.empty() && trim(line).empty()))
        continue;
      if (drawing_.empty()) first_line_ = place_in(lines.text(), line.data()).line;
      std::u32string& glyphs = drawing_.emplace_back();
      while (!line.empty()) {
        const text::CodePoint point = text::first_code_point(line);
        line.remove_prefix(point.bytes);
        glyphs += point.value == '\t' ? ' ' : point.value;
      }
    }
    lines.skip_all();
  }

  Table read() {
    find_lattice();
    Table table{.layout = "with walls drawn between them"};
    const std::size_t rows = bottom_ / row_pitch_;
    const std::size_t cols = (right_ - left_) / col_pitch_;
    table.set_size(rows, cols);
    for (int row = 0; row < table.rows; ++row) {
      for (int col = 0; col < table.cols; ++col) {
        const Cell cell{row, col};
        const std::size_t y = row * row_pitch_;
        const std::size_t x = left_ + col * col_pitch_;
        table.cells += cell_at(y, x);
        const bool top = has_wall(y, x, false);
        const bool left = has_wall(y, x, true);
        if (row > 0 && top) table.fences.push_back({{row - 1, col}, cell});
        if (col > 0 && left) table.fences.push_back({{row, col - 1}, cell});
        const bool is_open_outside = (row == 0 && !top) || (col == 0 && !left) ||
                                     (y + row_pitch_ == bottom_ && !has_wall(bottom_, x, false)) ||
                                     (x + col_pitch_ == right_ && !has_wall(y, right_, true));
        if (is_open_outside) table.doorways.push_back(cell);
      }
    }
    table.locate = [line = first_line_, left = left_, down = row_pitch_,
                    across = col_pitch_](Cell cell) {
      return Place{line + cell.row * down + down / 2, 1 + left + cell.col * across + across / 2};
    };
    return table;
  }

 private:
  [[nodiscard]] char32_t at(std::size_t y, std::size_t x) const {
    return x < drawing_[y].size() ? drawing_[y][x] : ' ';
  }
  [[noreturn]] void fail(std::size_t y, std::size_t x, const Message& cause) const {
    throw InputError(cause, {first_line_ + y, x + 1});
  }

  [[nodiscard]] bool is_post(char32_t glyph) const {
    const bool is_box = glyph >= 0x2500 && glyph < 0x2580;
    return (is_box || glyph == '+' || glyph == corner_) && !is_in(glyph, kAcross) &&
           !is_in(glyph, kUpright);
  }

  void find_lattice() {
    if (drawing_.empty()) lines_.fail(lines_.text().data(), "the input is empty");
    left_ = std::u32string::npos;
    for (const std::u32string& line : drawing_)
      left_ = std::min(left_, line.find_first_not_of(' '));
    if (is_in(at(0, left_), U"oO*.#")) corner_ = at(0, left_);
    for (std::size_t y = 0; y < drawing_.size(); ++y) {
      // Between two rows of posts, such a letter is a mark.
      const bool has_posts = corner_ == '+' || at(y, left_) == corner_;
      for (std::size_t x = left_; x < drawing_[y].size(); ++x) {
        const bool is_on_post = has_posts && is_post(at(y, x));
        if (is_on_post || is_in(at(y, x), kAcross)) row_pitch_ = std::gcd(row_pitch_, bottom_ = y);
        if (!is_on_post && !is_in(at(y, x), kUpright)) continue;
        col_pitch_ = std::gcd(col_pitch_, x - left_);
        right_ = std::max(right_, x);
      }
    }
    if (row_pitch_ == 0 || col_pitch_ == 0) {
      fail(0, 0, "expected a maze drawn with +--+, o---o or box characters");
    }
    require_within_limits(drawing_.size(), right_);
    // With no room between them, posts that have no arms say nothing.
    if ((row_pitch_ == 1 || col_pitch_ == 1) && at(0, left_) < 0x2500) {
      fail(0, left_, "the posts and the lines of the maze are not evenly spaced");
    }
    for (std::size_t y = 0; y < drawing_.size(); ++y) {
      const std::size_t stray = drawing_[y].find_first_not_of(' ', y > bottom_ ? 0 : right_ + 1);
      if (stray != std::u32string::npos) fail(y, stray, "a character outside the maze");
    }
  }

  /// Whether a wall leads down, or right, from the post at `y` and `x`.
  [[nodiscard]] bool has_wall(std::size_t y, std::size_t x, bool leads_down) const {
    const std::size_t pitch = leads_down ? row_pitch_ : col_pitch_;
    if (pitch == 1) return is_in(at(y, x), leads_down ? kReachDown : kReachRight);
    std::size_t drawn = 0;
    for (std::size_t step = 1; step < pitch; ++step) {
      const std::size_t down = leads_down ? y + step : y;
      const std::size_t across = leads_down ? x : x + step;
      const bool is_line = is_in(at(down, across), leads_down ? kUpright : kAcross);
      drawn += is_line ? 1 : 0;
      if (!is_line && at(down, across) != ' ') {
        fail(down, across,
             "a character where a wall or a gap belongs; marks stand inside the cells");
      }
    }
    if (drawn > 0 && drawn < pitch - 1) fail(y, x, "a wall from here is only partly drawn");
    return drawn > 0;
  }

  [[nodiscard]] char cell_at(std::size_t top, std::size_t left) const {
    char cell = ' ';
    for (std::size_t y = top + 1; y < top + row_pitch_; ++y) {
      for (std::size_t x = left + 1; x < left + col_pitch_; ++x) {
        if (at(y, x) == ' ') continue;
        if (at(y, x) > '~')
          fail(y, x, "unknown character; " + core::mention("legend") + " can give it a meaning");
        if (cell != ' ') fail(y, x, "a second character in one cell");
        cell = static_cast<char>(at(y, x));
      }
    }
    return cell;
  }

  const Lines& lines_;
  std::vector<std::u32string> drawing_;
  std::size_t first_line_ = 1;
  char32_t corner_ = '+';
  std::size_t left_ = 0;
  std::size_t right_ = 0;
  std::size_t bottom_ = 0;
  std::size_t row_pitch_ = 0;
  std::size_t col_pitch_ = 0;
};

}  // namespace

Table read_line_maze(Lines& lines) { return LineMaze(lines).read(); }

}  // namespace gridroute::formats
