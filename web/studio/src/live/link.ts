// How this page reaches its character and the other pages: by a relay, or by the browser alone.

import { type Listeners, listen } from "./events.ts";
import * as relay from "./relay.ts";
import { linkBetweenTabs } from "./tabs.ts";

export interface Link
  extends Pick<
    typeof relay,
    | "claim"
    | "fetchCharacter"
    | "fetchSettings"
    | "fetchBackground"
    | "postPose"
    | "postSettings"
    | "postBackground"
  > {
  listen(listeners: Listeners): void;
}

/** The editor of a plain host names its character in the address. */
const handedOver = new URLSearchParams(location.search).get("character");

export const hasRelay = handedOver === null;

export const link: Link = handedOver === null ? { ...relay, listen } : linkBetweenTabs(handedOver);
