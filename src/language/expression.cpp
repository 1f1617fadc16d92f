#include "language/expression.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "text/wording.hpp"

namespace gridroute::language {
namespace {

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

}  // namespace

enum class Expression::Operation : std::uint8_t {
  constant,
  name,
  choose,
  either,
  both,
  equal,
  unequal,
  at_most,
  at_least,
  less,
  greater,
  add,
  subtract,
  multiply,
  divide,
  remainder,
  min,
  max,
  abs,
  turns
};

class Expression::Parser {
 public:
  Parser(Expression& made, const Node& node, const Scope& scope, std::size_t offset)
      : made_(made), node_(node), scope_(scope), offset_(offset), rest_(made.text_) {}

  void parse() {
    conditional();
    if (rest_.empty()) return;
    fail("expected an operator, found " + found() +
         (rest_[0] == '=' ? "; compare with ==" : "; conditions are joined by && and ||"));
  }

 private:
  using enum Operation;
  struct Spelling {
    std::string_view text;
    Operation operation;
    /// How tightly an operator binds, or how many arguments a function takes.
    int rank;
  };
  static constexpr int kComparisons = 3;
  static constexpr int kPrefixes = 6;
  static constexpr auto kOperators = std::to_array<Spelling>({{"||", either, 0},
                                                              {"&&", both, 1},
                                                              {"==", equal, 2},
                                                              {"!=", unequal, 2},
                                                              {"<=", at_most, kComparisons},
                                                              {">=", at_least, kComparisons},
                                                              {"<", less, kComparisons},
                                                              {">", greater, kComparisons},
                                                              {"+", add, 4},
                                                              {"-", subtract, 4},
                                                              {"*", multiply, 5},
                                                              {"/", divide, 5},
                                                              {"%", remainder, 5}});
  static constexpr auto kFunctions = std::to_array<Spelling>(
      {{"min", min, 2}, {"max", max, 2}, {"abs", abs, 1}, {"turns", turns, 2}});

  [[nodiscard]] Place here() const {
    return node_.place_at(offset_ + made_.text_.size() - rest_.size());
  }
  [[noreturn]] void fail(const std::string& cause) const { throw FileError(cause, here()); }
  [[nodiscard]] std::string found() const {
    return rest_.empty() ? "the end of the expression" : text::excerpt(rest_, 12);
  }
  void require_shallow(int depth) const {
    if (depth <= kMaxDepth) return;
    throw LimitError("the expression on line " + std::to_string(here().line) +
                     " is deeper than the limit of " + std::to_string(kMaxDepth));
  }

  bool accept(std::string_view token) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    const bool is_there = rest_.starts_with(token);
    if (is_there) rest_.remove_prefix(token.size());
    return is_there;
  }
  void expect(std::string_view token) {
    if (!accept(token)) fail("expected '" + std::string(token) + "', found " + found());
  }

  int add_term(Term term) {
    require_shallow(term.depth);
    made_.terms_.push_back(term);
    return static_cast<int>(made_.terms_.size()) - 1;
  }
  int combine(Operation operation, int a, int b, int c = 0) {
    Term term{operation, 0, {a, b, c}};
    for (const int operand : operands_of(term)) {
      term.depth = std::max(term.depth, 1 + made_.terms_[operand].depth);
      term.reads |= made_.terms_[operand].reads;
      term.may_fail |= made_.terms_[operand].may_fail;
    }
    const Term& divisor = made_.terms_[b];
    term.may_fail |= (operation == divide || operation == remainder) &&
                     (divisor.operation != constant || divisor.value == 0);
    return add_term(term);
  }

  int conditional() {
    require_shallow(++nesting_);
    int term = binary(0);
    if (accept("?")) {
      const int yes = conditional();
      expect(":");
      const int no = conditional();
      term = combine(choose, term, yes, no);
    }
    --nesting_;
    return term;
  }

  int binary(int rank) {
    if (rank == kPrefixes) return prefixed();
    int left = binary(rank + 1);
    for (int count = 0;; ++count) {
      const std::span operators(kOperators);
      const auto next = std::ranges::find_if(
          operators, [&](const auto& one) { return one.rank == rank && accept(one.text); });
      if (next == operators.end()) return left;
      if (count > 0 && (rank == kComparisons || rank == kComparisons - 1)) {
        fail("comparisons do not chain; join them with &&");
      }
      const int right = binary(rank + 1);
      left = combine(next->operation, left, right);
    }
  }

