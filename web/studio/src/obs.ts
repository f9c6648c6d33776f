// The page for OBS: the character alone. It asks for no device, and sends nothing.

import { messageOf } from "@pliant/ui/errors.ts";
import "./obs.css";
import { effect, signal } from "@preact/signals";
import { type Character, character, followCharacter } from "./live/character.ts";
import { link } from "./live/link.ts";
import { settingsFrom } from "./live/settings.ts";
import { Director } from "./motion/director.ts";
import type { Pose } from "./motion/pose.ts";
import { backdropStyle } from "./view/backdrop.ts";
import { Screen } from "./view/screen.ts";

/** In milliseconds. With no pose for this long, the character lives by itself. */
const PATIENCE = 1000;
const SLOW_RATE = 30;

const settings = signal(settingsFrom({}));
let received: { pose: Pose; at: number } | undefined;

function show(shown: Character): () => void {
  const understudy = new Director(shown.rig);
  const ownPose = (seconds: number): Pose => {
    const { pose } = understudy.step(seconds);
    return { ...pose, controls: { ...pose.controls, ...settings.peek().held } };
  };
  const screen = new Screen(document.querySelector("canvas") as HTMLCanvasElement, shown, {
    pose: (seconds) =>
      received && performance.now() - received.at < PATIENCE ? received.pose : ownPose(seconds),
    slowRate: SLOW_RATE,
  });
  const stopFollowing = effect(() => {
    understudy.configure(settings.value.look, settings.value.parameters);
    screen.configure(settings.value);
  });
  document.body.ariaBusy = "false";
  return () => {
    stopFollowing();
    screen.destroy();
    understudy.destroy();
  };
}

effect(() => {
  try {
    return character.value && show(character.value);
  } catch (error) {
    const remedy = "In OBS, turn on Browser Source Hardware Acceleration in the Advanced settings.";
    document.querySelector("p")?.replaceChildren(`${messageOf(error)}. ${remedy}`);
    return undefined;
  }
});
effect(() => {
  document.body.style.background = backdropStyle(settings.value.background);
});
link.listen({
  info: (news) => followCharacter(news) || location.reload(),
  settings(stored) {
    settings.value = settingsFrom(stored);
  },
  pose(pose) {
    received = { pose, at: performance.now() };
  },
});
