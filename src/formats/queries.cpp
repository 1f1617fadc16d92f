#include "formats/queries.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>

#include "core/options.hpp"
#include "formats/lines.hpp"
#include "formats/plain_text.hpp"
#include "text/wording.hpp"

namespace gridroute::formats {
namespace {

/// Width, height, start x and y, goal x and y, and the length. Before them stand a bucket and the
/// map's path, which may hold spaces and is not to be trusted.
constexpr std::size_t kScenarioNumbers = 7;
constexpr std::string_view kBetweenWords = " \t,;\"'()[]{}";
/// More than any query has, with its labels.
constexpr std::size_t kMostWords = 32;

void split_words(std::string_view line, std::vector<std::string_view>& words,
                 std::string_view between = kBetweenWords) {
  words.clear();
  for (std::string_view word;
       words.size() < kMostWords && !(word = take_word(line, between)).empty();) {
    if (word != "->" && !trim(word).empty()) words.push_back(word);
  }
}

/// What a column holds, by its name: "x1", "start_y", "goalRow", "c2".
struct ColumnName {
  /// 'x', 'y', 'r', 'c', or 0 for anything else.
  char axis = '\0';
  /// Higher for the goal than for the start.
  int rank = 0;

  explicit ColumnName(std::string_view word) {
    std::string name = in_lower_case(word);
    const auto drop = [&](std::string_view part) {
      const std::size_t at = name.find(part);
      if (at != std::string::npos) name.erase(at, part.size());
      return at != std::string::npos;
    };
    for (const char* part : {"goal", "target", "destination", "dest", "dst", "end", "to"})
      rank += drop(part) ? 1 : 0;
    for (const char* part : {"start", "source", "src", "from", "begin", "origin", "pos"})
      drop(part);
    if (const auto digit = std::ranges::find_if(name, is_digit); digit != name.end())
      rank += *digit - '0';
    std::erase_if(name, [](char character) { return !is_letter(character); });
    if (name == "row" || name == "col" || name == "column") name.resize(1);
    // As in "sx" and "gx", or "xs" and "xg".
    if (name.size() == 2 && is_one_of(name[0], "xy")) std::swap(name[0], name[1]);
    if (name.size() == 2 && is_one_of(name[0], "sagetdfb")) {
      rank += is_one_of(name[0], "sa") ? 0 : 1;
      name.erase(0, 1);
    }
    if (name.size() == 1 && is_one_of(name[0], "xyrc")) axis = name[0];
    // As in "pickup_x".
    for (const std::string_view own : {" x ", " y ", " row ", " col column "}) {
      if (axis == '\0' && has_word(word, own)) axis = own[1];
    }
  }
};

std::int64_t whole_at(const Lines& lines, std::string_view word) {
  const auto value = whole_number(word);
  if (!value) lines.fail(word.data(), "expected a whole number, found " + text::excerpt(word));
  return *value;
}

class QueryReader {
 public:
  QueryReader(const Lines& lines, const Grid& grid, const std::optional<Frame>& frame)
      : lines_(lines),
        grid_(grid),
        frame_(frame.value_or(Frame{})),
        has_frame_(frame.has_value()) {}

  /// If the line names four columns of coordinates, they are read as it says.
  void follow_heading(std::string_view line) {
    // A name may have spaces, as in "Start X", and so may a field below it.
    const std::size_t mark = line.find_first_of(",;\t");
    const char separator = mark == std::string_view::npos ? '\0' : line[mark];
    if (split_fields(line, separator); take_columns(line)) {
      separator_ = separator;
    } else if (split_words(line, words_); take_columns(line)) {
      separator_ = '\0';
    } else {
      return;
    }
    // Over an index, R quotes the names and pandas indents them.
    const bool is_indented =
        line.data() != lines_.text().data() && is_one_of(*(line.data() - 1), " \t");
    may_have_index_ = line.starts_with('"') || is_indented;
  }

