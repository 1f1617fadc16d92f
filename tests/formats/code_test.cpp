// Maps pasted from source code.
#include <gtest/gtest.h>

#include "read_as.hpp"

namespace gridroute::testing {
namespace {

TEST(Code, EveryLanguageWritesTheSameMap) {
  for (const std::string text : {
           "int[][] room = {\n  {0,1,0},\n  {0,0,0}\n};\n",
           "static const int a[2][3] = {{0, 1, 0}, /* top */ {0, 0, 0}};\n",
           "#include <vector>\nstd::vector<std::vector<int>> g{{0,1,0},{0,0,0}};\n",
           "std::array<std::array<int, 3>, 2> g = {{{0,1,0},{0,0,0}}};\n",
           "var g = new int[,] { {0,1,0}, {0,0,0} };\n",
           "int[][] g = { new int[] {0,1,0}, new int[] {0,0,0} };\n",
           "g := [][]int{\n\t{0, 1, 0}, // it's [the] top\n\t{0, 0, 0},\n}\n",
           "let g = vec![vec![0u8, 1, 0], vec![0, 0, 0]];\n",
           "val g = arrayOf(\n  intArrayOf(0, 1, 0),\n  intArrayOf(0, 0, 0))\n",
           "float g[][3] = {{0.f, 1.0f, 0.0f}, {0.0f, 0.0f, 0.0f}};\n",
           "import numpy as np\n# 1 is a wall\ng = np.array([\n [0,1,0], # 0\n [0,0,0],\n])\n",
           "g: list[list[int]] = [  # the floor\n  [0, 1, 0],\n  [0, 0, 0]]\nprint(len(g) + 1)\n",
           "[[np.int64(0), np.int64(1), np.int64(0)], [0, 0, 0]]\n",
           "g = ((0, 1, 0),\n     (0, 0, 0))\n",
           "local g = {\n  {0,1,0}, -- top\n  {0,0,0},\n}\n",
           "ncols = 3\nnrows = 2\ng = [[0,1,0],[0,0,0]]\n",
           "var g = [[0,1,0],[0,0,0]];\nvar board = new Board(g, 32);\n",
           "let g = [\n  0, 1, 0,\n  0, 0, 0\n]\n",
           "int g[] = {\n  0, 1, 0, // top\n  0, 0, 0,\n};\n",
           "g = [0 1 0; 0 0 0];\n",
           "g = [0 1 0 % top row\n     0 0 0]\n",
           "g = [0, 1, 0;\n     0, 0, 0;\n];\n",
           R"({"width": 3, "height": 2, "grid": [[0,1,0],[0,0,0]]})",
           R"({"grid": [[0,1,0],[0,0,0]], "name": "it's [a] map", "cols": 3})",
           R"({"data": [0,1,0,0,0,0], "height": 2, "width": 3})",
           "{\"w\": 3, \"data\": [0,1,0,0,\n0,0]}",
           "g = '''\n    .#.\n    ...\n    '''.strip()\n",
           "g = \"\"\"\\\n.#.\n...\"\"\"\n",
           "g = [list(row) for row in \"\"\"\n.#.\n...\n\"\"\".split()]\n",
           "const g = `.#.\n...`;\n",
           "var g = @\".#.\n          ...\";\n",
           "var g = @\".#.\n          ...\n",
           "auto g = R\"(\n.#.\n...\n)\";\n",
           "let g = r#\"\n  .#.\n  ...\"#;\n",
           "let g = \"\\\n    .#.\\n\\\n    ...\";\n",
           "String g = \".#.\\n\" +\n           \"...\\n\";\n",
           "const char* g =\n  \".#.\"\n  \"...\";\n",
           "parse(\".#.\\n...\")\n",
           "g = '''\n2 3\n0 1 0\n0 0 0\n'''\n",
           "char g[2][4] = {\".#.\", \"...\"};\n",
           "char[][] g = {\".#.\".toCharArray(), \"...\".toCharArray()};\n",
           "g = [list('.#.'), list('...')]\n",
           "g = [\n  '.', '#', '.',\n  '.', '.', '.',\n]\n",
           "[[., #, .], [., ., .]]\n",
           "Input: grid = [[0,1,0],[0,0,0]]\nOutput: 4\nExplanation: (0,0) -> (1,0)\n",
       }) {
    expect_outcomes(read_as(), {{text, ".#./..."},
                                {replaced(text, '\n', "\r\n"), ".#./..."},
                                {"```js\n" + text + "\n```\n", ".#./..."}});
  }
}

TEST(Code, NothingBesideTheMapIsDroppedInSilence) {
  const std::string two = "floor = [[0,1,0],[0,0,0]]\nroof = [[0,0,0],[1,1,0]]\n";
  expect_outcomes(
      read_as(),
      {{R"({"start": [0,1], "grid": [[0,0,0],[1,1,0]], "version": 2})",
        ".../##. | ignored 'start', 'version' beside the map"},
       {"steps = [(0,1),(1,0),(0,-1),(-1,0)]\ng = [[0,1,0],[0,0,0]]\n",
        ".#./... | ignored 'steps'*"},
       {R"({"width": 2, "grid": [[0,1,0],[0,0,0]]})", ".#./... | ignored 'width'*"},
       {"let g: [[u8; 3]; 2] = [[0,1,0],[0,0,0]];\n", ".#./..."},
       {"g = [[0,1],[0,0]], k = 1\n", "1:24 a number outside the map's list*"},
       {"max_breaks = 2\ng = [[0,1],[0,0]]", "1:14 a number outside the map's list*"},
       {"mapHeight = 2\ntileWidth = 2\ng = [0,1,0,0,0,0]", ".#./... | ignored 'tileWidth'*"},
       {"cellsize = 32\ng = [[0,1,0],[0,0,0]]", ".#./... | ignored 'cellsize'*"},
       {"COLS = 3\ng = [0,1,\n0,0,\n0,0]", ".#./..."},
       {"width = 4\ng = [0,1,0,0,0,0]", "1:9 this may be a size of the list of 6 cells*"},
       {R"({"cellsX": 3, "g": [0,1,0,0,0,0]})", "1:12 this may be a size*"},
       {two, "2:8 the map could be 'floor' or 'roof'; name it with MapOptions::layer"},
       {"[[0,1],[0,0]]\n[[0,0],[0,0]]\n", "2:1 a second map*"},
       {"top = [0,1,0]\nbottom = [0,0,0]\n", "2:10 the map could be*"},
       {"size = [3, 3]\nS..\n..G\n", "2:1 a row outside the map's list"},
       {"g = [[WALL, 0], [0, 0], [0, 0]]\n", "1:7 'WALL' is not a cell*"},
       {"g = [0, 1, 0, 0,\n     0, 0]\n", "2:10 the row is too short*"},
       {R"(["S.\n.G"])", "1:7 a second row inside one string*"},
       {"g = '''\n    S.#\n    .?G\n'''\n", "3:6 unknown character '?'*"},
       {"g = [\n  0, 1,\n  0, ?]\n", "3:6 unknown character '?'*"},
       {"[\n0,\n1,\n0\n]\n", ".#."}});
  expect_outcomes(read_as({.layers = {"roof"}}), {{two, ".../##. | ignored 'floor'*"}});
  expect_outcomes(read_as({.layers = {"cellar"}}), {{two, "1:1 no list is called 'cellar'"}});
}

TEST(Code, TheCornersNeverReplaceItsOwnEnds) {
  const auto read = [](const formats::MapOptions& options) {
    return
        [options](std::string_view text) { return sketch(formats::read_map(text, options).map); };
  };
  const std::string grid = "g = [[0,1,0],[0,0,0],[0,0,0]]\n";
  for (const std::string end :
       {"start = (0, 2)", "goal = [2, 0]", "src = Point(1, 0)", "startRow = 1",
        "int sr = 0, sc = 2;", "end = {x: 1, y: 2}", "target = [\n1,\n2\n]", "destination = '1,2'",
        "int start[2] = {1, 1};", "start: tuple[int, int] = (1, 1)", "start, goal = (1, 1), (2, 2)",
        "bfs(g, (1, 1), (2, 2))"}) {
    const std::string outcome = outcome_of([&] { return read({})(grid + end); });
    EXPECT_NE(outcome.find(" the file gives an end beside the map"), outcome.npos) << end;
    expect_outcomes(read({.marks = {.from = Cell{1, 0}, .to = {{1, 2}}}}),
                    {{grid + end, ".#./.../... from 1,0 to 1,2"}});
  }
  for (const std::string other :
       {"start = (0, 0)\ngoal = (2, 2)", "end = (len(g) - 1, len(g[0]) - 1)", "legend = 5",
        "print(g, end='')", "UP = (-1, 0)", "figsize = (8, 8)", "if (start == 2) {}",
        "if cell == goal: return 5", "start, goal = (0, 0), (2, 2)"}) {
    expect_outcomes(read({}), {{grid + other, ".#./.../... from 0,0 to 2,2"}});
  }
  expect_outcomes(read({}), {{grid + "bfs(g, (0, 2), (2, 0))", "2:8 the file gives an end*"},
                             {"Route from 0,2 to 1,0\n010\n000\n", "1:7 the file gives an end*"},
                             {"Costs from 1 to 9\n19\n91\n", ".9/9. from 0,0 to 1,1"},
                             {"g = ['S.', '.G']\nstart = (0, 1)", "../.. from 0,0 to 1,1"}});
}

TEST(Code, ATitleIsNotTakenForIt) {
  for (const std::string title :
       {"Room {1}", "Maze [2]", "Example (2,3)", "Size: 3, 3", "Bob's map", R"(Map = {"easy"})"}) {
    expect_outcomes(read_as(), {{title + "\n010\n000\n", ".#./... | skipped the title*"},
                                {title + "\n[0,1,0]\n[0,0,0]\n", ".#./...*"}});
  }
}

TEST(Code, NumbersOfAnyKind) {
  expect_outcomes(read_as(),
                  {{"[[1, float('inf'), np.inf], [12.5, None, Infinity]]", ".XX/(12.5)XX"},
                   {"[[1e2, 2.], [math.inf, NaN]]", "(100)2/XX"}});
}

TEST(Code, TooMuchOfItIsRefused) {
  std::string text = "g = [[0,0],[0,0]]\n";
  for (int line = 0; line < 1000; ++line) text += "x = [1 +]\n";
  expect_outcomes(read_as(), {{text, "limit: the code has more than 1000 values*"}});
}

}  // namespace
}  // namespace gridroute::testing
