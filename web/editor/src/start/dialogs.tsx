// What the start page asks before it makes something.

import { Button } from "@pliant/ui/buttons.tsx";
import { Dialog, openDialog } from "@pliant/ui/dialog.tsx";
import { messageOf } from "@pliant/ui/errors.ts";
import { Field } from "@pliant/ui/fields.tsx";
import { Progress } from "@pliant/ui/layout.tsx";
import { signal } from "@preact/signals";
import { CloudOff, type LucideIcon, PencilRuler, Sparkles } from "lucide-preact";
import { useState } from "preact/hooks";
import { nameOf } from "../files/paths.ts";
import { NumberField } from "../widgets/numbers.tsx";
import { Problem } from "../widgets/problem.tsx";
import type { Files, JobOptions } from "../workshop/jobs.ts";
import { megabytesToFetch } from "../workshop/workshop.ts";
import {
  layersFolder,
  type Made,
  makeEmpty,
  originalAmong,
  rigAutomatically,
  startFromBlank,
} from "./making.ts";

interface Way {
  title: string;
  detail: string;
  icon: LucideIcon;
  make(pictures: Files, options: JobOptions): Promise<Made>;
}

/** `megabytes` is what the browser lacks of the vision model. */
function waysToRig(megabytes: number): Way[] {
  const automatic = {
    title: "Rig automatically",
    detail:
      megabytes > 0
        ? `Finds the face and limbs with a vision model, which is downloaded once: ${megabytes} MB.`
        : "Finds the face and limbs, and makes clips. A sheet of limbs is split into parts.",
    icon: Sparkles,
    make: rigAutomatically,
  };
  const builtIn: Way = {
    title: "Rig without the model",
    detail: "Downloads nothing. A simpler planner finds fewer faces, and you may have more to fix.",
    icon: CloudOff,
    make: (pictures, options) => rigAutomatically(pictures, options, true),
  };
  const blank = {
    title: "Start from blank",
    detail: "Keeps the picture as one still part. You add the bones and meshes.",
    icon: PencilRuler,
    make: startFromBlank,
  };
  return megabytes > 0 ? [automatic, builtIn, blank] : [automatic, blank];
}

/** Asks how to rig the pictures, and does it. Closing the dialog stops the work. */
export async function rigInDialog(pictures: Files): Promise<Made | undefined> {
  const ways = waysToRig(await megabytesToFetch());
  const original = layersFolder(pictures) || originalAmong(pictures);
  const preview = URL.createObjectURL(new Blob([pictures.get(original) ?? ""]));
  const stop = new AbortController();
  const progress = signal<{ stage: string; fraction?: number } | null>(null);
  const problem = signal("");
  const hasPreview = signal(true); // a browser shows no layered art

  function RigDialog({ close }: { close(made?: Made): void }) {
    const start = async ({ make }: Way) => {
      problem.value = "";
      progress.value = { stage: "Starting" };
      const onProgress = (stage: string, fraction: number) => {
        progress.value = { stage, fraction };
      };
      try {
        close(await make(pictures, { onProgress, signal: stop.signal }));
      } catch (error) {
        progress.value = null;
        problem.value = messageOf(error).replace(/^.*?\/original\//, "");
      }
    };
    const cancel = progress.value && <Button onClick={() => close()}>Cancel</Button>;
    return (
      <Dialog title={`Rig ${nameOf(original)}`} actions={cancel} onClose={() => close()}>
        <div class="rig-choice">
          {hasPreview.value && (
            <img src={preview} alt="" onError={() => (hasPreview.value = false)} />
          )}
          <div class="ways">
            {progress.value ? (
              <Progress {...progress.value} />
            ) : (
              ways.map((way, index) => (
                <button
                  type="button"
                  key={way.title}
                  autofocus={index === 0}
                  onClick={() => start(way)}
                >
                  <way.icon size={20} />
                  <strong>{way.title}</strong>
                  <small>{way.detail}</small>
                </button>
              ))
            )}
            <Problem line={problem.value} />
          </div>
        </div>
      </Dialog>
    );
  }

  const made = await openDialog<Made>((close) => <RigDialog close={close} />);
  stop.abort();
  URL.revokeObjectURL(preview);
  return made;
}

const CANVASES = { character: { width: 800, height: 1000 }, scene: { width: 1280, height: 720 } };
const LONGEST_SIDE = 16384;

interface NewProps {
  kind: keyof typeof CANVASES;
  close(made?: Made): void;
}

function NewDialog({ kind, close }: NewProps) {
  const [name, setName] = useState("");
  const [canvas, setCanvas] = useState(CANVASES[kind]);
  const [isBusy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  const create = async () => {
    setBusy(true);
    await makeEmpty(kind, name || kind, canvas).then(close, (error) =>
      setProblem(messageOf(error)),
    );
    setBusy(false);
  };
  const side = (key: "width" | "height", label: string) => (
    <NumberField
      label={label}
      unit="px"
      min={1}
      max={LONGEST_SIDE}
      value={canvas[key]}
      onChange={(value) => setCanvas({ ...canvas, [key]: Math.round(value) })}
    />
  );
  const action = (
    <Button look="primary" disabled={isBusy} onClick={create}>
      Create
    </Button>
  );
  return (
    <Dialog title={`New ${kind}`} actions={action} onClose={() => close()}>
      <div class="prose">
        <Field label="Name">
          <input
            class="input"
            aria-label="Name"
            placeholder={kind}
            autofocus
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
            onKeyDown={(event) => event.key === "Enter" && !isBusy && create()}
          />
        </Field>
        {side("width", "Width")}
        {side("height", "Height")}
        <Problem line={problem} />
      </div>
    </Dialog>
  );
}

export function newInDialog(kind: NewProps["kind"]): Promise<Made | undefined> {
  return openDialog((close) => <NewDialog kind={kind} close={close} />);
}
