// The panel's pieces. They know nothing of characters.

import { labelOf } from "@pliant/ui/labels.ts";
import { byId, create } from "./dom.ts";

/** Adds nothing if there are no items. `action` goes beside the title. */
export function addSection(
  title: string,
  layout: "chips" | "rows",
  items: HTMLElement[],
  action?: HTMLElement,
): void {
  if (items.length === 0) {
    return;
  }
  const heading = create("div", { className: "heading" });
  heading.append(create("h2", { textContent: title }), action ?? "");
  const body = create("div", { className: layout });
  body.append(...items);
  const section = create("section", { ariaLabel: title });
  section.append(heading, body);
  byId("sections").append(section);
}

export function createChip(label: string, onClick: () => void): HTMLButtonElement {
  const chip = create("button", { type: "button", className: "chip", textContent: label });
  chip.addEventListener("click", onClick);
  return chip;
}

export function createSwitch(
  label: string,
  checked: boolean,
  onChange: (on: boolean) => void,
): HTMLElement {
  const input = create("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => onChange(input.checked));
  const row = create("label", { className: "switch" });
  row.append(input, label);
  return row;
}

interface Range {
  name: string;
  min: number;
  max: number;
  rest: number;
}

/** `show` moves it without calling `onInput`. */
export function createSlider({ name, min, max, rest }: Range, onInput: (value: number) => void) {
  const range = { min: String(min), max: String(max), step: "any" };
  const slider = create("input", { type: "range", ariaLabel: labelOf(name), ...range });
  const readout = create("output", { ariaHidden: "true" });
  const row = create("div", { className: "slider" });
  row.append(create("span", { textContent: labelOf(name), ariaHidden: "true" }), slider, readout);

  const percent = (value: number) => `${(100 * (value - min)) / (max - min)}%`;
  let shown: number | undefined;
  const show = (value: number) => {
    if (value !== shown) {
      shown = value;
      slider.valueAsNumber = value;
      readout.value = value.toFixed(max - min < 10 ? 2 : 0).replace(/^-(?=[0.]+$)/, "");
      slider.style.setProperty("--from", percent(Math.min(value, rest)));
      slider.style.setProperty("--to", percent(Math.max(value, rest)));
    }
  };
  slider.addEventListener("input", () => {
    show(slider.valueAsNumber);
    onInput(slider.valueAsNumber);
  });
  show(rest);
  return { row, show };
}
