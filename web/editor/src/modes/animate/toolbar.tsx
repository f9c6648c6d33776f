// Over the viewport: how a drag poses, changes of the whole pose, and onion skins.

import { Button, IconButton } from "@pliant/ui/buttons.tsx";
import { Divider } from "@pliant/ui/layout.tsx";
import {
  ArrowLeftRight,
  FlipVertical2,
  Layers2,
  MousePointer2,
  Move,
  PersonStanding,
  RotateCw,
  Scaling,
} from "lucide-preact";
import { NumberField } from "../../widgets/numbers.tsx";
import { changePose, resetPose } from "./actions.ts";
import { dragTool, onion, toggleOnion } from "./posing.ts";

export const DRAG_TOOLS = [
  { tool: "auto", key: "Q", icon: MousePointer2, does: "Turn by the bone, move by its joint" },
  { tool: "move", key: "W", icon: Move, does: "Only move" },
  { tool: "rotate", key: "E", icon: RotateCw, does: "Only turn" },
  { tool: "scale", key: "R", icon: Scaling, does: "Only scale" },
] as const;

function OnionFields() {
  const set = (key: "count" | "frames") => (value: number) => {
    onion.value = { ...onion.value, [key]: Math.round(value) };
  };
  const { count, frames } = onion.value;
  return (
    <span class="onion">
      <NumberField label="Skins" value={count} min={1} max={5} onChange={set("count")} />
      <NumberField label="Every" unit="f" value={frames} min={1} onChange={set("frames")} />
    </span>
  );
}

export function PosingToolbar() {
  return (
    <>
      {DRAG_TOOLS.map(({ tool, key, icon, does }) => (
        <IconButton
          key={tool}
          icon={icon}
          label={`${does} (${key})`}
          pressed={dragTool.value === tool}
          onClick={() => (dragTool.value = tool)}
        />
      ))}
      <Divider />
      <IconButton
        icon={FlipVertical2}
        label="Mirror the pose"
        onClick={() => changePose("mirror")}
      />
      <IconButton
        icon={ArrowLeftRight}
        label="Swap the near and far limbs"
        onClick={() => changePose("swap_sides")}
      />
      <IconButton icon={PersonStanding} label="Reset to the rest pose" onClick={resetPose} />
      <Divider />
      <Button
        look="quiet"
        icon={Layers2}
        title="Show the frames before and after (O)"
        pressed={onion.value.isOn}
        onClick={toggleOnion}
      >
        Onion skin
      </Button>
      {onion.value.isOn && <OnionFields />}
    </>
  );
}
