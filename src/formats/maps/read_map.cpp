// Every format is read to a table, and every table becomes a map in the same way.
#include "formats/maps/read_map.hpp"

#include <algorithm>
#include <cmath>
#include <exception>
#include <optional>
#include <utility>

#include "core/options.hpp"
#include "core/scan.hpp"
#include "formats/maps/blanks.hpp"
#include "formats/maps/heights.hpp"
#include "formats/maps/images/pixels.hpp"
#include "formats/maps/matches.hpp"
#include "formats/maps/npy.hpp"
#include "formats/maps/text/layouts.hpp"
#include "formats/maps/text/moving_ai.hpp"
#include "formats/maps/text/raster.hpp"
#include "formats/maps/tiled/tiled.hpp"
#include "formats/plain_text.hpp"
#include "text/libraries.hpp"

namespace gridroute::formats {
namespace {

bool has_marks(const core::ScannedMap& map) {
  return !map.starts.empty() || !map.goals.empty() || !map.targets.empty();
}

/// A map without marks starts at its top left. Where it cannot, this says what would work.
void require_default_start(const core::ScannedMap& map, Extent extent, bool assumes_zero_one,
                           const Marks& marks, const core::Locator& locate) {
  if (has_marks(map) || marks.from || map.grid.terrain({0, 0}) == Terrain::open) return;
  Message advice = "give " + core::mention("from");
  if (const std::vector<Cell> openings = two_openings(map.grid, extent); !openings.empty()) {
    advice = "to go between the two openings in its edge, give " + core::mention("from") + " " +
             Message(openings[0]) + " " + core::mention("to") + " " + Message(openings[1]);
  } else if (!has_last_stop(marks) &&
             map.grid.terrain({map.grid.rows() - 1, map.grid.cols() - 1}) != Terrain::open) {
    advice += " and " + core::mention("to");
  }
  if (assumes_zero_one) advice = one_may_be_open() + "; if not, " + advice;
  throw InputError("the map marks no start and its top left cell is not open; " + advice,
                   locate({0, 0}));
}

/// `marks` without the stand-ins of a caller that will bring its ends later.
Marks given_ends(const Marks& marks) {
  return marks.from == any_ends().from && marks.to == any_ends().to ? Marks{} : marks;
}

bool is_ros_map(std::string_view text) {
  int keys = 0;
  for (std::string_view head = text.substr(0, 4096); !head.empty();) {
    const std::string_view line = trim(take_line(head));
    for (const std::string_view key : {"image:", "resolution:", "origin:", "free_thresh:"}) {
      keys += line.starts_with(key) ? 1 : 0;
    }
  }
  return keys >= 2;
}

bool is_ldtk(std::string_view text) {
  const auto has = [&](std::string_view key) { return text.find(key) != std::string_view::npos; };
  return trim(text).starts_with('{') && (has("\"layerInstances\"") || has("\"LDtk Project JSON\""));
}

/// `scanned` with the costs among the table's numbers, where the others are NaN. Costs are set far
/// faster in bulk, so it is all else that is copied cell by cell.
Grid with_costs(const Grid& scanned, Table& table) {
  std::vector<Cell> special;
  auto number = table.numbers.begin();
  for (Cell cell; cell.row < table.rows; ++cell.row) {
    for (cell.col = 0; cell.col < table.cols; ++cell.col, ++number) {
      if (!std::isnan(*number)) continue;
      *number = scanned.terrain(cell) == Terrain::solid ? kInfinity : scanned.cost(cell);
      if (*number != kInfinity) special.push_back(cell);
    }
  }
  std::vector<float> singles;
  if (table.precision != Precision::float64) {
    singles.assign(table.numbers.begin(), table.numbers.end());
    table.numbers = std::vector<double>();
  }
  Grid grid = singles.empty()
                  ? Grid::from_costs(table.rows, table.cols, std::span<const double>(table.numbers))
                  : Grid::from_costs(table.rows, table.cols, std::span<const float>(singles));
  for (const Cell cell : special) {
    if (scanned.terrain(cell) == Terrain::wall) grid.set_wall(cell);
    if (const auto key = scanned.key(cell)) grid.set_key(cell, *key);
    if (const auto door = scanned.door(cell)) grid.set_door(cell, *door);
    if (const auto group = scanned.portal(cell)) grid.set_portal(cell, group);
    for (const Direction way :
         {Direction::up, Direction::down, Direction::left, Direction::right}) {
      if (!scanned.has_exit(cell, way)) grid.set_exit(cell, way, false);
    }
  }
  return grid;
}

class MapReader {
 public:
  MapReader(const MapOptions& options, Notes& notes)
      : options_(options), notes_(notes), symbols_(options), alphabet_(symbols_.legend()) {}

