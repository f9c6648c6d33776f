// The channels of the selected thing, at the playhead or in the open pose or step.

import { Select } from "@pliant/ui/fields.tsx";
import { Help, Row, Section } from "@pliant/ui/layout.tsx";
import { nameOf, type Property } from "../../core/document.ts";
import { editor } from "../../core/editor.ts";
import { idsOf } from "../../core/selection.ts";
import { frameOf, place } from "./state.ts";
import {
  isListedTogether,
  kindTitle,
  propertyLabel,
  SUBJECT_KINDS,
  type Subject,
  showSubject,
  subject,
  subjectKind,
  thingsOf,
} from "./subjects.ts";
import { type Line, ValueLine } from "./value-fields.tsx";

const CONSTRAINT_PROPERTIES: Record<string, Property[]> = {
  ik: ["softness", "bend", "stretch", "compress"],
  transform: ["mix_rotation", "mix_x", "mix_y", "mix_scale_x", "mix_scale_y", "mix_shear"],
  path: ["position", "spacing", "mix_rotation", "mix_x", "mix_y"],
};

function linesOf({ kind, id }: Subject): Line[] {
  const character = editor.character.value;
  const line = (label: string, ...properties: Property[]) => ({
    label,
    channels: properties.map((property) => ({ target: id, property })),
  });
  const singles = (...properties: Property[]) =>
    properties.map((property) => line(propertyLabel(property), property));
  const each = (ids: string[], property: Property) =>
    ids.map((target) => ({ label: target, channels: [{ target, property }] }));
  if (!id && !isListedTogether(kind)) {
    return [];
  }
  switch (kind) {
    case "bone":
      return [
        line("Rotation", "rotation"),
        line("Position", "x", "y"),
        line("Scale", "scale_x", "scale_y"),
        line("Shear", "shear_x", "shear_y"),
        line("Inherit", "inherit"),
      ];
    case "part":
      return [
        ...singles("variant", "opacity"),
        line("Colour", "red", "green", "blue"),
        line("Dark colour", "dark_red", "dark_green", "dark_blue"),
        line("Depth", "depth"),
      ];
    case "constraint": {
      const type = character.constraints.find((constraint) => constraint.id === id)?.type ?? "";
      return singles("mix", ...(CONSTRAINT_PROPERTIES[type] ?? []));
    }
    case "prop":
      return singles("attached", "clip", "pose");
    case "character":
      return singles("flip_x", "flip_y", "strength");
    default: {
      const property = ({ control: "value", deform: "weight", outfit: "worn" } as const)[kind];
      return each(idsOf(character, kind), property);
    }
  }
}

function Lines({ lines }: { lines: Line[] }) {
  const channels = lines.flatMap((line) => line.channels);
  const { values, are_set } = editor.ask("values", { place: place.value, channels });
  return lines.map(({ label, channels: own }) => (
    <ValueLine
      key={label}
      label={label}
      values={values.splice(0, own.length)}
      isSet={are_set.splice(0, own.length).includes(true)}
    />
  ));
}

/** A bone that IK leads does not follow a drag, which would puzzle anyone who wasn't told. */
function Leader({ bone }: { bone: string }) {
  const { constraints, bones } = editor.character.value;
  const leader = constraints.find(
    (each) => each.type === "ik" && each.mix > 0 && each.bones.includes(bone),
  );
  const target = bones.find(({ id }) => id === leader?.target);
  return target ? <Help>IK leads this bone. Move “{nameOf(target)}” to pose it.</Help> : null;
}

function titleOf({ pose, step, time = 0 }: typeof place.value): string {
  if (pose !== undefined) {
    return "Values in this pose";
  }
  return step === undefined
    ? `Values at frame ${Math.round(frameOf(time))}`
    : "Values in this step";
}

export function Values() {
  const { kind, id } = subject.value;
  const lines = editor.fault.value ? [] : linesOf(subject.value);
  const things = thingsOf(kind);
  const emptiness =
    things.length > 0 ? `Choose a ${kind} here, or in the picture.` : `It has no ${kind}s.`;
  return (
    <Section title={titleOf(place.value)}>
      <Row>
        <Select
          label="What to key"
          value={kind}
          options={SUBJECT_KINDS.map((value) => ({ value, label: kindTitle(value) }))}
          onChange={(value) => (subjectKind.value = value)}
        />
        {things.length > 0 && (
          <Select
            label={`Which ${kind}`}
            value={id}
            none={id ? undefined : "Choose…"}
            options={things}
            onChange={(value) => showSubject({ kind, id: value })}
          />
        )}
      </Row>
      {lines.length > 0 ? <Lines lines={lines} /> : <Help>{emptiness}</Help>}
      {kind === "bone" && <Leader bone={id} />}
    </Section>
  );
}
