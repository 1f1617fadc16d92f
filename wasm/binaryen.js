// Binaryen's tools, which come with Emscripten.
import { execFileSync } from "node:child_process";

const FEATURES =
  "simd exception-handling bulk-memory sign-ext nontrapping-float-to-int mutable-globals reference-types multivalue";

export function binaryen(tool, ...words) {
  const features = FEATURES.split(" ").map((name) => `--enable-${name}`);
  return execFileSync(tool, [...features, ...words], { encoding: "utf8", maxBuffer: 1 << 26 });
}
