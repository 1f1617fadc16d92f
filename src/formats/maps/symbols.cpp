#include "formats/maps/symbols.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/options.hpp"
#include "formats/plain_text.hpp"
#include "text/unicode.hpp"
#include "text/wording.hpp"

namespace gridroute::formats {
namespace {

constexpr char32_t kJoiner = 0x200D;
/// No digit, mark, or punctuation of tables, lists and drawn mazes. The first are those that could
/// least be taken for words or for source code.
constexpr std::string_view kSpares =
    "~^@?><&$!_ZYWVUTRQPONMLKJIHFDBAzyxwvutsrqponmlkjihgfedcba*%/:=";

bool is_singular(Kind kind) {
  return kind == Kind::key || kind == Kind::door || kind == Kind::portal;
}
bool is_lock(Kind kind) { return kind == Kind::key || kind == Kind::door; }
bool is_digit_value(double value) { return value >= 0 && value <= 9 && value == std::floor(value); }

bool holds(const ValueEntry& entry, double value) {
  return !entry.colour &&
         (std::isnan(value) ? std::isnan(entry.low) : value >= entry.low && value <= entry.high);
}
double width_of(const ValueEntry& entry) {
  return entry.high > entry.low ? entry.high - entry.low : 0;
}

bool has_even_lines(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const std::size_t size = take_line(text).size();
    if (size > 0 && width > 0 && size != width) return false;
    width = std::max(width, size);
  }
  return true;
}

/// In a ROS occupancy grid 0 is free, 100 is occupied, and -1 is unknown.
bool is_occupancy_grid(const Table& table) {
  bool has_hundred = false;
  for (std::size_t index = 0; index < table.numbers.size(); ++index) {
    if (table.cells[index] != kNumber) continue;
    const double number = table.numbers[index];
    if (!(number >= -1 && number <= 100 && number == std::floor(number))) return false;
    has_hundred |= number == 100;
  }
  return has_hundred && is_one_of('0', table.cells);
}

/// Whether any cell is a number above 0 other than `number`.
bool has_other_cost(const Table& table, double number) {
  for (std::size_t index = 0; index < table.cells.size(); ++index) {
    const char cell = table.cells[index];
    const double other = cell == kNumber ? table.numbers[index] : is_digit(cell) ? cell - '0' : 0;
    if (other > 0 && other != number) return true;
  }
  return false;
}

Message occupancy_advice(const Table& table, std::vector<std::string> values = {}) {
  const bool has_shades = has_other_cost(table, 100);
  values.emplace_back(has_shades ? "wall=1..100" : "wall=100");
  if (has_shades) values.emplace_back("open=0");
  return Mention{"values", std::move(values)};
}

[[noreturn]] void refuse_negative(const Table& table, std::size_t index) {
  const double number = table.numbers[index];
  const std::string value = std::isinf(number) ? "-inf" : text::decimal(number);
  throw InputError(
      value + " cannot be a cost; " +
          (is_occupancy_grid(table)
               ? "for an occupancy grid give " + occupancy_advice(table, {"solid=-1"})
               : "say what it is, as with " + core::mention("values", "wall=" + value) +
                     (number == -1
                          ? ", or give " + core::mention("format", "tiled") + " if it is no tile"
                          : "")),
      table.place_of(index));
}

[[noreturn]] void refuse_zero(const Table& table, std::size_t index) {
  const std::string number = text::decimal(table.numbers[index]);
  Message advice = core::mention("values", "wall=0") + ", or " + core::mention("values", "cost=0") +
                   " if such cells are free";
  if (!has_other_cost(table, table.numbers[index])) {
    advice = core::mention("values", "wall=" + number) +
             (number == "100" ? " for an occupancy grid, or else " +
                                    core::mention("values", "open=100") + " and a meaning to 0"
                              : ", or " + core::mention("values", "wall=0", "open=" + number));
  } else if (is_occupancy_grid(table)) {
    advice = occupancy_advice(table) + " for an occupancy grid, or else " + advice;
  }
  throw InputError("the map has both 0 and " + number + ", which is ambiguous; give " + advice,
                   table.place_of(index));
}

}  // namespace

std::string_view first_glyph(std::string_view text) {
  text::CodePoint last = text::first_code_point(text);
  std::size_t size = last.bytes;
  while (size < text.size()) {
    const text::CodePoint next = text::first_code_point(text.substr(size));
    const bool is_accent = next.value >= 0x300 && next.value <= 0x36F;
    const bool is_skin_tone = next.value >= 0x1F3FB && next.value <= 0x1F3FF;
    const bool is_keycap = next.value == 0x20E3;
    if (!is_accent && !is_skin_tone && !is_keycap && next.value != kJoiner && last.value != kJoiner)
      break;
    size += next.bytes;
    last = next;
  }
  return text.substr(0, size);
}

