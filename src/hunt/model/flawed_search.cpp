#include "hunt/model/flawed_search.hpp"

#include <algorithm>

#include "hunt/random.hpp"

namespace gridroute::hunt {
namespace {

constexpr int kPlainMoves = 4;
/// The habits from this number on use a heap.
constexpr int kQueueHabits = 48;

bool uses_heap(const Flaw& flaw, const Habits& habits) {
  return habits.heap_order != 0 && !flaw.ignores_costs;
}

std::uint64_t heap_rank(const StateGraph& graph, int node, const Habits& habits) {
  if (habits.tuple_order == 0) return scramble(habits.heap_order << 32 | node);
  const Walker& walker = graph.walker(node);
  const int move = walker.heading.col == 0 ? 1 + walker.heading.row : 2 - walker.heading.col;
  const int place = walker.cell.row * graph.puzzle().map.grid.cols() + walker.cell.col;
  const std::uint64_t rank = place * kPlainMoves + habits.turn_of_move.at(move);
  return habits.tuple_order > 0 ? rank : ~rank;
}

}  // namespace

State Flaw::visited_key(State state, int tally) const {
  if (blur != nullptr) state = blur(state);
  return (state & ~forgets) | static_cast<State>(tally) << kSpareShift;
}

Habits Habits::numbered(int number) {
  Habits habits;
  // In the sample, each even number names an order, and the next one its reverse.
  for (int skip = (number < kSample ? number / 2 * 7 : number) % 24; skip > 0; --skip) {
    std::next_permutation(habits.turn_of_move.begin(), habits.turn_of_move.end());
  }
  if (number >= kSample) {
    const int choices = (number - kSample) / 24;
    if (choices >= 8) return {habits.turn_of_move, true, false, false, 1, choices == 8 ? 1 : -1};
    return {habits.turn_of_move, (choices & 1) == 0, (choices & 2) != 0, (choices & 4) != 0};
  }
  if (number % 2 == 1) {
    for (int& turn : habits.turn_of_move) turn = kPlainMoves - 1 - turn;
  }
  habits.marks_start = number % 3 != 2;
  habits.collects_late = number % 5 >= 3;
  habits.own_moves_first = (number + 1) / 2 % 2 == 1;
  if (number >= kQueueHabits) habits.heap_order = number;
  return habits;
}

void FlawedSearch::clear() { visits_.clear(); }

int FlawedSearch::add(const Visit& visit) {
  visits_.push_back(visit);
  return static_cast<int>(visits_.size()) - 1;
}

void FlawedSearch::enqueue(const StateGraph& graph, int visit, State key, const Flaw& flaw,
                           const Habits& habits) {
  const auto rank = static_cast<std::uint32_t>(
      uses_heap(flaw, habits) ? heap_rank(graph, visits_[visit].node, habits) : visit);
  queue_.push_back({flaw.ignores_costs ? 0 : visits_[visit].cost, rank, visit, key});
  std::push_heap(queue_.begin(), queue_.end());
}

void FlawedSearch::expand(StateGraph& graph, int index, const Flaw& flaw, const Habits& habits) {
  const Visit from = visits_[index];
  in_turn_.clear();
  for (const Edge& edge : graph.edges(from.node)) {
    if (flaw.skips && flaw.skips(graph, edge.move)) continue;
    const int way = graph.way_of(edge.move);
    const int turn = way < kPlainMoves        ? habits.turn_of_move[way]
                     : habits.own_moves_first ? -1
                                              : kPlainMoves;
    const auto is_later = [&](const auto& other) { return other.first > turn; };
    in_turn_.insert(std::find_if(in_turn_.begin(), in_turn_.end(), is_later), {turn, edge});
  }
  const State before = graph.state(from.node);
  for (const auto& [turn, edge] : in_turn_) {
    const std::optional<int> tally = flaw.step ? flaw.step(graph, from, edge.to) : from.tally;
    const std::optional<std::int64_t> arrival = graph.arrival(from.node, edge, from.cost);
    if (!tally || !arrival) continue;
    const std::int64_t cost = *arrival;
    State state = graph.state(edge.to);
    if (habits.collects_late && flaw.forgets != 0) {
      constexpr State kCollected = kTargetBits | kKeyBits;
      state = (state & ~kCollected) | (before & kCollected);
    }
    State key = flaw.visited_key(state, *tally);
    if (((state ^ before) & kCellBits) == 0 && flaw.forgets == kModeBits) {
      // With one mark for a cell a wait would meet its own, so programs exempt it where it matters.
      if ((before & kCustomBits) == 0) continue;
      key = state | kCustomBits;
    }

    const auto [best, is_new] = best_.find_or_add(key, cost);
    bool goes_on = is_new || (cost < best && (flaw.relaxes || !flaw.ignores_costs)) ||
                   (cost == best && uses_heap(flaw, habits));
    if (goes_on) best = cost;
    if (flaw.keeps_ties && cost == best) {
      const auto [whole, is_first] = best_whole_.find_or_add(state, cost);
      goes_on = is_first || cost < whole;
      whole = std::min(whole, cost);
    }
    if (goes_on) enqueue(graph, add({edge.to, cost, *tally, index}), key, flaw, habits);
  }
}

std::vector<int> FlawedSearch::run(StateGraph& graph, std::span<const int> sources,
                                   const Flaw& flaw, const Habits& habits) {
  queue_.clear();
  best_.clear();
  best_whole_.clear();
  for (const int source : sources) {
    const Visit& visit = visits_[source];
    State key = flaw.visited_key(graph.state(visit.node), visit.tally);
    if (flaw.forgets != 0 && !habits.marks_start) {
      key = ~State{0};
    } else if (flaw.forgets != 0 && graph.walker(visit.node).heading == Cell{}) {
      for (const Cell heading : {Cell{-1, 0}, Cell{0, 1}, Cell{1, 0}, Cell{0, -1}}) {
        Walker walker = graph.walker(visit.node);
        walker.heading = heading;
        walker.run = 1;
        const State state = graph.state(graph.node_of(std::move(walker)));
        best_.find_or_add(flaw.visited_key(state, visit.tally), visit.cost);
      }
    }
    best_.find_or_add(key, visit.cost);
    enqueue(graph, source, key, flaw, habits);
  }

  std::vector<int> arrivals;
  while (!queue_.empty()) {
    std::pop_heap(queue_.begin(), queue_.end());
    const Waiting next = queue_.back();
    queue_.pop_back();
    const Visit visit = visits_[next.visit];
    if (!flaw.relaxes && !arrivals.empty() && visit.cost > visits_[arrivals.front()].cost) break;
    std::int64_t& best = best_.find_or_add(next.key, visit.cost).first;
    if (best < visit.cost && !flaw.relaxes) continue;
    if (uses_heap(flaw, habits)) best = -1;
    visits_[next.visit].was_taken = true;
    if (flaw.arrived ? flaw.arrived(graph, visit) : graph.is_finish(visit.node)) {
      if (flaw.relaxes) {
        if (arrivals.empty() || visit.cost < visits_[arrivals[0]].cost) arrivals = {next.visit};
        continue;
      }
      arrivals.push_back(next.visit);
      if (!flaw.all_arrivals) break;
    }
    expand(graph, next.visit, flaw, habits);
  }
  return arrivals;
}

std::vector<int> FlawedSearch::nodes_to(int visit) const {
  std::vector<int> nodes;
  for (; visit >= 0; visit = visits_[visit].parent) nodes.push_back(visits_[visit].node);
  std::reverse(nodes.begin(), nodes.end());
  return nodes;
}

}  // namespace gridroute::hunt
