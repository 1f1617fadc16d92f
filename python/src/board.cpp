#include "board.hpp"

#include <cmath>
#include <tuple>

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "core/cells.hpp"
#include "core/snapshot.hpp"
#include "formats/closures.hpp"
#include "formats/lines.hpp"
#include "formats/maps/read_map.hpp"
#include "formats/maps/table.hpp"
#include "formats/plain_text.hpp"
#include "keywords.hpp"
#include "relief.hpp"

namespace gridroute::python {
namespace {

template <typename Number, Grid (*make)(int, int, std::span<const Number>)>
Board board_of(const Matrix<Number>& cells) {
  formats::require_within_limits(cells.shape(0), cells.shape(1));
  const nb::gil_scoped_release released;
  return {{make(static_cast<int>(cells.shape(0)), static_cast<int>(cells.shape(1)),
                {cells.data(), cells.size()})}};
}

template <typename... Numbers>
void bind_from_costs(nb::module_& module) {
  (module.def("from_costs", &board_of<Numbers, Grid::from_costs>, nb::arg().noconvert()), ...);
}

template <typename Number, typename Read>
Array plane_of(const Grid& grid, const Read& read) {
  const auto cols = static_cast<std::size_t>(grid.cols());
  std::vector<core::CellFacts> facts(cols);
  std::vector<Number> plane;
  plane.reserve(grid.rows() * cols);
  for (int row = 0; row < grid.rows(); ++row) {
    core::read_cells(grid, {row, 0}, facts);
    for (const core::CellFacts& cell : facts) plane.push_back(read(cell));
  }
  return array_of(std::move(plane), {static_cast<std::size_t>(grid.rows()), cols});
}

Array terrain_of(const Board& board) {
  return plane_of<std::uint8_t>(board.map.grid, [](const core::CellFacts& cell) {
    return static_cast<std::uint8_t>(cell.terrain);
  });
}

/// A row for each cell that has any: its row, column, key, door, portal and closed exits.
constexpr std::size_t kFittingColumns = 6;
constexpr int kNoFitting = -1;

Array fittings_of(const Grid& grid) {
  std::vector<int> table;
  table.reserve(1);  // An array without cells still needs an address.
  std::vector<core::CellFacts> facts(grid.cols());
  for (int row = 0; row < grid.rows(); ++row) {
    core::read_cells(grid, {row, 0}, facts);
    for (int col = 0; col < grid.cols(); ++col) {
      const core::CellFacts& has = facts[col];
      if (!has.has_key && has.terrain != Terrain::door && !has.has_portal && has.closed_exits == 0)
        continue;
      const Cell cell{row, col};
      table.insert(table.end(), {row, col, grid.key(cell).value_or(kNoFitting),
                                 grid.door(cell).value_or(kNoFitting),
                                 grid.portal(cell).value_or(kNoFitting), has.closed_exits});
    }
  }
  const std::size_t rows = table.size() / kFittingColumns;
  return array_of(std::move(table), {rows, kFittingColumns});
}

void restore_fittings(Grid& grid, nb::handle given) {
  const auto table = nb::cast<nb::ndarray<const int, nb::shape<-1, kFittingColumns>>>(given);
  for (std::size_t at = 0; at < table.shape(0); ++at) {
    const Cell cell{table(at, 0), table(at, 1)};
    const double cost = grid.cost(cell);
    const Terrain terrain = grid.terrain(cell);
    if (table(at, 2) != kNoFitting) grid.set_key(cell, table(at, 2));
    if (table(at, 3) != kNoFitting) grid.set_door(cell, table(at, 3));
    if (terrain == Terrain::open) grid.set_cost(cell, cost);
    if (table(at, 4) != kNoFitting) grid.set_portal(cell, table(at, 4));
    for (int way = 0; way < 4; ++way) {
      if ((table(at, 5) >> way & 1) != 0) grid.set_exit(cell, static_cast<Direction>(way), false);
    }
  }
}

using Spans = std::vector<std::pair<double, double>>;

Spans spans_of(const Grid& grid, Cell cell) {
  Spans spans;
  for (const auto [from, until] : grid.closures(cell)) spans.emplace_back(from, until);
  return spans;
}

/// All that a board holds, as plain values for a pickle.
nb::dict layers_of(const Board& given) {
  const Board board = given.rewritten();
  // Names every member, so that a new one fails to compile until it is stored here.
  const auto& [map, title, writing, pose, written_ends, rewrites, own_rewrites, knowledge] = board;
  const Grid& grid = map.grid;
  nb::dict layers;
  layers["terrain"] = terrain_of(board);
  layers["costs"] = nb::none();
  if (core::has_costs(grid))
    layers["costs"] = plane_of<double>(grid, [](const core::CellFacts& cell) { return cell.cost; });
  layers["times"] = nb::none();
  if (core::has_times(grid)) {
    layers["times"] =
        nb::make_tuple(plane_by_cell(grid, [&](Cell cell) { return grid.times(cell).opens; }),
                       plane_by_cell(grid, [&](Cell cell) { return grid.times(cell).closes; }));
  }
  nb::list closures;
  for (const Cell cell : core::closing_cells(grid))
    closures.append(nb::make_tuple(nb::make_tuple(cell.row, cell.col), spans_of(grid, cell)));
  layers["closures"] = closures;
  store_relief(grid, layers);
  layers["fittings"] = fittings_of(grid);
  nb::list links;
  for (const Link& link : grid.links())
    links.append(nb::make_tuple(link.from.row, link.from.col, link.to.row, link.to.col, link.cost));
  layers["links"] = links;
  layers["starts"] = array_of(map.starts);
  layers["goals"] = array_of(map.goals);
  layers["targets"] = array_of(map.targets);
  layers["title"] = title;
  layers["cells"] = nb::bytes(writing->cells.data(), writing->cells.size());
  layers["numbers"] = writing->numbers;
  layers["zero_one"] = map.zero_one;
  nb::list entries;
  for (const formats::LegendEntry& entry : writing->options.legend) {
    entries.append(nb::make_tuple(static_cast<int>(entry.kind),
                                  nb::bytes(entry.characters.data(), entry.characters.size()),
                                  entry.is_optional));
  }
  layers["legend"] = entries;
  nb::list values;
  for (const auto& [kind, low, high, colour, is_optional] : writing->options.values)
    values.append(nb::make_tuple(static_cast<int>(kind), low, high, colour, is_optional));
  layers["values"] = values;
  layers["pose"] = tuple_of(pose);
  layers["written_start"] = written_ends.start.has_value();
  layers["written_goal"] = written_ends.goal.has_value();
  return layers;
}

/// Gives a board of open cells all of `layers_of` but the costs, the times, the closures and the
/// relief.
void restore_layers(Board& board, const nb::dict& layers) {
  Grid& grid = board.map.grid;
  const auto terrain = nb::cast<Matrix<std::uint8_t>>(layers["terrain"]);
  for (std::size_t row = 0; row < terrain.shape(0); ++row) {
    for (std::size_t col = 0; col < terrain.shape(1); ++col) {
      const auto kind = static_cast<Terrain>(terrain(row, col));
      if (kind == Terrain::wall || kind == Terrain::solid)
        grid.set_terrain({static_cast<int>(row), static_cast<int>(col)}, kind);
    }
  }
  restore_fittings(grid, layers["fittings"]);
  for (const nb::handle link : layers["links"]) {
    const auto [row, col, to_row, to_col, cost] =
        nb::cast<std::tuple<int, int, int, int, double>>(link);
    grid.set_link({{row, col}, {to_row, to_col}, cost});
  }
  board.map.starts = cells_of("starts", layers["starts"]);
  board.map.goals = cells_of("goals", layers["goals"]);
  board.map.targets = cells_of("targets", layers["targets"]);
  board.title = nb::cast<std::string>(layers["title"]);
  board.map.zero_one = nb::cast<bool>(layers["zero_one"]);
  const auto writing =
      std::make_shared<Writing>(Writing{std::string(view_of(nb::cast<nb::bytes>(layers["cells"]))),
                                        nb::cast<std::vector<double>>(layers["numbers"])});
  board.writing = writing;
  formats::MapOptions& options = writing->options;
  for (const nb::handle entry : layers["values"]) {
    const auto [kind, low, high, colour, is_optional] =
        nb::cast<std::tuple<int, double, double, std::optional<std::uint32_t>, bool>>(entry);
    options.values.push_back({static_cast<Kind>(kind), low, high, colour, is_optional});
  }
  for (const nb::handle entry : layers["legend"]) {
    options.legend.push_back({static_cast<Kind>(nb::cast<int>(entry[0])),
                              std::string(view_of(nb::cast<nb::bytes>(entry[1]))),
                              nb::cast<bool>(entry[2])});
  }
  board.pose = pose_of(layers["pose"]);
  if (nb::cast<bool>(layers["written_start"])) board.written_ends.start.emplace();
  if (nb::cast<bool>(layers["written_goal"])) board.written_ends.goal.emplace();
}

/// A board as it once was, which does not make later edits copy its grid.
struct Past {
  Board rest;
  core::Snapshot grid;
};

/// `beside` holds what Python has found in other files.
Board read_board(const nb::bytes& bytes, const std::string& title, const nb::dict& given,
                 const Declaration* rules, const nb::dict& beside, nb::list notes) {
  const request::Options keywords = options_of(given, {core::Group::reading});
  formats::MapOptions options = request::map_options(
      {.options = keywords, .rules = rules != nullptr ? &rules->problem : nullptr});
  options.marks = formats::any_ends();
  options.keeps_cells = true;
  const nb::object read_file = beside["read_file"];
  const auto bytes_at = [&](const char* key) { return view_of(nb::cast<nb::bytes>(beside[key])); };
  options.projection = bytes_at("projection");
  options.holds_heights = nb::cast<bool>(beside["holds_heights"]);
  options.has_cell_size = nb::cast<bool>(beside["has_cell_size"]);
  if (beside.contains("heights"))
    options.heights = {nb::cast<std::string>(beside["heights_name"]), bytes_at("heights"),
                       std::string(bytes_at("heights_projection"))};
  options.read_file = [&](const std::string& name) {
    const nb::gil_scoped_acquire held;
    return std::string(view_of(nb::cast<nb::bytes>(read_file(name))));
  };
  formats::Notes made;
  const auto pass_notes = [&] {
    for (const std::string& note : made) notes.append(note);
  };
  try {
    formats::MapReading reading = [&, view = view_of(bytes)] {
      const nb::gil_scoped_release released;
      return formats::read_map(view, options, made);
    }();
    pass_notes();
    return {
        {std::move(reading.map.grid), std::move(reading.starts), std::move(reading.goals),
         std::move(reading.map.trip.targets), reading.assumes_zero_one},
        title,
        std::make_shared<Writing>(Writing{std::move(reading.cells),
                                          std::move(reading.numbers),
                                          {.legend = options.legend, .values = options.values}}),
        reading.frame.pose,
        reading.written_ends};
  } catch (const InputError&) {
    pass_notes();
    throw;
  }
}

/// Binds a function of values, any of which may be None: their readers say what is wanted instead.
template <typename... Values>
void bind_change(nb::class_<Board>& board, const char* name, void (*change)(Board&, Values...)) {
  board.def(name, change, (static_cast<void>(sizeof(Values)), nb::arg().none())...);
}

void bind_changes(nb::class_<Board>& board) {
  bind_change(
      board, "set_terrain", +[](Board& self, nb::handle cells, nb::handle name) {
        const auto terrain =
            static_cast<Terrain>(choice_of("terrain", name, {"open", "wall", "solid"}));
        change_cells(self, cells, [&](Grid& grid, Cell cell) { grid.set_terrain(cell, terrain); });
      });
  bind_change(
      board, "set_cost", +[](Board& self, nb::handle cells, nb::handle value) {
        const double cost = amount_of("cost", value);
        change_cells(self, cells, [&](Grid& grid, Cell cell) { grid.set_cost(cell, cost); });
      });
  bind_change(
      board, "set_lock", +[](Board& self, nb::handle cells, nb::handle value, bool is_door) {
        const auto key = static_cast<int>(whole_of("key", value, 0, kMaxKeys - 1));
        change_cells(self, cells, [&](Grid& grid, Cell cell) {
          is_door ? grid.set_door(cell, key) : grid.set_key(cell, key);
        });
      });
  bind_change(
      board, "set_exit", +[](Board& self, nb::handle cells, nb::handle name, nb::handle value) {
        const Direction way = direction_of("way", name);
        const bool is_open = flag_of("is_open", value);
        change_cells(self, cells,
                     [&](Grid& grid, Cell cell) { grid.set_exit(cell, way, is_open); });
      });
  bind_change(
      board, "set_portal", +[](Board& self, nb::handle cells, nb::handle value) {
        std::optional<int> group;
        if (!value.is_none()) group = whole_of("group", value, 0, kMaxPortalGroups - 1);
        change_cells(self, cells, [&](Grid& grid, Cell cell) { grid.set_portal(cell, group); });
      });
  bind_change(
      board, "set_wall_between", +[](Board& self, nb::handle one, nb::handle other) {
        self.map.grid.set_wall_between(cell_of("one", one), cell_of("other", other));
      });
  bind_change(
      board, "set_link", +[](Board& self, nb::handle start, nb::handle end, nb::handle cost) {
        self.map.grid.set_link(
            {cell_of("start", start), cell_of("end", end), amount_of("cost", cost)});
      });
  bind_change(
      board, "set_closures",
      +[](Board& self, nb::handle cells, const Spans& spans, bool keeps_old) {
        change_cells(self, cells, [&](Grid& grid, Cell cell) {
          std::vector<Closure> all = keeps_old ? grid.closures(cell) : std::vector<Closure>();
          for (const auto& [from, until] : spans) all.push_back({from, until});
          grid.set_closures(cell, all);
        });
      });
  board.def("read_closures", [](Board& self, const nb::bytes& bytes) {
    formats::read_closures(view_of(bytes), {}, self.map.grid);
  });
  bind_change(
      board, "set_times",
      +[](Board& self, const Matrix<double>& opens, const Matrix<double>& closes) {
        self.map.grid.set_times({opens.data(), opens.size()}, {closes.data(), closes.size()});
      });
}

}  // namespace

void bind_board(nb::module_& module) {
  const nb::class_<Declaration> declaration(module, "Declaration");
  module.def("declare", [](const nb::bytes& bytes, const std::string& name) {
    std::string storage;
    return Declaration{language::read_problem(formats::decode_text(view_of(bytes), storage), name)};
  });

  nb::class_<Board> board(module, "Board", nb::is_weak_referenceable());
  board.def("copy", [](const Board& self) { return self; });
  board.def("shape", [](const Board& self) {
    return nb::make_tuple(self.map.grid.rows(), self.map.grid.cols());
  });
  board.def("costs", [](const Board& self) {
    return plane_of<double>(self.map.grid, [](const core::CellFacts& cell) {
      return cell.terrain == Terrain::solid ? kInfinity : cell.cost;
    });
  });
  board.def("terrain", &terrain_of);
  board.def(
      "closures",
      [](const Board& self, nb::handle cell) {
        return spans_of(self.map.grid, cell_of("cell", cell));
      },
      nb::arg().none());
  board.def("layers", &layers_of);
  board.def("restore", &restore_layers);
  bind_changes(board);
  bind_relief(board);
  board.def("past", [](const Board& self) {
    static const Grid no_cells(1, 1);
    Past past{self, core::Snapshot(self.map.grid)};
    past.rest.map.grid = no_cells;
    return past;
  });
  nb::class_<Past>(module, "Snapshot").def("board", [](const Past& self) {
    Board then = self.rest;
    then.map.grid = self.grid.grid();
    return then;
  });

  module.def(
      "blank",
      [](nb::handle rows, nb::handle cols) {
        const std::int64_t height = whole_of("rows", rows, 1);
        const std::int64_t width = whole_of("cols", cols, 1);
        formats::require_within_limits(height, width);
        return Board{{Grid(static_cast<int>(height), static_cast<int>(width))}};
      },
      nb::arg().none(), nb::arg().none());
  bind_from_costs<double, float, int, std::uint8_t>(module);
  module.def("from_walls", &board_of<std::uint8_t, Grid::from_walls>);
  module.def("read_map", &read_board, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg(),
             nb::arg());
}

}  // namespace gridroute::python
