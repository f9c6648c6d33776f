// Bringing pictures in, from the file dialog or by a drop.

import { reportError } from "@pliant/ui/notices.ts";
import { pickFiles } from "@pliant/ui/pick-files.ts";
import { useEffect } from "preact/hooks";
import type { Point } from "../../core/document.ts";
import { editor } from "../../core/editor.ts";
import type { Parcel } from "../../core/parcel.ts";
import { select } from "../../core/selection.ts";
import { PICTURE_TYPES } from "../../files/originals.ts";
import { stemOf } from "../../files/paths.ts";
import { toWorld } from "../../viewport/camera.ts";
import { runJob } from "../../workshop/workshop.ts";
import { showVariant } from "./actions.ts";

type Use = (name: string, picture: Parcel) => void;

/** A file that can't be opened stops none of the others. */
async function openEach(chosen: File[], use: Use): Promise<void> {
  for (const file of chosen) {
    try {
      const files = new Map([[file.name, new Uint8Array(await file.arrayBuffer())]]);
      const { parcel, format } = await runJob("open", { files, path: file.name });
      if (format !== "picture") {
        throw new Error(`“${file.name}” is not a picture; choose a PNG, JPEG or WebP file`);
      }
      use(stemOf(file.name), parcel);
    } catch (error) {
      reportError(error);
    }
  }
}

function asPart(at?: Point): Use {
  return (name, { text, assets }) => {
    const id = editor.apply("Add art", "add_part", { name, parcel: text, at }, { data: assets });
    if (id !== undefined) {
      select("part", id);
    }
  };
}

export async function addParts(): Promise<void> {
  await openEach(await pickFiles(PICTURE_TYPES, true), asPart());
}

export async function addVariants(part: string): Promise<void> {
  await openEach(await pickFiles(PICTURE_TYPES, true), (name, { text, assets }) => {
    const request = { part, name, parcel: text };
    const label = "Add variant";
    const variant = editor.apply(label, "add_variant", request, { data: assets, live: true });
    if (variant !== undefined) {
      showVariant(part, variant, label);
    }
  });
}

export async function replacePicture(part: string): Promise<void> {
  await openEach(await pickFiles(PICTURE_TYPES), (_, { text, assets }) => {
    editor.apply("Replace art", "replace_picture", { part, parcel: text }, { data: assets });
  });
}

/** Files that are dropped on the window become parts; on the viewport, where they fall. */
export function useDroppedArt(): void {
  useEffect(() => {
    const takesIt = (event: DragEvent) =>
      event.dataTransfer?.types.includes("Files") && !document.querySelector(":modal");
    const allow = (event: DragEvent) => takesIt(event) && event.preventDefault();
    const drop = (event: DragEvent) => {
      if (takesIt(event)) {
        event.preventDefault();
        const box = (event.target as Element).closest(".viewport")?.getBoundingClientRect();
        const at = box && toWorld([event.clientX - box.left, event.clientY - box.top]);
        void openEach(Array.from(event.dataTransfer?.files ?? []), asPart(at));
      }
    };
    const listening = new AbortController();
    addEventListener("dragover", allow, { signal: listening.signal });
    addEventListener("drop", drop, { signal: listening.signal });
    return () => listening.abort();
  }, []);
}
