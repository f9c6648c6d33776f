// The script of a page that has the microphone and nothing else of the studio.

import { Voice } from "@pliant/player";
import { listDevices } from "../../studio/src/devices/device.ts";
import { Microphone } from "../../studio/src/microphone/microphone.ts";

export interface Heard {
  /** The last sample of each channel. */
  last: number[];
  open: number;
  levels: number[];
}

const spied = {
  heard: [] as Heard[],
  states: [] as string[],
  streams: [] as MediaStream[],
  contexts: [] as AudioContext[],
  /** The name of the error that getUserMedia is to fail with. */
  refusal: "",
};

const { getUserMedia } = MediaDevices.prototype;
MediaDevices.prototype.getUserMedia = async function (constraints) {
  if (spied.refusal) {
    throw new DOMException("", spied.refusal);
  }
  const stream = await getUserMedia.call(this, constraints);
  spied.streams.push(stream);
  return stream;
};

globalThis.AudioContext = class extends AudioContext {
  constructor() {
    super();
    spied.contexts.push(this);
  }
};

const microphone = new Microphone();
microphone.status.subscribe(({ state }) => spied.states.push(state));
const { hear } = Voice.prototype;
Voice.prototype.hear = function (channels) {
  hear.call(this, channels);
  const last = channels.map((channel) => channel.at(-1));
  queueMicrotask(() => {
    spied.heard.push({ last, open: microphone.mouth().open, levels: microphone.levels() });
  });
};
Object.assign(globalThis, { microphone, spied, listDevices });
