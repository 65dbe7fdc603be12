// An animated figure's controls.
import assert from "node:assert/strict";
import { it } from "node:test";
import { setTimeout } from "node:timers/promises";

import { boxOf, press, visit, withoutScripts } from "./browser.js";

const FIGURE = "#lessons--brownian-loop--drawn-and-filled";
const STILL = "drawn-and-filled.900.webp";
const SEVERAL_FRAMES = 600; // Milliseconds.

const state = (page) =>
  page.$eval(FIGURE, (figure) => ({
    isPlaying: figure.querySelector(".player button").ariaPressed === "true",
    label: figure.querySelector("input").ariaValueText,
    seen: [...figure.querySelectorAll("img")].filter((one) => one.checkVisibility({ opacityProperty: true })).map((one) => one.src.split("/").pop()),
  }));
const resting = { isPlaying: false, label: "The island", seen: [STILL] };
const scrollToFigure = (page) => page.$eval(FIGURE, (figure) => figure.scrollIntoView({ block: "end" }));
const frameShown = (page, ending = "") => page.waitForSelector(`${FIGURE} .frame[src$='${ending}.webp']`);

export function player() {
  it("plays once when first seen, and rests on its still", () =>
    visit({}, async (page) => {
      assert.deepEqual(await state(page), resting);
      await scrollToFigure(page);
      await frameShown(page);
      assert.equal((await state(page)).isPlaying, true);
      await page.waitForSelector(`${FIGURE} [aria-pressed=false]`);
      assert.deepEqual(await state(page), resting);
    }));

  it("waits to be asked where motion is to be reduced, and pauses", () =>
    visit({ isCalm: true }, async (page) => {
      await scrollToFigure(page);
      await setTimeout(SEVERAL_FRAMES);
      assert.deepEqual(await state(page), resting);
      await page.click(`${FIGURE} .player button`);
      await frameShown(page);
      await page.click(`${FIGURE} .player button`);
      const { label } = await state(page);
      await setTimeout(SEVERAL_FRAMES);
      assert.match(label, /steps$/);
      assert.equal((await state(page)).label, label);
    }));

  it("scrubs by key and by pointer, and nothing else moves", () =>
    visit({ isCalm: true }, async (page) => {
      await scrollToFigure(page);
      const [picture, slider] = [await boxOf(page, `${FIGURE} img`), await boxOf(page, `${FIGURE} input`)];
      await page.focus(`${FIGURE} input`);
      await press(page, "Home", "ArrowRight");
      await frameShown(page, "002");
      assert.deepEqual(await state(page), { isPlaying: false, label: "512 steps", seen: ["drawn-and-filled.frame-002.webp"] });
      assert.deepEqual([await boxOf(page, `${FIGURE} .frame`), await boxOf(page, `${FIGURE} input`)], [picture, slider]);
      await page.mouse.click(slider.right - 2, slider.top + slider.height / 2);
      await page.waitForSelector(`${FIGURE} .frame`, { hidden: true });
      assert.deepEqual(await state(page), resting);
    }));

  it("is a still with scripts off", () =>
    visit({ file: withoutScripts() }, async (page) => {
      assert.deepEqual(await state(page), resting);
      assert.equal(await page.$eval(`${FIGURE} .player`, (controls) => controls.checkVisibility()), false);
    }));
}
