// The standard library's facets do all the decoding and encoding.
#include "text/unicode.hpp"

#include <algorithm>
#include <locale>

#include <gridroute/error.hpp>

#include "text/bytes.hpp"

namespace gridroute::text {
namespace {

using namespace std::string_view_literals;

/// Converts between UTF-8 and these units, whatever the locale.
template <typename Unit>
struct Facet : std::codecvt<Unit, char8_t, std::mbstate_t> {
  ~Facet() override = default;
};

/// Returns whether all the units were valid.
template <typename Unit>
bool append_units(std::string& text, std::basic_string_view<Unit> units) {
  const std::size_t old_size = text.size();
  text.resize(old_size + 4 * units.size());
  auto* const first = reinterpret_cast<char8_t*>(text.data());
  char8_t* last = nullptr;
  const Unit* unread = nullptr;
  std::mbstate_t state{};
  Facet<Unit>().out(state, units.data(), units.data() + units.size(), unread, first + old_size,
                    first + text.size(), last);
  text.resize(last - first);
  return unread == units.data() + units.size();
}

template <typename Unit>
std::string utf8_of(std::string_view bytes, bool is_big_endian) {
  std::basic_string<Unit> units(bytes.size() / sizeof(Unit), 0);
  for (std::size_t at = 0; at < units.size(); ++at)
    units[at] = static_cast<Unit>(
        unsigned_of(bytes.substr(at * sizeof(Unit), sizeof(Unit)), is_big_endian));
  std::string text;
  if (append_units<Unit>(text, units) && bytes.size() % sizeof(Unit) == 0) return text;
  throw InputError("the file is not the UTF-" + std::to_string(8 * sizeof(Unit)) +
                       " that its byte order mark says; save it as UTF-8",
                   {static_cast<std::size_t>(std::ranges::count(text, '\n')) + 1});
}

}  // namespace

CodePoint first_code_point(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return {lead};
  const auto* const first = reinterpret_cast<const char8_t*>(text.data());
  const char8_t* unread = nullptr;
  char32_t value = 0;
  char32_t* written = nullptr;
  std::mbstate_t state{};
  Facet<char32_t>().in(state, first, first + text.size(), unread, &value, &value + 1, written);
  // GCC's library lets surrogates pass before release 13.
  if (written == &value || (value >= 0xD800 && value <= 0xDFFF)) return {lead, 1, false};
  return {value, static_cast<std::size_t>(unread - first)};
}

void append_utf8(std::string& text, char32_t value) { append_units<char32_t>(text, {&value, 1}); }

std::optional<std::string> from_wide_encoding(std::string_view bytes) {
  const bool is_big_endian = !bytes.starts_with('\xFF');
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv))
    return utf8_of<char32_t>(bytes, is_big_endian);
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    return utf8_of<char16_t>(bytes, is_big_endian);
  return std::nullopt;
}

}  // namespace gridroute::text
