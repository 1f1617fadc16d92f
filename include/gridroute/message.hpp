// A sentence as data. It keeps apart the options and the cells that it concerns, so that a program
// can name them as its own users know them.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <gridroute/grid.hpp>

namespace gridroute {

/// An option that a message names.
struct Mention {
  /// As on the command line, without the dashes: "max-run".
  std::string_view option{};
  /// What the message suggests for it, if anything.
  std::vector<std::string> values{};
  /// If the mention is only advice, the words that lead up to it, such as "; or give ".
  std::string_view lead{};
};

/// Stands for whichever of a cell's two numbers is written first.
struct FirstCoordinate {};

/// How to name things. The defaults give the library's own names: `Rules::max_run`, and "row,col".
struct Spelling {
  /// An empty name leaves the mention out, with its lead.
  std::function<std::string(const Mention&)> option{};
  std::function<std::string(Cell)> cell{};
  std::string_view first_coordinate = "the row";
};

class Message {
 public:
  using Part = std::variant<std::string, Mention, Cell, FirstCoordinate>;

  Message() = default;
  Message(const char* words);
  Message(std::string_view words);
  Message(std::string words);
  Message(Mention mention);
  explicit Message(Cell cell);
  explicit Message(FirstCoordinate first);

  [[nodiscard]] std::span<const Part> parts() const noexcept { return parts_; }
  [[nodiscard]] bool empty() const noexcept { return parts_.empty(); }
  [[nodiscard]] std::string text(const Spelling& spelling = {}) const;

  Message& operator+=(const Message& more);
  friend Message operator+(Message message, const Message& more) {
    return std::move(message += more);
  }

 private:
  std::vector<Part> parts_;
};

}  // namespace gridroute
