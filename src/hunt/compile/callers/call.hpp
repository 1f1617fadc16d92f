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

template <typename Item>
void read(std::vector<Item>& items) {
  while (std::getchar() != '[') {
  }
  do {
    read(items.emplace_back());
  } while (std::getchar() == ',');
}

template <typename... Parameters>
struct Call {
  template <typename Function>
  void run(const Function& function) const {
    std::tuple<Parameters...> arguments;
    std::apply([](auto&... each) { (read(each), ...); }, arguments);
    const long long result = std::apply(function, arguments);
    std::printf("\ngridroute-result: %lld\n", result);
    std::fflush(stdout);
  }
};

}  // namespace gridroute_call
