// The viewport's own buttons, along its lower edge.

import { Button, IconButton } from "@pliant/ui/buttons.tsx";
import { Bone, CircleDot, Crosshair, Maximize, Pause, Play } from "lucide-preact";
import { playing, togglePlaying } from "../core/playback.ts";
import { camera, frameAll, zoomBy } from "../viewport/camera.ts";
import { marks } from "../viewport/skeleton.ts";
import { mode, toggleMark } from "./stage.ts";

const MARKS = [
  { mark: "joints", icon: CircleDot, label: "Show joints (J)" },
  { mark: "bones", icon: Bone, label: "Show bones (B)" },
  { mark: "pivots", icon: Crosshair, label: "Show pivots (P)" },
] as const;

export function ViewBar() {
  const { zoom } = camera.value;
  return (
    <div class="floating view-bar">
      {!mode.value.ownsPlayback && (
        <IconButton
          icon={playing.value ? Pause : Play}
          label={playing.value ? "Stop (Space)" : "See it move (Space)"}
          onClick={togglePlaying}
        />
      )}
      {MARKS.map(({ mark, icon, label }) => (
        <IconButton
          key={mark}
          icon={icon}
          label={label}
          pressed={marks.value[mark]}
          onClick={() => toggleMark(mark)}
        />
      ))}
      <IconButton icon={Maximize} label="Fit the view (F)" onClick={frameAll} />
      <Button look="quiet" title="Show at its true size" onClick={() => zoomBy(1 / zoom)}>
        {Math.round(zoom * 100)}%
      </Button>
    </div>
  );
}
