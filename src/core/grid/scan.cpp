#include "core/scan.hpp"

#include <algorithm>
#include <bitset>
#include <cstring>
#include <optional>
#include <string_view>

#include "core/meanings.hpp"
#include "core/options.hpp"
#include "grid/pack_band.hpp"
#include "grid/planes.hpp"

namespace gridroute::core {
namespace {

using namespace detail;

template <class Predicate>
std::optional<Cell> find_character(const CharBlock& block, Predicate matches) {
  for (int row = 0; row < block.rows; ++row) {
    const char* const begin = block.row(row);
    const char* const found = std::find_if(begin, begin + block.cols, matches);
    if (found != begin + block.cols) return Cell{row, static_cast<int>(found - begin)};
  }
  return std::nullopt;
}

bool uses_character(const CharBlock& block, char character) {
  for (int row = 0; row < block.rows; ++row) {
    if (std::memchr(block.row(row), character, static_cast<std::size_t>(block.cols)) != nullptr) {
      return true;
    }
  }
  return false;
}

/// The likeliest character for plain cells of this terrain; those take the vector path.
std::optional<char> usual_character(const Meanings& meanings, Terrain terrain) {
  const auto fits = [&](char c) {
    return meanings[c].is_plain() && meanings[c].terrain == terrain;
  };
  for (const char character : std::string_view(".#01")) {
    if (fits(character)) return character;
  }
  for (char character = ' '; character <= '~'; ++character) {
    if (fits(character)) return character;
  }
  return std::nullopt;
}

/// The first run of digits that stand for their own cost and nothing more; it may be empty.
DigitRange cost_digits(const Meanings& meanings) {
  const auto is_cost = [&](int digit) {
    const Meaning& meaning = meanings[static_cast<char>('0' + digit)];
    return meaning.known && meaning.terrain == Terrain::open && meaning.cost == digit &&
           meaning.key < 0 && !meaning.is_mark() && !meaning.only_exit && !meaning.portal;
  };
  DigitRange digits{};
  while (digits.first < 10 && !is_cost(digits.first)) ++digits.first;
  while (digits.first + digits.count < 10 && is_cost(digits.first + digits.count)) ++digits.count;
  return digits;
}

class Scanner {
 public:
  Scanner(const CharBlock& block, const Meanings& meanings)
      : block_(block),
        meanings_(meanings),
        layout_(block.rows, block.cols),
        open_character_(usual_character(meanings, Terrain::open)),
        wall_character_(usual_character(meanings, Terrain::wall)),
        digits_(cost_digits(meanings)),
        map_{GridPlanes::all_solid(block.rows, block.cols)} {}

  /// Nothing if some character has no meaning.
  std::optional<ScannedMap> scan() {
    for (int row = 0; row < block_.rows; row += kBitboardSide) {
      if (!pack(row) && !assign_unusual_cells(row)) return std::nullopt;
    }
    data_.costs.recount(data_);
    for (auto* marks : {&map_.starts, &map_.goals, &map_.targets}) {
      std::sort(marks->begin(), marks->end());
    }
    if (meanings_.has_defaults()) note_overridden_marks();
    return std::move(map_);
  }

 private:
  [[nodiscard]] CharBlock band_at(int row) const {
    return {block_.row(row), std::min(kBitboardSide, block_.rows - row), block_.cols,
            block_.stride};
  }

  bool pack(int row) {
    if (!open_character_ && !wall_character_) return false;
    const BitboardIndex first = layout_.index({row, 0});
    Bitboard* const open = data_.plane(Bits::open) + first;
    Bitboard* const wall = data_.plane(Bits::wall) + first;
    const char either = open_character_ ? *open_character_ : *wall_character_;
    const PackBand band{band_at(row), static_cast<std::uint8_t>(open_character_.value_or(either)),
                        static_cast<std::uint8_t>(wall_character_.value_or(either)),
                        reinterpret_cast<std::uint8_t*>(open),
                        reinterpret_cast<std::uint8_t*>(wall)};
    const bool complete = on_active_isa(band);
    // With one usual character both planes matched it, and one of them must be undone.
    if (!open_character_) std::fill_n(open, layout_.stride() - 1, 0);
    if (!wall_character_) std::fill_n(wall, layout_.stride() - 1, 0);
    return complete;
  }

  void pack_digits(int row) {
    Bitboard* const open = data_.plane(Bits::open) + layout_.index({row, 0});
    const PackDigits band{band_at(row), digits_, reinterpret_cast<std::uint8_t*>(open),
                          data_.costs.bytes_to_fill() + GridPlanes(map_.grid).offset({row, 0})};
    on_active_isa(band);
  }

  bool assign_unusual_cells(int row) {
    const GridPlanes planes(map_.grid);
    for (Cell origin{row, 0}; origin.col < block_.cols; origin.col += kBitboardSide) {
      const BitboardIndex bitboard = layout_.index(origin);
      const auto known = [&] { return planes.open()[bitboard] | planes.wall()[bitboard]; };
      for (Bitboard left = cells_on_map(origin, block_.rows, block_.cols) & ~known(); left != 0;
           left &= (left - 1) & ~known()) {
        const Cell cell = first_cell(origin, left);
        if (digits_.has(block_.row(cell.row)[cell.col])) {
          pack_digits(row);
        } else if (!assign(cell)) {
          return false;
        }
      }
    }
    return true;
  }

