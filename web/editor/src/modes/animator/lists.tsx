// The animator's layers, parameters and blends.

import { IconButton } from "@pliant/ui/buttons.tsx";
import { Section } from "@pliant/ui/layout.tsx";
import { Plus, Trash2, Zap } from "lucide-preact";
import type { Parameter } from "../../core/document.ts";
import { editor } from "../../core/editor.ts";
import { addThing, removeThing, renameThing } from "../../core/selection.ts";
import { List } from "../../widgets/list.tsx";
import { formatNumber, NumberInput } from "../../widgets/numbers.tsx";
import { blend, layer, liveValue, parameter, show, showBlend, tryValue } from "./state.ts";

interface ActionsProps {
  noun: string;
  onAdd(): void;
  kind: "layer" | "parameter" | "clip";
  selected: string | undefined;
}

function Actions({ noun, onAdd, kind, selected }: ActionsProps) {
  return (
    <>
      <IconButton icon={Plus} label={`New ${noun}`} onClick={onAdd} />
      <IconButton
        icon={Trash2}
        label={`Remove ${noun}`}
        disabled={selected === undefined}
        onClick={() => removeThing(kind, selected ?? "")}
      />
    </>
  );
}

/** The top one is listed first. */
function Layers() {
  const { layers } = editor.character.value;
  const selected = blend.value ? undefined : layer.value?.id;
  const indexOf = (id: string) => layers.findIndex((each) => each.id === id);
  const add = () => show("layer", addThing("layer", layers.length > 0 ? "layer" : "base"));
  const items = layers.toReversed().map(({ id, weight, additive }) => ({
    id,
    extra: <small>{`${additive ? "adds" : ""} ${weight < 1 ? formatNumber(weight) : ""}`}</small>,
  }));
  return (
    <Section
      title="Layers"
      actions={<Actions noun="layer" kind="layer" onAdd={add} selected={selected} />}
    >
      <List
        label="Layers"
        items={items}
        selected={selected}
        onSelect={(id) => show("layer", id)}
        onRename={(id, name) => renameThing("layer", id, name)}
        onDrop={(id, onto) =>
          editor.apply("Reorder layers", "reorder", {
            path: ["layers"],
            from: indexOf(id),
            to: indexOf(onto),
          })
        }
        empty="Each layer plays one state at a time."
      />
    </Section>
  );
}

/** From 0 to 1, and past every value at which the parameter changes something. */
function usefulRange({ id, value }: Parameter): { min: number; max: number } {
  const { blends, layers } = editor.character.value;
  const points = blends.flatMap(({ x, y, points }) =>
    points.flatMap((point) => [x === id ? point.x : 0, y === id ? point.y : 0]),
  );
  const limits = layers
    .flatMap(({ transitions }) => transitions.flatMap(({ conditions }) => conditions))
    .flatMap((condition) => (condition.parameter === id ? condition.value * 1.25 : []));
  const all = [0, 1, value, ...points, ...limits];
  return { min: Math.floor(Math.min(...all)), max: Math.ceil(Math.max(...all)) };
}

function LiveValue({ of }: { of: Parameter }) {
  const value = liveValue(of);
  const label = `Try ${of.id}`;
  if (of.type === "trigger") {
    return (
      <IconButton
        icon={Zap}
        label={label}
        onClick={() => editor.direct("trigger", { id: of.id })}
      />
    );
  }
  if (of.type === "flag") {
    return (
      <input
        type="checkbox"
        aria-label={label}
        checked={value !== 0}
        onChange={() => tryValue(of.id, value ? 0 : 1)}
      />
    );
  }
  return (
    <>
      <input
        type="range"
        aria-label={`${label} slider`}
        step={0.01}
        {...usefulRange(of)}
        value={value}
        onInput={(event) => tryValue(of.id, event.currentTarget.valueAsNumber)}
      />
      <NumberInput label={label} step={0.1} value={value} onChange={(to) => tryValue(of.id, to)} />
    </>
  );
}

function Parameters() {
  const selected = parameter.value?.id;
  const add = () => show("parameter", addThing("parameter", "parameter"));
  // Trying a value must not take the selection from the transition that is being tried.
  const keep = (event: Event) => event.stopPropagation();
  const items = editor.character.value.parameters.map((each) => ({
    id: each.id,
    extra: (
      <span class="live" role="none" onClick={keep} onDblClick={keep}>
        <LiveValue of={each} />
      </span>
    ),
  }));
  return (
    <Section
      title="Parameters"
      actions={<Actions noun="parameter" kind="parameter" onAdd={add} selected={selected} />}
    >
      <List
        label="Parameters"
        items={items}
        selected={selected}
        onSelect={(id) => show("parameter", id)}
        onRename={(id, name) => renameThing("parameter", id, name)}
        empty="What a game tells the character, such as its speed."
      />
    </Section>
  );
}

function Blends() {
  const selected = blend.value?.name;
  const add = () => {
    const name = editor.apply("Add blend", "add_blend", {});
    if (name !== undefined) {
      showBlend(name);
    }
  };
  const rename = (id: string, to: string) => {
    if (editor.apply("Rename blend", "rename", { kind: "clip", id, to }) !== undefined) {
      showBlend(to);
    }
  };
  return (
    <Section
      title="Blends"
      actions={<Actions noun="blend" kind="clip" onAdd={add} selected={selected} />}
    >
      <List
        label="Blends"
        items={editor.character.value.blends.map(({ name, y }) => ({
          id: name,
          extra: <small>{y ? "2D" : "1D"}</small>,
        }))}
        selected={selected}
        onSelect={showBlend}
        onRename={rename}
        empty="A blend mixes clips by one number or two."
      />
    </Section>
  );
}

export function Lists() {
  return (
    <>
      <Layers />
      <Parameters />
      <Blends />
    </>
  );
}
