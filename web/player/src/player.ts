// A character living on a canvas.

import { Actor } from "./actor.ts";
import { Core, type FileSource, readBytes } from "./core.ts";
import { type Frame, frameOf } from "./framing.ts";
import { decodePage } from "./renderer.ts";
import { type Clip, Rig } from "./rig.ts";
import { Stage } from "./stage.ts";

export interface PlayerOptions {
  /** pliant-player.wasm, or a core that is already loaded. */
  core: FileSource | Core;
  /** A .pliant file. */
  character: FileSource;
  /** By default, one that no clip leaves. */
  frame?: Frame;
}

/** In seconds. After a stall or a hidden tab, the character carries on from where it was. */
const LONGEST_STEP = 0.25;

/** Starts on `idle`. Sends "change" when `clip`, `paused` or `contextLost` may have changed. */
export class Player extends EventTarget {
  readonly rig: Rig;
  readonly #actor: Actor;
  readonly #pages: ImageBitmap[];
  readonly #stage: Stage;
  readonly #frame: Frame;
  readonly #idle: Clip | undefined;
  #clip: Clip | undefined;
  #clipTime = 0;
  #paused = false;
  #request: number | undefined;
  #lastTick: number | undefined;

  /** Rejects with the cause and remedy if a file is not sound, or if there is no WebGL2. */
  static async create(canvas: HTMLCanvasElement, options: PlayerOptions): Promise<Player> {
    const [core, file] = await Promise.all([
      options.core instanceof Core ? options.core : Core.load(options.core),
      readBytes(options.character),
    ]);
    const rig = new Rig(core, file);
    try {
      const pages = await Promise.all(rig.pages().map(decodePage)).catch((cause) => {
        throw new Error("the character's pictures are damaged; export it again", { cause });
      });
      return new Player(canvas, rig, pages, options.frame ?? frameOf(rig));
    } catch (error) {
      rig.destroy();
      throw error;
    }
  }

  private constructor(canvas: HTMLCanvasElement, rig: Rig, pages: ImageBitmap[], frame: Frame) {
    super();
    this.#stage = new Stage(canvas, pages, () => {
      this.#draw(); // at once, or the wiped canvas would flash
      this.#announce();
    });
    this.rig = rig;
    this.#actor = new Actor(rig);
    this.#pages = pages;
    this.#frame = frame;
    this.#idle = rig.clips.find((clip) => clip.name === "idle");
    if (this.#idle) {
      this.play(this.#idle.name);
    }
  }

  /** The name of the clip that is playing. */
  get clip(): string | undefined {
    return this.#clip?.name;
  }

  get paused(): boolean {
    return this.#paused;
  }

  set paused(paused: boolean) {
    this.#paused = paused;
    this.#lastTick = undefined;
    this.#requestTick();
    this.#announce();
  }

  /** True while the browser has taken the graphics context away. The player recovers unaided. */
  get contextLost(): boolean {
    return this.#stage.lost;
  }

  /** Plays a clip from `time` seconds in. One that doesn't loop returns to `idle` at its end. */
  play(name: string, time = 0): void {
    this.#actor.play(name);
    this.#actor.advance(time);
    this.#setClip(
      this.rig.clips.find((clip) => clip.name === name),
      time,
    );
  }

  /** Returns to the rest pose. */
  stop(): void {
    this.#actor.stop();
    this.#setClip(undefined, 0);
  }

  /** Holds a control at a value, whatever the clip says, until released. */
  setControl(name: string, value: number): void {
    this.#actor.setControl(name, value);
    this.#requestTick();
  }

  releaseControl(name: string): void {
    this.#actor.releaseControl(name);
    this.#requestTick();
  }

  destroy(): void {
    cancelAnimationFrame(this.#request ?? 0);
    this.#stage.destroy();
    this.#actor.destroy();
    this.rig.destroy();
    for (const page of this.#pages) {
      page.close();
    }
  }

  #setClip(clip: Clip | undefined, time: number): void {
    this.#clip = clip;
    this.#clipTime = time;
    this.#lastTick = undefined;
    this.#requestTick();
    this.#announce();
  }

  #announce(): void {
    this.dispatchEvent(new Event("change"));
  }

  #requestTick(): void {
    this.#request ??= requestAnimationFrame((now) => this.#tick(now));
  }

  // Ticks follow each other only while something moves, so a still character costs nothing.
  #tick(now: number): void {
    const moving = !this.#paused && this.#clip !== undefined;
    const elapsed = (now - (this.#lastTick ?? now)) / 1000;
    const seconds = moving ? Math.min(elapsed, LONGEST_STEP) : 0;
    this.#request = undefined;
    this.#lastTick = now;
    this.#clipTime += seconds;
    this.#actor.update(seconds);
    this.#draw();
    if (moving) {
      this.#requestTick();
      this.#returnToIdleAtEnd();
    }
  }

  #returnToIdleAtEnd(): void {
    const clip = this.#clip;
    if (this.#idle && clip?.loop === "once" && this.#clipTime >= clip.duration) {
      this.play(this.#idle.name);
    }
  }

  #draw(): void {
    this.#stage.draw(this.#actor.drawList(), this.#frame);
  }
}
