// The page itself: its links, its words and its layout.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { it } from "node:test";
import { fileURLToPath } from "node:url";

import axe from "axe-core";

import { DESKTOP, PHONE, boxOf, boxesOf, folder, isFirefox, near, press, site, textOf, variant, visit, withoutScripts } from "./browser.js";

/** Where some words of an element are drawn. */
const wordsBox = (page, selector, words) =>
  page.$eval(
    selector,
    (element, wanted) => {
      const text = [...(element.querySelector("bdi") ?? element).childNodes].find((node) => node.data?.includes(wanted));
      const range = new Range();
      range.setStart(text, text.data.indexOf(wanted));
      range.setEnd(text, text.data.indexOf(wanted) + wanted.length);
      return range.getBoundingClientRect().toJSON();
    },
    words,
  );

export function pages() {
  it("has no broken link, none that leaves its folder, and the manifest's figures", () =>
    visit({}, async (page) => {
      const targets = await page.evaluate(() =>
        [
          ...[...document.links, ...document.querySelectorAll("link[rel=stylesheet]")].map((link) => link.href),
          ...[...document.scripts].map((script) => script.src),
          ...[...document.querySelectorAll("data")].map((frame) => frame.value),
          ...[...document.images].flatMap((image) => [image.src, ...(image.srcset.match(/\S+\.webp/g) ?? [])]),
        ].map((url) => new URL(url, location).href),
      );
      const ids = await page.$$eval("[id]", (all) => all.map((one) => one.id));
      assert.equal(new Set(ids).size, ids.length);
      assert.ok(targets.length > 50);
      for (const url of targets.map((target) => new URL(target))) {
        assert.ok(url.href.startsWith(site.href) && existsSync(fileURLToPath(url)), url.href);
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
      assert.equal(await textOf(page, "h1"), "Hills & <script>alert(1)</script>");
      assert.equal(await textOf(page, ".viewer .title"), "<b>bold</b> & 'quoted'");
      assert.equal(await page.$eval(".layer.first img", (image) => image.alt), '" onload="alert(3)');
    }));

  it("reads with scripts off, on a phone", () =>
    visit({ file: withoutScripts(), viewport: PHONE }, async (page) => {
      await page.click("summary");
      const visible = (selector) => page.$$eval(selector, (all) => all.filter((one) => one.checkVisibility()).map((one) => one.textContent));
      assert.deepEqual(await visible("button, input"), []);
      assert.match((await visible("code")).join(), /^scarp render triangle-hurst-0-5\.toml/);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth), 0);
      assert.match(await page.$eval(".picture", (link) => link.href), /triangle-hurst-0-5\.png$/);
    }));

  it("loads thumbnails lazily, into places kept for them", async () => {
    const bottoms = async (page) => (await boxesOf(page, ".panel")).map((box) => box.bottom);
    let withPictures;
    await visit({}, async (page) => {
      const loaded = await page.$$eval("main img", (all) => all.filter((one) => one.complete).map((one) => one.currentSrc).filter(Boolean));
      assert.ok(loaded.length > 0 && !loaded.some((url) => url.endsWith(".png")));
      assert.ok(loaded.reduce((bytes, url) => bytes + statSync(fileURLToPath(url)).size, 0) < 1e6);
      assert.equal((await page.$$("main img:not([loading=lazy])")).length, 1);
      withPictures = await bottoms(page);
    });
    // Pictures that are far off the screen are never asked for.
    const file = variant("no-pictures", (html) => html.replace("<main>", '<main style="translate: 0 -99999px">'));
    await visit({ file }, async (page) => {
      assert.equal(await page.$$eval("main img", (all) => all.filter((one) => one.naturalWidth > 0).length), 1);
      (await bottoms(page)).forEach((bottom, i) => near(bottom + 99999, withPictures[i], 2));
    });
  });

  it("keeps a matrix's rows and labels on a phone", () =>
    visit({ viewport: PHONE }, async (page) => {
      for (const [section, columns] of [["#bases", 3], ["#scripts", 6]]) {
        const panels = await boxesOf(page, `${section} .panel`);
        const [rowLabels, columnLabels] = [await boxesOf(page, `${section} .row-label`), await boxesOf(page, `${section} .column-label`)];
        panels.forEach((panel, i) => {
          const [row, column] = [Math.floor(i / columns), i % columns];
          near(panel.top, panels[row * columns].top, 1);
          near(panel.left, columnLabels[column].left, 1);
          near(panel.top - rowLabels[row].bottom, 8, 2);
          assert.ok(panel.width >= 80 && rowLabels[row].height > 15 && columnLabels[column].height > 15);
        });
      }
      await page.$eval("#scripts .matrix", (matrix) => matrix.scrollBy(999, 0));
      assert.ok((await boxesOf(page, "#scripts .panel"))[5].right <= PHONE.width);
      assert.ok((await boxesOf(page, "#scripts .row-label bdi"))[1].left >= 0);
    }));

  it("keeps drawings legible and a table's first column in sight, on a phone", () =>
    visit({ viewport: PHONE }, async (page) => {
      const scales = await page.$$eval("#measured .drawing img", (all) => all.map((one) => one.width / one.getAttribute("width")));
      assert.ok(scales.length > 2 && Math.min(...scales) > 0.55, scales.join());
      const before = await boxOf(page, "tbody th");
      await page.$eval(".scrolls", (table) => table.scrollBy(999, 0));
      assert.ok(await page.$eval(".scrolls", (table) => table.scrollLeft > 100));
      near((await boxOf(page, "tbody th")).left, before.left, 1);
      assert.ok(before.width < PHONE.width / 2);
    }));

  it("sets each script in its own direction, and upright", () =>
    visit({}, async (page) => {
      for (const selector of ["#scripts h2", "#scripts .title", "#scripts .row-label", ".contents [href='#scripts']"]) {
        const boxes = [];
        for (const word of ["הרים", "של", "Lewis", "בלילה"]) boxes.push(await wordsBox(page, selector, word));
        boxes.slice(1).forEach((box, i) => assert.ok(box.right <= boxes[i].left || box.top > boxes[i].top + 8, selector));
      }
      const japanese = "#scripts .row-label:nth-child(2 of .row-label)";
      const [first, last] = [await wordsBox(page, japanese, "山"), await wordsBox(page, japanese, "形")];
      assert.ok(first.top === last.top && first.left < last.left);
    }));

  it("copies a command that remakes the figure beside its downloads", () =>
    visit({}, async (page) => {
      await page.evaluate(() => (navigator.clipboard.writeText = async (text) => (window.copied = text)));
      for (const section of ["#bases", "#surveyed"]) {
        await page.click(`${section} summary`);
        await page.click(`${section} [data-copy]`);
        assert.equal(await textOf(page, `${section} [data-copy]`), "Copied");
        const [picture, ...downloads] = await page.$eval(`${section} .files`, (files) => [...files.querySelectorAll("a")].map((link) => link.href));
        const elsewhere = mkdtempSync(join(tmpdir(), "scarp-downloads-"));
        const there = (url) => join(elsewhere, url.split("/").pop());
        for (const url of downloads) copyFileSync(fileURLToPath(url), there(url));
        execFileSync("sh", ["-c", `scarp() { "$SCARP" "$@" --quiet; }; ${await page.evaluate(() => window.copied)}`], { cwd: elsewhere });
        // The recipes inside differ in where the data lay.
        const pixels = (file) => ((png) => png.subarray(png.indexOf("IDAT")))(readFileSync(file));
        assert.ok(pixels(there(picture)).equals(pixels(fileURLToPath(picture))));
        rmSync(elsewhere, { recursive: true });
      }
    }));

  for (const [theme, viewport] of [["light", DESKTOP], ["dark", PHONE]]) {
    it(`has no serious axe-core finding in the ${theme} theme`, () =>
      visit({ isCalm: theme === "dark", viewport }, async (page) => {
        await page.evaluate(axe.source);
        const audit = async () => {
          const { faults, passed } = await page.evaluate(async () => {
            const { violations, passes } = await axe.run({ preload: false });
            const serious = violations.filter((rule) => ["serious", "critical"].includes(rule.impact));
            return { faults: serious.map((rule) => `${rule.id}: ${rule.nodes[0].html}`), passed: passes.map((rule) => rule.id) };
          });
          assert.ok(passed.includes("color-contrast"));
          assert.deepEqual(faults, []);
        };
        const isDark = () => page.evaluate(() => parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 128);
        assert.equal(await isDark(), theme === "dark");
        await page.click("summary");
        await audit();
        await page.click(".picture");
        for (const mode of ["w", "i"]) await press(page, mode).then(audit);
        await press(page, "Escape");
        await page.click("[data-theme-switch]");
        assert.equal(await isDark(), theme !== "dark");
        if (isFirefox) return; // It has no way to show a page as printed.
        await page.emulateMediaType("print");
        assert.equal(await isDark(), false);
      }));
  }

  it("reloads an unfinished page, and so shows the finished one", async () => {
    const file = variant("unfinished", (html) => html.replace("<html", "<html data-unfinished"));
    await visit({ file }, async (page) => {
      assert.ok(await page.$("html[data-unfinished]"));
      variant("unfinished", (html) => html);
      await page.waitForSelector("html:not([data-unfinished])");
    });
  });
}
