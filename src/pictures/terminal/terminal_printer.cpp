#include "pictures/terminal/terminal_printer.hpp"

#include <array>

namespace gridroute::pictures {
namespace {

// By code.
struct Symbol {
  char ascii;
  std::string_view utf8;
};
constexpr std::array<Symbol, 26> kSymbols{{
    {'\\', "↖"}, {'^', "↑"},  {'/', "↗"}, {'<', "←"}, {'=', "="}, {'>', "→"}, {'/', "↙"},
    {'v', "↓"},  {'\\', "↘"}, {'~', "~"}, {'.', "·"}, {'#', "█"}, {'X', "▓"}, {'.', "░"},
    {':', "▒"},  {'%', "▓"},  {'o', "•"}, {'x', "×"}, {',', "▫"}, {'H', "╬"}, {'.', "⬡"},
    {'#', "⬢"},  {'n', "⇑"},  {'u', "⇓"}, {'(', "⇐"}, {')', "⇒"},
}};

// By arms.
constexpr std::string_view kAsciiBoxes = " ++|++++++++-+++";
constexpr std::array<std::string_view, 16> kBoxes{" ", "╵", "╷", "│", "╴", "┘", "┐", "┤",
                                                  "╶", "└", "┌", "├", "─", "┴", "┬", "┼"};

}  // namespace

void TerminalPrinter::print_key(const std::vector<KeyItem>& items) {
  std::vector<Span> line;
  int used = 0;
  for (const auto& [symbol, meaning] : items) {
    const int size = static_cast<int>(symbol.text.size() + 1 + meaning.size());
    if (used > 0 && used + 3 + size > style_.width) {
      print_line(line);
      line.clear();
      used = 0;
    }
    if (used > 0) line.push_back({"   "});
    used += size + (used > 0 ? 3 : 0);
    line.push_back(symbol);
    if (!meaning.empty()) line.push_back({' ' + meaning});
  }
  print_line(line);
}

void TerminalPrinter::print_line(const std::vector<Span>& spans) {
  std::string_view colour;
  int room = style_.width;
  for (const Span& span : spans) {
    // Spaces between cells need no change of colour, unless it has a background.
    const bool neutral = span.text.find_first_not_of(' ') == std::string::npos &&
                         (colour == kGreyText || colour == kRouteText);
    if (style_.colour && span.colour != colour && !neutral) {
      colour = span.colour;
      out_.append(colour.empty() ? "\x1b[0" : "\x1b[0;").append(colour) += 'm';
    }
    for (const char code : span.text) {
      if (room-- > 0) print_symbol(code);
    }
  }
  const bool has_background = colour.find("48;") != std::string_view::npos;
  while (!has_background && out_.ends_with(' ')) out_.pop_back();
  out_ += colour.empty() ? "\n" : "\x1b[0m\n";
}

void TerminalPrinter::print_symbol(char code) {
  const auto index = static_cast<unsigned char>(code);
  if (is_box_code(code)) {
    const std::size_t arms = index - kFirstBoxCode;
    out_ += style_.utf8 ? kBoxes[arms] : kAsciiBoxes.substr(arms, 1);
  } else if (index >= kSymbols.size()) {
    out_ += code;
  } else if (style_.utf8) {
    out_ += kSymbols[index].utf8;
  } else {
    out_ += kSymbols[index].ascii;
  }
}

}  // namespace gridroute::pictures
