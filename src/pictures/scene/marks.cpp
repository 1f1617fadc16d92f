#include "pictures/scene/marks.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <set>

#include <gridroute/custom_rule.hpp>
#include <gridroute/error.hpp>

#include "core/cells.hpp"
#include "core/declared.hpp"
#include "pictures/scene/journey.hpp"
#include "pictures/strings.hpp"
#include "text/wording.hpp"

namespace gridroute::pictures {
namespace {

constexpr std::size_t kMaxLinks = 300;
constexpr std::size_t kMaxBodies = 64;
constexpr std::size_t kMaxCrossings = 99;
constexpr std::size_t kMaxDescribed = 2500;

std::string door_name(int key) {
  std::string name = key_name(key);
  name[0] = static_cast<char>(name[0] - 'a' + 'A');
  return name;
}

std::string times_tag(Times times) {
  if (times.opens >= times.closes) return "never";
  if (times.closes == kInfinity) return "from " + brief_text(times.opens);
  if (times.opens == 0) return "until " + brief_text(times.closes);
  return brief_text(times.opens) + " to " + brief_text(times.closes);
}

std::string closures_tag(std::span<const Closure> closures) {
  const auto [from, until] = closures[0];
  return (until == kInfinity ? "from "
          : until == from    ? "at "
                             : "") +
         brief_text(from) +
         (until == kInfinity || until == from ? "" : " to " + brief_text(until)) +
         (closures.size() > 1 ? ", ..." : "");
}

class OverlayBuilder {
 public:
  OverlayBuilder(const Scene& scene, const Mosaic& mosaic)
      : scene_(scene),
        grid_(scene.map.grid),
        route_(scene.route != nullptr ? *scene.route : no_route_),
        mosaic_(mosaic) {}

  Overlay build(std::optional<Cell> stuck) {
    mark_ends();
    mark_stops();
    mark_map();
    mark_moving_things();
    add(Crowd(grid_, route_.breaks), MarkKind::broken);
    mark_moves();
    if (!scene_.rules.custom.empty() && mosaic_.block.is_cell()) mark_described();
    if (stuck) overlay_.marks.push_back({*stuck, MarkKind::stuck});
    settle_places();
    return std::move(overlay_);
  }

 private:
  // Returns the new marks.
  std::span<Mark> add(const Crowd& crowd, MarkKind kind, const std::string& label = {}) {
    if (crowd.is_thinned()) overlay_.thinned.push_back(kind);
    const std::size_t first = overlay_.marks.size();
    std::set<Cell> taken;
    for (const Cell cell : crowd.cells()) {
      if (taken.insert(cell).second) overlay_.marks.push_back({cell, kind, label});
    }
    return std::span(overlay_.marks).subspan(first);
  }

  void mark_ends() {
    std::vector<Cell> starts = starts_of(scene_);
    std::vector<Cell> ends = goals_of(scene_);
    add(Crowd(grid_, starts), MarkKind::start, "S");
    add(Crowd(grid_, ends), MarkKind::goal, "G");
    if (!route_.path.empty()) {
      starts = {route_.path.front()};
      ends = {route_.path.back()};
    }
    if (scene_.is_nearest) add(Crowd(grid_, ends), MarkKind::nearest, "N");
    if (const auto way = scene_.map.trip.arrive) {
      for (Mark& mark : add(Crowd(grid_, ends), MarkKind::heading)) mark.way = *way;
    }
    if (const std::uint32_t keys = scene_.rules.holding; keys != 0) {
      const std::string label =
          key_name(std::countr_zero(keys)) + (std::has_single_bit(keys) ? "" : "+");
      add(Crowd(grid_, starts), MarkKind::held, label);
    }
    if (scene_.rules.walker_size == 1) return;
    for (const std::vector<Cell>* cells : {&starts, &ends}) {
      if (cells->size() > kMaxBodies) continue;
      overlay_.bodies.insert(overlay_.bodies.end(), cells->begin(), cells->end());
    }
  }

