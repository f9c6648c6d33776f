// The selected constraint's bones, target and settings.

import { IconButton } from "@pliant/ui/buttons.tsx";
import { Checkbox, Select, SelectField } from "@pliant/ui/fields.tsx";
import { Folded, Help, Row, Section } from "@pliant/ui/layout.tsx";
import { X } from "lucide-preact";
import { type Constraint, nameOf, type Point } from "../../core/document.ts";
import { editor, setter } from "../../core/editor.ts";
import { idsOf } from "../../core/selection.ts";
import { Checklist, namedOptions, PointField } from "../../widgets/fields.tsx";
import { NumberField, Slider } from "../../widgets/numbers.tsx";
import { selectedConstraint, stirSprings } from "./try-out.ts";
import { type Setting, typeOf } from "./types.ts";

type Setter = ReturnType<typeof setter>;

interface Props {
  constraint: Constraint;
  set: Setter;
}

function SettingField({ constraint, set, setting }: Props & { setting: Setting }) {
  const { key, ...field } = setting;
  const { label } = field;
  const value = constraint[key];
  const onChange = set(key);
  switch (field.is) {
    case "flag":
      return <Checkbox label={label} value={value as boolean} onChange={onChange} />;
    case "share":
      return <Slider label={label} value={value as number} min={0} max={1} onChange={onChange} />;
    case "number":
      return <NumberField {...field} value={value as number} onChange={onChange} />;
    case "point":
      return <PointField {...field} value={value as Point} onChange={onChange} />;
    case "choice":
      return (
        <SelectField
          label={label}
          value={String(value)}
          options={field.options.map(([each, name]) => ({ value: String(each), label: name }))}
          onChange={(text) => onChange(typeof value === "number" ? Number(text) : text)}
        />
      );
  }
}

function ChainFields({ constraint: { id, bones: chain } }: Props) {
  const { bones } = editor.character.value;
  const parents = new Map(bones.map((bone) => [bone.id, bone.parent]));
  const hangsOn = (bone: string | undefined, other: string): boolean =>
    bone === other || (Boolean(bone) && hangsOn(parents.get(bone ?? ""), other));
  const [first = "", last = ""] = [chain[0], chain.at(-1)];
  const change = (ends: { first?: string; last?: string }) => {
    editor.apply("Change chain", "set_chain", { id, first, last, ...ends });
  };
  return (
    <>
      <SelectField
        label="First bone"
        value={first}
        options={namedOptions(bones.filter((bone) => hangsOn(last, bone.id)))}
        onChange={(bone) => change({ first: bone })}
      />
      <SelectField
        label="Last bone"
        value={last}
        options={namedOptions(bones.filter((bone) => hangsOn(bone.id, first)))}
        onChange={(bone) => change({ last: bone })}
      />
    </>
  );
}

function BoneFields({ constraint, set }: Props) {
  const { bones } = editor.character.value;
  const own = constraint.bones;
  const free = (but?: string) => bones.filter(({ id }) => id === but || !own.includes(id));
  const field = (id: string, index: number) => (
    <Row key={id}>
      <SelectField
        label={own.length > 1 ? `Bone ${index + 1}` : "Bone"}
        value={id}
        options={namedOptions(free(id))}
        onChange={(other) => set("bones")(own.with(index, other))}
      />
      {own.length > 1 && (
        <IconButton
          icon={X}
          label={`Leave out ${nameOf(bones.find((bone) => bone.id === id) ?? { id, name: "" })}`}
          onClick={() => set("bones")(own.toSpliced(index, 1))}
        />
      )}
    </Row>
  );
  return (
    <div class="aligned-rows">
      {own.map(field)}
      {typeOf(constraint).bones === "any" && (
        <Select
          label="Add a bone"
          value=""
          none="Add a bone…"
          options={namedOptions(free())}
          onChange={(id) => set("bones")([...own, id])}
        />
      )}
    </div>
  );
}

function TargetField({ constraint, set }: Props) {
  const { bones, parts, meshes } = editor.character.value;
  const isPath = typeOf(constraint).target === "part";
  const paths = parts.filter(
    ({ id }) => id === constraint.target || meshes.some(({ part, art }) => part === id && !art),
  );
  return (
    <SelectField
      label={isPath ? "Path" : "Target"}
      value={constraint.target}
      none={isPath ? undefined : "From the game"}
      options={namedOptions(
        isPath ? paths : bones.filter(({ id }) => !constraint.bones.includes(id)),
      )}
      onChange={set("target")}
    />
  );
}

export function SettingsPanel() {
  const constraint = selectedConstraint.value;
  if (!constraint) {
    return <Help>Select a constraint in the list, or click its target, to see its settings.</Help>;
  }
  const character = editor.character.value;
  const write = setter("Change constraint", [
    "constraints",
    character.constraints.indexOf(constraint),
  ]);
  const set: Setter = (key) => (value, live) => {
    write(key)(value, live);
    if (constraint.type === "spring") {
      stirSprings();
    }
  };
  const props = { constraint, set };
  const type = typeOf(constraint);
  const fields = (settings: readonly Setting[]) =>
    settings.map((setting) => <SettingField key={setting.key} {...props} setting={setting} />);
  return (
    <>
      <Section title={type.title}>
        <Help>{type.does}</Help>
        {type.bones === "chain" ? <ChainFields {...props} /> : <BoneFields {...props} />}
        {type.target && <TargetField {...props} />}
        <Slider label="Mix" value={constraint.mix} min={0} max={1} onChange={set("mix")} />
      </Section>
      <Section title="Settings">{fields(type.settings)}</Section>
      {type.more && <Folded title="More settings">{fields(type.more)}</Folded>}
      {character.outfits.length > 0 && (
        <Section title="Only in these outfits">
          <Checklist
            label="Outfits"
            options={idsOf(character, "outfit")}
            value={constraint.outfits}
            onChange={set("outfits")}
          />
          <Help>With none chosen, it always runs.</Help>
        </Section>
      )}
    </>
  );
}
