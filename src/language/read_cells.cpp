#include <algorithm>

#include "language/sections.hpp"
#include "text/wording.hpp"

namespace gridroute::language {
namespace {

/// Those of Kind, in its order, and then the kinds that only a problem has.
constexpr std::array<std::string_view, 19> kKeys{
    "open", "cost", "wall",  "solid",  "start", "target", "goal",    "key",   "door",  "up",
    "down", "left", "right", "portal", "ends",  "hazard", "shelter", "opens", "closes"};
constexpr std::int64_t kLargestCell = 1'000'000'000'000;

bool holds(std::string_view characters, char character) {
  return characters.find(character) != std::string_view::npos;
}

/// The numbers that generated inputs take from a range: the first ten, ever larger ones, and the
/// last two.
std::vector<std::int64_t> samples_of(WideRange range) {
  std::vector<std::int64_t> samples;
  for (std::int64_t rise = 0; range.min + rise < range.max - 1; rise += rise < 10 ? 1 : 2 * rise) {
    samples.push_back(range.min + rise);
  }
  for (std::int64_t digit = 0; digit <= 10; ++digit) samples.push_back(digit);
  samples.insert(samples.end(), {range.max - 1, range.max});
  std::erase_if(samples, [&](std::int64_t number) { return !range.contains(number); });
  std::sort(samples.begin(), samples.end());
  samples.erase(std::unique(samples.begin(), samples.end()), samples.end());
  return samples;
}

class CellsReader {
 public:
  CellsReader(const Node& table, Problem& problem) : table_(table), cells_(problem.cells) {
    // A number that has a meaning of its own is taken out of a range.
    for (const bool ranges : {false, true}) {
      for (const Node& entry : table.table(kKeys)) {
        if ((entry.type == Node::Type::list) == ranges && entry.key != "shelter") read(entry);
      }
    }
    if (const Node* shelter = table.find("shelter")) {
      cells_.shelters = characters_of(*shelter);
      for (const char cell : cells_.shelters) {
        if (!holds(cells_.all, cell)) add(*shelter, Kind::open, {cell});
      }
    }
    if (!cells_.numerals.empty()) require_numbers(problem);
  }

  void sort_out(const Node* counts, bool in_order) {
    if (counts != nullptr) {
      for (const Node& count : counts->table()) read_count(count);
    }
    const std::string blocking = of_kind(Kind::wall) + of_kind(Kind::solid);
    const std::string doors = of_kind(Kind::door);
    if (blocking.empty() && doors.size() == 1) {
      std::erase_if(cells_.marks, [](const Mark& mark) {
        return mark.kind == Kind::door && mark.count.min == 0 && mark.count.max == kAnyNumber;
      });
    }
    std::string marked;
    for (const Mark& mark : cells_.marks) marked += mark.characters;
    for (const char cell : cells_.all) {
      if (!holds(marked, cell) && !holds(blocking + doors, cell)) cells_.open += cell;
    }
    if (cells_.open.empty()) table_.fail("'cells' needs some floor, as in open = \".\"");
    cells_.ground = cells_.open;
    for (const char cell : blocking + doors) {
      if (!holds(marked, cell)) cells_.ground += cell;
    }
    if (cells_.ground != cells_.open) cells_.wall = cells_.ground[cells_.open.size()];
    cells_.all = cells_.ground + marked;
    if (in_order) put_in_order(doors);
  }

 private:
  [[nodiscard]] std::string of_kind(Kind kind) const {
    std::string characters;
    for (const auto& entry : cells_.kinds) characters += entry.first == kind ? entry.second : "";
    return characters;
  }

  char numeral_for(const Node& node, std::int64_t number) {
    if (number >= 0 && number <= 9) return static_cast<char>('0' + number);
    for (const auto& [letter, known] : cells_.numerals) {
      if (known == number) return letter;
    }
    const std::size_t used = cells_.numerals.size();
    if (used == 52) node.fail("the file gives too many numbers a meaning");
    return cells_.numerals.emplace_back(used < 26 ? 'a' + used : 'A' + used - 26, number).first;
  }

