#include <algorithm>
#include <atomic>
#include <gridroute/error.hpp>
#include <gridroute/solve.hpp>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "core/costs.hpp"
#include "grid/planes.hpp"
#include "rules/bookings.hpp"
#include "rules/validate.hpp"

namespace gridroute {
namespace {

using detail::Bookings;
using detail::Stay;
using SpotStay = std::pair<std::size_t, Stay>;

/// By spot and time. Those that meet, as under a wide walker, are one.
std::vector<SpotStay> stays_of(const core::TimedRoute& route, std::span<const RouteMove> moves,
                               const core::Lattice& lattice, const Bookings& bookings) {
  std::vector<SpotStay> all;
  const auto add = [&](std::size_t spot, double from, double until, std::size_t next = UINT32_MAX) {
    all.push_back({spot, {from, until, static_cast<std::uint32_t>(next), bookings.next_number}});
  };
  for (std::size_t i = 0; i < route.path.size(); ++i) {
    const Cell place = route.path[i];
    lattice.for_each_covered(place, [&](Cell cell) {
      if (i == moves.size()) return add(bookings.spot_of(cell), route.arrives[i], kInfinity);
      const Cell next =
          lattice.wrapped(detail::moved(cell, detail::back_from(route.path[i + 1], place)));
      add(bookings.spot_of(cell), route.arrives[i], route.arrives[i + 1], bookings.spot_of(next));
      if (moves[i].rule >= 0 || moves[i].by_portal) return;
      bookings.for_each_passed(lattice, cell, moves[i].walker.heading, [&](std::size_t spot) {
        add(spot, route.sets_out[i + 1], route.arrives[i + 1]);
      });
    });
  }
  std::ranges::stable_sort(
      all, {}, [](const SpotStay& one) { return std::pair(one.first, one.second.from); });
  std::vector<SpotStay> merged;
  for (const auto& [spot, stay] : all) {
    if (merged.empty() || merged.back().first != spot || merged.back().second.until < stay.from) {
      merged.emplace_back(spot, stay);
    } else if (Stay& last = merged.back().second; stay.until >= last.until) {
      last.next = stay.until > last.until || stay.next != UINT32_MAX ? stay.next : last.next;
      last.until = stay.until;
    }
  }
  return merged;
}

void require_free(const Bookings& bookings, const SpotStay& wanted, double margin) {
  const auto& [spot, stay] = wanted;
  for (const Stay& other : bookings.stays.at(spot)) {
    if (other.from >= stay.until * margin || stay.from >= other.until * margin) continue;
    const auto cols = static_cast<std::size_t>(bookings.size.col);
    const Cell cell{static_cast<int>(spot / cols) % bookings.size.row,
                    static_cast<int>(spot % cols)};
    throw InputError("the route meets the reserved route " + std::to_string(other.route) +
                     " at the cell " + Message(cell) + ", at the time " +
                     core::cost_text(std::max(stay.from, other.from)));
  }
}

Bookings& own(std::shared_ptr<Bookings>& shared) {
  if (shared.use_count() > 1) shared = std::make_shared<Bookings>(*shared);
  // Another thread may have just let go of its copy, and what it read must come first.
  std::atomic_thread_fence(std::memory_order_acquire);
  return *shared;
}

}  // namespace

int Reservations::reserve(const Grid& grid, const Trip& trip, const Rules& rules,
                          const Route& route) {
  detail::require_same_size(grid, *this);
  const std::vector<RouteMove> moves = route.moves(grid, trip, rules);
  core::TimedRoute timed{route.path, {0}, {0}, rules.walker_size};
  bool has_fractions = !empty() && bookings_->has_fractions;
  for (const RouteMove& move : moves) {
    timed.sets_out.push_back(timed.arrives.back() + move.wait);
    timed.arrives.push_back(move.cost);
    has_fractions |= detail::is_fraction(move.cost) || detail::is_fraction(move.wait);
  }
  if (empty()) bookings_ = std::make_shared<Bookings>(Bookings{{grid.rows(), grid.cols()}});
  const std::vector<SpotStay> stays = stays_of(timed, moves, {grid, rules}, *bookings_);
  for (const SpotStay& stay : stays) require_free(*bookings_, stay, has_fractions ? 1 - 2e-9 : 1);

  Bookings& bookings = own(bookings_);
  for (const auto& [spot, stay] : stays) {
    std::vector<Stay>& list = bookings.stays.edit(spot);
    list.insert(std::ranges::upper_bound(list, stay.from + stay.until, {},
                                         [](const Stay& one) { return one.from + one.until; }),
                stay);
  }
  bookings.last_arrival = std::max(bookings.last_arrival, timed.arrives.back());
  bookings.has_fractions = has_fractions;
  bookings.routes.emplace(bookings.next_number, std::move(timed));
  return bookings.next_number++;
}

void Reservations::release(int number) {
  if (empty() || !bookings_->routes.contains(number))
    throw InputError("no reserved route has the number " + std::to_string(number));
  Bookings& bookings = own(bookings_);
  bookings.routes.erase(number);
  for (std::vector<Stay>& list : bookings.stays.lists())
    std::erase_if(list, [&](const Stay& stay) { return stay.route == number; });
  if (bookings.routes.empty()) bookings_.reset();
}

std::vector<core::TimedRoute> core::routes_in(const Reservations& reserved) {
  std::vector<TimedRoute> routes;
  if (reserved.empty()) return routes;
  for (const auto& [number, route] : Bookings::of(reserved)->routes) routes.push_back(route);
  return routes;
}

}  // namespace gridroute
