// Where the selected item stands, and how it starts.

import { Button, IconButton } from "@pliant/ui/buttons.tsx";
import { SelectField, TextField } from "@pliant/ui/fields.tsx";
import { Help, Row, Section } from "@pliant/ui/layout.tsx";
import { ExternalLink, Replace, X } from "lucide-preact";
import type { Point, SceneItem } from "../../core/document.ts";
import { editor, setter } from "../../core/editor.ts";
import { project } from "../../files/project.ts";
import { namedOptions, PlaceFields, PointField } from "../../widgets/fields.tsx";
import { NumberField } from "../../widgets/numbers.tsx";
import { bonesOfOthers } from "../dress/prop-panel.tsx";
import { type AimChoice, StartFields } from "../dress/start-fields.tsx";
import { HangingFields } from "./hanging-fields.tsx";
import { changeSource, chooseItem, isPicture, renameItem, rigOf, scene } from "./items.ts";

/** An item that hangs on another can aim only at the bones of that. */
function aimChoicesOf({ id, on }: SceneItem): AimChoice[] {
  if (!on) {
    return bonesOfOthers(editor.character.value, id);
  }
  const bones = namedOptions(rigOf(on)?.bones ?? []);
  return bones.map(({ value, label }) => ({ at: on, bone: value, label: `${on}: ${label}` }));
}

export function ItemPanel({ item }: { item: SceneItem }) {
  const { id, source } = item;
  const { items, layers } = scene.value;
  const path = ["items", items.indexOf(item)] as const;
  const set = setter("Change item", path);
  const rig = rigOf(id);
  const setAnchor = (anchor: Point) => editor.apply("Move anchor", "anchor_item", { id, anchor });
  const close = (
    <IconButton
      icon={X}
      label="Back to the scene's settings"
      onClick={() => chooseItem(undefined)}
    />
  );
  return (
    <>
      <Section title={isPicture(id) ? "Picture" : "Character"} actions={close}>
        <TextField label="Name" value={id} onChange={(to) => renameItem(id, to)} />
        <Help>From {source}</Help>
        <Row>
          {!isPicture(id) && (
            <Button
              icon={ExternalLink}
              title="Opens it in another tab. Saving it there updates every instance here."
              onClick={() => project.openSourceInTab(source)}
            >
              Edit
            </Button>
          )}
          <Button icon={Replace} onClick={() => changeSource(id)}>
            Replace…
          </Button>
        </Row>
      </Section>
      <Section title="Place">
        <HangingFields item={item} />
        {!item.skin && (
          <>
            <PlaceFields
              place={item}
              onChange={(values, live) =>
                editor.apply("Move item", "set", { path, values }, { live })
              }
            />
            <PointField label="Anchor" value={item.anchor} step={0.05} onChange={setAnchor} />
          </>
        )}
        <SelectField
          label="Layer"
          value={item.layer}
          none="None"
          options={layers.map((layer) => layer.id)}
          onChange={set("layer")}
        />
        <NumberField label="Z in layer" value={item.z} onChange={set("z")} />
      </Section>
      {rig && <StartFields start={item} aimChoices={aimChoicesOf(item)} {...{ rig, set }} />}
    </>
  );
}
