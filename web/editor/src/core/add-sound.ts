import { pickFiles } from "@pliant/ui/pick-files.ts";
import { editor } from "./editor.ts";

declare module "./commands.ts" {
  interface Operations {
    /** The file is the data. Gives the sound's id. */
    add_sound(request: { name: string }): string;
  }
}

/**
 * Asks for a file, and adds it to the open character or scene. Gives its id, unless it is cancelled
 * or refused. With `live`, the edit that puts it to use joins the same undo step.
 */
export async function addSound(live = false): Promise<string | undefined> {
  const [file] = await pickFiles(".wav,.ogg,.mp3,.flac");
  if (!file) {
    return undefined;
  }
  const name = file.name.replace(/\.[^.]*$/, "");
  const data = new Uint8Array(await file.arrayBuffer());
  return editor.apply("Add sound", "add_sound", { name }, { data, live });
}
