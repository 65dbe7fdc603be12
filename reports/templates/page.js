// The theme switch and the copy buttons. This runs before the page is drawn, so that nothing moves.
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