  MapReading read(std::string_view bytes) {
    if (may_be(Format::image, is_image(bytes))) return read_picture(bytes);
    if (may_be(Format::npy, is_npy(bytes))) {
      require_only(options_, "a NumPy array", {"legend", "values"});
      return finish_numbers(read_npy(bytes));
    }
    if (auto reading = read_clean(bytes)) return std::move(*reading);

    std::string storage;
    const std::string_view text = decode_text(bytes, storage);
    if (is_netpbm(trim(text)) && text[text.find('P') + 1] <= '3' && may_be(Format::image, true)) {
      return read_picture(trim(text));
    }
    if (may_be(Format::ros, is_ros_map(text))) {
      use_values_alone("a ROS map", {"values", "unknown"});
      if constexpr (libraries::yaml_cpp.is_found)
        return finish(read_ros_map(text, options_, symbols_));
      libraries::yaml_cpp.refuse("a ROS map");
    }
    if (is_ldtk(text)) {
      throw InputError(
          "the file is an LDtk project or level, which is not supported; export its "
          "IntGrid layer as CSV, or the level as a Tiled map");
    }
    if (is_tiled(text) && (may_be(Format::tiled, true) || options_.format == Format::json)) {
      use_values_alone("a Tiled map", {"values", "layer"});
      if constexpr (libraries::nlohmann.is_found)
        return finish(read_tiled(text, options_, symbols_));
      libraries::nlohmann.refuse("a Tiled map");
    }
    return read_lines(text);
  }

 private:
  [[nodiscard]] bool may_be(Format format, bool looks_like_it) const {
    return options_.format == format || (options_.format == Format::automatic && looks_like_it);
  }

  /// For a format whose cells are no characters, and have a meaning even without a name.
  void use_values_alone(std::string_view format, std::initializer_list<core::Named> flags) {
    require_only(options_, format, flags);
    has_characters_ = false;
    symbols_ = Symbols({.values = options_.values}, Legend::blank());
  }

  MapReading read_picture(std::string_view bytes) {
    if constexpr (libraries::tiff.is_found) {
      if (auto raster =
              is_tiff(bytes) ? read_tiff_raster(bytes, options_, symbols_) : std::nullopt) {
        require_only(options_, "a TIFF of numbers", {"legend", "values", "layer"});
        return finish(std::move(*raster));
      }
    }
    if (options_.holds_heights) {
      require_only(options_, "an image of heights", {"values", "layer"});
      return finish(read_levels(bytes, options_));
    }
    use_values_alone("an image", {"values", "threshold", "layer"});
    is_picture_ = true;
    return finish(read_image(bytes, options_, symbols_));
  }

  /// The fast path: the cells are scanned where they lie. Any fault is left to the other path,
  /// which either forgives it or explains it.
  std::optional<MapReading> read_clean(std::string_view bytes) {
    const Format format = options_.format;
    const bool may_be_rows = format == Format::automatic || format == Format::text ||
                             format == Format::rows || format == Format::sized;
    if (!may_be_rows || options_.holds_heights || alphabet_.is_cell(' ') ||
        symbols_.has_stand_ins() || options_.skip_lines || options_.skip_columns ||
        options_.open_margin || !options_.layers.empty()) {
      return std::nullopt;
    }
    std::optional<core::CharBlock> block;
    std::optional<core::ScannedMap> map;
    Heading heading;
    Notes notes;
    Lines lines(bytes, alphabet_);
    const core::Locator locate = [&](Cell cell) {
      return place_in(bytes, block->row(cell.row) + cell.col);
    };
    try {
      heading = take_heading(lines, options_, {}, notes);
      block = clean_block(lines.rest());
      const std::optional<SizeHeader>& size = heading.size;
      if (!block || (size && (size->rows != block->rows || size->cols != block->cols)))
        return std::nullopt;
      map = core::scan_map(*block, symbols_.legend(), [](Cell) { return Place{}; });
    } catch (const InputError&) {
      return std::nullopt;
    }
    require_only(options_, "a map in text", {"legend"});
    symbols_.match_characters(*block);
    notes_.insert(notes_.end(), notes.begin(), notes.end());
    return finish(std::move(*map), *block, {{}, {block->rows - 1, block->cols - 1}},
                  std::string(kPackedLayout) + (heading.size ? ", under a size header" : ""),
                  locate);
  }

