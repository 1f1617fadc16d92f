// The general kernel's two uses: one search for the whole trip, or one for each leg.
#include <memory>

#include "search/general/mode_search.hpp"
#include "search/kernels.hpp"
#include "search/reach.hpp"
#include "search/tour/join_legs.hpp"

namespace gridroute::detail {
namespace {

/// From this budget on, a search that ignores it is cheap beside one that keeps to it.
constexpr std::int64_t kLargeBudget = 8;

/// `breaks` is set to the route's number of breaks.
Answer search_whole_trip(const Query& query, Workspace& workspace, std::uint32_t& breaks) {
  ModeSearch search(query, workspace,
                    {.aimed = true, .keeps_trail = query.wants_path, .may_count_custom = true});
  const std::uint32_t all = (1U << query.targets.size()) - 1;
  search.start(query.start, search.first_mode());
  CutOffCheck check(query, workspace);
  while (const std::optional<Label> label = search.next()) {
    if (check.finds_no_route()) break;
    if (search.mode(*label).visited != all || !search.may_end(*label)) continue;
    breaks = label->tie;
    return Found{label->cost, query.wants_path ? search.path_to(*label) : std::vector<Cell>{}};
  }
  return std::nullopt;
}

class GeneralLegs final : public LegFinder {
 public:
  GeneralLegs(const Query& query, Workspace& workspace) : query_(query), workspace_(workspace) {}

  void set_max_cost(double max_cost) override {
    plan_.max_cost = max_cost;
    cut_off_ = false;
  }
  [[nodiscard]] bool was_cut_off() const override { return cut_off_; }
  [[nodiscard]] Mode first_mode() const override {
    return ModeSearch(query_, workspace_, plan_).first_mode();
  }

  std::vector<Leg> legs_from(Cell cell, const Mode& mode) override {
    ModeSearch search(query_, workspace_, plan_);
    search.start(cell, mode);
    std::vector<Leg> legs;
    std::uint32_t fewest_to_finish = UINT32_MAX;
    while (const std::optional<Label> label = search.next()) {
      if (const int stop = search.target_at(label->cell); stop >= 0) {
        legs.push_back({stop, search.mode(*label), label->cost, label->tie});
      }
      if (label->tie < fewest_to_finish && search.may_end(*label)) {
        fewest_to_finish = label->tie;
        legs.push_back({kFinish, search.mode(*label), label->cost, label->tie});
      }
    }
    cut_off_ = cut_off_ || search.was_cut_off();
    return legs;
  }

  /// Repeats the same search with a trail, so that only one trail is ever held.
  std::vector<Cell> trace(Cell cell, const Mode& mode, const Leg& leg) override {
    SearchPlan plan = plan_;
    plan.keeps_trail = true;
    ModeSearch search(query_, workspace_, plan);
    search.start(cell, mode);
    for (;;) {
      const Label label = search.next().value();
      if (label.tie == leg.breaks && search.mode(label) == leg.mode &&
          (leg.stop == kFinish ? search.may_end(label) : label.cell == query_.targets[leg.stop])) {
        return search.path_to(label);
      }
    }
  }

 private:
  const Query& query_;
  Workspace& workspace_;
  SearchPlan plan_{.tracks_targets = false};
  bool cut_off_ = false;
};

bool has_large_budget(const Query& query) {
  return query.rules.breaks >= kLargeBudget && query.rules.breaks != kUnlimited;
}

Query with_unlimited_breaks(Query query) {
  query.rules.breaks = kUnlimited;
  return query;
}

}  // namespace

// With unlimited breaks each state is settled once. If that route keeps to the budget anyway, the
// many arrivals that a large budget allows need never be searched.
Answer solve_by_general_search(const Query& query, Workspace& workspace) {
  std::uint32_t breaks = 0;
  if (has_large_budget(query)) {
    Answer answer = search_whole_trip(with_unlimited_breaks(query), workspace, breaks);
    if (!answer || breaks <= query.rules.breaks) return answer;
  }
  return search_whole_trip(query, workspace, breaks);
}

Answer solve_by_general_legs(const Query& query, Workspace& workspace) {
  if (has_large_budget(query)) {
    Query relaxed = with_unlimited_breaks(query);
    relaxed.wants_path = true;
    Answer answer = solve_by_general_legs(relaxed, workspace);
    if (!answer || std::ssize(walls_entered(query.planes, answer->path)) <= query.rules.breaks) {
      return answer;
    }
  }
  GeneralLegs finder(query, workspace);
  return join_legs(query, workspace, finder);
}

}  // namespace gridroute::detail
