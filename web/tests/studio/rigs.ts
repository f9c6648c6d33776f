// Characters for the tests that run without a browser.

import path from "node:path";
import { Core, Rig } from "../../player/src/index.ts";
import { ROOT, rigged, SAMPLE } from "../program.ts";
import { baked } from "../toy.ts";

export const core = await Core.load(path.join(ROOT, "build/web/pliant-player.wasm"));

/** It has every standard control and clip. */
export const loadMika = () => Rig.load(baked(rigged(SAMPLE, "mika"), "mika"), { core });

/** It has state machines, outfits in a group, and a prop. */
export const loadPip = () => Rig.load(baked(path.join(ROOT, "samples/pip"), "pip"), { core });
