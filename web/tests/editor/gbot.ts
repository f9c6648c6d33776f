// Assembling the robot of shared/art/sheets/gbot.png. Points are the sheet's.

import path from "node:path";
import { SHARED } from "../program.ts";
import type { Driver, Point } from "./driver.ts";

export const GBOT = path.join(SHARED, "art/sheets/gbot.png");

interface Limb {
  name: string;
  /** A painted spot away from its pivot. */
  grip: Point;
  joint: Point;
  /** Where the joint belongs. */
  place: Point;
  on?: string;
}

/** In an order in which none is covered before its turn. */
export const LIMBS: Limb[] = [
  { name: "body", grip: [470, 200], joint: [420, 305], place: [420, 505] },
  { name: "leg_far", grip: [310, 560], joint: [312, 418], place: [445, 512], on: "body" },
  { name: "leg_near", grip: [75, 560], joint: [88, 418], place: [400, 516], on: "body" },
  { name: "arm_far", grip: [220, 240], joint: [226, 90], place: [490, 340], on: "body" },
  { name: "arm_near", grip: [70, 240], joint: [72, 90], place: [376, 342], on: "body" },
  { name: "head", grip: [660, 340], joint: [640, 490], place: [432, 222], on: "body" },
  { name: "jaw", grip: [700, 650], joint: [520, 605], place: [312, 226], on: "head" },
];

/** Where a point of a limb on the sheet lies in the assembled robot. */
export function assembled(name: string, [x, y]: Point): Point {
  const { joint, place } = LIMBS.find((limb) => limb.name === name) as Limb;
  return [x + place[0] - joint[0], y + place[1] - joint[1]];
}

const UNCOVERED: Record<string, Point> = { body: [455, 395], head: [452, 90] };

/** In Parts, once the sheet is split. */
export async function assemble(driver: Driver): Promise<void> {
  const { keyboard } = driver.page;
  for (const { name, grip, joint, on } of LIMBS) {
    await driver.click(grip);
    await driver.type("Name", name);
    await driver.click(joint, 2);
    await driver.drag(grip, assembled(name, grip));
    if (on) {
      await keyboard.down("Shift");
      await driver.click(UNCOVERED[on]);
      await keyboard.up("Shift");
    }
  }
  await driver.press("Suggest an order");
}
