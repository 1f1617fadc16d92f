#include "language/expression.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <limits>

#include "language/world.hpp"
#include "text/wording.hpp"

namespace gridroute::language {
namespace {

using Operation = Expression::Operation;
using Term = Expression::Term;

template <class Number>
constexpr Number kLargest = static_cast<Number>(INT64_MAX);

double saturated(double value) { return std::clamp(value, -kLargest<double>, kLargest<double>); }
std::int64_t saturated(bool overflowed, std::int64_t value, bool is_negative) {
  return !overflowed ? std::max(value, -INT64_MAX) : is_negative ? -INT64_MAX : INT64_MAX;
}

double sum(double a, double b) { return saturated(a + b); }
std::int64_t sum(std::int64_t a, std::int64_t b) {
  std::int64_t value = 0;
  const bool overflowed = __builtin_add_overflow(a, b, &value);
  return saturated(overflowed, value, a < 0);
}

double product(double a, double b) { return saturated(a * b); }
std::int64_t product(std::int64_t a, std::int64_t b) {
  std::int64_t value = 0;
  const bool overflowed = __builtin_mul_overflow(a, b, &value);
  return saturated(overflowed, value, (a < 0) != (b < 0));
}

/// The quotient and the remainder. Rounding down keeps a remainder in its range, as a state that
/// goes round needs.
std::pair<double, double> divided(double a, double b) {
  const double quotient = saturated(std::floor(a / b));
  return {quotient, a - product(quotient, b)};
}
std::pair<std::int64_t, std::int64_t> divided(std::int64_t a, std::int64_t b) {
  const bool was_raised = a % b != 0 && (a < 0) != (b < 0);
  return {a / b - (was_raised ? 1 : 0), a % b + (was_raised ? b : 0)};
}

std::int64_t whole(std::int64_t number) { return number; }
std::int64_t whole(double number) { return number_of<std::int64_t>(std::floor(number)); }

template <class Number>
[[gnu::always_inline]] inline Number combined(Operation operation, Number a, Number b) {
  using enum Expression::Operation;
  switch (operation) {
    case either:
      return a != 0 || b != 0;
    case both:
      return a != 0 && b != 0;
    case abs:
      return std::abs(a);
    case bits:
      return static_cast<Number>(std::popcount(static_cast<std::uint64_t>(std::abs(whole(a)))));
    case equal:
      return a == b;
    case unequal:
      return a != b;
    case at_most:
      return a <= b;
    case at_least:
      return a >= b;
    case less:
      return a < b;
    case greater:
      return a > b;
    case min:
      return std::min(a, b);
    case max:
      return std::max(a, b);
    case turns:
      // The ways 1 and 2 are opposite, as are 3 and 4.
      if (a == b || a <= 0 || b <= 0) return 0;
      return divided(a - 1, Number{2}).first == divided(b - 1, Number{2}).first ? 2 : 1;
    case multiply:
      return product(a, b);
    case divide:
    case remainder:
      return operation == divide ? divided(a, b).first : divided(a, b).second;
    default:
      return sum(a, operation == subtract ? -b : b);
  }
}

/// The one number of the cell in hand that the terms read, if they read nothing else of it.
const Term* sole_source(std::span<const Term> terms) {
  const Term* source = nullptr;
  for (const Term& term : terms) {
    if (term.operation <= Operation::turns) continue;
    if (term.operation != Operation::here && term.operation != Operation::plane) return nullptr;
    if (source != nullptr && (source->operation != term.operation || source->value != term.value))
      return nullptr;
    source = &term;
  }
  return source;
}

}  // namespace

std::span<const int> Expression::Term::parts() const {
  using enum Expression::Operation;
  const bool is_leaf = operation <= name || (operation >= row && operation <= plane);
  const bool is_unary =
      operation == abs || operation == bits || operation == item || operation == letter;
  return std::span(operands).first(is_leaf                                      ? 0
                                   : is_unary                                   ? 1
                                   : operation == choose || operation == within ? 3
                                                                                : 2);
}

template <class Number>
struct Expression::Evaluator {
  const Expression& expression;
  const ValuesOf<Number>& values;
  const World* world;
  Number row = values[kRow];
  Number col = values[kCol];

  [[nodiscard]] Number root() const { return of(expression.terms_.back()); }

  [[nodiscard, gnu::always_inline]] Number of(const Term& term) const {
    if (term.operation == Operation::name) return std::max(values[term.value], -kLargest<Number>);
    if (term.operation != Operation::constant) return worked_out(term);
    return term.real != 0 ? static_cast<Number>(term.real) : static_cast<Number>(term.value);
  }

