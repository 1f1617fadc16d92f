#include "hunt/generate/sifter.hpp"

#include <algorithm>
#include <utility>

#include <gridroute/error.hpp>
#include "hunt/generate/edit.hpp"
#include "hunt/generate/planted.hpp"
#include "io/interrupt.hpp"

namespace gridroute::hunt {
namespace {

constexpr std::size_t kHoldersAlwaysKept = 3;
constexpr std::size_t kMistakeHoldersAlwaysKept = 16;
constexpr std::int64_t kFirstEffort = 4'000'000;
constexpr std::int64_t kMostPursuitEffort = 20'000'000;
/// What making and examining a candidate costs, apart from its searches.
constexpr std::int64_t kEffortOfCandidate = 150;
constexpr int kMostBarrenCuts = 150;
constexpr std::int64_t kMostSiftedBudget = 5;

/// For the searches that it takes to make the puzzle.
std::int64_t effort_of_setting_up(const Problem& problem, const Instance& instance) {
  constexpr std::int64_t kSearch = 300;
  std::int64_t searches =
      problem.needs_world() && (problem.machine->reads & language::kAnyCell) != 0 ? 1 : 0;
  for (const language::FieldDefinition& field : problem.fields)
    searches +=
        field.take == language::FieldDefinition::Take::least ? 1 : 1 + cells_of(instance) / 4;
  return kSearch * (searches + (problem.sought ? 30 : 0));
}

bool is_about_mistake(Trait trait) { return kind_of(trait) <= TraitKind::may_defeat; }

std::int64_t worth_of(Trait trait) {
  switch (kind_of(trait)) {
    case TraitKind::defeats:
      return 60;
    case TraitKind::may_defeat:
      return 15;
    case TraitKind::step:
    case TraitKind::outcome:
    case TraitKind::spending:
      return 6;
    case TraitKind::later_arrival:
    case TraitKind::letter:
    case TraitKind::crossing:
      return 3;
    default:
      return 1;
  }
}

}  // namespace

bool Specimen::has(Trait trait) const {
  return std::binary_search(traits.begin(), traits.end(), trait);
}

void Pool::offer(const SpecimenPtr& specimen) {
  const std::size_t index = specimens_.size();
  const int cells = cells_of(specimen->instance);
  std::vector<std::size_t> records;
  bool kept = false;
  for (const Trait trait : specimen->traits) {
    const auto [entry, is_new] = record_of_.try_emplace(trait, records_.size());
    if (is_new) {
      if (is_about_mistake(trait)) mistake_records_.push_back(records_.size());
      records_.push_back({.trait = trait, .smallest = index, .richest = index});
    }
    records.push_back(entry->second);
    Record& record = records_[entry->second];
    ++record.sightings;
    bool wanted = record.holders.size() <
                  (is_about_mistake(trait) ? kMistakeHoldersAlwaysKept : kHoldersAlwaysKept);
    if (!is_new && cells < cells_of(specimens_[record.smallest]->instance)) {
      record.smallest = index;
      wanted = true;
    }
    if (!is_new && specimen->traits.size() > specimens_[record.richest]->traits.size()) {
      record.richest = index;
      wanted = true;
    }
    if (wanted) record.holders.push_back(index);
    kept = kept || wanted;
  }
  if (!kept) return;
  specimens_.push_back(specimen);
  untaken_.push_back(std::move(records));
}

SpecimenPtr Pool::smallest_with(Trait trait) const {
  const auto record = record_of_.find(trait);
  return record == record_of_.end() ? nullptr : specimens_[records_[record->second].smallest];
}

SpecimenPtr Pool::parent(Random& random) const {
  if (records_.empty()) return nullptr;
  const bool for_mistake = !mistake_records_.empty() && random.percent(40);
  const Record* rarest = nullptr;
  for (int draw = 0; draw < (for_mistake ? 4 : 2); ++draw) {
    const Record& record =
        records_[for_mistake ? random.pick(mistake_records_) : random.below(records_.size())];
    if (rarest == nullptr || record.sightings < rarest->sightings) rarest = &record;
  }
  return specimens_[random.percent(40) ? rarest->smallest : random.pick(rarest->holders)];
}

std::optional<Pool::Pick> Pool::take_most_telling() {
  std::vector<std::int64_t> worth;
  worth.reserve(records_.size());
  for (const Record& record : records_) {
    const std::int64_t takings = record.times_taken + 1;
    worth.push_back((worth_of(record.trait) << 20) / (takings * takings));
  }
  std::optional<std::size_t> best;
  std::int64_t best_score = 0;
  for (std::size_t index = 0; index < untaken_.size(); ++index) {
    std::int64_t score = 0;
    for (const std::size_t record : untaken_[index]) score += worth[record];
    if (score > best_score) {
      best_score = score;
      best = index;
    }
  }
  if (!best) return std::nullopt;
  std::int64_t for_mistakes = 0;
  for (const std::size_t record : untaken_[*best]) {
    ++records_[record].times_taken;
    if (is_about_mistake(records_[record].trait)) for_mistakes += worth[record];
  }
  untaken_[*best].clear();
  return Pick{specimens_[*best]->instance,
              2 * for_mistakes > best_score ? Source::mistake : Source::hard};
}

Sifter::Sifter(const Problem& problem, std::uint64_t seed, std::optional<int> longest_side,
               Pool pool)
    : maker_(problem, seed, longest_side),
      mistakes_(mistakes_for(problem)),
      pool_(std::move(pool)) {
  const std::int64_t min_run = std::min<std::int64_t>(greatest_rules(problem).min_run, 8);
  side_ = static_cast<int>(5 + 2 * min_run) + 2 * margin_of(problem);
  for (const SpecimenPtr& specimen : pool_.specimens()) {
    considered_.insert(fingerprint(specimen->instance));
  }
}

void Sifter::with_model(const Instance& instance, const std::function<void(Model&)>& use) {
  const Problem& problem = maker_.problem();
  throw_if_late();
  effort_ += kEffortOfCandidate;
  if (!maker_.fits(instance) || !problems::is_valid(problem, instance)) return;
  effort_ += effort_of_setting_up(problem, instance);
  const std::unique_ptr<Model> model = Model::of(problem, instance, workshop_);
  if (!model) return;
  if (keeps_promise(problem, model->cost())) use(*model);
  effort_ += model->work();
}

SpecimenPtr Sifter::examine(const Instance& instance) {
  SpecimenPtr specimen;
  with_model(instance, [&](Model& model) {
    specimen = std::make_shared<Specimen>(Specimen{instance, traits_of(model, mistakes_)});
  });
  return specimen;
}

std::optional<Instance> Sifter::candidate() {
  Random& random = maker_.random();
  const Problem& problem = maker_.problem();
  if (const SpecimenPtr parent = pool_.parent(random); parent && random.percent(75)) {
    Instance child = mutated(problem, parent->instance, random);
    const Instance& model = parent->instance;
    bool within = cells_of(child) <= std::max(side_ * (side_ + 1), cells_of(model));
    for (std::size_t index = 0; index < child.numbers.size(); ++index) {
      within =
          within && (caps_cost(problem, index) ||
                     child.numbers[index] <= std::max(kMostSiftedBudget, model.numbers[index]));
    }
    return within ? std::optional(std::move(child)) : std::nullopt;
  }
  if (problem.runs_between_corners() && random.percent(35)) {
    const int rows = random.between(3, side_ + 2);
    return planted_route(problem, rows, random.between(3, side_ + 2), random);
  }
  const int least = 1 + 2 * margin_of(problem);
  const int rows = random.between(least, side_);
  Recipe recipe = maker_.random_recipe(rows, random.between(least, side_));
  recipe.marks = recipe.numbers = Plenty::few;
  return maker_.make(recipe);
}

void Sifter::consider(const Instance& instance) {
  if (!considered_.insert(fingerprint(instance)).second) return;
  if (const SpecimenPtr specimen = examine(instance)) pool_.offer(specimen);
}

void Sifter::sift(std::int64_t effort) {
  for (const std::int64_t end = effort_ + effort; effort_ < end; effort_ += kEffortOfCandidate) {
    io::throw_if_interrupted();
    if (const std::optional<Instance> instance = candidate()) consider(*instance);
  }
}

void Sifter::pursue_undefeated(std::int64_t effort) {
  for (const std::int64_t end = effort_ + effort; effort_ < end; effort_ += kEffortOfCandidate) {
    io::throw_if_interrupted();
    Mistakes undefeated;
    for (std::size_t index = 0; index < mistakes_.size(); ++index) {
      if (!pool_.has(mistake_trait(TraitKind::defeats, index)))
        undefeated.push_back(mistakes_[index]);
    }
    if (undefeated.empty()) return;
    // A search that relaxes its cells again needs more room to go wrong.
    const bool relaxes = undefeated[0]->strategy.flaw.value_or(Flaw{}).relaxes;
    const std::optional<Instance> instance = relaxes && maker_.random().percent(50)
                                                 ? maker_.make({20, 20, {Texture::noise, 25}})
                                                 : candidate();
    if (!instance) continue;
    MistakePtr defeated;
    with_model(*instance, [&](Model& model) {
      for (const MistakePtr& mistake : undefeated) {
        if (!defeated && mistake->attempt(model, 0).figure != model.figure()) defeated = mistake;
      }
    });
    if (!defeated) continue;
    consider(*instance);
    if (cells_of(*instance) > side_ * (side_ + 1)) whittle(*instance, *defeated);
  }
}

void Sifter::whittle(Instance instance, const Mistake& mistake) {
  Random& random = maker_.random();
  const Problem& problem = maker_.problem();
  for (int barren = 0; barren < kMostBarrenCuts; ++barren) {
    Instance child = instance;
    if (random.percent(50)) {
      alter_cells(problem, child, random);
    } else {
      // A square loses a row and a column, which need not meet on its diagonal.
      const Cell cell = random_cell(problem, child, random);
      for (std::string& row : child.rows)
        std::rotate(row.begin() + cell.col, row.begin() + cell.col + 1, row.end());
      std::rotate(child.rows.begin() + cell.row, child.rows.begin() + cell.row + 1,
                  child.rows.end());
      child = without_lines(problem, child, Axis::cols, cols_of(child) - 1, 1, true);
    }
    with_model(child, [&](Model& model) {
      if (mistake.attempt(model, 0).figure == model.figure()) return;
      if (cells_of(child) < cells_of(instance)) barren = 0;
      instance = child;
    });
    if (barren == 0) consider(instance);
  }
}

Pool first_pool(const Problem& problem, std::uint64_t seed, std::optional<int> longest_side,
                int thoroughness) {
  Sifter sifter(problem, scramble(seed) + 1, longest_side);
  try {
    sifter.sift(kFirstEffort * thoroughness);
    sifter.pursue_undefeated(kMostPursuitEffort * thoroughness);
  } catch (const Stopped&) {
    // What was bred before the deadline will do.
  }
  return std::move(sifter.pool());
}

}  // namespace gridroute::hunt
