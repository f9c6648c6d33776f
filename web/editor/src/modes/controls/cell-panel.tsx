// What the open cell changes, as numbers.

import { Button, IconButton } from "@pliant/ui/buttons.tsx";
import { SelectField, wordOption } from "@pliant/ui/fields.tsx";
import { labelOf } from "@pliant/ui/labels.ts";
import { Help, Row, Section } from "@pliant/ui/layout.tsx";
import { Eraser, FlipVertical2, Repeat2, X } from "lucide-preact";
import { type Channel, type Delta, type Grid, nameOf, type Property } from "../../core/document.ts";
import { editor } from "../../core/editor.ts";
import { idsOf, select, selected } from "../../core/selection.ts";
import { NumberInput } from "../../widgets/numbers.tsx";
import type { Cell } from "./commands.ts";
import { nameOfCell } from "./pad.tsx";
import { cellPose, editCell, stopsOfCell, writeCell } from "./state.ts";

const OF_BONES = ["x", "y", "rotation", "scale_x", "scale_y", "shear_x", "shear_y"] as const;
const OF_PARTS = ["opacity", "depth", "red", "green", "blue"] as const;

/** A delta on these multiplies, so 1 changes nothing. */
const FACTORS: readonly Property[] = ["scale_x", "scale_y", "opacity", "red", "green", "blue"];

function nameOfTarget({ target, property }: Channel): string {
  const { bones, parts } = editor.character.value;
  const isOf = (properties: readonly Property[]) => properties.includes(property);
  const things = isOf(OF_BONES) ? bones : isOf(OF_PARTS) ? parts : [];
  const thing = things.find(({ id }) => id === target);
  return thing ? nameOf(thing) : target;
}

function addChange(target: string, property: Property): void {
  const pose = cellPose.peek();
  if (!pose.some((delta) => delta.target === target && delta.property === property)) {
    writeCell([...pose, { target, property, value: FACTORS.includes(property) ? 1 : 0 }]);
  }
}

function Change({ delta, index }: { delta: Delta; index: number }) {
  const { property } = delta;
  const target = nameOfTarget(delta);
  const label = `${target} ${property}`;
  const isFine = property === "weight" || FACTORS.includes(property);
  return (
    <>
      <span class="what" title={label}>
        {target} <small>{property}</small>
      </span>
      <NumberInput
        label={label}
        value={Number(delta.value)}
        step={isFine ? 0.05 : 1}
        onChange={(value) => writeCell(cellPose.peek().with(index, { ...delta, value }))}
      />
      <IconButton
        icon={X}
        label={`Remove ${label}`}
        onClick={() => writeCell(cellPose.peek().toSpliced(index, 1))}
      />
    </>
  );
}

function AddChange({ kind }: { kind: "bone" | "part" }) {
  const target = selected(kind) ?? "";
  const things = editor.character.value[`${kind}s`];
  return (
    <>
      <SelectField
        label={labelOf(kind)}
        value={target}
        none="Choose…"
        options={things.map((thing) => ({ value: thing.id, label: nameOf(thing) }))}
        onChange={(id) => select(kind, id)}
      />
      {target && (
        <SelectField<Property | "">
          label={`Its ${kind === "bone" ? "move" : "look"}`}
          value=""
          none="Add…"
          options={(kind === "bone" ? OF_BONES : OF_PARTS).map(wordOption<Property>)}
          onChange={(property) => property && addChange(target, property)}
        />
      )}
    </>
  );
}

export function CellPanel({ grid, cell }: { grid: Grid; cell: Cell }) {
  const pose = cellPose.value;
  const isMiddle = stopsOfCell(grid, cell.cell).map(
    (stop, axis) => 2 * stop + 1 === grid.axes[axis]?.stops.length,
  );
  return (
    <>
      <Section title={nameOfCell(grid, cell.cell)}>
        <Row>
          <Button
            icon={FlipVertical2}
            title="Become the mirror image of the cell across the pad"
            disabled={isMiddle[0]}
            onClick={() => editor.apply("Mirror cell", "mirror_cell", cell)}
          >
            Mirror
          </Button>
          <Button
            icon={Repeat2}
            title="Do the opposite of the cell at the other end"
            disabled={isMiddle.every(Boolean)}
            onClick={() => editor.apply("Reverse cell", "reverse_cell", cell)}
          >
            Reverse
          </Button>
        </Row>
        <Row>
          <Button
            icon={Eraser}
            title="Make this cell change nothing"
            disabled={pose.length === 0}
            onClick={() => editor.apply("Reset cell", "reset_cell", cell)}
          >
            Reset
          </Button>
          <Button look="primary" onClick={() => editCell(undefined)}>
            Done
          </Button>
        </Row>
      </Section>
      <Section title="Changes" grows>
        {pose.length === 0 && <Help>This cell changes nothing yet.</Help>}
        <div class="changes">
          {pose.map((delta, index) => (
            <Change key={`${delta.property} ${delta.target}`} delta={delta} index={index} />
          ))}
        </div>
      </Section>
      <Section title="Add a change">
        <AddChange kind="bone" />
        <AddChange kind="part" />
        <SelectField
          label="Deform"
          value=""
          none="Add…"
          options={idsOf(editor.character.value, "deform")}
          onChange={(id) => addChange(id, "weight")}
        />
      </Section>
    </>
  );
}