  void mark_stops() {
    const Trip& trip = scene_.map.trip;
    for (const Cell cell : std::set<Cell>(trip.targets.begin(), trip.targets.end())) {
      const auto visit = std::find(route_.visits.begin(), route_.visits.end(), cell);
      const auto place = visit - route_.visits.begin() + 1;
      overlay_.marks.push_back(
          {cell, MarkKind::target, visit == route_.visits.end() ? "C" : std::to_string(place)});
    }
    const Crowd waypoints(grid_, trip.waypoints);
    if (waypoints.is_thinned()) overlay_.thinned.push_back(MarkKind::waypoint);
    auto next = trip.waypoints.begin();
    for (const Cell cell : waypoints.cells()) {
      next = std::find(next, trip.waypoints.end(), cell) + 1;
      overlay_.marks.push_back(
          {cell, MarkKind::waypoint, std::to_string(next - trip.waypoints.begin())});
    }
  }

  void mark_map() {
    std::vector<Mark>& marks = overlay_.marks;
    const auto first_lock = std::ssize(marks);
    for (const Cell cell : mosaic_.locks) {
      if (const auto key = grid_.key(cell)) marks.push_back({cell, MarkKind::key, key_name(*key)});
      if (const auto key = grid_.door(cell))
        marks.push_back({cell, MarkKind::door, door_name(*key)});
    }
    std::stable_sort(marks.begin() + first_lock, marks.end(),
                     [](const Mark& a, const Mark& b) { return a.label < b.label; });
    for (Mark& mark : add(mosaic_.timed, MarkKind::timed)) {
      mark.tag = times_tag(grid_.times(mark.cell));
    }
    // Their tiles show them all.
    if (const Crowd blocked(grid_, blocked_cells(scene_)); !blocked.is_thinned()) {
      add(blocked, MarkKind::blocked);
    }
    if (!mosaic_.portals.cells().empty()) mark_portals();
  }

  void mark_moving_things() {
    for (Mark& mark : add(Crowd(grid_, core::closing_cells(grid_)), MarkKind::closing))
      mark.tag = closures_tag(grid_.closures(mark.cell));
    overlay_.others = core::routes_in(scene_.map.trip.reserved);
    const std::size_t walkers = overlay_.others.size();
    for (std::size_t rule = 0; rule < scene_.rules.custom.size(); ++rule) follow_pieces(rule);
    for (std::size_t i = 0; i < overlay_.others.size(); ++i) {
      const std::string label = overlay_.label_of_other(i);
      const std::vector<Cell>& path = overlay_.others[i].path;
      for (const auto& [cell, kind] :
           {std::pair(path.front(), MarkKind::other_start), {path.back(), MarkKind::other_end}}) {
        if (i < walkers || kind == MarkKind::other_start || path.size() > 1)
          overlay_.marks.push_back(
              {.cell = cell, .kind = kind, .label = label, .ink = ink_of_other(i)});
      }
    }
  }

  void follow_pieces(std::size_t index) {
    const CustomRule& rule = *scene_.rules.custom[index];
    if (rule.declared() == nullptr || rule.declared()->pieces(0).empty()) return;
    const std::size_t first = overlay_.others.size();
    const bool by_steps = overlay_.is_timed_by_steps = first == 0 && !core::has_closures(grid_);
    for (const auto& [name, cell] : rule.declared()->pieces(rule.first_mode())) {
      overlay_.pieces.push_back(name);
      overlay_.others.push_back({{cell}, {0}, {0}, 1});
    }
    for (double time = 0; const RouteMove& move : legal_moves()) {
      const double sets_out =
          std::exchange(time, by_steps ? time + 1 : move.cost) + (by_steps ? 0 : move.wait);
      for (std::size_t nth = first;
           const auto& piece : rule.declared()->pieces(move.walker.custom[index])) {
        core::TimedRoute& route = overlay_.others[nth++];
        if (piece.cell == route.path.back()) continue;
        route.path.push_back(piece.cell);
        route.sets_out.push_back(sets_out);
        route.arrives.push_back(time);
      }
    }
  }