  int prefixed() {
    const bool negates = accept("-");
    if (!negates && !accept("!")) return primary();
    require_shallow(++nesting_);
    const int zero = add_term({constant});
    const int operand = prefixed();
    --nesting_;
    return combine(negates ? subtract : equal, zero, operand);
  }

  int primary() {
    if (accept("(")) {
      const int inner = conditional();
      expect(")");
      return inner;
    }
    if (rest_.starts_with('\'') || rest_.starts_with('"')) {
      if (rest_.size() < 3 || rest_[2] != rest_[0]) fail("a cell is one character, as in '#'");
      const char cell = rest_[1];
      if (!scope_.cells.empty() && scope_.cells.find(cell) == std::string_view::npos) {
        fail(text::excerpt({&cell, 1}) + " is not among the file's cells");
      }
      rest_.remove_prefix(3);
      return add_term(
          {.operation = constant, .value = value_of(cell), .is_character = value_of(cell) > 9});
    }
    const std::string_view word = rest_.substr(
        0, std::find_if_not(rest_.begin(), rest_.end(), is_name_character) - rest_.begin());
    if (word.empty()) fail("expected a number, a name or a cell, found " + found());
    for (const Spelling& function : kFunctions) {
      if (function.text != word) continue;
      rest_.remove_prefix(word.size());
      return call(function);
    }
    const Term term = word[0] <= '9' ? Term{constant, number(word)} : named(word);
    if (word[0] <= '9' && rest_.substr(word.size()).starts_with('.'))
      return fraction(term, word.size());
    rest_.remove_prefix(word.size());
    return add_term(term);
  }

  int call(const Spelling& function) {
    expect("(");
    const int first = conditional();
    if (function.rank == 2) expect(",");
    const int second = function.rank == 2 ? conditional() : first;
    expect(")");
    return combine(function.operation, first, second);
  }

  [[nodiscard]] std::int64_t number(std::string_view word) const {
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (error != std::errc{} || end != word.data() + word.size() ||
        (!scope_.takes_fractions && rest_.substr(word.size()).starts_with('.'))) {
      fail(found() + " is not a whole number of at most 18 digits");
    }
    return value;
  }

  /// One division of exact numbers rounds as the readers of maps do, so `to == 0.1` can hold.
  int fraction(Term whole, std::size_t point) {
    constexpr std::size_t kMostDigits = 15;
    const std::size_t end =
        std::min(rest_.find_first_not_of("0123456789", point + 1), rest_.size());
    if (end > kMostDigits + 1) fail(found() + " has more than 15 digits");
    double digits = static_cast<double>(whole.value);
    double unit = 1;
    for (const char digit : rest_.substr(point + 1, end - point - 1)) {
      digits = digits * 10 + (digit - '0');
      unit *= 10;
    }
    if (std::fmod(digits, unit) != 0) whole.real = digits / unit;
    rest_.remove_prefix(end);
    return add_term(whole);
  }

  Term named(std::string_view word) {
    if (word == "true" || word == "false") return {constant, word == "true" ? 1 : 0};
    std::vector<std::string_view> allowed;
    for (int slot = 0; slot < std::ssize(scope_.names); ++slot) {
      const bool is_allowed = (scope_.allowed & bit(slot)) != 0;
      if (is_allowed) allowed.emplace_back(scope_.names[slot]);
      if (scope_.names[slot] != word) continue;
      if (!is_allowed) fail(text::excerpt(node_.key) + " cannot read " + text::excerpt(word));
      return {.operation = name, .value = slot, .reads = bit(slot)};
    }
    for (const Spelling& function : kFunctions) allowed.push_back(function.text);
    fail("unknown name " + text::excerpt(word) + advice_for(word, allowed));
  }

  Expression& made_;
  const Node& node_;
  const Scope& scope_;
  std::size_t offset_;
  std::string_view rest_;
  int nesting_ = 0;
};

Expression::Expression(std::int64_t constant)
    : terms_{{Operation::constant, constant}}, text_(std::to_string(constant)) {}

Expression::Expression(const Node& node, const Scope& scope, std::size_t offset,
                       std::size_t length) {
  if (node.type == Node::Type::integer || node.type == Node::Type::flag) {
    *this = Expression(std::max(node.number, -INT64_MAX));
    place_ = node.place;
    return;
  }
  if (node.type != Node::Type::text) {
    node.fail(text::excerpt(node.key) + " must be a whole number, or an expression in quotes");
  }
  text_ = node.characters.substr(offset, length);
  place_ = node.place_at(offset);
  Parser(*this, node, scope, offset).parse();
}

