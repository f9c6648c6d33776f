// What `pliant check` finds, with a way to each culprit.

import { Button, IconButton } from "@pliant/ui/buttons.tsx";
import { signal } from "@preact/signals";
import { CircleCheck, CircleX, TriangleAlert, X } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Finding } from "../core/commands.ts";
import { editor } from "../core/editor.ts";
import { idsOf, type Selectable, select } from "../core/selection.ts";
import { mode, openMode } from "./stage.ts";

/** The check waits this long for edits to pause, since it poses the character many times. */
const CHECK_DELAY_MS = 600;

const findings = signal<readonly Finding[]>([]);
const isOpen = signal(false);

const MODE_OF: Record<Selectable, string> = {
  bone: "Bones",
  part: "Parts",
  deform: "Deforms",
  control: "Controls",
  grid: "Controls",
  constraint: "Constraints",
  pose: "Animate",
  clip: "Animate",
  sound: "Animate",
  layer: "Animator",
  state: "Animator",
  parameter: "Animator",
  outfit: "Dress",
  prop: "Dress",
  expression: "Dress",
};

function reveal(title: string, kind: Selectable, id: string | undefined): void {
  select(kind, id);
  openMode(title);
  if (id !== undefined) {
    mode.peek().reveal?.(kind, id);
  }
}

/** A subject starts with the thing that holds the fault, as in: clip "walk", track 3. */
function showCulprit({ subject, code }: Finding): void {
  const [, noun = "", id = ""] = /^(\w+) "(.*?)"(?:,|$)/.exec(subject) ?? [];
  const character = editor.character.peek();
  const holder = character.props.find((prop) => prop.rig === id)?.id;
  if (editor.scene.peek()) {
    reveal("Scene", "prop", noun === "rig" ? holder : id);
  } else if (noun === "geometry" || noun === "art") {
    const title = noun === "art" ? "Parts" : code.includes("weight") ? "Weights" : "Mesh";
    reveal(title, "part", character.meshes.find((mesh) => mesh[noun] === id)?.part);
  } else if (noun === "rig") {
    reveal("Dress", "prop", holder);
  } else if (noun === "blend") {
    reveal("Animator", "clip", id);
  } else if (noun in MODE_OF) {
    const kind = noun as Selectable;
    const ids = idsOf(character, kind);
    // A long id is cut short in a message.
    const whole = ids.includes(id) ? id : ids.find((each) => each.startsWith(id.slice(0, -3)));
    reveal(MODE_OF[kind], kind, whole);
  }
}

export function FindingsButton() {
  const state = editor.state.value;
  useEffect(() => {
    const check = () => {
      if (editor.isLive) {
        timer = setTimeout(check, CHECK_DELAY_MS);
      } else {
        findings.value = editor.peek("findings", {});
      }
    };
    let timer = setTimeout(check, CHECK_DELAY_MS);
    return () => clearTimeout(timer);
  }, [state]);
  const count = findings.value.length;
  return (
    <Button
      look="quiet"
      icon={count > 0 ? TriangleAlert : CircleCheck}
      pressed={isOpen.value}
      onClick={() => (isOpen.value = !isOpen.value)}
    >
      {count === 0 ? "No findings" : count === 1 ? "1 finding" : `${count} findings`}
    </Button>
  );
}

export function FindingsPanel() {
  const fault = editor.fault.value;
  if (!isOpen.value && !fault) {
    return null;
  }
  return (
    <section class="floating findings" aria-label="Findings">
      <header>
        <h2>{fault ? "This can't be shown until it is mended" : "Findings"}</h2>
        {!fault && <IconButton icon={X} label="Close" onClick={() => (isOpen.value = false)} />}
      </header>
      {findings.value.length === 0 && <p>{fault || "The check finds nothing wrong."}</p>}
      {findings.value.map((finding) => (
        <button
          type="button"
          key={finding}
          class={finding.severity}
          onClick={() => showCulprit(finding)}
        >
          {finding.severity === "error" ? <CircleX size={15} /> : <TriangleAlert size={15} />}
          <span>
            <b>{finding.subject}</b> {finding.cause}
            <small>{finding.remedy}</small>
          </span>
        </button>
      ))}
    </section>
  );
}
