import { type Choice, Segmented } from "@pliant/ui/buttons.tsx";
import { Checkbox } from "@pliant/ui/fields.tsx";
import { Divider } from "@pliant/ui/layout.tsx";
import { MousePointer2, PersonStanding, Plus } from "lucide-preact";
import { type BoneTool, boneTool, childrenFollow } from "./state.ts";

const CHOICES: Choice<BoneTool>[] = [
  { value: "select", label: "Select", icon: MousePointer2, title: "Aim and move bones (V)" },
  { value: "new", label: "New", icon: Plus, title: "Drag out bones (N)" },
  { value: "pose", label: "Pose", icon: PersonStanding, title: "Pose, for a new rest pose (T)" },
];

export function BoneToolbar() {
  return (
    <>
      <Segmented
        label="Tool"
        value={boneTool.value}
        choices={CHOICES}
        onChange={(tool) => (boneTool.value = tool)}
      />
      <Divider />
      <Checkbox
        label="Children follow"
        value={childrenFollow.value || boneTool.value === "pose"}
        disabled={boneTool.value === "pose"}
        onChange={(value) => (childrenFollow.value = value)}
      />
    </>
  );
}
