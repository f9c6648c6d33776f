// What an exported picture has behind the character.

import { ColorField, SelectField } from "@pliant/ui/fields.tsx";
import { reportError } from "@pliant/ui/notices.ts";
import { pickFiles } from "@pliant/ui/pick-files.ts";
import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { PICTURE_TYPES } from "../../files/originals.ts";
import { borrowSnapshot, openSnapshot, store } from "../../files/state.ts";
import type { Card, Upload } from "../../files/store.ts";
import type { JobOptions } from "../../workshop/jobs.ts";
import { runJob } from "../../workshop/workshop.ts";
import type { FormName } from "./forms.ts";

/** A scene on the shelf, or a picture. */
export type Scenery = Card | File;

const chosen = signal<"transparent" | "color" | Scenery>("transparent");
const color = signal("#ffffff");

/** It has neither if it is transparent. */
export function backgroundFor(form: FormName): { color?: string; scenery?: Scenery } {
  if (typeof chosen.value !== "string") {
    return { scenery: chosen.value };
  }
  return chosen.value === "color" || form === "mp4" ? { color: color.value } : {};
}

/** A scene is baked as it is saved now. */
export async function sceneryUpload(scenery: Scenery, options: JobOptions): Promise<Upload> {
  const { name } = scenery;
  if (scenery instanceof File) {
    return { name, bytes: new Uint8Array(await scenery.arrayBuffer()) };
  }
  const snapshot = await borrowSnapshot(scenery.path);
  const { parcel, sources } = await openSnapshot(snapshot);
  const { file } = await runJob("export", { parcel, sources, name, to: "baked" }, options);
  return { name: `${name}.pliant`, bytes: file };
}

async function scenesOnShelf(): Promise<Card[]> {
  const { recent, samples } = await store.shelf();
  const scenes = [...recent, ...samples].filter(({ kind }) => kind === "scene");
  return [...new Map(scenes.map((scene) => [scene.path, scene])).values()];
}

const keyOf = (scenery: Scenery) => (scenery instanceof File ? "picture" : `scene:${scenery.path}`);

export function BackgroundFields({ form }: { form: FormName }) {
  const [scenes, setScenes] = useState<Card[]>([]);
  useEffect(() => void scenesOnShelf().then(setScenes, reportError), []);
  const now = backgroundFor(form);
  const options = [
    ...(form === "mp4" ? [] : [{ value: "transparent", label: "Transparent" }]),
    { value: "color", label: "A colour" },
    ...scenes.map((scene) => ({ value: keyOf(scene), label: `Scene: ${scene.name}` })),
    ...(now.scenery instanceof File ? [{ value: "picture", label: now.scenery.name }] : []),
    { value: "pick", label: "A picture file…" },
  ];
  const choose = async (key: string) => {
    if (key === "transparent" || key === "color") {
      chosen.value = key;
    } else if (key === "pick") {
      chosen.value = (await pickFiles(PICTURE_TYPES))[0] ?? chosen.value;
    } else {
      chosen.value = scenes.find((scene) => keyOf(scene) === key) ?? chosen.value;
    }
  };
  const plain = now.color ? "color" : "transparent";
  return (
    <>
      <SelectField
        label="Background"
        value={now.scenery ? keyOf(now.scenery) : plain}
        options={options}
        onChange={choose}
      />
      {now.color && (
        <ColorField
          label="Colour"
          value={now.color}
          onChange={(value) => {
            color.value = value;
          }}
        />
      )}
    </>
  );
}
