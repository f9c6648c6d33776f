// A slider for each control, in groups.

import { IconButton } from "@pliant/ui/buttons.tsx";
import { labelOf } from "@pliant/ui/labels.ts";
import { Settings2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Control } from "../../core/document.ts";
import { editor } from "../../core/editor.ts";
import { Slider } from "../../widgets/numbers.tsx";
import "./controls.css";

/** A control is in the first that it matches, and its label drops the word that says so. */
const GROUPS: readonly [title: string, pattern: RegExp][] = [
  ["Head", /^head_/],
  ["Eyes", /^(eye_|(?=gaze_|iris_))/],
  ["Brows", /^brow_/],
  ["Mouth", /^mouth_/],
  ["Body", /^(body_|(?=breath$))/],
  ["Others", /^/],
];

interface SlidersProps {
  values: Record<string, number>;
  onChange(control: Control, value: number, live: boolean): void;
  selected?: string;
  onSelect?(id: string): void;
  /** Under the selected one. */
  children?: ComponentChildren;
}

export function ControlSliders({ values, onChange, selected, onSelect, children }: SlidersProps) {
  const grouped = Map.groupBy(editor.character.value.controls, ({ id }) =>
    GROUPS.find(([, pattern]) => pattern.test(id)),
  );
  const row = (control: Control, pattern: RegExp) => {
    const { id, min, max, rest } = control;
    const value = Object.hasOwn(values, id) ? (values[id] as number) : rest;
    return (
      <div key={id} class={`control ${value === rest ? "" : "moved"}`}>
        <Slider
          label={labelOf(id.replace(pattern, "") || id)}
          {...{ min, max, value }}
          onChange={(now, live) => onChange(control, now, live)}
        />
        {onSelect && (
          <IconButton
            icon={Settings2}
            label={`Settings of ${id}`}
            pressed={id === selected}
            onClick={() => onSelect(id)}
          />
        )}
        {id === selected && <div class="settings">{children}</div>}
      </div>
    );
  };
  return (
    <>
      {GROUPS.filter((group) => grouped.has(group)).map((group) => (
        <fieldset key={group[0]} class="control-group">
          <legend>{group[0]}</legend>
          {grouped.get(group)?.map((control) => row(control, group[1]))}
        </fieldset>
      ))}
    </>
  );
}
