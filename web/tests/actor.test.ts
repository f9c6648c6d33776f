// Each call of the wrapper reaches the core with the right arguments, and reads its answer rightly.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Actor, Core, Crowd, Rig } from "../player/src/index.ts";
import { KINDS, PROPERTIES } from "../player/src/names.ts";
import { ROOT, scratch } from "./program.ts";
import { MACHINE, toy } from "./toy.ts";

const WASM = path.join(ROOT, "build/web/pliant-player.wasm");
const core = await Core.load(WASM);
const rig = await Rig.load(toy("toy"), { core });

function assertNear(actual: number, expected: number): void {
  assert.ok(Math.abs(actual - expected) < 1e-3, `${actual} is not ${expected}`);
}

/** A new actor, after some calls and an update. */
function after(calls: (actor: Actor) => void, seconds = 0): Actor {
  const actor = new Actor(rig);
  calls(actor);
  actor.update(seconds);
  return actor;
}

test("the wrapper keeps in step with the C headers", () => {
  const read = (file: string) => readFileSync(path.join(ROOT, file), "utf8");
  const types = read("include/pliant/player_types.h");
  const enumOf = (type: string) =>
    types
      .split(`typedef int ${type};`)[1]
      .split("}")[0]
      .match(/PLIANT_\w+/g);
  const inC = (prefix: string) => (name: string) =>
    prefix + name.replace(/[A-Z]/g, "_$&").toUpperCase();
  assert.deepEqual(KINDS.map(inC("PLIANT_")), enumOf("PliantKind"));
  assert.deepEqual(PROPERTIES.map(inC("PLIANT_PROPERTY_")), enumOf("PliantProperty"));

  const functionsIn = (file: string) =>
    new Set(read(file).match(/pliant_(rig|actor|crowd)_\w+(?=\()/g));
  assert.deepEqual(
    functionsIn("web/player/src/exports.ts").add("pliant_crowd_create_on"), // which needs threads
    functionsIn("include/pliant/player.h"),
  );
});

test("a rig describes itself", () => {
  assert.deepEqual(rig.canvas, { left: 0, top: 0, right: 240, bottom: 200 });
  assert.deepEqual(rig.bones[1], { name: "arm", parent: "root", tip: { x: 40, y: 0 } });
  assert.deepEqual(rig.clips[3], { name: "puff", duration: 1, loop: "once" });
  assert.deepEqual(rig.controls, [{ name: "breath", min: 0, max: 1, rest: 0 }]);
  assert.deepEqual(rig.parameters[0], { name: "pace", type: "number", value: 0, min: 0, max: 4 });
  assert.deepEqual(
    rig.parameters.map(({ type }) => type),
    ["number", "flag", "trigger"],
  );
  assert.deepEqual(rig.names("outfit"), ["coat", "cape"]);
  assert.deepEqual(Buffer.from(rig.sound("hum")), readFileSync(scratch("toy/hum.wav")));
});

test("clips play with their options, queue, seek and stop", () => {
  const actor = after((actor) => actor.play("puff", { speed: -2 }), 0.125);
  assert.deepEqual(actor.status(), { clip: "puff", state: undefined, time: 0.75, finished: false });
  actor.seek(0.25);
  actor.setSpeed(0);
  actor.update(1);
  assertNear(actor.value("value", "breath"), 0.25);
  actor.stop({ fade: 1 });
  actor.update(0.5);
  assertNear(actor.value("value", "breath"), 0.125);

  assert.equal(after((actor) => actor.play("puff"), 1.5).status().finished, true);
  assertNear(after((actor) => actor.play("puff", { loop: "ping-pong" }), 1.25).status().time, 0.75);
  assertNear(after((actor) => actor.play("slide", { fade: 1 }), 0.5).value("x", "root"), 4);

  actor.play("slide");
  actor.queue("swing");
  actor.update(0.25);
  assert.equal(actor.status().clip, "swing");
});

test("a layer that the host adds has a name, a weight and a mask", () => {
  const actor = after((actor) => {
    actor.addLayer("arms", { bones: ["arm"] });
    actor.addLayer("drift", { additive: true, weight: 0.5 });
    actor.play("slide");
    actor.play("slide", { layer: "arms", speed: -1 });
    actor.play("slide", { layer: "drift" });
  }, 1);
  assertNear(actor.value("x", "root"), 12);
  actor.setLayerWeight("drift", 0.25);
  actor.update(0);
  assertNear(actor.value("x", "root"), 10);
  assert.equal(actor.status("arms").clip, "slide");
  assert.throws(() => actor.addLayer("base"), /already has a layer "base"; /);
});

test("parameters drive a state machine", async () => {
  const actor = new Actor(await Rig.load(toy("machine", { layers: MACHINE }), { core }));
  const stateAfter = (calls: () => void) => {
    calls();
    actor.update(0.5);
    return actor.status().state;
  };
  assert.equal(
    stateAfter(() => actor.setParameter("pace", 4)),
    "resting",
  );
  assert.equal(
    stateAfter(() => actor.setParameter("go")),
    "moving",
  );
  assert.equal(
    stateAfter(() => actor.setParameter("busy", true)),
    "resting",
  );
  actor.setParameter("busy", false);
  assert.equal(
    stateAfter(() => actor.setState("moving")),
    "moving",
  );
});

test("events come with names, and props' with their prop", () => {
  const actor = after((actor) => actor.play("swing"), 0.125);
  const [ambient, cue] = actor.events();
  assert.deepEqual([ambient.kind, ambient.sound, ambient.volume], ["ambient", "hum", 0.25]);
  assertNear(cue.time, 0.1);
  const step = { kind: "cue", name: "step", text: "left", value: 2, sound: "tick", volume: 0.5 };
  assert.deepEqual(cue, { ...step, time: cue.time, layer: "base", prop: undefined });

  actor.play("slide");
  actor.setProp("ball");
  actor.prop("ball").play("bounce");
  actor.update(0.6);
  const summary = actor.events().map(({ kind, name, prop }) => [kind, name, prop]);
  assert.deepEqual(summary, [
    ["finished", "slide", undefined],
    ["cue", "boing", "ball"],
  ]);
});

test("channels are held until released", () => {
  const actor = after((actor) => {
    actor.setPose("lean", 0.5);
    actor.setBone("arm", { x: 70, scaleY: 2 });
    actor.hold("opacity", "hand", 0.5);
    actor.setVariant("glass", "");
  });
  assert.deepEqual(
    actor.boneWorld("arm").map((value) => value + 0),
    [-1, 0, 0, -2, 75, 150],
  );
  const parts = () => actor.visibleParts().map(({ name, opacity }) => `${name} ${opacity}`);
  assert.deepEqual(parts().slice(-3), ["iris 1", "film 1", "hand 0.5"]);

  actor.releaseBone("arm");
  actor.release("variant", "glass");
  actor.hold("flipX", "", 1);
  actor.update(0);
  assert.equal(actor.boneWorld("arm")[4], 240 - 95);
  assert.ok(parts().includes("glass 1"));

  actor.resetToRest();
  actor.update(0);
  assert.deepEqual(actor.visibleParts(), new Actor(rig).visibleParts());
});

test("placement, targets and hit tests are in the world", () => {
  const actor = after((actor) => {
    actor.setPlacement([2, 0, 0, 2, 1000, 0]);
    actor.setTarget("aim", { x: 1180, y: 900 });
  });
  assert.equal(actor.hitTest({ x: 1180, y: 380 })?.name, "hand");
  assert.equal(actor.hitTest({ x: 110, y: 100 }), undefined);
  assert.equal(actor.partContains("eye", { x: 1220, y: 160 }), true);
  assert.equal(actor.partContains("eye", { x: 1220, y: 260 }), false);
  actor.releaseTarget("aim");
  actor.update(0);
  assertNear(actor.bounds().left, 1068);
});

test("wind moves a spring, until springs are reset or off", async () => {
  const constraints = [{ id: "sway", type: "spring", bones: ["arm"] }];
  const actor = new Actor(await Rig.load(toy("springy", { constraints }), { core }));
  const swingAfter = (seconds: number) => {
    actor.advance(seconds);
    return -actor.boneWorld("arm")[1];
  };
  actor.setWind({ x: 0, y: -2000 });
  assert.ok(swingAfter(1) > 0.1);
  actor.resetSprings();
  assertNear(swingAfter(0), 0);
  actor.setSprings(false);
  assertNear(swingAfter(1), 0);
});

test("life is off at first, and follows its seed", () => {
  const breathOf = (seed: number) =>
    after((actor) => actor.setAlive(true, seed), 1.5).value("value", "breath");
  assert.equal(after(() => {}, 1.5).value("value", "breath"), 0);
  assert.equal(breathOf(1), breathOf(1));
  assert.notEqual(breathOf(1), breathOf(2));
});

test("outfits, expressions and props go on and off", () => {
  const actor = after((actor) => {
    actor.setOutfit("coat");
    actor.setOutfit("cape");
    actor.setExpression("shy");
    actor.setProp("ball");
  });
  assert.deepEqual(
    ["coat", "cape"].map((name) => actor.isOn("outfit", name)),
    [false, true],
  );
  assert.ok(actor.isOn("expression", "shy"));
  const hit = actor.hitTest({ x: 25, y: 150 });
  assert.deepEqual([hit?.prop, hit?.name], ["ball", "skin"]);

  const ball = actor.prop("ball");
  assert.deepEqual(ball.rig.names("clip"), ["bounce"]);
  actor.setProp("ball", false);
  actor.update(0);
  assert.equal(actor.hitTest({ x: 25, y: 150 }), undefined);
  actor.destroy();
  ball.play("bounce");
  assert.equal(ball.status().clip, undefined);
});

test("skins and clips bind by name, and report what doesn't", async () => {
  const bones = [{ id: "root" }, { id: "arm", parent: "root" }, { id: "tail", parent: "root" }];
  const tracks = [{ target: "tail", property: "x", keys: [{ time: 0, value: 1 }] }];
  const file = toy("tailed", { bones, blends: [], clips: [{ name: "wag", duration: 1, tracks }] });
  const tailed = await Rig.load(file, { core });

  const body = after((actor) => actor.setBone("arm", { x: 33 }));
  const skin = new Actor(tailed);
  assert.deepEqual(skin.bind(body), ["tail"]);
  skin.update(0);
  assert.equal(skin.boneWorld("arm")[4], 33);
  skin.unbind();
  skin.update(0);
  assert.equal(skin.boneWorld("arm")[4], 0);

  const both = rig.withClipsOf(tailed);
  assert.ok(both.rig.names("clip").includes("wag"));
  assert.equal(both.unmatched.length, 1);
  assert.match(both.unmatched[0], /tail/);
  const stranger = await Rig.load(file, { core: await Core.load(WASM) });
  assert.throws(() => rig.withClipsOf(stranger), /different cores; /);
});

test("opacity and an outline make a group, in a draw list that is refilled in place", () => {
  const actor = after((actor) => {
    actor.setOpacity(0.5);
    actor.setOutline(3, "#f00");
  });
  const {
    positions,
    commands: [command],
    groups: [group],
  } = actor.drawList();
  const outlineColor = Float32Array.of(1, 0, 0, 1);
  assert.deepEqual(group, {
    firstCommand: 0,
    commandCount: 1,
    opacity: 0.5,
    outlineWidth: 3,
    outlineColor,
  });
  actor.update(0.1);
  assert.equal(actor.drawList().positions, positions);
  assert.equal(actor.drawList().commands[0], command);
  assert.equal(actor.drawList().groups[0], group);
});

test("a wrong name throws with the right ones", () => {
  const actor = new Actor(rig);
  assert.throws(() => actor.setOutfit("hat"), /no outfit "hat"; choose from coat, cape$/);
  assert.throws(() => actor.play("idle", { layer: "top" }), /no layer "top"; choose from base$/);
  assert.throws(() => actor.setState("flying"), /no state "flying"; it has none$/);
  assert.throws(() => actor.hold("mix", "arm", 1), /no constraint "arm"; choose from aim$/);
  assert.throws(() => actor.setBone("arm", { angle: 1 } as object), /"angle"; choose from x, y, /);
  assert.throws(() => actor.setOutline(1, "red"), /"red" is not a colour; write it as #/);
});

test("a crowd updates its actors as they would alone, and merges their draw lists", async () => {
  const [together, apart] = [0, 1].map(() =>
    [0, 0.1, 0.2].map((seconds) => after((actor) => actor.play("idle"), seconds)),
  );
  const crowd = new Crowd(core);
  crowd.update(together, 0.25);
  for (const actor of apart) {
    actor.update(0.25);
  }
  const merged = crowd.merge(together);
  assert.equal(merged.commands.length, 1);
  assert.deepEqual(
    [...merged.positions],
    apart.flatMap((actor) => [...actor.drawList().positions]),
  );

  const stranger = new Actor(await Rig.load(toy("stranger"), { core: await Core.load(WASM) }));
  assert.throws(() => crowd.update([stranger], 0), /another core; /);
  crowd.destroy();
  assert.equal(crowd.merge(together).indices.length, 0);
});
