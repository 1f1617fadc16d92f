// Each is a header and then numbers, whose lines need not end where the rows do.
#include "formats/maps/text/raster.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <memory>

#include "formats/maps/text/layouts.hpp"
#include "text/wording.hpp"

namespace gridroute::formats {
namespace {

constexpr std::string_view kEsriKeys =
    " ncols nrows xllcorner xllcenter yllcorner yllcenter cellsize dx dy nodata_value ";
constexpr std::string_view kGrassKeys =
    " north south east west rows cols null type multiplier proj zone ";
constexpr double kEsriNoData = -9999;
/// Surfer blanks a node with this number or any larger one.
constexpr double kSurferBlank = 1.70141e38;

/// A cursor over words, from line to line.
class Words {
 public:
  /// A spreadsheet may have put `separator` between them.
  Words(const Lines& lines, char separator) : lines_(lines), separator_(separator) {}

  /// Empty at the end.
  std::string_view next() {
    const auto separates = [&](char character) {
      return is_space(character) || character == separator_ || character == '"';
    };
    while (true) {
      const auto start = std::ranges::find_if_not(line_, separates);
      const std::string_view word(start, std::find_if(start, line_.end(), separates));
      line_ = {end_of(word), end_of(line_)};
      if (!word.empty()) return word;
      const std::optional<std::string_view> line = lines_.next();
      line_ = line.value_or(lines_.rest());
      if (!line) return line_;
    }
  }

  /// Takes the next word if it is one of `keys`, with any colon, and returns it in lower case.
  std::optional<std::string> take_key(std::string_view keys) {
    Words ahead = *this;
    const std::string_view word = ahead.next();
    const std::string_view name = word.substr(0, word.find(':'));
    const std::string key = in_lower_case(name.substr(0, keys.size()));
    std::string_view rest = trim({end_of(name), end_of(ahead.line_)});
    // Without its colon, "null" is a cell.
    if (!is_listed(key, keys) || (keys == kGrassKeys && !rest.starts_with(':')))
      return std::nullopt;
    *this = ahead;
    line_ = rest.substr(rest.starts_with(':') ? 1 : 0);
    return key;
  }

  [[nodiscard]] const Lines& lines() const { return lines_; }

 private:
  Lines lines_;
  std::string_view line_;
  char separator_;
};

/// The settings of a header, by their keys.
class Settings {
 public:
  Settings(Words& words, std::string_view keys) : lines_(words.lines()) {
    while (const std::optional<std::string> key = words.take_key(keys)) {
      const std::string_view value = words.next();
      if (!values_.emplace(*key, value).second) repeated_ = value;
    }
  }

  [[nodiscard]] bool has(const std::string& key) const { return values_.contains(key); }

  [[nodiscard]] std::string_view word(const std::string& key) const {
    if (repeated_) lines_.fail(repeated_->data(), "the header gives this setting twice");
    if (!has(key)) lines_.fail(trim(lines_.rest()).data(), "the header has no " + key);
    return values_.at(key);
  }

  [[nodiscard]] double number(const std::string& key) const {
    const std::optional<double> value = real_number(word(key));
    if (!value) refuse(key, "a number");
    return value.value_or(0);
  }

  [[noreturn]] void refuse(const std::string& key, const std::string& wanted) const {
    lines_.fail(word(key).data(), key + " must be " + wanted);
  }

