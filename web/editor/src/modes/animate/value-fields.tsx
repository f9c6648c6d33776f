// A field for each kind of channel.

import { IconButton } from "@pliant/ui/buttons.tsx";
import { Field, SelectField } from "@pliant/ui/fields.tsx";
import { labelOf } from "@pliant/ui/labels.ts";
import { Row } from "@pliant/ui/layout.tsx";
import { Diamond } from "lucide-preact";
import {
  type Channel,
  type Delta,
  type Property,
  type Value,
  WAYS_TO_INHERIT,
} from "../../core/document.ts";
import { editor } from "../../core/editor.ts";
import { NumberField, NumberInput, type NumberProps, Slider } from "../../widgets/numbers.tsx";
import { TintField } from "../../widgets/tint.tsx";
import { clearChannels, keyChannels, setValues } from "./actions.ts";
import { channelId } from "./chosen.ts";
import { clip, place } from "./state.ts";
import { propertyLabel } from "./subjects.ts";

/** One channel, a pair or a colour, which are keyed together. */
export interface Line {
  label: string;
  channels: Channel[];
}

type Choices = [label: string, value: Value][];

const named = (names: string[], none: string): Choices => [
  [none, ""],
  ...[...new Set(names)].map((name): Choices[number] => [name, name]),
];

const flag = (on: string, off: string): Choices => [
  [off, false],
  [on, true],
];

/** Undefined for a channel that holds any number. */
export function choicesOf({ target, property }: Channel): Choices | undefined {
  const { meshes, props, rigs } = editor.character.value;
  const rig = () => rigs.find(({ id }) => id === props.find((prop) => prop.id === target)?.rig);
  switch (property) {
    case "inherit":
      return WAYS_TO_INHERIT.map((name) => [labelOf(name), name]);
    case "variant":
      return named(
        meshes.flatMap(({ part, variant }) => (part === target ? variant : [])),
        "Hidden",
      );
    case "clip":
      return named(rig()?.clips.map(({ name }) => name) ?? [], "Its own");
    case "pose":
      return named(rig()?.poses.map(({ id }) => id) ?? [], "Its own");
    case "worn":
    case "attached":
      return [["As dressed", null], ...flag("On", "Off")];
    case "bend":
      return [
        ["Clockwise", 1],
        ["Anticlockwise", -1],
        ["As posed", 0],
      ];
    case "flip_x":
    case "flip_y":
    case "stretch":
    case "compress":
      return flag("Yes", "No");
    default:
      return undefined;
  }
}

function numberStyle(property: Property): Partial<NumberProps> {
  if (["rotation", "shear_x", "shear_y"].includes(property)) {
    return { unit: "°" };
  }
  return ["x", "y", "depth", "softness"].includes(property) ? {} : { step: 0.01 };
}

function sliderRange({ target, property }: Channel): { min: number; max: number } | undefined {
  if (property === "value") {
    const { min = 0, max = 1 } =
      editor.character.value.controls.find(({ id }) => id === target) ?? {};
    return { min, max };
  }
  const isShare = property === "opacity" || property === "weight" || property.startsWith("mix");
  return isShare ? { min: 0, max: 1 } : undefined;
}

interface ValueProps {
  label: string;
  delta: Delta;
  onChange(value: Value, live: boolean): void;
}

export function ValueField({ label, delta, onChange }: ValueProps) {
  const choices = choicesOf(delta);
  if (choices) {
    const known = choices.some(([, value]) => value === delta.value);
    const all: Choices = known ? choices : [...choices, [String(delta.value), delta.value]];
    return (
      <SelectField
        label={label}
        value={JSON.stringify(delta.value)}
        options={all.map(([text, value]) => ({ label: text, value: JSON.stringify(value) }))}
        onChange={(text) => onChange(JSON.parse(text), false)}
      />
    );
  }
  const field = { label, value: Number(delta.value), onChange };
  const range = sliderRange(delta);
  return range ? (
    <Slider {...field} {...range} />
  ) : (
    <NumberField {...field} {...numberStyle(delta.property)} />
  );
}

interface FieldsProps {
  label: string;
  values: Delta[];
}

function Single({ label, values }: FieldsProps) {
  const delta = values[0] as Delta;
  return (
    <ValueField
      label={label}
      delta={delta}
      onChange={(value, live) => setValues([{ ...delta, value }], live)}
    />
  );
}

function Pair({ label, values }: FieldsProps) {
  return (
    <Field label={label}>
      <Row>
        {values.map((delta, index) => (
          <NumberInput
            key={delta.property}
            {...numberStyle(delta.property)}
            label={propertyLabel(delta.property)}
            unit={index === 0 ? "x" : "y"}
            value={Number(delta.value)}
            onChange={(value) => setValues(values.with(index, { ...delta, value }))}
          />
        ))}
      </Row>
    </Field>
  );
}

function Color({ label, values }: FieldsProps) {
  const change = (shares: number[], live: boolean) =>
    setValues(
      values.map((delta, index) => ({ ...delta, value: shares[index] ?? 0 })),
      live,
    );
  return (
    <TintField label={label} value={values.map(({ value }) => Number(value))} onChange={change} />
  );
}

/** Its diamond is filled where there is a key, and tinted where the clip has keys at other times. */
export function ValueLine({ label, values, isSet }: FieldsProps & { isSet: boolean }) {
  const channels = values.map(({ target, property }) => ({ target, property }));
  const ids = channels.map(channelId);
  const isKeyed = place.value.time !== undefined;
  const moves = isKeyed && clip.value?.tracks.some((track) => ids.includes(channelId(track)));
  const Fields = [Single, Pair, Color][values.length - 1] ?? Single;
  return (
    <div class={`value-line ${isSet ? "set" : moves ? "moves" : ""}`}>
      <Fields label={label} values={values} />
      <IconButton
        icon={Diamond}
        label={`${isKeyed ? "Key" : "Set"} ${label.toLowerCase()}`}
        pressed={isSet}
        onClick={() => (isSet ? clearChannels(channels) : keyChannels(channels))}
      />
    </div>
  );
}
