import type { Background } from "../live/settings.ts";

/** The CSS of what is behind the character. A picture covers the view, and is cut to do so. */
export function backdropStyle({ kind, color, picture }: Background): string {
  if (kind === "picture" && picture !== 0) {
    return `url("live/background?${picture}") center / cover`;
  }
  return kind === "color" ? color : "none";
}