 private:
  Lines lines_;
  std::map<std::string, std::string_view> values_;
  std::optional<std::string_view> repeated_;
};

struct RasterHeader {
  /// "an ESRI grid".
  std::string_view kind{};
  std::string_view rows{};
  std::string_view cols{};
  /// How a cell without data is written, as a word and as a number.
  std::string_view no_data_word{};
  std::optional<double> no_data{};
  double multiplier = 1;
  bool truncates = false;
  bool is_surfer = false;
  /// Its frame, for that many rows and columns and that coordinate system.
  std::function<Pose(double rows, double cols, Crs& crs)> place{};
};

std::optional<RasterHeader> take_esri_header(Words& words) {
  const Settings settings(words, kEsriKeys);
  const auto has = [&](const char* key) { return settings.has(key); };
  if (std::ranges::none_of(std::array{"ncols", "nrows"}, has) ||
      std::ranges::none_of(std::array{"xllcorner", "xllcenter", "cellsize", "nodata_value"}, has))
    return std::nullopt;
  for (const std::string key :
       {"xllcorner", "xllcenter", "yllcorner", "yllcenter", "cellsize", "dx", "dy"}) {
    if (settings.has(key) && !std::isfinite(settings.number(key))) settings.refuse(key, "a number");
  }
  return RasterHeader{
      .kind = "an ESRI grid",
      .rows = settings.word("nrows"),
      .cols = settings.word("ncols"),
      .no_data = settings.has("nodata_value") ? settings.number("nodata_value") : kEsriNoData,
      .place = [settings](double, double, Crs&) {
        const auto either = [&](const char* key, const char* other) {
          return settings.has(key)     ? settings.number(key)
                 : settings.has(other) ? settings.number(other)
                                       : std::nan("");
        };
        Pose pose{either("dx", "cellsize"), either("dy", "cellsize"),
                  either("xllcorner", "xllcenter"), either("yllcorner", "yllcenter")};
        if (!settings.has("xllcorner")) pose.x -= pose.width / 2;
        if (!settings.has("yllcorner")) pose.y -= pose.height / 2;
        return pose;
      }};
}

/// A number, or degrees as in "46:30:15N", which `crs` is then told of. NaN if it is neither.
double grass_bound(const Settings& settings, const std::string& key, Crs& crs) {
  std::string_view word = settings.has(key) ? settings.word(key) : "";
  if (word.empty() || !is_one_of(to_lower(word.back()), "nsew"))
    return real_number(word).value_or(std::nan(""));
  crs.unit = Crs::Unit::degree;
  double unit = is_one_of(to_lower(word.back()), "sw") ? -1 : 1;
  word.remove_suffix(1);
  double degrees = 0;
  for (std::string_view part; !(part = take_word(word, ":")).empty(); unit /= 60)
    degrees += unit * real_number(part).value_or(std::nan(""));
  return degrees;
}

std::optional<RasterHeader> take_grass_header(Words& words) {
  const Settings settings(words, kGrassKeys);
  if (!settings.has("north") || !settings.has("south")) return std::nullopt;
  RasterHeader header{.kind = "a GRASS grid",
                      .rows = settings.word("rows"),
                      .cols = settings.word("cols"),
                      .no_data_word = settings.has("null") ? settings.word("null") : "*"};
  header.place = [settings](double rows, double cols, Crs& crs) {
    const auto bound = [&](const char* key) { return grass_bound(settings, key, crs); };
    double across = bound("east") - bound("west");
    if (across <= 0 && crs.unit == Crs::Unit::degree) across += 360;
    return Pose{across / cols, (bound("north") - bound("south")) / rows, bound("west"),
                bound("south")};
  };
  header.no_data = real_number(header.no_data_word);
  if (settings.has("multiplier")) header.multiplier = settings.number("multiplier");
  if (settings.has("type")) {
    const std::string type = in_lower_case(settings.word("type"));
    header.truncates = type.starts_with("int");
    if (!header.truncates && type != "float" && type != "double")
      settings.refuse("type", "int, float or double");
  }
  return header;
}

std::optional<RasterHeader> take_surfer_header(Words& words) {
  if (words.next() != "DSAA") return std::nullopt;
  RasterHeader header{.kind = "a Surfer grid", .cols = words.next(), .is_surfer = true};
  header.rows = words.next();
  // The least and the most of x, of y and of the cells.
  std::array<double, 6> bounds{};
  for (double& bound : bounds) {
    const std::string_view word = words.next();
    if (!real_number(word)) words.lines().fail(word.data(), "expected a number of Surfer's header");
    bound = real_number(word).value_or(0);
  }
  header.place = [bounds](double rows, double cols, Crs&) {
    const double width = (bounds[1] - bounds[0]) / (cols - 1);
    const double height = (bounds[3] - bounds[2]) / (rows - 1);
    return Pose{width, height, bounds[0] - width / 2, bounds[2] - height / 2};
  };
  return header;
}

std::size_t side_of(const Lines& lines, std::string_view word) {
  const std::int64_t side = whole_number(word).value_or(0);
  if (side < 1) lines.fail(word.data(), "expected a number of rows or columns, 1 or more");
  return static_cast<std::size_t>(side);
}

/// Programs print the no-data number of a float32 grid to various lengths.
bool is_no_data(double number, double no_data) {
  constexpr double kLargestExact = 1e15;
  constexpr double kPrintedPrecision = 1e-5;
  return number == no_data ||
         (std::abs(no_data) > kLargestExact && std::abs(number / no_data - 1) < kPrintedPrecision);
}

void put_north_first(Table& table) {
  const auto turn = [&](auto& cells) {
    std::ranges::reverse(cells);
    for (auto row = cells.begin(); row != cells.end(); row += table.cols)
      std::reverse(row, row + table.cols);
  };
  turn(table.cells);
  turn(table.numbers);
  table.locate = [locate = table.locate, last = table.rows - 1](Cell cell) {
    return locate({last - cell.row, cell.col});
  };
}

Pose pose_of(const RasterHeader& header, const Table& table, std::string_view projection) {
  const auto crs = std::make_shared<Crs>(crs_of_projection(projection));
  const Pose pose = header.place(table.rows, table.cols, *crs);
  if (std::min(pose.width, pose.height) > 0 &&
      std::abs(pose.x) + std::abs(pose.y) + pose.width + pose.height < kMaxMeasure)
    return {pose.width, pose.height, pose.x, pose.y, 0, table.rows, table.cols, crs};
  crs->fault = "its header lacks a corner, or a cell size above 0";
  return {.crs = crs};
}

Table read_numbers(Words words, const RasterHeader& header, const MapOptions& options) {
  const Lines& lines = words.lines();
  const std::size_t rows = side_of(lines, header.rows);
  const std::size_t cols = side_of(lines, header.cols);
  require_within_limits(rows, cols);
  Table table{.layout = "from " + std::string(header.kind)};
  table.locate = [words, cols](Cell cell) {
    Words ahead = words;
    for (std::size_t before = cell.row * cols + cell.col; before > 0; --before) ahead.next();
    return place_in(words.lines().text(), ahead.next().data());
  };
  const bool is_named = std::ranges::any_of(options.values, [&](const ValueEntry& entry) {
    return !entry.is_optional && !entry.colour && entry.low == entry.high &&
           entry.low == header.no_data;
  });
  const double blank = is_named ? header.no_data.value_or(0) : std::nan("");
  const std::string size =
      "the header says " + text::size_text(std::int64_t(rows), std::int64_t(cols));
  for (std::string_view word; !(word = words.next()).empty();) {
    if (table.cells.size() == rows * cols)
      lines.fail(word.data(), size + ", and more cells follow");
    const std::optional<double> number = real_number(word);
    if (!number && word != header.no_data_word)
      lines.fail(word.data(), text::excerpt(word) + " is not a number");
    if (!number || (header.no_data && is_no_data(*number, *header.no_data)) ||
        (header.is_surfer && *number >= kSurferBlank)) {
      table.add_number(blank);
    } else {
      const double scaled = *number * header.multiplier;
      table.add_number(header.truncates ? std::trunc(scaled) : scaled);
    }
  }
  if (table.cells.size() < rows * cols) {
    lines.fail(end_of(lines.text()), size + ", and the file ends after " +
                                         text::counted(std::ssize(table.cells), "cell"));
  }
  table.set_size(rows, cols);
  table.pose = pose_of(header, table, options.projection);
  table.take_ones_as_costs();
  if (header.is_surfer) put_north_first(table);
  return table;
}

}  // namespace

std::optional<Table> read_raster(const Lines& lines, const MapOptions& options, Notes& notes) {
  static const Alphabet no_cells;
  Lines below(lines.text(), no_cells);
  below.skip(std::count(lines.text().data(), lines.rest().data(), '\n'));
  Notes titles;
  for (std::optional<std::string_view> line;
       titles.size() <= kMaxTitleLines && (line = below.peek()) && line->size() < kMaxLeadBytes;
       below.next()) {
    const std::size_t after_key = line->find_first_of(" \t,;");
    for (const auto take_header : {take_esri_header, take_grass_header, take_surfer_header}) {
      Words words(below, after_key == std::string_view::npos ? ' ' : (*line)[after_key]);
      if (const std::optional<RasterHeader> header = take_header(words)) {
        notes.insert(notes.end(), titles.begin(), titles.end());
        return read_numbers(words, *header, options);
      }
    }
    if (std::ranges::count_if(*line, is_letter) < 2 && is_ascii(line->front())) break;
    titles.push_back(title_note(below, *line));
  }
  return std::nullopt;
}

}  // namespace gridroute::formats
