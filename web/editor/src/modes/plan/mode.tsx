import { Button, Segmented } from "@pliant/ui/buttons.tsx";
import { Divider } from "@pliant/ui/layout.tsx";
import { MapPin, Paintbrush, ScanFace } from "lucide-preact";
import type { Mode } from "../../shell/mode.ts";
import { isToBePlaced, landmarkTool } from "./landmark-tool.ts";
import { frameFace, PlanLists } from "./lists.tsx";
import { maskTool, resizeBrush } from "./mask-tool.ts";
import { FEATURES, plan, step, subject, tried } from "./plan.ts";
import { hasPlanEdits, rebuild } from "./rebuild.tsx";
import { forgetSubject, PlanSettings } from "./settings.tsx";
import "./plan.css";

const STEPS = [
  { value: "landmarks", label: "Landmarks", icon: MapPin },
  { value: "masks", label: "Masks", icon: Paintbrush },
] as const;

function Toolbar() {
  const shown = plan.value;
  if (!shown) {
    return null;
  }
  const choose = (chosen: typeof step.value) => {
    step.value = chosen;
    tried.value = {};
  };
  return (
    <>
      <Segmented label="Edit" value={step.value} choices={STEPS} onChange={choose} />
      {shown.landmarks.chin && (
        <>
          <Divider />
          <Button look="quiet" icon={ScanFace} onClick={() => frameFace(shown)}>
            Zoom to the face
          </Button>
        </>
      )}
    </>
  );
}

function hint(): string {
  const shown = plan.value;
  if (!shown) {
    return "There is no plan to correct. Go on to Parts or Bones.";
  }
  if (step.value === "masks") {
    return "Paint each area as the part that is in front there, and then rebuild. Shift erases.";
  }
  if (isToBePlaced(shown)) {
    return FEATURES.includes(subject.value ?? "")
      ? "Drag from one of its corners to the other."
      : "Click where it belongs.";
  }
  if (hasPlanEdits.value) {
    return "Rebuild to see the corrections at work. Your edits in the other modes are kept.";
  }
  return shown.doubtful?.length
    ? "Check the red landmarks, and drag any that are wrong. Left and right are the picture's."
    : "Press Space to see it move. If an eye or a joint is off, drag its landmarks and rebuild.";
}

export const planMode: Mode = {
  title: "Plan",
  icon: ScanFace,
  hint,
  isIdle: () => plan.value === undefined,
  view: () => ({ constraints: false, controls: tried.value }),
  tool() {
    const shown = plan.value;
    return !shown ? {} : step.value === "masks" ? maskTool : landmarkTool(shown);
  },
  shortcuts: [
    { keys: ["Ctrl+Enter"], does: "Rebuild", run: rebuild },
    { keys: ["Delete", "Backspace"], does: "Forget the landmark", run: forgetSubject },
    { keys: ["["], does: "Smaller brush", run: () => resizeBrush(1 / 1.25) },
    { keys: ["]"], does: "Larger brush", run: () => resizeBrush(1.25) },
    { keys: ["Shift+drag"], does: "Leave an area to the planner" },
    { keys: ["Ctrl+click"], does: "Pick the part to paint" },
  ],
  Left: PlanLists,
  Right: PlanSettings,
  Toolbar,
};
