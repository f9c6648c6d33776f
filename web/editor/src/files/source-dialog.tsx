// Lets the user choose another character or a picture.

import { Button } from "@pliant/ui/buttons.tsx";
import { Dialog, openDialog } from "@pliant/ui/dialog.tsx";
import { messageOf } from "@pliant/ui/errors.ts";
import { Progress } from "@pliant/ui/layout.tsx";
import { pickFiles, pickFolder } from "@pliant/ui/pick-files.ts";
import { FolderOpen, ImagePlus } from "lucide-preact";
import { useState } from "preact/hooks";
import { Problem } from "../widgets/problem.tsx";
import { CardButton } from "./card-button.tsx";
import { PICTURE_TYPES, readChosen } from "./originals.ts";
import {
  bringIn,
  bringSample,
  type ChosenSource,
  cardsAtHome,
  referOrBring,
  referTo,
} from "./sources.ts";
import { disk, store } from "./state.ts";
import type { Card } from "./store.ts";

export interface SourceOptions {
  title?: string;
  /** By default, both are offered. */
  only?: "character" | "picture";
}

interface Group {
  title: string;
  cards: Card[];
  take(path: string): Promise<ChosenSource>;
}

interface SourceDialogProps extends SourceOptions {
  groups: Group[];
  close(source?: ChosenSource): void;
}

async function fromComputer(picking: Promise<File[]>): Promise<ChosenSource | undefined> {
  const files = await readChosen(await picking);
  const path = [...files.keys()][0]?.split("/")[0];
  return path === undefined ? undefined : bringIn(files, path);
}

function SourceDialog({ title, only, groups, close }: SourceDialogProps) {
  const [isBusy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  const settle = async (taking: Promise<ChosenSource | undefined>) => {
    setBusy(true);
    setProblem("");
    const source = await taking.catch((error) => setProblem(messageOf(error)));
    setBusy(false);
    if (source) {
      close(source);
    }
  };
  const actions = (
    <>
      {only !== "picture" && (
        <Button icon={FolderOpen} onClick={() => settle(fromComputer(pickFolder()))}>
          A character's folder…
        </Button>
      )}
      {only !== "character" && (
        <Button icon={ImagePlus} onClick={() => settle(fromComputer(pickFiles(PICTURE_TYPES)))}>
          A picture file…
        </Button>
      )}
    </>
  );
  return (
    <Dialog
      title={title ?? `Choose a ${only ?? "character or picture"}`}
      {...{ actions }}
      onClose={() => close()}
    >
      <div class="source-groups" inert={isBusy}>
        {groups.map((group) => (
          <section key={group.title} aria-label={group.title}>
            <h3>{group.title}</h3>
            <div class="cards">
              {group.cards.map((card) => (
                <CardButton
                  key={card.path}
                  card={card}
                  onClick={() => settle(group.take(card.path))}
                />
              ))}
            </div>
          </section>
        ))}
      </div>
      {isBusy && <Progress stage="Opening" />}
      <Problem line={problem} />
    </Dialog>
  );
}

export async function chooseSource(options: SourceOptions = {}): Promise<ChosenSource | undefined> {
  const { recent, samples } = await store.shelf();
  const offered = new Set([disk.peek().listing.path]);
  const suits = ({ kind, path }: Card) =>
    kind !== "scene" && kind === (options.only ?? kind) && !offered.has(path) && offered.add(path);
  const groups = [
    { title: "In this project", cards: cardsAtHome().filter(suits), take: referTo },
    { title: "Your characters", cards: recent.filter(suits), take: referOrBring },
    { title: "Samples", cards: samples.filter(suits), take: bringSample },
  ].filter((group) => group.cards.length > 0);
  return openDialog((close) => <SourceDialog {...options} groups={groups} close={close} />);
}
