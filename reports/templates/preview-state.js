// The page's side of the session: it sends each change in turn, listens for news, and keeps the steps to undo.
/* global redraw, withStorage */
/* exported canTravel, change, controlOf, editOf, isShared, listen, setKeys, travel, settingOf */
"use strict";

const MOST_STEPS = 200;
const PATIENCE = 600; // Milliseconds that a drag waits for the picture of its last step.
const RETRY = 1000;

/** `status` is the server's last word. `refusal` is a change that it did not take. */
const session = { status: null, side: 0, refusal: null, lastKey: null, gesture: null, isGone: false };
const queue = [];
let isSending = false;
let lastSent = { gesture: null, time: 0 };

const savedSteps = withStorage(() => JSON.parse(sessionStorage.getItem(location.pathname)));
const steps = savedSteps ?? { undo: [], redo: [] };

function remember(list, state) {
  list.push(state);
  list.splice(0, list.length - MOST_STEPS);
  withStorage(() => sessionStorage.setItem(location.pathname, JSON.stringify(steps)));
}

function adopt(status) {
  const last = session.status;
  if (status.revision < last?.revision) return;
  // Until the terrain has decided again, its last decisions stand in.
  status.panes.forEach((pane, side) => (pane.found ??= last?.panes[side]?.found ?? {}));
  session.status = status;
}

async function listen() {
  for (;;) {
    try {
      const seen = session.isGone ? "" : (session.status?.revision ?? "");
      adopt(await (await fetch(`status?seen=${seen}`)).json());
      session.isGone = false;
    } catch {
      session.isGone = true;
    }
    redraw();
    sendNext();
    if (session.isGone) await new Promise((done) => setTimeout(done, RETRY));
  }
}

/** Queues `edit`, which changes a copy of the state. Steps with the same `gesture` are undone as one. */
function change(edit, details = {}) {
  if (details.gesture && queue.at(-1)?.gesture === details.gesture) queue.pop();
  session.gesture = details.gesture;
  queue.push({ edit, ...details });
  sendNext();
}

async function sendNext() {
  if (isSending || queue.length === 0) return;
  const goesOn = queue[0].gesture && queue[0].gesture === lastSent.gesture;
  // Each step stops the last, so a drag that never waited would show nothing.
  const wait = lastSent.time + PATIENCE - performance.now();
  if (goesOn && wait > 0 && session.status.panes.some((pane) => !pane.stage && !pane.problem)) {
    setTimeout(sendNext, wait);
    return;
  }
  const { edit, gesture, key, text, side, history } = queue.shift();
  const before = session.status.state;
  const state = structuredClone(before);
  edit(state);
  isSending = true;
  try {
    const response = await fetch("state", { method: "POST", body: JSON.stringify(state) });
    const answer = response.ok ? await response.json() : { problem: await response.text() };
    session.refusal = answer.problem ? { key, text, side, problem: answer.problem } : null;
    if (!answer.problem) {
      if (!goesOn && JSON.stringify(before) !== JSON.stringify(answer.state)) {
        if (!history) steps.redo = [];
        remember(steps[history ?? "undo"], before);
      }
      lastSent = { gesture, time: performance.now() };
      session.lastKey = key;
      adopt(answer);
    }
  } catch {
    session.isGone = true;
  }
  isSending = false;
  redraw();
  sendNext();
}

const canTravel = (way) => steps[way].length > 0;

/** `way` is "undo" or "redo". */
function travel(way) {
  change((state) => Object.assign(state, steps[way].pop()), { history: way === "undo" ? "redo" : "undo" });
}

const isCameraKey = (key) => /^(camera\.|view\.(latitude|longitude)$)/.test(key);
const isShared = (key, state = session.status.state) => isCameraKey(key) || state.links.includes(key);
/** The first pane holds the keys that the two share. */
const holderOf = (side, key, state) => (isShared(key, state) ? 0 : side);

const controlOf = (side, key) => session.status.panes[side].controls.find((control) => control.key === key);
const editOf = (side, key) => session.status.state.panes[holderOf(side, key)].edits.find(([name]) => name === key);
const settingOf = (side, key) => session.status.panes[holderOf(side, key)].found[key] ?? controlOf(side, key)?.value;

/** A landscape's camera is searched for. It would jump at each change of light or colour, so it is fixed first. */
function scoutedKeys(keys) {
  const { is_scouted, found } = session.status.panes[0];
  if (!is_scouted || keys.some((key) => /^(terrain\.|view\.|camera\.(azimuth|elevation|from|aim))/.test(key))) return {};
  const wanted = found["camera.position"] ? ["camera.position", "camera.look_at"] : ["camera.azimuth", "camera.elevation"];
  return Object.fromEntries([...wanted, "sun.azimuth"].filter((key) => found[key] && !controlOf(0, key).idle).map((key) => [key, found[key]]));
}

/** Each value is text; or false for the key's default; or undefined for what the source has. */
function setKeys(state, side, values) {
  const put = (holder, key, text) => {
    const pane = state.panes[holder];
    pane.edits = pane.edits.filter(([name]) => name !== key && !name.startsWith(`${key}.`));
    if (text !== undefined) pane.edits.push([key, text]);
  };
  const keys = Object.keys(values);
  if (keys.some((key) => holderOf(side, key, state) === 0 && values[key] !== undefined)) {
    for (const [key, text] of Object.entries(scoutedKeys(keys))) put(0, key, text);
  }
  for (const key of keys) put(holderOf(side, key, state), key, values[key]);
}