  Endpoints pair(std::string_view line) {
    if (separator_ != '\0') split_fields(line, separator_);
    const bool has_fields = separator_ != '\0' && words_.size() > std::ranges::max(columns_);
    if (!has_fields) split_words(line, words_);
    const std::size_t count = words_.size();
    const bool has_index =
        may_have_index_ && (count == heading_words_ + 1 || last_count_ == heading_words_ + 1);
    const bool is_bare = separator_ == '\0' && count == 4 && count != heading_words_ &&
                         std::ranges::max(columns_) - first_named_ < 4;
    // Labels may be left empty at the end of a line. Elsewhere an empty cell would shift the
    // others.
    const bool lacks_labels = has_fields && !has_index && count <= heading_words_;
    const bool is_as_before = last_count_ == 0 || last_count_ == count;
    last_count_ = count;
    if (!lacks_labels &&
        (count < 4 || !is_as_before || (count != heading_words_ && !has_index && !is_bare))) {
      const std::string order(frame_.order());
      lines_.fail(
          count > 4 ? words_[4].data() : end_of(line),
          "expected four numbers, '" + order + " " + order + "', found " + text::excerpt(line));
    }
    const auto word = [&](std::size_t nth) {
      return words_.at(columns_.at(nth) + (has_index ? 1 : 0) - (is_bare ? first_named_ : 0));
    };
    return {cell(frame_, word(0), word(1)), cell(frame_, word(2), word(3))};
  }

  [[nodiscard]] Endpoints scenario(std::string_view line) const {
    std::array<std::string_view, kScenarioNumbers> words;
    std::size_t count = 0;
    for (std::string_view rest = line; !trim(rest).empty(); ++count) {
      std::rotate(words.begin(), words.begin() + 1, words.end());
      words.back() = take_word(rest, " \t");
    }
    if (count < kScenarioNumbers + 2) {
      lines_.fail(end_of(line),
                  "a scenario has nine fields: bucket, map, width, height, start x and y, goal x "
                  "and y, length");
    }
    const std::int64_t cols = whole_at(lines_, words[0]);
    const std::int64_t rows = whole_at(lines_, words[1]);
    if (rows != grid_.rows() || cols != grid_.cols()) {
      lines_.fail(words[0].data(), "the scenario is for a map of " + text::size_text(rows, cols) +
                                       " and this one is " +
                                       text::size_text(grid_.rows(), grid_.cols()));
    }
    const double length = real_number(words[6]).value_or(-1);
    if (!(length >= 0 && length < 1e18)) {
      lines_.fail(words[6].data(), "expected the route's length, found " + text::excerpt(words[6]));
    }
    const Frame xy{Coordinates::xy};
    return {.from = cell(xy, words[2], words[3]),
            .to = cell(xy, words[4], words[5]),
            .published_length = length};
  }

 private:
  /// As CSV has them: empty ones count, and quotes protect a separator.
  void split_fields(std::string_view line, char separator) {
    words_.clear();
    while (words_.size() < kMostWords) {
      bool is_quoted = false;
      const auto end = std::ranges::find_if(line, [&](char character) {
        is_quoted ^= character == '"';
        return character == separator && !is_quoted;
      });
      std::string_view field(line.begin(), end);
      field.remove_prefix(std::min(field.find_first_not_of(kBetweenWords), field.size()));
      words_.push_back(field.substr(0, field.find_last_not_of(kBetweenWords) + 1));
      if (end == line.end()) return;
      line = {end + 1, line.end()};
    }
  }

  /// Whether `words_` name the four coordinates.
  bool take_columns(std::string_view line) {
    std::vector<std::size_t> across;
    std::vector<std::size_t> down;
    bool is_xy = false;
    for (std::size_t at = 0; at < words_.size(); ++at) {
      const char axis = ColumnName(words_[at]).axis;
      if (axis != '\0') (axis == 'x' || axis == 'c' ? across : down).push_back(at);
      is_xy |= axis == 'x';
    }
    if (across.size() != 2 || down.size() != 2) return false;
    for (std::vector<std::size_t>* pair : {&across, &down}) {
      std::ranges::stable_sort(*pair, {},
                               [&](std::size_t at) { return ColumnName(words_[at]).rank; });
    }
    if (!is_xy && frame_.coordinates == Coordinates::map) {
      lines_.fail(line.data(), "the heading names rows and columns, and not " +
                                   core::mention("coordinates", "metres"));
    }
    if (is_xy && !has_frame_) frame_.coordinates = Coordinates::xy;
    const bool is_row_first = !is_xy && frame_.coordinates == Coordinates::rows;
    if (is_row_first) std::swap(across, down);
    columns_ = {across[0], down[0], across[1], down[1]};
    // A title only mentions the coordinates, and its other words are no columns.
    const auto [first, last] = std::ranges::minmax(columns_);
    heading_words_ = words_.size();
    first_named_ = last - first == 3 ? first : 0;
    return true;
  }

