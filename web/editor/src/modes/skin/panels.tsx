// The pieces of panels that Mesh, Weights and Deforms share.

import { Button, IconButton } from "@pliant/ui/buttons.tsx";
import { Checkbox, SelectField } from "@pliant/ui/fields.tsx";
import { Help, Section } from "@pliant/ui/layout.tsx";
import type { Signal } from "@preact/signals";
import { PersonStanding, ScanSearch } from "lucide-preact";
import { type Mesh, nameOf } from "../../core/document.ts";
import { editor } from "../../core/editor.ts";
import { select, selected } from "../../core/selection.ts";
import type { Shortcut } from "../../shell/mode.ts";
import { frame } from "../../viewport/camera.ts";
import { type Item, List } from "../../widgets/list.tsx";
import { Slider } from "../../widgets/numbers.tsx";
import { RADIUS_RANGE, radius } from "./brush.ts";
import { chooseMesh, geometryOf, meshIndex, partMeshes } from "./chosen.ts";
import { Surface } from "./surface.ts";
import { trialPose, usesConstraints } from "./trial.ts";

export function frameSurface(surface: Surface): void {
  const { left, top, right, bottom } = surface.bounds();
  const margin = 0.12 * Math.max(right - left, bottom - top, 1);
  if (left <= right) {
    frame({
      left: left - margin,
      top: top - margin,
      right: right + margin,
      bottom: bottom + margin,
    });
  }
}

function zoomToPart(): void {
  const index = meshIndex.peek();
  if (index !== undefined) {
    frameSurface(new Surface({ meshes: [index] }));
  }
}

export function zoomKey(zoom = zoomToPart): Shortcut {
  return { keys: ["Z"], does: "Zoom to the part", run: zoom };
}

interface PartListProps {
  /** It starts with a row that stands for all of them. */
  withAll?: boolean;
  /** By default, its count of vertices. */
  note?(meshes: Mesh[]): string;
  onZoom?(): void;
}

const vertexCount = ([mesh]: Mesh[]) => String((mesh && geometryOf(mesh)?.vertex_count) ?? "");

/** From front to back. */
export function PartList({ withAll, note = vertexCount, onZoom = zoomToPart }: PartListProps) {
  const { parts, meshes } = editor.character.value;
  const items: Item[] = parts.toReversed().map((part) => ({
    id: part.id,
    label: nameOf(part),
    extra: <small>{note(meshes.filter((mesh) => mesh.part === part.id))}</small>,
  }));
  const zoom = (
    <IconButton
      icon={ScanSearch}
      label="Zoom to the part (Z)"
      disabled={meshIndex.value === undefined}
      onClick={onZoom}
    />
  );
  return (
    <Section title="Parts" actions={zoom} grows>
      <List
        label="Parts"
        items={withAll && items.length > 0 ? [{ id: "", label: "All parts" }, ...items] : items}
        selected={selected("part") ?? ""}
        onSelect={(id) => select("part", id || undefined)}
        empty="There are no parts yet. Add some in Parts."
      />
    </Section>
  );
}

/** Only for a part that has several. */
export function MeshChoice() {
  const { meshes } = editor.character.value;
  const options = partMeshes.value.map((index) => {
    const { variant, outfit, extra } = meshes[index] as Mesh;
    const label = [variant, outfit && `in ${outfit}`, extra && "(extra)"].filter(Boolean).join(" ");
    return { value: String(index), label };
  });
  return options.length < 2 ? null : (
    <SelectField
      label="Mesh"
      value={String(meshIndex.value)}
      options={options}
      onChange={(index) => chooseMesh(Number(index))}
    />
  );
}

export function BrushSettings({ strength }: { strength: Signal<number> }) {
  return (
    <>
      <Slider
        label="Size"
        value={radius.value}
        {...RADIUS_RANGE}
        step={1}
        onChange={(value) => (radius.value = value)}
      />
      <Slider
        label="Strength"
        value={strength.value}
        min={0.01}
        max={1}
        step={0.01}
        onChange={(value) => (strength.value = value)}
      />
    </>
  );
}

export function BindPoseButton() {
  return (
    <Button
      look="quiet"
      icon={PersonStanding}
      title="Return from the pose that you tried (R)"
      disabled={trialPose.value.length === 0}
      onClick={() => (trialPose.value = [])}
    >
      Bind Pose
    </Button>
  );
}

export function TrialSettings() {
  return (
    <Section title="Try Pose">
      <Help>The pose is only for a look: it changes nothing, and is not saved.</Help>
      {editor.character.value.constraints.length > 0 && (
        <Checkbox
          label="Run the constraints"
          value={usesConstraints.value}
          onChange={(value) => (usesConstraints.value = value)}
        />
      )}
    </Section>
  );
}