  [[nodiscard, gnu::always_inline]] Number operand(const Term& term, int nth) const {
    return of(expression.terms_[term.operands[nth]]);
  }

  [[nodiscard]] Number worked_out(const Term& term) const {
    const Operation operation = term.operation;
    if (operation > Operation::turns) return of_map(term);
    const Number a = operand(term, 0);
    if (operation == Operation::choose) return operand(term, a != 0 ? 1 : 2);
    if (operation == Operation::either) return a != 0 || operand(term, 1) != 0;
    if (operation == Operation::both) return a != 0 && operand(term, 1) != 0;
    const Number b =
        operation == Operation::abs || operation == Operation::bits ? 0 : operand(term, 1);
    if (b == 0 && (operation == Operation::divide || operation == Operation::remainder))
      expression.fail("divides by zero");
    if (term.may_be_endless && operation >= Operation::add && operation <= Operation::divide) {
      // No sum or share of `inf` brings it back within reach.
      if (std::abs(a) == kLargest<Number> && operation != Operation::multiply)
        return operation == Operation::divide && b < 0 ? -a : a;
      if (std::abs(b) == kLargest<Number> && operation <= Operation::subtract)
        return operation == Operation::add ? b : -b;
    }
    return combined(operation, a, b);
  }

  [[nodiscard]] Number of_map(const Term& term) const {
    const auto index = [&] { return world->index_of(whole(row), whole(col)); };
    switch (term.operation) {
      case Operation::row:
        return row;
      case Operation::col:
        return col;
      case Operation::here:
        return number_of<Number>(world->value_at(index()));
      case Operation::open:
        return world->is_open(index());
      case Operation::border:
        return world->is_border(index());
      case Operation::plane:
        return number_of<Number>(world->planes[term.value]->at(index()));
      case Operation::item:
        return nth((*world->columns)[term.value], term, std::identity());
      case Operation::letter:
        return nth(expression.words_[term.value], term, value_of);
      case Operation::within:
        return Evaluator{expression, values, world, operand(term, 0), operand(term, 1)}.operand(
            term, 2);
      default:
        return over_cells(term);
    }
  }

  template <class Items, class Read>
  [[nodiscard]] Number nth(const Items& items, const Term& term, Read read) const {
    const std::int64_t index = whole(operand(term, 0));
    const bool is_there = index >= world->first && index - world->first < std::ssize(items);
    return static_cast<Number>(is_there ? read(items[index - world->first]) : kOffMap);
  }

  [[nodiscard]] Evaluator at(Cell cell) const {
    return {expression, values, world, static_cast<Number>(cell.row + world->first),
            static_cast<Number>(cell.col + world->first)};
  }

  [[nodiscard]] Number over_cells(const Term& term) const {
    const Operation operation = term.operation;
    Number result = operation == Operation::total   ? 0
                    : operation == Operation::least ? kLargest<Number>
                                                    : -kLargest<Number>;
    world->for_each_cell([&](Cell cell, std::int64_t /*index*/) {
      const Evaluator there = at(cell);
      if (there.operand(term, 1) == 0) return;
      const Number value = there.operand(term, 0);
      if (operation != Operation::total) {
        result = operation == Operation::least ? std::min(result, value) : std::max(result, value);
      } else if (std::abs(result) != kLargest<Number>) {
        result = std::abs(value) == kLargest<Number> ? value : sum(result, value);
      }
    });
    return result;
  }

