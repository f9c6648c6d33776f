// The pieces of an outfit.

import { Button, type Choice, IconButton, Segmented } from "@pliant/ui/buttons.tsx";
import { SelectField } from "@pliant/ui/fields.tsx";
import { Help, Section } from "@pliant/ui/layout.tsx";
import { reportError } from "@pliant/ui/notices.ts";
import { signal } from "@preact/signals";
import { EyeOff, ImagePlus, Trash2 } from "lucide-preact";
import { type Mesh, nameOf } from "../../core/document.ts";
import { editor, setter } from "../../core/editor.ts";
import { select, selected } from "../../core/selection.ts";
import { project } from "../../files/project.ts";
import { namedOptions } from "../../widgets/fields.tsx";
import { List } from "../../widgets/list.tsx";
import { NumberField, Slider } from "../../widgets/numbers.tsx";
import type { PieceRole } from "./commands.ts";
import { openThing, piece } from "./state.ts";

const ROLES: Record<PieceRole, { label: string; help: string }> = {
  over: { label: "Over it", help: "The picture is drawn on top of the part." },
  replace: { label: "In its place", help: "The picture is drawn in place of the part's own." },
  new_part: { label: "New part", help: "It gets its own place in the draw order, just in front." },
};

const role = signal<PieceRole>("over");

async function addPiece(outfit: string, part: string): Promise<void> {
  const source = await project.chooseSource({ only: "picture" }).catch(reportError);
  if (source) {
    const { text: parcel, assets: data } = source.parcel;
    const request = { outfit, part, role: role.peek(), name: source.name, parcel };
    openThing("outfit", outfit, editor.apply("Add to outfit", "add_piece", request, { data }));
  }
}

export function removePiece(mesh: number): void {
  const outfit = editor.character.peek().meshes[mesh]?.outfit;
  openThing("outfit", outfit);
  editor.apply("Remove from outfit", "remove_piece", { mesh });
}

function AddPiece({ outfit }: { outfit: string }) {
  const { parts, meshes } = editor.character.value;
  const part = selected("part") ?? "";
  const own = meshes.filter((mesh) => mesh.part === part && !mesh.outfit && !mesh.extra);
  const isReplaced = meshes.some(
    (mesh) => mesh.part === part && mesh.outfit === outfit && !mesh.extra,
  );
  const hide = () => {
    for (const { variant } of own) {
      const item = { part, variant, outfit };
      editor.apply("Hide in outfit", "insert", { path: ["meshes"], item }, { live: true });
    }
    editor.commit();
  };
  const choices = Object.entries(ROLES).map(([value, { label }]) => ({ value, label }));
  return (
    <Section title="Add a piece">
      <SelectField
        label="Part"
        value={part}
        none="Click one"
        options={namedOptions(parts).reverse()}
        onChange={(id) => select("part", id)}
      />
      <Segmented
        label="Where"
        value={role.value}
        choices={choices as Choice<PieceRole>[]}
        onChange={(chosen) => (role.value = chosen)}
      />
      <Help>{ROLES[role.value].help} It bends as the part does.</Help>
      <Button
        look="primary"
        icon={ImagePlus}
        disabled={!part}
        onClick={() => addPiece(outfit, part)}
      >
        Add a picture…
      </Button>
      <Button icon={EyeOff} disabled={own.length === 0 || isReplaced} onClick={hide}>
        Hide the part in this outfit
      </Button>
    </Section>
  );
}

function roleOf({ part, art, extra }: Mesh): string {
  const hasOwn = editor.character.value.meshes.some((mesh) => mesh.part === part && !mesh.outfit);
  if (!art) {
    return "hidden";
  }
  return extra ? "over it" : hasOwn ? "in its place" : "new part";
}

export function OutfitPanel({ id: outfit }: { id: string }) {
  const { meshes, parts } = editor.character.value;
  const index = piece.value;
  const chosen = index === undefined ? undefined : meshes[index];
  const set = setter("Change piece", ["meshes", index ?? 0]);
  const items = [...meshes.entries()]
    .filter(([, mesh]) => mesh.outfit === outfit)
    .map(([place, mesh]) => ({
      id: String(place),
      label: nameOf(parts.find(({ id }) => id === mesh.part) ?? { id: mesh.part, name: "" }),
      extra: <small>{roleOf(mesh)}</small>,
    }));
  const remove = (
    <IconButton
      icon={Trash2}
      label="Remove piece"
      disabled={!chosen}
      onClick={() => index !== undefined && removePiece(index)}
    />
  );
  return (
    <>
      <Section title="Pieces" actions={remove}>
        <List
          label="Pieces"
          items={items}
          selected={index?.toString()}
          onSelect={(place) => openThing("outfit", outfit, Number(place))}
          empty="None yet. Choose a part, and add a picture to it."
        />
        {chosen?.art && (
          <>
            <NumberField
              label="Forward by"
              unit="parts"
              value={chosen.depth}
              onChange={(depth, live) => set("depth")(Math.round(depth), live)}
            />
            <Slider
              label="Opacity"
              value={chosen.opacity}
              min={0}
              max={1}
              onChange={set("opacity")}
            />
          </>
        )}
      </Section>
      <AddPiece outfit={outfit} />
    </>
  );
}
