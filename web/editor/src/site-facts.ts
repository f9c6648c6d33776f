// Who serves this page, which decides where its work is kept.

import type { ModelPart } from "./workshop/model.ts";

export interface PlainHost {
  host: "files";
  /** Each file's path, from the site's folder. */
  samples: string[];
  model: ModelPart[];
}

/** `pliant edit` is "program", and the server in the zips is "app". */
export type SiteFacts = PlainHost | { host: "program" | "app" };

export const site: SiteFacts = await (await fetch("site.json")).json();
