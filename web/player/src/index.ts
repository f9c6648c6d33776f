export { Actor, type DrawList, type Matrix } from "./actor.ts";
export { type Box, Core, type FileSource } from "./core.ts";
export { type Frame, frameOf } from "./framing.ts";
export { Player, type PlayerOptions } from "./player.ts";
export { decodePage, Renderer } from "./renderer.ts";
export { type Clip, type Control, Rig } from "./rig.ts";