Symbols::Symbols(const MapOptions& options, Legend legend, std::string_view text)
    : legend_(legend) {
  const auto take = [&](std::string_view characters) {
    for (const char character : characters) {
      if (is_ascii(character)) taken_.set(static_cast<std::size_t>(character));
    }
  };
  take(text);
  // Stand-ins and the user's own characters must not meet, whichever is named first.
  Legend own = Legend::blank();
  for (const LegendEntry& entry : options.legend) {
    std::string storage;
    std::string ascii(decode_text(entry.characters, storage));
    std::erase_if(ascii, [](char byte) { return !is_ascii(byte); });
    if (!ascii.empty()) own.add(Kind::open, ascii);
  }
  const core::Meanings named(own);
  for (char character = ' '; character <= '~'; ++character) {
    if (named[character].named) take({&character, 1});
  }
  constexpr std::array<std::pair<Kind, char>, 6> kUsual{{{Kind::open, '.'},
                                                         {Kind::wall, '#'},
                                                         {Kind::solid, 'X'},
                                                         {Kind::start, 'S'},
                                                         {Kind::target, 'C'},
                                                         {Kind::goal, 'G'}}};
  for (const auto& [kind, usual] : kUsual) {
    if (!named[usual].named) of_kind_.at(static_cast<std::size_t>(kind)) = usual;
  }
  for (const bool is_optional : {false, true}) {
    const core::Meanings given(is_optional ? legend_ : Legend::blank());
    for (const LegendEntry& entry : options.legend) {
      if (entry.is_optional == is_optional) add_characters(entry, given);
    }
    std::vector<ValueEntry> values = options.values;
    std::erase_if(values, [&](const auto& entry) { return entry.is_optional != is_optional; });
    add_values(values);
  }
  tell_glyphs_apart(text);
}

std::string Symbols::name_of(char symbol) const {
  const auto found = std::ranges::find_if(
      of_glyph_, [&](const auto& entry) { return entry.second.symbol == symbol; });
  return found == of_glyph_.end() ? std::string{symbol} : text::printable(found->first);
}

char Symbols::spare() {
  for (const char symbol : kSpares) {
    if (taken_[static_cast<std::size_t>(symbol)]) continue;
    taken_.set(static_cast<std::size_t>(symbol));
    has_spares_ = true;
    return symbol;
  }
  throw LimitError("the map has too many different keys, doors and portals that are not ASCII");
}

void Symbols::name(char& symbol, Kind kind, std::string_view what) {
  if (symbol == '\0') symbol = spare();
  try {
    legend_.add(kind, {&symbol, 1});
  } catch (const InputError&) {
    throw InputError(text::excerpt(what) +
                     (kind == Kind::cost ? " is no digit, so has no cost"
                                         : " has two meanings; only a key may also be a target"));
  }
}

char Symbols::of_kind(Kind kind) {
  const auto index = static_cast<std::size_t>(kind);
  if (!named_kinds_[index]) name(of_kind_.at(index), kind, "");
  named_kinds_.set(index);
  return of_kind_.at(index);
}

void Symbols::add_ascii(const LegendEntry& entry, std::string_view characters,
                        const core::Meanings& given) {
  const Kind kind = entry.kind;
  const core::Meanings offered(Legend::blank().add(kind, characters));  // Expands the ranges.
  std::string in_order;
  for (char character = ' '; character <= '~'; ++character) {
    if (offered[character].named) in_order += character;
  }
  std::ranges::stable_sort(in_order, {}, [&](char character) { return offered[character].key; });
  if (!entry.is_optional) typed_ += in_order;
  for (const char character : in_order) {
    const core::Meaning& meaning = given[character];
    if (!meaning.named) {
      legend_.add(kind, {&character, 1});
    } else if (is_lock(kind) &&
               (meaning.key < 0 || meaning.terrain != offered[character].terrain)) {
      legend_.add(kind, std::string{spare()});  // The later keys must still open their own doors.
    }
  }
}

void Symbols::add_characters(const LegendEntry& entry, const core::Meanings& given) {
  std::string storage;
  std::string ascii;
  const auto flush = [&] {
    if (!ascii.empty()) add_ascii(entry, std::exchange(ascii, {}), given);
  };
  for (std::string_view rest = decode_text(entry.characters, storage); !rest.empty();) {
    const std::string_view glyph = first_glyph(rest);
    rest.remove_prefix(glyph.size());
    if (glyph.size() == 1) {
      ascii += glyph;
      continue;
    }
    flush();
    Glyph& stand_in = of_glyph_[std::string(glyph)];
    char& symbol = stand_in.symbol;
    stand_in.is_optional &= entry.is_optional;
    if (entry.is_optional && given[symbol].named) continue;
    // A target may yet be named as a key.
    const bool is_shared =
        !is_singular(entry.kind) && entry.kind != Kind::target && entry.kind != Kind::cost;
    if (symbol == '\0' && is_shared) symbol = of_kind(entry.kind);
    name(symbol, entry.kind, glyph);
  }
  flush();
}