  // All or none, so that a gap never suggests a plain cell.
  void mark_described() {
    std::set<std::pair<Cell, std::string>> shown;
    for (const Mark& mark : overlay_.marks) shown.emplace(mark.cell, mark.label);
    std::vector<Mark> marks;
    for (int index = 0; index < grid_.rows() * grid_.cols(); ++index) {
      const Cell cell{index / grid_.cols(), index % grid_.cols()};
      if (grid_.terrain(cell) != Terrain::open) continue;
      std::string label;
      for (const auto& rule : scene_.rules.custom) label += rule->describe_cell(cell);
      if (!label.empty() && !shown.contains({cell, label}))
        marks.push_back({cell, MarkKind::described, text::printable(label)});
      if (marks.size() > kMaxDescribed) return;
    }
    overlay_.marks.insert(overlay_.marks.end(), marks.begin(), marks.end());
  }

  // Groups are numbered in reading order.
  void mark_portals() {
    std::map<int, std::size_t> numbers;
    for (const Cell cell : mosaic_.portals.cells()) {
      if (const auto group = grid_.portal(cell)) {
        const std::size_t number = numbers.try_emplace(*group, numbers.size() + 1).first->second;
        overlay_.marks.push_back({cell, MarkKind::portal, std::to_string(number)});
      }
    }
    if (mosaic_.portals.is_thinned()) overlay_.thinned.push_back(MarkKind::portal);
    const std::vector<Link> links = grid_.links();
    overlay_.link_count = links.size();
    const std::size_t shown = std::min(links.size(), kMaxLinks);
    for (std::size_t i = 0; i < shown; ++i) {
      overlay_.links.push_back(links[std::uint64_t{i} * links.size() / shown]);
    }
  }

  [[nodiscard]] std::vector<RouteMove> legal_moves() const {
    if (route_.path.size() < 2 || route_.path.size() > kMaxReplayedSteps) return {};

    try {
      return moves_of(scene_);
    } catch (const InputError&) {
      return {};  // A wrong strategy's walk need not be legal.
    }
  }

  void mark_moves() {
    // Only portals and times hide anything from the path itself.
    const bool is_plain =
        mosaic_.portals.cells().empty() && mosaic_.timed.cells().empty() && route_.times.empty();
    const std::vector<RouteMove> moves = is_plain ? std::vector<RouteMove>() : legal_moves();
    Crowd waits(grid_);
    std::map<Cell, double> waited;
    const core::Lattice lattice = scene_.lattice();
    std::size_t crossings = 0;
    for (std::size_t i = 1; i < route_.path.size(); ++i) {
      const Cell from = route_.path[i - 1];
      const double wait = moves.empty() ? 0 : moves[i - 1].wait;
      if (wait > 0) waited[from] += wait;
      if (wait > 0 || route_.path[i] == from) waits.add(from);
      if (!moves.empty() && moves[i - 1].by_portal) {
        overlay_.jumps.push_back(i);
      } else if (crosses_edge(from, route_.path[i], lattice) && ++crossings <= kMaxCrossings) {
        for (const Cell cell : {from, route_.path[i]})
          overlay_.marks.push_back({cell, MarkKind::crossing, std::to_string(crossings)});
      }
    }
    if (crossings > kMaxCrossings) overlay_.thinned.push_back(MarkKind::crossing);
    for (Mark& mark : add(waits, MarkKind::wait)) {
      if (waited.contains(mark.cell)) mark.tag = "wait " + brief_text(waited[mark.cell]);
    }
  }

