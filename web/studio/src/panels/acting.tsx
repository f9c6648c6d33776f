// Buttons for the character's expressions, clips and dress, and sliders for its numbers.

import { Button } from "@pliant/ui/buttons.tsx";
import { Checkbox } from "@pliant/ui/fields.tsx";
import { labelOf } from "@pliant/ui/labels.ts";
import { Help, Section } from "@pliant/ui/layout.tsx";
import { useState } from "preact/hooks";
import { character } from "../live/character.ts";
import { type ActionKind, isOn, perform, RIG_KINDS } from "../session/actions.ts";
import { hotkeys, keyLabel } from "../session/hotkeys.ts";
import { readout } from "../session/performance.ts";
import { change, settings } from "../session/state.ts";
import { Range } from "./range.tsx";

function ActionButtons({ kind }: { kind: ActionKind }) {
  const ofKind = hotkeys.value.filter((hotkey) => hotkey.kind === kind);
  return ofKind.length === 0 ? null : (
    <Section title={`${labelOf(kind)}s`}>
      <div class="chips">
        {ofKind.map(({ name, code }) => (
          <Button
            key={name}
            title={name}
            pressed={kind === "trigger" ? undefined : isOn(kind, name)}
            onClick={() => perform({ kind, name, to: "toggle" })}
          >
            <span>{labelOf(name)}</span>
            {code && <kbd>{keyLabel(code)}</kbd>}
          </Button>
        ))}
      </div>
    </Section>
  );
}

function Parameters() {
  const all = character.value?.rig.parameters.filter(({ type }) => type !== "trigger") ?? [];
  const { parameters } = settings.value;
  return all.length === 0 ? null : (
    <Section title="Parameters">
      {all.map(({ name, type, min, max, value: first }) => {
        const [label, value] = [labelOf(name), parameters[name] ?? first];
        const set = (to: number | boolean) =>
          change({ parameters: { ...parameters, [name]: Number(to) } });
        return type === "flag" ? (
          <Checkbox key={name} label={label} value={value !== 0} onChange={set} />
        ) : (
          <Range key={name} {...{ label, value, min, max }} onChange={set} />
        );
      })}
    </Section>
  );
}

function ControlSliders() {
  const { held } = settings.value;
  const live = readout.value.pose?.controls ?? {};
  const release = (name: string) =>
    change({ held: Object.fromEntries(Object.entries(held).filter(([other]) => other !== name)) });
  return (
    <div class="body">
      <Help>Drag one to hold it. A double click lets it go.</Help>
      {character.value?.rig.controls.map(({ name, min, max, rest }) => (
        // biome-ignore lint/a11y/noStaticElementInteractions: the button below does it by key
        <div key={name} class={name in held ? "held" : "free"} onDblClick={() => release(name)}>
          <Range
            label={labelOf(name)}
            value={held[name] ?? live[name] ?? rest}
            {...{ min, max }}
            onChange={(value) => change({ held: { ...held, [name]: value } })}
          />
        </div>
      ))}
      <Button disabled={Object.keys(held).length === 0} onClick={() => change({ held: {} })}>
        Let all go
      </Button>
    </div>
  );
}

/** Its sliders follow the character, which costs time, so they exist only while it is open. */
function Controls() {
  const [isOpen, setOpen] = useState(false);
  const heldCount = Object.keys(settings.value.held).length;
  return !character.value?.rig.controls.length ? null : (
    <details class="section controls" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{heldCount > 0 ? `Controls (${heldCount} held)` : "Controls"}</summary>
      {isOpen && <ControlSliders />}
    </details>
  );
}

export function ActingPanel() {
  return (
    <>
      {RIG_KINDS.map((kind) => (
        <ActionButtons key={kind} kind={kind} />
      ))}
      <Parameters />
      <Controls />
    </>
  );
}
