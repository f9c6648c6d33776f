// The selected part's settings, or else the canvas's.

import { IconButton } from "@pliant/ui/buttons.tsx";
import { SelectField, TextField, wordOption } from "@pliant/ui/fields.tsx";
import { Folded, Help, Section } from "@pliant/ui/layout.tsx";
import { Copy, FlipVertical2, ImageUp, Plus, Trash2 } from "lucide-preact";
import { nameOf, type Part } from "../../core/document.ts";
import { editor, setter } from "../../core/editor.ts";
import { List } from "../../widgets/list.tsx";
import { NumberField, Slider } from "../../widgets/numbers.tsx";
import { TintField } from "../../widgets/tint.tsx";
import { parentOptions } from "../bones/tree.ts";
import { duplicatePart, placePart, removePart, renamePart, showVariant } from "./actions.ts";
import { addVariants, replacePicture } from "./add-art.ts";
import type { PartLayout, Placing } from "./commands.ts";
import { chosenLayout, chosenPart, indexOfPart, variantsOf } from "./state.ts";

const BLENDS = (["normal", "additive", "multiply", "screen"] as const).map(wordOption);

function placer(label: string, part: string, key: keyof Placing, factor = 1) {
  return (value: number, live: boolean) => placePart(label, part, { [key]: value * factor }, live);
}

function Place({ layout }: { layout: PartLayout }) {
  const { id, pivot, rotation, scale } = layout;
  const flip = (
    <IconButton
      icon={FlipVertical2}
      label="Flip"
      onClick={() => placePart("Flip part", id, { scale_x: -scale[0] })}
    />
  );
  return (
    <Section title="Place" actions={flip}>
      <NumberField label="X" unit="px" value={pivot[0]} onChange={placer("Move part", id, "x")} />
      <NumberField label="Y" unit="px" value={pivot[1]} onChange={placer("Move part", id, "y")} />
      <NumberField
        label="Rotation"
        unit="°"
        value={rotation}
        onChange={placer("Turn part", id, "rotation")}
      />
      <NumberField
        label="Scale"
        unit="%"
        min={1}
        value={100 * scale[1]}
        onChange={placer("Scale part", id, "scale", 0.01)}
      />
    </Section>
  );
}

function PivotAndStretch({ layout }: { layout: PartLayout }) {
  const { id: part, pivot, scale } = layout;
  const movePivot = (axis: 0 | 1) => (value: number, live: boolean) => {
    const at = axis === 0 ? ([value, pivot[1]] as const) : ([pivot[0], value] as const);
    editor.apply("Move pivot", "set_pivot", { part, at }, { live });
  };
  return (
    <Folded title="Pivot and stretch">
      <NumberField label="Pivot X" unit="px" value={pivot[0]} onChange={movePivot(0)} />
      <NumberField label="Pivot Y" unit="px" value={pivot[1]} onChange={movePivot(1)} />
      <NumberField
        label="Scale X"
        unit="%"
        value={100 * scale[0]}
        onChange={placer("Stretch part", part, "scale_x", 0.01)}
      />
      <NumberField
        label="Scale Y"
        unit="%"
        min={1}
        value={100 * scale[1]}
        onChange={placer("Stretch part", part, "scale_y", 0.01)}
      />
    </Folded>
  );
}

function Look({ part }: { part: Part }) {
  const path = ["parts", indexOfPart(part.id)] as const;
  const set = setter("Change part", path);
  const setTint = ([red, green, blue]: number[], live: boolean) =>
    editor.apply("Tint part", "set", { path, values: { red, green, blue } }, { live });
  const others = editor.character.value.parts.filter(({ id }) => id !== part.id);
  return (
    <Section title="Look">
      <TintField label="Tint" value={[part.red, part.green, part.blue]} onChange={setTint} />
      <Slider label="Opacity" min={0} max={1} value={part.opacity} onChange={set("opacity")} />
      <SelectField label="Blend" value={part.blend} options={BLENDS} onChange={set("blend")} />
      <SelectField
        label="Clip to"
        none="Nothing"
        value={part.mask}
        options={others.map((other) => ({ value: other.id, label: nameOf(other) }))}
        onChange={set("mask")}
      />
    </Section>
  );
}

function Variants({ part: { id: part, variant: shown } }: { part: Part }) {
  const variants = variantsOf(part);
  const actions = (
    <>
      <IconButton icon={ImageUp} label="Replace art…" onClick={() => replacePicture(part)} />
      <IconButton icon={Plus} label="Add variant…" onClick={() => addVariants(part)} />
    </>
  );
  const remover = (variant: string) => (
    <IconButton
      icon={Trash2}
      label={`Remove variant ${variant}`}
      onClick={() => editor.apply("Remove variant", "remove_variant", { part, variant })}
    />
  );
  return (
    <Section title="Variants" actions={actions}>
      <List
        label="Variants"
        items={variants.map((id) => ({ id, extra: variants.length > 1 && remover(id) }))}
        selected={shown}
        onSelect={(variant) => showVariant(part, variant)}
        onRename={(variant, name) =>
          editor.apply("Rename variant", "rename_variant", { part, variant, name })
        }
      />
    </Section>
  );
}

function Canvas() {
  const { canvas } = editor.character.value;
  const set = setter("Change canvas", ["canvas"]);
  const field = (label: string, key: keyof typeof canvas, min?: number) => (
    <NumberField
      {...{ label, min }}
      unit="px"
      value={canvas[key]}
      onChange={(value, live) => set(key)(Math.round(value), live)}
    />
  );
  return (
    <Section title="Canvas">
      {field("Width", "width", 1)}
      {field("Height", "height", 1)}
      {field("Left", "x")}
      {field("Top", "y")}
      <Help>Select a part to see its settings.</Help>
    </Section>
  );
}

export function PartSettings() {
  const part = chosenPart.value;
  const layout = chosenLayout.value;
  if (!part) {
    return <Canvas />;
  }
  const actions = (
    <>
      <IconButton icon={Copy} label="Duplicate part" onClick={() => duplicatePart(part.id)} />
      <IconButton icon={Trash2} label="Remove part" onClick={() => removePart(part.id)} />
    </>
  );
  return (
    <>
      <Section title="Part" actions={actions}>
        <TextField
          label="Name"
          value={nameOf(part)}
          onChange={(name) => renamePart(part.id, name)}
        />
        {layout && (
          <SelectField
            label="Hangs on"
            none={layout.own_bone ? "Nothing" : undefined}
            value={layout.hangs_on}
            options={parentOptions(layout.own_bone)}
            onChange={(bone) => editor.apply("Hang part", "hang_part", { part: part.id, bone })}
          />
        )}
      </Section>
      {layout && <Place layout={layout} />}
      <Look part={part} />
      {layout && <Variants part={part} />}
      {layout && <PivotAndStretch layout={layout} />}
    </>
  );
}
