// Recording the stream's picture, and the microphone's sound, as a WebM file.

import { download } from "@pliant/ui/download.ts";
import { notify, reportError } from "@pliant/ui/notices.ts";
import type { RecordedSound } from "@pliant/video/opus.ts";
import { encodeWebm } from "@pliant/video/webm.ts";
import { signal } from "@preact/signals";
import { character, keepingCharacter } from "../live/character.ts";
import { link } from "../live/link.ts";
import type { Pose } from "../motion/pose.ts";
import { FILM_RATE, Film, Projector } from "../view/film.ts";
import { microphone } from "./inputs.ts";
import { preferences } from "./preferences.ts";
import { info, settings } from "./state.ts";

interface Footage {
  film: Film;
  sound: RecordedSound | undefined;
}

export type Filming =
  | { state: "idle" }
  | { state: "recording"; film: Film; stopSound?(): Promise<RecordedSound> }
  | { state: "saving"; fraction: number; cancel(): void }
  /** Saving failed or was cancelled, and can be tried again. */
  | { state: "unsaved"; footage: Footage };

/** In seconds. The sound and the file are held in memory. */
const LONGEST_VIDEO = 20 * 60;

export const filming = signal<Filming>({ state: "idle" });

export function startFilming(): void {
  const hasSound = preferences.peek().recordsSound && microphone.status.peek().state === "on";
  const sound = hasSound ? microphone.startRecording() : undefined;
  filming.value = {
    state: "recording",
    film: new Film(),
    stopSound: sound && (() => sound.stop()),
  };
}

export function recordFilm(pose: Pose, seconds: number): void {
  const now = filming.peek();
  if (now.state === "recording") {
    now.film.add(pose, settings.peek(), Math.min(seconds, LONGEST_VIDEO));
    if (now.film.seconds >= LONGEST_VIDEO) {
      notify("A video can be 20 minutes long, so this one has ended. OBS records longer ones.");
      void stopFilming();
    }
  }
}

export async function stopFilming(): Promise<void> {
  const now = filming.peek();
  if (now.state === "recording" && now.film.frames.length > 0) {
    filming.value = { state: "saving", fraction: 0, cancel() {} };
    await saveFootage({ film: now.film, sound: await now.stopSound?.() });
  }
}

async function encode({ film, sound }: Footage, stopper: AbortController): Promise<Blob> {
  const backgrounds = film.frames.map((frame) => frame.settings.background);
  const hasPicture = backgrounds.some(({ kind, picture }) => kind === "picture" && picture !== 0);
  const picture = hasPicture ? await createImageBitmap(await link.fetchBackground()) : undefined;
  const shown = character.peek();
  const [first] = film.frames;
  if (!shown || !first) {
    throw new Error("nothing was recorded; record the video again");
  }
  const { size } = first.settings;
  const projector = new Projector(shown, size, picture);
  return encodeWebm({
    ...size,
    fps: FILM_RATE,
    frameCount: film.frames.length,
    alpha: backgrounds.some(({ kind }) => kind !== "color"),
    sound,
    drawFrame: (index) => projector.draw(film.frames[index] ?? first),
    onProgress(fraction) {
      filming.value = { state: "saving", fraction, cancel: () => stopper.abort() };
    },
    signal: stopper.signal,
  }).finally(() => projector.destroy());
}

export async function saveFootage(footage: Footage): Promise<void> {
  const stopper = new AbortController();
  filming.value = { state: "saving", fraction: 0, cancel: () => stopper.abort() };
  try {
    const video = await keepingCharacter(encode(footage, stopper));
    download(video, `${info.peek()?.name ?? "video"}.webm`);
    filming.value = { state: "idle" };
  } catch (error) {
    reportError(error);
    filming.value = { state: "unsaved", footage };
  }
}
