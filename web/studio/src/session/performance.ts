// The studio's heartbeat: each tick turns the inputs into a pose, for the preview, OBS and recorders.

import { LONGEST_STEP } from "@pliant/player/internal/player.ts";
import { computed, effect, signal } from "@preact/signals";
import { startMetronome } from "../devices/metronome.ts";
import { character } from "../live/character.ts";
import { link } from "../live/link.ts";
import { newestOnly } from "../live/relay.ts";
import { Director } from "../motion/director.ts";
import { Mixer } from "../motion/mixer.ts";
import type { Pose } from "../motion/pose.ts";
import { recordFilm } from "./filming.ts";
import { microphone, readInputs } from "./inputs.ts";
import { isConnected, isTakenOver, look, noteFailure, settings } from "./state.ts";
import { recordTake, stepPlayingTake } from "./takes.ts";

/** Ticks a second. */
const RATE = 60;
const LOW_POWER_RATE = 25;

const SECONDS_PER_READOUT = 1 / 15;

export interface Readout {
  pose: Pose | undefined;
  /** Of each of the microphone's channels. */
  levels: readonly number[];
  seesFace: boolean;
}

/** For meters and sliders, which need not follow every tick. */
export const readout = signal<Readout>({ pose: undefined, levels: [], seesFace: false });

/** The clip and state of each layer, as "clip/name" and "state/name", with a line for each. */
export const playing = computed(() =>
  (readout.value.pose?.layers ?? [])
    .flatMap(({ clip, state }) => [`clip/${clip ?? ""}`, `state/${state ?? ""}`])
    .join("\n"),
);

export let director: Director | undefined;
export let newestPose: Pose | undefined;

const mixer = new Mixer();
const sendPose = newestOnly(link.postPose, noteFailure);
let sinceReadout = 0;

function tick(seconds: number): void {
  const rig = character.peek()?.rig;
  if (!rig || !director) {
    return;
  }
  const step = Math.min(seconds, LONGEST_STEP);
  const direction = director.step(step);
  const inputs = { ...readInputs(), take: stepPlayingTake(seconds) };
  const controls = mixer.step(rig.controls, direction, inputs, settings.peek(), step);
  const pose = { ...direction.pose, controls };
  newestPose = pose;
  if (isConnected.peek() && !isTakenOver.peek()) {
    sendPose(pose);
  }
  recordTake(controls, seconds);
  recordFilm(pose, seconds);

  sinceReadout += seconds;
  if (sinceReadout >= SECONDS_PER_READOUT && !document.hidden) {
    sinceReadout = 0;
    const levels = microphone.levels();
    readout.value = { pose, levels, seesFace: (inputs.face?.presence ?? 0) > 0.5 };
  }
}

export function startPerformance(): void {
  effect(() => {
    const made = character.value && new Director(character.value.rig);
    director = made;
    made?.resume(newestPose?.layers[0]);
    const stopFollowing = effect(() => made?.configure(look.value, settings.value.parameters));
    return () => {
      stopFollowing();
      made?.destroy();
    };
  });
  startMetronome(() => (settings.peek().lowPower ? LOW_POWER_RATE : RATE), tick);
}
