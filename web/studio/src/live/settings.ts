// What the studio remembers about a character, and shares with the pages that show it.

import { LOOK_KINDS, type Look } from "../motion/look.ts";
import { GROUPS, type MixSettings, SOURCES } from "../motion/mixer.ts";
import type { Values } from "../motion/values.ts";

const BACKGROUNDS = ["transparent", "color", "picture"] as const;

export interface Background {
  kind: (typeof BACKGROUNDS)[number];
  color: string;
  /** Changes with each new picture; 0 while there is none. */
  picture: number;
}

/** The middle and the height of the view, on the character's canvas. */
export interface Framing {
  x: number;
  y: number;
  height: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Settings extends MixSettings {
  look: Look;
  parameters: Values;
  background: Background;
  /** Until the user frames it, a view that suits the character. */
  framing: Framing | undefined;
  size: Size;
  lowPower: boolean;
  /** From "kind/name" to a key's `code`, or to "" for none, where the user has changed it. */
  hotkeys: Record<string, string>;
}

const LARGEST_SIDE = 4096;

type Fields = Record<string, unknown>;

const fieldsOf = (value: unknown): Fields => Object(value);

const isNumber = (value: unknown): value is number => Number.isFinite(value);

const isText = (value: unknown): value is string => typeof value === "string";

function oneOf<Word>(value: unknown, words: readonly [Word, ...Word[]]): Word {
  return words.find((word) => word === value) ?? words[0];
}

function recordOf<Item>(value: unknown, is: (item: unknown) => item is Item): Record<string, Item> {
  const entries = Object.entries(fieldsOf(value));
  return Object.fromEntries(entries.filter((entry): entry is [string, Item] => is(entry[1])));
}

function lookFrom(list: unknown): Look {
  return (Array.isArray(list) ? list : []).map(fieldsOf).map(({ kind, name, on }) => ({
    kind: oneOf(kind, LOOK_KINDS),
    name: String(name),
    on: on === true,
  }));
}

function backgroundFrom({ kind, color, picture }: Fields): Background {
  return {
    kind: oneOf(kind, BACKGROUNDS),
    color: isText(color) && /^#[\da-f]{6}$/i.test(color) ? color : "#00b140",
    picture: isNumber(picture) ? picture : 0,
  };
}

function framingFrom({ x, y, height }: Fields): Framing | undefined {
  return isNumber(x) && isNumber(y) && isNumber(height) && height > 0
    ? { x, y, height }
    : undefined;
}

function sizeFrom({ width, height }: Fields): Size {
  const isSide = (side: unknown): side is number =>
    isNumber(side) && Number.isInteger(side) && side >= 16 && side <= LARGEST_SIDE;
  return isSide(width) && isSide(height) ? { width, height } : { width: 1920, height: 1080 };
}

/** Whatever is missing or malformed gets its default, and the rest is kept. */
export function settingsFrom(stored: unknown): Settings {
  const fields = fieldsOf(stored);
  const sources = GROUPS.map((group) => [group, oneOf(fieldsOf(fields.sources)[group], SOURCES)]);
  return {
    look: lookFrom(fields.look),
    parameters: recordOf(fields.parameters, isNumber),
    held: recordOf(fields.held, isNumber),
    sources: Object.fromEntries(sources),
    background: backgroundFrom(fieldsOf(fields.background)),
    framing: framingFrom(fieldsOf(fields.framing)),
    size: sizeFrom(fieldsOf(fields.size)),
    lowPower: fields.lowPower === true,
    hotkeys: recordOf(fields.hotkeys, isText),
  };
}
