// Fields that props, a scene's items and constraints have in common.

import { Button } from "@pliant/ui/buttons.tsx";
import { Field } from "@pliant/ui/fields.tsx";
import { Row } from "@pliant/ui/layout.tsx";
import { nameOf, type Point, type Transform } from "../core/document.ts";
import type { setter } from "../core/editor.ts";
import { NumberField, NumberInput } from "./numbers.tsx";
import "./fields.css";

export type Setter = ReturnType<typeof setter>;

/** For bones and parts. Where several share a name, the id tells them apart. */
export function namedOptions(things: readonly { id: string; name: string }[]) {
  const named = Map.groupBy(things, nameOf);
  return things.map((thing) => {
    const isShared = named.get(nameOf(thing))?.length !== 1;
    return { value: thing.id, label: isShared ? `${nameOf(thing)} (${thing.id})` : nameOf(thing) };
  });
}

interface PointProps {
  label: string;
  value: Point;
  step?: number;
  onChange(value: Point): void;
}

export function PointField({ label, value: [x, y], step, onChange }: PointProps) {
  return (
    <Field label={label}>
      <Row>
        <NumberInput
          label={`${label} x`}
          value={x}
          step={step}
          onChange={(to) => onChange([to, y])}
        />
        <NumberInput
          label={`${label} y`}
          value={y}
          step={step}
          onChange={(to) => onChange([x, to])}
        />
      </Row>
    </Field>
  );
}

interface PlaceProps {
  place: Transform;
  onChange(values: Partial<Transform>, live?: boolean): void;
}

export function PlaceFields({ place, onChange }: PlaceProps) {
  return (
    <>
      <PointField
        label="Position"
        value={[place.x, place.y]}
        onChange={([x, y]) => onChange({ x, y })}
      />
      <NumberField
        label="Rotation"
        unit="°"
        value={place.rotation}
        onChange={(rotation, live) => onChange({ rotation }, live)}
      />
      <PointField
        label="Scale"
        step={0.01}
        value={[place.scale_x, place.scale_y]}
        onChange={([scale_x, scale_y]) => onChange({ scale_x, scale_y })}
      />
    </>
  );
}

interface ChecklistProps {
  label: string;
  options: readonly string[];
  value: readonly string[];
  /** `id` is the one that was switched. */
  onChange(value: string[], live: false, id: string): void;
}

/** Any number of ids. One that is chosen shows even if it is no option, so that it can be dropped. */
export function Checklist({ label, options, value, onChange }: ChecklistProps) {
  const toggled = (id: string) =>
    value.includes(id) ? value.filter((other) => other !== id) : [...value, id];
  return (
    <fieldset class="checklist" aria-label={label}>
      {[...new Set([...options, ...value])].map((id) => (
        <Button
          key={id}
          pressed={value.includes(id)}
          onClick={() => onChange(toggled(id), false, id)}
        >
          {options.includes(id) ? id : `${id} (gone)`}
        </Button>
      ))}
    </fieldset>
  );
}
