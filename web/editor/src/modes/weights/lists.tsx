import { Section } from "@pliant/ui/layout.tsx";
import { type Bone, nameOf } from "../../core/document.ts";
import { editor } from "../../core/editor.ts";
import { select, selected } from "../../core/selection.ts";
import { type Item, List } from "../../widgets/list.tsx";
import { chosenGeometry } from "../skin/chosen.ts";
import { PartList } from "../skin/panels.tsx";
import { source, ticked } from "./state.ts";

function Tick({ bone }: { bone: Bone }) {
  const toggle = () => {
    const next = new Set(ticked.value);
    ticked.value = next.delete(bone.id) ? next : next.add(bone.id);
  };
  return (
    <input
      type="checkbox"
      class="bone-tick"
      aria-label={`Use ${nameOf(bone)}`}
      checked={ticked.value.has(bone.id)}
      onChange={toggle}
    />
  );
}

/** Those that don't move the chosen mesh are faint. */
function boneItems(parent: string, depth: number): Item[] {
  const used = chosenGeometry.value?.bones;
  const children = editor.character.value.bones.filter((bone) => bone.parent === parent);
  return children.flatMap((bone) => [
    {
      id: bone.id,
      label: nameOf(bone),
      depth,
      faint: used !== undefined && !used.includes(bone.id),
      extra: source.value === "ticked" && <Tick bone={bone} />,
    },
    ...boneItems(bone.id, depth + 1),
  ]);
}

export function WeightLists() {
  return (
    <>
      <PartList withAll />
      <Section title="Bones" grows>
        <List
          label="Bones"
          items={editor.fault.value ? [] : boneItems("", 0)}
          selected={selected("bone")}
          onSelect={(id) => select("bone", id)}
          empty="There are no bones yet. Drag some out in Bones."
        />
      </Section>
    </>
  );
}
