// Keys for the actions. They go by a key's place, so a row is a row on any keyboard.

import { computed, signal } from "@preact/signals";
import { ACTION_KINDS, type ActionKind, actions, perform } from "./actions.ts";
import { change, settings } from "./state.ts";

export interface Hotkey {
  kind: ActionKind;
  name: string;
  /** A keyboard event's `code`, or "" for none. */
  code: string;
}

const ROWS: Partial<Record<ActionKind, string>> = {
  expression: "1234567890",
  clip: "QWERTYUIOP",
  outfit: "ASDFGHJKL",
  prop: "ZXCVBNM",
};

function usualCode(kind: ActionKind, index: number): string {
  if (kind === "take") {
    return "Period";
  }
  const key = ROWS[kind]?.[index];
  return key === undefined ? "" : `${/\d/.test(key) ? "Digit" : "Key"}${key}`;
}

const chosen = computed(() => settings.value.hotkeys);

/** One for each action. A key that the user gave away is no longer its usual owner's. */
export const hotkeys = computed((): Hotkey[] => {
  const taken = Object.values(chosen.value);
  return ACTION_KINDS.flatMap((kind) =>
    actions.value[kind].map((name, index) => {
      const usual = usualCode(kind, index);
      const code = chosen.value[`${kind}/${name}`] ?? (taken.includes(usual) ? "" : usual);
      return { kind, name, code };
    }),
  );
});

export function assignHotkey({ kind, name, code }: Hotkey): void {
  const others = Object.entries(chosen.peek()).map(([action, held]) => [
    action,
    held === code ? "" : held,
  ]);
  change({ hotkeys: { ...Object.fromEntries(others), [`${kind}/${name}`]: code } });
}

/** What is printed on each key, where the browser tells. */
const layout = signal<ReadonlyMap<string, string>>(new Map());

export function keyLabel(code: string): string {
  const printed = code.startsWith("Digit") ? undefined : layout.value.get(code);
  return printed?.toUpperCase() ?? code.replace(/^(Key|Digit)/, "").replace("Numpad", "Num ");
}

function onKey(event: KeyboardEvent): void {
  const isBusy = event.target instanceof Element && event.target.closest("dialog, :read-write");
  if (isBusy || event.repeat || event.ctrlKey || event.metaKey || event.altKey) {
    return;
  }
  const hotkey = hotkeys.peek().find(({ code }) => code !== "" && code === event.code);
  if (hotkey) {
    event.preventDefault();
    perform({ ...hotkey, to: "toggle" });
  }
}

export function startHotkeys(): void {
  addEventListener("keydown", onKey);
  const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } };
  keyboard?.getLayoutMap().then(
    (map) => {
      layout.value = map;
    },
    () => {},
  );
}
