// Files and inputs, into the playground and out of it. playground_test.js runs these.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { crc32, deflateSync } from "node:zlib";
import { figures, pathOf, shell, solve } from "./harness.js";
import {
  choose,
  downloaded,
  idle,
  offered,
  paste,
  ROOM_SIZE,
  start,
  startFree,
  stroke,
  text,
} from "./playground.js";

async function openFile(page, name, bytes, flags = "", beside = []) {
  writeFileSync(pathOf(name), bytes);
  await page.click("#open-import");
  await page.check("#as-map");
  await page.fill("#reading", flags);
  await page.setInputFiles("#file", [...beside, name].map(pathOf));
  await page.waitForSelector("#import:not([open]), #import-error:not(:empty)", {
    state: "attached",
  });
  assert.equal(await text(page, "import-error"), "", name);
}

async function drop(page, name, bytes) {
  await page.evaluate(
    ([called, content]) => {
      const drop = new Event("drop", { cancelable: true });
      dispatchEvent(
        Object.assign(drop, {
          dataTransfer: { files: [new File([new Uint8Array(content)], called)] },
        }),
      );
    },
    [name, [...bytes]],
  );
}

/** Grey, in 16 bits. */
function pngOf(rows) {
  const chunk = (name, data) => {
    const body = Buffer.concat([Buffer.from(name), data]);
    return Buffer.concat([
      Buffer.from(Uint32Array.of(data.length).buffer).swap32(),
      body,
      Buffer.from(Uint32Array.of(crc32(body)).buffer).swap32(),
    ]);
  };
  const lines = rows.flatMap((row) => [0, ...row.flatMap((level) => [level >> 8, level & 255])]);
  const head = Buffer.of(0, 0, 0, rows[0].length, 0, 0, 0, rows.length, 16, 0, 0, 0, 0);
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", head),
    chunk("IDAT", deflateSync(Buffer.from(lines))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

const costOn = async (page) => (await idle(page), Number((await figures(page)).Cost));

async function expectExportsToAgree(page) {
  const cost = await costOn(page);
  const command = await offered(page, "export-command");
  assert.equal(JSON.parse(shell(command.replace("solve -", "solve - --json"))).cost, cost, command);
  const map = await downloaded(page, "export-map");
  writeFileSync(pathOf("exported"), map);
  assert.equal(solve("exported").cost, cost, String(map));
  await choose(page, "");
  await openFile(page, "again.txt", map);
  assert.equal(await costOn(page), cost);
}

test("an exported map or command gives the page's cost, with its ends, legend and rules", async (t) => {
  const page = await startFree(t, ["Sa.Ap", ".###.", "p.v.G"]);
  await page.getByRole("button", { name: "waypoint" }).click();
  await stroke(page, ROOM_SIZE, [0, 2]);
  await page.fill("[name=--turn-cost]", "2");
  await expectExportsToAgree(page);
  for (const [name, bytes, flags] of [
    ["digits.txt", "19191\n12345\n99991\n"],
    ["real.csv", "0.5,250,1,1,1\n0.25,12.5,1,2,3\n1,1,1,1,1.5\n"],
    [
      "deep.png",
      pngOf([
        [300, 60000, 900, 5, 5],
        [7000, 1234, 40000, 9, 9],
        [9, 9, 9, 9, 9],
      ]),
      "--values cost=1..65535",
    ],
  ]) {
    await choose(page, "boj-2206");
    await choose(page, "");
    await openFile(page, name, bytes, flags);
    await stroke(page, ROOM_SIZE, [2, 4], [0, 2]);
    assert.equal(
      await costOn(page),
      solve(name, "--to", "0,2", ...(flags?.split(" ") ?? [])).cost,
      name,
    );
    await expectExportsToAgree(page);
  }
});

test("Tiled maps and JPEG images have the program's cost", async (t) => {
  const page = await startFree(t);
  const data = [0, 1, 0, 0, 1, 0, 0, 0, 0];
  const tiled = (layer) =>
    JSON.stringify({
      type: "map",
      orientation: "orthogonal",
      width: 3,
      height: 3,
      tilewidth: 8,
      tileheight: 8,
      tilesets: [{ firstgid: 1, source: "tiles.tsj" }],
      layers: [{ type: "tilelayer", name: "Walls", width: 3, height: 3, ...layer }],
    });
  writeFileSync(
    pathOf("tiles.tsj"),
    JSON.stringify({
      type: "tileset",
      tilecount: 1,
      tiles: [{ id: 0, properties: [{ name: "collides", type: "bool", value: true }] }],
    }),
  );
  const zipped = {
    encoding: "base64",
    compression: "zlib",
    data: deflateSync(Uint32Array.from(data)).toString("base64"),
  };
  const jpeg = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 48, height: 16 });
    const context = canvas.getContext("2d");
    for (const [at, fillStyle] of ["lime", "white", "red"].entries())
      Object.assign(context, { fillStyle }).fillRect(16 * at, 0, 16, 16);
    return canvas.toDataURL("image/jpeg", 0.8).split(",")[1];
  });
  for (const [name, bytes, flags] of [
    ["plain.tmj", tiled({ data }), ""],
    ["zipped.tmj", tiled(zipped), ""],
    ["named.jpg", Buffer.from(jpeg, "base64"), "--values goal=#ff0000 --values open=#00ff00"],
  ]) {
    await openFile(page, name, bytes, flags, name.endsWith("tmj") ? ["tiles.tsj"] : []);
    assert.equal(
      await costOn(page),
      solve(name, ...flags.split(" ").filter(Boolean), "--from", "0,0").cost,
      name,
    );
  }
});

test("lower-case marks are read, and a case keeps its number but passes it on to no other input", async (t) => {
  const page = await start(t);
  await paste(page, "2 3\n.cc\ns.#\n");
  assert.equal(await text(page, "answer"), "3");
  assert.doesNotMatch(await text(page, "message-text"), /case/);
  await choose(page, "boj-4485");
  await page.click("#open-import");
  await page.fill("#pasted", "2\n1 1\n1 1\n2\n5 9\n9 5\n0\n");
  await page.fill("#case", "2");
  await page.click("#import-text");
  await page.waitForSelector("#import:not([open])", { state: "attached" });
  assert.equal(await text(page, "answer"), "Problem 2: 19");
  await choose(page, "boj-2206");
  await paste(page, "1 3\n010\n");
  assert.equal(await text(page, "answer"), "3");
});

test("a file that cannot be read gets the reader's reason, and a problem file takes effect", async (t) => {
  const page = await start(t);
  await drop(page, "cut.png", pngOf([[1, 2]]).subarray(0, 44));
  await page
    .getByText(/PNG image is damaged/)
    .first()
    .waitFor({ state: "attached" });
  assert.doesNotMatch(await text(page, "message-text"), /problem/);
  await openFile(
    page,
    "mine.toml",
    readFileSync(new URL("../../problems/boj-3055.toml", import.meta.url)),
  );
  await page.getByText("The problem file is now mine.toml").waitFor();
  assert.match(await text(page, "task"), /water/);
  assert.match(await text(page, "outcome"), /^Cost/);
});
