// Misbehaves as its first argument says. `children FILE` writes their process ids to the file.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void hang(void) {
  signal(SIGTERM, SIG_IGN);
  signal(SIGINT, SIG_IGN);
  sleep(60);
}

// One stays in the process group, and one leaves the session. Both keep the output open.
static void leave_children(const char* path) {
  for (int escapes = 0; escapes < 2; ++escapes) {
    const pid_t child = fork();
    if (child == 0) {
      if (escapes) setsid();
      hang();
      _exit(0);
    }
    FILE* file = fopen(path, "a");
    fprintf(file, "%d\n", (int)child);
    fclose(file);
  }
  usleep(20000);
}

int main(int argc, char** argv) {
  const char* habit = argc > 1 ? argv[1] : "";
  if (strncmp(habit, "children", 8) == 0 && argc > 2) leave_children(argv[2]);
  if (strstr(habit, "hang") != NULL) hang();
  if (strcmp(habit, "abort") == 0) abort();
  if (strcmp(habit, "flood") == 0) {
    while (printf("%4000d\n", 7) > 0) {
    }
  }
  if (strcmp(habit, "hog") == 0) {
    for (int megabytes = 0; megabytes < 1000; ++megabytes) {
      volatile char* block = malloc(1 << 20);
      for (int byte = 0; byte < 1 << 20; byte += 4096) block[byte] = 1;
      usleep(200);
    }
  }
  puts("7");
  return 0;
}
