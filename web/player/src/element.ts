// <pliant-character src="hero.pliant">. Importing this module defines it.

import {
  type Actor,
  type ActorEvent,
  type Fit,
  frameOf,
  Player,
  type PlayOptions,
  type Point,
} from "./index.ts";
import type { AddListener } from "./player.ts";

export interface PliantCharacterEventMap {
  load: Event;
  /** Unless it is cancelled, the console gets it too. */
  error: ErrorEvent;
  cue: CustomEvent<ActorEvent>;
  finished: CustomEvent<ActorEvent>;
}

const TEXTS = ["src", "clip", "outfit", "prop", "expression", "fit"] as const;
const FLAGS = ["paused", "muted"] as const;
const ATTRIBUTES = [...TEXTS, ...FLAGS, "alive", "volume"] as const;
type Attribute = (typeof ATTRIBUTES)[number];

/** Given a width or a height alone, it takes its frame's shape, as an image does. */
function styleOf(ratio: number): string {
  return `
    :host { display: inline-block; position: relative; contain: size; min-width: 0; min-height: 0;
           contain-intrinsic-size: 300px ${300 / ratio}px; aspect-ratio: ${ratio}; }
    :host([hidden]) { display: none; }
    canvas { position: absolute; inset: 0; width: 100%; height: 100%; }`;
}

function namesIn(list: string | null): string[] {
  return (list ?? "")
    .split(",")
    .map((name) => name.trim())
    .filter(Boolean);
}

function pendingActor(): PromiseWithResolvers<Actor> {
  const pending = Promise.withResolvers<Actor>();
  pending.promise.catch(() => {}); // the error event reports it, so nobody has to wait for it
  return pending;
}

/** A server that renders pages has no DOM, and must still be able to import this. */
const Base = globalThis.HTMLElement ?? Object;

export class PliantCharacter extends Base {
  /** @internal */
  static readonly observedAttributes: readonly string[] = ATTRIBUTES;

  // Each of these is its attribute.
  declare src: string | null;
  declare clip: string | null;
  /** Names, with commas between. */
  declare outfit: string | null;
  declare prop: string | null;
  declare expression: string | null;
  declare fit: Fit | null;
  declare paused: boolean;
  declare muted: boolean;

  declare addEventListener: AddListener<PliantCharacterEventMap> & HTMLElement["addEventListener"];

  readonly #style = new CSSStyleSheet();
  readonly #root = this.attachShadow({ mode: "open" });
  /** The element's children, which show until the character does. */
  readonly #fallback = document.createElement("slot");
  readonly #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  /** So that a crowd doesn't blink as one. */
  readonly #seed = Math.floor(Math.random() * 2 ** 31);
  #ready = pendingActor();
  #settled = false;
  #loading: { src: string; controller: AbortController } | undefined;
  #player: Player | undefined;

  static {
    for (const name of TEXTS) {
      Object.defineProperty(PliantCharacter.prototype, name, {
        get(this: Element) {
          return this.getAttribute(name);
        },
        set(this: Element, value: string | null | undefined) {
          if (value === null || value === undefined) {
            this.removeAttribute(name);
          } else {
            this.setAttribute(name, value);
          }
        },
      });
    }
    for (const name of FLAGS) {
      Object.defineProperty(PliantCharacter.prototype, name, {
        get(this: Element) {
          return this.hasAttribute(name);
        },
        set(this: Element, value: boolean) {
          this.toggleAttribute(name, Boolean(value));
        },
      });
    }
  }

  constructor() {
    super();
    this.attachInternals().role = "img";
    this.#style.replaceSync(styleOf(3 / 4));
    this.#root.adoptedStyleSheets = [this.#style];
    this.#root.append(this.#fallback);
  }

  /** On unless the attribute is "false". Life also stops for a user who prefers reduced motion. */
  get alive(): boolean {
    return this.getAttribute("alive") !== "false";
  }

  set alive(alive: boolean) {
    this.setAttribute("alive", String(Boolean(alive)));
  }

  /** From 0 to 1. */
  get volume(): number {
    return Number(this.getAttribute("volume") ?? 1);
  }

  set volume(volume: number) {
    this.setAttribute("volume", String(volume));
  }

  /** From the load event until `src` changes or the element leaves the page. */
  get actor(): Actor | undefined {
    return this.#player?.actor;
  }

  /** If `src` changes before it has loaded, the same promise waits for the new one. */
  get ready(): Promise<Actor> {
    return this.#ready.promise;
  }

  /** Crossfades to a clip. One that doesn't loop returns to the loop that it interrupted. */
  play(clip: string, options?: Omit<PlayOptions, "layer">): void {
    this.#loadedPlayer().play(clip, options);
  }

  /** Where a pointer is on the character's canvas, for `actor.hitTest` and `actor.setTarget`. */
  pointOf(pointer: Pick<MouseEvent, "clientX" | "clientY">): Point {
    return this.#loadedPlayer().pointOf(pointer);
  }

