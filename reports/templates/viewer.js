// The comparison viewer. All that it shows follows from `view`, which the address also holds.
"use strict";

const MAX_ZOOM = 32;
const ZOOM_STEP = Math.SQRT2;
const INSET_ZOOM = 4;
const MODES = ["flip", "wipe", "insets"];

const viewer = document.querySelector(".viewer");
const part = (selector) => viewer.querySelector(selector);
const stage = part(".stage");
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

let figures = []; // Those of the open plate.
let columns = 1;
// `first` and `second` index `figures`; (x, y) is the centre of the view, as a share of the picture.
let view = null;
let addressTimer;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function readFigure(panel, index) {
  const thumbnail = panel.querySelector("img");
  const name = [...panel.querySelectorAll(".letter, .title")].map((words) => words.textContent).join("  ");
  const shape = thumbnail.getAttribute("width") / thumbnail.getAttribute("height");
  const className = panel.matches(".drawing") ? "on-white" : "";
  const src = panel.querySelector(".picture").href;
  const picture = (alt) => element("img", { loading: "lazy", src, alt, className, draggable: false });
  const choose = (properties, ...children) =>
    element("button", { type: "button", onclick: () => update({ first: index }), ...properties }, ...children);

  const small = Object.assign(thumbnail.cloneNode(), { loading: "lazy", alt: "", sizes: "96px", className });
  const crop = element("span", { className: "crop" }, picture(""));
  return {
    panel,
    name,
    shape,
    pictures: [picture(thumbnail.alt), picture(thumbnail.alt)], // One for each side of the wipe.
    tab: choose({ title: name }, small),
    inset: choose({}, crop, element("span", { className: "name" }, name)),
  };
}

function loadPlate(plate) {
  figures = [...plate.querySelectorAll(".panel:has(img)")].map(readFigure);
  columns = Number(plate.dataset.columns);
  part(".strip").replaceChildren(...figures.map((figure) => figure.tab));
  part(".insets").replaceChildren(...figures.map((figure) => figure.inset));
  // A labelled matrix keeps its rows and columns.
  const isMatrix = plate.querySelector(".column-label") && columns <= 4;
  const across = isMatrix ? columns : Math.min(Math.ceil(Math.sqrt(figures.length)), 4);
  part(".insets").style = `--across: ${across}; --down: ${Math.ceil(figures.length / across)}`;
  part("select").replaceChildren(...figures.map((figure, index) => new Option(figure.name, index)));
  part(".modes").hidden = part(".strip").hidden = figures.length < 2;
}

/** The picture's size on the stage, in CSS pixels. Insets keep the stage unzoomed, as a finder. */
function sizeOnStage(figure) {
  const zoom = view.mode === "insets" ? 1 : view.zoom;
  const width = Math.min(stage.clientWidth, stage.clientHeight * figure.shape) * zoom;
  return { width, height: width / figure.shape };
}

/** An inset's side, in the same pixels. */
function loupeSide() {
  const { width, height } = sizeOnStage(figures[view.first]);
  return Math.min(width, height) / view.zoom;
}

function keepOnPicture() {
  const { width, height } = sizeOnStage(figures[view.first]);
  const seen = view.mode === "insets" ? [loupeSide(), loupeSide()] : [stage.clientWidth, stage.clientHeight];
  const within = (centre, share) => clamp(centre, Math.min(share, 1) / 2, 1 - Math.min(share, 1) / 2);
  view.x = within(view.x, seen[0] / width);
  view.y = within(view.y, seen[1] / height);
}

function placeBox(box, left, top, width, height, unit) {
  for (const [side, value] of Object.entries({ left, top, width, height })) box.style[side] = value + unit;
}

function drawLayer(name, side) {
  const figure = figures[view[name]];
  const picture = figure.pictures[side];
  const { width, height } = sizeOnStage(figure);
  const centre = view.mode === "insets" ? { x: 0.5, y: 0.5 } : view;
  const left = stage.clientWidth / 2 - centre.x * width;
  placeBox(picture, left, stage.clientHeight / 2 - centre.y * height, width, height, "px");
  if (!picture.isConnected) part(`.layer.${name}`).replaceChildren(picture);
  part(`.tag.${name}`).textContent = figure.name;
}

