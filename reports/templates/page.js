// The theme switch, the copy buttons, and the reloading of an unfinished gallery.
// This runs before the page is drawn, so that nothing moves.
/* exported copyText */
"use strict";

const root = document.documentElement;
root.classList.add("has-script");

/** Storage throws where a browser forbids it; the choice then lasts for this visit. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

const savedTheme = withStorage((storage) => storage.getItem("scarp-theme"));
if (savedTheme) root.dataset.theme = savedTheme;

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  withStorage((storage) => storage.setItem("scarp-theme", root.dataset.theme));
}

/** Copies `text`, and says on `button` how that went. */
async function copyText(text, button) {
  button.dataset.label ??= button.textContent;
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
  } catch {
    button.textContent = "The browser refused to copy";
  }
  setTimeout(() => (button.textContent = button.dataset.label), 1500);
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-theme-switch]")) switchTheme();
  if (target.matches("[data-copy]")) copyText(target.parentElement.querySelector("code").textContent, target);
});

addEventListener("beforeprint", () => {
  for (const image of document.images) image.loading = "eager";
});

// A page that is opened as a file may not fetch another, so it reloads, unless the reader is in the middle of something.
const RELOAD_MILLISECONDS = 4000;
if ("unfinished" in root.dataset) {
  setInterval(() => {
    const isBusy = document.querySelector("dialog[open], details[open], [aria-pressed=true]:not(dialog *)") || !getSelection().isCollapsed;
    if (!document.hidden && !isBusy) location.reload();
  }, RELOAD_MILLISECONDS);
}
