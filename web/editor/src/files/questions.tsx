// What the user is asked when work could be lost.

import { choose } from "@pliant/ui/dialog.tsx";
import { sentence } from "../widgets/problem.tsx";
import type { Clash } from "./state.ts";

export type Side = "disk" | "mine";

export const SIDES = [
  { value: "disk", label: "Load the other version" },
  { value: "mine", label: "Save my version" },
] as const;

export function askWhichSide({ snapshot, problem }: Clash): Promise<Side | undefined> {
  if (problem) {
    const body = (
      <>
        <p>{problem}.</p>
        <p>You can save your version in its place. What is on disk is then kept as a copy.</p>
      </>
    );
    return choose("The files on disk can't be read", body, SIDES.slice(1));
  }
  const body = (
    <p>
      Another program or tab has changed “{snapshot.listing.name}” since your last save. The version
      that you don't choose is kept as a copy.
    </p>
  );
  return choose("Changed on disk", body, SIDES);
}

export function askAboutLosses(losses: string[]): Promise<"lose" | "convert" | undefined> {
  const body = (
    <>
      <ul class="losses">
        {losses.map((line) => (
          <li key={line}>{sentence(line)}</li>
        ))}
      </ul>
      <p>
        Converting saves everything in a new Pliant folder beside this one, and leaves this one as
        it is.
      </p>
    </>
  );
  return choose("The cut-out format can't hold this", body, [
    { value: "lose", label: "Save as cut-out anyway" },
    { value: "convert", label: "Convert to a Pliant folder" },
  ]);
}

export function askToRecover(name: string, time: number): Promise<"discard" | "keep" | undefined> {
  const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const body = (
    <p>
      “{name}” has edits from {when} that were never saved.
    </p>
  );
  return choose("Recover unsaved edits?", body, [
    { value: "discard", label: "Discard them" },
    { value: "keep", label: "Recover" },
  ]);
}
