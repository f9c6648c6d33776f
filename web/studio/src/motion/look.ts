// What the character wears and shows.

import { Actor, type Rig } from "@pliant/player";

export const LOOK_KINDS = ["expression", "outfit", "prop", "pose"] as const;

export interface Choice {
  kind: (typeof LOOK_KINDS)[number];
  name: string;
  on: boolean;
}

/** In the order to apply them. What it leaves out stays as in the rig. */
export type Look = readonly Choice[];

/** Choices that the rig has no name for are passed over: it may have been edited since. */
export function dress(actor: Actor, look: Look, fade = 0): void {
  for (const { kind, name, on } of look) {
    if (!actor.rig.names(kind).includes(name)) {
      continue;
    }
    if (kind === "expression") {
      actor.setExpression(name, on, fade);
    } else if (kind === "outfit") {
      actor.setOutfit(name, on);
    } else if (kind === "prop") {
      actor.setProp(name, on);
    } else {
      actor.setPose(name, on ? 1 : 0);
    }
  }
}

/** A choice for every name of the rig, as they stand once groups have evicted their members. */
export function settledLook(rig: Rig, look: Look): Look {
  const actor = new Actor(rig);
  dress(actor, look);
  const choices = LOOK_KINDS.flatMap((kind) =>
    rig.names(kind).map((name) => {
      const place = look.findLastIndex((choice) => choice.kind === kind && choice.name === name);
      const on = kind === "pose" ? (look[place]?.on ?? false) : actor.isOn(kind, name);
      return { place, choice: { kind, name, on } };
    }),
  );
  actor.destroy();
  return choices.sort((a, b) => a.place - b.place).map(({ choice }) => choice);
}

export function setParameters(actor: Actor, values: Record<string, number>): void {
  for (const { name } of actor.rig.parameters) {
    const value = values[name];
    if (value !== undefined) {
      actor.setParameter(name, value);
    }
  }
}
