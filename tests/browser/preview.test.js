// Whole jobs in the live preview, and its guards, against servers that these tests start.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { after, describe, it } from "node:test";
import { setTimeout } from "node:timers/promises";

import axe from "axe-core";

import { PHONE, boxOf, closeBrowsers, press, textOf, visit } from "./browser.js";

const cwd = mkdtempSync(join(tmpdir(), "scarp-preview-"));
const env = { ...process.env, PATH: [cwd, dirname(process.env.SCARP), process.env.PATH].join(delimiter) };
const SMALL = ["--set", "image.size=96x64", "--set", "terrain.size=65"];
const HEIGHTS = Array.from({ length: 12 }, (_, y) => Array.from({ length: 12 }, (__, x) => (x * y) % 7).join(",")).join("\n");
const write = (name, text, options) => writeFileSync(join(cwd, name), text, options);
const shell = (command) => execFileSync("sh", ["-c", command], { cwd, env, encoding: "utf8", stdio: "pipe" });

/** Runs `use` on a new server's address. */
async function serving(words, use) {
  const server = spawn("scarp", ["preview", ...words], { cwd, env, stdio: ["ignore", "pipe", "ignore"] });
  try {
    const { value: address } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    await use(address, server);
  } finally {
    server.kill();
  }
}

const previewing = (words, options, use) =>
  serving([...words, "--no-open"], (file, server) => visit({ file, ...options }, (page) => use(page, server)));

const until = (page, test, ...values) => page.waitForFunction(test, { polling: 20 }, ...values);
const field = (key) => `[id="key-${key}"]`;
const valueIn = (page, key) => page.$eval(field(key), (input) => input.value);
const shows = (page, key, value) => until(page, (selector, wanted) => document.querySelector(selector)?.value === wanted, field(key), value);
const says = (page, selector, words) => until(page, (one, wanted) => document.querySelector(one).textContent.includes(wanted), selector, words);

/** Waits for every change to be sent and drawn, and returns the pixels of each pane. */
async function finished(page) {
  await until(page, "!isSending && queue.length === 0 && panes.length > 0 && panes.every(({ pane }) => pane.dataset.stage === 'finished')");
  return page.$$eval("canvas", (all) => all.map((canvas) => canvas.toDataURL()));
}

/** A PNG's pixels, in the same form. */
const pixelsOf = (page, bytes) =>
  page.evaluate(async (list) => {
    const picture = await createImageBitmap(new Blob([new Uint8Array(list)]), { colorSpaceConversion: "none" });
    const canvas = Object.assign(document.createElement("canvas"), { width: picture.width, height: picture.height });
    canvas.getContext("2d").drawImage(picture, 0, 0);
    return canvas.toDataURL();
  }, [...bytes]);

/** Finds a key and types its value, with the keyboard alone. */
async function type(page, key, text) {
  await page.$eval("#search", (search) => search.select() ?? search.focus());
  await page.keyboard.type(key);
  while (!(await page.$eval(field(key), (input) => input === document.activeElement))) await press(page, "Tab");
  await page.keyboard.sendCharacter(text);
  await press(page, "Enter");
}

async function drag(page, selector, right, down) {
  const { x, y, width, height } = await boxOf(page, selector);
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * (0.5 + right), y + height * (0.5 + down), { steps: 3 });
  await page.mouse.up();
}

/** The picture, the command and the scene, which is saved in another folder, must each give what the pane shows. */
async function checkExports(page, side = 0) {
  const shown = (await finished(page))[side];
  await page.click("#export");
  await says(page, "#command", "scarp render");
  const link = (selector) => page.$eval(selector, (one) => one.href).then(fetch);
  const [scene, command] = [await (await link("#save-scene")).text(), await textOf(page, "#command")];
  mkdirSync(join(cwd, "downloads"), { recursive: true });
  write("downloads/scene.toml", scene);
  shell(`${command} && cd downloads && scarp render scene.toml -o picture.png`);
  const saved = new Uint8Array(await (await link("#save-picture")).arrayBuffer());
  const pictures = { saved, command: readFileSync(join(cwd, "picture.png")), scene: readFileSync(join(cwd, "downloads/picture.png")) };
  for (const [name, bytes] of Object.entries(pictures)) assert.ok((await pixelsOf(page, bytes)) === shown, `${name} differs: ${command}`);
  await press(page, "Escape");
  return { scene, command };
}

async function checkAccess(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => axe.run({ preload: false }));
  assert.deepEqual(violations.map((rule) => `${rule.id}: ${rule.nodes[0].html}`), []);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
}

