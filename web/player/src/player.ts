// A character living on a canvas.

import { Actor } from "./actor.ts";
import type { ActorEvent, PlayOptions } from "./actor-types.ts";
import type { FileSource } from "./files.ts";
import { frameOf } from "./framing.ts";
import type { Box, Point } from "./geometry.ts";
import { decodePage } from "./gl/renderer.ts";
import { type LoadOptions, Rig } from "./rig.ts";
import { CROSSFADE, Routine } from "./routine.ts";
import { decodeSounds, type Sounds, Speaker } from "./speaker.ts";
import { Stage } from "./stage.ts";
import { Stillness } from "./stillness.ts";

export interface PlayerOptions extends LoadOptions {
  /** By default, one that no clip leaves. */
  frame?: Box;
}

export interface PlayerEventMap {
  cue: CustomEvent<ActorEvent>;
  finished: CustomEvent<ActorEvent>;
  /** After each update. */
  frame: Event;
  /** @internal `paused` or `contextLost` may have changed. */
  change: Event;
}

export type AddListener<Events> = <Type extends keyof Events>(
  type: Type,
  listener: (event: Events[Type]) => void,
  options?: boolean | AddEventListenerOptions,
) => void;

/** In seconds. After a stall, the character carries on from where it was. */
export const LONGEST_STEP = 0.25;

/** Runs an actor, draws it and plays its sounds. Off screen it rests, and its time stands still. */
export class Player extends EventTarget {
  /** The player updates it; everything else is the host's to call. */
  readonly actor: Actor;
  /** @internal Sounds that this browser can't decode, which stay silent. */
  readonly damagedSounds: readonly string[];
  readonly #pages: ImageBitmap[];
  readonly #stage: Stage;
  readonly #speaker: Speaker;
  readonly #observer: IntersectionObserver;
  readonly #listeners = new AbortController();
  readonly #stillness = new Stillness();
  readonly #frameEvent = new Event("frame");
  readonly #routine: Routine;
  #paused = false;
  #onScreen = false;
  #begun = false;
  #request: number | undefined;
  #lastTick: number | undefined;

  declare addEventListener: AddListener<PlayerEventMap> & EventTarget["addEventListener"];

  /** Rejects with the cause and remedy if the .pliant file is not sound, or there is no WebGL2. */
  static async create(
    canvas: HTMLCanvasElement,
    character: FileSource,
    options: PlayerOptions = {},
  ): Promise<Player> {
    const rig = await Rig.load(character, options);
    let pages: ImageBitmap[] = [];
    try {
      const sounds = decodeSounds(rig);
      pages = await Promise.all(rig.pages().map(decodePage)).catch((cause: unknown) => {
        throw new Error("the character's pictures are damaged; export it again", { cause });
      });
      const decoded = await sounds;
      options.signal?.throwIfAborted();
      return new Player(canvas, rig, pages, decoded, options.frame ?? frameOf(rig));
    } catch (error) {
      rig.destroy();
      for (const page of pages) {
        page.close();
      }
      throw error;
    }
  }

  private constructor(
    canvas: HTMLCanvasElement,
    rig: Rig,
    pages: ImageBitmap[],
    sounds: Sounds,
    frame: Box,
  ) {
    super();
    this.#stage = new Stage(canvas, pages, frame, () => {
      this.#stage.draw(this.actor.drawList()); // at once, or the wiped canvas would flash
      this.dispatchEvent(new Event("change"));
    });
    this.#pages = pages;
    this.#speaker = new Speaker(sounds.buffers);
    this.damagedSounds = sounds.damaged;
    this.actor = new Actor(rig);
    this.actor.onChange = () => this.#invalidate();

    this.#observer = new IntersectionObserver((entries) => {
      this.#onScreen = entries.at(-1)?.isIntersecting ?? false;
      this.#startOrRest();
    });
    this.#observer.observe(canvas);
    const { signal } = this.#listeners;
    document.addEventListener("visibilitychange", () => this.#startOrRest(), { signal });
    this.#routine = new Routine(this.actor);
  }

  get paused(): boolean {
    return this.#paused;
  }

  /** Stops time and sound. Setters still show. */
  set paused(paused: boolean) {
    this.#paused = paused;
    this.#startOrRest();
    this.dispatchEvent(new Event("change"));
  }

  get muted(): boolean {
    return this.#speaker.muted;
  }

  set muted(muted: boolean) {
    this.#speaker.muted = muted;
  }

  /** From 0 to 1. */
  get volume(): number {
    return this.#speaker.volume;
  }

  set volume(volume: number) {
    this.#speaker.volume = volume;
  }

  get frame(): Box {
    return this.#stage.frame;
  }

  set frame(frame: Box) {
    this.#stage.frame = frame;
    this.#invalidate();
  }

  /** @internal While the browser has taken the graphics context. The player recovers unaided. */
  get contextLost(): boolean {
    return this.#stage.lost;
  }

  /**
   * Crossfades to a clip on the bottom layer. Unlike `actor.play`, one that doesn't loop returns at
   * its end to the clip or state that it interrupted.
   */
  play(clip: string, options: Omit<PlayOptions, "layer"> = {}): void {
    this.#routine.play(clip, options);
  }

  /** @internal Crossfades to its first state, or else to `idle`, or else to rest. */
  playIdle(fade = CROSSFADE): void {
    this.#routine.playIdle(fade);
  }

  /** Where a pointer is on the character's canvas, for `hitTest` and `setTarget`. */
  pointOf({ clientX, clientY }: Pick<MouseEvent, "clientX" | "clientY">): Point {
    return this.#stage.pointAt(clientX, clientY);
  }

  /** Stops the sound, and frees the actor, its rig and their textures. */
  destroy(): void {
    cancelAnimationFrame(this.#request ?? 0);
    this.#listeners.abort();
    this.#observer.disconnect();
    this.#speaker.destroy();
    this.#stage.destroy();
    this.actor.destroy();
    this.actor.rig.destroy();
    for (const page of this.#pages) {
      page.close();
    }
  }

  get #running(): boolean {
    return !this.#paused && this.#onScreen && !document.hidden;
  }

  #startOrRest(): void {
    this.#speaker.running = this.#running;
    this.#lastTick = undefined;
    this.#requestTick();
  }

  #invalidate(): void {
    this.#stillness.forget();
    this.#requestTick();
  }

  #requestTick(): void {
    if (!this.#listeners.signal.aborted) {
      this.#request ??= requestAnimationFrame(this.#tick);
    }
  }

  // Listeners may call anything, `destroy` too; what they set shows in the next tick.
  readonly #tick = (now: number): void => {
    const elapsed = (now - (this.#lastTick ?? now)) / 1000;
    this.#request = undefined;
    this.#lastTick = now;
    this.actor.update(this.#running ? Math.min(elapsed, LONGEST_STEP) : 0);

    const list = this.actor.drawList();
    if (!this.#stillness.isSameAsLast(list)) {
      this.#stage.draw(list);
    }
    if (this.#running) {
      this.#requestTick();
      this.#routine.returnFromDetour();
    }
    for (const event of this.actor.events()) {
      this.#handle(event);
    }
    this.#begun = true;
    this.dispatchEvent(this.#frameEvent);
  };

  #handle(event: ActorEvent): void {
    // An ambient sound that doesn't loop comes as a cue of no layer, in the first update.
    this.#speaker.play(event, !this.#begun && event.layer === undefined);
    if (event.kind !== "ambient") {
      this.dispatchEvent(new CustomEvent(event.kind, { detail: event }));
    }
  }
}
