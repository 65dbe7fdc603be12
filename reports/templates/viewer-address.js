// Opens and closes the viewer. An open viewer is one entry in the history, on top of one for the page, so Back
// closes it. That entry's state is the reader's place: a panel, and how far down the window it was.
/* global viewer, figures, view, MODES, loadPlate, update */
/* exported noteView, leaveViewer */
"use strict";

const ADDRESS_DELAY = 100; // Milliseconds. Browsers limit how often the address may change.

let addressTimer;
let place = null; // Held from opening until the page's own entry is back.

function address() {
  const short = (number) => String(Number(number.toFixed(4)));
  const fields = { view: figures[view.first].panel.id, mode: view.mode };
  if (view.mode === "wipe") Object.assign(fields, { against: figures[view.second].panel.id, split: short(view.split) });
  if (view.zoom !== null) fields.zoom = short(view.zoom);
  if (view.x !== 0.5 || view.y !== 0.5) Object.assign(fields, { x: short(view.x), y: short(view.y) });
  return new URL("#" + new URLSearchParams(fields), location).href;
}

function noteView() {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => {
    const href = address();
    if (href !== location.href) history.replaceState(history.state, "", href);
  }, ADDRESS_DELAY);
}

function pushView(panel, hash, isComparing = false) {
  const { top } = panel.getBoundingClientRect();
  history.pushState({ panel: panel.id, top, isComparing, pageHash: location.hash }, "", hash);
}

function show(panel, fields) {
  if (!history.state) {
    // The view came by a link, so the page has no entry yet.
    const { hash } = location;
    history.replaceState(null, "", `#${panel.id}`);
    panel.scrollIntoView();
    pushView(panel, hash);
  }
  place = history.state;
  loadPlate(panel.closest(".plate"));
  if (!viewer.open) viewer.showModal();
  const first = figures.findIndex((figure) => figure.panel === panel);
  const second = figures.findIndex((figure) => figure.panel.id === fields.get("against"));
  const number = (name, usual) => (Number.isFinite(parseFloat(fields.get(name))) ? parseFloat(fields.get(name)) : usual);
  const mode = MODES.find((name) => name === fields.get("mode")) ?? "flip";
  const spot = { zoom: number("zoom", null), x: number("x", 0.5), y: number("y", 0.5) };
  update({ first, second: second < 0 ? first : second, mode, split: number("split", 0.5), ...spot });
}

function hide() {
  clearTimeout(addressTimer);
  viewer.close();
}

function returnToPlace() {
  hide();
  const opened = document.getElementById(place.panel) ?? figures[view.first].panel;
  const compare = place.isComparing ? opened.closest(".plate").querySelector("[data-compare]") : null;
  (compare ?? figures[view.first].panel.querySelector(".picture")).focus({ preventScroll: true });
  scrollBy(0, opened.getBoundingClientRect().top - place.top);
}

function leaveViewer() {
  returnToPlace();
  history.back();
}

function followAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const panel = document.getElementById(fields.get("view"));
  if (panel?.matches(".panel:has(img)")) return show(panel, fields);
  // By now the browser may have gone to the heading that the page's address names.
  if (place?.pageHash === location.hash) returnToPlace();
  else hide();
  place = null;
}

document.querySelector("main").addEventListener("click", (event) => {
  const opener = event.target.closest(".panel .picture, [data-compare]");
  if (!opener || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const panel = opener.closest(".panel") ?? opener.closest(".plate").querySelector(".panel:has(img)");
  if (!panel) return;
  event.preventDefault();
  pushView(panel, `#view=${panel.id}`, opener.matches("[data-compare]"));
  followAddress();
});
// This comes before hashchange. A view noted between the two would overwrite the entry that was gone back to.
addEventListener("popstate", () => clearTimeout(addressTimer));
addEventListener("hashchange", followAddress);
followAddress();
