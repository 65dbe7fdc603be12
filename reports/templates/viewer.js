// The comparison viewer's picture. All that it shows follows from `view`, which the address also holds.
/* global noteView */
/* exported ZOOM_STEP, MODES, columns, loadPlate, zoomBy, panBy, pickSpot */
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
// `first` and `second` index `figures`. (x, y) is the spot that the reader chose, as a share of the picture;
// drawing comes as near to it as the picture's edges allow. `zoom` is null until the reader has a use for it.
let view = null;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function readFigure(panel, index) {
  const thumbnail = panel.querySelector("img");
  // The title is isolated, so that it keeps its own direction beside the letter.
  const title = `\u2068${panel.querySelector(".title").textContent}\u2069`;
  const name = `${panel.querySelector(".letter")?.textContent ?? ""}  ${title}`;
  const shape = thumbnail.getAttribute("width") / thumbnail.getAttribute("height");
  const className = panel.matches(".drawing") ? "on-white" : "";
  const src = panel.querySelector(".picture").href;
  const picture = (alt) => element("img", { loading: "lazy", src, alt, className, draggable: false });
  const choose = (properties, ...children) =>
    element("button", { type: "button", onclick: () => select(index), ...properties }, ...children);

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
  view = null;
  part(".strip").replaceChildren(...figures.map((figure) => figure.tab));
  part(".insets").replaceChildren(...figures.map((figure) => figure.inset));
  // A labelled matrix keeps its rows and columns.
  const isMatrix = plate.querySelector(".matrix") && columns <= 4;
  const across = isMatrix ? columns : Math.min(Math.ceil(Math.sqrt(figures.length)), 4);
  part(".insets").style = `--across: ${across}; --down: ${Math.ceil(figures.length / across)}`;
  part("select").replaceChildren(...figures.map((figure, index) => new Option(figure.name, index)));
  part(".modes").hidden = part(".strip").hidden = figures.length < 2;
}

const magnification = () => view.zoom ?? (view.mode === "insets" ? INSET_ZOOM : 1);

/** The picture's size on the stage, in CSS pixels. Insets keep the stage unzoomed, as a finder. */
function sizeOnStage({ shape }) {
  const zoom = view.mode === "insets" ? 1 : magnification();
  const width = Math.min(stage.clientWidth, stage.clientHeight * shape) * zoom;
  return { width, height: width / shape };
}

/**
 * What is in view, in shares of the picture: an inset's square, or else what fills the place of the fitted
 * picture. Neither depends on the screen, and zooming in on any point of the picture never meets an edge.
 */
function windowOn({ shape }, spot = view) {
  const [wide, tall] = view.mode === "insets" ? [Math.max(shape, 1), Math.max(1 / shape, 1)] : [1, 1];
  const [across, down] = [wide, tall].map((side) => 1 / (side * magnification()));
  return { across, down, x: clamp(spot.x, across / 2, 1 - across / 2), y: clamp(spot.y, down / 2, 1 - down / 2) };
}

function placeBox(box, left, top, width, height, unit) {
  for (const [side, value] of Object.entries({ left, top, width, height })) box.style[side] = value + unit;
}

function drawLayer(name, side) {
  const figure = figures[view[name]];
  const picture = figure.pictures[side];
  const { width, height } = sizeOnStage(figure);
  const { x, y } = view.mode === "insets" ? { x: 0.5, y: 0.5 } : windowOn(figure);
  placeBox(picture, stage.clientWidth / 2 - x * width, stage.clientHeight / 2 - y * height, width, height, "px");
  if (!picture.isConnected) part(`.layer.${name}`).replaceChildren(picture);
  part(`.tag.${name}`).textContent = figure.name;
}

