// A performance as the frames of a video. They are drawn afterwards, each in its own time, so a
// slow machine loses none and the stream doesn't pay for the recording.

import { Renderer } from "@pliant/player";
import type { Character } from "../live/character.ts";
import type { Background, Settings, Size } from "../live/settings.ts";
import type { Pose } from "../motion/pose.ts";
import { Puppet } from "../motion/puppet.ts";
import { mixValues, type Values } from "../motion/values.ts";
import { viewBox } from "./framing.ts";

export const FILM_RATE = 30;

export interface FilmFrame {
  pose: Pose;
  controls: Values;
  settings: Settings;
}

export class Film {
  readonly frames: FilmFrame[] = [];
  seconds = 0;
  #last: Pose | undefined;

  /** Adds the frames that fall between the last pose and this one. */
  add(pose: Pose, settings: Settings, seconds: number): void {
    const last = this.#last ?? pose;
    const start = this.seconds;
    this.#last = pose;
    this.seconds += seconds;
    while (this.frames.length / FILM_RATE < this.seconds) {
      const share = (this.frames.length / FILM_RATE - start) / seconds;
      const controls = mixValues(last.controls, pose.controls, share);
      this.frames.push({ pose: last, controls, settings });
    }
  }
}

/** Draws a film's frames, which must come in order. */
export class Projector {
  readonly #puppet: Puppet;
  readonly #gl: WebGL2RenderingContext;
  readonly #renderer: Renderer;
  readonly #sheet: OffscreenCanvasRenderingContext2D;
  readonly #picture: ImageBitmap | undefined;
  #seconds = 0;

  constructor(character: Character, { width, height }: Size, picture: ImageBitmap | undefined) {
    const gl = new OffscreenCanvas(width, height).getContext("webgl2", { depth: false });
    const sheet = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    if (!gl || !sheet) {
      throw new Error(
        "the browser can't draw the video; close other tabs, or choose a smaller size",
      );
    }
    this.#gl = gl;
    this.#sheet = sheet;
    this.#picture = picture;
    this.#renderer = new Renderer(gl, character.pages);
    this.#puppet = new Puppet(character.rig);
  }

  draw({ pose, controls, settings }: FilmFrame): ImageData {
    const gl = this.#gl;
    const { actor } = this.#puppet;
    const { width, height } = gl.canvas;
    this.#puppet.configure(settings.look, settings.parameters);
    this.#puppet.step(pose, this.#seconds, controls);
    this.#seconds = 1 / FILM_RATE;
    gl.clear(gl.COLOR_BUFFER_BIT);
    const view = viewBox(actor.rig, { ...settings, size: { width, height } });
    this.#renderer.draw(actor.drawList(), view);
    if (gl.isContextLost()) {
      throw new Error("graphics were interrupted; save the video again");
    }
    this.#drawBackground(settings.background);
    this.#sheet.drawImage(gl.canvas, 0, 0);
    return this.#sheet.getImageData(0, 0, width, height);
  }

  destroy(): void {
    this.#puppet.destroy();
    this.#gl.getExtension("WEBGL_lose_context")?.loseContext();
    this.#picture?.close();
  }

  #drawBackground({ kind, color }: Background): void {
    const [sheet, picture] = [this.#sheet, this.#picture];
    const { width, height } = sheet.canvas;
    sheet.clearRect(0, 0, width, height);
    if (kind === "color") {
      sheet.fillStyle = color;
      sheet.fillRect(0, 0, width, height);
    } else if (kind === "picture" && picture) {
      const scale = Math.max(width / picture.width, height / picture.height);
      const [across, down] = [scale * picture.width, scale * picture.height];
      sheet.imageSmoothingQuality = "high";
      sheet.drawImage(picture, (width - across) / 2, (height - down) / 2, across, down);
    }
  }
}
