// Finding the map in JSON or source code. Every list and every string of several lines is a
// candidate, and no value beside the map that would change the answer is dropped.
#include <algorithm>
#include <memory>
#include <utility>

#include "core/options.hpp"
#include "formats/maps/text/ends.hpp"
#include "formats/maps/text/layouts.hpp"
#include "formats/maps/text/lists.hpp"
#include "formats/maps/text/strings.hpp"
#include "text/wording.hpp"

namespace gridroute::formats {
namespace {

Message stray_number() {
  return "a number outside the map's list; give " + core::mention("problem") +
         " for a judge's input, or " + core::mention("breaks") + " if it counts breaks";
}

/// The words of a name that is the size of something other than the map.
constexpr std::string_view kOtherSizes = " tile cell screen window canvas px ";

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, in_lower_case(name)) != names.end();
}

/// A number, a list or a string of lines, as the code has it.
struct Value {
  enum class Sort : std::uint8_t { number, pair, list, string, type };

  Sort sort = Sort::number;
  std::string_view name{};
  const char* at = nullptr;
  const char* end = nullptr;
  std::string text{};
};

/// What a run of opening brackets holds first.
struct Leaf {
  int depth = 0;
  /// Some bracket has words before it, as in `listOf(`.
  bool is_made = false;
  /// A number or a string.
  bool is_literal = false;
  bool is_character = false;
  /// It is given a value.
  bool is_key = false;
  bool has_lines = false;
};

bool has_line_ends(std::string_view content) {
  return is_one_of('\n', content) || content.find("\\n") != std::string_view::npos;
}

Leaf leaf_of(std::string_view text, std::string_view rest) {
  Leaf leaf;
  for (; !rest.empty() && is_opener(rest[0]); ++leaf.depth) {
    require_shallow(leaf.depth + 1);
    rest = without_blanks(rest.substr(1), true);
    leaf.is_made |= maker_length(rest) > 0;
    rest.remove_prefix(maker_length(rest));
  }
  if (rest.empty() || is_closer(rest[0])) return leaf;
  const std::optional<Quoted> quoted =
      is_quote(rest[0]) ? string_at(text, rest.data()) : std::nullopt;
  const std::string_view word(rest.begin(), std::ranges::find_if_not(rest, is_name_character));
  const std::string_view after =
      without_blanks({quoted ? quoted->end : end_of(word), end_of(text)}, true);
  leaf.is_literal = is_one_of(rest[0], "\"'-") || is_digit(rest[0]) || real_number(word);
  leaf.is_character = word.size() < 2;
  leaf.is_key = after.starts_with(':') || after.starts_with('=');
  leaf.has_lines = quoted && (has_line_ends(quoted->content) || after.starts_with('+'));
  return leaf;
}

/// A cursor over the values of a text. Whoever takes a list says where it ends.
class ValueFinder {
 public:
  ValueFinder(const Lines& lines, std::size_t most_bytes)
      : lines_(lines),
        at_(lines.rest().data()),
        end_(end_of(lines.text())),
        limit_(at_ + std::min(most_bytes, lines.rest().size())) {}

  /// Nothing at the end, or at a line that is a row of cells.
  std::optional<Value> next() {
    while (at_ < limit_) {
      if (std::exchange(starts_line_, false) && !begin_line()) return std::nullopt;
      if (std::optional<Value> value = take_token()) {
        value->name = std::exchange(name_, {});
        has_value_ |= value->sort != Value::Sort::number;
        in_code_ &= value->sort == Value::Sort::number;
        last_ = '0';
        return value;
      }
    }
    return std::nullopt;
  }

  void resume(const char* at) { at_ = at; }
  /// Goes on as if it were a part of a title.
  void pass_over(const Value& value) {
    at_ = value.at + 1;
    has_value_ = false;
    in_code_ = true;
  }
  [[nodiscard]] const char* row() const { return row_; }
  /// The names of starts and goals that were given a value, of whatever sort.
  [[nodiscard]] const std::vector<std::string_view>& end_names() const { return end_names_; }

 private:
  static constexpr char kWord = 'a';
  static constexpr char kMaker = 'm';

  [[nodiscard]] std::string_view rest() const { return {at_, end_}; }
  [[nodiscard]] bool follows_name() const { return last_ == kWord || last_ == ']'; }
  [[nodiscard]] bool awaits_value() const { return last_ == '=' || last_ == ':'; }

