// What the Bones mode's buttons and keys do.

import { choose } from "@pliant/ui/dialog.tsx";
import { reportError } from "@pliant/ui/notices.ts";
import { batch } from "@preact/signals";
import { editor } from "../../core/editor.ts";
import { select } from "../../core/selection.ts";
import { project } from "../../files/project.ts";
import { chosenBone, freePose } from "./state.ts";

export function renameBone(bone: string, name: string): void {
  editor.apply("Rename bone", "rename_bone", { bone, name });
}

export function reparentBone(bone: string, parent: string): void {
  editor.apply("Reparent bone", "reparent_bone", { bone, parent });
}

export function removeChosenBone(): void {
  const bone = chosenBone.peek();
  if (bone && editor.apply("Remove bone", "remove_bone", { bone: bone.id }) !== undefined) {
    select("bone", bone.parent || undefined);
  }
}

export function mirrorChosenBone(): void {
  const bone = chosenBone.peek()?.id;
  if (bone) {
    select("bone", editor.apply("Mirror bones", "mirror_bones", { bone }) ?? bone);
  }
}

export function resetToRest(): void {
  freePose.value = [];
}

export function overwriteRest(onlyBones: boolean): void {
  const request = { pose: freePose.peek(), only_bones: onlyBones };
  batch(() => {
    if (editor.apply("Overwrite rest", "overwrite_rest", request) !== undefined) {
      resetToRest();
    }
  });
}

async function chooseAndRebind(): Promise<void> {
  const source = await project.chooseSource({ title: "Rebind to a skeleton", only: "character" });
  const joints =
    source &&
    (await choose(
      `Rebind to ${source.name}`,
      <>
        <p>
          This character takes that one’s bones, so that both play the same clips. Bones are matched
          by name, and what a bone without a namesake holds goes to its nearest matched parent.
        </p>
        <p>The picture stays as it is. Should the matched joints stay too?</p>
      </>,
      [
        { value: "take", label: "Take its joints" },
        { value: "keep", label: "Keep my joints" },
      ],
    ));
  if (source && joints) {
    const request = { parcel: source.parcel.text, keep_joints: joints === "keep" };
    editor.apply("Rebind skeleton", "rebind_skeleton", request, { data: source.parcel.assets });
  }
}

export function rebind(): void {
  chooseAndRebind().catch(reportError);
}
