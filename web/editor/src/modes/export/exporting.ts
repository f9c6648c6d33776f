// The chosen settings, and the export that is under way or last finished.

import { reportError } from "@pliant/ui/notices.ts";
import { computed, signal } from "@preact/signals";
import { editor } from "../../core/editor.ts";
import { pause, time } from "../../core/playback.ts";
import { selected } from "../../core/selection.ts";
import { project } from "../../files/project.ts";
import { store } from "../../files/state.ts";
import type { Store, Upload } from "../../files/store.ts";
import type { ExportRequest, JobOptions } from "../../workshop/jobs.ts";
import { runJob } from "../../workshop/workshop.ts";
import { backgroundFor, type Scenery, sceneryUpload } from "./background.tsx";
import { makeFrames, makeWebm } from "./filming.ts";
import { FORMS, type FormName, isAnimated, isDrawn, isServed } from "./forms.ts";

export const form = signal<FormName>("baked");

const USUAL = {
  godotVersion: 4 as 3 | 4,
  /** Of a Ren'Py game: its screen as WxH, and whether it is there already. */
  screen: "1920x1080",
  hasGame: false,
  /** Of the frame, as WxH. If it is empty, the frame fits the character at `scale`. */
  size: "",
  scale: 1,
  fps: 25,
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

type Wish = Omit<ExportRequest, "to"> & { to: FormName; scenery?: Scenery };

function currentWish(): Wish {
  editor.commit();
  const { godotVersion, size, scale, fps, alive, isGrid, screen, hasGame } = settings.peek();
  const to = form.peek();
  const shown = clip.peek();
  const [width, height] = size.split("x").map(Number);
  const [across = 0, down = 0] = screen.split("x").map(Number);
  const { color, scenery } = backgroundFor(to);
  return {
    parcel: editor.parcel(),
    sources: project.sources,
    name: project.name,
    to,
    godotVersion,
    game: { width: across, height: down, hasScript: hasGame },
    clip: shown?.name,
    time: shown && to === "png" ? time.peek() : undefined,
    ...(size === "" ? { scale } : { width, height }),
    fps,
    background: color,
    scenery,
    alive: alive && isAnimated(to),
    grid: isGrid && to === "sheet",
  };
}

type Render = NonNullable<Store["render"]>;

async function renderByApi(render: Render, wish: Wish, options: JobOptions) {
  const { to, scenery, ...request } = wish;
  const { server, token } = settings.peek();
  const { name, clip, time, scale, width, height, fps, background, alive, grid } = request;
  const size = width && `${width}x${height}`;
  const values = { format: to, clip, time, scale, size, fps, background, alive, grid };
  const quietly = { signal: options.signal };
  const baked = await runJob("export", { ...request, to: "baked" }, quietly);
  const files: Record<string, Upload> = { source: { name: `${name}.pliant`, bytes: baked.file } };
  if (scenery) {
    files["background-file"] = await sceneryUpload(scenery, quietly);
  }
  const { file, notes } = await render({ server, token, values, files }, options);
  return { file, notes: [...baked.notes, ...notes] };
}

async function makeHere({ to, scenery, ...request }: Wish, options: JobOptions) {
  if (scenery && isDrawn(to)) {
    const { name, bytes } = await sceneryUpload(scenery, { signal: options.signal });
    request.backdrop = name;
    request.files = new Map([[name, bytes]]);
  }
  if (isServed(to)) {
    return (to === "frames" ? makeFrames : makeWebm)(request, options);
  }
  return runJob("export", { ...request, to }, options);
}

function makeFile(wish: Wish, options: JobOptions) {
  const { to, scenery } = wish;
  const suitsApi = isDrawn(to) && (scenery !== undefined || settings.peek().server !== "");
  return store.render && (isServed(to) || suitsApi)
    ? renderByApi(store.render, wish, options)
    : makeHere(wish, options);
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
