// What Python's Field holds.
#include <functional>

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>

#include "formats/cost_table.hpp"
#include "found.hpp"
#include "questions.hpp"

namespace gridroute::python {
namespace {

/// Like a route, it holds no grid. Python lets one thread at a time use it.
struct FoundField {
  Field field;
  formats::Frame frame;
  OwnEnds own;
  double max_cost;

  [[nodiscard]] std::size_t rows() const { return static_cast<std::size_t>(field.rows()); }
  [[nodiscard]] std::size_t cols() const { return static_cast<std::size_t>(field.cols()); }

  template <typename Read>
  [[nodiscard]] auto read(const Read& part) const {
    return in_frame(frame, [&] {
      const nb::gil_scoped_release released;
      return std::invoke(part, field);
    });
  }
};

FoundField find_field(const Board& board, nb::handle source, bool backward, nb::handle max_cost,
                      const nb::dict& options) {
  const OwnEnds own = backward ? OwnEnds::start : OwnEnds::goal;
  Prepared query = backward ? prepare(board, Py_None, source, options, own)
                            : prepare(board, source, Py_None, options, own);
  if (!backward) query.puzzle.map.trip.goals.clear();
  const FieldOptions how{backward, amount_of("max_cost", max_cost)};
  Field field = ask(query, [&](request::Questions questions) { return questions.bare_field(how); });
  return {std::move(field), query.frame, own, how.max_cost};
}

void update_field(FoundField& self, const Prepared& query,
                  const nb::ndarray<double, nb::ndim<2>, nb::c_contig>& costs) {
  const Grid& grid = query.puzzle.map.grid;
  if (costs.size() != static_cast<std::size_t>(grid.rows()) * grid.cols())
    throw InputError("the field is of a grid of another size");
  run(query, [&](Searcher& searcher) {
    core::update(searcher.solver(), self.field, grid, {costs.data(), costs.size()});
    return true;
  });
}

std::pair<Array, Array> reach_of(const FoundField& self) {
  std::vector<double> costs;
  costs.reserve(1);  // An array without cells still needs an address.
  const std::vector<Cell> cells = self.read([&](const Field& field) {
    std::vector<Cell> found = field.cells();
    for (const Cell cell : found) costs.push_back(field.cost(cell).value_or(kInfinity));
    return found;
  });
  return {array_of(cells), array_of(std::move(costs), {cells.size()})};
}

/// In the field's coordinates, so that it can be asked about in turn.
nb::object next_of(const FoundField& self, nb::handle given) {
  const Cell cell = cell_of("cell", given, self.frame);
  const std::optional<Cell> next = in_frame(self.frame, [&] { return self.field.next(cell); });
  if (!next) return nb::none();
  const auto [one, other] = self.frame.point_of(*next);
  if (self.frame.coordinates == formats::Coordinates::map) return nb::make_tuple(one, other);
  return nb::make_tuple(static_cast<int>(one), static_cast<int>(other));
}

}  // namespace

void bind_field(nb::module_& module) {
  const auto any = nb::arg().none();
  module.def("field", &find_field, nb::arg(), any, nb::arg(), any, nb::arg());
  nb::class_<FoundField> field(module, "FoundField");
  field.def("query", &query_again<FoundField>, nb::arg(), any, any, nb::arg());
  field.def("update", &update_field, nb::arg(), nb::arg().noconvert());
  field.def("costs", [](const FoundField& self) {
    return array_of(self.read(&Field::costs), {self.rows(), self.cols()});
  });
  field.def("reach", &reach_of);
  field.def("next", &next_of, any);
  field.def("next_cells",
            [](const FoundField& self) { return array_of(self.read(&Field::next_cells)); });
  field.def(
      "source",
      [](const FoundField& self, nb::handle given) {
        const Cell cell = cell_of("cell", given, self.frame);
        return in_frame(self.frame, [&] { return self.field.source(cell); });
      },
      any);
  field.def("sources", [](const FoundField& self) {
    return array_of(self.read(&Field::sources), {self.rows(), self.cols()});
  });
  field.def(
      "route",
      [](const FoundField& self, nb::handle given) -> std::optional<Found> {
        const Cell cell = cell_of("cell", given, self.frame);
        std::optional<Route> route = self.read([&](const Field& it) { return it.route(cell); });
        if (!route) return std::nullopt;
        return Found{std::move(*route), self.frame, self.own};
      },
      any);
  field.def("picture", [](const FoundField& self, Prepared query, const std::string& name) {
    const bool backward = self.own == OwnEnds::start;
    if (!backward) query.puzzle.map.trip.goals.clear();
    const std::vector<double> costs = self.read(&Field::costs);
    if (const auto format = formats::table_format_of(name)) {
      const std::string file = formats::table_file({costs, self.cols(), self.frame.pose}, *format);
      return nb::bytes(file.data(), file.size());
    }
    const pictures::FieldView view{costs, backward};
    return picture_of(query, name, [&](pictures::Scene& scene) {
      scene.field = &view;
      scene.most_cost = std::min(scene.most_cost, self.max_cost);
    });
  });
}

}  // namespace gridroute::python
