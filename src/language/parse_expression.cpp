// From the text of an expression to its terms.
#include <algorithm>
#include <charconv>
#include <cmath>

#include "language/expression.hpp"
#include "text/wording.hpp"

namespace gridroute::language {
namespace {

using Operation = Expression::Operation;
using Term = Expression::Term;

constexpr Slots kCellHere = kHere | bit(kWorld);
/// Any name of the file hides these.
constexpr auto kBuiltIn = std::to_array<std::pair<std::string_view, Term>>(
    {{"row", {.operation = Operation::row, .reads = bit(kRow)}},
     {"col", {.operation = Operation::col, .reads = bit(kCol)}},
     {"here", {.operation = Operation::here, .reads = kCellHere}},
     {"at", {.operation = Operation::here, .reads = kCellHere}},
     {"border", {.operation = Operation::border, .reads = kCellHere}},
     {"open", {.operation = Operation::open, .reads = kHere | kAnyCell}},
     {"distance",
      {.operation = Operation::plane,
       .reads = kHere | kAnyCell | bit(kDistance),
       .may_be_endless = true}},
     {"time", {.operation = Operation::name, .value = kTime, .reads = bit(kTime)}},
     {"pushes", {.operation = Operation::name, .value = kPushes, .reads = bit(kPushes)}},
     {"inf", {.operation = Operation::constant, .value = kEndless, .may_be_endless = true}}});
constexpr std::array<std::string_view, 4> kAggregates{"count", "sum", "least", "greatest"};

}  // namespace

bool is_built_in(std::string_view name) {
  return std::ranges::any_of(kBuiltIn, [&](const auto& entry) { return entry.first == name; }) ||
         std::ranges::count(kAggregates, name) != 0 || name == "bits" || name == "where";
}

class Expression::Parser {
 public:
  Parser(Expression& made, const Node& node, const Scope& scope, std::size_t offset)
      : made_(made),
        node_(node),
        scope_(scope),
        offset_(offset),
        rest_(made.text_),
        allowed_(scope.allowed) {}

  /// Returns the length of what it has read.
  std::size_t parse(bool is_whole) {
    conditional();
    if (rest_.empty() || !is_whole) return made_.text_.size() - rest_.size();
    fail("expected an operator, found " + found() +
         (rest_[0] == '=' ? "; compare with ==" : "; conditions are joined by && and ||"));
  }

 private:
  using enum Expression::Operation;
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

