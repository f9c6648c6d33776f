// The way from the editor to the studio.

import { Button } from "@pliant/ui/buttons.tsx";
import { messageOf } from "@pliant/ui/errors.ts";
import { notify, reportError } from "@pliant/ui/notices.ts";
import { signal } from "@preact/signals";
import { Radio } from "lucide-preact";
import { editor } from "../core/editor.ts";
import { oneAtATime } from "../core/turns.ts";
import type { Files } from "../workshop/jobs.ts";
import { project } from "./project.ts";
import { store } from "./state.ts";

const isStarting = signal(false);

const afterOtherBakes = oneAtATime();
let bakedFiles: Files | undefined;

/** For a store that can't bake. One follows another, so that the newest stays. */
function bakeForStudio(): Promise<void> {
  return afterOtherBakes(async () => {
    const { files, path } = project;
    if (store.baked && files !== bakedFiles) {
      await store.baked.put(path, await project.bake());
      bakedFiles = files;
    }
  });
}

project.afterSave(async () => {
  if (await store.baked?.has(project.path)) {
    // The save is done, and need not wait for this.
    bakeForStudio().catch((error) => {
      notify(`saved, but the studio is out of date: ${messageOf(error)}`, "error");
    });
  }
});

async function openStudio(): Promise<void> {
  editor.commit();
  if (!(await project.ensureSaved())) {
    return;
  }
  await bakeForStudio();
  const { address, remark } = await store.goLive(project.path);
  if (remark) {
    notify(remark);
  }
  // A browser opens a tab only within seconds of a click, and a save may take longer.
  if (navigator.userActivation?.isActive === false) {
    notify("The studio is ready. Press Go Live again to open it.");
  } else {
    // With an opener the two would share a thread, and an edit would stall the stream.
    open(address, "_blank", "noopener");
  }
}

async function goLive(): Promise<void> {
  isStarting.value = true;
  await openStudio().catch(reportError);
  isStarting.value = false;
}

export function GoLive() {
  return (
    <Button
      icon={Radio}
      title="Save, and open the studio for camera, microphone and OBS"
      disabled={isStarting.value}
      onClick={goLive}
    >
      Go Live
    </Button>
  );
}
