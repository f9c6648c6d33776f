// The open thing's settings, or else those of the whole character.

import { IconButton } from "@pliant/ui/buttons.tsx";
import { Checkbox, ColorField, TextField } from "@pliant/ui/fields.tsx";
import { labelOf } from "@pliant/ui/labels.ts";
import { Help, Section } from "@pliant/ui/layout.tsx";
import { X } from "lucide-preact";
import { editor, setter } from "../../core/editor.ts";
import { renameThing } from "../../core/selection.ts";
import { NumberField } from "../../widgets/numbers.tsx";
import { AmbientSection } from "./ambient.tsx";
import { ExpressionPanel } from "./expression-panel.tsx";
import { OutfitPanel } from "./outfit-panel.tsx";
import { PropPanel } from "./prop-panel.tsx";
import { opened, openThing } from "./state.ts";

function OutlineSection() {
  const { width, color } = editor.character.value.outline;
  const set = setter("Change outline", ["outline"]);
  return (
    <Section title="Outline">
      <Help>A line around the whole character. A width of 0 is none.</Help>
      <NumberField
        label="Width"
        unit="px"
        value={width}
        min={0}
        step={0.5}
        onChange={set("width")}
      />
      <ColorField label="Colour" value={color} onChange={set("color")} />
    </Section>
  );
}

export function SettingsPanel() {
  if (!opened.value) {
    return (
      <>
        <OutlineSection />
        <AmbientSection />
      </>
    );
  }
  const { kind, id } = opened.value;
  const things = editor.character.value[`${kind}s`];
  const index = things.findIndex((each) => each.id === id);
  const thing = things[index] as (typeof things)[number];
  const close = (
    <IconButton
      icon={X}
      label="Back to the outline and sound"
      onClick={() => openThing(undefined)}
    />
  );
  return (
    <>
      <Section title={labelOf(kind)} actions={close}>
        <TextField label="Name" value={id} onChange={(to) => renameThing(kind, id, to)} />
        <TextField
          label="Group"
          value={thing.group}
          placeholder="One of each shows"
          onChange={setter("Change group", [`${kind}s`, index])("group")}
        />
        {kind !== "expression" && (
          <Checkbox
            label={kind === "outfit" ? "Worn at first" : "Attached at first"}
            value={"worn" in thing ? thing.worn : "attached" in thing && thing.attached}
            onChange={(on) => editor.apply(`Change ${kind}`, "start_with", { kind, id, on })}
          />
        )}
      </Section>
      {kind === "expression" && <ExpressionPanel index={index} />}
      {kind === "outfit" && <OutfitPanel id={id} />}
      {kind === "prop" && <PropPanel index={index} />}
    </>
  );
}
