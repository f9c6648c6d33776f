// The parts, from the front to the back.

import { Button, IconButton } from "@pliant/ui/buttons.tsx";
import { Checkbox } from "@pliant/ui/fields.tsx";
import { Section } from "@pliant/ui/layout.tsx";
import { ArrowDown, ArrowUp, Eye, EyeOff, ImagePlus, Scissors, WandSparkles } from "lucide-preact";
import { nameOf } from "../../core/document.ts";
import { editor } from "../../core/editor.ts";
import { select, selected } from "../../core/selection.ts";
import { List } from "../../widgets/list.tsx";
import {
  bringForward,
  isShown,
  onChosenPart,
  putInOrder,
  renamePart,
  splitPart,
  suggestOrder,
  toggleShown,
} from "./actions.ts";
import { addParts, useDroppedArt } from "./add-art.ts";
import { indexOfPart, showsOrder } from "./state.ts";

export function PartList() {
  useDroppedArt();
  const { parts } = editor.character.value;
  const chosen = selected("part");
  const items = parts.map((part, index) => ({
    id: part.id,
    label: nameOf(part),
    faint: !isShown(part),
    extra: (
      <>
        <small>{index + 1}</small>
        <IconButton
          icon={isShown(part) ? Eye : EyeOff}
          label={`${isShown(part) ? "Hide" : "Show"} ${nameOf(part)}`}
          onClick={() => toggleShown(part.id)}
        />
      </>
    ),
  }));
  const toSplit = chosen ?? (parts.length === 1 ? parts[0]?.id : undefined);
  const arrows = (
    <>
      <IconButton
        icon={ArrowUp}
        label="Bring forward"
        disabled={!chosen}
        onClick={onChosenPart((part) => bringForward(part, 1))}
      />
      <IconButton
        icon={ArrowDown}
        label="Send backward"
        disabled={!chosen}
        onClick={onChosenPart((part) => bringForward(part, -1))}
      />
    </>
  );
  return (
    <>
      <Section title="Art">
        <Button
          icon={Scissors}
          look={parts.length === 1 ? "primary" : undefined}
          title="Makes a part of each separate piece of the selected part"
          disabled={toSplit === undefined}
          onClick={() => toSplit && splitPart(toSplit)}
        >
          Split by transparency
        </Button>
        <Button icon={ImagePlus} title="Or drop pictures on the canvas" onClick={addParts}>
          Add art…
        </Button>
      </Section>
      <Section title="Front to back" actions={arrows} grows>
        <List
          label="Parts"
          items={items.toReversed()}
          selected={chosen}
          onSelect={(id) => select("part", id)}
          onRename={renamePart}
          onDrop={(id, onto) => putInOrder(id, indexOfPart(onto))}
          empty="No parts yet. Add art, or drop pictures on the canvas."
        />
      </Section>
      <Section title="Draw order">
        <Checkbox
          label="Show on the picture"
          value={showsOrder.value}
          onChange={(value) => (showsOrder.value = value)}
        />
        <Button
          icon={WandSparkles}
          title="Puts far limbs behind, near ones in front, and brings out hidden parts"
          disabled={parts.length < 2}
          onClick={suggestOrder}
        >
          Suggest an order
        </Button>
      </Section>
    </>
  );
}