  bool begin_line() {
    const Alphabet& alphabet = lines_.alphabet();
    std::string_view ahead = rest().substr(0, kMaxLeadBytes);
    const std::string_view line = trim(take_line(ahead));
    if (is_code_fence(line, alphabet)) at_ = end_of(line);
    const auto is_cell = [&](char c) { return c != ' ' && (alphabet.is_cell(c) || is_digit(c)); };
    const auto may_be_in_row = [&](char c) { return is_cell(c) || is_one_of(c, " \t,;\"'-"); };
    const bool is_row =
        std::ranges::all_of(line, may_be_in_row) && std::ranges::any_of(line, is_cell);
    const bool is_value = (awaits_value() && is_row && is_quote(line[0])) ||
                          (has_value_ && is_row && (line[0] == '#' || is_digit(line[0])));
    if (is_row && !is_value) row_ = line.data();
    return !is_row || is_value;
  }

  std::optional<Value> take_token() {
    const char first = *at_;
    if (const std::size_t comment = comment_length(rest())) {
      at_ += comment;
    } else if (is_quote(first) || first == '`') {
      return take_string();
    } else if (is_opener(first)) {
      return take_bracket();
    } else if (is_name_character(first) || first == '-') {
      return take_word();
    } else {
      ++at_;
      const bool ends_statement = first == '\n' ? !awaits_value() && last_ != '(' : first == ';';
      if (ends_statement || first == ',') name_ = {};
      if (ends_statement) in_code_ = false;
      if (first == '=' || first == ':') take_name();
      starts_line_ = first == '\n';
      if (ends_statement || !is_space(first)) last_ = first;
    }
    return std::nullopt;
  }

  void take_name() {
    // What a judge's page shows after the input.
    if (has_value_ && is_among(word_, {"output", "explanation"})) at_ = limit_;
    const bool follows_word = follows_name() || last_ == '"';
    if (follows_word && !rest().starts_with('=') && names_end(word_)) end_names_.push_back(word_);
    if (name_.empty() || is_among(name_, {"input"})) name_ = word_;
  }

  std::optional<Value> take_word() {
    const char* const start = at_;
    at_ = std::find_if_not(at_ + 1, end_, is_name_character);
    const std::string_view word(start, at_);
    const bool is_value = awaits_value() || (has_value_ && !in_code_);
    if (is_value && real_number(word) && !is_letter(word[0])) return Value{.at = start, .end = at_};
    if (word == "r" && rest().starts_with("#\"")) ++at_;
    word_ = word;
    in_code_ = true;
    last_ = word == "return" ? ',' : maker_length({start, end_}) > 0 ? kMaker : kWord;
    return std::nullopt;
  }

  std::optional<Value> take_string() {
    const char* const start = at_;
    const bool is_given = awaits_value() || !name_.empty() || last_ == '(';
    const std::string_view before(lines_.text().data(), at_);
    const bool is_assigned =
        !name_.empty() && (last_ == '=' || before.ends_with('@') || before.ends_with('R'));
    // An apostrophe.
    const bool is_in_word =
        *at_ == '\'' && last_ == kWord && is_letter(at_[-1]) && word_.size() > 1;
    const std::optional<Quoted> quoted =
        is_in_word ? std::nullopt : string_at(lines_.text(), at_, is_assigned);
    at_ = quoted ? quoted->end : at_ + 1;
    if (!quoted) {
      // Each may have cost a look at the whole text.
      if (++unclosed_ > kMaxNesting) lines_.fail(start, "too many strings are never closed");
      return std::nullopt;
    }
    if (is_given || has_line_ends(quoted->content)) {
      StringText text = lines_of(lines_.text(), *quoted);
      at_ = text.end;
      if (!text.text.empty())
        return Value{Value::Sort::string, {}, start, at_, std::move(text.text)};
    }
    word_ = quoted->content;
    last_ = '"';
    return std::nullopt;
  }

  /// Whether the bracket here opens a list of cells or rows, and no call, index, block or object.
  [[nodiscard]] bool opens_list(const Leaf& leaf) const {
    if (leaf.is_key || lines_.alphabet().is_cell(*at_)) return false;
    const bool is_nested = leaf.depth > 1 && !leaf.is_made;
    if (*at_ == '[') {
      // A title may have brackets too.
      const bool may_be_value =
          has_value_ || last_ == '\0' || last_ == kMaker || is_one_of(last_, "\n;=:({!&");
      if (leaf.depth == 1)
        return may_be_value && !follows_name() && (leaf.is_literal || leaf.is_character);
      return leaf.is_literal || is_nested;
    }
    // One level more is a wrapper, as in np.array([[0]]).
    if (leaf.depth > 2 || (last_ == kMaker && is_nested)) return false;
    if (*at_ == '{') return leaf.is_literal || is_nested;
    return !follows_name() && !leaf.has_lines &&
           (leaf.is_literal || (is_nested && leaf.is_character));
  }

