// Bringing in a prop or a skin.

import { Button } from "@pliant/ui/buttons.tsx";
import { Dialog, openDialog } from "@pliant/ui/dialog.tsx";
import { SelectField } from "@pliant/ui/fields.tsx";
import { Help } from "@pliant/ui/layout.tsx";
import { reportError } from "@pliant/ui/notices.ts";
import { useState } from "preact/hooks";
import { editor } from "../../core/editor.ts";
import { selected } from "../../core/selection.ts";
import { type ChosenSource, project } from "../../files/project.ts";
import { namedOptions } from "../../widgets/fields.tsx";
import { openThing } from "./state.ts";

/** `take` is "prop", "skin", or "own:" and the id of a prop that the source has. */
interface Wish {
  take: string;
  bone: string;
}

const OWN = "own:";

function takeOptions({ name, parcel }: ChosenSource) {
  const { props = [] } = JSON.parse(parcel.text) as { props?: { id: string; skin?: boolean }[] };
  return [
    { value: "prop", label: `${name}, as a prop on a bone` },
    { value: "skin", label: `${name}, as a skin that follows bones by name` },
    ...props.map(({ id, skin }) => ({
      value: OWN + id,
      label: `Its ${skin ? "skin" : "prop"} ${id}`,
    })),
  ];
}

function WishDialog({ source, close }: { source: ChosenSource; close(wish?: Wish): void }) {
  const [take, setTake] = useState("prop");
  const [bone, setBone] = useState(selected("bone") ?? "");
  const add = (
    <Button look="primary" onClick={() => close({ take, bone })}>
      Add
    </Button>
  );
  return (
    <Dialog title={`Add ${source.name}`} actions={add} onClose={() => close()}>
      <div class="prose">
        {!source.isPicture && (
          <SelectField label="Take" value={take} options={takeOptions(source)} onChange={setTake} />
        )}
        {take === "prop" ? (
          <SelectField
            label="On bone"
            value={bone}
            none="None"
            options={namedOptions(editor.character.value.bones)}
            onChange={setBone}
          />
        ) : (
          <Help>It is bound to the bones of this character that have the same names.</Help>
        )}
      </div>
    </Dialog>
  );
}

function grant({ name, parcel }: ChosenSource, { take, bone }: Wish): string | undefined {
  const data = parcel.assets;
  if (take.startsWith(OWN)) {
    const request = { id: take.slice(OWN.length), parcel: parcel.text };
    return editor.apply("Add prop", "take_prop", request, { data });
  }
  const request = { name, bone, skin: take === "skin", parcel: parcel.text };
  return editor.apply(`Add ${take}`, "add_prop", request, { data });
}

export async function addProp(): Promise<void> {
  const source = await project
    .chooseSource({ title: "Choose a prop or a skin" })
    .catch(reportError);
  const wish =
    source && (await openDialog<Wish>((close) => <WishDialog source={source} close={close} />));
  const id = source && wish && grant(source, wish);
  if (id) {
    openThing("prop", id);
  }
}

export async function replaceRig(id: string): Promise<void> {
  const source = await project.chooseSource({ title: `Replace ${id}` }).catch(reportError);
  if (source) {
    const { text: parcel, assets: data } = source.parcel;
    editor.apply("Replace prop", "replace_rig", { id, parcel }, { data });
  }
}
