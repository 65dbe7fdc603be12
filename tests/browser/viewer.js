// Flipping, wiping and magnifying.
import assert from "node:assert/strict";
import { it } from "node:test";

import { DESKTOP, PHONE, SIDEWAYS, addressed, boxOf, boxesOf, isOpen, near, press, shown, textOf, visit } from "./browser.js";

const FIRST = "#view=bases--triangle-hurst-0-5";

/** The files that are painted at shares of the stage's width. */
const paintedAt = (page, ...shares) =>
  page.$eval(
    ".stage",
    (stage, all) => {
      const box = stage.getBoundingClientRect();
      return all.map((share) => document.elementFromPoint(box.left + share * box.width, box.top + box.height / 3).src.split("/").pop());
    },
    shares,
  );

/** For each inset: the share of the picture at its centre, across and down, and its magnification. */
const spots = (page) =>
  page.$$eval(".crop", (crops) =>
    crops.map((crop) => {
      const [frame, picture] = [crop, crop.firstChild].map((one) => one.getBoundingClientRect());
      const centre = (side, size) => (frame[side] + frame[size] / 2 - picture[side]) / picture[size];
      return [centre("left", "width"), centre("top", "height"), picture.height / frame.height].map((n) => n.toFixed(2)).join();
    }),
  );

/** The pixel at a share of the picture, and the reverse. */
const pointAt = async (page, x, y) => shown(page).then(({ box }) => [box.left + x * box.width, box.top + y * box.height].map(Math.round));
const shareAt = async (page, [x, y]) => shown(page).then(({ box }) => [(x - box.left) / box.width, (y - box.top) / box.height]);

async function assertUnder(page, point, shares) {
  (await shareAt(page, point)).forEach((share, axis) => near(share, shares[axis], 0.002));
}

