import { notify } from "@pliant/ui/notices.ts";
import { pickFiles } from "@pliant/ui/pick-files.ts";
import { editor } from "../../core/editor.ts";
import { readChosen } from "../../files/originals.ts";
import { runJob } from "../../workshop/workshop.ts";
import { openClip } from "./state.ts";

/** Asks for a take of the studio's or a motion capture, and makes a clip of it. */
export async function addMotion(): Promise<void> {
  const files = await readChosen(await pickFiles(".json,.bvh,.estimeline"));
  const [path] = files.keys();
  if (path === undefined) {
    return;
  }
  editor.commit();
  const before = editor.state.peek();
  const request = { parcel: editor.parcel(), files, path };
  const { parcel, clip, notes } = await runJob("addMotion", request);
  if (editor.state.peek() !== before || editor.isLive) {
    throw new Error("the character was edited meanwhile; add the motion again");
  }
  editor.replace(parcel, "Add motion");
  openClip(clip);
  for (const note of notes) {
    notify(note);
  }
}
