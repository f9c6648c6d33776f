// Writing the edited plan into the folder, and rigging again from it.

import { Button } from "@pliant/ui/buttons.tsx";
import { choose, Dialog, openDialog } from "@pliant/ui/dialog.tsx";
import { Progress } from "@pliant/ui/layout.tsx";
import { notify, reportError } from "@pliant/ui/notices.ts";
import { computed, effect, signal } from "@preact/signals";
import { isSameFile } from "../../core/bytes.ts";
import { editor } from "../../core/editor.ts";
import { oneAtATime } from "../../core/turns.ts";
import { project } from "../../files/project.ts";
import type { JobOptions } from "../../workshop/jobs.ts";
import { megabytesToFetch, runJob } from "../../workshop/workshop.ts";
import { addBuild, isBuildOnDisk, planEdits, writeBuild } from "./builds.ts";
import { paintedFile } from "./masks.ts";
import { planText } from "./plan.ts";

const WRITE_DELAY_MS = 1000;

export const hasPlanEdits = computed(
  () => planEdits.value.edited || planEdits.value.strokes.length > 0,
);

/** What the last rebuild had to say. */
export const rebuildNotes = signal<readonly string[]>([]);

const afterOtherWrites = oneAtATime();

function writePlan(): Promise<void> {
  return afterOtherWrites(async () => {
    const masks = await paintedFile.peek();
    const text = planEdits.peek().edited ? planText.peek() : undefined;
    await writeBuild({
      ...(masks && { "parts.png": masks }),
      ...(text && { "plan.json": new TextEncoder().encode(text) }),
    });
  });
}

/** Holds until the page is loaded again. */
let hasRefusedModel = false;

/** Whether to do without the vision model. Undefined if the user thinks better of rebuilding. */
async function askAboutModel(): Promise<boolean | undefined> {
  const megabytes = await megabytesToFetch();
  if (megabytes === 0 || hasRefusedModel) {
    return megabytes > 0;
  }
  const body = (
    <p>
      The vision model finds faces and joints best, and is downloaded once. Without it, a simpler
      planner places all that you haven't corrected.
    </p>
  );
  const answer = await choose("Download the vision model?", body, [
    { value: "refuse", label: "Rebuild without it" },
    { value: "fetch", label: `Download ${megabytes} MB` },
  ]);
  hasRefusedModel = answer === "refuse";
  return answer && hasRefusedModel;
}

async function rigAgain(picture: string, offline: boolean, options: JobOptions): Promise<void> {
  if (!(await project.save())) {
    return;
  }
  await writePlan();
  const { files, siblings } = project;
  const request = { files, picture, siblings, offline, folder: project.folder ?? "" };
  const { changes, warnings, notes } = await runJob("rig", request, options);
  if ([...files].some(([path, file]) => !isSameFile(file, project.files.get(path)))) {
    throw new Error("a file changed on disk meanwhile, and was kept; rebuild again");
  }
  const build = await addBuild(changes);
  editor.apply("Rebuild", "plan_built", { build }, { live: true });
  await project.reload("Rebuild");
  rebuildNotes.value = [...warnings, ...notes.filter((note) => !/^(reused|your edits)/.test(note))];
  notify("Rebuilt from the plan");
}

export async function rebuild(): Promise<void> {
  const { picture } = project;
  const offline = picture ? await askAboutModel() : undefined;
  if (!picture || offline === undefined) {
    return;
  }
  const progress = signal<{ stage: string; fraction?: number }>({ stage: "Starting" });
  const Stage = () => <Progress {...progress.value} />;
  const stop = new AbortController();
  const onProgress = (stage: string, fraction: number) => {
    progress.value = { stage, fraction };
  };
  await openDialog((close) => {
    rigAgain(picture, offline, { onProgress, signal: stop.signal })
      .catch(reportError)
      .finally(close);
    const cancel = <Button onClick={() => stop.abort()}>Cancel</Button>;
    return (
      <Dialog title="Rebuilding" actions={cancel} onClose={() => stop.abort()}>
        <Stage />
      </Dialog>
    );
  });
}

project.afterSave(writePlan);

// The plan's files do nothing until a rebuild, so edits go there at once and outlast a crash.
effect(() => {
  editor.state.value;
  project.isReachable;
  const timer = setTimeout(() => {
    if (planText.peek() && isBuildOnDisk() && !editor.isLive) {
      writePlan().catch(() => {}); // the next save tries again, and says why it can't
    }
  }, WRITE_DELAY_MS);
  return () => clearTimeout(timer);
});
