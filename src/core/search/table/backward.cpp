// The rule table turned round. Poses are few, so all are listed with the moves between them. Breaks
// and the bag are not: a backward search counts those of the rest of the route instead.
#include <algorithm>

#include "search/table/rule_table.hpp"

namespace gridroute::detail {

void RuleTable::list_ways_in() {
  // A rule that is not in the table must be asked about every mode that it might have been in.
  constexpr std::uint64_t kMostGuesses = 1 << 16;
  for (const Digit& digit : digits_) {
    if (!digit.is_tabled && (guesses_ *= digit.modes) > kMostGuesses) throw OutOfBudget{};
  }
  MemoryBudget& budget = workspace_.budget;
  Numbering<Mode>& poses = poses_.emplace(budget);
  const auto number_pose = [&](const Mode& mode) {
    const auto [pose, is_new] = poses.add(pose_of(mode));
    if (is_new) ways_in_.emplace_back(budget);
    return pose;
  };
  for (std::uint32_t pose = number_pose(first_mode()); pose < poses.size(); ++pose) {
    workspace_.count(1);
    for (std::uint32_t move = 0; move < moves_.size(); ++move) {
      for (const StepResult& after : outcomes(Mode(poses[pose]), move)) {
        const std::uint32_t next = number_pose(after.mode);
        ways_in_[next].push_back(
            {pose, move, after.cost, after.step_cost, after.gate, after.asked});
      }
    }
  }
}

Mode RuleTable::guessed(Mode mode, std::uint64_t guess) const {
  for (const Digit& digit : digits_) {
    if (digit.is_tabled) continue;
    digit.set(mode, static_cast<std::int64_t>(guess % digit.modes));
    guess /= digit.modes;
  }
  return mode;
}

std::uint32_t RuleTable::guess_in(const Mode& mode) const {
  std::uint32_t guess = 0;
  std::uint32_t weight = 1;
  for (const Digit& digit : digits_) {
    if (digit.is_tabled) continue;
    guess += weight * digit.of(mode);
    weight *= digit.modes;
  }
  return guess;
}

// A search comes back to a cell in many modes, and one round of asking serves them all.
std::span<const RuleTable::Answered> RuleTable::answers_for(const Transition& move, Cell from,
                                                            Cell to, const Mode& landing) {
  const std::uint64_t most_bytes = std::min<std::uint64_t>(workspace_.budget.limit() / 16, 1 << 26);
  if (!questions_ ||
      answers_.size() * sizeof(Answered) + questions_->size() * 2 * sizeof(Question) > most_bytes) {
    questions_.emplace(workspace_.budget);
    first_answers_.assign(1, 0);
    answers_.clear();
  }
  const std::uint64_t which = static_cast<std::uint64_t>(move.rule + 1) << 32 |
                              std::uint64_t{move.index} << 16 |
                              static_cast<unsigned>(move.kind) << 8 | landing.heading;
  const auto [question, is_new] = questions_->add({from, to, which});
  if (is_new) {
    for (std::uint32_t guess = 0; guess < guesses_; ++guess) {
      if (const auto after = ask(guessed(landing, guess), landing.heading, move, from, to))
        answers_.push_back({guess, guess_in(after->mode), after->cost});
    }
    std::ranges::sort(std::span(answers_).subspan(first_answers_.back()), {},
                      [](const Answered& one) { return std::pair(one.after, one.before); });
    first_answers_.push_back(answers_.size());
  }
  const auto [first, last] = std::equal_range(
      answers_.data() + first_answers_[question], answers_.data() + first_answers_[question + 1],
      Answered{0, guess_in(landing), 0}, [](auto& a, auto& b) { return a.after < b.after; });
  return {first, last};
}

std::vector<Mode> RuleTable::seeds() const {
  if (!poses_) return {first_mode()};
  workspace_.budget.require(poses_->size() * guesses_ * sizeof(Mode));
  std::vector<Mode> ends;
  for (std::uint32_t pose = 0; pose < poses_->size(); ++pose) {
    workspace_.pass_time(guesses_);
    for (std::uint64_t guess = 0; guess < guesses_; ++guess) {
      if (const Mode mode = guessed((*poses_)[pose], guess); may_end_route(mode))
        ends.push_back(mode);
    }
  }
  return ends;
}

void RuleTable::make_row_back(ModeId id) {
  if (!poses_) return;
  const Mode later = modes_[id];
  const Mode pose = pose_of(later);
  const Vector<WayIn>& ways = ways_in_[poses_->find(pose)];
  // One more, as a row that has been made must not be null.
  auto* const row = transitions_.take<Transition>(ways.size() + 1);
  std::uint32_t count = 0;
  for (const WayIn& way : ways) {
    Transition& move = row[count] = moves_[way.move];
    Mode earlier = (*poses_)[way.pose];
    earlier.breaks = later.breaks;
    earlier.bag = later.bag;
    earlier.custom += later.custom - pose.custom;
    if (!spend_break(move, earlier)) continue;
    move.offset = {-move.offset.row, -move.offset.col};
    land(move, {earlier, way.cost, way.step_cost, way.gate, way.asked});
    ++count;
  }
  rows_[id].transitions = row;
  rows_[id].count = count;
}

}  // namespace gridroute::detail