  MapReading read_lines(std::string_view text) {
    if (symbols_.has_stand_ins()) symbols_ = Symbols(options_, {}, text);
    std::string storage;
    alphabet_ = Alphabet(symbols_.legend(), options_.format == Format::tiled);
    Lines lines(symbols_.in_ascii(text, storage), alphabet_);

    lines.skip(options_.skip_lines.value_or(0));

    if (may_be(Format::text, true)) {
      if (std::optional<Table> raster = read_raster(lines, options_, notes_)) {
        require_only(options_, "a grid with a header", {"legend", "values", "skip-lines"});
        return finish(std::move(*raster));
      }
    }
    Lines below = lines;
    Notes titles;
    skip_titles(below, titles);
    if (may_be(Format::movingai, starts_moving_ai(below))) {
      require_only(options_, "a Moving AI map", {"legend", "skip-lines"});
      notes_.insert(notes_.end(), titles.begin(), titles.end());
      symbols_ = Symbols({.legend = options_.legend}, Legend::blank(), text);
      symbols_.set_legend(moving_ai_legend(symbols_.legend()));
      alphabet_ = Alphabet(symbols_.legend());
      Table table = read_rows(below, {read_moving_ai_header(below)}, notes_);
      table.layout = "from a Moving AI map";
      return finish(std::move(table));
    }

    require_only(options_, "a map in text",
                 {"legend", "values", "layer", "skip-lines", "skip-columns"});
    Table table = read_text(lines, options_, notes_);
    if (!options_.holds_heights) explain_first_row(table);
    return finish_numbers(std::move(table));
  }

  /// Two common faults of a first row, for which "unknown character" would say too little.
  void explain_first_row(const Table& table) const {
    const std::string_view row = std::string_view(table.cells).substr(0, table.cols);
    const auto stranger = std::find_if(row.begin(), row.end(), [&](char cell) {
      return cell != ' ' && !is_digit(cell) && cell != kNumber && !alphabet_.is_cell(cell);
    });
    if (stranger == row.end()) return;
    Message advice;
    if (row.starts_with("+-")) {
      advice = "; for a maze like this give " + core::mention("format", "lines") + ", or " +
               core::mention("legend", "wall=+-|");
    } else if (row.starts_with("o-")) {
      advice = "; for a maze like this give " + core::mention("format", "lines");
    } else if (table.rows > 1 && std::all_of(row.begin(), row.end(), is_letter)) {
      advice = "; delete the line if it is a title, or give the character a meaning with " +
               core::mention("legend");
    } else {
      return;
    }
    throw InputError("unknown character " + core::quote_character(*stranger) + advice,
                     table.locate({0, static_cast<int>(stranger - row.begin())}));
  }

  void add_heights(Grid& grid) {
    if (heights_) lay_heights(*std::exchange(heights_, {}), options_.has_cell_size, grid, pose_);
    if (!options_.heights) return;
    const HeightsFile& file = *options_.heights;
    core::from_source(file.name, [&] {
      lay_heights(heights_in(file, grid), options_.has_cell_size, grid, pose_);
    });
  }

  /// The reading flags are the map's. So where a first line may be a header or a row, it is the
  /// map's size that decides.
  Heights heights_in(const HeightsFile& file, const Grid& grid) {
    std::optional<Heights> misfit;
    std::exception_ptr first_fault;
    for (const Format format : {Format::automatic, Format::rows, Format::sized}) {
      const MapOptions options{
          .format = format, .projection = file.projection, .holds_heights = true};
      Notes notes;
      MapReader reader(options, notes);
      reader.wants_heights_alone_ = true;
      try {
        static_cast<void>(reader.read(file.bytes));
      } catch (const InputError&) {
        if (!first_fault) first_fault = std::current_exception();
      }
      if (!reader.heights_) continue;
      if (reader.heights_->rows == grid.rows() && reader.heights_->cols == grid.cols()) {
        for (const std::string& note : notes) notes_.push_back(file.name + ": " + note);
        return std::move(*reader.heights_);
      }
      if (!misfit) misfit = std::move(reader.heights_);
    }
    if (!misfit) std::rethrow_exception(first_fault);
    return std::move(*misfit);
  }

  MapReading finish_numbers(Table table) {
    if (may_be(Format::tiled, !options_.holds_heights && has_flipped_tiles(table))) {
      use_values_alone("Tiled's CSV", {"values", "layer", "skip-lines", "skip-columns"});
      read_as_tiles(table, symbols_);
    }
    return finish(std::move(table));
  }

