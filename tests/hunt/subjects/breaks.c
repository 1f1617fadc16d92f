// boj-2206, boj-14442 or boj-16933, as its first argument says. Right unless its second names a
// fault; roster.hpp lists them.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  short row, col, broken, night;
  int cells;
} Walker;

static const int kDown[] = {1, 0, -1, 0, 0};
static const int kRight[] = {0, 1, 0, -1, 0};

static const char* fault = "";
static int rows, cols, budget = 1, has_nights;
static char map[1000][1002];
static int visited[1000][1000];

static int has(const char* name) { return fault[0] == name[0] && strcmp(fault, name) == 0; }

static int step(Walker* walker, int move) {
  const int from_wall = map[walker->row][walker->col] == '1';
  const int at_night = walker->night;
  walker->row += kDown[move];
  walker->col += kRight[move];
  walker->night = has_nights && !at_night;
  ++walker->cells;
  if (walker->row < 0 || walker->row >= rows || walker->col < 0 || walker->col >= cols) return 0;
  if (has("never-up") && move == 2) return 0;
  if (has("no-up-after-break") && move == 2 && walker->broken > 0) return 0;
  if (map[walker->row][walker->col] == '0') return 1;
  if (move == 4)
    return !has("no-wait-in-wall") && (!has("wait-breaks") || ++walker->broken <= budget);
  if (at_night || (has("no-break-leftwards") && move == 3)) return 0;
  if (has("no-wall-to-wall") && from_wall) return 0;
  if (has("thick-walls-count-once") && from_wall) return 1;
  return has("no-break-limit") || ++walker->broken <= budget;
}

static int visited_bit(Walker walker) {
  if (has("forgets-breaks")) walker.broken = 0;
  if (has("remembers-any-break") && walker.broken > 1) walker.broken = 1;
  return 1 << (walker.broken * 2 + walker.night);
}

static int is_goal(Walker walker) {
  return walker.row == rows - 1 && walker.col == cols - 1 &&
         (!has("exact-budget") || walker.broken == budget);
}

static int search(void) {
  enum { kRing = 1 << 20 };
  static Walker queue[kRing];
  unsigned head = 0;
  unsigned tail = 0;
  queue[tail++] = (Walker){0, 0, 0, 0, 1};
  visited[0][0] = 1;
  if (is_goal(queue[0]) && !has("goal-on-neighbours")) return 1;
  while (head != tail) {
    const Walker from = queue[head++ % kRing];
    for (int move = 0; move < 4 + has_nights; ++move) {
      Walker next = from;
      if (!step(&next, move) || (visited[next.row][next.col] & visited_bit(next))) continue;
      if (is_goal(next)) return next.cells;
      visited[next.row][next.col] |= visited_bit(next);
      if (has("queue-too-small") && tail == 1000000) abort();
      queue[tail++ % kRing] = next;
    }
  }
  return -1;
}

int main(int argc, char** argv) {
  const char* problem = argc > 1 ? argv[1] : "boj-2206";
  if (argc > 2) fault = argv[2];
  has_nights = strcmp(problem, "boj-16933") == 0;
  if (scanf("%d %d", &rows, &cols) != 2) return 1;
  if (strcmp(problem, "boj-2206") != 0 && scanf("%d", &budget) != 1) return 1;
  if (has("one-digit-sizes")) {
    while (rows > 9) rows /= 10;
    while (cols > 9) cols /= 10;
  }
  if (has("array-too-small") && cols > 999) abort();
  if (has("nine-layers") && budget > 9) budget = 9;
  for (int row = 0; row < rows; ++row) {
    if (scanf("%1001s", map[row]) != 1) return 1;
  }
  int answer = search();
  if (has("infinity-too-small") && answer >= 100000) answer = -1;
  if (has("counts-moves") && answer > 0) --answer;
  printf("%d\n", answer);
  return 0;
}
