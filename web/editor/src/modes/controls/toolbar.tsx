import { Segmented } from "@pliant/ui/buttons.tsx";
import { Divider } from "@pliant/ui/layout.tsx";
import { Bone, Brush } from "lucide-preact";
import { pushStrength } from "../deforms/push-tool.ts";
import { BrushSettings } from "../skin/panels.tsx";
import { cellTool, openCell } from "./state.ts";

export function Toolbar() {
  return openCell.value ? (
    <>
      <Segmented
        label="Tool"
        value={cellTool.value}
        choices={[
          { value: "pose", label: "Pose", icon: Bone, title: "Drag bones (T)" },
          { value: "push", label: "Push", icon: Brush, title: "Reshape the picture (V)" },
        ]}
        onChange={(tool) => (cellTool.value = tool)}
      />
      {cellTool.value === "push" && (
        <>
          <Divider />
          <BrushSettings strength={pushStrength} />
        </>
      )}
    </>
  ) : null;
}