  [[nodiscard]] Cell cell(const Frame& frame, std::string_view first,
                          std::string_view second) const {
    return cell_in(lines_, first, second, frame, grid_);
  }

  const Lines& lines_;
  const Grid& grid_;
  Frame frame_;
  bool has_frame_;
  std::vector<std::string_view> words_;
  /// Which words are the start and the goal, each in the frame's order.
  std::array<std::size_t, 4> columns_{0, 1, 2, 3};
  std::size_t heading_words_ = 0;
  std::size_t first_named_ = 0;
  std::size_t last_count_ = 0;
  /// That of the heading, if it has one other than spaces.
  char separator_ = '\0';
  bool may_have_index_ = false;
};

std::size_t count_numbers(std::string_view line) {
  std::vector<std::string_view> words;
  split_words(line, words);
  return std::ranges::count_if(
      words, [](std::string_view word) { return is_digit(word[0]) || word[0] == '-'; });
}

}  // namespace

bool is_heading(std::string_view line) {
  std::string_view rest = line;
  const std::string_view word = take_word(rest, kBetweenWords);
  return !word.empty() && (is_letter(word[0]) || !is_ascii(word[0])) && count_numbers(line) < 2;
}

bool is_comment(std::string_view line) {
  if (!line.starts_with('#')) return false;
  const std::string_view word = take_word(line, kBetweenWords);
  const bool is_named =
      word.size() > 1 && !is_digit(word[1]) && std::ranges::none_of(word, is_lower);
  const bool is_in_row = line.starts_with(',') || line.starts_with(';') || line.starts_with('\t');
  return !is_named || !(word.ends_with('!') || word.ends_with('?') || word == "#N/A" || is_in_row);
}

Cell cell_in(const Lines& lines, std::string_view first, std::string_view second,
             const Frame& frame, const Grid& grid) {
  const auto coordinate = [&](std::string_view word) {
    if (frame.coordinates != Coordinates::map) return static_cast<double>(whole_at(lines, word));
    const double metres = real_number(word).value_or(kInfinity);
    if (!std::isfinite(metres))
      lines.fail(word.data(), "expected a number, found " + text::excerpt(word));
    return metres;
  };
  const Frame::Point point{coordinate(first), coordinate(second)};
  try {
    const Cell cell = frame.cell_at(point);
    if (!grid.contains(cell)) static_cast<void>(grid.terrain(cell));  // It says why.
    return cell;
  } catch (const InputError& error) {
    lines.fail(std::min(first.data(), second.data()), error.message());
  }
}

std::vector<Endpoints> read_queries(std::string_view bytes, const Grid& grid,
                                    const std::optional<Frame>& frame) {
  std::string storage;
  const Alphabet no_cells;
  Lines lines(decode_text(bytes, storage), no_cells);
  QueryReader reader(lines, grid, frame);

  std::vector<Endpoints> queries;
  bool is_scenario = false;
  const char* heading = nullptr;
  const char* counted_to = lines.text().data();
  std::size_t line_number = 1;
  while (const auto line = lines.next()) {
    if (is_comment(*line)) {
      if (queries.empty()) reader.follow_heading(line->substr(1));
      continue;
    }
    if (queries.empty()) {
      const bool is_version = line->starts_with("version");
      is_scenario |= is_version || line->find(".map") != std::string_view::npos;
      if (is_version) continue;
      if (is_heading(*line)) {
        if (heading == nullptr) heading = line->data();
        reader.follow_heading(*line);
        continue;
      }
    }
    if (queries.size() == kMaxQueries) {
      throw LimitError("more than " + std::to_string(kMaxQueries) + " queries; split the file");
    }
    line_number += std::count(counted_to, line->data(), '\n');
    counted_to = line->data();
    queries.push_back(is_scenario ? reader.scenario(*line) : reader.pair(*line));
    queries.back().line = line_number;
  }
  if (queries.empty()) {
    lines.fail(heading != nullptr ? heading : lines.text().data(),
               "expected queries: lines of 'row,col row,col', or a Moving AI scenario");
  }
  return queries;
}

}  // namespace gridroute::formats
