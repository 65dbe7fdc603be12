// Uses the gallery of study.toml, which is built into site/, in the headless browser that $SCARP_BROWSER names.
import { after, describe } from "node:test";

import { closeBrowsers } from "./browser.js";
import { pages } from "./pages.js";
import { place } from "./place.js";
import { player } from "./player.js";
import { viewer } from "./viewer.js";

describe("a gallery", () => {
  after(closeBrowsers);
  for (const suite of [pages, viewer, place, player]) describe(suite.name, suite);
});
