// The relay's events. A browser opens only six connections to one server, and a stream holds one
// for good. So one page at a time, whichever has the lock, reads the stream for all of them.

import type { Pose } from "../motion/pose.ts";
import type { Info } from "./relay.ts";

export interface Action {
  kind: string;
  name: string;
  to: "on" | "off" | "toggle";
}

interface Payloads {
  /** Also the sign of a connection, new or restored. */
  info: Info;
  settings: unknown;
  audience: { hasObs: boolean };
  pose: Pose;
  action: Action;
  claim: { studio: string };
  lost: null;
}

export type Message = { type: keyof Payloads; data: unknown };

export type Listeners = { [Type in keyof Payloads]?: (data: Payloads[Type]) => void };

const SHARED_NAME = "pliant-live";
const ASK_FOR_STATE = "ask";
const RETRY_MILLISECONDS = 500;

function readStream(deliver: (message: Message) => void): void {
  // OBS gives its pages this global, and the relay tells the studio of such a reader.
  const stream = new EventSource(`live/events${"obsstudio" in window ? "?obs" : ""}`);
  for (const type of ["info", "settings", "audience", "pose", "action", "claim"] as const) {
    stream.addEventListener(type, ({ data }) => deliver({ type, data: JSON.parse(data) }));
  }
  stream.addEventListener("error", () => {
    deliver({ type: "lost", data: null });
    // It retries by itself, except after an answer that is no stream.
    if (stream.readyState === EventSource.CLOSED) {
      setTimeout(() => readStream(deliver), RETRY_MILLISECONDS);
    }
  });
}

function readForAll(channel: BroadcastChannel, receive: (message: Message) => void): void {
  const kept = new Map<Message["type"], Message>();
  channel.addEventListener("message", ({ data }) => {
    for (const message of data === ASK_FOR_STATE ? kept.values() : []) {
      channel.postMessage(message);
    }
  });
  readStream((message) => {
    if (message.type === "lost") {
      kept.clear();
    } else if (["info", "settings", "audience"].includes(message.type)) {
      kept.set(message.type, message);
    }
    channel.postMessage(message);
    receive(message);
  });
}

/** For the life of the page. `info` and `settings` come at once, and may come again unchanged. */
export function listen(listeners: Listeners): void {
  const receive = ({ type, data }: Message) => listeners[type]?.(data as never);
  const channel = new BroadcastChannel(SHARED_NAME);
  channel.addEventListener("message", ({ data }) => data !== ASK_FOR_STATE && receive(data));
  channel.postMessage(ASK_FOR_STATE);
  const lead = () => new Promise(() => readForAll(channel, receive));
  // A browser that blocks this site's storage has no locks either.
  const share = async () => navigator.locks.request(SHARED_NAME, lead);
  share().catch(() => readStream(receive));
}
