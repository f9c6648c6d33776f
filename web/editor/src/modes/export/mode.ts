import { Share } from "lucide-preact";
import { playing } from "../../core/playback.ts";
import type { Mode } from "../../shell/mode.ts";
import { site } from "../../site-facts.ts";
import { clip, form, running, settings, startExport } from "./exporting.ts";
import { isAnimated } from "./forms.ts";
import { FormList, FormPanel } from "./panels.tsx";

export const exportMode: Mode = {
  title: "Export",
  icon: Share,
  for: "both",
  hint() {
    if (running.value) {
      return "You can go on editing while this is made.";
    }
    if (form.value === "baked" && site.host !== "files") {
      return "Download it once, or keep it in the folder, where each save refreshes it.";
    }
    return clip.value
      ? "Choose a clip and a size, then Download. Space plays the clip."
      : "Choose a format on the left, then Download. Unsaved edits are included.";
  },
  view: () => ({
    clip: clip.value?.name,
    springs: playing.value,
    alive: playing.value && isAnimated(form.value) && settings.value.alive,
  }),
  get ownsPlayback() {
    return clip.value !== undefined;
  },
  shortcuts: [{ keys: ["Ctrl+E"], does: "Download", run: startExport }],
  Left: FormList,
  Right: FormPanel,
};
