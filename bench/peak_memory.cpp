// peak_memory PROGRAM [ARGUMENT...]: runs a program silently, and prints its peak memory in MiB.
// It is a program of its own because a child's peak includes the size of the parent it forked from.
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>

int main(int argc, char** argv) {
  if (argc < 2) return 2;
  const pid_t child = fork();
  if (child == 0) {
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
    execv(argv[1], argv + 1);
    _exit(127);
  }
  int status = 0;
  rusage usage{};
  if (wait4(child, &status, 0, &usage) != child || status != 0) return 1;
  std::printf("%f\n", static_cast<double>(usage.ru_maxrss) / 1024);
  return 0;
}
