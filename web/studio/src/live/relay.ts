// Requests to the relay that serves this page.

import type { Pose } from "../motion/pose.ts";

export interface Info {
  name: string;
  /** The same for as long as it is the same character. */
  id: string;
  /** Changes when the character is edited. */
  version: string;
  /** Lets a tool that can only GET call the actions. */
  key: string;
  keepsClips: boolean;
}

const CONFLICT = 409;

/** Another studio has taken over. */
export class TakenOver extends Error {}

/** Tells this page from any other studio of the same relay. */
export const studioId = crypto.randomUUID();

async function request(address: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(address, options).catch((cause: unknown) => {
    throw new Error("Pliant has stopped; start it again", { cause });
  });
  if (!response.ok) {
    const Failure = response.status === CONFLICT ? TakenOver : Error;
    throw new Failure((await response.text()).trim());
  }
  return response;
}

function post(route: string, body?: BodyInit): Promise<Response> {
  return request(route, { method: "POST", body });
}

export async function fetchCharacter(): Promise<Blob> {
  return (await request("live/character")).blob();
}

export async function fetchSettings(): Promise<unknown> {
  return (await request("live/settings")).json();
}

export async function fetchBackground(): Promise<Blob> {
  return (await request("live/background")).blob();
}

/** The page that waits for this relay, and then shows the character. */
export async function fetchLoader(): Promise<string> {
  const page = await (await request("obs-loader.html")).text();
  return page.replace(/"http:.*"/, () => JSON.stringify(new URL(".", location.href)));
}

export async function claim(): Promise<void> {
  await post(`live/claim?studio=${studioId}`);
}

export async function postPose(pose: Pose): Promise<void> {
  await post(`live/pose?studio=${studioId}`, JSON.stringify(pose));
}

export async function postSettings(settings: object): Promise<void> {
  await post(`live/settings?studio=${studioId}`, JSON.stringify(settings));
}

export async function postBackground(picture: Blob): Promise<void> {
  await post("live/background", picture);
}

/** Returns the name that the clip got. */
export async function keepClip(name: string, take: string): Promise<string> {
  const response = await post(`live/clip?name=${encodeURIComponent(name)}`, take);
  return (await response.json()).name;
}

/** Sends one thing at a time. Of those that come meanwhile, only the last is sent. */
export function newestOnly<Thing>(
  send: (thing: Thing) => Promise<void>,
  onError: (error: unknown) => void,
): (thing: Thing) => void {
  let waiting: Thing | undefined;
  let isSending = false;
  return async (thing) => {
    waiting = thing;
    if (isSending) {
      return;
    }
    isSending = true;
    while (waiting !== undefined) {
      const next = waiting;
      waiting = undefined;
      await send(next).catch(onError);
    }
    isSending = false;
  };
}
