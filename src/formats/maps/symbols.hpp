// The scanner takes one ASCII character a cell. Any other cell that a user names, be it an emoji, a
// number or a colour, is given such a character to stand in for it.
#pragma once

#include <array>
#include <bitset>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/meanings.hpp"
#include "formats/maps/options.hpp"
#include "formats/maps/table.hpp"

namespace gridroute::formats {

/// The first character of UTF-8 `text` as people count them, with its accents or its skin tone.
[[nodiscard]] std::string_view first_glyph(std::string_view text);

/// What the cells have shown of the meanings that the user typed.
struct Matches {
  /// The kinds of MapOptions::values that some number or colour has.
  std::bitset<static_cast<std::size_t>(Kind::portal) + 1> kinds;
  /// Some number or colour has no name, and so took its usual meaning.
  bool has_unnamed = false;
  bool has_legend_character = false;
};

class Symbols {
 public:
  /// Adds the user's meanings to `legend`. No stand-in is a character of `text` that would mean
  /// something else. Throws InputError if two meanings conflict.
  explicit Symbols(const MapOptions& options, Legend legend = {}, std::string_view text = {});

  [[nodiscard]] const Legend& legend() const { return legend_; }
  /// For a format that adds characters of its own to legend().
  void set_legend(const Legend& legend) { legend_ = legend; }
  [[nodiscard]] bool names_values() const { return !values_.empty(); }

  /// Whether it matters which characters the text has.
  [[nodiscard]] bool has_stand_ins() const {
    return has_spares_ || !of_glyph_.empty() || names_values();
  }

  /// The character that `symbol` stands for.
  [[nodiscard]] std::string name_of(char symbol) const;

  /// For all cells of a kind other than cost, key, door and portal.
  char of_kind(Kind kind);
  /// For a number that the user has named: kNumber if it is a cost.
  std::optional<char> of_value(double value);
  /// For a colour within `tolerance`, in each channel, of one that the user has named.
  std::optional<char> of_colour(std::uint32_t colour, int tolerance);

  /// `text` with stand-ins for the legend's other characters, in `storage` if any was replaced.
  [[nodiscard]] std::string_view in_ascii(std::string_view text, std::string& storage) const;

  /// For each cell, the number or the code point that it stands in for, or else NaN. Empty if no
  /// cell stands in. Ask before the cells are settled.
  [[nodiscard]] std::vector<double> identities(const Table& table) const;

  /// Looks for the user's characters and digits. Call it before the cells are settled.
  void match_characters(const core::CharBlock& cells);
  /// From that, and from all calls of of_value and of_colour.
  [[nodiscard]] const Matches& matches() const { return matches_; }

  /// Gives the glyphs of one kind one character.
  void settle_glyphs(Table& table) const;

  /// Makes the user's numbers equal to those that a file of that precision stores for them.
  void round_values(Precision precision);
  /// Leaves no kNumber among the cells, and only costs among the numbers: the others become NaN.
  /// Throws InputError for a number that needs a meaning.
  void settle_numbers(Table& table);

 private:
  struct Glyph {
    /// Glyphs of one kind may share it.
    char symbol = '\0';
    /// Tells it from those, until the cells are settled.
    char in_text = '\0';
    bool is_optional = true;
  };

  char spare();
  /// Gives `symbol`, which may be new, one more meaning.
  void name(char& symbol, Kind kind, std::string_view what);
  /// The characters that `given` names keep their meanings.
  void add_characters(const LegendEntry& entry, const core::Meanings& given);
  void add_ascii(const LegendEntry& entry, std::string_view characters,
                 const core::Meanings& given);
  void add_values(const std::vector<ValueEntry>& in_order);
  void tell_glyphs_apart(std::string_view text);
  [[nodiscard]] const ValueEntry* entry_for(double value) const;
  char own_symbol(double value, Kind kind);

  Legend legend_;
  std::bitset<128> taken_;
  bool has_spares_ = false;
  /// The characters, and the stand-ins, of the user's own legend.
  std::string typed_;
  Matches matches_;
  /// The user's own first, and among those the narrowest.
  std::vector<ValueEntry> values_;
  std::array<char, static_cast<std::size_t>(Kind::portal) + 1> of_kind_{};
  std::bitset<static_cast<std::size_t>(Kind::portal) + 1> named_kinds_;
  std::map<std::string, Glyph, std::less<>> of_glyph_;
  std::map<double, char> of_value_;
  std::map<std::uint32_t, char> of_colour_;
};

}  // namespace gridroute::formats
