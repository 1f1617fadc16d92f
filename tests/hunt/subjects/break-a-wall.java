// boj-2206, wrongly: one visited flag a cell. Neither the public class nor the one with main() is
// named after the file.
package study.week3;

import java.util.ArrayDeque;
import java.util.Scanner;

class Launcher {
  public static void main(String[] arguments) {
    Scanner input = new Scanner(System.in);
    String[] map = new String[input.nextInt()];
    input.nextInt();
    for (int row = 0; row < map.length; row++) map[row] = input.next();
    System.out.println(WallSearch.cellsOnRoute(map));
  }
}

public final class WallSearch {
  private static final int[][] STEPS = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};

  static int cellsOnRoute(String[] map) {
    int rows = map.length;
    int cols = map[0].length();
    boolean[][] visited = new boolean[rows][cols];
    ArrayDeque<int[]> queue = new ArrayDeque<>();
    queue.add(new int[] {0, 0, 0, 1});
    visited[0][0] = true;
    while (!queue.isEmpty()) {
      int[] from = queue.poll();
      if (from[0] == rows - 1 && from[1] == cols - 1) return from[3];
      for (int[] step : STEPS) {
        int row = from[0] + step[0];
        int col = from[1] + step[1];
        if (row < 0 || row >= rows || col < 0 || col >= cols || visited[row][col]) continue;
        int broken = from[2] + map[row].charAt(col) - '0';
        if (broken > 1) continue;
        visited[row][col] = true;
        queue.add(new int[] {row, col, broken, from[3] + 1});
      }
    }
    return -1;
  }
}
