#include <algorithm>
#include <charconv>

#include "language/sections.hpp"
#include "text/wording.hpp"

namespace gridroute::language {
namespace {

/// In the order of RowStyle, and then lists whose cells are always quoted.
constexpr std::array<std::string_view, 6> kStyles{"packed",  "spaced", "lists",
                                                  "strings", "blank",  "quoted"};
/// In the order of List::Form.
constexpr std::array<std::string_view, 4> kForms{"lines", "items", "numbers", "letters"};

std::string_view word_at(std::string_view text) {
  return text.substr(0,
                     std::find_if_not(text.begin(), text.end(), is_name_character) - text.begin());
}

class LayoutReader {
 public:
  LayoutReader(const Node& input, Problem& problem)
      : input_(input), text_(input.text()), problem_(problem), layout_(problem.layout) {}

  void read() {
    for (std::string_view rest = text_; !rest.empty();) {
      std::string_view line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
      line = line.substr(0, line.find_last_not_of(" \t\r") + 1);
      line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
      if (word_at(line) == "map") {
        if (!map_line_.empty()) fail(line, "an input has one map");
        map_line_ = line;
      } else if (!line.empty()) {
        (map_line_.empty() ? layout_.before : layout_.after)
            .push_back(line.find(':') == std::string_view::npos ? read_line(line)
                                                                : read_list(line));
      }
      if (map_line_.empty()) above_ = layout_.written;
    }
    if (map_line_.empty()) input_.fail("'input' needs a line 'map', or 'map H W blank' for none");
    read_map_line();
  }

 private:
  [[nodiscard]] Place place_of(std::string_view part) const {
    return input_.place_at(static_cast<std::size_t>(part.data() - text_.data()));
  }
  [[noreturn]] void fail(std::string_view part, const std::string& cause) const {
    throw FileError(cause, place_of(part));
  }

  Line read_line(std::string_view rest) {
    const std::string_view whole = rest;
    Line line;
    while (!rest.empty()) {
      const std::string_view name = word_at(rest);
      if (!name.empty()) {
        line.push_back({add_name(problem_, name, place_of(name))});
        layout_.written |= bit(line.back().slot);
      } else if (std::string_view(" ,[]()").find(rest[0]) != std::string_view::npos) {
        line.push_back({.literal = rest[0]});
      } else {
        fail(rest, "a line of the input has names, spaces, commas and brackets, and nothing else");
      }
      rest.remove_prefix(std::max<std::size_t>(name.size(), 1));
    }
    if (std::none_of(whole.begin(), whole.end(), is_name_character)) {
      fail(whole, "the line names no number");
    }
    return line;
  }

  /// "N lines: r c".
  Line read_list(std::string_view line) {
    const std::string_view count = word_at(line);
    const std::size_t colon = line.find(':');
    const std::string_view form =
        line.substr(0, colon).substr(line.find_first_not_of(" \t", count.size()));
    const std::span forms(kForms);
    const auto known = std::ranges::find(forms, form);
    if (known == forms.end() || count.empty())
      fail(line, "a list is written as in 'N lines: r c', with lines, items, numbers or letters");

    List list{.form = static_cast<List::Form>(known - forms.begin())};
    list.length.slot = slot_of(problem_, count);
    if (list.length.slot < kFirstName || (problem_.vocabulary.listed & bit(list.length.slot)) != 0)
      list.length.slot = add_name(problem_, count, place_of(count));
    const Slots written = layout_.written;
    list.pattern =
        read_line(line.substr(std::min(line.find_first_not_of(" \t", colon + 1), line.size())));
    problem_.vocabulary.listed |= std::exchange(layout_.written, written) & ~written;
    for (const Piece piece : list.pattern) {
      if (piece.slot != kNoSlot) list.values.push_back({piece.slot});
    }
    if (list.form == List::Form::word && list.pattern.size() > 1)
      fail(line, "a word has one name, as in 'N letters: S'");
    if (list.form == List::Form::json && list.pattern.size() > 1 && list.pattern[0].literal != '[')
      fail(line, "an item of JSON is one number, or a list as in 'N items: [r,c]'");
    layout_.lists.push_back(std::move(list));
    return {{.list = static_cast<int>(layout_.lists.size()) - 1}};
  }

