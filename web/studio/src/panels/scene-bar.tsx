// Below the preview: the background and the framing.

import { Button, IconButton, Segmented } from "@pliant/ui/buttons.tsx";
import { Divider } from "@pliant/ui/layout.tsx";
import { notify, reportError } from "@pliant/ui/notices.ts";
import { pickFiles } from "@pliant/ui/pick-files.ts";
import { ImagePlus, ZoomIn, ZoomOut } from "lucide-preact";
import { character } from "../live/character.ts";
import { link } from "../live/link.ts";
import type { Background } from "../live/settings.ts";
import { change, settings } from "../session/state.ts";
import { framingOf, type Shot } from "../view/framing.ts";
import { reframe } from "./preview.tsx";

const ZOOM_STEP = 1.15;

const KINDS = [
  { value: "transparent", label: "Transparent" },
  { value: "color", label: "Colour" },
  { value: "picture", label: "Picture" },
] as const;

function changeBackground(changes: Partial<Background>): void {
  change({ background: { ...settings.peek().background, ...changes } });
}

async function choosePicture(): Promise<void> {
  const [file] = await pickFiles("image/png,image/jpeg,image/webp");
  if (!file) {
    return;
  }
  const decoded = await createImageBitmap(file).catch(() => undefined);
  if (!decoded) {
    notify(`${file.name} can't be read as a picture; choose a PNG, JPEG or WebP file`, "error");
    return;
  }
  decoded.close();
  await link.postBackground(file);
  changeBackground({ kind: "picture", picture: Date.now() });
}

function frame(shot: Shot): void {
  const rig = character.peek()?.rig;
  change({ framing: rig && framingOf(rig, shot, settings.peek().size) });
}

export function SceneBar() {
  const { kind, color, picture } = settings.value.background;
  const pick = () => choosePicture().catch(reportError);
  return (
    <div class="scene-bar">
      <Segmented
        label="Background"
        value={kind}
        choices={KINDS}
        onChange={(to) => (to === "picture" && !picture ? pick() : changeBackground({ kind: to }))}
      />
      {kind === "color" && (
        <input
          type="color"
          class="input"
          aria-label="Background colour"
          value={color}
          onInput={(event) => changeBackground({ color: event.currentTarget.value })}
        />
      )}
      {kind === "picture" && <IconButton icon={ImagePlus} label="Another picture" onClick={pick} />}
      <span class="spacer" />
      <Button look="quiet" onClick={() => frame("bust")}>
        Bust
      </Button>
      <Button look="quiet" onClick={() => frame("whole")}>
        Whole
      </Button>
      <Divider />
      <IconButton icon={ZoomOut} label="Zoom out" onClick={() => reframe(1 / ZOOM_STEP)} />
      <IconButton icon={ZoomIn} label="Zoom in" onClick={() => reframe(ZOOM_STEP)} />
    </div>
  );
}
