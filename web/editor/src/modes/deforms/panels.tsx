import { Button, IconButton, Segmented } from "@pliant/ui/buttons.tsx";
import { TextField } from "@pliant/ui/fields.tsx";
import { Divider, Help, Row, Section } from "@pliant/ui/layout.tsx";
import { Copy, Eraser, FlipVertical2, Hand, Move, Plus, Trash2, Waves } from "lucide-preact";
import type { Mesh } from "../../core/document.ts";
import { editor } from "../../core/editor.ts";
import { idsOf, removeThing, renameThing, selected } from "../../core/selection.ts";
import { List } from "../../widgets/list.tsx";
import { Slider } from "../../widgets/numbers.tsx";
import { brushedMeshes, geometryOf } from "../skin/chosen.ts";
import {
  BindPoseButton,
  BrushSettings,
  MeshChoice,
  PartList,
  TrialSettings,
} from "../skin/panels.tsx";
import { pushStrength } from "./push-tool.ts";
import { addShape, selectShape, shownWeight, tool } from "./state.ts";

const TOOLS = [
  { value: "push", label: "Push", icon: Move, title: "Push vertices (V)" },
  { value: "smooth", label: "Smooth", icon: Waves, title: "Even the shape out (Ctrl+drag)" },
  { value: "erase", label: "Erase", icon: Eraser, title: "Take the shape back (Shift+drag)" },
  { value: "pose", label: "Try Pose", icon: Hand, title: "Bend the rig for a look (T)" },
] as const;

export function DeformTools() {
  return (
    <>
      <Segmented
        label="Tool"
        value={tool.value}
        choices={TOOLS}
        onChange={(value) => (tool.value = value)}
      />
      <Divider />
      <BindPoseButton />
    </>
  );
}

export function DeformLists() {
  const deform = selected("deform");
  const isShaped = (mesh: Mesh) => geometryOf(mesh)?.deforms.some(({ id }) => id === deform);
  const actions = (
    <>
      <IconButton icon={Plus} label="Add a shape" onClick={addShape} />
      <IconButton
        icon={Trash2}
        label="Remove the shape"
        disabled={deform === undefined}
        onClick={() => deform && removeThing("deform", deform)}
      />
    </>
  );
  return (
    <>
      <Section title="Shapes" actions={actions} grows>
        <List
          label="Shapes"
          items={idsOf(editor.character.value, "deform").map((id) => ({ id }))}
          selected={deform}
          onSelect={selectShape}
          onRename={(id, to) => renameThing("deform", id, to)}
          empty="There are no shapes yet."
        />
      </Section>
      <PartList withAll note={(meshes) => (meshes.some(isShaped) ? "shaped" : "")} />
    </>
  );
}

function ShapeSettings({ deform }: { deform: string }) {
  const meshes = brushedMeshes();
  const copy = () => selectShape(editor.apply("Duplicate shape", "copy_deform", { deform }));
  return (
    <>
      <TextField label="Name" value={deform} onChange={(to) => renameThing("deform", deform, to)} />
      <Slider
        label="Weight"
        value={shownWeight.value}
        min={-1}
        max={2}
        step={0.01}
        onChange={(value) => (shownWeight.value = value)}
      />
      <Help>This weight is for a look. Key it in Animate, or tie it to a slider in Controls.</Help>
      <Row>
        <Button icon={Copy} onClick={copy}>
          Duplicate
        </Button>
        <Button
          icon={FlipVertical2}
          title="Swap the shape's left and right"
          onClick={() => editor.apply("Mirror shape", "mirror_deform", { deform })}
        >
          Mirror
        </Button>
      </Row>
      <Button onClick={() => editor.apply("Reset shape", "reset_deform", { deform, meshes })}>
        {meshes ? "Reset on this part" : "Reset on all parts"}
      </Button>
    </>
  );
}

export function DeformSettings() {
  const deform = selected("deform");
  return (
    <>
      <Section title="Shape">
        {deform === undefined ? (
          <Help>
            A shape is a way that meshes can bend without bones: a breath, a smile, a bulge.
          </Help>
        ) : (
          <ShapeSettings deform={deform} />
        )}
        <Button icon={Plus} look={deform === undefined ? "primary" : undefined} onClick={addShape}>
          New shape
        </Button>
      </Section>
      {tool.value === "pose" ? (
        <TrialSettings />
      ) : (
        <Section title="Brush">
          <MeshChoice />
          <BrushSettings strength={pushStrength} />
        </Section>
      )}
    </>
  );
}
