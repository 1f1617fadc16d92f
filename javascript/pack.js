// Usage: node pack.js FOLDER_OF_THE_ENGINE FOLDER_FOR_THE_TARBALL
// Puts the engine, the problem files and src/ into one module, and packs that with its types.
import { execFileSync } from "node:child_process";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { binaryen } from "../wasm/binaryen.js";
import { Engine } from "../wasm/engine.js";
import { tableIn } from "./src/options.js";

const [folder, dist] = process.argv.slice(2).map((path) => resolve(path));
const own = (path) => fileURLToPath(new URL(path, import.meta.url));
const built = (name) => join(folder, name);
const staged = (name = "") => join(folder, "staged", name);

function functionsOf(name) {
  const map = binaryen("wasm-opt", "--quiet", "--print-function-map", built(name));
  const imported = WebAssembly.Module.imports(new WebAssembly.Module(readFileSync(built(name))));
  return map.match(/(?<=^\d+:).*/gm).slice(imported.length);
}

/** Takes out of engine.wasm the functions that the first link has and the second lacks. */
function splitOff(part, ...links) {
  const [all, rest] = links.map((link) => new Set(functionsOf(link)));
  const names = functionsOf("engine.wasm").filter((name) => all.has(name) && !rest.has(name));
  writeFileSync(built("split.txt"), names.join("\n"));
  binaryen(
    "wasm-split",
    built("engine.wasm"),
    `--split-funcs=@${built("split.txt")}`,
    "-g",
    `--export-prefix=${part[0]}`,
    "-o1",
    built("engine.wasm"),
    "-o2",
    built(part),
  );
}

function packed(name) {
  binaryen(
    "wasm-opt",
    "-Oz",
    "--strip-debug",
    "--zero-filled-memory",
    "--strip-producers",
    "--strip-target-features",
    built(name),
    "-o",
    built(name),
  );
  return execFileSync("zstd", ["--quiet", "-19", "--stdout", built(name)]).toString("base64");
}

/** The founding problems come first, as in the program. */
function problemFiles() {
  const ids = readdirSync(own("../problems"))
    .filter((name) => name.endsWith(".toml"))
    .map((name) => basename(name, ".toml"));
  ids.sort((one, other) => one.localeCompare(other, "en", { numeric: true }));
  return Object.fromEntries(
    ["boj-1175", "boj-2206", ...ids].map((id) => [
      id,
      readFileSync(own(`../problems/${id}.toml`), "utf8"),
    ]),
  );
}

function optionTypes() {
  const engine = new Engine(new WebAssembly.Module(readFileSync(built("engine.wasm"))));
  const types = {
    flag: "boolean",
    budget: 'number | "unlimited"',
    size: "number | [number, number]",
    bytes: "number | string",
    cell: "Cells",
    holding: "string | number[]",
    rules: "RuleFile",
    set: "Record<string, number>",
    reserved: "Route[]",
  };
  const fields = [...tableIn(engine.call("options", []))]
    .filter(
      ([name, { group }]) => ["rules", "way", "limits"].includes(group) || name === "returnToStart",
    )
    .map(([name, { type, words, help }]) => {
      const choice = type === "choice" ? `"${words.join('" | "')}"` : "number";
      return `  /** ${help}. */\n  ${name}?: ${types[name] ?? types[type] ?? choice} | null;\n`;
    });
  return `import type { RuleFile } from "./rule_file.js";
import type { Cells, Route } from "./values.js";

/** The rules, the trip and the limits. They all combine. */
export interface Options {\n${fields.join("")}}\n`;
}

copyFileSync(built("package.wasm"), built("engine.wasm"));
splitOff("judge.wasm", "package.wasm", "without_judge.wasm");
splitOff("rules.wasm", "without_judge.wasm", "without_rules.wasm");
const values = {
  packedEngine: packed("engine.wasm"),
  packedRules: packed("rules.wasm"),
  packedJudge: packed("judge.wasm"),
  problemFiles: problemFiles(),
};
const contents = Object.entries(values)
  .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`)
  .join("\n");
rmSync(staged(), { recursive: true, force: true });
await build({
  entryPoints: [own("src/index.js")],
  outfile: staged("gridroute.js"),
  bundle: true,
  format: "esm",
  target: "es2022",
  plugins: [
    { name: "built", setup: (it) => it.onLoad({ filter: /built\.js$/ }, () => ({ contents })) },
  ],
});

execFileSync("npx", ["tsc", "-p", own("."), "--outDir", staged("types")], { stdio: "inherit" });
writeFileSync(staged("types/javascript/src/built.d.ts"), optionTypes());
const [, version] = /VERSION (\S+) LANGUAGES/.exec(readFileSync(own("../CMakeLists.txt"), "utf8"));
const types = "./types/javascript/src/index.d.ts";
const manifest = {
  name: "gridroute",
  version,
  description: "Exact shortest routes on a grid, with rules",
  license: "MIT",
  type: "module",
  sideEffects: false,
  types,
  exports: { types, default: "./gridroute.js" },
  engines: { node: ">=18" },
};
writeFileSync(staged("package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
copyFileSync(own("../docs/javascript.md"), staged("README.md"));
const notices = {
  fzstd: own("../node_modules/fzstd/LICENSE"),
  "toml++": "/usr/share/doc/libtomlplusplus-dev/copyright",
};
writeFileSync(
  staged("LICENSE"),
  [
    readFileSync(own("../LICENSE")),
    ...Object.entries(notices)
      .filter(([, path]) => existsSync(path))
      .map(([name, path]) => `It includes ${name}:\n\n${readFileSync(path)}`),
  ].join("\n"),
);
mkdirSync(dist, { recursive: true });
execFileSync("npm", ["pack", "--silent", "--pack-destination", dist], {
  cwd: staged(),
  stdio: "inherit",
});
