// How a prop or a scene's item starts.

import { Field, type Option, SelectField, wordOption } from "@pliant/ui/fields.tsx";
import { Section } from "@pliant/ui/layout.tsx";
import type { Character, Start } from "../../core/document.ts";
import { idsOf } from "../../core/selection.ts";
import { Checklist, type Setter } from "../../widgets/fields.tsx";

/** Something that a constraint can aim at. */
export interface AimChoice {
  at: string;
  bone: string;
  label: string;
}

interface StartProps {
  start: Start;
  rig: Character;
  aimChoices: readonly AimChoice[];
  set: Setter;
}

const UNAIMED = ["spring", "limit_rotation", "path"];

function OneOf({ kind, start, rig, set }: StartProps & { kind: "clip" | "pose" }) {
  const value = start[kind];
  const options: Option<string>[] = idsOf(rig, kind);
  if (value && !options.includes(value)) {
    options.push({ value, label: `${value} (gone)` });
  }
  const { label } = wordOption(kind);
  return options.length > 0 ? (
    <SelectField none="None" {...{ label, value, options }} onChange={set(kind)} />
  ) : null;
}

function SomeOf({
  list,
  start,
  rig,
  set,
}: StartProps & { list: "outfits" | "expressions" | "props" }) {
  const things = rig[list];
  const groupOf = (id: string) => things.find((thing) => thing.id === id)?.group;
  // Expressions without a group make one.
  const areRivals = (id: string, other: string) =>
    id !== other && groupOf(id) === groupOf(other) && (list === "expressions" || groupOf(id));
  const { label } = wordOption(list);
  return things.length + start[list].length > 0 ? (
    <Field label={label}>
      <Checklist
        label={label}
        options={things.map(({ id }) => id)}
        value={start[list]}
        onChange={(ids, _, id) => set(list)(ids.filter((other) => !areRivals(id, other)))}
      />
    </Field>
  ) : null;
}

function AimField({ constraint, start, aimChoices, set }: StartProps & { constraint: string }) {
  const aim = start.aims.find((each) => each.constraint === constraint);
  const keyOf = ({ at, bone }: { at: string; bone: string }) => JSON.stringify([at, bone]);
  const change = (key: string) => {
    const others = start.aims.filter((each) => each !== aim);
    const choice = aimChoices.find((each) => keyOf(each) === key);
    set("aims")(choice ? [...others, { constraint, at: choice.at, bone: choice.bone }] : others);
  };
  return (
    <SelectField
      label={constraint}
      value={aim ? keyOf(aim) : ""}
      none="Nothing"
      options={aimChoices.map((choice) => ({ value: keyOf(choice), label: choice.label }))}
      onChange={change}
    />
  );
}

/** Nothing at all for a still picture. */
export function StartFields(props: StartProps) {
  const { rig, start } = props;
  const lists = [rig.clips, rig.poses, rig.outfits, rig.expressions, rig.props];
  const aimed = rig.constraints.filter(
    ({ id, type, target }) =>
      (!target && !UNAIMED.includes(type)) || start.aims.some((aim) => aim.constraint === id),
  );
  return (
    <>
      {lists.some((list) => list.length > 0) && (
        <Section title="How it starts">
          <OneOf kind="clip" {...props} />
          <OneOf kind="pose" {...props} />
          <SomeOf list="outfits" {...props} />
          <SomeOf list="expressions" {...props} />
          <SomeOf list="props" {...props} />
        </Section>
      )}
      {aimed.length > 0 && (
        <Section title="What it aims at">
          {aimed.map(({ id }) => (
            <AimField key={id} constraint={id} {...props} />
          ))}
        </Section>
      )}
    </>
  );
}
