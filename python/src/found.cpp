#include "found.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>

#include "formats/gis/geojson.hpp"
#include "pictures/picture.hpp"

namespace gridroute::python {
namespace {

/// The query of a field, a batch or a trade-off, as it is for one of its routes.
Prepared query_for(const Found& found, Prepared query) {
  Trip& trip = query.puzzle.map.trip;
  if (found.own == OwnEnds::start || found.own == OwnEnds::both) {
    trip.start = found.route.path.front();
    trip.other_starts.clear();
  }
  if (found.own == OwnEnds::goal || found.own == OwnEnds::both)
    trip.goals = {found.route.path.back()};
  if (found.breaks) query.puzzle.rules.breaks = *found.breaks;
  return query;
}

/// The same, and one that the route answers even if it stops short.
Prepared query_walked(const Found& found, const Prepared& asked) {
  Prepared query = query_for(found, asked);
  if (found.is_nearest) {
    query.puzzle.map.trip.goals = {found.route.path.back()};
    query.puzzle.map.trip.return_to_start = false;
  }
  return query;
}

/// As plain values for a pickle.
nb::dict parts_of(const Found& found) {
  // Names every member, so that a new one fails to compile until it is stored here.
  const auto& [route, frame, own, budget, is_nearest, kernel, seconds, explored, memory] = found;
  const auto& [cost, path, breaks, visits, times] = route;
  nb::dict parts;
  parts["route"] = nb::make_tuple(cost, array_of(path), array_of(breaks), array_of(visits), times);
  parts["frame"] = nb::make_tuple(static_cast<int>(frame.coordinates), tuple_of(frame.pose));
  parts["own"] = static_cast<int>(own);
  parts["budget"] = budget;
  parts["is_nearest"] = is_nearest;
  parts["stats"] = nb::make_tuple(kernel, seconds, explored, memory);
  return parts;
}

Found found_from(const nb::dict& parts) {
  const nb::object route = parts["route"];
  const nb::object frame = parts["frame"];
  const nb::object stats = parts["stats"];
  return {{nb::cast<double>(route[0]), cells_of("path", route[1]), cells_of("breaks", route[2]),
           cells_of("visits", route[3]), nb::cast<std::vector<double>>(route[4])},
          {static_cast<formats::Coordinates>(nb::cast<int>(frame[0])), pose_of(frame[1])},
          static_cast<OwnEnds>(nb::cast<int>(parts["own"])),
          nb::cast<std::optional<std::int64_t>>(parts["budget"]),
          nb::cast<bool>(parts["is_nearest"]),
          nb::cast<std::string>(stats[0]),
          nb::cast<double>(stats[1]),
          nb::cast<std::uint64_t>(stats[2]),
          nb::cast<std::uint64_t>(stats[3])};
}

}  // namespace

nb::bytes picture_of(const Prepared& query, const std::string& name,
                     const std::function<void(pictures::Scene&)>& fill) {
  const pictures::Format format = pictures::format_of(name);
  const std::string picture = Searcher::run(query.limits, query.frame, [&](Searcher& searcher) {
    pictures::Scene scene{.map = query.puzzle.map,
                          .rules = query.puzzle.rules,
                          .title = query.title,
                          .limits = searcher.limits(),
                          .says_cell_order = query.frame.coordinates != formats::Coordinates::rows,
                          .most_cost = query.puzzle.cost_cap};
    fill(scene);
    return pictures::route_picture(scene, format);
  });
  return nb::bytes(picture.data(), picture.size());
}

void bind_route(nb::module_& module) {
  const nb::class_<Prepared> queries(module, "Prepared");
  nb::class_<Reservations>(module, "Reserved")
      .def(nb::init())
      .def(
          "release",
          [](Reservations& self, nb::handle number) {
            self.release(static_cast<int>(whole_of("number", number, 0, INT32_MAX)));
          },
          nb::arg().none())
      .def("reserve", [](Reservations& self, const Found& route, const Prepared& asked) {
        const problems::Puzzle puzzle = query_walked(route, asked).puzzle;
        return in_frame(route.frame, [&] {
          return self.reserve(puzzle.map.grid, puzzle.map.trip, puzzle.rules, route.route);
        });
      });
  nb::class_<Found> found(module, "Found");
  found.def("parts", &parts_of);
  module.def("found_from", &found_from);
  found.def_ro("is_nearest", &Found::is_nearest);
  found.def("cost", [](const Found& self) { return self.route.cost; });
  found.def("path", [](const Found& self) { return array_of(self.route.path); });
  found.def("times", [](const Found& self) { return self.route.times; });
  found.def("breaks", [](const Found& self) { return array_of(self.route.breaks); });
  found.def("visits", [](const Found& self) { return array_of(self.route.visits); });
  found.def("points", [](const Found& self) {
    std::vector<double> points;
    for (const Cell cell : self.route.path) {
      for (const double coordinate : self.frame.point_of(cell)) points.push_back(coordinate);
    }
    return array_of(std::move(points), {self.route.path.size(), 2});
  });
  found.def("query", &query_again<Found>, nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg());
  found.def("moves", [](const Found& self, const Prepared& asked) {
    const Prepared query = query_walked(self, asked);
    std::vector<double> columns{0, 0, 0};
    for (const RouteMove& move :
         self.route.moves(query.puzzle.map.grid, query.puzzle.map.trip, query.puzzle.rules)) {
      columns.insert(columns.end(), {move.cost, move.wait, move.by_portal ? 1.0 : 0.0});
    }
    return array_of(std::move(columns), {self.route.path.size(), 3});
  });
  found.def("stats", [](const Found& self) {
    return nb::make_tuple(self.kernel, self.seconds, self.explored, self.memory);
  });
  found.def("picture", [](const Found& self, Prepared asked, const std::string& name,
                          const Reservations& others) {
    asked.puzzle.map.trip.reserved = others;
    if (formats::is_geojson_name(name)) {
      const std::string file = formats::geojson_file(&self.route, self.frame.pose, self.is_nearest);
      return nb::bytes(file.data(), file.size());
    }
    return picture_of(query_for(self, asked), name, [&](pictures::Scene& scene) {
      scene.route = &self.route;
      scene.is_nearest = self.is_nearest;
    });
  });
}

}  // namespace gridroute::python
