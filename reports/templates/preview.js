// The preview's toolbar, its shortcuts and the dialog of exports.
/* global canTravel, change, controlOf, drawControls, drawPanes, listen, session, setKeys, setText, stageText, travel */
/* exported redraw */
"use strict";

const SEEDS = 100000;
const one = (selector) => document.querySelector(selector);
const sideButtons = [...one("#sides").children];
const dialog = one("#exports");
let exported = null; // The number of the picture that the dialog's texts are for.

function redraw() {
  one("#gone").hidden = !session.isGone;
  document.body.classList.toggle("is-gone", session.isGone);
  for (const part of [one("main"), one("aside")]) part.inert = session.isGone;
  if (!session.status) return;
  const { state, sources } = session.status;
  const isPair = state.panes.length > 1;
  if (!isPair) session.side = 0;
  document.title = `${state.panes.map(({ source }) => sources[source].name).join(" | ")} · scarp preview`;
  document.body.classList.toggle("is-pair", isPair);
  one("#sides").hidden = !isPair;
  sideButtons.forEach((button, side) => (button.ariaPressed = String(side === session.side)));
  one("#compare").ariaPressed = String(isPair);
  one("#audit").ariaPressed = String(state.audits);
  // Not `disabled`, which would drop the keyboard's place.
  one("#seed").ariaDisabled = String(!controlOf(session.side, "terrain.seed"));
  for (const way of ["undo", "redo"]) one(`#${way}`).ariaDisabled = String(!canTravel(way));
  drawPanes();
  drawControls();
  if (dialog.open) drawExports();
}

async function drawExports() {
  const { side } = session;
  const pane = session.status.panes[side];
  const isFinished = pane.stage === "finished";
  setText(one("#exports-title"), session.status.panes.length > 1 ? `Export pane ${"AB"[side]}` : "Export");
  if (isFinished) one("#save-picture").href = `picture.png?pane=${side}`;
  else one("#save-picture").removeAttribute("href");
  const waiting = pane.problem ? "There is none until the scene's fault is mended." : `It can be saved when it is finished. ${stageText(pane)}…`;
  setText(one("#picture-note"), isFinished ? `A PNG of ${pane.size.join(" × ")} pixels, with its recipe inside.` : waiting);
  if (exported === pane.picture || pane.picture === 0 || session.isGone) return;
  const number = (exported = pane.picture);
  const response = await fetch(`texts?pane=${side}`);
  const { scene = "", command, problem } = response.ok ? await response.json() : { problem: await response.text() };
  if (number !== exported) return;
  setText(one("#scene"), scene);
  setText(one("#command"), command);
  setText(one("#exports .problem"), problem);
  one("#save-scene").href = `data:application/toml;charset=utf-8,${encodeURIComponent(scene)}`;
}

function newSeed() {
  const { side } = session;
  const key = "terrain.seed";
  if (controlOf(side, key)) change((state) => setKeys(state, side, { [key]: String(1 + Math.floor(SEEDS * Math.random())) }), { key, side });
}

/** A second pane begins as a copy of the first, unless the command line has a source for it. */
function togglePair(state) {
  const [first, second] = state.panes;
  if (!second) {
    const { length } = session.status.sources;
    state.panes.push(length > 1 ? { source: (first.source + 1) % length, edits: [] } : structuredClone(first));
    if (length === 1) state.links = ["sun.azimuth", "sun.elevation"];
  } else {
    state.panes.pop();
  }
}

one("#seed").onclick = newSeed;
one("#undo").onclick = () => travel("undo");
one("#redo").onclick = () => travel("redo");
one("#compare").onclick = () => change(togglePair);
one("#audit").onclick = () => change((state) => (state.audits = !state.audits));
one("#export").onclick = () => {
  exported = null;
  for (const text of ["#scene", "#command"]) setText(one(text));
  dialog.showModal();
  drawExports();
};
sideButtons.forEach((button, side) => {
  button.onclick = () => {
    session.side = side;
    redraw();
  };
});

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const isTyping = event.target.matches("input[type=text], input[type=search], select");
  if (dialog.open || event.altKey) return;
  if (event.ctrlKey || event.metaKey) {
    // Half-typed text has the browser's own undo.
    if (key !== "z" || event.target.matches("[data-typing], [type=search]")) return;
    travel(event.shiftKey ? "redo" : "undo");
  } else if (!isTyping && key === "/") {
    one("#search").focus();
  } else if (!isTyping && key === "n") {
    newSeed();
  } else {
    return;
  }
  event.preventDefault();
});

listen();
