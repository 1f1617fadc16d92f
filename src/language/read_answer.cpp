// `answer`: what to print.
#include <algorithm>

#include "language/sections.hpp"

namespace gridroute::language {
namespace {

/// The hole that lies between the braces at `at` and `end`.
void read_hole(const Node& node, std::size_t at, std::size_t end, Scope scope, Wording& wording) {
  Wording::Part& part = wording.parts.back();
  std::string_view text = std::string_view(node.characters).substr(at + 1, end - at - 1);
  for (const auto& [opening, style] : {std::pair{std::string_view("packed("), RowStyle::packed},
                                       {"spaced(", RowStyle::spaced},
                                       {"lists(", RowStyle::json_numbers}}) {
    if (!text.starts_with(opening) || !text.ends_with(')')) continue;
    text = text.substr(opening.size(), text.size() - opening.size() - 1);
    part.rows = style;
    scope.allowed |= kHere;
    wording.reads |= bit(kWorld);
  }
  const Expression& hole =
      part.hole.emplace(node, scope, text.data() - node.characters.data(), text.size());
  wording.reads |= hole.reads();
  wording.is_ragged |= part.rows || hole.has_words();
  if (((hole.reads() & kAnyCell) == 0 && !part.rows && hole.computes_with_characters()) ||
      hole.quoted().find(' ') != std::string::npos) {
    throw FileError(
        "in an answer, a quoted character is a visible one to print, as in {cost > 9 ? 'y' : 'n'}",
        node.place_at(at));
  }
}

Wording read_wording(const Node& node, const Scope& scope) {
  const std::string& text = node.text();
  Wording wording{{{}}};
  for (std::size_t at = 0; at < text.size(); ++at) {
    Wording::Part& part = wording.parts.back();
    const bool is_brace = text[at] == '{' || text[at] == '}';
    if (!is_brace || text[at + 1] == text[at]) {
      if ((text[at] >= 0 && text[at] < ' ' && text[at] != '\n' && text[at] != '\t')) {
        throw FileError("an answer has no control characters", node.place_at(at));
      }
      part.text += text[is_brace ? ++at : at];
      continue;
    }
    const std::size_t end = text.find('}', at);
    if (end == std::string::npos || end == at) {
      throw FileError("a brace without its partner; write two for one as text", node.place_at(at));
    }
    part.is_moves = text.substr(at, end - at) == "{moves" && (scope.allowed & bit(kCost)) != 0;
    if (part.is_moves) {
      const auto is_gap = [&](std::size_t index) {
        return index >= text.size() || text[index] <= ' ';
      };
      if (wording.has_moves || !is_gap(at - 1) || !is_gap(end + 1)) {
        throw FileError("{moves} stands once, as a word of its own", node.place_at(at));
      }
      wording.has_moves = true;
    } else {
      read_hole(node, at, end, scope, wording);
    }
    wording.parts.emplace_back();
    at = end;
  }
  if (text.find_first_not_of(" \t\n") == std::string::npos) node.fail("the answer is empty");
  std::string& last = wording.parts.back().text;
  last.erase(last.find_last_not_of('\n') + 1);
  return wording;
}

}  // namespace

void read_answer(const Node& table, Formulas& formulas) {
  table.allow({"found", "none", "at-most"});
  Problem& problem = formulas.problem;
  Answer& answer = problem.answer.emplace();
  const auto wording = [&](const Node& node, Slots more) {
    const Slots allowed = formulas.whole() | bit(kCase) | bit(kReached) | bit(kDistance) | more;
    return read_wording(node, {problem.names, allowed, {}, false, &problem.vocabulary, true});
  };
  const Node& found = table.get("found");
  answer.found = wording(found, bit(kCost) | bit(kStart) | bit(kBestCells));
  const Node* none = table.find("none");
  answer.none = none != nullptr ? wording(*none, 0) : Wording{{{"-1"}}};
  if (const Node* cap = table.find("at-most"))
    answer.at_most.emplace(*cap, formulas.scope(formulas.whole() | bit(kStart)));
  answer.needs_no_goal = (answer.reads(kReached) || answer.reads(kWorld)) && !answer.reads(kCost) &&
                         !answer.reads(kBestCells) && !answer.found.has_moves && !problem.sought;
  const auto has_letter = [](const DeclaredMove& move) {
    return move.by == By::step || move.is_run();
  };
  const std::vector<DeclaredMove>& moves = formulas.machine.moves;
  if (answer.found.has_moves &&
      (problem.rules.fixed.diagonal != Diagonal::none ||
       problem.rules.fixed.shape != CellShape::square || problem.has_mark(Kind::portal) ||
       std::ranges::any_of(formulas.machine.pieces,
                           [](const MovingPiece& piece) { return piece.follows.has_value(); }) ||
       !std::all_of(moves.begin(), moves.end(), has_letter))) {
    found.fail("{moves} has the letters U, D, L and R, so every move must go to a cell beside");
  }
  if (answer.needs_no_goal && problem.to.is(End::Place::corner)) problem.to = {};
  if (!answer.needs_no_goal && !problem.from.is(End::Place::marked) && !problem.has_end())
    problem.to = {End::Place::corner};
}

}  // namespace gridroute::language
