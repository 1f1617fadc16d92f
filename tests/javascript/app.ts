// A user's page, for the type checker and for Vite.
import { Grid, Planner, solve, type Options, type Route } from "gridroute";

const grid = Grid.fromWalls([
  [0, 0, 1, 1],
  [1, 0, 1, 0],
]);
const options: Options = { breaks: 1, diagonal: "none" };
const route: Route | null = solve(grid, [0, 0], [1, 3], options);
document.title = `${route?.cost} ${route?.path.length} ${new Planner(grid, options).leastCost()}`;

// @ts-expect-error: there is no such option.
export const misspelt: Options = { brakes: 1 };
