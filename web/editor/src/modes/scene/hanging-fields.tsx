// Which other item an item hangs on, and how.

import { Checkbox, type Option, SelectField } from "@pliant/ui/fields.tsx";
import { Help } from "@pliant/ui/layout.tsx";
import type { SceneItem } from "../../core/document.ts";
import { editor } from "../../core/editor.ts";
import { namedOptions } from "../../widgets/fields.tsx";
import { chainOf, isPicture, rigOf, scene } from "./items.ts";

/** What is chosen shows even if it is gone, so that it can be dropped. */
function withChosen(options: { value: string; label: string }[], chosen: string): Option<string>[] {
  const isGone = chosen !== "" && !options.some(({ value }) => value === chosen);
  return isGone ? [...options, { value: chosen, label: `${chosen} (gone)` }] : options;
}

export function HangingFields({ item: { id, on, bone, skin } }: { item: SceneItem }) {
  const hang = (hanging: Partial<Pick<SceneItem, "on" | "bone" | "skin">>) => {
    editor.apply("Hang item", "hang_item", { id, on, ...hanging });
  };
  const hosts = scene.value.items
    .filter((other) => other.id === on || !chainOf(other.id).includes(id))
    .map((other) => ({ value: other.id, label: other.id }));
  const hasBones = on !== "" && !isPicture(on);
  return (
    <>
      <SelectField
        label="Hangs on"
        value={on}
        none="Nothing"
        options={withChosen(hosts, on)}
        onChange={(on) => hang({ on, skin })}
      />
      {!skin && (hasBones || bone) && (
        <SelectField
          label="Bone"
          value={bone}
          none="None"
          options={withChosen(namedOptions(rigOf(on)?.bones ?? []), bone)}
          onChange={(bone) => hang({ bone })}
        />
      )}
      {(skin || (hasBones && !isPicture(id))) && (
        <Checkbox label="As its skin" value={skin} onChange={(skin) => hang({ skin })} />
      )}
      {skin && <Help>Its bones follow those of the same names in {on}.</Help>}
    </>
  );
}
