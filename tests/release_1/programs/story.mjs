// node story.mjs HERO.pliant, in a project that has the package

import { Actor, Core, Crowd, decodePage, Player, Renderer, Rig, Voice } from "@pliant/player";

const say = (...values) => console.log(values.map((it) => (it === !!it ? +it : it)).join(" "));

function report(label, seconds) {
  actor.update(seconds);
  const [, , , , x, y] = actor.boneWorld("forearm/tip");
  const { left, bottom } = actor.bounds();
  say(label, x, y, left, bottom, actor.visibleParts().length);
}

// These need a browser, where web/tests runs them.
for (const member of [Core.load, decodePage, Player.create, Renderer.prototype.draw]) {
  if (typeof member !== "function") {
    throw new Error("an export is gone");
  }
}

const rig = await Rig.load(process.argv[2]);
const pages = rig.pages();
const parent = rig.bones[2].parent;
say("rig", rig.names("bone").length, parent, rig.canvas.right, pages.length, pages[0].size);
const { duration } = rig.clips.find((clip) => clip.name === "walk");
say("things", duration, rig.controls[0].max, rig.parameters[0].max, rig.sound("tap").byteLength);

const actor = new Actor(rig);
report("rest", 0);
actor.setParameter("speed", 1.5);
actor.advance(0.3);
actor.setState("hurt", 0.2);
report("states", 0.1);

actor.play("walk", { fade: 0.2, loop: "once" });
actor.queue("run");
actor.setSpeed(1.5);
actor.seek(0.1);
report("clips", 0.7);
say("status", actor.status().time, actor.events().length, actor.events()[0].name);

actor.addLayer("arms", { additive: false, weight: 1, bones: ["arm"] });
actor.play("wave", { layer: "arms", speed: 1 });
actor.setLayerWeight("arms", 0.5);
actor.setPose("crouch", 0.5);
report("layers", 0.2);
actor.stop({ layer: "arms", fade: 0 });

actor.setBone("spine", { x: 1, scaleX: 2 });
actor.releaseBone("spine");
actor.hold("rotation", "spine", 10);
actor.setControl("head_yaw", 20);
actor.setVariant("mouth", "");
report("held", 0);
say("value", actor.value("value", "head_yaw"));
actor.release("rotation", "spine");
actor.releaseControl("head_yaw");
actor.resetToRest();

actor.setPlacement([2, 0, 0, 2, 10, 0]);
actor.setTarget("reach", { x: 260, y: 120 }, 0);
actor.setWind({ x: 300, y: 0 });
actor.resetSprings();
actor.setSprings(true);
actor.setAlive(true, 7);
report("world", 0.25);
actor.releaseTarget("reach");

actor.setOutfit("winter", true);
actor.setProp("lantern", true);
actor.setExpression("happy", true, 0);
actor.setOpacity(0.5);
actor.setOutline(2, "#000000ff");
report("dressed", 0);
const dress = [actor.isOn("outfit", "winter"), actor.prop("lantern").rig.bones.length];
say("drawn", ...dress, actor.drawList().groups[0].opacity, actor.visibleParts()[0].name);
const middle = { x: 210, y: 220 };
say("hit", actor.hitTest(middle).name, actor.partContains("body", middle));

const skin = new Actor(rig.withClipsOf(rig).rig);
const unmatched = skin.bind(actor);
const crowd = new Crowd(rig.core);
crowd.update([actor, skin], 0.1);
const isDrawn = crowd.merge([actor, skin]).indices.length > 0;
say("crowd", unmatched.length, isDrawn, skin.boneWorld("head")[4]);
skin.unbind();

const voice = await Voice.create(16000, 1);
voice.setSensitivity(0.6);
voice.hear([Float32Array.from({ length: 8000 }, (_, i) => (i % 100) / 100 - 0.5)]);
say("voice", voice.level(0) > 0.5, voice.mouthOpen <= 1, Math.abs(voice.mouthShape) <= 1);
for (const owned of [crowd, skin, actor, rig]) {
  owned.destroy();
}
