// Each pane: its picture, how far that has come, and what there is to say of it.
/* global change, drawSun, element, isShared, redraw, session, setText, settingOf, watchGestures */
/* exported drawPanes, stageText */
"use strict";

const STAGES = { coarse: "Coarse", ground: "Ground, before its trees and detail", refining: "Refining", finished: "Finished" };
const panes = [];

function stageText({ stage, problem, task, done }) {
  if (problem) return "Stopped";
  const share = done < 1 ? ` ${Math.round(100 * done)}%` : "";
  if (stage) return STAGES[stage] + (stage === "refining" && task === "rendering" && done > 0 ? share : "");
  return share ? `${task[0].toUpperCase()}${task.slice(1)}${share}` : "Working";
}

function addPane(side) {
  const pane = document.querySelector("#pane").content.firstElementChild.cloneNode(true);
  const part = (name) => pane.querySelector(name);
  const letter = "AB"[side];
  pane.ariaLabel = `Pane ${letter}`;
  part(".side").textContent = letter;
  part("canvas").ariaLabel = `Picture ${letter}`;
  part(".origin").append(...session.status.sources.map(({ name }, value) => element("option", { value }, name)));
  part(".origin").disabled = session.status.sources.length < 2;
  part(".origin").onchange = ({ target }) => change((state) => (state.panes[side].source = Number(target.value)), { side });
  part(".revert").onclick = () => {
    part("canvas").focus();
    change((state) => (state.panes[side].edits = []), { side });
  };
  // Not on focus, or the keyboard could reach the controls only by way of the last pane.
  pane.onpointerdown = () => {
    session.side = side;
    redraw();
  };
  watchGestures(side, part("canvas"), part(".sun"));
  document.querySelector("#panes").append(pane);
  panes.push({ pane, part, shown: 0, isFetching: false });
}

/** The server keeps only the newest picture, so a slow page skips those between. */
async function fetchPicture(side) {
  const view = panes[side];
  view.isFetching = true;
  try {
    const response = await fetch(`pixels?pane=${side}`);
    const [number, width, height] = response.headers.get("Picture").split(" ").map(Number);
    const pixels = new ImageData(new Uint8ClampedArray(await response.arrayBuffer()), width, height);
    Object.assign(view.part("canvas"), { width, height }).getContext("2d").putImageData(pixels, 0, 0);
    view.shown = number;
  } catch {
    return; // The next news brings another try, or says that the server has gone.
  } finally {
    view.isFetching = false;
  }
  redraw();
}

function drawVerdicts(view, { checks, problem }) {
  const { audits } = session.status.state;
  const wanted = JSON.stringify([audits, checks, problem]);
  if (view.verdicts === wanted) return;
  view.verdicts = wanted;
  const items = checks?.map(({ name, is_decided, is_flagged, text }) => {
    const verdict = is_flagged ? "flagged" : is_decided ? "passed" : "undecided";
    const words = is_flagged ? ` ${text}` : element("span", { className: "unseen" }, ` ${text}`);
    return element("li", { className: verdict, title: text }, element("b", {}, name), words);
  });
  view.part(".verdicts").replaceChildren(...(items ?? (audits ? [element("li", {}, problem ?? "Auditing…")] : [])));
}

/** The changed keys in which two panes differ, with this one's values. */
function differences(side) {
  const keys = new Set(session.status.state.panes.flatMap(({ edits }) => edits.map(([key]) => key)));
  const differing = [...keys].filter((key) => !isShared(key) && settingOf(0, key) !== settingOf(1, key));
  return differing.map((key) => `${key} = ${settingOf(side, key) ?? "unset"}`).join("\n");
}

function drawPanes() {
  const { status, refusal } = session;
  while (panes.length > status.panes.length) panes.pop().pane.remove();
  while (panes.length < status.panes.length) addPane(panes.length);
  panes.forEach((view, side) => {
    const { pane, part, shown, isFetching } = view;
    const news = status.panes[side];
    const { source, edits } = status.state.panes[side];
    const isBehind = shown < news.picture;
    if (isBehind && !isFetching && !session.isGone) fetchPicture(side);
    if (!isBehind) {
      pane.dataset.stage = news.problem ? "stopped" : (news.stage ?? "working");
      setText(part(".stage"), stageText(news));
    } else if (pane.dataset.stage === "finished") {
      pane.dataset.stage = "working";
    }
    if (news.stage || shown === 0) pane.style.setProperty("--aspect", news.size[0] / news.size[1]);
    pane.style.setProperty("--done", news.done ?? 0);
    pane.classList.toggle("chosen", side === session.side);
    part("canvas").classList.toggle("turns", news.orbits || news.spins);
    part(".origin").value = source;
    part(".revert").hidden = edits.length === 0;
    // One that came from a control is shown there.
    const refused = refusal && !refusal.key && (refusal.side ?? 0) === side ? refusal.problem : "";
    setText(part(".problem"), [status.sources[source].problem, news.problem, refused].filter(Boolean).join("\n"));
    // Each change gives its notes afresh, and the picture would jump if they went for a moment.
    if (news.notes.length > 0 || ["refining", "finished"].includes(news.stage)) setText(part(".notes"), news.notes.join("\n"));
    setText(part(".changes"), panes.length > 1 ? differences(side) : "");
    drawVerdicts(view, news.audit);
    drawSun(side, part(".sun"));
  });
}
