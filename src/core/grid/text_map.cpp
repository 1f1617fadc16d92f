#include <algorithm>
#include <optional>
#include <string>

#include <gridroute/error.hpp>
#include <gridroute/text_map.hpp>

#include "core/scan.hpp"

namespace gridroute {
namespace {

int clamp_side(std::size_t side) {
  return static_cast<int>(std::min<std::size_t>(side, kMaxSide + 1));
}

/// The text as a block, if every line ends where the first line's length says it should.
std::optional<core::CharBlock> as_regular_block(std::string_view text) {
  const std::size_t first_end = std::min(text.find('\n'), text.size());
  const bool crlf = first_end > 0 && text[first_end - 1] == '\r';
  const std::size_t cols = first_end - (crlf ? 1 : 0);
  const std::size_t stride = first_end + 1;
  if (cols == 0 || text.size() % stride != cols) return std::nullopt;
  for (std::size_t end = first_end; end < text.size(); end += stride) {
    if (text[end] != '\n' || (crlf && text[end - 1] != '\r')) return std::nullopt;
  }
  return core::CharBlock{text.data(), clamp_side(text.size() / stride + 1), clamp_side(cols),
                         stride};
}

/// Copies the rows into `cells`, and throws at the first one of another length.
core::CharBlock gather_rows(std::string_view text, std::string& cells) {
  std::size_t cols = 0;
  std::size_t rows = 0;
  for (std::size_t begin = 0; begin < text.size(); ++rows) {
    const std::size_t end = std::min(text.find('\n', begin), text.size());
    std::string_view line = text.substr(begin, end - begin);
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (rows == 0) cols = line.size();
    if (line.size() != cols) {
      throw InputError("this row has " + std::to_string(line.size()) + " cells and the first has " +
                           std::to_string(cols),
                       {rows + 1, std::min(line.size(), cols) + 1});
    }
    cells += line;
    begin = end + 1;
  }
  return {cells.data(), clamp_side(rows), clamp_side(cols), cols};
}

}  // namespace

Map parse_map(std::string_view text, const Legend& legend, const Marks& marks) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  // Blank lines around the map are common in raw string literals.
  std::size_t first_line = 1;
  for (; text.starts_with('\n') || text.starts_with("\r\n"); ++first_line) {
    text.remove_prefix(text.find('\n') + 1);
  }
  while (text.ends_with('\n') || text.ends_with('\r')) text.remove_suffix(1);
  const core::Locator locate = [first_line](Cell cell) {
    return Place{first_line + static_cast<std::size_t>(cell.row),
                 static_cast<std::size_t>(cell.col) + 1};
  };

  std::string cells;
  const auto gather = [&] {
    try {
      return gather_rows(text, cells);
    } catch (const InputError& error) {
      throw InputError(error.message(),
                       {first_line - 1 + error.place().line, error.place().column});
    }
  };
  const auto scan = [&] {
    if (const auto block = as_regular_block(text)) {
      try {
        return core::scan_map(*block, legend, locate);
      } catch (const InputError&) {
        // Two short rows can add up to one regular one; that is the fault to report.
        gather();
        throw;
      }
    }
    return core::scan_map(gather(), legend, locate);
  };
  core::ScannedMap map = scan();
  Trip trip = core::resolve_trip(map, marks, locate);
  return {std::move(map.grid), std::move(trip)};
}

}  // namespace gridroute
