import { Button, Segmented } from "@pliant/ui/buttons.tsx";
import { Checkbox, SelectField, wordOption } from "@pliant/ui/fields.tsx";
import { labelOf } from "@pliant/ui/labels.ts";
import { Help, Row, Section } from "@pliant/ui/layout.tsx";
import {
  CirclePlus,
  Grid3x3,
  Image,
  MousePointer2,
  Pentagon,
  Slash,
  Triangle,
} from "lucide-preact";
import { nameOf, type Point } from "../../core/document.ts";
import { editor } from "../../core/editor.ts";
import { selected } from "../../core/selection.ts";
import { plus, times } from "../../viewport/points.ts";
import { NumberField, Slider } from "../../widgets/numbers.tsx";
import {
  chosenGeometry,
  chosenMesh,
  chosenVertices,
  geometryOf,
  meshIndex,
} from "../skin/chosen.ts";
import type { Remeshing } from "../skin/commands.ts";
import { MeshChoice, PartList } from "../skin/panels.tsx";
import { grabVertices } from "../skin/select-tool.ts";
import { finishSketch, startSketch } from "./sketch-tool.ts";
import {
  chooseTool,
  chosenArt,
  lineShape,
  possibleShapes,
  possibleTools,
  remeshing,
  showAs,
  sketch,
  stretches,
  surface,
  tool,
  zoomToMesh,
} from "./state.ts";
import { removeVertices, selecting } from "./vertex-tools.ts";

export const TOOLS = [
  { value: "move", label: "Move", icon: MousePointer2, key: "V", does: "Select and move vertices" },
  { value: "add", label: "Add", icon: CirclePlus, key: "A", does: "Add vertices" },
  { value: "edges", label: "Edges", icon: Slash, key: "E", does: "Flip and draw edges" },
  {
    value: "triangles",
    label: "Triangles",
    icon: Triangle,
    key: "T",
    does: "Add and remove triangles",
  },
  { value: "uvs", label: "UVs", icon: Image, key: "U", does: "Move vertices on the art" },
] as const;

export function MeshTools() {
  if (sketch.value) {
    return (
      <>
        <Button look="quiet" onClick={() => (sketch.value = undefined)}>
          Cancel
        </Button>
        <Button look="primary" onClick={finishSketch}>
          Finish the {sketch.value.kind}
        </Button>
      </>
    );
  }
  const choices = TOOLS.filter(({ value }) => possibleTools.value.includes(value)).map((each) => ({
    ...each,
    title: `${each.does} (${each.key})`,
  }));
  return meshIndex.value === undefined ? null : (
    <Segmented label="Tool" value={tool.value} choices={choices} onChange={chooseTool} />
  );
}

export function MeshLists() {
  const button = (kind: "mask" | "polygon" | "path", title: string) => (
    <Button
      title={title}
      pressed={sketch.value?.kind === kind}
      disabled={kind === "mask" && !chosenArt.value}
      onClick={() => startSketch(kind)}
    >
      {labelOf(kind)}
    </Button>
  );
  return (
    <>
      <PartList onZoom={zoomToMesh} />
      <Section title="Draw">
        <Row>
          {button("mask", "An outline that the selected part is clipped to")}
          {button("polygon", "An area that a game can test for hits")}
          {button("path", "A curve for bones to follow")}
        </Row>
      </Section>
    </>
  );
}

function Summary({ title }: { title: string }) {
  const { values, triangles, folded } = surface.value;
  const { meshes } = editor.character.value;
  const sharers = meshes.filter((mesh) => geometryOf(mesh) === chosenGeometry.value).length - 1;
  const part = chosenMesh.value?.part ?? "";
  return (
    <Section title={title}>
      <MeshChoice />
      {lineShape.value && (
        <SelectField
          label="Edit as"
          value={lineShape.value}
          options={possibleShapes.value.map(wordOption)}
          onChange={(shape) => showAs(part, shape)}
        />
      )}
      <Help>
        {values.length} vertices
        {triangles.length > 0 &&
          `, ${triangles.length / 3} ${triangles.length > 3 ? "triangles" : "triangle"}`}
        .{sharers === 1 && " One other mesh shares them, and changes too."}
        {sharers > 1 && ` ${sharers} other meshes share them, and change too.`}
        {folded.length > 0 && " Red triangles are folded over: move a corner back."}
      </Help>
    </Section>
  );
}

