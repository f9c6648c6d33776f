// The buttons and sliders beside the stage.

import type { Control, Player } from "@pliant/player";
import { byId, create, labelOf } from "./dom.ts";

function connectPause(player: Player): void {
  const button = byId("pause");
  const toggle = () => {
    player.paused = !player.paused;
  };
  button.addEventListener("click", toggle);
  addEventListener("keydown", (event) => {
    // On a button, the space bar already means "press it".
    if (event.key === " " && !event.repeat && !(event.target instanceof HTMLButtonElement)) {
      event.preventDefault();
      toggle();
    }
  });
  player.addEventListener("change", () => {
    button.title = player.paused ? "Play" : "Pause";
    button.setAttribute("aria-label", button.title);
  });
  button.hidden = player.rig.clips.length === 0;
}

function addClips(player: Player): void {
  for (const { name } of player.rig.clips) {
    const button = create("button", { type: "button", textContent: labelOf(name) });
    button.addEventListener("click", () => {
      player.play(name);
      player.paused = false;
    });
    player.addEventListener("change", () => {
      button.setAttribute("aria-pressed", String(player.clip === name));
    });
    byId("clips").append(button);
  }
  byId("clips-section").hidden = player.rig.clips.length === 0;
}

/** Returns the function that resets it. */
function addSlider(player: Player, control: Control, id: string): () => void {
  const { name, min, max, rest } = control;
  const label = create("label", { htmlFor: id, textContent: labelOf(name) });
  const range = { min: String(min), max: String(max), step: "any" };
  const slider = create("input", { id, type: "range", ...range });
  const readout = create("output", { ariaHidden: "true" });
  byId("controls").append(label, slider, readout);

  const percent = (value: number) => `${(100 * (value - min)) / (max - min)}%`;
  const show = (held: boolean) => {
    const value = slider.valueAsNumber;
    readout.value = value.toFixed(max - min < 10 ? 2 : 0).replace(/^-(?=[0.]+$)/, "");
    slider.style.setProperty("--from", percent(Math.min(value, rest)));
    slider.style.setProperty("--to", percent(Math.max(value, rest)));
    slider.classList.toggle("held", held);
    byId("reset").setAttribute("aria-disabled", String(!document.querySelector(".held")));
  };
  const reset = () => {
    slider.valueAsNumber = rest;
    player.releaseControl(name);
    show(false);
  };
  slider.addEventListener("input", () => {
    player.setControl(name, slider.valueAsNumber);
    show(true);
  });
  label.addEventListener("dblclick", reset);
  reset();
  return reset;
}

function addControls(player: Player): void {
  for (const [index, control] of player.rig.controls.entries()) {
    byId("reset").addEventListener("click", addSlider(player, control, `control-${index}`));
  }
  byId("controls-section").hidden = player.rig.controls.length === 0;
}

/** Starts on the background that suits the system's colour scheme. */
export function connectBackgrounds(): void {
  const initial = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const show = (background: string) => byId("stage").setAttribute("data-background", background);
  for (const choice of byId("backgrounds").querySelectorAll("input")) {
    choice.checked = choice.value === initial;
    choice.addEventListener("change", () => show(choice.value));
  }
  show(initial);
}

export function showPanel(player: Player): void {
  connectPause(player);
  addClips(player);
  addControls(player);
  byId("panel").hidden = false;
}
