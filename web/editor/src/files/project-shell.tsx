// The shell around the open project: its name, saving, and what stands in the way of that.

import { Button } from "@pliant/ui/buttons.tsx";
import { useSignalEffect } from "@preact/signals";
import { Check, House, Save, TriangleAlert } from "lucide-preact";
import { Shell } from "../shell/shell.tsx";
import { site } from "../site-facts.ts";
import { sentence } from "../widgets/problem.tsx";
import { START_ADDRESS } from "./address.ts";
import { GoLive } from "./go-live.tsx";
import { project } from "./project.ts";
import { SIDES } from "./questions.tsx";
import { SaveCopy } from "./save-copy.tsx";
import { clash, outage } from "./state.ts";

const FORMAT_NAMES = {
  pliant: "",
  cutout: "Cut-out folder",
  picture: "Picture",
  other: "Imported",
};

const save = () => void project.save();

function Heading() {
  const tag = FORMAT_NAMES[project.format];
  return (
    <>
      <a class="button quiet icon" href={START_ADDRESS} title="Start page" aria-label="Start page">
        <House size={15} />
      </a>
      <h1 class="project-name" title={project.path}>
        {project.name}
      </h1>
      {tag && <span class="format-tag">{tag}</span>}
    </>
  );
}

function Saving() {
  const isNew = project.folder === null;
  const isSaved = !project.dirty.value && !project.saving.value && !isNew;
  return (
    <span class="save">
      <Button
        icon={isSaved ? Check : Save}
        look={isSaved ? "quiet" : "primary"}
        title={isNew ? "Save as a new folder beside the original (Ctrl+S)" : "Save (Ctrl+S)"}
        onClick={save}
      >
        {project.saving.value ? "Saving…" : isSaved ? "Saved" : "Save"}
      </Button>
    </span>
  );
}

function troubleText(): string {
  if (outage.value) {
    return `${sentence(outage.value)} Your edits are kept, and you can go on working.`;
  }
  if (clash.value?.problem) {
    return `The files on disk can't be read. ${clash.value.problem}.`;
  }
  const advice = "The version that you don't choose is kept as a copy.";
  return clash.value ? `Changed on disk while you were editing. ${advice}` : "";
}

/** It stays until the trouble is over, and doesn't stop the work. */
function Trouble() {
  const text = troubleText();
  const sides = outage.value ? [] : SIDES.slice(clash.value?.problem ? 1 : 0);
  return (
    text && (
      <div class="trouble" role="alert">
        <TriangleAlert size={16} />
        <span>{text}</span>
        {sides.map(({ value, label }) => (
          <Button key={value} disabled={project.saving.value} onClick={() => project.save(value)}>
            {label}
          </Button>
        ))}
      </div>
    )
  );
}

export function ProjectShell() {
  useSignalEffect(() => {
    document.title = `${project.dirty.value ? "• " : ""}${project.name} – Pliant`;
  });
  const actions = (
    <>
      {site.host === "files" && <SaveCopy />}
      <GoLive />
      <Saving />
    </>
  );
  return (
    <div class="project">
      <Trouble />
      <Shell heading={<Heading />} actions={actions} onSave={save} />
    </div>
  );
}
