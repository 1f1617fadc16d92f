// Calls a C++ function with an argument for each line of standard input. It stands before the
// function's source, so that no macro of that changes it.
#include <cstdio>
#include <string>
#include <tuple>
#include <vector>

namespace gridroute_call {

inline void read(int& number) {
  if (std::scanf("%d", &number) != 1) number = 0;
}

inline void read(std::string& text) {
  while (std::getchar() != '"') {
  }
  for (int next = std::getchar(); next != '"'; next = std::getchar()) {
    text += static_cast<char>(next);
  }
}

inline void read(char& cell) {
  std::string text;
  read(text);
  cell = text.back();
}

template <typename Item>
void read(std::vector<Item>& items) {
  while (std::getchar() != '[') {
  }
  const int next = std::getchar();
  if (next == ']') return;
  std::ungetc(next, stdin);
  do {
    read(items.emplace_back());
  } while (std::getchar() == ',');
}

template <typename Number>
std::string text_of(Number number) {
  return std::to_string(number);
}
inline std::string text_of(bool truth) { return truth ? "true" : "false"; }
inline std::string text_of(const std::string& text) { return text; }

template <typename Item>
std::string text_of(const std::vector<Item>& items) {
  std::string text;
  for (const Item& item : items) text += (text.empty() ? "" : ",") + text_of(item);
  return "[" + text + "]";
}

template <typename... Parameters>
struct Call {
  template <typename Function>
  void run(const Function& function) const {
    std::tuple<Parameters...> arguments;
    std::apply([](auto&... each) { (read(each), ...); }, arguments);
    const std::string result = text_of(std::apply(function, arguments));
    std::printf("\ngridroute-result: %s\n", result.c_str());
    std::fflush(stdout);
  }
};

}  // namespace gridroute_call
