// The pad, the list of grids, and a grid's stops.

import { Button, IconButton } from "@pliant/ui/buttons.tsx";
import { Dialog, openDialog } from "@pliant/ui/dialog.tsx";
import { SelectField } from "@pliant/ui/fields.tsx";
import { Folded, Help, Section } from "@pliant/ui/layout.tsx";
import { Plus, Trash2, X } from "lucide-preact";
import { Fragment } from "preact";
import { useState } from "preact/hooks";
import type { Grid } from "../../core/document.ts";
import { editor } from "../../core/editor.ts";
import { idsOf, select, selected } from "../../core/selection.ts";
import { List } from "../../widgets/list.tsx";
import { formatNumber, NumberInput } from "../../widgets/numbers.tsx";
import { Pad } from "./pad.tsx";
import { editCell, isHeadGrid, shownGrid, valueOfControl } from "./state.ts";

const indexOfGrid = (id: string) => idsOf(editor.character.peek(), "grid").indexOf(id);

export function addGrid(controls: string[]): void {
  const id = editor.apply("Add grid", "add_grid", { controls });
  if (id !== undefined) {
    select("grid", id);
  }
}

function NewGridDialog({ close }: { close(controls?: string[]): void }) {
  const ids = idsOf(editor.character.value, "control");
  const [across, setAcross] = useState(selected("control") ?? ids[0] ?? "");
  const [up, setUp] = useState("");
  const add = (
    <Button look="primary" onClick={() => close(up && up !== across ? [across, up] : [across])}>
      Add
    </Button>
  );
  return (
    <Dialog title="New grid" actions={add} onClose={() => close()}>
      <div class="prose">
        <Help>A grid blends between poses as one or two controls move.</Help>
        <SelectField label="Across" value={across} options={ids} onChange={setAcross} />
        <SelectField
          label="Up"
          value={up}
          none="None"
          options={ids.filter((id) => id !== across)}
          onChange={setUp}
        />
      </div>
    </Dialog>
  );
}

async function askForGrid(): Promise<void> {
  const controls = await openDialog<string[]>((close) => <NewGridDialog close={close} />);
  if (controls) {
    addGrid(controls);
  }
}

function renameGrid(id: string, to: string): void {
  const path = ["grids", indexOfGrid(id)] as const;
  if (editor.apply("Rename grid", "set", { path, values: { id: to } }) !== undefined) {
    select("grid", to);
  }
}

function removeGrid({ id }: Grid): void {
  editor.apply("Remove grid", "erase", { path: ["grids"], index: indexOfGrid(id) });
}

export function GridsPanel() {
  const { grids, controls } = editor.character.value;
  const grid = shownGrid.value;
  const actions = (
    <>
      <IconButton icon={Plus} label="New grid" disabled={!controls.length} onClick={askForGrid} />
      <IconButton
        icon={Trash2}
        label="Remove grid"
        disabled={!grid}
        onClick={() => grid && removeGrid(grid)}
      />
    </>
  );
  const ways = ["across", "up", "by its slider", "by its slider"];
  return (
    <>
      {grid && (
        <Section title={isHeadGrid(grid) ? "Head directions" : `Cells of ${grid.id}`}>
          <Pad grid={grid} />
          <Help>{grid.axes.map(({ control }, axis) => `${control} ${ways[axis]}`).join(", ")}</Help>
        </Section>
      )}
      <Section title="Grids" actions={actions} grows>
        <List
          label="Grids"
          items={grids.map(({ id, axes }) => ({
            id,
            extra: <small>{axes.map(({ stops }) => stops.length).join(" × ")}</small>,
          }))}
          selected={grid?.id}
          onSelect={(id) => select("grid", id)}
          onRename={renameGrid}
          empty="A grid turns controls into movement. Add a control, and then a grid for it."
        />
      </Section>
    </>
  );
}

function AxisStops({ grid, axis }: { grid: Grid; axis: number }) {
  const { control, stops } = grid.axes[axis] as Grid["axes"][number];
  const now = valueOfControl(control);
  const move = (stop: number, value: number) => {
    const path = ["grids", indexOfGrid(grid.id), "axes", axis, "stops", stop] as const;
    editor.apply("Move stop", "put", { path, value });
  };
  const remove = (stop: number) => {
    editCell(undefined);
    editor.apply("Remove stop", "remove_stop", { grid: grid.id, axis, stop });
  };
  const add = () => {
    editCell(undefined);
    editor.apply("Add stop", "add_stop", { grid: grid.id, axis, value: now });
  };
  return (
    <>
      <Help>{control}</Help>
      <div class="stops">
        {stops.map((value, stop) => (
          <Fragment key={stop}>
            <NumberInput
              label={`Stop ${stop + 1} of ${control}`}
              value={value}
              step={0.1}
              onChange={(typed) => move(stop, typed)}
            />
            <IconButton
              icon={X}
              label={`Remove stop ${stop + 1} of ${control}`}
              disabled={stops.length <= 2}
              onClick={() => remove(stop)}
            />
          </Fragment>
        ))}
      </div>
      {!stops.includes(now) && (
        <Button icon={Plus} onClick={add}>
          Add a stop at {formatNumber(now)}
        </Button>
      )}
    </>
  );
}

export function StopsPanel() {
  const grid = shownGrid.value;
  return grid ? (
    <Folded title={`Stops of ${grid.id}`}>
      {grid.axes.map(({ control }, axis) => (
        <AxisStops key={control} grid={grid} axis={axis} />
      ))}
      <Help>To add a stop, slide its control to a value between two.</Help>
    </Folded>
  ) : null;
}
