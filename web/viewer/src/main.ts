// Plays the character that src/publish/page.cpp wrote into this page.

import { Player } from "@pliant/player";
import { byId } from "./dom.ts";
import { connectBackgrounds, showPanel } from "./panel.ts";
import { parseSettings } from "./settings.ts";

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

async function start(query: URLSearchParams): Promise<void> {
  const bare = query.has("bare");
  if (!bare) {
    connectBackgrounds();
  }
  const problem = byId<HTMLDataElement>("problem").value;
  if (problem) {
    throw new Error(problem);
  }
  const { clip, time, frame } = parseSettings(query);
  const player = await Player.create(byId("canvas"), {
    core: embeddedFile("core"),
    character: embeddedFile("character"),
    frame,
  });

  if (clip !== undefined) {
    try {
      player.play(clip, time);
    } catch (error) {
      player.destroy();
      throw error;
    }
  } else if (time !== undefined) {
    player.stop(); // as on the command line, a time without a clip is the rest pose
  }
  if (!bare) {
    showPanel(player);
    player.addEventListener("change", () => {
      if (player.contextLost) {
        showMessage("Graphics were interrupted", "Reload the page if they don't come back.");
      } else {
        byId("message").hidden = true;
      }
    });
  }
  player.paused = time !== undefined;
}

document.body.ariaBusy = "true";
start(new URLSearchParams(location.search))
  .catch((error: unknown) => {
    const text = error instanceof Error ? error.message : String(error);
    showMessage("This character can't be shown", text);
  })
  .finally(() => {
    document.body.ariaBusy = "false";
  });