  /** @internal */
  connectedCallback(): void {
    // A property that was set before the element was defined hides the accessor.
    for (const name of ATTRIBUTES.filter((name) => Object.hasOwn(this, name))) {
      const value = this[name];
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#followSource();
  }

  /** @internal */
  disconnectedCallback(): void {
    queueMicrotask(() => this.#followSource()); // by then, a move has put it back
  }

  /** @internal */
  attributeChangedCallback(name: Attribute, old: string | null, value: string | null): void {
    if (name === "src") {
      this.#followSource();
    } else if (value !== old) {
      this.#apply(name, old);
    }
  }

  #loadedPlayer(): Player {
    if (!this.#player) {
      throw new Error("the character has not loaded; await the element's `ready` first");
    }
    return this.#player;
  }

  #followSource(): void {
    const src = (this.isConnected && this.getAttribute("src")) || undefined;
    if (src === this.#loading?.src) {
      return;
    }
    this.#unload();
    if (src !== undefined) {
      this.#loading = { src, controller: new AbortController() };
      void this.#load(src, this.#loading.controller.signal);
    }
  }

  async #load(src: string, signal: AbortSignal): Promise<void> {
    const canvas = document.createElement("canvas");
    const ready = this.#ready;
    try {
      const player = await Player.create(canvas, src, { signal });
      if (signal.aborted) {
        player.destroy();
        return;
      }
      this.#settled = true;
      ready.resolve(player.actor);
      this.#show(player, canvas, signal);
    } catch (error) {
      if (!signal.aborted) {
        this.#settled = true;
        ready.reject(error);
        this.#report(error);
      }
    }
  }

  #show(player: Player, canvas: HTMLCanvasElement, signal: AbortSignal): void {
    this.#player = player;
    this.#root.replaceChildren(canvas);
    for (const type of ["cue", "finished"] as const) {
      player.addEventListener(type, ({ detail }) => {
        this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true }));
      });
    }
    this.#reducedMotion.addEventListener("change", () => this.#apply("alive"), { signal });
    this.#takeShapeOf(player);
    for (const name of ATTRIBUTES.filter((name) => name === "alive" || this.hasAttribute(name))) {
      this.#apply(name, null, 0);
    }
    for (const sound of player.damagedSounds) {
      this.#report(new Error(`this browser can't decode the sound "${sound}"; use WAV or MP3`));
    }
    if (!signal.aborted) {
      this.dispatchEvent(new Event("load"));
    }
  }

  #unload(): void {
    this.#loading?.controller.abort();
    this.#loading = undefined;
    this.#player?.destroy();
    this.#player = undefined;
    // A page may hold only a few contexts, and the collector would free this one too late.
    const gl = this.#root.querySelector("canvas")?.getContext("webgl2");
    gl?.getExtension("WEBGL_lose_context")?.loseContext();
    this.#root.replaceChildren(this.#fallback);
    if (this.#settled) {
      this.#ready = pendingActor();
      this.#settled = false;
    }
  }

  #takeShapeOf({ frame }: Player): void {
    const ratio = (frame.right - frame.left) / (frame.bottom - frame.top);
    this.#style.replaceSync(styleOf(ratio));
  }

  /** A wrong value is reported, and the character plays on. */
  #apply(name: Attribute, old: string | null = null, fade = 0.25): void {
    const player = this.#player;
    if (!player) {
      return;
    }
    try {
      if (name === "clip" && this.clip) {
        player.actor.play(this.clip, { fade });
      } else if (name === "clip") {
        player.playIdle(fade);
      } else if (name === "outfit" || name === "prop" || name === "expression") {
        dress(player.actor, name, namesIn(old), namesIn(this[name]), fade);
      } else if (name === "fit") {
        player.frame = frameOf(player.actor.rig, this.fit ?? undefined);
        this.#takeShapeOf(player);
      } else if (name === "alive") {
        player.actor.setAlive(this.alive && !this.#reducedMotion.matches, this.#seed);
      } else if (name === "volume") {
        player.volume = this.volume;
      } else if (name !== "src") {
        player[name] = this[name];
      }
    } catch (error) {
      this.#report(error);
    }
  }

  #report(error: unknown): void {
    const message = error instanceof Error ? error.message : String(error);
    if (this.dispatchEvent(new ErrorEvent("error", { error, message, cancelable: true }))) {
      console.error(`<pliant-character src="${this.src}">: ${message}`);
    }
  }
}

/** Takes off what only the old list names, and puts on the new list in its order. */
function dress(
  actor: Actor,
  kind: "outfit" | "prop" | "expression",
  old: string[],
  wanted: string[],
  fade: number,
): void {
  const set = {
    outfit: (name: string, on: boolean) => actor.setOutfit(name, on),
    prop: (name: string, on: boolean) => actor.setProp(name, on),
    expression: (name: string, on: boolean) => actor.setExpression(name, on, fade),
  }[kind];
  for (const name of actor.rig.names(kind)) {
    if (old.includes(name) && !wanted.includes(name)) {
      set(name, false);
    }
  }
  for (const name of wanted) {
    set(name, true);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "pliant-character": PliantCharacter;
  }
}

if (globalThis.customElements && !customElements.get("pliant-character")) {
  customElements.define("pliant-character", PliantCharacter);
}
