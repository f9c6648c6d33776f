// A relay's work where there is none: the browser keeps the files, and its tabs tell each other.

import {
  type Handed,
  handedVersion,
  handoverNews,
  keepHanded,
  readHanded,
} from "@pliant/ui/handover.ts";
import type { Message } from "./events.ts";
import type { Link } from "./link.ts";
import { type Info, studioId } from "./relay.ts";

/** `path` is the character's in the editor. */
export function linkBetweenTabs(path: string): Link {
  const channel = new BroadcastChannel(`pliant-live ${path}`);
  const tell = async (message: Message) => channel.postMessage(message);
  const fetchFile = async (what: Handed, remedy: string) => {
    const file = await readHanded(path, what);
    if (!file) {
      throw new Error(`this browser no longer has the ${what}; ${remedy}`);
    }
    return file.blob();
  };
  const fetchSettings = async () => (await readHanded(path, "settings"))?.json() ?? {};
  const info = async (): Promise<Info> => ({
    name: path.slice(path.lastIndexOf("/") + 1),
    id: path,
    version: await handedVersion(path),
    key: "",
    keepsClips: false,
  });

  return {
    fetchSettings,
    fetchCharacter: () => fetchFile("character", "open it in the editor, and press Go Live"),
    fetchBackground: () => fetchFile("background", "choose its picture again"),
    claim: () => tell({ type: "claim", data: { studio: studioId } }),
    postPose: (pose) => tell({ type: "pose", data: pose }),
    postBackground: (picture) => keepHanded(path, "background", picture),
    async postSettings(settings) {
      await keepHanded(path, "settings", JSON.stringify(settings));
      await tell({ type: "settings", data: settings });
    },
    async listen(listeners) {
      const announce = async () => listeners.info?.(await info());
      channel.onmessage = ({ data }: MessageEvent<Message>) =>
        listeners[data.type]?.(data.data as never);
      handoverNews().onmessage = ({ data }) => data === path && announce();
      listeners.settings?.(await fetchSettings());
      await announce();
    },
  };
}
