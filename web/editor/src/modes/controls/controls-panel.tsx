// The sliders, a control's range, and automatic life.

import { Button, IconButton } from "@pliant/ui/buttons.tsx";
import { Checkbox, TextField } from "@pliant/ui/fields.tsx";
import { Folded, Help, Row, Section } from "@pliant/ui/layout.tsx";
import { notify } from "@pliant/ui/notices.ts";
import { Grid3x3, Plus, RotateCcw, SmilePlus, Trash2 } from "lucide-preact";
import { editor, setter } from "../../core/editor.ts";
import { addThing, removeThing, renameThing, select, selected } from "../../core/selection.ts";
import { NumberField, Slider } from "../../widgets/numbers.tsx";
import { CellPanel } from "./cell-panel.tsx";
import { addGrid, StopsPanel } from "./grids-panel.tsx";
import { ControlSliders } from "./sliders.tsx";
import { isAlive, moveSliders, openCell, shownGrid, sliders, valueOfControl } from "./state.ts";

export function resetSliders(): void {
  sliders.value = {};
}

function movedControls() {
  return editor.character.value.controls.flatMap(({ id, rest }) => {
    const value = valueOfControl(id);
    return value === rest ? [] : [{ target: id, property: "value", value }];
  });
}

function keepAsExpression(): void {
  const id = addThing("expression", "expression", { values: movedControls() });
  if (id) {
    notify(`the sliders are kept as “${id}”; name it in Dress`);
  }
}

function ControlSettings() {
  const { controls, grids } = editor.character.value;
  const index = controls.findIndex(({ id }) => id === selected("control"));
  const control = controls[index];
  if (!control) {
    return null;
  }
  const { id, min, max, rest } = control;
  const step = (max - min) / 100;
  const set = setter("Change control", ["controls", index]);
  const grid = grids.find(({ axes }) => axes.some((axis) => axis.control === id));
  return (
    <>
      <TextField label="Name" value={id} onChange={(to) => renameThing("control", id, to)} />
      <NumberField label="Least" value={min} step={step} onChange={set("min")} />
      <NumberField label="Most" value={max} step={step} onChange={set("max")} />
      <NumberField label="Rest" value={rest} {...{ min, max, step }} onChange={set("rest")} />
      <Row>
        <Button icon={Grid3x3} onClick={() => (grid ? select("grid", grid.id) : addGrid([id]))}>
          {grid ? "Show its grid" : "Give it a grid"}
        </Button>
        <IconButton
          icon={Trash2}
          label="Remove control, with its grids and keys"
          onClick={() => removeThing("control", id)}
        />
      </Row>
    </>
  );
}

function Life() {
  const { life } = editor.character.value;
  const set = setter("Change life", ["life"]);
  return (
    <Folded title="Automatic life">
      <Checkbox label="Preview" value={isAlive.value} onChange={(on) => (isAlive.value = on)} />
      <Slider
        label="Blinks"
        value={life.blinks}
        min={0}
        max={60}
        step={1}
        onChange={set("blinks")}
      />
      <Slider
        label="Breaths"
        value={life.breaths}
        min={0}
        max={60}
        step={1}
        onChange={set("breaths")}
      />
      <Slider label="Glance" value={life.glance} min={0} max={1} onChange={set("glance")} />
      <Slider label="Sway" value={life.sway} min={0} max={1} onChange={set("sway")} />
      <Help>Blinks and breaths are a minute. A slider that you moved holds its control still.</Help>
    </Folded>
  );
}

export function ControlsPanel() {
  const [grid, cell] = [shownGrid.value, openCell.value];
  if (grid && cell) {
    return <CellPanel grid={grid} cell={cell} />;
  }
  const actions = (
    <>
      <IconButton
        icon={RotateCcw}
        label="Reset the sliders (R)"
        disabled={Object.keys(sliders.value).length === 0}
        onClick={resetSliders}
      />
      <IconButton
        icon={SmilePlus}
        label="Keep as an expression"
        disabled={movedControls().length === 0}
        onClick={keepAsExpression}
      />
      <IconButton icon={Plus} label="New control" onClick={() => addThing("control", "control")} />
    </>
  );
  return (
    <>
      <Section title="Controls" actions={actions} grows>
        {editor.character.value.controls.length === 0 && (
          <Help>A control is a number that a game, a tracker or a clip sets, such as a smile.</Help>
        )}
        <ControlSliders
          values={sliders.value}
          onChange={({ id }, value) => moveSliders({ [id]: value })}
          selected={selected("control")}
          onSelect={(id) => select("control", id === selected("control") ? undefined : id)}
        >
          <ControlSettings />
        </ControlSliders>
      </Section>
      <StopsPanel />
      <Life />
    </>
  );
}
