// node against-spine.ts PACKAGE SKELETON.json BAKED.pliant CLIP [SKIN]
//
// Times the wasm core beside Spine's JavaScript runtime, in turns within one run, and prints the
// microseconds of each for one actor and frame. PACKAGE is the folder of npm's spine-core.
// Spine's side stops at world vertices; it writes no colours or indices, as its renderers must.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { Actor, Core, Crowd, Rig } from "../player/src/index.ts";

const ACTORS = 100;
const FRAMES = 20;
const ROUNDS = 40;
const SECONDS = 1 / 60;

const [folder, skeletonFile, bakedFile, clip, skin] = process.argv.slice(2);
const wasm = path.join(import.meta.dirname, "../../build/web/pliant-player.wasm");

async function pliantFrame(): Promise<() => void> {
  const core = await Core.load(readFileSync(wasm));
  const rig = await Rig.load(readFileSync(bakedFile), { core });
  const { duration } = rig.clips[rig.find("clip", clip)];
  const actors = Array.from({ length: ACTORS }, (_, index) => {
    const actor = new Actor(rig);
    if (skin) {
      actor.setOutfit(skin, true);
    }
    actor.play(clip, { loop: "loop" });
    actor.update((duration * index) / ACTORS);
    return actor;
  });
  const crowd = new Crowd(core);
  return () => crowd.update(actors, SECONDS);
}

function spineFrame(): () => void {
  const spine = createRequire(import.meta.url)(folder);
  const beside = path.dirname(skeletonFile);
  const atlasFile = readdirSync(beside).find((name) => name.endsWith(".atlas"));
  const atlas = new spine.TextureAtlas(readFileSync(path.join(beside, atlasFile), "utf8"));
  for (const page of atlas.pages) {
    page.setTexture(new spine.FakeTexture({ width: page.width, height: page.height }));
  }
  const reader = new spine.SkeletonJson(new spine.AtlasAttachmentLoader(atlas));
  const data = reader.readSkeletonData(readFileSync(skeletonFile, "utf8"));
  const fades = new spine.AnimationStateData(data);

  const actors = Array.from({ length: ACTORS }, (_, index) => {
    const skeleton = new spine.Skeleton(data);
    if (skin) {
      skeleton.setSkinByName(skin);
      skeleton.setToSetupPose();
    }
    const state = new spine.AnimationState(fades);
    state.setAnimation(0, clip, true);
    state.update((data.findAnimation(clip).duration * index) / ACTORS);
    return { skeleton, state };
  });

  const vertices = new Float32Array(1 << 16);
  return () => {
    for (const { skeleton, state } of actors) {
      state.update(SECONDS);
      state.apply(skeleton);
      skeleton.update(SECONDS);
      skeleton.updateWorldTransform(spine.Physics.update);
      for (const slot of skeleton.drawOrder) {
        const shown = slot.bone.active && slot.color.a > 0 ? slot.getAttachment() : null;
        if (shown instanceof spine.RegionAttachment) {
          shown.computeWorldVertices(slot, vertices, 0, 2);
        } else if (shown instanceof spine.MeshAttachment) {
          shown.computeWorldVertices(slot, 0, shown.worldVerticesLength, vertices, 0, 2);
        }
      }
    }
  };
}

function microseconds(frame: () => void): number {
  const start = performance.now();
  for (let count = 0; count < FRAMES; count++) {
    frame();
  }
  return ((performance.now() - start) * 1000) / (FRAMES * ACTORS);
}

const frames = { pliant: await pliantFrame(), spine: spineFrame() };
const best = { pliant: Infinity, spine: Infinity };
for (let round = 0; round < ROUNDS; round++) {
  best.pliant = Math.min(best.pliant, microseconds(frames.pliant));
  best.spine = Math.min(best.spine, microseconds(frames.spine));
}
console.log(JSON.stringify(best));