function drawInsets() {
  const { width, height } = sizeOnStage(figures[view.first]);
  const side = loupeSide();
  const left = (stage.clientWidth - side) / 2 + (view.x - 0.5) * width;
  placeBox(part(".loupe"), left, (stage.clientHeight - side) / 2 + (view.y - 0.5) * height, side, side, "px");
  for (const { inset, shape } of figures) {
    const across = 100 * view.zoom * Math.max(shape, 1);
    const down = across / shape;
    placeBox(inset.querySelector("img"), 50 - view.x * across, 50 - view.y * down, across, down, "%");
  }
}

function drawChoice() {
  const { panel, tab } = figures[view.first];
  part(".caption").replaceChildren(panel.querySelector(".words").cloneNode(true));
  part(".about").replaceChildren(panel.querySelector(".files").cloneNode(true));
  figures.forEach((figure, index) => {
    figure.tab.ariaPressed = figure.inset.ariaPressed = String(index === view.first);
    // Fetched ahead, so that a flip shows no gap.
    if (Math.abs(index - view.first) <= 1 || figures.length <= 16) figure.pictures[0].loading = "eager";
  });
  tab.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function address() {
  const short = (number) => String(Number(number.toFixed(4)));
  const fields = { view: figures[view.first].panel.id, mode: view.mode };
  if (view.mode === "wipe") Object.assign(fields, { against: figures[view.second].panel.id, split: short(view.split) });
  if (view.zoom > 1) Object.assign(fields, { zoom: short(view.zoom), x: short(view.x), y: short(view.y) });
  return new URL("#" + new URLSearchParams(fields), location).href;
}

function update(changes, isNew = false) {
  const before = view;
  view = { ...view, ...changes };
  view.zoom = clamp(view.zoom, 1, MAX_ZOOM);
  view.split = clamp(view.split, 0, 1);
  if (figures.length < 2) view.mode = "flip";
  if (view.second === view.first) view.second = (view.first + 1) % figures.length;

  viewer.dataset.showing = view.mode;
  for (const button of part(".modes").children) button.ariaPressed = String(button.dataset.mode === view.mode);
  if (isNew || view.first !== before.first) drawChoice();
  // A flip leaves the view alone, even onto a picture of another shape.
  if (isNew || !("first" in changes)) keepOnPicture();
  drawLayer("first", 0);
  if (view.mode === "wipe") drawLayer("second", 1);
  if (view.mode === "insets") drawInsets();
  stage.style.setProperty("--split", `${view.split * 100}%`);
  part(".divider").ariaValueNow = Math.round(view.split * 100);
  part(".zoom").textContent = `${Number(view.zoom.toFixed(1))}×`;
  part("select").value = view.second;

  // Browsers limit how often the address may change.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(history.state, "", address()), 100);
}

/** Shows what the address asks for. */
function followAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const panel = document.getElementById(fields.get("view"));
  if (!panel?.matches(".panel:has(img)")) return hide();
  loadPlate(panel.closest(".plate"));
  const indexOf = (name) => Math.max(figures.findIndex((figure) => figure.panel.id === fields.get(name)), 0);
  const number = (name, usual) => (Number.isFinite(parseFloat(fields.get(name))) ? parseFloat(fields.get(name)) : usual);
  if (!viewer.open) viewer.showModal();
  const mode = MODES.find((name) => name === fields.get("mode")) ?? "flip";
  const place = { zoom: number("zoom", 1), x: number("x", 0.5), y: number("y", 0.5), split: number("split", 0.5) };
  update({ first: indexOf("view"), second: indexOf("against"), mode, ...place }, true);
}

function hide() {
  clearTimeout(addressTimer);
  if (!viewer.open) return;
  viewer.close();
  figures[view.first].panel.querySelector(".picture").focus();
}

/** Back undoes the opening; a view that came by a link leaves the reader at its figure. */
function close() {
  hide();
  if (history.state?.openedHere) history.back();
  else history.replaceState(null, "", `#${figures[view.first].panel.id}`);
}

/** Zooms about a point on the stage, given from its centre. */
function zoomBy(factor, dx = 0, dy = 0) {
  const zoom = clamp(view.zoom * factor, 1, MAX_ZOOM);
  const { width, height } = sizeOnStage(figures[view.first]);
  const kept = view.mode === "insets" ? 0 : 1 - view.zoom / zoom;
  update({ zoom, x: view.x + (dx / width) * kept, y: view.y + (dy / height) * kept });
}