  [[nodiscard]] std::vector<std::uint8_t> where() const {
    std::vector<std::uint8_t> meets(world->size());
    const Term* const source = sole_source(expression.terms_);
    if (source == nullptr) {
      world->for_each_cell(
          [&](Cell cell, std::int64_t index) { meets[index] = at(cell).root() != 0; });
      return meets;
    }
    // Cells that have one number need one answer.
    struct Known {
      double value = std::numeric_limits<double>::quiet_NaN();
      bool meets = false;
    };
    std::vector<Known> known(std::min<std::size_t>(std::bit_ceil(meets.size()), 4096));
    const double* const plane = source->operation == Operation::plane
                                    ? world->planes[source->value]->values.data()
                                    : nullptr;
    world->for_each_cell([&](Cell cell, std::int64_t index) {
      const double value = plane != nullptr ? plane[index] : world->value_at(index);
      // Adding this leaves a small whole number in the lowest bits.
      Known& entry = known[std::bit_cast<std::uint64_t>(value + 0x1.8p52) & (known.size() - 1)];
      if (entry.value != value) entry = {value, at(cell).root() != 0};
      meets[index] = entry.meets;
    });
    return meets;
  }
};

Expression::Expression(std::int64_t constant)
    : terms_{{Operation::constant, constant}}, text_(std::to_string(constant)) {}

Expression Expression::of_plane(int number, Slots reads, bool may_be_endless) {
  Expression plane;
  plane.terms_ = {{.operation = Operation::plane,
                   .value = number,
                   .reads = reads | kHere | bit(kWorld),
                   .may_be_endless = may_be_endless}};
  return plane;
}

void Expression::fail(const std::string& fault) const {
  throw FileError(text::excerpt(text_) + ", at line " + std::to_string(place_.line) + ", column " +
                      std::to_string(place_.column) + " of the problem file, " + fault,
                  {}, place_.line);
}

bool Expression::is_successor_of(int slot) const {
  return terms_.size() == 3 && terms_[0].operation == Operation::name && terms_[0].value == slot &&
         terms_[1].operation == Operation::constant && terms_[1].value == 1 &&
         terms_[2].operation == Operation::add;
}

bool Expression::has_fraction() const {
  return std::ranges::any_of(terms_, [](const Term& term) { return term.real != 0; });
}

std::string Expression::quoted() const {
  std::string characters;
  for (const Term& term : terms_) {
    if (term.is_character) characters += static_cast<char>(term.value);
  }
  return characters;
}

bool Expression::computes_with_characters() const {
  std::vector<bool> may_be_character;
  for (const Term& term : terms_) {
    const auto is_character = [&](int operand) { return may_be_character[operand]; };
    const std::span<const int> operands = term.parts();
    const std::size_t numbers = term.operation == Operation::choose ? 1 : operands.size();
    if (std::ranges::any_of(operands.first(numbers), is_character)) return true;
    may_be_character.push_back(term.is_character || std::ranges::any_of(operands, is_character));
  }
  return false;
}

std::optional<std::string> Expression::word(const Values& values, const World* world) const {
  const Evaluator<std::int64_t> evaluator{*this, values, world};
  const Term* term = &terms_.back();
  while (term->operation == Operation::choose)
    term = &terms_[term->operands[evaluator.operand(*term, 0) != 0 ? 1 : 2]];
  if (term->operation == Operation::here)
    return world->text_at(world->index_of(values[kRow], values[kCol]));
  if (term->is_word) return words_[term->value];
  return term->is_character ? std::optional(std::string{static_cast<char>(term->value)})
                            : std::nullopt;
}

bool Expression::needs_reals(const World* world) const {
  return has_fraction() || (world != nullptr && world->has_fractions);
}

Expression Expression::settled(const Values& values, Slots fixed, const World* world) const {
  Expression copy = *this;
  std::vector<Term>& terms = copy.terms_;
  terms.clear();
  const bool is_real = needs_reals(world);
  const RealValues reals = as_real(values);
  const auto constant_of = [&](const Term& term) {
    Term constant{.operation = Operation::constant, .may_be_endless = term.may_be_endless};
    if (is_real) {
      const double real = Evaluator<double>{copy, reals, world}.of(term);
      constant.value = number_of<std::int64_t>(real);
      if (real != std::floor(real)) constant.real = real;
    } else {
      constant.value = Evaluator<std::int64_t>{copy, values, world}.of(term);
    }
    return constant;
  };
  const auto add = [&](const auto& self, Term term) -> int {
    const std::size_t first = terms.size();
    for (std::size_t nth = 0; nth < term.parts().size(); ++nth)
      term.operands[nth] = self(self, terms_[term.operands[nth]]);
    // A choice stays, as it may come to a word.
    if ((term.reads & ~fixed) == 0 && term.operation != Operation::constant &&
        term.operation != Operation::choose) {
      try {
        term = constant_of(term);
        terms.resize(first);
      } catch (const FileError&) {
        // It is a fault only if it is ever needed.
      }
    }
    terms.push_back(term);
    return static_cast<int>(terms.size()) - 1;
  };
  add(add, terms_.back());
  return copy;
}

Expression Expression::only_about(Slots slots) const {
  Expression copy = *this;
  for (std::vector<Term*> left{&copy.terms_.back()}; !left.empty();) {
    Term& term = *left.back();
    left.pop_back();
    if ((term.reads & slots) == 0) term = {Operation::constant, 1};
    if (term.operation != Operation::both && term.operation != Operation::either) continue;
    for (const int operand : term.parts()) left.push_back(&copy.terms_[operand]);
  }
  return copy;
}

Expression Expression::plus(std::int64_t amount) const {
  Expression total = *this;
  const auto last = static_cast<int>(terms_.size()) - 1;
  const Term root{.operation = Operation::add,
                  .operands = {last, last + 1},
                  .reads = reads(),
                  .may_fail = terms_.back().may_fail,
                  .may_be_endless = may_be_endless()};
  total.terms_.insert(total.terms_.end(), {{Operation::constant, amount}, root});
  return total;
}

std::vector<std::pair<std::int64_t, Expression>> Expression::with_moved_thresholds(
    std::int64_t amount) const {
  std::vector<std::pair<std::int64_t, Expression>> copies;
  for (const Term& term : terms_) {
    if (term.operation < Operation::at_most || term.operation > Operation::greater) continue;
    for (const int operand : {term.operands[0], term.operands[1]}) {
      if (terms_[operand].operation != Operation::constant || terms_[operand].value == INT64_MAX ||
          terms_[operand].real != 0)
        continue;
      copies.emplace_back(terms_[operand].value, *this).second.terms_[operand].value += amount;
    }
  }
  return copies;
}

bool Expression::for_cells(const RealValues& values, const double* from, const double* to,
                           std::span<double> results) const {
  using enum Expression::Operation;
  using Row = std::array<double, kMostAtOnce>;
  thread_local std::vector<Row> rows;
  if (rows.size() < terms_.size()) rows.resize(terms_.size());
  bool is_sound = true;
  for (std::size_t index = 0; const Term& term : terms_) {
    Row& row = rows[index++];
    const auto operand = [&](int nth) -> const Row& { return rows[term.operands[nth]]; };
    if (term.operation == name && (term.value == kFrom || term.value == kTo)) {
      std::copy_n(term.value == kFrom ? from : to, row.size(), row.begin());
    } else if (term.operation <= name) {
      row.fill(Evaluator<double>{*this, values, nullptr}.of(term));
    } else if (term.operation == choose) {
      for (std::size_t i = 0; i < row.size(); ++i) row[i] = operand(operand(0)[i] != 0 ? 1 : 2)[i];
    } else {
      const Row a = operand(0);
      const Row b = operand(1);
      if (term.operation == divide || term.operation == remainder)
        is_sound &= std::ranges::count(b, 0.0) == 0;
      // A loop for each operation, so that the choice is made once.
      const auto run = [&]<int Nth>() {
        for (std::size_t i = 0; i < row.size() && term.operation == Operation{Nth}; ++i)
          row[i] = combined(Operation{Nth}, a[i], b[i]);
      };
      [&]<int... Nth>(std::integer_sequence<int, Nth...>) { (run.template operator()<Nth>(), ...); }
      (std::make_integer_sequence<int, static_cast<int>(turns) + 1>{});
    }
    // Up to here doubles do as whole numbers would.
    for (const double number : row) is_sound &= std::abs(number) <= 0x1p52;
  }
  std::copy_n(rows[terms_.size() - 1].begin(), results.size(), results.begin());
  return is_sound;
}

std::int64_t Expression::operator()(const Values& values, const World* world) const {
  return Evaluator<std::int64_t>{*this, values, world}.root();
}

double Expression::real(const RealValues& values, const World* world) const {
  return Evaluator<double>{*this, values, world}.root();
}

std::vector<std::uint8_t> Expression::where(const Values& values, const World& world) const {
  const Expression ready = settled(values, ~kHere, &world);
  if (needs_reals(&world)) return Evaluator<double>{ready, as_real(values), &world}.where();
  return Evaluator<std::int64_t>{ready, values, &world}.where();
}

template <class Number>
void Expression::add_traits(const ValuesOf<Number>& values, const World* world, Slots fixed,
                            std::vector<Number>& traits) const {
  const auto add = [&](const auto& self, const Term& term) -> void {
    const Slots varying = term.reads & ~fixed;
    if ((varying & kBothCells) == 0) return;
    if (((varying & ~kCellLeft) == 0 || (varying & ~kCellEntered) == 0) && !term.may_fail)
      return traits.push_back(Evaluator<Number>{*this, values, world}.of(term));
    for (const int operand : term.parts()) self(self, terms_[operand]);
  };
  add(add, terms_.back());
}
template void Expression::add_traits(const Values&, const World*, Slots,
                                     std::vector<std::int64_t>&) const;
template void Expression::add_traits(const RealValues&, const World*, Slots,
                                     std::vector<double>&) const;

RealValues as_real(const Values& values) {
  RealValues real;
  std::ranges::transform(values, real.begin(),
                         [](auto value) { return static_cast<double>(value); });
  return real;
}

}  // namespace gridroute::language
