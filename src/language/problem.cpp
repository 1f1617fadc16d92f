#include "language/problem.hpp"

#include "core/costs.hpp"

namespace gridroute::language {

std::int64_t Cells::number_of(char cell) const {
  for (const auto& [letter, number] : numerals) {
    if (letter == cell) return number;
  }
  return value_of(cell);
}

char Cells::character_of(std::int64_t number) const {
  if (number >= 0 && number <= 9) {
    const auto digit = static_cast<char>('0' + number);
    return all.find(digit) != std::string::npos ? digit : '\0';
  }
  for (const auto& [letter, numeral] : numerals) {
    if (numeral == number) return letter;
  }
  if (!wide || !wide->contains(number)) return '\0';
  char near = '\0';
  for (const auto& [letter, numeral] : numerals) {
    if (measured.find(letter) != std::string::npos && (near == '\0' || numeral < number))
      near = letter;
  }
  return near;
}

Rules Settings::operator()(const Values& values) const {
  Rules rules = fixed;
  for (const Amount& amount : amounts) {
    amount.option->set(rules, static_cast<double>(amount.value(values)));
    if (amount.width) rules.walker_size = {amount.value(values), (*amount.width)(values)};
  }
  return rules;
}

Settings Settings::left_by(const core::RuleChanges& changes) const {
  Settings left = *this;
  std::erase_if(left.amounts, [&](const Amount& amount) { return changes.has(*amount.option); });
  return left;
}

Slots Settings::reads() const {
  Slots slots = 0;
  for (const Amount& amount : amounts)
    slots |= amount.value.reads() | (amount.width ? amount.width->reads() : 0);
  return slots;
}

std::optional<std::string> Wording::operator()(const Values& values, const World* world,
                                               std::string_view for_endless, std::string_view moves,
                                               double fraction) const {
  const auto filling = [&](const Expression& hole,
                           const Values& there) -> std::optional<std::string> {
    if (auto word = hole.word(there, world)) return word;
    const std::int64_t number = hole(there, world);
    if (hole.may_be_endless() && std::abs(number) == kEndless) return std::nullopt;
    if (fraction == 0 && (world == nullptr || !world->has_fractions)) return std::to_string(number);
    RealValues real = as_real(there);
    real[kCost] += fraction;
    return core::cost_text(hole.real(real, world));
  };
  std::string text;
  for (const Part& part : parts) {
    text += part.text;
    if (part.is_moves) text += moves;
    if (!part.hole) continue;
    const Expression hole =
        (reads & kAnyCell) == 0
            ? *part.hole
            : part.hole->settled(values, ~(kHere | (fraction != 0 ? bit(kCost) : 0)), world);
    if (!part.rows) {
      const std::optional<std::string> filled = filling(hole, values);
      if (!filled) return std::nullopt;
      text += *filled;
      continue;
    }
    const bool is_json = part.rows == RowStyle::json_numbers;
    Values there = values;
    world->for_each_cell([&](Cell cell, std::int64_t index) {
      if (cell.col > 0 && part.rows != RowStyle::packed) text += is_json ? ',' : ' ';
      if (cell.col == 0) text += is_json ? (index == 0 ? "[[" : "],[") : index == 0 ? "" : "\n";
      world->stand_on(cell, there);
      const std::optional<std::string> filled = filling(hole, there);
      text += filled ? *filled : for_endless;
    });
    if (is_json) text += "]]";
  }
  return text;
}

std::string Wording::pattern(std::string_view moves) const {
  std::string text;
  for (const Part& part : parts)
    text.append(part.text).append(part.is_moves ? moves : part.hole ? "0" : "");
  return text;
}

}  // namespace gridroute::language