  std::optional<Value> take_bracket() {
    const Leaf leaf = leaf_of(lines_.text(), rest());
    const std::string_view near = rest().substr(0, 40);
    if (opens_list(leaf)) {
      // Round or curly brackets on one short line hold a place, or a part of a title.
      const std::size_t closer = near.find_first_of(")}");
      const bool has_strings =
          near.size() > 1 && is_quote(near[1]) &&
          (near.find(',') < closer || near.find_first_of("\"'", 2) + 1 != closer);
      const bool is_pair = *at_ != '[' && leaf.depth == 1 && last_ != kMaker &&
                           closer < near.find('\n') && !has_strings;
      return Value{is_pair ? Value::Sort::pair : Value::Sort::list, {}, at_, at_};
    }
    // An index or a size, as in a[3], is no value.
    const bool is_index = *at_ == '[' && follows_name() && is_one_of(']', near);
    if (*at_ == '{' && leaf.is_key) name_ = {};
    at_ += is_index ? near.find(']') + 1 : 1;
    last_ = at_[-1];
    in_code_ |= !leaf.is_key;
    return std::nullopt;
  }

  const Lines& lines_;
  const char* at_;
  const char* end_;
  const char* limit_;
  const char* row_ = nullptr;
  /// The last word or string, and the one that the next value will be given to.
  std::string_view word_;
  std::string_view name_;
  std::vector<std::string_view> end_names_;
  /// The last character that counts, or kWord, or kMaker.
  char last_ = '\0';
  int unclosed_ = 0;
  bool starts_line_ = true;
  bool has_value_ = false;
  /// A word has been met in this statement, so a number is a part of the program.
  bool in_code_ = false;
};

/// Past the bracket that closes the one at the start of `text`, and past the lists that follow as
/// its further rows.
const char* end_of_brackets(std::string_view text) {
  std::int64_t depth = 0;
  for (const char& character : text) {
    depth += int{is_opener(character)} - int{is_closer(character)};
    if (depth != 0 || !is_closer(character)) continue;
    const std::string_view rest(&character + 1, end_of(text));
    const std::size_t next = rest.find_first_not_of(" \t\r\n,");
    if (next == std::string_view::npos || rest[next] != '[') return rest.data();
  }
  return end_of(text);
}

struct Candidate {
  Value value;
  List list{};
  std::optional<InputError> fault{};
  /// How many of its characters are cells other than letters.
  std::size_t weight = 0;

  /// Pairs are more often steps or places.
  [[nodiscard]] bool is_narrow() const { return list.table.cols == 1 || list.table.cols == 2; }
  [[nodiscard]] bool may_be_map() const {
    return value.sort == Value::Sort::list || value.sort == Value::Sort::string;
  }
};

class CodeReader {
 public:
  CodeReader(const Lines& lines, const MapOptions& options, Notes& notes)
      : lines_(lines), options_(options), notes_(notes) {}

  Table read(bool has_header, std::vector<Number>* extras) {
    gather();
    Candidate& map = best_candidate(extras != nullptr);
    if (map.fault) throw InputError(*map.fault);
    if (map.value.sort == Value::Sort::string) {
      map.list.table = read_string(map.value, has_header);
    } else if (options_.skip_columns > 0U) {
      throw InputError(core::mention("skip-columns") + " does not apply to a list");
    } else if (options_.format == Format::sized && !has_header) {
      throw InputError(core::mention("format", "sized") +
                       " does not apply to a list with no size above it");
    }
    if (extras != nullptr) {
      collect_numbers(map, *extras);
    } else {
      if (map.list.is_flat) apply_width(map.list);
      account_for_others(map);
    }
    if (map.list.unevenness) throw InputError(*map.list.unevenness);
    return std::move(map.list.table);
  }

