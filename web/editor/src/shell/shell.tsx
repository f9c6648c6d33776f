// The frame around every mode.

import { IconButton } from "@pliant/ui/buttons.tsx";
import { Keyboard, Lightbulb, Redo2, Undo2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { editor } from "../core/editor.ts";
import { MODES } from "../modes/modes.ts";
import { frameAll } from "../viewport/camera.ts";
import { Viewport } from "../viewport/viewport.tsx";
import { FindingsButton, FindingsPanel } from "./findings.tsx";
import { Guard } from "./guard.tsx";
import { KeysDialog } from "./keys-dialog.tsx";
import { areKeysShown, commonShortcuts, listenToKeys } from "./shortcuts.ts";
import { isBorrowed, mode, modes, openMode, startStage } from "./stage.ts";
import { ViewBar } from "./view-bar.tsx";
import "./shell.css";

export interface ShellProps {
  /** The left of the top bar: the way home, and the document's name. */
  heading: ComponentChildren;
  /** Its right: going live, and saving. */
  actions: ComponentChildren;
  onSave(): void;
}

function History() {
  const undo = editor.undoLabel.value;
  const redo = editor.redoLabel.value;
  const described = (verb: string, label: string) => (label ? `${verb}: ${label}` : verb);
  return (
    <>
      <IconButton
        icon={Undo2}
        label={described("Undo", undo)}
        disabled={!undo}
        onClick={() => editor.undo()}
      />
      <IconButton
        icon={Redo2}
        label={described("Redo", redo)}
        disabled={!redo}
        onClick={() => editor.redo()}
      />
    </>
  );
}

function ModeRail() {
  return (
    <div class="rail" role="tablist" aria-label="Modes" aria-orientation="vertical">
      {modes.value.map(({ title, icon: Icon }) => (
        <button
          type="button"
          role="tab"
          key={title}
          aria-selected={title === mode.value.title}
          onClick={() => openMode(title)}
        >
          <Icon size={18} />
          {title}
        </button>
      ))}
    </div>
  );
}

function Hint() {
  const hint = isBorrowed.value
    ? "This is how it moves. Click it or press Space to stop, and go on editing."
    : mode.value.hint();
  return <span role="note">{hint}</span>;
}

function Workspace() {
  const { title, Left, Right, Bottom, Toolbar } = mode.value;
  return (
    <main>
      <aside class="left panel" aria-label="Things">
        <Guard key={title}>{Left && <Left />}</Guard>
      </aside>
      <div class="centre">
        <Viewport />
        <div class="floating toolbar" role="toolbar" aria-label="Tools">
          <Guard key={title}>{Toolbar && <Toolbar />}</Guard>
        </div>
        <ViewBar />
        <FindingsPanel />
      </div>
      <aside class="right panel" aria-label="Settings">
        <Guard key={title}>{Right && <Right />}</Guard>
      </aside>
      <div class="bottom">
        <Guard key={title}>{Bottom && <Bottom />}</Guard>
      </div>
    </main>
  );
}

/** For as long as a document is open. */
export function Shell({ heading, actions, onSave }: ShellProps) {
  const stopStage = useMemo(() => startStage(MODES), []);
  const common = useMemo(() => commonShortcuts(onSave), [onSave]);
  useLayoutEffect(() => stopStage, [stopStage]);
  useLayoutEffect(frameAll, []);
  useLayoutEffect(() => listenToKeys(common), [common]);
  return (
    <div class="shell">
      <header class="top">
        {heading}
        <span class="spacer" />
        <History />
        <IconButton icon={Keyboard} label="Keys (?)" onClick={() => (areKeysShown.value = true)} />
        {actions}
      </header>
      <ModeRail />
      <Workspace />
      <footer class="status">
        <Lightbulb size={14} />
        <Guard key={mode.value.title}>
          <Hint />
        </Guard>
        <FindingsButton />
      </footer>
      <KeysDialog common={common} />
    </div>
  );
}
