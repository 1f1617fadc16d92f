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
  for (const Amount& amount : amounts)
    amount.option->set(rules, static_cast<double>(amount.value(values)));
  return rules;
}

Settings Settings::left_by(const core::RuleChanges& changes) const {
  Settings left = *this;
  std::erase_if(left.amounts, [&](const Amount& amount) { return changes.has(*amount.option); });
  return left;
}

Slots Settings::reads() const {
  Slots slots = 0;
  for (const Amount& amount : amounts) slots |= amount.value.reads();
  return slots;
}

std::string Wording::operator()(const Values& values, std::string_view moves,
                                double fraction) const {
  const auto filling = [&](const Expression& hole) {
    if (const char character = hole.character(values)) return std::string{character};
    if (fraction == 0) return std::to_string(hole(values));
    RealValues real = as_real(values);
    real[kCost] += fraction;
    return core::cost_text(hole.real(real));
  };
  std::string text;
  for (const Part& part : parts) {
    text += part.text;
    if (part.hole) text += filling(*part.hole);
    if (part.is_moves) text += moves;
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