void Symbols::tell_glyphs_apart(std::string_view text) {
  const auto is_free = [&](char symbol) { return !taken_[static_cast<std::size_t>(symbol)]; };
  for (auto& [glyph, stand_in] : of_glyph_) {
    stand_in.in_text = stand_in.symbol;
    if (text.find(glyph) == std::string_view::npos) continue;
    const auto shared = std::ranges::find(of_kind_, stand_in.symbol);
    if (shared != of_kind_.end() && std::ranges::any_of(kSpares, is_free)) {
      stand_in.in_text = spare();
      name(stand_in.in_text, static_cast<Kind>(shared - of_kind_.begin()), glyph);
    }
    if (!stand_in.is_optional) typed_ += stand_in.in_text;
  }
}

void Symbols::add_values(const std::vector<ValueEntry>& in_order) {
  values_.insert(values_.end(), in_order.begin(), in_order.end());
  std::ranges::stable_sort(values_.end() - std::ssize(in_order), values_.end(), {}, width_of);
  for (const ValueEntry& entry : in_order) {
    if (entry.colour) {
      char& symbol = of_colour_[*entry.colour];
      if (entry.is_optional && symbol != '\0') continue;
      if (symbol == '\0' && !is_singular(entry.kind)) symbol = of_kind(entry.kind);
      name(symbol, entry.kind, "a colour");
      continue;
    }
    for (const ValueEntry& other : in_order) {
      const bool may_share =
          other.kind == entry.kind || (std::min(other.kind, entry.kind) == Kind::target &&
                                       std::max(other.kind, entry.kind) == Kind::key);
      if (!may_share && width_of(other) == width_of(entry) && holds(other, entry.low)) {
        throw InputError(core::mention("values") +
                         " gives a number two meanings; only a key may also be a target");
      }
    }
    // The n-th key opens the n-th door, whether or not the map has them all.
    for (int nth = 0; is_lock(entry.kind) && nth <= kMaxKeys && nth <= width_of(entry); ++nth) {
      if (entry.is_optional && !entry_for(entry.low + nth)->is_optional) {
        if (entry_for(entry.low + nth)->kind != entry.kind)
          legend_.add(entry.kind, std::string{spare()});
      } else {
        own_symbol(entry.low + nth, entry.kind);
      }
    }
  }
  // Digits are characters too, also in packed rows, and for those the legend has the last word.
  const core::Meanings named(legend_);
  for (int digit = 0; digit <= 9; ++digit) {
    const ValueEntry* entry = entry_for(digit);
    const auto character = static_cast<char>('0' + digit);
    if (entry != nullptr && !named[character].named) own_symbol(digit, entry->kind);
  }
}

const ValueEntry* Symbols::entry_for(double value) const {
  const auto found =
      std::ranges::find_if(values_, [&](const ValueEntry& entry) { return holds(entry, value); });
  return found == values_.end() ? nullptr : &*found;
}

char Symbols::own_symbol(double value, Kind kind) {
  char& symbol = of_value_[value];
  if (is_digit_value(value)) symbol = static_cast<char>('0' + static_cast<int>(value));
  name(symbol, kind, text::decimal(value));
  const auto is_target = [&](const auto& entry) {
    return entry.kind == Kind::target && holds(entry, value);
  };
  if (kind == Kind::key && std::ranges::any_of(values_, is_target)) name(symbol, Kind::target, "");
  return symbol;
}

std::optional<char> Symbols::of_value(double value) {
  const ValueEntry* entry = entry_for(value);
  matches_.has_unnamed |= entry == nullptr && std::isfinite(value);
  if (entry == nullptr) return std::nullopt;
  if (!entry->is_optional) matches_.kinds[static_cast<std::size_t>(entry->kind)] = true;
  if (entry->kind == Kind::cost) return kNumber;
  if (std::isnan(value)) return of_kind(entry->kind);
  if (const auto own = of_value_.find(value); own != of_value_.end()) return own->second;
  return is_singular(entry->kind) ? own_symbol(value, entry->kind) : of_kind(entry->kind);
}

std::optional<char> Symbols::of_colour(std::uint32_t colour, int tolerance) {
  for (const ValueEntry& entry : values_) {
    if (!entry.colour) continue;
    const auto is_near = [&, named = *entry.colour](int shift) {
      return std::abs(int(colour >> shift & 255) - int(named >> shift & 255)) <= tolerance;
    };
    if (!is_near(0) || !is_near(8) || !is_near(16)) continue;
    if (!entry.is_optional) matches_.kinds[static_cast<std::size_t>(entry.kind)] = true;
    return of_colour_.at(*entry.colour);
  }
  return std::nullopt;
}