  // A mark whose cell is taken moves to a corner of it. Some are at home there.
  void settle_places() {
    std::stable_sort(overlay_.marks.begin(), overlay_.marks.end(),
                     [](const Mark& a, const Mark& b) { return a.kind < b.kind; });
    const bool has_numbers = !mosaic_.shading.numbers.empty();
    const bool is_described =
        !overlay_.marks_of(MarkKind::described).empty() || core::has_closures(grid_);
    const std::set<Cell> walked(route_.path.begin(),
                                is_described ? route_.path.end() : route_.path.begin());
    std::map<Cell, int> taken;
    for (Mark& mark : overlay_.marks) {
      if (mark.kind == MarkKind::broken || mark.kind == MarkKind::heading) continue;
      int& next = taken[mark.cell];
      const bool aside = mark.kind >= MarkKind::wait ||
                         (mark.kind == MarkKind::timed && has_numbers) ||
                         ((mark.kind == MarkKind::described || mark.kind == MarkKind::closing) &&
                          (has_numbers || walked.contains(mark.cell)));
      mark.place = std::max(next, aside ? 1 : 0);
      next = mark.place + 1;
    }
  }

  const Route no_route_;
  const Scene& scene_;
  const Grid& grid_;
  const Route& route_;
  const Mosaic& mosaic_;
  Overlay overlay_;
};

}  // namespace

std::span<const Mark> Overlay::marks_of(MarkKind kind) const {
  const auto [first, last] =
      std::equal_range(marks.begin(), marks.end(), Mark{{}, kind},
                       [](const Mark& a, const Mark& b) { return a.kind < b.kind; });
  return {first, last};
}

std::string Overlay::meaning_of(MarkKind kind) const {
  constexpr std::array<const char*, kMarkKinds> kMeanings{"start",
                                                          "target",
                                                          "goal",
                                                          "waypoint",
                                                          "nearest cell in reach",
                                                          "goes wrong here",
                                                          "key",
                                                          "door",
                                                          "portal, by group",
                                                          "blocked",
                                                          "start of another walker",
                                                          "its end",
                                                          "open for a time",
                                                          "closed at times",
                                                          "cell, as the rules read it",
                                                          "held from the start",
                                                          "final heading",
                                                          "broken wall",
                                                          "wait",
                                                          "leaves the map, and comes back"};
  if (kind == MarkKind::other_start && !pieces.empty())
    return "start of " + joined(pieces, ", ") +
           (others.size() > pieces.size() ? ", or of another walker" : "");
  const bool all = std::find(thinned.begin(), thinned.end(), kind) == thinned.end();
  return kMeanings[static_cast<std::size_t>(kind)] + std::string(all ? "" : " (not all shown)");
}

std::string Overlay::label_of_other(std::size_t index) const {
  const std::size_t walkers = others.size() - pieces.size();
  return index < walkers ? std::to_string(index + 2) : pieces[index - walkers].substr(0, 1);
}

std::string Overlay::meaning_of_links() const {
  if (links.size() == link_count) return "link";
  return "link (" + std::to_string(links.size()) + " of " + std::to_string(link_count) + " shown)";
}

Ink ink_of_other(std::size_t index) {
  constexpr std::array kCycle{Ink::portal, Ink::wrong, Ink::door, Ink::muted, Ink::goal};
  return kCycle[index % kCycle.size()];
}

std::string key_name(int key) {
  return std::string(1, static_cast<char>('a' + key % 26)) + (key < 26 ? "" : "'");
}

std::string key_names(std::uint32_t keys) {
  std::vector<std::string> names;
  for (; keys != 0; keys &= keys - 1) names.push_back(key_name(std::countr_zero(keys)));
  return names.empty() ? "none" : joined(names, " ");
}

std::string link_tag(const Link& link) { return "cost " + brief_text(link.cost); }

Overlay make_overlay(const Scene& scene, const Mosaic& mosaic, std::optional<Cell> stuck) {
  return OverlayBuilder(scene, mosaic).build(stuck);
}

}  // namespace gridroute::pictures