  MapReading finish(Table table) {
    if (options_.keeps_cells) numbers_ = symbols_.identities(table);
    pose_ = table.pose;
    if (options_.holds_heights) {
      heights_ = take_heights(table, symbols_);
      table.layout += ", as heights";
    }
    if (has_characters_) symbols_.match_characters(table.block());
    if (wants_heights_alone_) return {{Grid(1, 1), {}}};
    symbols_.settle_glyphs(table);
    const Extent extent = settle_margin(table, options_, symbols_);
    if ((table.blank == ' ' || options_.format == Format::lines) && !alphabet_.is_cell(' ')) {
      const char open = symbols_.of_kind(Kind::open);
      for (char& cell : table.cells) cell = cell == ' ' ? open : cell;
    }
    symbols_.settle_numbers(table);
    core::ScannedMap map = core::scan_map(table.block(), symbols_.legend(), table.locate);
    if (!table.numbers.empty()) map.grid = with_costs(map.grid, table);
    for (const auto& [one, other] : table.fences) map.grid.set_wall_between(one, other);
    for (const auto& [cell, way] : table.closed_exits) map.grid.set_exit(cell, way, false);
    if (table.doorways.size() == 2 && !has_marks(map)) {
      map.starts = {table.doorways[0]};
      map.goals = {table.doorways[1]};
    }
    if (!has_marks(map)) written_ends_ = {table.written_start, table.written_goal};
    require_no_written_ends(written_ends_, options_.marks);
    return finish(std::move(map), table.block(), extent, table.layout, table.locate);
  }

  MapReading finish(core::ScannedMap map, const core::CharBlock& block, Extent extent,
                    std::string_view layout, const core::Locator& locate) {
    notes_.insert(notes_.end(), map.notes.begin(), map.notes.end());
    add_heights(map.grid);
    if (options_.coordinates == Coordinates::map)
      pose_.require_known(core::mention("coordinates", "map"));
    const Frame frame{options_.coordinates, pose_};
    Marks marks = options_.marks_in ? options_.marks_in(frame) : options_.marks;
    require_names_on_map(options_, symbols_.matches(), has_characters_, map, given_ends(marks));
    // A painted start is many pixels.
    if (is_picture_ && !marks.from && !map.starts.empty()) {
      marks.from = map.starts[0];
      if (!marks.return_to_start)
        marks.other_starts.assign(map.starts.begin() + 1, map.starts.end());
    }
    const bool is_zero_one =
        map.zero_one && std::ranges::all_of(options_.values, &ValueEntry::is_optional);
    const bool assumes_zero_one =
        is_zero_one && !alphabet_.is_named('0') && !alphabet_.is_named('1');
    require_default_start(map, extent, assumes_zero_one, marks, locate);
    Trip trip = core::resolve_trip(map, marks, locate);
    std::string description = describe_table(block.rows, block.cols, layout);
    if (is_zero_one) description += "; 0 is open and 1 a wall";
    std::string cells;
    for (int row = 0; options_.keeps_cells && row < block.rows; ++row)
      cells.append(block.row(row), block.cols);
    return {{std::move(map.grid), std::move(trip)},
            std::move(description),
            std::move(cells),
            frame,
            assumes_zero_one,
            std::move(map.starts),
            std::move(map.goals),
            std::move(numbers_),
            written_ends_};
  }

  const MapOptions& options_;
  Notes& notes_;
  Symbols symbols_;
  Alphabet alphabet_;
  Pose pose_;
  std::optional<Heights> heights_;
  /// It reads for the reader of another map.
  bool wants_heights_alone_ = false;
  std::vector<double> numbers_;
  WrittenEnds written_ends_;
  bool is_picture_ = false;
  bool has_characters_ = true;
};

}  // namespace

void require_no_written_ends(const WrittenEnds& ends, const Marks& marks) {
  const bool lacks_start = ends.start && !marks.from;
  const bool lacks_goal = ends.goal && !has_last_stop(marks);
  if (!lacks_start && !lacks_goal) return;
  throw InputError(
      std::string(
          "the file gives an end beside the map, and not whether its row comes first; give ") +
          (!lacks_goal   ? core::mention("from")
           : lacks_start ? core::mention("from") + " and " + core::mention("to")
                         : core::mention("to")),
      (lacks_start ? ends.start : ends.goal).value_or(Place{}));
}

Message one_may_be_open() {
  return "if 1 is open and 0 a wall, give " + core::mention("legend", "open=1", "wall=0");
}

bool has_flag_line(std::string_view bytes) {
  // Without its byte order mark and its zeros, the ASCII of any Unicode encoding is plain.
  std::string head(bytes.substr(0, 64));
  std::erase_if(head, [](unsigned char byte) { return byte == 0 || byte >= 0x80; });
  return head.starts_with("# gridroute --");
}

MapReading read_map(std::string_view bytes, const MapOptions& options, Notes& notes) {
  if (has_flag_line(bytes))
    throw InputError("the map begins with flags, which only the program and the playground take",
                     {1});
  return MapReader(options, notes).read(bytes);
}

}  // namespace gridroute::formats
