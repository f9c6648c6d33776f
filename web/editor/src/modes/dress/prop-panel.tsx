// Where a prop hangs and is drawn, and which bones a skin follows.

import { Button, Segmented } from "@pliant/ui/buttons.tsx";
import { Checkbox, SelectField } from "@pliant/ui/fields.tsx";
import { Folded, Help, Section } from "@pliant/ui/layout.tsx";
import { Replace } from "lucide-preact";
import { type Character, nameOf, type Prop } from "../../core/document.ts";
import { editor, setter } from "../../core/editor.ts";
import { namedOptions, PlaceFields, type Setter } from "../../widgets/fields.tsx";
import { replaceRig } from "./add-prop.tsx";
import { type AimChoice, StartFields } from "./start-fields.tsx";

interface Props {
  prop: Prop;
  rig: Character;
  set: Setter;
}

/** The bones of the character's other props, or of a scene's other items. */
export function bonesOfOthers(character: Character, but: string): AimChoice[] {
  return character.props
    .filter(({ id }) => id !== but)
    .flatMap(({ id: at, rig, bone: hook }) => {
      const bones = character.rigs.find(({ id }) => id === rig)?.bones ?? [];
      const inner = bones.map((bone) => ({ at, bone: bone.id, label: `${at}: ${nameOf(bone)}` }));
      return [...(hook ? [{ at, bone: "", label: at }] : []), ...(bones.length > 1 ? inner : [])];
    });
}

function Hanging({ prop }: Props) {
  const { id } = prop;
  const { bones, props } = editor.character.value;
  const path = ["props", props.indexOf(prop)] as const;
  const rehang = (key: string) => (value: string | boolean) => {
    editor.apply("Change prop", "rehang_prop", { id, [key]: value });
  };
  return (
    <>
      <SelectField
        label="Bone"
        value={prop.bone}
        none="None"
        options={namedOptions(bones)}
        onChange={rehang("bone")}
      />
      <PlaceFields
        place={prop}
        onChange={(values, live) => editor.apply("Move prop", "set", { path, values }, { live })}
      />
      <Checkbox
        label="Turns with the bone"
        value={prop.inherit_rotation}
        onChange={rehang("inherit_rotation")}
      />
      <Checkbox
        label="Grows with the bone"
        value={prop.inherit_scale}
        onChange={rehang("inherit_scale")}
      />
    </>
  );
}

function SkinBones({ prop: { id }, rig }: Props) {
  const followed = editor.fault.value ? [] : editor.ask("skin_bones", { id });
  const options = namedOptions(editor.character.value.bones);
  const loose = rig.bones.filter((_, index) => !followed[index]);
  return (
    <>
      <Help>
        {rig.bones.length - loose.length} of its {rig.bones.length} bones follow a namesake.
        {loose.length > 0 && ` These go with their parents: ${loose.map(nameOf).join(", ")}.`}
      </Help>
      <details>
        <summary>Match bones</summary>
        <div class="aligned-rows">
          {rig.bones.map(({ id: bone }, index) => (
            <SelectField
              key={bone}
              label={bone}
              value={followed[index] ?? ""}
              none="Its parent"
              options={options}
              onChange={(to) => editor.apply("Match bone", "match_skin_bone", { id, bone, to })}
            />
          ))}
        </div>
      </details>
    </>
  );
}

function Places({ prop, rig, set }: Props) {
  const options = namedOptions(editor.character.value.parts);
  const place = (part: string, over: string) => {
    const others = prop.places.filter((each) => each.part !== part);
    set("places")(over ? [...others, { part, over }] : others);
  };
  return (
    <Folded title="Draw its parts apart">
      {rig.parts.map((part) => (
        <SelectField
          key={part.id}
          label={nameOf(part)}
          value={prop.places.find((each) => each.part === part.id)?.over ?? ""}
          none="With the rest"
          options={options}
          onChange={(over) => place(part.id, over)}
        />
      ))}
    </Folded>
  );
}

export function PropPanel({ index }: { index: number }) {
  const character = editor.character.value;
  const prop = character.props[index];
  const rig = character.rigs.find(({ id }) => id === prop?.rig);
  if (!prop || !rig) {
    return null;
  }
  const set = setter("Change prop", ["props", index]);
  const props = { prop, rig, set };
  const aimChoices = [
    ...namedOptions(character.bones).map(({ value, label }) => ({ at: "", bone: value, label })),
    ...bonesOfOthers(character, prop.id),
  ];
  return (
    <>
      <Section title="Place">
        <Segmented
          label="Kind"
          value={prop.skin ? "skin" : "bone"}
          choices={[
            { value: "bone", label: "On a bone" },
            {
              value: "skin",
              label: "As a skin",
              title: "Its bones follow those of the same names",
            },
          ]}
          onChange={(kind) => set("skin")(kind === "skin")}
        />
        {prop.skin ? <SkinBones {...props} /> : <Hanging {...props} />}
        <SelectField
          label="In front of"
          value={prop.over}
          none="Everything"
          options={namedOptions(character.parts).reverse()}
          onChange={set("over")}
        />
        <Button icon={Replace} onClick={() => replaceRig(prop.id)}>
          Replace its art…
        </Button>
      </Section>
      <StartFields start={prop} {...{ rig, aimChoices, set }} />
      {rig.parts.length > 1 && <Places {...props} />}
    </>
  );
}
