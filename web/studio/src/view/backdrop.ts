import { signal } from "@preact/signals";
import { hasRelay, link } from "../live/link.ts";
import type { Background } from "../live/settings.ts";

const loaded = signal("");
let wanted = 0;

/** Without a relay it has no address until it is read, and whoever asked is then run again. */
function addressOf(picture: number): string {
  if (hasRelay) {
    return `live/background?${picture}`;
  }
  if (picture !== wanted) {
    wanted = picture;
    const show = (file: Blob) => {
      URL.revokeObjectURL(loaded.peek());
      loaded.value = URL.createObjectURL(file);
    };
    link.fetchBackground().then(show, () => {});
  }
  return loaded.value;
}

/** The CSS of what is behind the character. A picture covers the view, and is cut to do so. */
export function backdropStyle({ kind, color, picture }: Background): string {
  if (kind === "picture" && picture !== 0) {
    return `url("${addressOf(picture)}") center / cover`;
  }
  return kind === "color" ? color : "none";
}