  std::string characters_of(const Node& entry) {
    if (entry.type == Node::Type::integer) {
      return {numeral_for(entry, entry.integer(-kLargestCell, kLargestCell))};
    }
    if (entry.type != Node::Type::list) {
      if (entry.text().find_first_not_of("0123456789-") != std::string::npos ||
          holds(characters_in(entry, entry.text()), '-')) {
        lettered_ = &entry;
      }
      return characters_in(entry, entry.text());
    }
    const std::int64_t least =
        entry.pair()[0].integer(entry.key == "open" ? -kLargestCell : 0, kLargestCell);
    const WideRange range{least, entry.pair()[1].integer(least, kLargestCell)};
    std::string characters;
    for (const std::int64_t number : samples_of(range)) {
      if (const char cell = numeral_for(entry, number); !holds(cells_.all, cell))
        characters += cell;
    }
    if (range.min < 0 || range.max > 9) cells_.wide = range;
    if (characters.empty()) entry.fail("every number of the range has another meaning");
    return characters;
  }

  void read(const Node& entry) {
    const std::string& key = entry.key;
    const Measure measure = key == "cost"     ? Measure::cost
                            : key == "opens"  ? Measure::opens
                            : key == "closes" ? Measure::closes
                                              : Measure::none;
    const bool is_range = entry.type == Node::Type::list;
    if (is_range && measure == Measure::none && key != "open") {
      entry.fail("only open, cost, opens and closes take a range of numbers");
    }
    const std::string characters = characters_of(entry);
    if (measure != Measure::none || is_range) {
      if (!cells_.measured.empty()) entry.fail("the numbers in cells have a meaning already");
      if (lettered_ == &entry || cells_.number_of(characters[0]) < (is_range ? -kLargestCell : 0)) {
        entry.fail(text::excerpt(key) + " takes digits, or a range as in [0, 1000]");
      }
      cells_.measure = measure;
      cells_.measured = characters;
    }
    const auto index = std::find(kKeys.begin(), kKeys.end(), key) - kKeys.begin();
    Kind kind = index <= static_cast<int>(Kind::portal) ? static_cast<Kind>(index) : Kind::open;
    if (key == "ends") kind = Kind::start;
    // The legend's costs are digits.
    if (kind == Kind::cost && characters.find_first_not_of("0123456789") != std::string::npos)
      kind = Kind::open;
    add(entry, kind, characters);

    if (key == "hazard") cells_.hazards = characters;
    if (key == "ends") cells_.marks_both_ends = true;
    if (kind == Kind::start || kind == Kind::goal) {
      if (cells_.marks_both_ends && (table_.find("start") || table_.find("goal"))) {
        entry.fail("'ends' marks both the start and the goal");
      }
      const int count = key == "ends" ? 2 : 1;
      cells_.marks.push_back({characters, kind, {count, count}});
    } else if (kind == Kind::target || kind == Kind::key || kind == Kind::door ||
               kind == Kind::portal || key == "hazard") {
      add_countless_mark(entry, kind, characters);
    }
  }

  void add_countless_mark(const Node& entry, Kind kind, const std::string& characters) {
    for (Mark& mark : cells_.marks) {
      if (mark.characters.find_first_of(characters) == std::string::npos) continue;
      if (mark.characters != characters) entry.fail("either all the keys are targets, or none is");
      mark.kind = Kind::target;
      return;
    }
    cells_.marks.push_back({characters, kind, {0, kAnyNumber}});
  }

  void add(const Node& entry, Kind kind, const std::string& characters) {
    for (const char cell : characters) {
      const bool is_known = holds(cells_.all, cell);
      const bool is_prize = (kind == Kind::key && holds(of_kind(Kind::target), cell)) ||
                            (kind == Kind::target && holds(of_kind(Kind::key), cell));
      if (is_known && !is_prize) {
        entry.fail(text::excerpt({&cell, 1}) +
                   " has two meanings; only a key may also be a target");
      }
      if (!is_known) cells_.all += cell;
      cells_.legend.add(kind, {&cell, 1});
    }
    cells_.kinds.emplace_back(kind, characters);
  }

