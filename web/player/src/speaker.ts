// Plays a character's sounds through Web Audio.

import type { ActorEvent } from "./actor-types.ts";
import type { Rig } from "./rig.ts";

/** In milliseconds. A cue that had to wait longer for the browser's consent is no longer wanted. */
const LONGEST_DELAY = 250;

/** Browsers differ in which of these lets a page start sound. */
const GESTURES = ["pointerdown", "pointerup", "touchend", "keydown"];

export interface Sounds {
  buffers: Map<string, AudioBuffer>;
  /** Those that this browser can't decode. */
  damaged: string[];
}

export async function decodeSounds(rig: Rig): Promise<Sounds> {
  const sounds: Sounds = { buffers: new Map(), damaged: [] };
  const names = rig.names("sound");
  if (names.length > 0) {
    // Unlike a live context, this one needs no gesture and opens no device.
    const decoder = new OfflineAudioContext(1, 1, 48_000);
    const decode = (name: string) =>
      decoder.decodeAudioData(rig.sound(name)).then(
        (buffer) => sounds.buffers.set(name, buffer),
        () => sounds.damaged.push(name),
      );
    await Promise.all(names.map(decode));
  }
  return sounds;
}

/** Holds an audio device only while it has sounds and is not muted. */
export class Speaker {
  readonly #buffers: Map<string, AudioBuffer>;
  readonly #ambience: ActorEvent[] = [];
  readonly #listeners = new AbortController();
  #output: { context: AudioContext; gain: GainNode } | undefined;
  #waiting: { cue: ActorEvent; until: number }[] = [];
  #muted = false;
  #running = false;
  #volume = 1;

  constructor(buffers: Map<string, AudioBuffer>) {
    this.#buffers = buffers;
    const options = { capture: true, passive: true, signal: this.#listeners.signal };
    for (const gesture of buffers.size > 0 ? GESTURES : []) {
      addEventListener(gesture, () => this.#sync(), options);
    }
  }

  get muted(): boolean {
    return this.#muted;
  }

  set muted(muted: boolean) {
    this.#muted = muted;
    this.#sync();
  }

  get volume(): number {
    return this.#volume;
  }

  set volume(volume: number) {
    if (!(volume >= 0 && volume <= 1)) {
      throw new Error(`the volume is ${volume}; give a number from 0 to 1`);
    }
    this.#volume = volume;
    this.#sync();
  }

  /** While it is false, every sound is paused. */
  set running(running: boolean) {
    this.#running = running;
    this.#sync();
  }

  /** A cue that `keeps` plays however long the browser makes it wait. */
  play(event: ActorEvent, keeps: boolean): void {
    if (event.sound === undefined) {
      return;
    }
    if (event.kind === "ambient") {
      this.#ambience.push(event);
      this.#start(event); // a suspended context holds it until it resumes
    } else if (this.#output?.context.state === "running") {
      this.#start(event);
    } else if (!this.#muted) {
      const until = keeps ? Infinity : performance.now() + LONGEST_DELAY;
      this.#waiting = [...this.#stillWanted(), { cue: event, until }];
    }
  }

  destroy(): void {
    this.#listeners.abort();
    this.#buffers.clear();
    this.#sync();
  }

  #sync(): void {
    if (this.#muted || this.#buffers.size === 0) {
      void this.#output?.context.close();
      this.#output = undefined;
      return;
    }
    if (!this.#output && this.#running) {
      this.#open();
    }
    if (this.#output) {
      const { context, gain } = this.#output;
      gain.gain.value = this.#volume;
      // It waits for a gesture if the browser wants one, and is rejected if closed before that.
      (this.#running ? context.resume() : context.suspend()).catch(() => {});
    }
  }

  #open(): void {
    const context = new AudioContext();
    const gain = new GainNode(context, { gain: this.#volume });
    gain.connect(context.destination);
    this.#output = { context, gain };
    context.addEventListener("statechange", () => {
      if (context.state === "running") {
        for (const { cue } of this.#stillWanted()) {
          this.#start(cue);
        }
        this.#waiting = [];
      }
    });
    for (const event of this.#ambience) {
      this.#start(event);
    }
  }

  #stillWanted() {
    return this.#waiting.filter(({ until }) => performance.now() < until);
  }

  #start({ kind, sound = "", volume }: ActorEvent): void {
    const buffer = this.#buffers.get(sound);
    if (this.#output && buffer) {
      const { context, gain } = this.#output;
      const source = new AudioBufferSourceNode(context, { buffer, loop: kind === "ambient" });
      source.connect(new GainNode(context, { gain: volume })).connect(gain);
      source.start();
    }
  }
}
