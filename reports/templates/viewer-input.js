// The viewer's keys, pointers and buttons.
/* global viewer, stage, part, figures, columns, view, MODES, ZOOM_STEP, magnification, sizeOnStage, update, select,
   zoomBy, panBy, pickSpot, address, leaveViewer, copyText */
"use strict";

const PAN_STEP = 1 / 8; // Of the view.
const WIPE_STEP = 1 / 20;
const WHEEL_TO_DOUBLE = 300; // Pixels.

const step = (by) => select((((view.first + by) % figures.length) + figures.length) % figures.length);
const pan = (dx, dy) => panBy((dx * PAN_STEP) / magnification(), (dy * PAN_STEP) / magnification());
const slide = (by) => update({ split: view.split + by * WIPE_STEP });

const actions = {
  zoomIn: () => zoomBy(ZOOM_STEP),
  zoomOut: () => zoomBy(1 / ZOOM_STEP),
  fit: () => zoomBy(0),
  copyLink: (button) => copyText(address(), button),
  close: leaveViewer,
};
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const keys = {
  "+": actions.zoomIn,
  "=": actions.zoomIn,
  "-": actions.zoomOut,
  0: actions.fit,
  "[": () => slide(-1),
  "]": () => slide(1),
  ...Object.fromEntries(MODES.map((mode) => [mode[0], () => update({ mode })])),
};

document.addEventListener("keydown", (event) => {
  if (!viewer.open || event.ctrlKey || event.metaKey || event.altKey) return;
  const [dx, dy] = arrows[event.key] ?? [];
  if (dx !== undefined && event.shiftKey) pan(dx, dy);
  else if (dy && event.target.closest("select")) return; // Up and down are the list's own.
  else if (dx !== undefined && event.target.matches(".divider")) slide(dx - dy);
  else if (dx !== undefined) step(dx + dy * columns);
  else if (figures[event.key - 1]) select(event.key - 1);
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
  if (other) zoomBy(spread(to) / spread(from), other);
  else if (isWiping) update({ split: 0.5 + to.x / stage.clientWidth });
  else if (view.mode === "insets") pickSpot(to);
  else panBy((from.x - to.x) / width, (from.y - to.y) / height);
}

stage.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  isWiping = view.mode === "wipe" && (magnification() === 1 || event.target.matches(".divider"));
  stage.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, onStage(event));
  drag(event);
});
stage.addEventListener("pointermove", drag);
for (const end of ["pointerup", "pointercancel"]) stage.addEventListener(end, (event) => pointers.delete(event.pointerId));
stage.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoomBy(2 ** (-event.deltaY / WHEEL_TO_DOUBLE), onStage(event));
});

viewer.addEventListener("click", ({ target }) => {
  if (target.dataset.mode) update({ mode: target.dataset.mode });
  actions[target.dataset.action]?.(target);
});
// A browser may close a dialog without asking, so this follows the closing and does not prevent it.
viewer.addEventListener("cancel", leaveViewer);
part("select").addEventListener("change", ({ target }) => update({ second: Number(target.value) }));
