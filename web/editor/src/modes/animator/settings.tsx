// The settings of what is selected in the animator.

import { Button, IconButton, Segmented } from "@pliant/ui/buttons.tsx";
import { Checkbox, Select, SelectField, TextField, wordOption } from "@pliant/ui/fields.tsx";
import { Help, Row, Section } from "@pliant/ui/layout.tsx";
import { Trash2, X } from "lucide-preact";
import { type Blend, type Layer, nameOf, type Parameter, type State } from "../../core/document.ts";
import { editor, setter } from "../../core/editor.ts";
import { idsOf, renameThing } from "../../core/selection.ts";
import { NumberField, Slider } from "../../widgets/numbers.tsx";
import { toggleInMask } from "./mask.ts";
import {
  blend,
  layer,
  layerPath,
  parameter,
  pointIndex,
  removeFocused,
  state,
  transition,
} from "./state.ts";
import { TransitionSettings } from "./transition.tsx";

function LayerSettings({ of }: { of: Layer }) {
  const set = setter("Change layer", layerPath());
  const bones = editor.character.value.bones.map((bone) => ({
    value: bone.id,
    label: nameOf(bone),
  }));
  const masked = bones.filter(({ value }) => of.bones.includes(value));
  return (
    <>
      <Section title={`Layer: ${of.id}`}>
        <Slider label="Weight" min={0} max={1} value={of.weight} onChange={set("weight")} />
        <Checkbox label="Add to the layers below" value={of.additive} onChange={set("additive")} />
      </Section>
      <Section title="Mask">
        <Help>
          {masked.length > 0
            ? "It moves only these bones, and those that hang on them."
            : "It moves all bones. Add one to keep the layer to that and those that hang on it."}
        </Help>
        {masked.map(({ value, label }) => (
          <Row key={value}>
            <span class="masked">{label}</span>
            <IconButton
              icon={X}
              label={`Take ${label} out of the mask`}
              onClick={() => toggleInMask(value)}
            />
          </Row>
        ))}
        <Select
          label="Add a bone to the mask"
          none="Add a bone…"
          value=""
          options={bones.filter((bone) => !masked.includes(bone))}
          onChange={toggleInMask}
        />
      </Section>
    </>
  );
}

function StateSettings({ of, index }: { of: State; index: number }) {
  const set = setter("Change state", layerPath("states", index));
  const startHere = () =>
    editor.apply("Change first state", "reorder", {
      path: layerPath("states"),
      from: index,
      to: 0,
    });
  const remove = <IconButton icon={Trash2} label="Remove state (Delete)" onClick={removeFocused} />;
  return (
    <Section title="State" actions={remove}>
      <TextField
        label="Name"
        value={of.id}
        onChange={(name) => renameThing("state", of.id, name)}
      />
      <SelectField
        label="Plays"
        none="Nothing"
        value={of.clip}
        options={idsOf(editor.character.value, "clip")}
        onChange={set("clip")}
      />
      <NumberField label="Speed" unit="×" step={0.01} value={of.speed} onChange={set("speed")} />
      <Row>
        <Button disabled={index === 0} onClick={startHere}>
          Start here
        </Button>
        <Button onClick={() => editor.direct("enter_state", { id: of.id })}>Enter it now</Button>
      </Row>
    </Section>
  );
}

function ParameterSettings({ of }: { of: Parameter }) {
  const set = setter("Change parameter", [
    "parameters",
    editor.character.value.parameters.indexOf(of),
  ]);
  return (
    <Section title="Parameter">
      <TextField
        label="Name"
        value={of.id}
        onChange={(name) => renameThing("parameter", of.id, name)}
      />
      <Segmented
        label="Type"
        value={of.type}
        choices={["number", "flag", "trigger"].map(wordOption)}
        onChange={set("type")}
      />
      {of.type === "number" && (
        <NumberField label="At first" step={0.1} value={of.value} onChange={set("value")} />
      )}
      {of.type === "flag" && (
        <Checkbox
          label="Set at first"
          value={of.value !== 0}
          onChange={(isSet) => set("value")(isSet ? 1 : 0)}
        />
      )}
      {of.type === "trigger" && <Help>A trigger stays set until a transition takes it.</Help>}
    </Section>
  );
}

function BlendSettings({ of }: { of: Blend }) {
  const { blends, parameters, clips } = editor.character.value;
  const path = ["blends", blends.indexOf(of)] as const;
  const numbers = parameters.filter(({ type }) => type !== "trigger").map(({ id }) => id);
  const index = pointIndex.value;
  const point = of.points[index];
  const move = (x: number, y: number, live: boolean) =>
    editor.apply(
      "Move point",
      "move_blend_point",
      { blend: of.name, point: index, to: [x, y] },
      { live },
    );
  const remove = (
    <IconButton
      icon={Trash2}
      label="Remove point (Delete)"
      disabled={of.points.length < 2}
      onClick={removeFocused}
    />
  );
  return (
    <>
      <Section title={`Blend: ${of.name}`}>
        <SelectField
          label="Across"
          value={of.x}
          options={numbers}
          onChange={setter("Change blend", path)("x")}
        />
        <SelectField
          label="Up"
          none="None"
          value={of.y}
          options={numbers.filter((id) => id !== of.x || id === of.y)}
          onChange={(id) =>
            editor.apply("Change blend", "set_blend_y", { blend: of.name, parameter: id })
          }
        />
      </Section>
      {point && (
        <Section title="Point" actions={remove}>
          <SelectField
            label="Clip"
            value={point.clip}
            options={clips.map(({ name }) => name)}
            onChange={setter("Change point", [...path, "points", index])("clip")}
          />
          <NumberField
            label={of.x}
            step={0.01}
            value={point.x}
            onChange={(x, live) => move(x, point.y, live)}
          />
          {of.y && (
            <NumberField
              label={of.y}
              step={0.01}
              value={point.y}
              onChange={(y, live) => move(point.x, y, live)}
            />
          )}
        </Section>
      )}
    </>
  );
}

export function Settings() {
  const own = layer.value;
  if (parameter.value) {
    return <ParameterSettings of={parameter.value} />;
  }
  if (blend.value) {
    return <BlendSettings of={blend.value} />;
  }
  if (!own) {
    return (
      <Help>
        The animator chooses and mixes clips in a game, by the parameters that the game sets.
      </Help>
    );
  }
  if (state.value) {
    return <StateSettings of={state.value} index={own.states.indexOf(state.value)} />;
  }
  return transition.value ? (
    <TransitionSettings of={transition.value} layer={own} />
  ) : (
    <LayerSettings of={own} />
  );
}
