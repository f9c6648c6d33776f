// The selected item or layer of a scene, and what can be done with items.

import { reportError } from "@pliant/ui/notices.ts";
import { computed, signal } from "@preact/signals";
import type { Character, Scene } from "../../core/document.ts";
import { editor } from "../../core/editor.ts";
import { project } from "../../files/project.ts";
import "./commands.ts";

/** Not the staged character's selection, since an item must be found when staging fails. */
export const chosen = signal<{ item?: string; layer?: string }>({});

export const scene = computed(() => editor.scene.value as Scene);

export const chosenItem = computed(() =>
  editor.scene.value?.items.find(({ id }) => id === chosen.value.item),
);

/** The part that staging gives an item, for those that hang behind it. */
const BEHIND = "(behind)";

/** The item, the one that it hangs on, and so on. A broken file may have a cycle. */
export function chainOf(item: string): string[] {
  const hosts = new Map(scene.value.items.map(({ id, on }) => [id, on]));
  const chain = [item];
  for (let host = hosts.get(item); host && !chain.includes(host); host = hosts.get(host)) {
    chain.push(host);
  }
  return chain;
}

/** Without what staging adds for the items on it. Undefined if the scene could not be staged. */
export function rigOf(item: string): Character | undefined {
  const rig = chainOf(item).reduceRight<Character | undefined>((host, id) => {
    const prop = host?.props.find((each) => each.id === id);
    return host?.rigs.find((each) => each.id === prop?.rig);
  }, editor.character.value);
  const carried = scene.value.items.filter(({ on }) => on === item).map(({ id }) => id);
  return (
    rig && {
      ...rig,
      props: rig.props.filter(({ id }) => !carried.includes(id)),
      parts: rig.parts.filter(({ id }) => id !== BEHIND),
    }
  );
}

export function isPicture(item: string): boolean {
  const rig = rigOf(item);
  return rig?.parts.length === 1 && rig.parts[0]?.id === "picture" && rig.bones.length === 1;
}

export function chooseItem(item: string | undefined): void {
  chosen.value = { item };
}

export async function addItem(): Promise<void> {
  const source = await project.chooseSource({ title: "Add to the scene" }).catch(reportError);
  if (!source?.path) {
    return;
  }
  const wanted = chosen.peek().layer ?? chosenItem.peek()?.layer;
  const layer = scene.peek().layers.find(({ id }) => id === wanted)?.id ?? "";
  const request = { name: source.name, source: source.path, layer };
  const id = editor.apply("Add item", "add_item", request, { live: true });
  if (id !== undefined) {
    editor.apply("Add item", "settle_item", { id });
    chooseItem(id);
  }
}

export async function changeSource(id: string): Promise<void> {
  const source = await project.chooseSource({ title: `Replace ${id}` }).catch(reportError);
  if (source?.path) {
    const request = { id, source: source.path, parcel: source.parcel.text };
    editor.apply("Replace item", "change_source", request, { data: source.parcel.assets });
  }
}

export function renameItem(id: string, to: string): void {
  if (editor.apply("Rename item", "rename_item", { id, to }) !== undefined) {
    chooseItem(to);
  }
}

function withChosen(act: (id: string) => unknown): () => void {
  return () => {
    const item = chosenItem.peek();
    if (item) {
      act(item.id);
    }
  };
}

function restack(id: string, way: number): void {
  const order = editor.peek("item_order", {});
  const to = order[order.indexOf(id) + way];
  if (to !== undefined) {
    editor.apply("Restack item", "restack_item", { id, to });
  }
}

export const bringForward = withChosen((id) => restack(id, 1));
export const sendBack = withChosen((id) => restack(id, -1));
export const removeItem = withChosen((id) => editor.apply("Remove item", "remove_item", { id }));
export const flipItem = withChosen((id) => editor.apply("Flip item", "flip_item", { id }));
export const upendItem = withChosen((id) =>
  editor.apply("Flip item", "flip_item", { id, upright: true }),
);
export const duplicateItem = withChosen((id) =>
  chooseItem(editor.apply("Duplicate item", "duplicate_item", { id }) ?? id),
);
