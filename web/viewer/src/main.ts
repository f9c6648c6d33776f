// Plays the character that src/publish/page.cpp wrote into this page.

import { Core, Player } from "@pliant/player";
import { messageOf } from "@pliant/ui/errors.ts";
import { byId } from "./dom.ts";
import { connectBackgrounds, showPanel } from "./panel.ts";
import { parseSettings, type Settings } from "./settings.ts";

function embeddedFile(id: string): Uint8Array<ArrayBuffer> {
  const text = atob(byId(id).textContent);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) {
    bytes[index] = text.charCodeAt(index);
  }
  return bytes;
}

function showMessage(title: string, text: string): void {
  byId("message-title").textContent = title;
  byId("message-text").textContent = text;
  byId("message").hidden = false;
}

/** With a time, it pauses in the pose that the command line gives. */
async function begin(player: Player, { clip, time }: Settings): Promise<void> {
  const { actor } = player;
  if (clip !== undefined) {
    player.play(clip, { fade: 0 });
  } else if (time !== undefined && actor.status().state === undefined) {
    actor.stop();
  }
  if (time !== undefined) {
    player.paused = true;
    // The first frame brings the ambient sounds, which `advance` would pass over.
    await new Promise((resolve) => player.addEventListener("frame", resolve, { once: true }));
    actor.advance(time);
  }
}

async function start(query: URLSearchParams): Promise<void> {
  const bare = query.has("bare");
  if (!bare) {
    connectBackgrounds();
  }
  const settings = parseSettings(query);
  const core = await Core.load(embeddedFile("core"));
  const { frame } = settings;
  const player = await Player.create(byId("canvas"), embeddedFile("character"), { core, frame });
  try {
    await begin(player, settings);
  } catch (error) {
    player.destroy();
    throw error;
  }

  const alive =
    settings.time === undefined && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  player.actor.setAlive(alive);
  player.muted = bare; // it has no switch to turn the sound off
  if (!bare) {
    showPanel(player, alive);
    player.addEventListener("change", () => {
      if (player.contextLost) {
        showMessage("Graphics were interrupted", "Reload the page if they don't come back.");
      } else {
        byId("message").hidden = true;
      }
    });
  }
}

document.body.ariaBusy = "true";
start(new URLSearchParams(location.search))
  .catch((error: unknown) => {
    showMessage("This character can't be shown", messageOf(error));
  })
  .finally(() => {
    document.body.ariaBusy = "false";
  });
