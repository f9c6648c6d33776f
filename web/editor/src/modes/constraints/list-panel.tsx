// The constraints in the order that they run, and adding one.

import { IconButton } from "@pliant/ui/buttons.tsx";
import { SelectField } from "@pliant/ui/fields.tsx";
import { Section } from "@pliant/ui/layout.tsx";
import { ArrowDown, ArrowUp, Trash2 } from "lucide-preact";
import { editor } from "../../core/editor.ts";
import { idsOf, removeThing, renameThing, select, selected } from "../../core/selection.ts";
import { namedOptions } from "../../widgets/fields.tsx";
import { List } from "../../widgets/list.tsx";
import { Slider } from "../../widgets/numbers.tsx";
import { stirSprings } from "./try-out.ts";
import { TYPES, typeOf } from "./types.ts";

function addConstraint(type: string, bone: string): void {
  const id = editor.apply("Add constraint", "add_constraint", { type, bone });
  if (id !== undefined) {
    select("constraint", id);
    stirSprings();
  }
}

function AddSection() {
  const bone = selected("bone") ?? "";
  return (
    <Section title="Add a constraint">
      <SelectField
        label="On bone"
        value={bone}
        none="Click one"
        options={namedOptions(editor.character.value.bones)}
        onChange={(id) => select("bone", id)}
      />
      <SelectField
        label="Add"
        value=""
        none="A type…"
        disabled={!bone}
        options={Object.entries(TYPES).map(([value, { title }]) => ({ value, label: title }))}
        onChange={(type) => addConstraint(type, bone)}
      />
    </Section>
  );
}

export function ListPanel() {
  const character = editor.character.value;
  const ids = idsOf(character, "constraint");
  const chosen = selected("constraint");
  const at = chosen === undefined ? -1 : ids.indexOf(chosen);
  const reorder = (from: number, to: number) => {
    editor.apply("Reorder constraints", "reorder", { path: ["constraints"], from, to });
  };
  const actions = (
    <>
      <IconButton
        icon={ArrowUp}
        label="Run earlier"
        disabled={at <= 0}
        onClick={() => reorder(at, at - 1)}
      />
      <IconButton
        icon={ArrowDown}
        label="Run later"
        disabled={at < 0 || at === ids.length - 1}
        onClick={() => reorder(at, at + 1)}
      />
      <IconButton
        icon={Trash2}
        label="Remove constraint"
        disabled={!chosen}
        onClick={() => chosen && removeThing("constraint", chosen)}
      />
    </>
  );
  const setStrength = (value: number, live: boolean) => {
    editor.apply("Change strength", "put", { path: ["strength"], value }, { live });
  };
  return (
    <>
      <AddSection />
      <Section title="In running order" actions={actions} grows>
        <List
          label="Constraints"
          items={character.constraints.map((each) => ({
            id: each.id,
            icon: typeOf(each).icon,
            faint: each.mix === 0,
          }))}
          selected={chosen}
          onSelect={(id) => select("constraint", id)}
          onRename={(id, to) => renameThing("constraint", id, to)}
          onDrop={(id, onto) => reorder(ids.indexOf(id), ids.indexOf(onto))}
          empty="None yet. Try Reach on a forearm, or Spring on the first bone of a tail."
        />
      </Section>
      <Section title="All constraints">
        <div class="narrow-label">
          <Slider
            label="Strength"
            value={character.strength}
            min={0}
            max={1}
            onChange={setStrength}
          />
        </div>
      </Section>
    </>
  );
}
