// A control for each key that the server lists.
/* global change, editOf, isCameraKey, isShared, session, setKeys, settingOf */
/* exported drawControls, element, setText */
"use strict";

// Only the order is chosen here. One that the scene lacks, or that does nothing in it, is passed over.
const FIRST_KEYS = ["terrain.algorithm", "terrain.seed", "terrain.hurst", "terrain.filters", "view.kind", "view.base",
  "view.exaggeration", "surface.style", "surface.look", "surface.ramp", "water.coverage", "sun.azimuth", "sun.elevation"];
const SLIDER_STEPS = 200;
const WIDEST_SLIDER = 1e7;

const list = document.querySelector("#controls");
const search = document.querySelector("#search");
const openGroups = new Set();
let layout = "";
let rows = [];

function element(name, properties = {}, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

/** Text that is set again would be read out again. */
function setText(node, text = "") {
  if (node.textContent !== text) node.textContent = text;
}

/** To and from a slider's share of its length. A wide range gives more room to its low end. */
function scaleOf({ bounds: [min, max], widget, takes }) {
  const isWide = min >= 0 && max > 100 * (min || 0.05) && !takes.includes("degrees");
  const [out, back] = !isWide ? [(x) => x, (x) => x] : min > 0 ? [Math.log, Math.exp] : [(x) => x ** 0.2, (x) => x ** 5];
  const steps = isWide || (widget !== "whole" && !takes.includes("degrees")) ? SLIDER_STEPS : Math.min(max - min, 720);
  const valueAt = (step) => {
    const value = back(out(min) + (step / steps) * (out(max) - out(min)));
    return Math.min(Math.max(widget === "whole" ? Math.round(value) : Number(value.toPrecision(3)), min), max);
  };
  return { steps, valueAt, stepOf: (value) => (steps * (out(value) - out(min))) / (out(max) - out(min)) };
}

/** The main input, and a slider or a swatch where one suits. Each comes with the way to show a value in it. */
function inputsOf(control, send) {
  const { key, widget, names, bounds } = control;
  if (widget === "switch") {
    const box = element("input", { type: "checkbox", onchange: () => send(String(box.checked)) });
    return [[box, (value) => (box.checked = value === "true")]];
  }
  if (widget === "choice") {
    const unset = element("option", { value: "", hidden: true }, "unset");
    const menu = element("select", { onchange: () => send(menu.value) }, unset, ...names.map((name) => element("option", {}, name)));
    return [[menu, (value) => (menu.value = value)]];
  }
  const field = element("input", { type: "text", placeholder: "unset", spellcheck: false, autocomplete: "off" });
  field.oninput = () => (field.dataset.typing = "");
  field.onchange = field.onblur = () => {
    if (!("typing" in field.dataset)) return;
    delete field.dataset.typing;
    send(field.value.trim() === "" ? false : widget === "words" ? JSON.stringify(field.value) : field.value.trim(), { text: field.value });
  };
  const inputs = [[field, (value) => "typing" in field.dataset || (field.value = value)]];
  if (names.length > 0) {
    field.setAttribute("list", `names-${key}`);
    inputs.push([element("datalist", { id: `names-${key}` }, ...names.map((value) => element("option", { value }))), () => {}]);
  }
  const live = (properties, read, show) => {
    let gesture = null;
    const input = element("input", { ...properties, ariaLabel: key });
    input.oninput = () => send((field.value = read(input.value)), { gesture: (gesture ??= {}) });
    input.onchange = () => (gesture = null);
    inputs.push([input, (value) => gesture || show(input, value)]);
  };
  if (widget === "colour") {
    live({ type: "color" }, String, (input, value) => value.startsWith("#") && (input.value = value));
  } else if ((widget === "number" || widget === "whole") && bounds[1] - bounds[0] <= WIDEST_SLIDER) {
    const { steps, valueAt, stepOf } = scaleOf(control);
    live({ type: "range", max: steps }, (step) => String(valueAt(step)), (input, value) => {
      if (String(valueAt(input.value)) !== value) input.value = value === "" ? 0 : stepOf(Number(value));
      input.ariaValueText = value || "unset";
    });
  }
  return inputs;
}

/** Both panes keep the value that is in view, whether the link is made or broken. */
function toggleLink(side, key) {
  const value = settingOf(side, key) ?? false;
  change((state) => {
    const wasShared = isShared(key, state);
    state.links = wasShared ? state.links.filter((link) => link !== key) : [...state.links, key];
    setKeys(state, wasShared ? 1 : 0, { [key]: value });
  }, { key, side });
}

function rowOf(control, label) {
  const { key } = control;
  const { side } = session;
  const row = document.querySelector("#control").content.firstElementChild.cloneNode(true);
  const part = (name) => row.querySelector(name);
  const send = (value, details) => change((state) => setKeys(state, side, { [key]: value }), { key, side, ...details });
  const inputs = inputsOf(control, send);
  const [[main]] = inputs;
  Object.assign(row.dataset, { key, widget: control.widget });
  Object.assign(part("label"), { htmlFor: (main.id = `key-${key}`), textContent: label });
  Object.assign(part(".restore"), { ariaLabel: `Drop the change to ${key}`, id: `restore-${key}` });
  part(".restore").onclick = () => {
    main.focus();
    send(undefined);
  };
  Object.assign(part(".link"), { ariaLabel: `Link ${key}`, id: `link-${key}`, disabled: isCameraKey(key), onclick: () => toggleLink(side, key) });
  part(".inputs").append(...inputs.map(([input]) => input).reverse());
  inputs.slice(1).forEach(([input]) => (input.id ||= `more-${key}`));
  part(".about").id = `about-${key}`;
  part(".problem").id = `problem-${key}`;
  main.ariaLabel = key;
  main.setAttribute("aria-describedby", `problem-${key} about-${key}`);
  row.onpointerenter = () => setText(document.querySelector("#help"), `${key}: ${part(".about").textContent}`);
  row.addEventListener("focusin", row.onpointerenter);

  const update = ({ help, takes, idle }) => {
    const refusal = session.refusal?.key === key && session.refusal.side === side ? session.refusal : null;
    const problem = refusal?.problem ?? (session.lastKey === key ? session.status.panes[side].problem : undefined);
    for (const [, show] of inputs) show(refusal?.text ?? settingOf(side, key) ?? "");
    setText(part(".about"), `${idle ? `It does nothing here: ${idle} ` : ""}${help.replaceAll("`", "")}${control.widget === "choice" ? "" : ` It takes ${takes}.`}`);
    setText(part(".problem"), problem?.replaceAll(`${key}: `, ""));
    main.ariaInvalid = String(Boolean(problem));
    row.classList.toggle("idle", Boolean(idle));
    part(".restore").hidden = !editOf(side, key) && !refusal;
    part(".link").hidden = session.status.panes.length < 2;
    part(".link").ariaPressed = String(isShared(key));
  };
  rows.push({ key, update });
  return row;
}

function groupOf(table, controls) {
  const title = element("summary", { id: `group-${table}` }, table, element("i", {}, controls[0].kind ?? ""));
  const group = element("details", { open: openGroups.has(table) }, title);
  group.append(...controls.map((control) => rowOf(control, control.key.slice(table.length + 1) || table)));
  group.ontoggle = () => openGroups[group.open ? "add" : "delete"](table);
  return group;
}

/** With a search, the keys that match by name come before those that match by help. */
function arranged(controls) {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (text) => words.every((word) => text.toLowerCase().includes(word));
  if (words.length > 0) {
    const named = controls.filter(({ key }) => matches(key));
    return { first: [...new Set([...named, ...controls.filter(({ key, help, takes }) => matches(`${key} ${help} ${takes}`))])], rest: [] };
  }
  const first = FIRST_KEYS.flatMap((key) => controls.filter((control) => control.key === key && !control.idle));
  return { first, rest: controls.filter((control) => !first.includes(control)) };
}

function drawControls() {
  const { controls } = session.status.panes[session.side];
  const { first, rest } = arranged(controls);
  const wanted = JSON.stringify([session.side, ...[first, rest].map((some) => some.map(({ key, takes, kind }) => [key, takes, kind]))]);
  if (wanted !== layout) {
    const focused = list.contains(document.activeElement) ? document.activeElement.id : "";
    const groups = new Map();
    for (const control of rest) {
      const table = control.key.replace(/\.[^.]*$/, "");
      groups.set(table, [...(groups.get(table) ?? []), control]);
    }
    [layout, rows] = [wanted, []];
    list.replaceChildren(...first.map((control) => rowOf(control, control.key)), ...[...groups].map((group) => groupOf(...group)));
    if (rows.length === 0) list.append(element("p", { className: "nothing" }, "No key matches."));
    document.getElementById(focused)?.focus();
  }
  list.classList.toggle("searching", rest.length === 0);
  const byKey = new Map(controls.map((control) => [control.key, control]));
  for (const { key, update } of rows) update(byKey.get(key));
}

search.oninput = drawControls;
