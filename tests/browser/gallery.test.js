// Builds study.toml with the program in $SCARP, and uses its pages in headless Chromium ($CHROMIUM, or on the PATH).
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, before, describe, it } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import axe from "axe-core";
import { chromium } from "playwright-core";

const PHONE = { width: 375, height: 700 };
const folder = mkdtempSync(join(tmpdir(), "scarp-browser-"));
const index = pathToFileURL(join(folder, "index.html")).href;
let browser;

/** Runs `use` on the page, and fails on any console error, alert or request that leaves the folder. */
async function visit(options, use) {
  const { hash = "", ...settings } = options;
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, offline: true, ...settings });
  const page = await context.newPage();
  page.setDefaultTimeout(20000);
  const faults = [];
  const loaded = new Set();
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on("requestfailed", (request) => request.failure().errorText.endsWith("ABORTED") || faults.push(request.url()));
  page.on("request", (request) => loaded.add(request.url()));
  await page.goto(index + hash);
  await use(page, loaded);
  await context.close();
  assert.deepEqual(faults, []);
  assert.deepEqual([...loaded].filter((url) => !url.startsWith(pathToFileURL(folder).href)), []);
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

const shown = (page, layer = "first") =>
  page.locator(`.layer.${layer} img`).evaluate((image) => ({
    file: image.src.split("/").pop(),
    box: image.getBoundingClientRect().toJSON(),
  }));

/** The file of the picture that is painted at a share of the stage's width. */
const paintedAt = (page, share) =>
  page.locator(".stage").evaluate((stage, across) => {
    const box = stage.getBoundingClientRect();
    return document.elementFromPoint(box.left + across * box.width, box.top + box.height / 3).src.split("/").pop();
  }, share);

const near = (actual, wanted, slack) => assert.ok(Math.abs(actual - wanted) <= slack, `${actual} is not ${wanted}`);

