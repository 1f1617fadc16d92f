// A shortest-path search with the flaws that people give theirs.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "hunt/model/state_graph.hpp"

namespace gridroute::hunt {

/// The choices that do not matter to a right program, but decide a wrong one's answer.
struct Habits {
  /// The first kSample are a fair sample. The others are every order of moves, with each
  /// combination that a queue allows and with each heap of tuples.
  static constexpr int kSample = 64;
  static constexpr int kCount = kSample + 24 * 10;

  /// When each of up, right, down and left is tried.
  std::array<int, 4> turn_of_move{0, 1, 2, 3};
  /// The start cell is marked as visited for every heading, not for none.
  bool marks_start = true;
  /// A target or key is collected on leaving the queue, after its cell was marked.
  bool collects_late = false;
  /// A custom rule's moves are tried before the steps.
  bool own_moves_first = false;
  /// If not 0, states are marked on leaving a heap, and this decides the order among equals.
  std::uint64_t heap_order = 0;
  /// If 1 or -1, that order is instead by row, column and heading, upwards or downwards.
  int tuple_order = 0;

  /// Neighbouring numbers differ widely.
  [[nodiscard]] static Habits numbered(int number);
};

struct Visit {
  int node = 0;
  std::int64_t cost = 0;
  /// A counter of the flaw's own. It is part of the visited state.
  int tally = 0;
  int parent = -1;
  /// The search went on from here.
  bool was_taken = false;
};

struct Flaw {
  /// The parts of the mode that the visited state lacks.
  State forgets = 0;
  /// The same for the file's variables, a bit for each. A Model adds them to `forgets`.
  std::uint32_t forgets_variables = 0;
  /// Merges states in any other way.
  State (*blur)(State state) = nullptr;
  /// An arrival that ties with the best one at its visited state goes on too.
  bool keeps_ties = false;
  /// A plain queue is used, whatever the steps cost.
  bool ignores_costs = false;
  /// With that queue, a cheaper arrival goes on all the same, and the search runs until it is
  /// empty.
  bool relaxes = false;
  /// There is a search for each heading at the start, and the best of them counts.
  bool tries_each_heading = false;
  /// The tally after a step, or nothing to forbid the step.
  std::function<std::optional<int>(const StateGraph& graph, const Visit& from, int to)> step{};
  /// Whether the edges of that `move` are left out.
  std::function<bool(const StateGraph& graph, int move)> skips{};
  /// Replaces the test of whether the route is finished.
  std::function<bool(const StateGraph& graph, const Visit& visit)> arrived{};
  /// Go on to find every arrival of the least cost.
  bool all_arrivals = false;

  /// What is left of a state when it is marked as visited.
  [[nodiscard]] State visited_key(State state, int tally) const;
};

/// Keeps the visits of every search since clear(), so that a route may span several.
class FlawedSearch {
 public:
  void clear();
  /// Adds a visit for run() to start from, and returns its index.
  int add(const Visit& visit);
  /// Returns the indices of the arriving visits. The sources must have one cost.
  std::vector<int> run(StateGraph& graph, std::span<const int> sources, const Flaw& flaw,
                       const Habits& habits);

  [[nodiscard]] const std::vector<Visit>& visits() const { return visits_; }
  /// The nodes that lead to a visit, the start first.
  [[nodiscard]] std::vector<int> nodes_to(int visit) const;

 private:
  struct Waiting {
    std::int64_t priority;
    std::uint32_t rank;
    int visit;
    State key;

    /// The heap's top is the least, and among equals the first.
    bool operator<(const Waiting& other) const {
      return priority != other.priority ? priority > other.priority : rank > other.rank;
    }
  };

  void expand(StateGraph& graph, int index, const Flaw& flaw, const Habits& habits);
  void enqueue(const StateGraph& graph, int visit, State key, const Flaw& flaw,
               const Habits& habits);

  std::vector<Visit> visits_;
  std::vector<Waiting> queue_;
  std::vector<std::pair<int, Edge>> in_turn_;
  KeyTable best_;
  KeyTable best_whole_;
};

}  // namespace gridroute::hunt