  void read_map_line() {
    std::vector<std::string_view> words;
    for (std::string_view rest = map_line_.substr(3); !rest.empty();) {
      rest.remove_prefix(rest.find_first_not_of(" \t"));
      words.push_back(rest.substr(0, rest.find_first_of(" \t")));
      rest.remove_prefix(words.back().size());
    }
    const std::span styles(kStyles);
    const auto style = words.empty() ? styles.end() : std::ranges::find(styles, words.back());
    if (style != styles.end()) {
      layout_.has_quotes = *style == kStyles.back();
      layout_.style = layout_.has_quotes ? RowStyle::json_numbers
                                         : static_cast<RowStyle>(style - styles.begin());
      words.pop_back();
    }
    for (const std::string_view word : words) {
      if (word.size() < 4 || slot_of(problem_, word) != kNoSlot) continue;
      if (const std::string advice = text::did_you_mean(word, kStyles); !advice.empty()) {
        fail(word, "unknown way to write rows " + text::excerpt(word) + advice);
      }
    }
    if (words.size() == 1 || words.size() > 3) {
      fail(words.back(),
           "write 'map', its sizes as in 'H W' or 'L H W', and then one of packed, "
           "spaced, lists, quoted, strings and blank");
    }
    const auto size_slot = [&](std::string_view name, std::string_view at, const char* usual) {
      int size = 0;
      if (std::from_chars(name.data(), name.data() + name.size(), size).ptr ==
          name.data() + name.size()) {
        if (size < 1 || size > kMaxSide) fail(at, "a size is 1 to " + std::to_string(kMaxSide));
        const int slot =
            add_slot(problem_, slot_of(problem_, usual) == kNoSlot ? usual : std::string(name));
        layout_.fixed[slot] = size;
        return slot;
      }

      int slot = slot_of(problem_, name);
      if (slot < kFirstName) slot = add_name(problem_, name, place_of(at));
      if ((((layout_.written & ~above_) | problem_.vocabulary.listed) & bit(slot)) != 0)
        fail(at, "a size must come before the map");
      return slot;
    };
    if (words.empty()) {
      layout_.rows = size_slot("H", map_line_, "H");
      layout_.cols = size_slot("W", map_line_, "W");
    } else {
      if (words.size() == 3) layout_.floors = size_slot(words[0], words[0], "L");
      layout_.rows = size_slot(words[words.size() - 2], words[words.size() - 2], "H");
      layout_.cols = size_slot(words.back(), words.back(), "W");
    }
  }

  const Node& input_;
  std::string_view text_;
  Problem& problem_;
  Layout& layout_;
  std::string_view map_line_;
  /// The numbers that are written before the map.
  Slots above_ = 0;
};

void read_cases(const Node& cases, Layout& layout) {
  const std::string& text = cases.text();
  const std::string_view until = "until ";
  if (text.starts_with(until) && text.find_first_of("0123456789") != std::string::npos) {
    layout.cases = Cases::until_closing;
    for (const char* at = &text[until.size() - 1]; at != text.data() + text.size();) {
      int number = 0;
      const char* const end = std::from_chars(at + 1, text.data() + text.size(), number).ptr;
      layout.closing += (layout.closing.empty() ? "" : " ") + std::to_string(number);
      at = end;
    }
    if (text.substr(until.size()) != layout.closing) {
      cases.fail("after 'until' come the numbers of the closing line, a space between them");
    }
  } else {
    layout.cases = cases.choice({"counted", "until the end", "until 0 0"}) == 0 ? Cases::counted
                                                                                : Cases::until_end;
  }
  if (layout.is_json()) cases.fail("an input of JSON rows holds one case");
}

}  // namespace

void read_layout(const Node& file, Problem& problem) {
  const Node* input = file.find("input");
  problem.has_input = input != nullptr;
  if (input == nullptr) {
    const Node* limits = file.find("limits");
    if (limits != nullptr) {
      for (const Node& limit : limits->table()) {
        if (limit.key != "cells") add_name(problem, limit.key, limit.key_place);
      }
    }
    for (const auto& [name, slot] : {std::pair{"H", &Layout::rows}, {"W", &Layout::cols}}) {
      const int known = slot_of(problem, name);
      problem.layout.*slot = known != kNoSlot ? known : add_name(problem, name, file.place);
    }
    return;
  }

  LayoutReader(*input, problem).read();
  Layout& layout = problem.layout;
  if (const Node* cases = file.find("cases")) read_cases(*cases, layout);
  const Slots sides = bit(layout.rows) | bit(layout.cols);
  const Slots sizes = sides | (problem.has_floors() ? bit(layout.floors) : 0);
  const bool needs_size =
      problem.has_many_cases() || problem.has_floors() || layout.style == RowStyle::blank ||
      (!layout.is_json() && !layout.after.empty()) || (layout.written & sizes) != 0;
  Slots known = layout.written;
  for (const auto& size : layout.fixed) known |= bit(size.first);
  if (needs_size && (known & sizes) != sizes) {
    input->fail("this input must give every size of the map before it; name them as in 'map H W'");
  }
  if (problem.has_floors() && ((sides & bit(layout.floors)) != 0 || layout.is_json())) {
    input->fail("floors need a number of their own, and rows that are not JSON");
  }
  if (const Node* gap = file.find("floors")) {
    layout.floor_gap = static_cast<FloorGap>(
        gap->choice({"blank line after", "blank line between", "no blank line"}));
    if (!problem.has_floors()) gap->fail("the input has no floors; give them as in 'map L H W'");
  }

  Slots lengths = sizes;
  const auto& last =
      layout.style == RowStyle::blank && layout.after.empty() ? layout.before : layout.after;
  for (List& list : layout.lists) {
    const Slots length = bit(list.length.slot);
    list.sets_length = (lengths & length) == 0;
    lengths |= length;
    const bool is_last = !last.empty() && last.back()[0].list == &list - layout.lists.data() &&
                         !problem.has_many_cases();
    if (list.form == List::Form::by_line && list.sets_length && (known & length) == 0 && !is_last)
      input->fail("only the last lines of an input may go uncounted; write " +
                  problem.names[list.length.slot] + " before them");
  }
}

}  // namespace gridroute::language