describe("the preview", () => {
  after(async () => {
    await closeBrowsers();
    rmSync(cwd, { recursive: true });
  });

  it("orbits, lights, undoes, outlasts a bad value and a reload, exports, and says when it has ended", () =>
    previewing(["diamond-square", ...SMALL, "--quality", "draft"], { expected: /Failed to load resource/ }, async (page, server) => {
      const [first] = await finished(page);
      await drag(page, "canvas", 0.25, 0);
      await shows(page, "camera.azimuth", "200"); // From 155, by a quarter of 180.
      await page.mouse.wheel({ deltaY: -600 });
      await shows(page, "camera.zoom", "2");
      await drag(page, ".sun", 0.2, 0); // Half way to the horizon, on the camera's right.
      const [lit] = await finished(page);
      assert.ok(Math.abs((await valueIn(page, "sun.azimuth")) - 110) < 3 && Math.abs((await valueIn(page, "sun.elevation")) - 45) < 3);
      await page.click("#seed");
      assert.notEqual((await finished(page))[0], lit);
      await page.reload();
      await finished(page);
      for (let step = 0; step < 4; step++) await page.click("#undo");
      assert.ok((await finished(page))[0] === first);
      for (let step = 0; step < 3; step++) await page.click("#redo");
      await type(page, "sun.elevation", "200");
      await says(page, '[id="problem-sun.elevation"]', "from -90 to 90");
      assert.ok((await finished(page))[0] === lit);
      await checkAccess(page);

      await type(page, "terrain.filters", "blur,power");
      await finished(page);
      await type(page, "terrain.filters.2.exponent", "1.5");
      await type(page, "label", `[{ text = "it's <b>$HOME</b>", at = "summit" }]`);
      const { scene } = await checkExports(page);
      assert.match(scene, /exponent = 1.5/);
      assert.doesNotMatch(scene, /\[sky\]/);

      server.kill("SIGINT");
      assert.deepEqual(await once(server, "exit"), [null, "SIGINT"]);
      await page.waitForSelector("#gone:not([hidden])");
    }));

  it("follows an old scene and its heights as they are saved, in a dark and narrow window", () => {
    const scene = (sun) => `version = 1\n[terrain]\nfile = "it's.csv"\n[camera]\nfrom = [1, 1]\nheight = 30\n[image]\nsize = "96x64"\n[sun]\n${sun}\n`;
    const save = (name, text) => write("saving", text) ?? renameSync(join(cwd, "saving"), join(cwd, "my scenes", name));
    mkdirSync(join(cwd, "my scenes"));
    save("it's.csv", HEIGHTS);
    save("old.toml", scene("elevation = 30"));
    return previewing(["my scenes/old.toml"], { viewport: PHONE, isCalm: true }, async (page) => {
      await finished(page);
      await page.focus("canvas");
      await press(page, "ArrowLeft", "+", "Shift+ArrowUp");
      await shows(page, "sun.elevation", "35");
      const [before] = await finished(page);
      save("old.toml", scene("elevation = "));
      await says(page, ".pane .problem", "old.toml:10");
      assert.ok((await finished(page))[0] === before);
      await checkAccess(page);
      save("old.toml", scene("elevation = 60"));
      await shows(page, "sun.elevation", "60");
      assert.equal(await valueIn(page, "camera.zoom"), "1.2");
      const [later] = await finished(page);
      save("it's.csv", HEIGHTS.replaceAll("3", "6"));
      await until(page, (old) => document.querySelector("canvas").toDataURL() !== old, later);
      assert.doesNotMatch((await checkExports(page)).scene, /from =/);
    });
  });

  it("compares two landscapes from one camera, with linked keys and the audit", () =>
    previewing(["triangle", "isotropic", ...SMALL, "--set", "view.base=landscape", "--set", "image.samples=4"], {}, async (page) => {
      const before = await finished(page);
      await page.click("#audit");
      await page.click("#sides :last-child");
      const { scene } = await checkExports(page, 1);
      assert.ok(scene.includes(`position = ${await valueIn(page, "camera.position")}`), scene);
      await page.click('[id="link-terrain.seed"]');
      await page.select(field("terrain.algorithm"), "triangle");
      const twins = await finished(page);
      assert.ok(twins[0] === before[0] && twins[1] === before[0]);
      await type(page, "terrain.seed", "5");
      const [left, right] = await finished(page);
      assert.ok(left !== before[0] && left === right);

      await until(page, () => document.querySelectorAll(".verdicts b").length === 16);
      const [{ checks }] = JSON.parse(shell("scarp audit triangle --seed 5 --seeds 8 --size 65 --json"));
      const verdicts = await page.$$eval(".pane:last-child .verdicts li", (all) => all.map((one) => [one.firstChild.textContent, one.className]));
      assert.deepEqual(verdicts, Object.entries(checks).map(([name, check]) => [name, !check ? "undecided" : check.flagged ? "flagged" : "passed"]));
      await checkAccess(page);
    }));

  it("answers only its own page, and reads only the files that it was given", async () => {
    write("xdg-open", '#!/bin/sh\necho "$1" >opening && mv opening opened\n', { mode: 0o755 });
    for (const name of ["given.csv", "secret.csv"]) write(name, HEIGHTS);
    write("guarded.toml", 'terrain = { algorithm = "value", filters = [{ kind = "mix", with = "given.csv" }] }');
    await serving(["guarded.toml", ...SMALL], async (address) => {
      const { origin, port, pathname } = new URL(address);
      const ask = (path, headers = {}, body = undefined) =>
        new Promise((done, fail) => {
          const sent = request(new URL(path, address), { method: body ? "POST" : "GET", headers }, async (response) =>
            done({ status: response.statusCode, headers: response.headers, text: (await response.toArray()).join("") }));
          sent.on("error", fail).end(body);
        });
      const stateOf = (...edits) => JSON.stringify({ panes: [{ source: 0, edits }], links: [], audits: false });
      const statusOf = async (...asked) => (await ask(...asked)).status;

      assert.match(address, /^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
      assert.equal(await statusOf("status", { Host: `localhost:${port}` }), 200);
      for (const path of ["/", "/status", `/${"0".repeat(32)}/status`, pathname.slice(0, -2)]) assert.equal(await statusOf(path), 403);
      for (const headers of [{ Host: `other.test:${port}` }, { Host: "127.0.0.1" }, { Origin: "http://other.test" }, { Origin: "null" }])
        assert.equal(await statusOf("status", headers), 403);
      assert.equal(await statusOf("state", {}, stateOf()), 403);
      for (const headers of [{ "Content-Length": 256 * 1024 + 1 }, { "Transfer-Encoding": "chunked" }, { "Content-Encoding": "gzip" }])
        assert.equal(await statusOf("state", { Origin: origin, ...headers }, stateOf()), 413);
      for (const body of ["{", "[]", "[".repeat(100000)]) assert.equal(await statusOf("state", { Origin: origin }, body), 400);
      assert.equal(await statusOf("secret.csv"), 404);
      assert.throws(() => shell(`timeout 20 scarp preview value --no-open --port ${port}`), /cannot listen/);

      while (!existsSync(join(cwd, "opened"))) await setTimeout(20);
      const opened = readFileSync(join(cwd, "opened"), "utf8").trim();
      assert.notEqual(opened, address);
      assert.equal((await ask(opened)).headers.location, pathname);
      assert.equal(await statusOf(opened), 403);

      const problemOf = async (key, text) => JSON.parse((await ask("state", { Origin: origin }, stateOf([key, text]))).text).problem;
      const filter = (table) => ["terrain.filters", `[{ ${table} }]`];
      const ways = (name) => [
        ["terrain", `{ file = "${name}" }`],
        ["terrain", `{ file = ["given.csv", { escaped = "${name}" }] }`],
        ["terrain", `{ algorithm = "scheme", rules = "${name}" }`],
        ["terrain", `{ algorithm = "piped-simplex", input = { algorithm = "piped-simplex", input = "${name}" } }`],
        ["terrain.filters.1.with", name],
        filter(`kind = "blur", mask = { algorithm = "value", filters = [{ kind = "pin", file = "${name}" }] }`),
        filter(`kind = "coast", shape = "${name}"`),
        ["drape.file", name],
        ["overlay", `[{ file = "${name}" }]`],
      ];
      // The answer is the same whether the file is there or not.
      for (const name of ["secret.csv", "absent.csv", join(cwd, "secret.csv"), "downloads/../given.csv"]) {
        for (const way of ways(name)) assert.match(await problemOf(...way), /may not be read/, way.join("="));
      }
      assert.match(await problemOf("view.projection", `+proj=merc +nadgrids=${join(cwd, "secret.csv")}`), /may name a file/);
      for (const way of [["drape.file", "given.csv"], filter('kind = "coast", shape = "simplex"')]) assert.equal(await problemOf(...way), undefined);
    });
  });
});
