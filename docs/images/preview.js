// Remakes preview.webp, with scarp on the PATH and the browser tests' packages installed in build/.
import("../../build/tests/browser/browser.js").then(async ({ closeBrowsers, visit }) => {
  const { spawn } = require("node:child_process");
  const { once } = require("node:events");
  const sets = ["terrain.size=513", "terrain.seed=3", "image.size=640x620", "view.relief=0.6", "camera.elevation=40"];
  const server = spawn("scarp", ["preview", "diamond-square", "isotropic", "--no-open", ...sets.flatMap((set) => ["--set", set])]);
  const file = String(await once(server.stdout, "data")).trim();
  await visit({ file, viewport: { width: 1280, height: 640 } }, async (page) => {
    await page.click("#audit");
    for (const wanted of [".verdicts b", "[data-stage=finished]"])
      for (const pane of [":first-child", ":last-child"]) await page.waitForSelector(`.pane${pane}:is(${wanted}, :has(${wanted}))`, { timeout: 0 });
    await page.hover('[data-key="terrain.hurst"] label');
    await page.screenshot({ path: `${__dirname}/preview.webp`, quality: 80 });
  });
  await closeBrowsers();
  server.kill();
});