void Expression::fail(const std::string& fault) const {
  throw FileError(text::excerpt(text_) + ", at line " + std::to_string(place_.line) + ", column " +
                  std::to_string(place_.column) + " of the problem file, " + fault);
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
    const std::span<const int> operands = operands_of(term);
    const std::size_t numbers = term.operation == Operation::choose ? 1 : operands.size();
    if (std::ranges::any_of(operands.first(numbers), is_character)) return true;
    may_be_character.push_back(term.is_character || std::ranges::any_of(operands, is_character));
  }
  return false;
}

char Expression::character(const Values& values) const {
  const Term* term = &terms_.back();
  while (term->operation == Operation::choose)
    term = &terms_[term->operands[evaluate(terms_[term->operands[0]], values) != 0 ? 1 : 2]];
  return term->is_character ? static_cast<char>(term->value) : '\0';
}

Expression Expression::only_about(int slot) const {
  Expression copy = *this;
  for (std::vector<Term*> left{&copy.terms_.back()}; !left.empty();) {
    Term& term = *left.back();
    left.pop_back();
    if ((term.reads & bit(slot)) == 0) term = {Operation::constant, 1};
    if (term.operation != Operation::both && term.operation != Operation::either) continue;
    for (const int operand : operands_of(term)) left.push_back(&copy.terms_[operand]);
  }
  return copy;
}

Expression Expression::plus(std::int64_t amount) const {
  Expression total = *this;
  const auto last = static_cast<int>(terms_.size()) - 1;
  const Term root{.operation = Operation::add,
                  .operands = {last, last + 1},
                  .reads = reads(),
                  .may_fail = terms_.back().may_fail};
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

std::span<const int> Expression::operands_of(const Term& term) {
  using enum Operation;
  return std::span(term.operands)
      .first(term.operation <= name     ? 0
             : term.operation == choose ? 3
                                        : 2);
}

template <class Number>
Number Expression::evaluate(const Term& term, const ValuesOf<Number>& values) const {
  using enum Operation;
  if (term.operation == constant)
    return term.real != 0 ? static_cast<Number>(term.real) : static_cast<Number>(term.value);
  if (term.operation == name) return std::max(values[term.value], -kLargest<Number>);
  const auto operand = [&](int index) { return evaluate(terms_[term.operands[index]], values); };
  const Number a = operand(0);
  if (term.operation == choose) return operand(a != 0 ? 1 : 2);
  if (term.operation == either) return a != 0 || operand(1) != 0;
  if (term.operation == both) return a != 0 && operand(1) != 0;
  const Number b = term.operation == abs ? 0 : operand(1);
  if (b == 0 && (term.operation == divide || term.operation == remainder)) fail("divides by zero");
  return combined(term.operation, a, b);
}

template <class Number>
[[gnu::always_inline]] inline Number Expression::combined(Operation operation, Number a, Number b) {
  using enum Operation;
  switch (operation) {
    case either:
      return a != 0 || b != 0;
    case both:
      return a != 0 && b != 0;
    case abs:
      return std::abs(a);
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

bool Expression::for_cells(const RealValues& values, const double* from, const double* to,
                           std::span<double> results) const {
  using enum Operation;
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
      row.fill(evaluate(term, values));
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

std::int64_t Expression::operator()(const Values& values) const {
  return evaluate(terms_.back(), values);
}

double Expression::real(const RealValues& values) const { return evaluate(terms_.back(), values); }

template <class Number>
void Expression::add_traits(const ValuesOf<Number>& values, Slots fixed,
                            std::vector<Number>& traits) const {
  const auto add = [&](const auto& self, const Term& term) -> void {
    const Slots varying = term.reads & ~fixed;
    if ((varying & kBothCells) == 0) return;
    if ((varying == bit(kFrom) || varying == bit(kTo)) && !term.may_fail)
      return traits.push_back(evaluate(term, values));
    for (const int operand : operands_of(term)) self(self, terms_[operand]);
  };
  add(add, terms_.back());
}
template void Expression::add_traits(const Values&, Slots, std::vector<std::int64_t>&) const;
template void Expression::add_traits(const RealValues&, Slots, std::vector<double>&) const;

RealValues as_real(const Values& values) {
  RealValues real;
  std::ranges::transform(values, real.begin(),
                         [](auto value) { return static_cast<double>(value); });
  return real;
}

}  // namespace gridroute::language
