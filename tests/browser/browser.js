// Opens a page in Chromium or Firefox: the one on the PATH, or in $CHROMIUM or $FIREFOX.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

import puppeteer from "puppeteer-core";

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 390, height: 750 };
export const SIDEWAYS = { width: 750, height: 340 };
export const isFirefox = process.env.SCARP_BROWSER === "firefox";
export const site = new URL("site/", import.meta.url);
export const folder = fileURLToPath(site);

function programOf(...names) {
  const onPath = names.flatMap((name) => process.env.PATH.split(delimiter).map((place) => join(place, name)));
  const program = process.env[names[0].toUpperCase()] ?? onPath.find(existsSync);
  assert.ok(program, `install ${names[0]}, or name it in ${names[0].toUpperCase()}`);
  return program;
}

/** A calm reader's system asks for the dark theme and for reduced motion. Neither browser can look up a host. */
function launch(isCalm) {
  if (isFirefox) {
    const extraPrefsFirefox = {
      "network.dns.disabled": true,
      "network.proxy.type": 0,
      "layout.css.prefers-color-scheme.content-override": isCalm ? 0 : 1,
      "ui.prefersReducedMotion": Number(isCalm),
    };
    return puppeteer.launch({ browser: "firefox", executablePath: programOf("firefox", "firefox-esr"), extraPrefsFirefox });
  }
  const args = ["--no-sandbox", "--disable-gpu", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  if (isCalm) args.push("--force-prefers-reduced-motion", "--blink-settings=preferredColorScheme=0");
  return puppeteer.launch({ executablePath: programOf("chromium"), pipe: true, args });
}

const browsers = new Map();

export async function closeBrowsers() {
  for (const browser of browsers.values()) await (await browser).close();
}

/** Waits until the page is drawn. Firefox drops input that comes before a page's first frame. */
export const settled = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

/** Runs `use` on a new tab, and fails on any alert, and on any console error that is not `expected`. */
export async function visit({ hash = "", file = "index.html", viewport = DESKTOP, isCalm = false, expected }, use) {
  if (!browsers.has(isCalm)) browsers.set(isCalm, launch(isCalm));
  const page = await (await browsers.get(isCalm)).newPage();
  const faults = [];
  page.on("console", (message) => message.type() === "error" && !expected?.test(message.text()) && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  try {
    await page.setViewport(viewport);
    await page.goto(new URL(file + hash, site).href);
    await settled(page);
    await use(page);
  } finally {
    await page.close();
  }
  assert.deepEqual(faults, []);
}

/** Writes an edited copy of the page beside it, and returns the copy's name. */
export function variant(name, edit) {
  const file = `${name}-${process.env.SCARP_BROWSER}.html`;
  writeFileSync(join(folder, file), edit(readFileSync(join(folder, "index.html"), "utf8")));
  return file;
}

export const withoutScripts = () => variant("no-scripts", (html) => html.replace(/<script src.*<\/script>/g, ""));

/** Each of `keys` may begin with "Shift+". */
export async function press(page, ...keys) {
  for (const key of keys) {
    const isShifted = key.startsWith("Shift+");
    if (isShifted) await page.keyboard.down("Shift");
    await page.keyboard.press(key.replace("Shift+", ""));
    if (isShifted) await page.keyboard.up("Shift");
  }
}

export const boxOf = (page, selector) => page.$eval(selector, (one) => one.getBoundingClientRect().toJSON());
export const boxesOf = (page, selector) => page.$$eval(selector, (all) => all.map((one) => one.getBoundingClientRect().toJSON()));
export const textOf = (page, selector) => page.$eval(selector, (one) => one.textContent);
export const isOpen = (page) => page.$eval(".viewer", (dialog) => dialog.open);

/** Waits for the address to match, and returns its hash. */
export async function addressed(page, pattern) {
  await page.waitForFunction((source) => new RegExp(source).test(location.hash), { polling: 20 }, pattern.source);
  return page.evaluate(() => location.hash);
}

/** The file on one side of the viewer, and where it is drawn. */
export const shown = (page, layer = "first") =>
  page.$eval(`.layer.${layer} img`, (image) => ({
    file: image.src.split("/").pop(),
    box: image.getBoundingClientRect().toJSON(),
  }));

export const near = (actual, wanted, slack) => assert.ok(Math.abs(actual - wanted) <= slack, `${actual} is not ${wanted}`);