const step = (by) => update({ first: (((view.first + by) % figures.length) + figures.length) % figures.length });
const pan = (dx, dy) => update({ x: view.x + dx / 8 / view.zoom, y: view.y + dy / 8 / view.zoom });
const slide = (by) => update({ split: view.split + by / 20 });
const setMode = (mode) => update({ mode, zoom: mode === "insets" && view.zoom < 2 ? INSET_ZOOM : view.zoom });

const actions = {
  zoomIn: () => zoomBy(ZOOM_STEP),
  zoomOut: () => zoomBy(1 / ZOOM_STEP),
  fit: () => update({ zoom: 1 }),
  copyLink: (button) => copyText(address(), button),
  close,
};
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const keys = {
  "+": actions.zoomIn,
  "=": actions.zoomIn,
  "-": actions.zoomOut,
  0: actions.fit,
  "[": () => slide(-1),
  "]": () => slide(1),
  ...Object.fromEntries(MODES.map((mode) => [mode[0], () => setMode(mode)])),
};

document.addEventListener("keydown", (event) => {
  if (!viewer.open || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
  const [dx, dy] = arrows[event.key] ?? [];
  if (dx !== undefined && event.shiftKey) pan(dx, dy);
  else if (dx !== undefined && event.target.matches(".divider")) slide(dx - dy);
  else if (dx !== undefined) step(dx + dy * columns);
  else if (figures[event.key - 1]) update({ first: event.key - 1 });
  else if (keys[event.key.toLowerCase()]) keys[event.key.toLowerCase()]();
  else return;
  event.preventDefault();
});

/** A pointer's place, from the centre of the stage. */
function onStage({ clientX, clientY }) {
  const box = stage.getBoundingClientRect();
  return { x: clientX - box.left - box.width / 2, y: clientY - box.top - box.height / 2 };
}

const pointers = new Map();
let isWiping = false;

function drag(event) {
  const from = pointers.get(event.pointerId);
  if (!from) return;
  const to = onStage(event);
  pointers.set(event.pointerId, to);
  const other = [...pointers.values()].find((pointer) => pointer !== to);
  const spread = (finger) => Math.max(Math.hypot(finger.x - other.x, finger.y - other.y), 1);
  const { width, height } = sizeOnStage(figures[view.first]);
  if (other) zoomBy(spread(to) / spread(from), other.x, other.y);
  else if (isWiping) update({ split: 0.5 + to.x / stage.clientWidth });
  else if (view.mode === "insets") update({ x: 0.5 + to.x / width, y: 0.5 + to.y / height });
  else update({ x: view.x - (to.x - from.x) / width, y: view.y - (to.y - from.y) / height });
}

stage.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  isWiping = view.mode === "wipe" && (view.zoom === 1 || event.target.matches(".divider"));
  stage.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, onStage(event));
  drag(event);
});
stage.addEventListener("pointermove", drag);
for (const end of ["pointerup", "pointercancel"]) stage.addEventListener(end, (event) => pointers.delete(event.pointerId));
stage.addEventListener("wheel", (event) => {
  event.preventDefault();
  const { x, y } = onStage(event);
  zoomBy(2 ** (-event.deltaY / 300), x, y);
});

viewer.addEventListener("click", ({ target }) => {
  if (target.dataset.mode) setMode(target.dataset.mode);
  actions[target.dataset.action]?.(target);
});
viewer.addEventListener("cancel", (event) => {
  event.preventDefault();
  close();
});
part("select").addEventListener("change", ({ target }) => update({ second: Number(target.value) }));
new ResizeObserver(() => viewer.open && update({ first: view.first })).observe(stage);

document.querySelector("main").addEventListener("click", (event) => {
  const opener = event.target.closest(".picture, [data-compare]");
  if (!opener || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const panel = opener.closest(".panel") ?? opener.closest(".plate").querySelector(".panel:has(img)");
  if (!panel) return;
  event.preventDefault();
  history.pushState({ openedHere: true }, "", `#view=${panel.id}`);
  followAddress();
});
addEventListener("hashchange", followAddress);
followAddress();
