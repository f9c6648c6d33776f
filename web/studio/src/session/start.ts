// Joins the studio to its relay, and sets it going.

import { effect } from "@preact/signals";
import { character, followCharacter } from "../live/character.ts";
import { link } from "../live/link.ts";
import { newestOnly, studioId } from "../live/relay.ts";
import { settingsFrom } from "../live/settings.ts";
import { actions, perform } from "./actions.ts";
import { filming } from "./filming.ts";
import { startHotkeys } from "./hotkeys.ts";
import { startInputs } from "./inputs.ts";
import { startPerformance } from "./performance.ts";
import { info, isConnected, isObsConnected, isTakenOver, noteFailure, settings } from "./state.ts";
import { entries, takeInProgress } from "./takes.ts";

function shareSettings(): void {
  const send = newestOnly(link.postSettings, noteFailure);
  effect(() => {
    // Each connection brings a new `info`, and so a relay that has restarted gets them again.
    if (info.value && character.value && !isTakenOver.value) {
      send({ ...settings.value, actions: actions.value });
    }
  });
}

function guardUnsavedWork(event: BeforeUnloadEvent): void {
  const hasTakes = takeInProgress.peek() || entries.peek().some(({ isKept }) => !isKept);
  if (hasTakes || filming.peek().state !== "idle") {
    event.preventDefault();
  }
}

export async function startStudio(): Promise<void> {
  await link.claim();
  settings.value = settingsFrom(await link.fetchSettings());
  startInputs();
  startPerformance();
  startHotkeys();
  shareSettings();
  addEventListener("beforeunload", guardUnsavedWork);
  link.listen({
    info(news) {
      if (followCharacter(news)) {
        info.value = news;
      } else {
        isTakenOver.value = true; // or this character's settings would become the other's
      }
      isConnected.value = true;
    },
    lost() {
      isConnected.value = false;
      isObsConnected.value = false;
    },
    audience({ hasObs }) {
      isObsConnected.value = hasObs;
    },
    claim({ studio }) {
      isTakenOver.value = isTakenOver.peek() || studio !== studioId;
    },
    action: (action) => isTakenOver.peek() || perform(action),
  });
}