void Symbols::match_characters(const core::CharBlock& cells) {
  const auto is_used = [&](char character) {
    for (int row = 0; row < cells.rows; ++row) {
      if (is_one_of(character, {cells.row(row), static_cast<std::size_t>(cells.cols)})) return true;
    }
    return false;
  };
  matches_.has_legend_character = std::ranges::any_of(typed_, is_used);
  for (char digit = '0'; digit <= '9' && names_values(); ++digit) {
    // An unnamed 0 or 1 is the floor or the wall of most maps, and hardly the number that was
    // meant.
    const bool counts =
        entry_for(digit - '0') != nullptr || (digit > '1' && !is_one_of(digit, typed_));
    if (counts && is_used(digit)) of_value(digit - '0');
  }
}

std::string_view Symbols::in_ascii(std::string_view text, std::string& storage) const {
  if (of_glyph_.empty()) return text;
  std::string ascii;
  while (!text.empty()) {
    const std::string_view glyph = first_glyph(text);
    text.remove_prefix(glyph.size());
    const auto found = glyph.size() == 1 ? of_glyph_.end() : of_glyph_.find(glyph);
    ascii += found == of_glyph_.end() ? glyph : std::string_view(&found->second.in_text, 1);
  }
  // Among glyphs that are two columns wide, an open cell is two spaces.
  storage.clear();
  for (std::size_t at = 0; at < ascii.size(); ++at) {
    storage += ascii[at];
    if (ascii.compare(at, 2, "  ") == 0) ++at;
  }
  if (has_even_lines(ascii) || !has_even_lines(storage)) storage = std::move(ascii);
  return storage;
}

std::vector<double> Symbols::identities(const Table& table) const {
  if (table.numbers.empty() && of_glyph_.empty()) return {};
  std::array<double, 256> of_symbol{};
  of_symbol.fill(std::nan(""));
  for (const auto& [glyph, stand_in] : of_glyph_) {
    const bool is_shared = std::ranges::find(of_kind_, stand_in.in_text) != of_kind_.end();
    if (!is_shared) of_symbol.at(stand_in.in_text) = text::first_code_point(glyph).value;
  }
  std::vector<double> numbers(table.cells.size());
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    const auto cell = static_cast<unsigned char>(table.cells[index]);
    numbers[index] = cell == kNumber ? table.numbers[index] : of_symbol.at(cell);
  }
  if (std::ranges::all_of(numbers, [](double number) { return std::isnan(number); })) return {};
  return numbers;
}

void Symbols::settle_glyphs(Table& table) const {
  for (const auto& [glyph, stand_in] : of_glyph_) {
    if (stand_in.in_text != stand_in.symbol)
      std::ranges::replace(table.cells, stand_in.in_text, stand_in.symbol);
  }
}

void Symbols::round_values(Precision precision) {
  for (ValueEntry& entry : values_) {
    entry.low = rounded_to(precision, entry.low);
    entry.high = rounded_to(precision, entry.high);
  }
}

void Symbols::settle_numbers(Table& table) {
  round_values(table.precision);
  const bool has_loose_zero =
      !table.numbers.empty() && !core::Meanings(legend_)['0'].named && is_one_of('0', table.cells);
  // All names come first, so that advice is about the numbers that are left.
  for (std::size_t index = 0; index < table.numbers.size() && names_values() && !table.is_named;
       ++index) {
    char& cell = table.cells[index];
    if (cell == kNumber) cell = of_value(table.numbers[index]).value_or(kNumber);
  }
  std::optional<std::size_t> first_cost;
  for (std::size_t index = 0; index < table.numbers.size(); ++index) {
    char& cell = table.cells[index];
    double& number = table.numbers[index];
    if (cell == kNumber && number < 0) refuse_negative(table, index);
    if (cell == kNumber && !std::isfinite(number)) cell = of_kind(Kind::solid);
    if (cell != kNumber) number = std::nan("");
    if (cell == kNumber && !first_cost) first_cost = index;
  }
  const bool has_costs = first_cost.has_value();
  if (first_cost && has_loose_zero) refuse_zero(table, *first_cost);
  if (has_costs) std::ranges::replace(table.cells, kNumber, of_kind(Kind::open));
  if (!has_costs) table.numbers = {};
  // Beside other costs, a 1 is no wall.
  if (has_costs && !core::Meanings(legend_)['1'].named) legend_.add(Kind::cost, "1");
}

}  // namespace gridroute::formats