 private:
  void gather() {
    ValueFinder finder(lines_, std::string_view::npos);
    while (std::optional<Value> value = finder.next()) {
      if (candidates_.size() == kMaxValuesInCode) {
        throw LimitError("the code has more than " + std::to_string(kMaxValuesInCode) +
                         " values; keep only the map");
      }
      Candidate& candidate = candidates_.emplace_back(Candidate{std::move(*value)});
      Value& found = candidate.value;
      if (found.end == found.at) {
        try {
          candidate.list = read_list(lines_, found.at);
          found.end = candidate.list.end;
        } catch (const InputError& error) {
          candidate.fault = error;
          found.end = end_of_brackets({found.at, end_of(lines_.text())});
        }
        finder.resume(found.end);
        // It was a type, as in Rust's `g: [[u8; 3]; 2] = `.
        const bool is_type = without_blanks({found.end, end_of(lines_.text())}).starts_with('=');
        if (is_type) found.sort = Value::Sort::type;
      }
    }
    end_names_ = finder.end_names();
    if (finder.row() != nullptr && !candidates_.empty()) {
      lines_.fail(finder.row(), "a row outside the map's list");
    }
  }

  void weigh(Candidate& candidate) const {
    const std::string_view cells = candidate.list.table.rows > 0
                                       ? std::string_view(candidate.list.table.cells)
                                       : std::string_view(candidate.value.at, candidate.value.end);
    candidate.weight = std::ranges::count_if(cells, [&](char cell) {
      return cell == kNumber || is_digit(cell) ||
             (lines_.alphabet().is_cell(cell) && (!is_letter(cell) || is_upper(cell)));
    });
  }

  Candidate& best_candidate(bool expects_numbers) {
    if (options_.layers.size() > 1)
      throw InputError("one list is the map, so give " + core::mention("layer") + " only once");
    std::vector<Candidate*> maps;
    for (Candidate& candidate : candidates_) {
      const bool is_wanted = options_.layers.empty() || options_.layers[0] == candidate.value.name;
      if (candidate.may_be_map() && is_wanted) maps.push_back(&candidate);
    }
    if (maps.empty()) {
      lines_.fail(trim(lines_.rest()).data(),
                  options_.layers.empty()
                      ? "expected a list of rows, such as [[0,1],[0,0]]"
                      : "no list is called " + text::excerpt(options_.layers[0]));
    }
    if (maps.size() == 1) return *maps[0];
    // The numbers of a problem may be lists too, and larger than a tiny map.
    for (Candidate* candidate : maps) {
      const std::string_view text(candidate->value.at, candidate->value.end);
      if (expects_numbers && leaf_of(lines_.text(), text).depth > 1) return *candidate;
    }
    for (Candidate* candidate : maps) weigh(*candidate);
    return **std::ranges::max_element(maps, {}, [](const Candidate* one) {
      const bool has_rows = one->list.table.rows > 1 || one->value.sort == Value::Sort::string;
      return has_rows && !one->is_narrow() ? 8 * one->weight : one->weight;
    });
  }

  [[nodiscard]] Table read_string(const Value& value, bool has_header) const {
    const auto text = std::make_shared<const std::string>(value.text);
    Lines inner(*text, lines_.alphabet());
    const bool is_told =
        options_.format != Format::json && !(options_.format == Format::sized && has_header);
    Table table = read_text(inner,
                            {.format = is_told ? options_.format : Format::text,
                             .skip_columns = options_.skip_columns,
                             .has_breaks = options_.has_breaks},
                            notes_, true);
    table.locate = [text, locate = table.locate](Cell cell) { return locate(cell); };
    table.layout += ", in a string";
    return table;
  }

  /// The whole numbers beside the map, with those of a goal last.
  void collect_numbers(const Candidate& map, std::vector<Number>& extras) {
    for (const bool goals : {false, true}) {
      for (const Candidate& other : candidates_) {
        const Value& value = other.value;
        const bool is_goal = is_among(value.name, {"destination", "goal", "end", "target"});
        if (&other == &map || is_goal != goals) continue;
        for (std::string_view rest(value.at, value.end); !rest.empty();) {
          const std::string_view word = take_word(rest, " \t\r\n,[](){}");
          const std::optional<std::int64_t> number = whole_number(word);
          if (!number && !word.empty()) {
            lines_.fail(word.data(),
                        "unexpected " + text::excerpt(word) + " outside the map's list");
          }
          if (number) extras.push_back({*number, word.data()});
        }
      }
    }
  }

  [[nodiscard]] static std::optional<std::int64_t> number_of(const Value& value) {
    return value.sort == Value::Sort::number ? whole_number({value.at, value.end}) : std::nullopt;
  }
  [[nodiscard]] static bool is_width(std::string_view name) {
    return has_word(name, " width w cols columns ncols ") && !has_word(name, kOtherSizes);
  }
  [[nodiscard]] static bool is_height(std::string_view name) {
    return has_word(name, " height h rows nrows ") && !has_word(name, kOtherSizes);
  }