  [[nodiscard]] Place position() const {
    return node_.place_at(offset_ + made_.text_.size() - rest_.size());
  }
  [[noreturn]] void fail(const std::string& cause) const { throw FileError(cause, position()); }
  [[nodiscard]] std::string found() const {
    return rest_.empty() ? "the end of the expression" : text::excerpt(rest_, 12);
  }
  void require_shallow(int depth) const {
    if (depth <= kMaxDepth) return;
    throw LimitError("the expression on line " + std::to_string(position().line) +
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
    if (made_.terms_.size() == kMaxTerms) {
      throw LimitError("with its formulas written out, the expression on line " +
                       std::to_string(position().line) + " has more than " +
                       std::to_string(kMaxTerms) + " terms");
    }
    made_.terms_.push_back(term);
    return static_cast<int>(made_.terms_.size()) - 1;
  }
  int combine(Operation operation, int a, int b = 0, int c = 0) {
    Term term{operation, 0, {a, b, c}};
    for (const int operand : term.parts()) {
      const Term& part = made_.terms_[operand];
      term.depth = std::max(term.depth, 1 + part.depth);
      // A place that is given, or gone through, is no longer the one in hand.
      const bool is_elsewhere = operation > within || (operation == within && operand == c);
      term.reads |= is_elsewhere ? (part.reads & ~kHere) | bit(kWorld) : part.reads;
      term.may_fail |= part.may_fail;
      term.may_be_endless |= part.may_be_endless && (operation < either || operation > greater);
      if (part.is_word && (operation != choose || operand == a))
        fail("a quoted word is only printed, as in {cost > 9 ? 'far' : 'near'}");
    }
    term.may_be_endless |= operation > total;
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
    if (rest_.starts_with('\'') || rest_.starts_with('"')) return quotation();
    const std::string_view word = next_word();
    if (word.empty()) fail("expected a number, a name or a cell, found " + found());
    for (const Spelling& function : kFunctions) {
      if (function.text == word) return call(function);
    }
    if (word[0] > '9') return named(word);
    const Term term{constant, number(word)};
    if (rest_.substr(word.size()).starts_with('.')) return fraction(term, word.size());
    rest_.remove_prefix(word.size());
    return add_term(term);
  }

  [[nodiscard]] std::string_view next_word(std::size_t from = 0) const {
    return rest_.substr(
        0, std::find_if_not(rest_.begin() + from, rest_.end(), is_name_character) - rest_.begin());
  }

  [[nodiscard]] bool is_followed_by(std::size_t length, char character) const {
    const std::size_t next = rest_.find_first_not_of(" \t\r\n", length);
    return next < rest_.size() && rest_[next] == character;
  }

  int quotation() {
    const std::size_t end = rest_.find(rest_[0], 2);
    const bool is_indexed =
        end < rest_.size() && is_followed_by(end + 1, '[') && (allowed_ & bit(kWorld)) != 0;
    if (end != 2 && !is_indexed && !(scope_.takes_words && end < rest_.size()))
      fail("a cell is one character, as in '#'");
    const std::string_view word = rest_.substr(1, end - 1);
    if (end == 2 && !is_indexed && !scope_.cells.empty() &&
        scope_.cells.find(word[0]) == std::string_view::npos)
      fail(text::excerpt(word) + " is not among the file's cells");
    rest_.remove_prefix(end + 1);
    if (end == 2 && !is_indexed) {
      return add_term({.operation = constant,
                       .value = value_of(word[0]),
                       .is_character = value_of(word[0]) > 9});
    }
    made_.words_.push_back(text::printable(word));
    const std::int64_t number = std::ssize(made_.words_) - 1;
    return is_indexed ? indexed(letter, number)
                      : add_term({.operation = constant, .value = number, .is_word = true});
  }

  int indexed(Operation operation, std::int64_t which) {
    expect("[");
    const int term = combine(operation, conditional());
    expect("]");
    made_.terms_[term].value = which;
    made_.terms_[term].reads |= bit(kWorld);
    return term;
  }

  int call(const Spelling& function) {
    rest_.remove_prefix(function.text.size());
    expect("(");
    const int first = conditional();
    if (function.rank == 2) expect(",");
    const int second = function.rank == 2 ? conditional() : first;
    expect(")");
    return combine(function.operation, first, second);
  }

  int aggregate(std::string_view word) {
    require_readable(word, bit(kWorld));
    rest_.remove_prefix(word.size());
    expect("(");
    const Slots outside = allowed_;
    allowed_ = (allowed_ & ~(kOfTheMove | bit(kTime) | scope_.vocabulary->state)) | kHere;
    const std::string_view reader = std::exchange(reader_, word);
    const bool counts = word == kAggregates[0];
    const int value = counts ? add_term({constant, 1}) : conditional();
    const int condition = counts || accept("where") ? conditional() : add_term({constant, 1});
    allowed_ = outside;
    reader_ = reader;
    expect(")");
    return combine(word == kAggregates[2]   ? least
                   : word == kAggregates[3] ? greatest
                                            : total,
                   value, condition);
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

  void require_readable(std::string_view word, Slots reads) const {
    const Slots refused = reads & ~allowed_;
    if (refused == 0) return;
    const bool needs_place = (refused & ~kHere) == 0 && (allowed_ & bit(kWorld)) != 0;
    fail(text::excerpt(reader_) + " cannot read " + text::excerpt(word) +
         (needs_place
              ? " without a cell; give one, as in " + std::string(word == "here" ? "at" : word) +
                    "(1, 1), or go over them all, as in count(" + std::string(word) + " > 0)"
              : ""));
  }

  int slot_term(int slot) {
    return add_term({.operation = name, .value = slot, .reads = bit(slot)});
  }

  /// `from`, `to`, a piece, or a row and a column.
  std::pair<int, int> place() {
    static_cast<void>(accept(""));
    const std::string_view word = next_word();
    int slot = word == "from" ? kRow : word == "to" ? kToRow : -1;
    for (const auto& [piece, row_slot] : scope_.vocabulary->pieces)
      slot = piece == word ? row_slot : slot;
    if (slot < 0 || !is_followed_by(word.size(), ')')) {
      const int first = conditional();
      expect(",");
      return {first, conditional()};
    }
    require_readable(word, slot == kRow ? bit(kFrom) : bit(slot));
    rest_.remove_prefix(word.size());
    const int first = slot_term(slot);
    return {first, slot_term(slot + 1)};
  }

  /// A name that stands for these terms, perhaps at another place.
  int spelt_out(std::string_view word, std::span<const Term> terms,
                std::span<const std::string> words = {}) {
    const bool has_place = is_followed_by(word.size(), '(') || word == "at";
    require_readable(word,
                     has_place ? (terms.back().reads & ~kHere) | bit(kWorld) : terms.back().reads);
    rest_.remove_prefix(word.size());
    std::pair<int, int> there;
    if (has_place) {
      expect("(");
      there = place();
      expect(")");
    }
    const auto first = static_cast<int>(made_.terms_.size());
    int last = 0;
    for (Term term : terms) {
      for (int& operand : term.operands) operand += first;
      if (term.operation == letter) term.value += std::ssize(made_.words_);
      last = add_term(term);
    }
    made_.words_.insert(made_.words_.end(), words.begin(), words.end());
    return has_place ? combine(within, there.first, there.second, last) : last;
  }

  int named(std::string_view word) {
    static const Vocabulary kNone;
    const Vocabulary& vocabulary = scope_.vocabulary != nullptr ? *scope_.vocabulary : kNone;
    if (word == "true" || word == "false") {
      rest_.remove_prefix(word.size());
      return add_term({constant, word == "true" ? 1 : 0});
    }
    if (is_followed_by(word.size(), '(')) {
      if (word == "bits") return call({word, bits, 1});
      if (scope_.vocabulary != nullptr && std::ranges::count(kAggregates, word) != 0)
        return aggregate(word);
    }
    if (rest_.substr(word.size()).starts_with('.')) word = next_word(word.size() + 1);

    std::vector<std::string_view> known;
    for (int slot = 0; slot < std::ssize(scope_.names); ++slot) {
      const bool is_listed = (vocabulary.listed & bit(slot)) != 0;
      const Slots needed = is_listed ? bit(kWorld) : bit(slot);
      if ((allowed_ & needed) != 0) known.emplace_back(scope_.names[slot]);
      if (scope_.names[slot] != word) continue;
      require_readable(word, needed);
      rest_.remove_prefix(word.size());
      if (is_listed && !is_followed_by(0, '['))
        fail(text::excerpt(word) + " is in a list; say which, as in " + std::string(word) + "[1]");
      return is_listed ? indexed(item, slot) : slot_term(slot);
    }
    for (const auto& [field, formula] : vocabulary.fields) {
      if (field == word) return spelt_out(word, formula.terms_, formula.words_);
      if ((allowed_ & bit(kWorld)) != 0) known.emplace_back(field);
    }
    for (const auto& [built_in, term] : kBuiltIn) {
      if (built_in == word) return spelt_out(word, {&term, 1});
      if (term.reads != 0 && (term.reads & ~allowed_) == 0) known.push_back(built_in);
    }
    for (const auto& piece : vocabulary.pieces) {
      if (piece.first != word) continue;
      fail(text::excerpt(word) + " is a piece; read " + piece.first + ".row, " + piece.first +
           ".col or at(" + piece.first + ")");
    }
    for (const Spelling& function : kFunctions) known.push_back(function.text);
    if ((allowed_ & bit(kWorld)) != 0)
      known.insert(known.end(), kAggregates.begin(), kAggregates.end());
    fail("unknown name " + text::excerpt(word) + advice_for(word, known));
  }

  Expression& made_;
  const Node& node_;
  const Scope& scope_;
  std::size_t offset_;
  std::string_view rest_;
  Slots allowed_;
  /// What a message says is reading: the key, or the aggregate in hand.
  std::string_view reader_ = node_.key;
  int nesting_ = 0;
};

Expression::Expression(const Node& node, const Scope& scope, std::size_t offset, std::size_t length,
                       std::size_t* end) {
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
  const std::size_t read = Parser(*this, node, scope, offset).parse(end == nullptr);
  if (end != nullptr) *end = offset + read;
}

}  // namespace gridroute::language