  void require_numbers(const Problem& problem) const {
    if (lettered_ != nullptr)
      lettered_->fail("where a cell is a number past 0 to 9, all are numbers");
    const RowStyle style = problem.layout.style;
    if (problem.has_input && style != RowStyle::spaced &&
        (style != RowStyle::json_numbers || problem.layout.has_quotes)) {
      table_.fail("numbers past 0 to 9 need rows that are 'spaced' or 'lists'");
    }
  }

  void read_count(const Node& count) {
    const std::string characters = characters_in(count, count.key);
    const Range range = read_range(count, 0, kAnyNumber);
    for (Mark& mark : cells_.marks) {
      if (mark.characters.find_first_of(characters) == std::string::npos) continue;
      if (mark.characters != characters || (mark.kind == Kind::start && cells_.marks_both_ends)) {
        throw FileError(mark.characters != characters
                            ? "count all of " + text::excerpt(mark.characters) + " together"
                            : "a route has two ends",
                        count.key_place);
      }
      mark.count = range;
      return;
    }
    if (characters.find_first_not_of(cells_.all) != std::string::npos) {
      throw FileError(text::excerpt(count.key) + " is not among the file's cells", count.key_place);
    }
    cells_.marks.push_back({characters, Kind::open, range});
  }

  void put_in_order(const std::string& doors) {
    bool is_paired = false;
    for (Mark& mark : cells_.marks) {
      if ((mark.kind != Kind::target && mark.kind != Kind::key) || mark.characters.size() == 1)
        continue;
      mark.in_order = true;
      mark.count.max = std::min(mark.count.max, static_cast<int>(mark.characters.size()));
      mark.count.min = std::min(mark.count.min, mark.count.max);
      if (mark.characters != of_kind(Kind::key) || doors.size() != mark.characters.size()) continue;
      mark.doors = doors;
      is_paired = true;
    }
    if (is_paired) std::erase_if(cells_.marks, [](const Mark& m) { return m.kind == Kind::door; });
  }

  const Node& table_;
  Cells& cells_;
  /// An entry that has characters other than digits.
  const Node* lettered_ = nullptr;
};

}  // namespace

std::string characters_in(const Node& node, std::string_view text) {
  const auto sort_of = [](char cell) {
    return is_name_character(cell) && cell != '_' ? 1 + (cell >= 'A') + (cell >= 'a') : 0;
  };
  std::string characters;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char first = text[at];
    if (first <= ' ' || first > '~') node.fail("a cell is a visible ASCII character");
    if (at + 2 < text.size() && text[at + 1] == '-' && sort_of(first) != 0 &&
        sort_of(first) == sort_of(text[at + 2])) {
      at += 2;
    }
    if (text[at] < first) node.fail("a range of characters runs backwards");
    for (char cell = first; cell <= text[at]; ++cell) characters += cell;
  }
  if (characters.empty()) node.fail(text::excerpt(node.key) + " needs at least one character");
  return characters;
}

void read_cells(const Node& file, bool in_order, Problem& problem) {
  const Node* table = file.find("cells");
  const bool is_blank = problem.layout.style == RowStyle::blank;
  if (table != nullptr && is_blank && file.find("paint") == nullptr)
    table->fail("a blank map has no cells to describe");
  if (table != nullptr || (problem.has_input && !is_blank) || file.find("counts") != nullptr) {
    CellsReader(file.get("cells"), problem).sort_out(file.find("counts"), in_order);
    const bool has_letters = problem.cells.numerals.empty() &&
                             problem.cells.all.find_first_not_of("0123456789") != std::string::npos;
    problem.layout.has_quotes |= has_letters && problem.layout.style == RowStyle::json_numbers;
    return;
  }
  if (!is_blank) return;
  Cells& cells = problem.cells;
  cells.all = cells.ground = cells.open = ".";
  cells.legend.add(Kind::open, ".");
}

}  // namespace gridroute::language
