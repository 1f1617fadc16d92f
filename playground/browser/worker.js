// Runs the engine away from the page. The first message is the compiled module.
import { Engine } from "../../wasm/engine.js";

/** @type {Engine | undefined} */
let engine;

addEventListener("message", ({ data }) => {
  if (engine === undefined) {
    engine = new Engine(data);
    return;
  }
  try {
    postMessage(JSON.parse(engine.call("ask", [JSON.stringify(data.request), data.file ?? ""])[0]));
  } catch {
    postMessage({ error: "the search ran out of memory, or broke off", isBroken: true });
  }
});
