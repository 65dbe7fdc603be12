// Plays animated figures. Each rests on its still, which is its last frame, and plays through once.
"use strict";

const PLAY_TIME = 6000; // Milliseconds, unless a frame would then last longer or shorter than these.
const LONGEST_FRAME = 800;
const SHORTEST_FRAME = 40;
const SHARE_SEEN_TO_PLAY = 0.6;

class Player {
  #run = null; // Stands for the playing that is under way.

  constructor(controls) {
    this.picture = controls.closest(".panel").querySelector(".picture");
    this.button = controls.querySelector("button");
    this.slider = controls.querySelector("input");
    this.label = controls.querySelector(".frame-label");
    this.frames = [...controls.querySelectorAll("data")];
    this.last = this.frames.length - 1;
    this.button.addEventListener("click", () => (this.#run ? this.pause() : this.play()));
    this.slider.addEventListener("input", () => {
      this.pause();
      this.show(this.slider.valueAsNumber);
    });
  }

  /** Frames are fetched on first use. The one before stays until the next can be drawn. */
  async show(index) {
    this.images ??= this.frames.map(({ value }) => Object.assign(new Image(), { src: value, alt: "", className: "frame" }));
    this.slider.value = index;
    this.slider.ariaValueText = this.label.textContent = this.frames[index].textContent;
    await Promise.allSettled([this.images[index].decode()]);
    if (index !== this.slider.valueAsNumber) return;
    this.picture.querySelector(".frame")?.remove();
    if (index < this.last) this.picture.append(this.images[index]);
  }

  async play() {
    const run = (this.#run = Symbol());
    this.button.ariaPressed = "true";
    const duration = Math.min(Math.max(PLAY_TIME / this.frames.length, SHORTEST_FRAME), LONGEST_FRAME);
    for (let index = (this.slider.valueAsNumber + 1) % this.frames.length; this.#run === run; index++) {
      await this.show(index);
      if (index === this.last && this.#run === run) this.pause();
      await new Promise((resume) => setTimeout(resume, duration));
    }
  }

  pause() {
    this.#run = null;
    this.button.ariaPressed = "false";
  }

  /** Plays unasked the first time that it is seen, unless the reader wants no motion or has taken the controls. */
  playWhenSeen(reducedMotion) {
    const look = (entries) => {
      if (!entries.at(-1).isIntersecting) return;
      watcher.disconnect();
      if (!reducedMotion.matches && !this.images) this.play();
    };
    const watcher = new IntersectionObserver(look, { threshold: SHARE_SEEN_TO_PLAY });
    watcher.observe(this.picture);
    reducedMotion.addEventListener("change", () => this.pause());
  }
}

for (const controls of document.querySelectorAll(".player")) {
  new Player(controls).playWhenSeen(matchMedia("(prefers-reduced-motion: reduce)"));
}
