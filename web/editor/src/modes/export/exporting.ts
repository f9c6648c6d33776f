// The chosen settings, and the export that is under way or last finished.

import { reportError } from "@pliant/ui/notices.ts";
import { computed, signal } from "@preact/signals";
import { editor } from "../../core/editor.ts";
import { pause, time } from "../../core/playback.ts";
import { selected } from "../../core/selection.ts";
import { project } from "../../files/project.ts";
import type { ExportRequest } from "../../workshop/jobs.ts";
import { runJob } from "../../workshop/workshop.ts";
import { FORMS, type FormName, isPicture } from "./forms.ts";

export const form = signal<FormName>("baked");

const USUAL = {
  godotVersion: 4 as 3 | 4,
  scale: 1,
  fps: 25,
  isTransparent: true,
  background: "#ffffff",
  alive: false,
  /** A still may show no clip. */
  isAtRest: true,
};

export const settings = signal(USUAL);

export function change(values: Partial<typeof USUAL>): void {
  settings.value = { ...settings.peek(), ...values };
}

/** The one that a picture shows, if any. */
export const clip = computed(() => {
  if (!isPicture(form.value) || (form.value === "png" && settings.value.isAtRest)) {
    return undefined;
  }
  const { clips } = editor.character.value;
  const named = (name?: string) => clips.find((each) => each.name === name);
  return named(selected("clip")) ?? named("idle") ?? clips[0];
});

export interface Running {
  stage: string;
  fraction: number;
  cancel(): void;
}

export interface Finished {
  form: FormName;
  name: string;
  size: number;
  /** Of the file in memory, until the next export. */
  address: string;
  notes: string[];
}

export const running = signal<Running | undefined>(undefined);
export const finished = signal<Finished | undefined>(undefined);

function currentRequest(): ExportRequest {
  editor.commit();
  const { godotVersion, scale, fps, isTransparent, background, alive } = settings.peek();
  const shown = clip.peek();
  return {
    parcel: editor.parcel(),
    sources: project.sources,
    name: project.name,
    to: form.peek(),
    godotVersion,
    clip: shown?.name,
    time: shown && form.peek() === "png" ? time.peek() : undefined,
    scale,
    fps,
    background: isTransparent ? undefined : background,
    alive: alive && form.peek() === "gif",
  };
}

function download({ address, name }: Finished): void {
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
}

/** Exports the document as it is in the editor, saved or not. */
export async function startExport(): Promise<void> {
  if (running.peek()) {
    return;
  }
  const stopper = new AbortController();
  const show = (stage: string, fraction: number) => {
    running.value = { stage, fraction, cancel: () => stopper.abort() };
  };
  try {
    pause();
    show("Starting", 0);
    const request = currentRequest();
    const { file, notes } = await runJob("export", request, {
      onProgress: show,
      signal: stopper.signal,
    });
    const { ending, mediaType } = FORMS[request.to];
    const result = {
      form: request.to,
      name: `${request.name}${request.clip === undefined ? "" : `-${request.clip}`}${ending}`,
      size: file.length,
      address: URL.createObjectURL(new Blob([file], { type: mediaType })),
      notes,
    };
    URL.revokeObjectURL(finished.peek()?.address ?? "");
    finished.value = result;
    download(result);
  } catch (error) {
    reportError(error);
  } finally {
    running.value = undefined;
  }
}
