#include "formats/maps/npy.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "text/bytes.hpp"
#include "text/wording.hpp"

namespace gridroute::formats {
namespace {

double half_of(std::uint64_t bits) {
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const auto fraction = static_cast<double>(bits & 1023);
  const double size = exponent == 31  ? (fraction == 0 ? kInfinity : std::nan(""))
                      : exponent == 0 ? std::ldexp(fraction, -24)
                                      : std::ldexp(1024 + fraction, exponent - 25);
  return (bits >> 15) != 0 ? -size : size;
}

double number_in(std::uint64_t bits, char kind, std::size_t size) {
  const std::size_t spare = 64 - 8 * size;
  if (kind == 'i') return static_cast<double>(static_cast<std::int64_t>(bits << spare) >> spare);
  if (kind != 'f') return static_cast<double>(bits);
  if (size == 4) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  return size == 8 ? std::bit_cast<double>(bits) : half_of(bits);
}

/// What follows `key` in the header, which is a Python dictionary.
std::string_view entry_of(std::string_view header, std::string_view key) {
  const std::size_t colon = header.find(':', std::min(header.find(key), header.size()));
  if (colon == std::string_view::npos)
    throw InputError("the NumPy header has no " + std::string(key));
  return trim(header.substr(colon + 1));
}

/// Rows and columns. Further sides of 1, as of an image with one channel, do not count.
std::pair<std::size_t, std::size_t> sides_in(std::string_view header) {
  std::string_view shape = entry_of(header, "shape");
  shape = shape.substr(0, shape.find(')') + 1);
  std::vector<std::int64_t> sides;
  for (std::string_view rest = shape, word; !(word = take_word(rest, "(), L")).empty();) {
    sides.push_back(whole_number(word).value_or(0));
  }
  while (sides.size() > 2 && sides.back() == 1) sides.pop_back();
  while (sides.size() > 2 && sides.front() == 1) sides.erase(sides.begin());
  if (sides.empty() || sides.size() > 2 || std::ranges::min(sides) < 1) {
    throw InputError("the array has the shape " + text::excerpt(shape) +
                     ", and a map has rows and columns");
  }
  return {sides.size() == 1 ? 1 : sides[0], sides.back()};
}

}  // namespace

bool is_npy(std::string_view bytes) { return bytes.starts_with("\x93NUMPY"); }

Table read_npy(std::string_view bytes) {
  if (!is_npy(bytes) || bytes.size() < 12)
    throw InputError("the file does not start as a NumPy array does");
  const std::size_t header_start = bytes[6] == 1 ? 10 : 12;
  constexpr std::size_t kLongestHeader = 1 << 16;
  const std::size_t header_size = text::unsigned_of(bytes.substr(8, header_start - 8), false);
  if (header_size > kLongestHeader) throw InputError("the NumPy header is too long for a matrix");
  const std::string_view header = bytes.substr(header_start, header_size);
  const std::string_view data = bytes.substr(header_start + header.size());

  std::string_view entry = entry_of(header, "descr");
  const std::string_view type = take_word(entry, "'\",");
  constexpr std::string_view kTypes = " b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8 S1 U1 ";
  if (type.size() != 3 || !is_listed(type.substr(1), kTypes)) {
    throw InputError("the array's type is " + text::excerpt(type) + "; save it with astype(float)");
  }
  const char kind = type[1];
  const std::size_t size = kind == 'U' ? 4 : static_cast<std::size_t>(type[2] - '0');
  const auto [rows, cols] = sides_in(header);
  require_within_limits(rows, cols);
  if (data.size() != rows * cols * size) {
    throw InputError("the file has " + std::to_string(data.size()) +
                     " bytes of data, and its shape needs " + std::to_string(rows * cols * size));
  }

  const bool is_by_column = entry_of(header, "fortran_order").starts_with("True");
  Table table{.layout = "from a NumPy array"};
  if (kind == 'f' && size < 8)
    table.precision = size == 4 ? Precision::float32 : Precision::float16;
  table.cells.reserve(rows * cols);
  if (kind == 'f') table.numbers.reserve(rows * cols);
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t col = 0; col < cols; ++col) {
      const std::size_t index = is_by_column ? col * rows + row : row * cols + col;
      const std::uint64_t bits = text::unsigned_of({&data[index * size], size}, type[0] == '>');
      if (!is_upper(kind)) {
        table.add_number(number_in(bits, kind, size));
      } else if (bits >= ' ' && bits <= '~') {
        table.cells += static_cast<char>(bits);
      } else {
        throw InputError("the array holds a character that is not ASCII; save the map as text");
      }
    }
  }
  table.set_size(rows, cols);
  return table;
}

}  // namespace gridroute::formats