function Remesh({ mesh }: { mesh: number }) {
  const settings = remeshing.value;
  const set = (key: keyof typeof settings) => (value: number | boolean) => {
    remeshing.value = { ...settings, [key]: value };
  };
  const make = (pattern: Remeshing["pattern"]) => () =>
    editor.apply(`New ${pattern} mesh`, "remesh", { mesh, pattern, ...remeshing.peek() });
  return (
    <Section title="New mesh">
      <NumberField
        label="Cell size"
        unit="px"
        value={settings.cell}
        min={2}
        max={2000}
        onChange={set("cell")}
      />
      <Slider
        label="Detail"
        value={settings.detail}
        min={0}
        max={1}
        step={0.05}
        onChange={set("detail")}
      />
      <Checkbox
        label="Cover art that is cut off now"
        value={settings.all_art}
        onChange={set("all_art")}
      />
      <Row>
        <Button icon={Grid3x3} onClick={make("grid")}>
          Grid
        </Button>
        <Button icon={Pentagon} onClick={make("outline")}>
          Outline
        </Button>
      </Row>
      <Help>
        Smaller cells bend more smoothly and cost more. Detail is how closely an outline follows the
        art.
      </Help>
    </Section>
  );
}

/** Of several vertices, their middle. */
function Position() {
  const vertices = chosenVertices.value;
  const isOnArt = tool.value === "uvs";
  const sum = vertices.map((vertex) => surface.value.point(vertex)).reduce(plus);
  const origin: Point = (isOnArt ? chosenArt.value?.origin : undefined) ?? [0, 0];
  const field = (label: string, axis: 0 | 1) => {
    const value = times(sum, 1 / vertices.length)[axis] - origin[axis];
    const move = (to: number, live: boolean) =>
      grabVertices(selecting)(axis === 0 ? [to - value, 0] : [0, to - value], live);
    return <NumberField label={label} value={value} onChange={move} />;
  };
  return (
    <Row>
      {field(isOnArt ? "U" : "X", 0)}
      {field(isOnArt ? "V" : "Y", 1)}
    </Row>
  );
}

function Vertices({ mesh }: { mesh: number }) {
  const count = chosenVertices.value.length;
  return (
    <Section title={count === 1 ? "1 vertex" : count ? `${count} vertices` : "Vertices"}>
      {count > 0 && <Position />}
      {chosenArt.value && tool.value !== "uvs" && (
        <Checkbox
          label="Stretch the art when moving"
          value={stretches.value}
          onChange={(value) => (stretches.value = value)}
        />
      )}
      <Row>
        <Button disabled={count === 0} onClick={removeVertices}>
          Remove
        </Button>
        {tool.value === "uvs" ? (
          <Button
            title="Each vertex shows the pixel that lies under it"
            onClick={() => editor.apply("Reset UVs", "reset_uvs", { mesh })}
          >
            Reset UVs
          </Button>
        ) : (
          <Button
            title="Flip edges wherever that gives rounder triangles"
            disabled={lineShape.value !== undefined}
            onClick={() => editor.apply("Tidy edges", "relax_edges", { mesh })}
          >
            Tidy edges
          </Button>
        )}
      </Row>
    </Section>
  );
}

export function MeshSettings() {
  const part = editor.character.value.parts.find(({ id }) => id === selected("part"));
  const mesh = meshIndex.value;
  if (!part || mesh === undefined) {
    return (
      <Help>
        {part
          ? "This part has no mesh. Give it art in Parts."
          : "A mesh is the net of triangles that a part bends by. Pick a part to see its mesh."}
      </Help>
    );
  }
  return (
    <>
      <Summary title={nameOf(part)} />
      {!lineShape.value && <Remesh mesh={mesh} />}
      <Vertices mesh={mesh} />
    </>
  );
}
