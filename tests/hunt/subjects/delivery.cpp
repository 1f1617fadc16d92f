// boj-1175. Right unless its argument names a fault; roster.hpp lists them.
#include <algorithm>
#include <array>
#include <cstdio>
#include <deque>
#include <string>
#include <vector>

namespace {

struct Courier {
  int row = 0;
  int col = 0;
  int heading = 4;
  int done = 0;
  int time = 0;
};

constexpr std::array kDown{0, 1, 0, -1};
constexpr std::array kRight{1, 0, -1, 0};

std::string fault;
int rows;
int cols;
std::array<std::array<char, 64>, 50> map;
std::vector<Courier> customers;

int customer_at(const Courier& courier) {
  for (int index = 0; index < 2; ++index) {
    if (customers[index].row == courier.row && customers[index].col == courier.col)
      return 1 << index;
  }
  return 0;
}

bool step(Courier& courier, int heading) {
  const bool may_repeat = (fault == "left-twice" && heading == 2) ||
                          (fault == "free-at-start" && map[courier.row][courier.col] == 'S') ||
                          (fault == "heading-reset" && customer_at(courier) != 0);
  if (heading == courier.heading && !may_repeat) return false;
  if (fault == "no-first-step-up" && courier.time == 0 && heading == 3) return false;
  if (fault == "no-turning-back-in-last-row" && courier.row == rows - 1 && courier.heading == 0 &&
      heading == 2) {
    return false;
  }
  courier.row += kDown[heading];
  courier.col += kRight[heading];
  courier.heading = heading;
  ++courier.time;
  if (fault == "wraps-left" && courier.col < 0) courier.col = cols - 1;
  if (courier.row < 0 || courier.row >= rows || courier.col < 0 || courier.col >= cols)
    return false;
  const int customer = customer_at(courier);
  if (fault == "target-closed" && (courier.done & customer) != 0) return false;
  if (fault == "counts-targets") {
    if (customer != 0) courier.done = courier.done * 2 + 1;
  } else {
    courier.done |= customer;
  }
  return map[courier.row][courier.col] != '#';
}

int visited_index(const Courier& courier) {
  int heading = fault == "one-visit" || fault == "forgets-heading" ? 0 : courier.heading;
  int done = fault == "one-visit" || fault == "forgets-targets" ? 0 : courier.done;
  if (fault == "remembers-axis") heading %= 2;
  if (fault == "remembers-count" && done == 2) done = 1;
  return ((courier.row * cols + courier.col) * 5 + heading) * 4 + done;
}

/// All the earliest couriers that have served more than `done`, or exactly everyone.
std::vector<Courier> search(const std::vector<Courier>& sources, bool to_the_end) {
  std::vector<bool> visited(rows * cols * 20);
  std::deque<Courier> queue(sources.begin(), sources.end());
  for (const Courier& source : sources) visited[visited_index(source)] = true;
  std::vector<Courier> arrivals;
  for (; !queue.empty(); queue.pop_front()) {
    const Courier from = queue.front();
    if (!arrivals.empty() && from.time > arrivals.front().time) break;
    if (to_the_end ? from.done == 3 : from.done != sources.front().done) {
      if (arrivals.empty() || from.done == arrivals.front().done) arrivals.push_back(from);
      continue;
    }
    if (fault == "marks-when-popped") visited[visited_index(from)] = true;
    for (int heading = 0; heading < 4; ++heading) {
      Courier next = from;
      if (!step(next, heading) || visited[visited_index(next)]) continue;
      if (fault != "marks-when-popped" && fault != "never-marks")
        visited[visited_index(next)] = true;
      queue.push_back(next);
    }
  }
  return arrivals;
}

}  // namespace

int main(int argc, char** argv) {
  fault = argc > 1 ? argv[1] : "";
  if (std::scanf("%d %d", &rows, &cols) != 2) return 1;
  std::vector<Courier> couriers;
  for (int row = 0; row < rows; ++row) {
    if (std::scanf("%63s", map[row].data()) != 1) return 1;
    for (int col = 0; col < cols; ++col) {
      if (map[row][col] == 'S') couriers.push_back({row, col});
      if (map[row][col] == 'C') customers.push_back({row, col});
    }
  }
  if (fault == "first-arrival" || fault == "nearest-first") {
    couriers = search(couriers, false);
    if (fault == "first-arrival" && !couriers.empty()) couriers.resize(1);
  }
  if (!couriers.empty()) couriers = search(couriers, true);
  int answer = couriers.empty() ? -1 : couriers.front().time;
  if (fault == "infinity-1000" && answer >= 1000) answer = -1;
  if (fault == "debug-output")
    std::printf("%d couriers arrived\n", static_cast<int>(couriers.size()));
  std::printf("%d\n", answer);
}
