// The way from the editor to the studio.

import { Button } from "@pliant/ui/buttons.tsx";
import { notify, reportError } from "@pliant/ui/notices.ts";
import { signal } from "@preact/signals";
import { Radio } from "lucide-preact";
import { editor } from "../core/editor.ts";
import { project } from "./project.ts";
import { store } from "./state.ts";

const isStarting = signal(false);

async function openStudio(): Promise<void> {
  editor.commit();
  // The studio follows a folder, so what has none yet must get one first.
  const needsSaving = project.dirty.value || project.folder === null;
  if (needsSaving && !(await project.save())) {
    return;
  }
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
