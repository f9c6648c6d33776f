// The buttons and sliders beside the stage. A section shows only if the rig has things for it.

import type { Control, Parameter, Player } from "@pliant/player";
import { labelOf } from "@pliant/ui/labels.ts";
import { byId, create } from "./dom.ts";
import { addSection, createChip, createSlider, createSwitch } from "./widgets.ts";

/** In seconds. */
const FADE = 0.25;

function connectPause(player: Player): void {
  const button = byId("pause");
  const toggle = () => {
    player.paused = !player.paused;
  };
  button.addEventListener("click", toggle);
  addEventListener("keydown", (event) => {
    // On a button or a switch, the space bar already means "press it".
    const presses =
      event.target instanceof Element && event.target.matches("button, [role=switch]");
    if (event.key === " " && !event.repeat && !presses) {
      event.preventDefault();
      toggle();
    }
  });
  const show = () => {
    button.title = player.paused ? "Play" : "Pause";
    button.setAttribute("aria-label", button.title);
  };
  player.addEventListener("change", show);
  show();
  const { rig } = player.actor;
  button.hidden = rig.clips.length + rig.controls.length + rig.names("prop").length === 0;
}

function addSwitches(player: Player, alive: boolean): void {
  const { actor } = player;
  const switches = byId("switches");
  if (actor.rig.controls.length + actor.rig.names("prop").length > 0) {
    switches.append(createSwitch("Alive", alive, (on) => actor.setAlive(on)));
  }
  if (actor.rig.names("sound").length > 0) {
    const setSound = (on: boolean) => {
      player.muted = !on;
    };
    switches.append(createSwitch("Sound", true, setSound));
  }
}

/** Each chip shows `isOn`, whoever changes that, and a click passes the opposite to `set`. */
function addChips(
  player: Player,
  title: string,
  names: readonly string[],
  isOn: (name: string) => boolean,
  set: (name: string, on: boolean) => void,
): void {
  const chips = names.map((name) => {
    const chip = createChip(labelOf(name), () => {
      set(name, !isOn(name));
      show();
    });
    return { name, chip };
  });
  const show = () => {
    for (const { name, chip } of chips) {
      const pressed = String(isOn(name));
      if (chip.ariaPressed !== pressed) {
        chip.ariaPressed = pressed;
      }
    }
  };
  player.addEventListener("frame", show);
  show();
  addSection(
    title,
    "chips",
    chips.map(({ chip }) => chip),
  );
}

function addMotion(player: Player): void {
  const { actor } = player;
  const playClip = (name: string) => {
    player.play(name);
    player.paused = false;
  };
  const enterState = (name: string) => {
    actor.setState(name, FADE);
    player.paused = false;
  };
  const isPlaying = (name: string) => actor.status().clip === name;
  const isEntered = (name: string) =>
    actor.rig.names("layer").some((layer) => actor.status(layer).state === name);
  addChips(player, "Clips", actor.rig.names("clip"), isPlaying, playClip);
  addChips(player, "States", actor.rig.names("state"), isEntered, enterState);
}

function addDress(player: Player): void {
  const { actor } = player;
  const add = (
    title: string,
    kind: "outfit" | "prop" | "expression",
    set: (name: string, on: boolean) => void,
  ) => addChips(player, title, actor.rig.names(kind), (name) => actor.isOn(kind, name), set);
  add("Outfits", "outfit", (name, on) => actor.setOutfit(name, on));
  add("Props", "prop", (name, on) => actor.setProp(name, on));
  add("Expressions", "expression", (name, on) =>
    actor.setExpression(name, on, player.paused ? 0 : FADE),
  );
}

function addPoses(player: Player): void {
  const { actor } = player;
  const held = new Set<string>();
  const setPose = (name: string, on: boolean) => {
    held[on ? "add" : "delete"](name);
    actor.setPose(name, on ? 1 : 0);
  };
  addChips(player, "Poses", actor.rig.names("pose"), (name) => held.has(name), setPose);
}

function createParameter(player: Player, { name, type, value, min, max }: Parameter): HTMLElement {
  const set = (to: number | boolean) => player.actor.setParameter(name, to);
  if (type === "trigger") {
    return createChip(labelOf(name), () => set(true));
  }
  if (type === "flag") {
    return createSwitch(labelOf(name), value !== 0, set);
  }
  return createSlider({ name, min, max, rest: value }, set).row;
}

/** It follows the clip until it is dragged, and then holds the control until it is released. */
function createControl(player: Player, control: Control, onChange: () => void) {
  const { actor } = player;
  const { row, show } = createSlider(control, (value) => {
    actor.setControl(control.name, value);
    row.classList.add("held");
    onChange();
  });
  const release = () => {
    actor.releaseControl(control.name);
    row.classList.remove("held");
    onChange();
  };
  row.querySelector("span")?.addEventListener("dblclick", release);
  player.addEventListener("frame", () => {
    if (!row.classList.contains("held")) {
      show(actor.value("value", control.name));
    }
  });
  return { row, release };
}

function addControls(player: Player): void {
  const reset = create("button", {
    type: "button",
    id: "reset",
    textContent: "Reset",
    ariaDisabled: "true",
  });
  const showReset = () => {
    reset.ariaDisabled = String(!document.querySelector(".held"));
  };
  const rows = player.actor.rig.controls.map((control) => {
    const { row, release } = createControl(player, control, showReset);
    reset.addEventListener("click", release);
    return row;
  });
  addSection("Controls", "rows", rows, reset);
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

export function showPanel(player: Player, alive: boolean): void {
  const { parameters } = player.actor.rig;
  connectPause(player);
  addSwitches(player, alive);
  addMotion(player);
  addSection(
    "Parameters",
    "rows",
    parameters.map((parameter) => createParameter(player, parameter)),
  );
  addDress(player);
  addPoses(player);
  addControls(player);
  byId("panel").hidden = false;
}
