// A scene's items and layers, the frontmost first.

import { IconButton } from "@pliant/ui/buttons.tsx";
import { Section } from "@pliant/ui/layout.tsx";
import { Image, Layers, PersonStanding, Plus, Trash2 } from "lucide-preact";
import { editor } from "../../core/editor.ts";
import { List } from "../../widgets/list.tsx";
import { NumberField } from "../../widgets/numbers.tsx";
import {
  addItem,
  chooseItem,
  chosen,
  chosenItem,
  isPicture,
  removeItem,
  renameItem,
  scene,
} from "./items.ts";

function Items() {
  const where = new Map(
    scene.value.items.map(({ id, layer, on }) => [id, on ? `on ${on}` : layer]),
  );
  const items = editor.ask("item_order", {}).map((id) => ({
    id,
    icon: isPicture(id) ? Image : PersonStanding,
    extra: <small>{where.get(id)}</small>,
  }));
  const actions = (
    <>
      <IconButton icon={Plus} label="Add a character or a picture" onClick={addItem} />
      <IconButton
        icon={Trash2}
        label="Remove item"
        disabled={!chosenItem.value}
        onClick={removeItem}
      />
    </>
  );
  return (
    <Section title="Items, front to back" actions={actions} grows>
      <List
        label="Items"
        items={items.reverse()}
        selected={chosenItem.value?.id}
        onSelect={chooseItem}
        onRename={renameItem}
        onDrop={(id, to) => editor.apply("Restack item", "restack_item", { id, to })}
        empty="Nothing stands here yet. Add a character or a picture."
      />
    </Section>
  );
}

function SceneLayers() {
  const { layers } = scene.value;
  const index = layers.findIndex(({ id }) => id === chosen.value.layer);
  const layer = layers[index];
  const choose = (id: string | undefined) => {
    chosen.value = { layer: id };
  };
  const rename = (id: string, to: string) => {
    if (editor.apply("Rename layer", "rename_scene_layer", { id, to }) !== undefined) {
      choose(to);
    }
  };
  const setZ = (z: number, live: boolean) => {
    editor.apply("Change layer", "set", { path: ["layers", index], values: { z } }, { live });
  };
  const actions = (
    <>
      <IconButton
        icon={Plus}
        label="New layer"
        onClick={() => choose(editor.apply("Add layer", "add_scene_layer", {}))}
      />
      <IconButton
        icon={Trash2}
        label="Remove layer, and keep its items"
        disabled={!layer}
        onClick={() =>
          layer && editor.apply("Remove layer", "remove_scene_layer", { id: layer.id })
        }
      />
    </>
  );
  return (
    <Section title="Layers" actions={actions}>
      <List
        label="Layers"
        items={layers
          .toSorted((a, b) => b.z - a.z)
          .map(({ id, z }) => ({ id, icon: Layers, extra: <small>{z}</small> }))}
        selected={layer?.id}
        onSelect={choose}
        onRename={rename}
        empty="A layer keeps its items together, in front of or behind others."
      />
      {layer && <NumberField label="Layer's z" value={layer.z} onChange={setZ} />}
    </Section>
  );
}

export function ListPanel() {
  return (
    <>
      <Items />
      <SceneLayers />
    </>
  );
}
