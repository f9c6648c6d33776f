// The skeleton as a tree, and the keys that have lost their bones.

import { Button, IconButton } from "@pliant/ui/buttons.tsx";
import { Help, Section } from "@pliant/ui/layout.tsx";
import { Replace, Trash2 } from "lucide-preact";
import { nameOf } from "../../core/document.ts";
import { editor } from "../../core/editor.ts";
import { select, selected } from "../../core/selection.ts";
import { List } from "../../widgets/list.tsx";
import { rebind, renameBone, reparentBone } from "./actions.tsx";
import { boneTree } from "./tree.ts";

function KeptTracks() {
  const idle = editor.ask("idle_keys", {});
  const items = idle.map(({ name, count }) => ({
    id: name,
    extra: (
      <>
        <small>{count}</small>
        <IconButton
          icon={Trash2}
          label={`Discard the tracks of ${name}`}
          onClick={() => editor.apply("Discard tracks", "discard_idle_keys", { name })}
        />
      </>
    ),
  }));
  return (
    idle.length > 0 && (
      <Section title="Kept tracks">
        <List label="Kept tracks" items={items} selected={undefined} onSelect={() => {}} />
        <Help>Their bones were removed. Give a bone one of these names, and they move it.</Help>
      </Section>
    )
  );
}

export function BoneList() {
  const items = boneTree.value.map(({ bone, ancestors }) => ({
    id: bone.id,
    label: nameOf(bone),
    depth: ancestors.length,
  }));
  return (
    <>
      <Section title="Bones" grows>
        <List
          label="Bones"
          items={items}
          selected={selected("bone")}
          onSelect={(id) => select("bone", id)}
          onRename={renameBone}
          onDrop={reparentBone}
          empty="No bones yet. Choose New, and drag one out."
        />
      </Section>
      <KeptTracks />
      <Section title="Skeleton">
        <Button icon={Replace} title="Takes another character’s bones, by name" onClick={rebind}>
          Rebind to another…
        </Button>
      </Section>
    </>
  );
}
