import { Button, type Choice, Segmented } from "@pliant/ui/buttons.tsx";
import { Checkbox } from "@pliant/ui/fields.tsx";
import { Divider } from "@pliant/ui/layout.tsx";
import { Crop, Crosshair, Link, Move } from "lucide-preact";
import { fitCanvas } from "./actions.ts";
import { carriesChildren, type PartTool, partTool } from "./state.ts";

const CHOICES: Choice<PartTool>[] = [
  { value: "move", label: "Move", icon: Move, title: "Move, turn and scale parts (V)" },
  { value: "pivot", label: "Pivot", icon: Crosshair, title: "Place what parts turn about (C)" },
  { value: "hang", label: "Hang", icon: Link, title: "Drag from a part to its parent (L)" },
];

export function PartToolbar() {
  return (
    <>
      <Segmented
        label="Tool"
        value={partTool.value}
        choices={CHOICES}
        onChange={(tool) => (partTool.value = tool)}
      />
      <Divider />
      <Checkbox
        label="Children follow"
        value={carriesChildren.value}
        onChange={(value) => (carriesChildren.value = value)}
      />
      <Divider />
      <Button
        look="quiet"
        icon={Crop}
        title="Around the parts, with room to move"
        onClick={fitCanvas}
      >
        Fit canvas
      </Button>
    </>
  );
}