describe("a gallery", () => {
  before(async () => {
    const study = fileURLToPath(new URL("study.toml", import.meta.url));
    execFileSync(process.env.SCARP, ["gallery", study, "-o", folder, "--quality", "draft", "--quiet"]);
    const onPath = process.env.PATH.split(delimiter).map((place) => join(place, "chromium"));
    const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
    assert.ok(executablePath, "install Chromium, or name it in CHROMIUM");
    browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  });

  after(async () => {
    await browser?.close();
    rmSync(folder, { recursive: true });
  });

  it("has no broken link, and its manifest lists the same figures", () =>
    visit({}, async (page) => {
      const targets = await page.evaluate(() => [
        ...[...document.links].map((link) => link.href),
        ...[...document.images].flatMap((image) =>
          [image.src, ...(image.srcset.match(/\S+\.webp/g) ?? [])].map((url) => new URL(url, location).href),
        ),
      ]);
      const ids = await page.$$eval("[id]", (all) => all.map((one) => one.id));
      assert.equal(new Set(ids).size, ids.length);
      assert.ok(targets.length > 50);
      for (const url of targets.map((target) => new URL(target))) {
        assert.ok(existsSync(fileURLToPath(url)), url.href);
        assert.ok(!url.hash || ids.includes(url.hash.slice(1)), url.href);
      }
      const { sections } = JSON.parse(readFileSync(join(folder, "manifest.json")));
      assert.deepEqual(
        sections.flatMap((section) => section.figures.map((figure) => figure.file)),
        await page.$$eval(".picture", (links) => links.map((link) => link.getAttribute("href"))),
      );
    }));

  it("keeps users' text as text", () =>
    visit({ hash: "#view=img-src-x-onerror-alert-2--b-bold-b-quoted" }, async (page) => {
      assert.equal(await page.textContent("h1"), "Hills & <script>alert(1)</script>");
      assert.equal(await page.textContent(".viewer .title"), "<b>bold</b> & 'quoted'");
      assert.equal(await page.getAttribute(".layer.first img", "alt"), '" onload="alert(3)');
    }));

  it("reads with scripts off, on a phone", () =>
    visit({ javaScriptEnabled: false, viewport: PHONE }, async (page) => {
      assert.equal(await page.locator("button:visible").count(), 0);
      await page.locator("summary").first().click();
      assert.match(await page.locator("code:visible").innerText(), /^scarp render figures\/bases\//);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
      await page.locator(".picture").first().click();
      await page.waitForURL(/triangle-hurst-0-5\.png$/);
    }));

  it("loads thumbnails lazily, into places kept for them", () =>
    visit({}, async (page, loaded) => {
      assert.deepEqual([...loaded].filter((url) => url.endsWith(".png")), []);
      assert.ok([...loaded].reduce((bytes, url) => bytes + statSync(fileURLToPath(url)).size, 0) < 1e6);
      assert.equal(await page.locator("main img:not([loading=lazy])").count(), 1);
      const places = () => page.$$eval(".panel", (all) => all.map((one) => Math.round(one.getBoundingClientRect().bottom)));
      const withPictures = await places();
      await page.route(/\.(webp|svg)$/, () => {}); // They never arrive.
      await page.reload({ waitUntil: "domcontentloaded" });
      (await places()).forEach((bottom, i) => near(bottom, withPictures[i], 2));
    }));

  it("flips by keyboard alone, keeping zoom and pan", () =>
    visit({}, async (page) => {
      const focus = () => page.evaluate(() => document.activeElement.getAttribute("href"));
      for (let tabs = 0; tabs < 20 && !(await focus())?.endsWith(".png"); tabs++) await press(page, "Tab");
      await press(page, "Enter");
      const fitted = await shown(page);
      await press(page, "+", "+", "+", "+");
      const zoomed = await shown(page);
      near(zoomed.box.width, 4 * fitted.box.width, 1);
      await press(page, "Shift+ArrowRight");
      const panned = await shown(page);
      assert.ok(panned.box.left < zoomed.box.left - 50);

      const flips = { ArrowRight: "triangle-hurst-0-7", ArrowDown: "square-hurst-0-7", 3: "triangle-hurst-0-9" };
      for (const key of ["ArrowRight", "ArrowDown", "3"]) {
        await press(page, key);
        assert.deepEqual(await shown(page), { file: `${flips[key]}.png`, box: panned.box });
      }
      await press(page, "0");
      assert.deepEqual((await shown(page)).box, fitted.box);
      await press(page, "Escape");
      await page.waitForURL(index);
      assert.equal(await page.isVisible(".viewer"), false);
      assert.equal(await focus(), "figures/bases/triangle-hurst-0-9.png");
    }));

  it("zooms about the pointer, and pans by dragging", () =>
    visit({}, async (page) => {
      await page.locator("[data-compare]").first().click();
      const under = async (x) => shown(page).then(({ box }) => (x - box.left) / box.width);
      const spot = await under(700);
      await page.mouse.move(700, 300);
      await page.mouse.wheel(0, -600);
      await page.waitForURL(/zoom=4/);
      near(await under(700), spot, 0.002);
      await page.mouse.down();
      await page.mouse.move(600, 300);
      near(await under(600), spot, 0.002);
    }));

  it("wipes between two figures by pointer and by key", () =>
    visit({ hash: "#view=bases--triangle-hurst-0-5" }, async (page) => {
      const [left, right] = ["triangle-hurst-0-5.png", "square-hurst-0-9.png"];
      await page.getByRole("button", { name: "Wipe" }).click();
      await page.selectOption(".against select", { index: 5 });
      assert.deepEqual([await paintedAt(page, 0.4), await paintedAt(page, 0.6)], [left, right]);
      await page.locator(".divider").hover();
      await page.mouse.down();
      await page.mouse.move(0.7 * 1280, 300);
      await page.mouse.up();
      assert.equal(await paintedAt(page, 0.6), left);
      await page.locator(".divider").focus();
      await press(page, "ArrowLeft", "ArrowLeft", "[", "[");
      assert.equal(await page.getAttribute(".divider", "aria-valuenow"), "50");
      await press(page, "+");
      assert.deepEqual((await shown(page, "second")).box, (await shown(page)).box);
    }));

  it("magnifies the same spot in every figure, and links to that view", () =>
    visit({ hash: "#view=bases--square-hurst-0-5" }, async (page) => {
      const spots = () =>
        page.$$eval(".crop", (crops) =>
          crops.map((crop) => {
            const [frame, picture] = [crop, crop.firstChild].map((one) => one.getBoundingClientRect());
            const centre = (side, size) => (frame[side] + frame[size] / 2 - picture[side]) / picture[size];
            return [centre("left", "width"), centre("top", "height"), picture.height / frame.height].map((n) => n.toFixed(2)).join();
          }),
        );
      await press(page, "i");
      const { box } = await shown(page);
      await page.mouse.click(box.left + 0.3 * box.width, box.top + 0.6 * box.height);
      assert.deepEqual(await spots(), Array(6).fill("0.30,0.60,4.00"));
      await page.waitForURL(/mode=insets.*y=0\.(6|59)/);
      await page.reload();
      assert.deepEqual(await spots(), Array(6).fill("0.30,0.60,4.00"));
      assert.equal((await shown(page)).file, "square-hurst-0-5.png");
    }));

  it("copies a command that remakes the figure", () =>
    visit({ permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
      await page.locator("summary").first().click();
      await page.getByRole("button", { name: "Copy command" }).click();
      await page.getByText("Copied").waitFor();
      const command = await page.evaluate(() => navigator.clipboard.readText());
      execFileSync("sh", ["-c", `scarp() { "$SCARP" "$@" --quiet; }; ${command}`], { cwd: folder });
      const bytes = (file) => readFileSync(join(folder, file));
      assert.ok(bytes("triangle-hurst-0-5.png").equals(bytes("figures/bases/triangle-hurst-0-5.png")));
    }));

  for (const [colorScheme, viewport] of [["light", undefined], ["dark", PHONE]]) {
    it(`has no serious axe-core finding in the ${colorScheme} theme`, () =>
      visit({ colorScheme, ...(viewport && { viewport }) }, async (page) => {
        await page.evaluate(axe.source);
        const audit = async () => {
          const { violations, passes } = await page.evaluate(() => axe.run({ preload: false }));
          assert.ok(passes.some((rule) => rule.id === "color-contrast"));
          const serious = violations.filter((rule) => ["serious", "critical"].includes(rule.impact));
          assert.deepEqual(serious.map((rule) => `${rule.id}: ${rule.nodes[0].html}`), []);
        };
        const isDark = () => page.evaluate(() => parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 128);
        assert.equal(await isDark(), colorScheme === "dark");
        await page.locator("summary").first().click();
        await audit();
        await page.locator(".picture").first().click();
        for (const mode of ["w", "i"]) await press(page, mode).then(audit);
        await press(page, "Escape");
        await page.click("[data-theme-switch]");
        assert.equal(await isDark(), colorScheme !== "dark");
        await page.emulateMedia({ media: "print" });
        assert.equal(await isDark(), false);
      }));
  }
});
