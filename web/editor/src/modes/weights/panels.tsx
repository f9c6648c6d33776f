import { Button, Segmented } from "@pliant/ui/buttons.tsx";
import { SelectField } from "@pliant/ui/fields.tsx";
import { Divider, Help, Row, Section } from "@pliant/ui/layout.tsx";
import { Brush, Hand, SquareDashedMousePointer, WandSparkles } from "lucide-preact";
import { useRef } from "preact/hooks";
import { nameOf } from "../../core/document.ts";
import { editor } from "../../core/editor.ts";
import { selected } from "../../core/selection.ts";
import { Slider } from "../../widgets/numbers.tsx";
import { chosenVertices, meshIndex, partMeshes } from "../skin/chosen.ts";
import { BindPoseButton, BrushSettings, MeshChoice, TrialSettings } from "../skin/panels.tsx";
import { HEAT_GRADIENT } from "./heat.ts";
import { source, strength, ticked, tool } from "./state.ts";
import "./weights.css";

const TOOLS = [
  { value: "brush", label: "Brush", icon: Brush, title: "Paint the selected bone's weight (W)" },
  {
    value: "select",
    label: "Select",
    icon: SquareDashedMousePointer,
    title: "Select vertices, and type their weights (V)",
  },
  { value: "pose", label: "Try Pose", icon: Hand, title: "Bend the rig for a look (T)" },
] as const;

const SOURCES = [
  { value: "nearby", label: "Bones on the part" },
  { value: "same", label: "Bones it has now" },
  { value: "ticked", label: "Ticked bones" },
] as const;

function boneName(id: string): string {
  return nameOf(editor.character.value.bones.find((bone) => bone.id === id) ?? { id, name: "" });
}

export function WeightTools() {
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

function chosenBones() {
  const { bones } = editor.character.peek();
  return source.peek() === "ticked"
    ? { bones: bones.map(({ id }) => id).filter((id) => ticked.peek().has(id)) }
    : { same_bones: source.peek() === "same" };
}

function Computing() {
  const bone = selected("bone");
  const part = editor.character.value.parts.find(({ id }) => id === selected("part"));
  const meshes = part && partMeshes.value;
  const compute = (label: string, method: "shape" | "distance") => () =>
    editor.apply(label, "compute_weights", { meshes, method, ...chosenBones() });
  const bind = () =>
    editor.apply("Bind part to bone", "compute_weights", {
      meshes,
      method: "distance",
      bones: [bone ?? ""],
    });
  return (
    <Section title={part ? `Weigh ${nameOf(part)}` : "Weigh all parts"}>
      <MeshChoice />
      <SelectField
        label="From"
        value={source.value}
        options={SOURCES}
        onChange={(value) => (source.value = value)}
      />
      <Row>
        <Button
          look="primary"
          icon={WandSparkles}
          title="Weights spread through the shape, and never across a gap"
          onClick={compute("Automatic weights", "shape")}
        >
          Automatic
        </Button>
        <Button
          title="Each vertex follows the nearest bones"
          onClick={compute("Weights by distance", "distance")}
        >
          By distance
        </Button>
      </Row>
      <Button
        title="For a piece that doesn't bend"
        disabled={!part || bone === undefined}
        onClick={bind}
      >
        Whole part to the selected bone
      </Button>
    </Section>
  );
}

/** The selected bone has a row too, so that it can be given a weight. */
function VertexWeights({ mesh }: { mesh: number }) {
  const vertices = chosenVertices.value;
  const chosen = selected("bone");
  const lastChanged = useRef("");
  const weights = editor.ask("weights", { mesh, vertices });
  const rows = editor.character.value.bones.flatMap(({ id }) => {
    const weight = weights.find(({ bone }) => bone === id)?.weight;
    // A slider that is dragged to nothing must not vanish under the pointer.
    const isListed = id === chosen || (editor.isLive && id === lastChanged.current);
    return weight !== undefined || isListed ? [{ bone: id, weight: weight ?? 0 }] : [];
  });
  const set = (bone: string) => (weight: number, live: boolean) => {
    lastChanged.current = bone;
    editor.apply(
      "Set weight",
      "set_weight",
      { mesh, vertices, bone, weight },
      { live, restart: true },
    );
  };
  return (
    <>
      {rows.map(({ bone, weight }) => (
        <Slider
          key={bone}
          label={boneName(bone)}
          value={weight}
          min={0}
          max={1}
          step={0.01}
          onChange={set(bone)}
        />
      ))}
      <Help>
        {vertices.length > 1 && "These are averages. "}
        The other bones share the rest. Pick a bone to add it.
      </Help>
    </>
  );
}

function Selection() {
  const mesh = meshIndex.value;
  const count = chosenVertices.value.length;
  return (
    <Section title={count === 1 ? "1 vertex" : count ? `${count} vertices` : "Vertices"}>
      {mesh !== undefined && count > 0 ? (
        <VertexWeights mesh={mesh} />
      ) : (
        <Help>Select vertices of one part to type their weights.</Help>
      )}
    </Section>
  );
}

function Legend({ bone }: { bone: string }) {
  return (
    <Section title={`Weight of ${boneName(bone)}`}>
      <div class="heat-legend">
        0<span style={{ background: HEAT_GRADIENT }} />1
      </div>
    </Section>
  );
}

export function WeightSettings() {
  const bone = selected("bone");
  return (
    <>
      <Computing />
      {bone !== undefined && <Legend bone={bone} />}
      {tool.value === "brush" && (
        <Section title="Brush">
          <BrushSettings strength={strength} />
          <Help>Shift takes weight away, and Ctrl smooths.</Help>
        </Section>
      )}
      {tool.value === "select" && <Selection />}
      {tool.value === "pose" && <TrialSettings />}
    </>
  );
}
