// A canvas on which the character follows a stream of poses.

import { LONGEST_STEP } from "@pliant/player/internal/player.ts";
import { Speaker } from "@pliant/player/internal/speaker.ts";
import { Stage } from "@pliant/player/internal/stage.ts";
import type { Character } from "../live/character.ts";
import type { Settings } from "../live/settings.ts";
import type { Pose } from "../motion/pose.ts";
import { Puppet } from "../motion/puppet.ts";
import { Smoother } from "../motion/smoother.ts";
import { viewBox } from "./framing.ts";

export interface ScreenOptions {
  /** The newest pose. It is asked for once a frame. */
  pose(seconds: number): Pose | undefined;
  /** In low-power mode. */
  slowRate: number;
  onContext?(isLost: boolean): void;
}

/** In milliseconds. A frame that is due a moment from now is not worth waiting a whole one for. */
const FRAME_SLACK = 4;

export class Screen {
  readonly speaker: Speaker;
  readonly #options: ScreenOptions;
  readonly #puppet: Puppet;
  readonly #stage: Stage;
  readonly #smoother = new Smoother();
  #request: number;
  #lastFrame: number | undefined;
  #interval = 0;

  /** Throws if there is no WebGL2. */
  constructor(canvas: HTMLCanvasElement, character: Character, options: ScreenOptions) {
    this.#options = options;
    this.#stage = new Stage(canvas, character.pages, character.rig.canvas, () => {
      this.#draw(); // at once, or the wiped canvas would flash
      options.onContext?.(this.#stage.lost);
    });
    this.#puppet = new Puppet(character.rig);
    this.speaker = new Speaker(new Map(character.sounds));
    this.#request = requestAnimationFrame(this.#frame);
  }

  configure(settings: Settings): void {
    this.#puppet.configure(settings.look, settings.parameters);
    // In a page of another shape, the bottom edge stays: a portrait's cut must not float.
    this.#stage.frame = { ...viewBox(this.#puppet.actor.rig, settings), grounded: true };
    this.#interval = settings.lowPower ? 1000 / this.#options.slowRate - FRAME_SLACK : 0;
  }

  destroy(): void {
    cancelAnimationFrame(this.#request);
    this.speaker.destroy();
    this.#stage.destroy();
    this.#puppet.destroy();
  }

  #draw(): void {
    if (this.#lastFrame !== undefined) {
      this.#stage.draw(this.#puppet.actor.drawList());
    }
  }

  readonly #frame = (now: number): void => {
    this.#request = requestAnimationFrame(this.#frame);
    const isFirst = this.#lastFrame === undefined;
    const elapsed = now - (this.#lastFrame ?? now);
    if (!isFirst && elapsed < this.#interval) {
      return;
    }
    const seconds = Math.min(elapsed / 1000, LONGEST_STEP);
    const pose = this.#options.pose(seconds);
    if (!pose) {
      return;
    }
    this.#lastFrame = now;
    this.#puppet.step(pose, seconds, this.#smoother.step(pose, seconds));
    this.#draw();
    if (isFirst) {
      this.speaker.running = true;
    }
    for (const event of this.#puppet.actor.events()) {
      this.speaker.play(event, isFirst && event.layer === undefined);
    }
  };
}
