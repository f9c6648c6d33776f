import { notify } from "@pliant/ui/notices.ts";
import { pickFiles } from "@pliant/ui/pick-files.ts";
import { editor } from "../../core/editor.ts";
import { readChosen } from "../../files/originals.ts";
import { project } from "../../files/project.ts";
import type { Files } from "../../workshop/jobs.ts";
import { runJob } from "../../workshop/workshop.ts";
import { openClip } from "./state.ts";

async function addClipsFrom(origin: { files: Files; path: string }, label: string): Promise<void> {
  editor.commit();
  const before = editor.state.peek();
  const { parcel, clip, notes } = await runJob("addMotion", { parcel: editor.parcel(), ...origin });
  if (editor.state.peek() !== before || editor.isLive) {
    throw new Error("the character was edited meanwhile; add the motion again");
  }
  editor.replace(parcel, label);
  openClip(clip);
  for (const note of notes) {
    notify(note);
  }
}

/** Asks for a take of the studio's or a motion capture, and makes a clip of it. */
export async function addMotion(): Promise<void> {
  const files = await readChosen(await pickFiles(".json,.bvh,.estimeline"));
  const [path] = files.keys();
  if (path !== undefined) {
    await addClipsFrom({ files, path }, "Add motion");
  }
}

/** Asks for another character, and copies all its clips. */
export async function borrowClips(): Promise<void> {
  const source = await project.chooseSource({ title: "Borrow clips", only: "character" });
  if (source) {
    await addClipsFrom(source.origin, "Borrow clips");
  }
}