  bool assign(Cell cell) {
    const char character = block_.row(cell.row)[cell.col];
    const Meaning& meaning = meanings_[character];
    if (!meaning.known) return false;
    used_.set(static_cast<unsigned char>(character));
    if (meaning.terrain == Terrain::solid) return true;
    int lock = 0;
    if (meaning.key >= 0) {
      lock = meaning.terrain == Terrain::door ? door_lock(meaning.key) : key_lock(meaning.key);
    }
    data_.assign(cell, meaning.terrain, meaning.cost, lock);
    if (meaning.portal) map_.grid.set_portal(cell, character);
    for (int way = 0; way < 4 && meaning.only_exit; ++way) {
      const auto exit = static_cast<Direction>(way);
      map_.grid.set_exit(cell, exit, exit == meaning.only_exit);
    }
    if (meaning.start) map_.starts.push_back(cell);
    if (meaning.goal) map_.goals.push_back(cell);
    if (meaning.target) map_.targets.push_back(cell);
    return true;
  }

  void note_overridden_marks() {
    const auto note = [&](char character, bool keeps_meaning, const char* mark) {
      if (keeps_meaning) return;
      const bool usual = character == open_character_ || character == wall_character_;
      if (!(usual ? uses_character(block_, character) : used_[static_cast<unsigned>(character)])) {
        return;
      }
      map_.notes.push_back("the legend names " + quote_character(character) +
                           ", so it does not mark " + mark + " on this map");
    };
    note('S', meanings_['S'].start, "the start");
    note('C', meanings_['C'].target, "a target");
    note('G', meanings_['G'].goal, "a goal");
    note('E', meanings_['E'].goal, "a goal");
  }

  const CharBlock& block_;
  const Meanings& meanings_;
  BitboardLayout layout_;
  std::optional<char> open_character_;
  std::optional<char> wall_character_;
  DigitRange digits_;
  ScannedMap map_;
  GridData& data_ = GridPlanes::edit(map_.grid);
  std::bitset<256> used_;
};

std::optional<ScannedMap> scan_as_zero_one(const CharBlock& block, const Meanings& meanings) {
  if (!meanings.allows_zero_one()) return std::nullopt;
  const Meanings zero_one = meanings.as_zero_one();
  if (!zero_one[*block.first].known) return std::nullopt;
  std::optional<ScannedMap> map = Scanner(block, zero_one).scan();
  if (!map) return std::nullopt;
  // Without a 0, a 1 beside any other character is a cost, as in "S1G".
  if (!uses_character(block, '0') && find_character(block, [](char c) { return c != '1'; })) {
    return std::nullopt;
  }
  map->zero_one = true;
  return map;
}

[[noreturn]] void report_unknown_character(const CharBlock& block, const Meanings& meanings,
                                           const Locator& locate) {
  const auto character_at = [&](Cell cell) { return block.row(cell.row)[cell.col]; };
  // A 0 may belong to a 0/1 map, so any other stranger is the likelier fault.
  std::optional<Cell> cell = find_character(
      block, [&](char c) { return !meanings[c].known && (c != '0' || !meanings.has_defaults()); });
  if (cell) {
    throw InputError(
        "unknown character " + quote_character(character_at(*cell)) +
            (meanings.has_defaults() ? "; " + mention("legend") + " can give it a meaning" : ""),
        locate(*cell));
  }
  if (meanings.allows_zero_one()) {
    cell =
        find_character(block, [&](char c) { return c >= '2' && c <= '9' && !meanings[c].named; });
  }
  if (cell) {
    throw InputError("the map has both '0' and " + quote_character(character_at(*cell)) +
                         ", which is ambiguous; say what the digits mean with " +
                         mention("legend") + ", such as " + mention("legend", "cost=0-9"),
                     locate(*cell));
  }
  cell = find_character(block, [](char c) { return c == '0'; });
  throw InputError("unknown character '0'; give it a meaning with " + mention("legend") +
                       ", such as " + mention("legend", "open=0") + " or " +
                       mention("legend", "wall=0"),
                   locate(cell.value_or(Cell{})));
}

}  // namespace

ScannedMap scan_map(const CharBlock& block, const Legend& legend, const Locator& locate) {
  if (block.rows < 1 || block.cols < 1) throw InputError("the map is empty", {1, 1});
  const Meanings meanings(legend);
  std::optional<ScannedMap> map = scan_as_zero_one(block, meanings);
  if (!map) map = Scanner(block, meanings).scan();
  if (!map) report_unknown_character(block, meanings, locate);
  return std::move(*map);
}

std::string quote_character(char character) {
  if (character >= ' ' && character <= '~') return {'\'', character, '\''};
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  const auto byte = static_cast<unsigned char>(character);
  return std::string("(byte 0x") + kDigits[byte / 16] + kDigits[byte % 16] + ")";
}

}  // namespace gridroute::core