function drawInsets() {
  const { width, height } = sizeOnStage(figures[view.first]);
  const loupe = windowOn(figures[view.first]);
  const side = loupe.across * width;
  const left = (stage.clientWidth - side) / 2 + (loupe.x - 0.5) * width;
  placeBox(part(".loupe"), left, (stage.clientHeight - side) / 2 + (loupe.y - 0.5) * height, side, side, "px");
  for (const figure of figures) {
    const { x, y, across, down } = windowOn(figure);
    const [wide, tall] = [100 / across, 100 / down];
    placeBox(figure.inset.querySelector("img"), 50 - x * wide, 50 - y * tall, wide, tall, "%");
  }
}

function drawChoice() {
  const { panel, tab, inset } = figures[view.first];
  part(".caption").replaceChildren(panel.querySelector(".words").cloneNode(true));
  part(".about").replaceChildren(panel.querySelector(".files").cloneNode(true));
  figures.forEach((figure, index) => {
    figure.tab.ariaPressed = figure.inset.ariaPressed = String(index === view.first);
    part("select").options[index].disabled = index === view.first;
    // Fetched ahead, so that a flip shows no gap.
    if (Math.abs(index - view.first) <= 1 || figures.length <= 16) figure.pictures[0].loading = "eager";
  });
  (view.mode === "insets" ? inset : tab).scrollIntoView({ block: "nearest", inline: "nearest" });
}

function update(changes) {
  const before = view;
  const focused = document.activeElement;
  view = { ...view, ...changes };
  for (const share of ["x", "y", "split"]) view[share] = clamp(view[share], 0, 1);
  if (view.zoom !== null) view.zoom = clamp(view.zoom, 1, MAX_ZOOM);
  if (figures.length < 2) view.mode = "flip";
  if (view.second === view.first) view.second = (view.first + 1) % figures.length;

  viewer.dataset.showing = view.mode;
  for (const button of part(".modes").children) button.ariaPressed = String(button.dataset.mode === view.mode);
  if (view.first !== before?.first || view.mode !== before.mode) drawChoice();
  drawLayer("first", 0);
  if (view.mode === "wipe") drawLayer("second", 1);
  if (view.mode === "insets") drawInsets();
  stage.style.setProperty("--split", `${view.split * 100}%`);
  part(".divider").ariaValueNow = Math.round(view.split * 100);
  part(".zoom").textContent = `${Number(magnification().toFixed(1))}×`;
  part("select").value = view.second;
  if (!focused.checkVisibility()) stage.focus();
  noteView();
}

/** The panel that is left becomes the other side of the wipe, unless a wipe is showing a third. */
function select(first) {
  if (first === view.first) return;
  update({ first, second: view.mode === "wipe" && first !== view.second ? view.second : view.first });
}

/** Zooms on the chosen spot, or about a point of the stage, given from its centre. */
function zoomBy(factor, point) {
  const figure = figures[view.first];
  // Rounded, so that as many steps out as in come back to exactly 1.
  const zoom = clamp(Number((magnification() * factor).toPrecision(12)), 1, MAX_ZOOM);
  if (view.mode === "insets") return update({ zoom });
  const changes = { zoom: zoom < 1 + 1e-6 ? null : zoom };
  if (point && zoom !== magnification()) {
    const { x, y } = windowOn(figure);
    const { width, height } = sizeOnStage(figure);
    const kept = 1 - magnification() / zoom;
    Object.assign(changes, { x: x + (point.x / width) * kept, y: y + (point.y / height) * kept });
  }
  update(changes);
}

/** Moves the view by shares of the picture. Where an edge stops it, the spot stays as it was chosen. */
function panBy(dx, dy) {
  const from = windowOn(figures[view.first]);
  const to = windowOn(figures[view.first], { x: from.x + dx, y: from.y + dy });
  update({ x: to.x === from.x ? view.x : to.x, y: to.y === from.y ? view.y : to.y });
}

/** Chooses the spot under a point of the finder. The other modes then show it as closely as the insets do. */
function pickSpot(point) {
  const { width, height } = sizeOnStage(figures[view.first]);
  update({ x: 0.5 + point.x / width, y: 0.5 + point.y / height, zoom: magnification() });
}

new ResizeObserver(() => viewer.open && update({})).observe(stage);