export function viewer() {
  it("flips by keyboard alone, keeping zoom and pan", () =>
    visit({}, async (page) => {
      const focus = () => page.evaluate(() => document.activeElement.getAttribute("href"));
      for (let tabs = 0; tabs < 30 && !(await focus())?.endsWith(".png"); tabs++) await press(page, "Tab");
      await press(page, "Enter");
      const fitted = await shown(page);
      await press(page, "+", "+", "+", "+");
      const zoomed = await shown(page);
      near(zoomed.box.width, 4 * fitted.box.width, 1);
      await press(page, "Shift+ArrowRight");
      const panned = await shown(page);
      assert.ok(panned.box.left < zoomed.box.left - 50);

      for (const [key, file] of [["ArrowRight", "triangle-hurst-0-7"], ["ArrowDown", "square-hurst-0-7"], ["3", "triangle-hurst-0-9"]]) {
        await press(page, key);
        assert.deepEqual(await shown(page), { file: `${file}.png`, box: panned.box });
      }
      await press(page, "0");
      assert.deepEqual((await shown(page)).box, fitted.box);
      await press(page, "Escape");
      await addressed(page, /^$/);
      assert.equal(await isOpen(page), false);
      assert.equal(await focus(), "figures/bases/triangle-hurst-0-9.png");
    }));

  it("keeps a spot near the side under the wheel, and under a drag", () =>
    visit({ hash: FIRST }, async (page) => {
      const point = await pointAt(page, 0.04, 0.9);
      const shares = await shareAt(page, point);
      await page.mouse.move(...point);
      for (let turns = 0; turns < 9; turns++) {
        const before = await textOf(page, ".zoom");
        await page.mouse.wheel({ deltaY: -100 });
        await page.waitForFunction((old) => document.querySelector(".zoom").textContent !== old, {}, before);
        await assertUnder(page, point, shares);
      }
      assert.equal(await textOf(page, ".zoom"), "8×");
      const dragged = [point[0] - 100, point[1] - 30];
      await page.mouse.down();
      await page.mouse.move(...dragged);
      await page.mouse.up();
      await assertUnder(page, dragged, shares);
    }));

  it("keeps the ground under both fingers of a pinch", () =>
    visit({ hash: FIRST, viewport: PHONE }, async (page) => {
      const [x, y] = await pointAt(page, 0.2, 0.1);
      const shares = [await shareAt(page, [x - 10, y]), await shareAt(page, [x + 10, y])];
      const fingers = [await page.touchscreen.touchStart(x - 10, y), await page.touchscreen.touchStart(x + 10, y)];
      await fingers[0].move(x - 60, y);
      await fingers[1].move(x + 100, y);
      await addressed(page, /zoom=8/);
      for (const finger of fingers) await finger.end();
      await assertUnder(page, [x - 60, y], shares[0]);
      await assertUnder(page, [x + 100, y], shares[1]);
    }));

  it("wipes between two figures by pointer and by key", () =>
    visit({ hash: FIRST }, async (page) => {
      const [left, right] = ["triangle-hurst-0-5.png", "square-hurst-0-9.png"];
      await page.click("[data-mode=wipe]");
      await page.select(".against select", "5");
      assert.deepEqual(await paintedAt(page, 0.4, 0.6), [left, right]);
      await page.hover(".divider");
      await page.mouse.down();
      await page.mouse.move(0.7 * DESKTOP.width, 300);
      await page.mouse.up();
      assert.deepEqual(await paintedAt(page, 0.6), [left]);
      await page.focus(".divider");
      await press(page, "ArrowLeft", "ArrowLeft", "[", "[");
      assert.equal(await page.$eval(".divider", (divider) => divider.ariaValueNow), "50");
      await press(page, "+");
      assert.deepEqual((await shown(page, "second")).box, (await shown(page)).box);
    }));

  it("wipes the last two panels seen, and swaps them when the other is selected", () =>
    visit({ hash: FIRST }, async (page) => {
      await press(page, "3", "5", "w");
      assert.deepEqual(await paintedAt(page, 0.4, 0.6), ["square-hurst-0-7.png", "triangle-hurst-0-9.png"]);
      await page.click(".strip button:nth-child(3)");
      assert.deepEqual(await paintedAt(page, 0.4, 0.6), ["triangle-hurst-0-9.png", "square-hurst-0-7.png"]);
      await page.click(".strip button:nth-child(1)");
      assert.deepEqual(await paintedAt(page, 0.4, 0.6), ["triangle-hurst-0-5.png", "square-hurst-0-7.png"]);
    }));

  it("arrows the Against list past the current panel, with the shortcuts alive", () =>
    visit({ hash: "#view=bases--triangle-hurst-0-9&mode=wipe&against=bases--square-hurst-0-5" }, async (page) => {
      const sides = async () => [(await shown(page)).file, (await shown(page, "second")).file];
      await page.focus(".against select");
      await press(page, "ArrowUp");
      assert.deepEqual(await sides(), ["triangle-hurst-0-9.png", "triangle-hurst-0-7.png"]);
      await press(page, "ArrowDown", "ArrowDown");
      assert.deepEqual(await sides(), ["triangle-hurst-0-9.png", "square-hurst-0-7.png"]);
      await press(page, "1", "ArrowRight", "+", "+");
      assert.deepEqual(await sides(), ["triangle-hurst-0-7.png", "square-hurst-0-7.png"]);
      assert.equal(await textOf(page, ".zoom"), "2×");
      await press(page, "f");
      assert.deepEqual(await page.$eval(".viewer", (one) => [one.dataset.showing, document.activeElement.className]), ["flip", "stage"]);
    }));

  it("keeps the chosen spot and zoom through every mode", () =>
    visit({ hash: FIRST }, async (page) => {
      await press(page, "i", "f");
      assert.equal(await textOf(page, ".zoom"), "1×");
      await press(page, "i");
      await page.mouse.click(...(await pointAt(page, 0.15, 0.6)));
      for (const [keys, zoom] of [[[], "4.00"], [["f", "i"], "4.00"], [["w", "0", "i"], "4.00"], [["-", "-", "w", "i", "+", "+"], "4.00"]]) {
        await press(page, ...keys);
        assert.deepEqual(await spots(page), Array(6).fill(`0.15,0.60,${zoom}`), keys.join());
      }
    }));

  it("shows the same ground on a desktop as the link did on a phone", async () => {
    let hash;
    let ground;
    const middle = async (page) => boxOf(page, ".stage").then((box) => [box.left + box.width / 2, box.top + box.height / 2]);
    await visit({ hash: `${FIRST}&mode=insets`, viewport: PHONE }, async (page) => {
      await page.mouse.click(...(await pointAt(page, 0.3, 0.15)));
      await press(page, "f");
      hash = await addressed(page, /mode=flip/);
      ground = await shareAt(page, await middle(page));
    });
    await visit({ hash }, async (page) => {
      await assertUnder(page, await middle(page), ground);
      await press(page, "i");
      assert.equal((await spots(page))[0], "0.30,0.15,4.00");
    });
  });

  it("scrolls the chosen inset into view", () =>
    visit({ hash: "#view=scripts--seed-3-elevation-60", viewport: PHONE }, async (page) => {
      for (const key of ["i", "1"]) {
        await press(page, key);
        const [list, chosen] = [await boxOf(page, ".insets"), await boxOf(page, ".insets [aria-pressed=true]")];
        assert.ok(await page.$eval(".insets", (one) => one.scrollHeight > 1.2 * one.clientHeight));
        assert.ok(chosen.top >= list.top - 1 && chosen.bottom <= list.bottom + 1);
      }
    }));

  it("gives the picture the whole height of a phone held sideways", () =>
    visit({ hash: FIRST, viewport: SIDEWAYS }, async (page) => {
      for (const mode of ["f", "w"]) {
        await press(page, mode);
        near((await shown(page)).box.height, SIDEWAYS.height, 1);
        for (const box of await boxesOf(page, ".tools button, .strip")) {
          assert.ok(box.width > 0 && box.right <= SIDEWAYS.width && box.bottom <= SIDEWAYS.height);
        }
      }
    }));

  it("leaves a colour scale out of the comparison", () =>
    visit({}, async (page) => {
      const plate = await page.$eval("#measured .plate:has(.key)", (first) => `#${first.id}`);
      assert.equal(await page.$(`${plate} .key .letter`), null);
      await page.click(`${plate} [data-compare]`);
      assert.equal((await page.$$(".strip button")).length, (await page.$$(`${plate} .picture`)).length - 1);
    }));
}
