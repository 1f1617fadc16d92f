// The queue of a scalar search among things that move. A state is there a cell in one of its spans,
// and may be reached sooner after it has had its turn. So each keeps its arrivals in a chain: those
// that no other outdoes.

#pragma once

#include <algorithm>
#include <optional>
#include <tuple>

#include "core/timetable.hpp"
#include "search/numbering.hpp"

namespace gridroute::detail {

template <class Entry>
class TimedArrivals {
 public:
  struct Arrival {
    Entry entry;
    double time;
    core::Span span;
    /// The bound on the rest of the route.
    double to_go;
    std::uint32_t level;
    std::uint32_t breaks;
    /// At its next turn the walker sets out no earlier.
    double earliest = 0;
    /// One more than the number of the next in its chain, or 0.
    std::uint32_t rival = 0;
    bool is_outdone = false;
  };

  explicit TimedArrivals(MemoryBudget& budget)
      : all_(budget), spans_(budget), chains_(budget), turns_(budget) {}

  void clear() {
    all_.clear();
    chains_.clear();
    turns_.clear();
    spans_ = Numbering<Key>(*turns_.get_allocator().budget);
  }

  Arrival& operator[](std::uint32_t number) const { return all_[number]; }

  /// `own` is a number that the search keeps for the cell and the plane, and is 0 at first. It
  /// serves for the span that never ends. Returns null if the arrival is needless.
  std::uint32_t* chain_for(std::uint32_t& own, const Arrival& arrival,
                           const core::Timetable& timetable) {
    std::uint32_t* chain = &own;
    if (arrival.span.name != kInfinity) {
      const auto [number, is_new] = spans_.add({reinterpret_cast<std::uintptr_t>(&own),
                                                std::bit_cast<std::uint64_t>(arrival.span.name)});
      chain = &chains_[is_new ? chains_.append(0) : number];
    }
    const auto outdoes = [&](const Arrival& one, const Arrival& other) {
      return one.level <= other.level &&
             timetable.outdoes(one.time, one.span, other.time, other.span);
    };
    for (std::uint32_t* link = chain; *link != 0;) {
      Arrival& rival = all_[*link - 1];
      if (outdoes(rival, arrival)) return nullptr;
      rival.is_outdone = outdoes(arrival, rival);
      rival.is_outdone ? void(*link = rival.rival) : void(link = &rival.rival);
    }
    return chain;
  }

  std::uint32_t add(Arrival arrival, std::uint32_t& chain) {
    arrival.rival = chain;
    chain = all_.append(arrival) + 1;
    return chain - 1;
  }

  /// No route by way of that turn costs less than `least`.
  void queue(std::uint32_t number, double least) {
    const Arrival& arrival = all_[number];
    turns_.push_back({least,
                      std::uint64_t{arrival.breaks} << 32 |
                          std::bit_cast<std::uint32_t>(static_cast<float>(arrival.to_go)),
                      number});
    std::ranges::push_heap(turns_, is_later);
  }

  /// Among equals, the one with the fewest breaks, then the nearest to the end, then the newest.
  std::optional<std::pair<std::uint32_t, double>> take() {
    while (!turns_.empty()) {
      std::ranges::pop_heap(turns_, is_later);
      const Turn turn = turns_.back();
      turns_.pop_back();
      if (!all_[turn.number].is_outdone) return std::pair(turn.number, turn.least);
    }
    return std::nullopt;
  }

 private:
  struct Key {
    /// Its address stands for the cell and the plane.
    std::uint64_t own;
    std::uint64_t span;

    friend bool operator==(const Key&, const Key&) = default;
  };
  struct Turn {
    double least;
    std::uint64_t tie;
    std::uint32_t number;
  };

  static constexpr auto is_later = [](const Turn& a, const Turn& b) {
    return std::tie(a.least, a.tie, b.number) > std::tie(b.least, b.tie, a.number);
  };

  Log<Arrival> all_;
  Numbering<Key> spans_;
  Log<std::uint32_t> chains_;
  Vector<Turn> turns_;
};

}  // namespace gridroute::detail
