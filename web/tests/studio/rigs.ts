// Characters for the tests that run without a browser.

import path from "node:path";
import { Core, Rig } from "../../player/src/index.ts";
import { edit, ROOT, rigged, SAMPLE } from "../program.ts";
import { baked } from "../toy.ts";

export const core = await Core.load(path.join(ROOT, "build/web/pliant-player.wasm"));

/** It has every standard control and clip. */
export const loadMika = () => Rig.load(baked(rigged(SAMPLE, "mika"), "mika"), { core });

/** With a trigger, "agree", that makes an upper layer nod. */
export function loadNoddingMika(): Promise<Rig> {
  const folder = rigged(SAMPLE, "nodding");
  const upper = {
    id: "upper",
    states: [{ id: "free" }, { id: "nodding", clip: "nod" }],
    transitions: [{ from: "free", to: "nodding", conditions: [{ parameter: "agree" }] }],
  };
  const parameters = [{ id: "agree", type: "trigger" }];
  edit(folder, (mika) => Object.assign(mika, { parameters, layers: [{ id: "base" }, upper] }));
  return Rig.load(baked(folder, "nodding"), { core });
}

/** It has state machines, outfits in a group, and a prop. */
export const loadPip = () => Rig.load(baked(path.join(ROOT, "samples/pip"), "pip"), { core });
