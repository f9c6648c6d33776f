// The chosen settings, and the export that is under way or last finished.

import { reportError } from "@pliant/ui/notices.ts";
import { computed, signal } from "@preact/signals";
import { editor } from "../../core/editor.ts";
import { pause, time } from "../../core/playback.ts";
import { selected } from "../../core/selection.ts";
import { project } from "../../files/project.ts";
import { store } from "../../files/state.ts";
import type { ExportRequest, JobOptions } from "../../workshop/jobs.ts";
import { runJob } from "../../workshop/workshop.ts";
import { FORMS, type FormName, isAnimated, isDrawn, isServed } from "./forms.ts";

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
  /** Of a sheet. */
  hasAllClips: true,
  isGrid: false,
  /** Of the render API. Empty for this machine. */
  server: "",
  token: "",
};

export const settings = signal(USUAL);

export function change(values: Partial<typeof USUAL>): void {
  settings.value = { ...settings.peek(), ...values };
}

/** The one that a picture shows, if any. */
export const clip = computed(() => {
  const { isAtRest, hasAllClips } = settings.value;
  const showsNone = form.value === "png" ? isAtRest : form.value === "sheet" && hasAllClips;
  if (!isDrawn(form.value) || showsNone) {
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

type Wish = Omit<ExportRequest, "to"> & { to: FormName };

function currentWish(): Wish {
  editor.commit();
  const { godotVersion, scale, fps, isTransparent, background, alive, isGrid } = settings.peek();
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
    background: isTransparent && form.peek() !== "mp4" ? undefined : background,
    alive: alive && isAnimated(form.peek()),
    grid: isGrid && form.peek() === "sheet",
  };
}

async function makeFile({ to, ...request }: Wish, options: JobOptions) {
  if (!isServed(to)) {
    return runJob("export", { ...request, to }, options);
  }
  const { server, token } = settings.peek();
  const { name, clip, scale, fps, background, alive } = request;
  const baked = await runJob("export", { ...request, to: "baked" }, { signal: options.signal });
  const form = { source: `${name}.pliant`, format: to, clip, scale, fps, background, alive };
  const { file, notes } = await store.render({ server, token, form, baked: baked.file }, options);
  return { file, notes: [...baked.notes, ...notes] };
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
    const request = currentWish();
    const { file, notes } = await makeFile(request, { onProgress: show, signal: stopper.signal });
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
