// Shows the start page or a project, as the address says.

import { messageOf } from "@pliant/ui/errors.ts";
import { Progress } from "@pliant/ui/layout.tsx";
import { Notices } from "@pliant/ui/notice-list.tsx";
import { notify } from "@pliant/ui/notices.ts";
import { type ComponentChildren, render } from "preact";
import { togglePlaying } from "../core/playback.ts";
import { readAddress, START_ADDRESS } from "../files/address.ts";
import { openProject } from "../files/project.ts";
import { ProjectShell } from "../files/project-shell.tsx";
import { store } from "../files/state.ts";
import { openMode } from "../shell/stage.ts";
import { sentence } from "../widgets/problem.tsx";
import type { Made } from "./making.ts";
import { StartPage } from "./start-page.tsx";
import "../files/files.css";

function show(page: ComponentChildren): void {
  render(
    <>
      {page}
      <Notices />
    </>,
    document.body,
  );
}

async function showProject({ path, mode, plays, warnings = [] }: Made): Promise<void> {
  await openProject(path);
  if (mode) {
    openMode(mode);
  }
  show(<ProjectShell />);
  if (plays) {
    togglePlaying();
  }
  for (const warning of warnings) {
    notify(warning);
  }
}

async function showStartPage(problem?: string): Promise<void> {
  if (!problem) {
    history.replaceState(null, "", START_ADDRESS);
  }
  show(<StartPage shelf={await store.shelf()} problem={problem} onOpen={showProject} />);
}

async function route(): Promise<void> {
  const address = readAddress();
  const first = await store.firstSource();
  const path = address.isStart ? null : (address.path ?? first);
  if (path === null) {
    return showStartPage();
  }
  show(
    <div class="waiting">
      <Progress stage="Opening" />
    </div>,
  );
  await showProject({ path, mode: address.mode ?? undefined }).catch((error) =>
    showStartPage(messageOf(error)),
  );
}

export function startApp(): Promise<void> {
  return route().catch((error) =>
    show(
      <p class="waiting" role="alert">
        {sentence(messageOf(error))}
      </p>,
    ),
  );
}
