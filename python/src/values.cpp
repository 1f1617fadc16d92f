#include "values.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include <nanobind/stl/string_view.h>

#include <gridroute/error.hpp>

#include "core/options.hpp"

namespace gridroute::python {
namespace {

/// An int, or a whole number of NumPy's.
std::optional<std::int64_t> index_of(nb::handle value) {
  if (PyIndex_Check(value.ptr()) == 0 || PyBool_Check(value.ptr())) return std::nullopt;
  const std::int64_t number = PyLong_AsLongLong(value.ptr());
  if (number != -1 || PyErr_Occurred() == nullptr) return number;
  PyErr_Clear();
  return std::nullopt;
}

std::string_view text_of(nb::handle value) {
  std::string_view text;
  return nb::try_cast(value, text) ? text : std::string_view();
}

}  // namespace

void reject(std::string_view what, std::string_view wanted, nb::handle value) {
  const nb::object shown = nb::module_::import_("reprlib").attr("repr")(value);
  throw InputError(std::string(what) + " takes " + std::string(wanted) + ", not " +
                   std::string(text_of(shown)));
}

std::int64_t whole_of(std::string_view what, nb::handle value, std::int64_t least,
                      std::int64_t most) {
  const std::optional<std::int64_t> number = index_of(value);
  if (number && *number >= least && *number <= most) return *number;
  reject(what,
         "a whole number from " + std::to_string(least) +
             (most == kUnlimited ? " up" : " to " + std::to_string(most)),
         value);
}

std::int64_t budget_of(std::string_view what, nb::handle value, std::int64_t least) {
  if (const auto number = index_of(value); number && *number >= least) return *number;
  const bool is_infinite =
      nb::isinstance<nb::float_>(value) && nb::cast<double>(value) == kInfinity;
  if (is_infinite || text_of(value) == "unlimited") return kUnlimited;
  reject(what, "a whole number from " + std::to_string(least) + " up, or \"unlimited\"", value);
}

double amount_of(std::string_view what, nb::handle value) {
  double amount = 0;
  if (!nb::try_cast(value, amount) || !(amount >= 0)) reject(what, "a number from 0 up", value);
  return amount;
}

bool flag_of(std::string_view what, nb::handle value) {
  // Any word would be true, "no" included.
  const int truth = nb::isinstance<nb::str>(value) ? -1 : PyObject_IsTrue(value.ptr());
  if (truth >= 0) return truth == 1;
  PyErr_Clear();
  reject(what, "True or False", value);
}

std::size_t choice_of(std::string_view what, nb::handle value,
                      const std::vector<std::string_view>& words) {
  const auto found = std::ranges::find(words, text_of(value));
  if (found != words.end()) return found - words.begin();
  std::string wanted;
  for (const std::string_view word : words)
    wanted.append(wanted.empty() ? "one of \"" : ", \"").append(word) += '"';
  reject(what, wanted, value);
}

WalkerSize size_of(std::string_view what, nb::handle value) {
  if (const auto size = core::read_size(text_of(value))) return *size;
  if (index_of(value)) return whole_of(what, value, 1);
  if (!nb::isinstance<nb::sequence>(value) || nb::isinstance<nb::str>(value) || nb::len(value) != 2)
    reject(what, "a whole number from 1 up, or (rows, cols)", value);
  return {whole_of(what, value[0], 1, kMaxSide), whole_of(what, value[1], 1, kMaxSide)};
}

Direction direction_of(std::string_view what, nb::handle value) {
  return static_cast<Direction>(choice_of(what, value, {"up", "down", "left", "right"}));
}

std::vector<Cell> cells_of(std::string_view what, nb::handle value, const formats::Frame& frame) {
  if (value.is_none()) return {};
  // The usual cell, without a call to NumPy.
  if (nb::isinstance<nb::tuple>(value) && nb::len(value) == 2) {
    const auto pair = nb::borrow<nb::tuple>(value);
    const auto first = index_of(pair[0]);
    const auto second = index_of(pair[1]);
    if (first && second)
      return {frame.cell_at({static_cast<double>(*first), static_cast<double>(*second)})};
  }
  const nb::object pairs = nb::module_::import_("gridroute._arrays").attr("pairs_in")(value, what);
  if (pairs.is_none())
    reject(what, "a pair (" + std::string(frame.order()) + "), or several", value);
  const auto points = nb::cast<nb::ndarray<const double, nb::shape<-1, 2>, nb::c_contig>>(pairs);
  std::vector<Cell> cells(points.shape(0));
  for (std::size_t at = 0; at < cells.size(); ++at)
    cells[at] = frame.cell_at({points(at, 0), points(at, 1)});
  return cells;
}

Cell cell_of(std::string_view what, nb::handle value, const formats::Frame& frame) {
  const std::vector<Cell> cells = cells_of(what, value, frame);
  if (cells.size() != 1) reject(what, "one cell", value);
  return cells[0];
}

nb::tuple tuple_of(const formats::Pose& pose) {
  const auto& [width, height, x, y, yaw, rows, cols, crs, shape] = pose;
  nb::object system = nb::none();
  if (crs) {
    const auto& [unit, epsg, wkt, keys, numbers, words, fault] = *crs;
    system = nb::make_tuple(static_cast<int>(unit), epsg, nb::bytes(wkt.data(), wkt.size()), keys,
                            numbers, nb::bytes(words.data(), words.size()), fault);
  }
  return nb::make_tuple(width, height, x, y, yaw, rows, cols, system, static_cast<int>(shape));
}

formats::Pose pose_of(nb::handle tuple) {
  formats::Pose pose{nb::cast<double>(tuple[0]), nb::cast<double>(tuple[1]),
                     nb::cast<double>(tuple[2]), nb::cast<double>(tuple[3]),
                     nb::cast<double>(tuple[4]), nb::cast<int>(tuple[5]),
                     nb::cast<int>(tuple[6])};
  pose.shape = static_cast<CellShape>(nb::cast<int>(tuple[8]));
  const nb::object crs = tuple[7];
  if (crs.is_none()) return pose;
  const auto bytes_at = [&](int at) { return std::string(view_of(nb::cast<nb::bytes>(crs[at]))); };
  pose.crs = std::make_shared<formats::Crs>(formats::Crs{
      static_cast<formats::Crs::Unit>(nb::cast<int>(crs[0])), nb::cast<int>(crs[1]), bytes_at(2),
      nb::cast<std::vector<std::uint16_t>>(crs[3]), nb::cast<std::vector<double>>(crs[4]),
      bytes_at(5), nb::cast<std::string>(crs[6])});
  return pose;
}

Array array_of(std::span<const Cell> cells) {
  std::vector<std::int64_t> numbers;
  numbers.reserve(2 * cells.size() + 1);  // An array without cells still needs an address.
  for (const Cell cell : cells) numbers.insert(numbers.end(), {cell.row, cell.col});
  return array_of(std::move(numbers), {cells.size(), 2});
}

}  // namespace gridroute::python
