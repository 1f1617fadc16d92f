#include "request/board.hpp"

#include <cmath>
#include <utility>

#include "formats/lines.hpp"

namespace gridroute::request {

void Board::note_rewrite(Cell cell) {
  if (writing->cells.empty()) return;
  if (!rewrites || rewrites->count != own_rewrites) {
    // A copy of this board has gone its own way.
    Rewrites own{std::vector<std::uint32_t>(writing->cells.size()), own_rewrites};
    for (std::size_t index = 0; rewrites && index < own.numbers.size(); ++index)
      own.numbers[index] = rewrites->numbers[index] <= own_rewrites ? rewrites->numbers[index] : 0;
    rewrites = std::make_shared<Rewrites>(std::move(own));
  }
  std::uint32_t& number =
      rewrites->numbers[static_cast<std::size_t>(cell.row) * map.grid.cols() + cell.col];
  if (number == 0) number = rewrites->count = ++own_rewrites;
}

Board Board::rewritten() const {
  if (own_rewrites == 0) return *this;
  const auto now = std::make_shared<Writing>(*writing);
  auto& [cells, numbers, options] = *now;
  const Grid& grid = map.grid;
  for (std::size_t index = 0; index < cells.size(); ++index) {
    if (rewrites->numbers[index] == 0 || rewrites->numbers[index] > own_rewrites) continue;
    const Cell cell{static_cast<int>(index / grid.cols()), static_cast<int>(index % grid.cols())};
    const double cost = grid.cost(cell);
    const bool is_open = grid.terrain(cell) == Terrain::open;
    const bool was_number =
        formats::is_digit(cells[index]) || (!numbers.empty() && !std::isnan(numbers[index]));
    const bool is_number = is_open && (cost != 1 || (was_number && !map.zero_one));
    cells[index] = (map.zero_one ? "01XX" : ".#XX")[static_cast<int>(grid.terrain(cell))];
    if (is_number) numbers.resize(cells.size(), std::nan(""));
    if (!numbers.empty()) numbers[index] = is_number ? cost : std::nan("");
  }
  return {map, title, now, pose, written_ends};
}

Puzzle puzzle_on(const Request& request, const Board& board, const formats::Frame& frame) {
  const Grid& grid = board.map.grid;
  const std::string& cells = board.writing->cells;
  const language::WrittenCells written{{cells.empty() ? nullptr : cells.data(), grid.rows(),
                                        grid.cols(), static_cast<std::size_t>(grid.cols())},
                                       board.writing->numbers};
  return puzzle_on(request, {board.map, written, board.writing->options}, frame,
                   board.written_ends);
}

}  // namespace gridroute::request
