#include <cmath>
#include <iterator>
#include <limits>
#include <utility>

#include <nlohmann/json.hpp>

#include "formats/lines.hpp"
#include "formats/route_file.hpp"

namespace gridroute::formats {
namespace {

/// Lets the handler know where the parser stands, which its events do not say.
struct TrackedIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  reference operator*() const { return *at; }
  TrackedIterator& operator++() {
    if (!is_space(*at)) *last_read = at;
    ++at;
    return *this;
  }
  bool operator==(const TrackedIterator& other) const { return at == other.at; }

  const char* at;
  const char** last_read;
};

/// Collects the top-level "path" and "times" as the parser meets them.
class PathCollector final : public nlohmann::json::json_sax_t {
 public:
  explicit PathCollector(std::string_view text) : text_(text), last_read_(text.data()) {}

  WrittenRoute collect() {
    nlohmann::json::sax_parse(TrackedIterator{text_.data(), &last_read_},
                              TrackedIterator{end_of(text_), &last_read_}, this);
    if (path_.empty()) fail("the file holds no route: it needs a \"path\" of [row, col] pairs");
    if (!times_.empty() && (times_.size() != path_.size() || times_[0] != 0))
      fail("the \"times\" must be one for each cell of the path, and begin with 0");
    return {std::move(path_), false, std::move(times_)};
  }

  bool null() override { return other_value(); }
  bool boolean(bool /*value*/) override { return other_value(); }
  bool string(string_t& /*value*/) override { return other_value(); }
  bool binary(binary_t& /*value*/) override { return other_value(); }
  bool number_integer(number_integer_t value) override {
    return number(static_cast<double>(value));
  }
  bool number_unsigned(number_unsigned_t value) override {
    return number(static_cast<double>(value));
  }
  bool number_float(number_float_t value, const string_t& /*text*/) override {
    return number(value);
  }

  bool start_object(std::size_t /*size*/) override { return other_value() && descend(); }
  bool end_object() override { return --depth_ >= 0; }
  bool key(string_t& name) override {
    path_is_next_ = depth_ == 1 && name == "path";
    if (depth_ == 1) in_times_ = name == "times";
    if (path_is_next_ && !path_.empty()) fail("a second \"path\"");
    return true;
  }

  bool start_array(std::size_t /*size*/) override {
    if (std::exchange(path_is_next_, false)) path_depth_ = depth_ + 1;
    if (in_pair()) fail_pair();
    coordinates_ = 0;
    return descend();
  }
  bool end_array() override {
    if (in_pair()) {
      if (coordinates_ != 2) fail_pair();
      extend_path(path_, cell_);
    }
    if (depth_-- == path_depth_) path_depth_ = 0;
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    if (depth_ == 0 && last_read_ != text_.data()) fail("the file holds more than one route");
    fail("the route is not valid JSON here");
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError(cause, place_in(text_, last_read_));
  }
  [[noreturn]] void fail_pair() const { fail("each cell of a path is a pair [row, col]"); }

  [[nodiscard]] bool in_pair() const { return path_depth_ > 0 && depth_ > path_depth_; }

  bool descend() {
    require_shallow(++depth_);
    return true;
  }

  bool other_value() {
    if (path_depth_ > 0) fail_pair();
    path_is_next_ = false;
    return true;
  }

  bool number(double value) {
    if (in_times_ && depth_ == 2) times_.push_back(value);
    if (!in_pair()) return other_value();
    // A cell off the map is the checker's to report, as long as its arithmetic cannot overflow.
    constexpr double kFarthest = std::numeric_limits<int>::max() >> 1;
    if (std::abs(value) > kFarthest || value != std::floor(value) || coordinates_ == 2) fail_pair();
    (coordinates_++ == 0 ? cell_.row : cell_.col) = static_cast<int>(value);
    return true;
  }

  std::string_view text_;
  const char* last_read_;
  std::vector<Cell> path_;
  std::vector<double> times_;
  Cell cell_;
  int coordinates_ = 0;
  int depth_ = 0;
  /// The depth of the path's list while the parser is in it, or 0.
  int path_depth_ = 0;
  bool path_is_next_ = false;
  bool in_times_ = false;
};

}  // namespace

WrittenRoute read_json_route(std::string_view text) { return PathCollector(text).collect(); }

}  // namespace gridroute::formats