  /// Gives a flat list the size that stands beside it. One that does not fit may be in pixels, but
  /// then only the list's own lines can show its rows.
  void apply_width(List& list) const {
    const std::int64_t cells = std::ssize(list.table.cells);
    std::int64_t width = 0;
    std::int64_t height = 0;
    const char* unexplained = nullptr;
    for (const Candidate& other : candidates_) {
      const std::int64_t number = number_of(other.value).value_or(0);
      if (number < 1) continue;
      if (is_width(other.value.name)) {
        width = number;
      } else if (is_height(other.value.name)) {
        height = number;
      } else if (number == 1 || cells % number != 0 || number == cells) {
        continue;
      }
      unexplained = other.value.at;
    }
    if (width == 0 && height > 0) width = cells / height;
    if (width > 0 && cells % width == 0 && (height == 0 || cells / width == height)) {
      if (width != list.table.cols || list.unevenness) reshape(list, width);
    } else if (unexplained != nullptr && list.table.rows == 1 && !list.unevenness) {
      lines_.fail(unexplained,
                  "this may be a size of the list of " + text::counted(cells, "cell") +
                      "; write its rows on lines of their own, or its width as width = N");
    }
  }

  void account_for_others(Candidate& map) {
    Table& table = map.list.table;
    for (const std::string_view name : end_names_) {
      const bool is_in_map = name.data() == map.value.name.data();
      if (!is_in_map) record_named_end(lines_, name, table);
    }
    std::string ignored;
    for (const Candidate& other : candidates_) {
      if (&other == &map || other.value.sort == Value::Sort::type) continue;
      const Value& value = other.value;
      const Table& rival = other.list.table;
      const bool is_rival = options_.layers.empty() && other.may_be_map() &&
                            2 * other.weight > rival.cells.size() &&
                            (value.sort == Value::Sort::string ? 2 * other.weight > map.weight
                             : rival.cols == table.cols        ? rival.rows > 1 || table.rows == 1
                                                        : rival.rows > 1 && !other.is_narrow());
      if (is_rival) refuse_second_map(map.value, value);
      const std::optional<std::int64_t> number = number_of(value);
      const bool may_be_rule = value.name.empty() || has_word(value.name, " k breaks ");
      if (value.sort == Value::Sort::number && may_be_rule && !options_.has_breaks)
        lines_.fail(value.at, stray_number());
      if (!names_end(value.name) && rival.cells.size() == 2)
        record_unnamed_end(lines_, {value.at, value.end}, !value.name.empty(), table);
      const bool is_side = is_among(value.name, {"n", "m", "size"});
      const bool is_size = (number == table.cols && (is_side || is_width(value.name))) ||
                           (number == table.rows && (is_side || is_height(value.name)));
      constexpr std::size_t kLongestNote = 80;
      if (is_size || value.sort == Value::Sort::string || ignored.size() > kLongestNote) continue;
      ignored +=
          (ignored.empty() ? "" : ", ") +
          text::excerpt(value.name.empty() ? std::string_view(value.at, value.end) : value.name);
    }
    if (!ignored.empty()) notes_.push_back("ignored " + ignored + " beside the map");
  }

  [[noreturn]] void refuse_second_map(const Value& map, const Value& other) const {
    const Value* first = map.at < other.at ? &map : &other;
    const Value* second = map.at < other.at ? &other : &map;
    if (first->name.empty() || second->name.empty() || first->name == second->name) {
      lines_.fail(second->at, "a second map; keep only one");
    }
    lines_.fail(second->at, "the map could be " + text::excerpt(first->name) + " or " +
                                text::excerpt(second->name) + "; name it with " +
                                core::mention("layer"));
  }

  const Lines& lines_;
  const MapOptions& options_;
  Notes& notes_;
  std::vector<Candidate> candidates_;
  std::vector<std::string_view> end_names_;
};

}  // namespace

bool starts_code(const Lines& lines) {
  ValueFinder finder(lines, kMaxLeadBytes);
  while (const std::optional<Value> value = finder.next()) {
    if (value->sort == Value::Sort::list || value->sort == Value::Sort::string) return true;
    if (value->sort == Value::Sort::pair) finder.pass_over(*value);
  }
  return false;
}

Table read_code(Lines& lines, const std::optional<SizeHeader>& header, const MapOptions& options,
                Notes& notes, std::vector<Number>* extras) {
  Table table = CodeReader(lines, options, notes).read(header.has_value(), extras);
  lines.skip_all();
  if (header) require_header_agrees(lines, table, *header);
  return table;
}

}  // namespace gridroute::formats
