// The reader's place in the page, before and after the viewer.
import assert from "node:assert/strict";
import { it } from "node:test";

import { DESKTOP, addressed, boxOf, isOpen, near, press, settled, shown, visit } from "./browser.js";

const PANEL = "#scripts--seed-2-elevation-30";
const back = (page) => page.evaluate(() => history.back());
const hasFocus = (page, selector) => page.$eval(selector, (one) => one === document.activeElement);

export function place() {
  const ways = {
    Escape: (page) => press(page, "Escape"),
    Close: (page) => page.click("[data-action=close]"),
    Back: back,
  };
  for (const [name, leave] of Object.entries(ways)) {
    it(`is kept, with the focus, after a Contents link and ${name}`, () =>
      visit({}, async (page) => {
        await page.click(".contents [href='#bases']");
        for (const opener of [`${PANEL} .picture`, "#scripts [data-compare]"]) {
          await page.$eval(opener, (one) => scrollBy(0, one.getBoundingClientRect().top - 321));
          await page.click(opener);
          await press(page, "+");
          await addressed(page, /zoom/);
          await leave(page);
          await addressed(page, /^#bases$/);
          await settled(page);
          assert.equal(await isOpen(page), false);
          near((await boxOf(page, opener)).top, 321, 1);
          assert.ok(await hasFocus(page, opener));
        }
      }));

    it(`is at the figure after a shared link, a reload and ${name}`, () =>
      visit({ hash: `#view=${PANEL.slice(1)}&mode=flip&zoom=2` }, async (page) => {
        await page.reload();
        await settled(page);
        await leave(page);
        await addressed(page, new RegExp(`^${PANEL}$`));
        await settled(page);
        assert.equal(await isOpen(page), false);
        const { top, bottom } = await boxOf(page, PANEL);
        assert.ok(top >= 0 && bottom <= DESKTOP.height);
        assert.ok(await hasFocus(page, `${PANEL} .picture`));

        await page.evaluate(() => history.forward());
        await page.waitForSelector(".viewer[open]");
        assert.equal((await shown(page)).file, "seed-2-elevation-30.png");
      }));
  }

  it("is at the figure when Back comes just as a zoom is due in the address", () =>
    visit({ hash: `#view=${PANEL.slice(1)}` }, async (page) => {
      await addressed(page, /mode=flip/);
      // Timers are held, and fire at the worst moment: after the history moves and before the hash is followed.
      await page.evaluate(() => {
        const due = [];
        window.setTimeout = (work) => due.push(work);
        window.clearTimeout = (id) => delete due[id - 1];
        addEventListener("popstate", () => due.forEach((work) => work()));
      });
      await press(page, "+");
      await back(page);
      await addressed(page, new RegExp(`^${PANEL}$`));
      await settled(page);
      assert.equal(await isOpen(page), false);
    }));
}
