// The first page: a place to drop a picture, samples, and the user's own characters.

import { Button, IconButton } from "@pliant/ui/buttons.tsx";
import { choose } from "@pliant/ui/dialog.tsx";
import { reportError } from "@pliant/ui/notices.ts";
import { pickFiles, pickFolder } from "@pliant/ui/pick-files.ts";
import {
  Clapperboard,
  FileArchive,
  FolderOpen,
  ImagePlus,
  PersonStanding,
  Power,
  Trash,
} from "lucide-preact";
import { render } from "preact";
import { useState } from "preact/hooks";
import { CardButton } from "../files/card-button.tsx";
import { PICTURE_TYPES, readChosen } from "../files/originals.ts";
import { nameOf } from "../files/paths.ts";
import { store } from "../files/state.ts";
import type { Card, Shelf } from "../files/store.ts";
import { forgetThumbnail } from "../files/thumbnails.ts";
import { site } from "../site-facts.ts";
import { Problem } from "../widgets/problem.tsx";
import type { Files } from "../workshop/jobs.ts";
import { bring } from "./bringing.ts";
import { newInDialog, rigInDialog } from "./dialogs.tsx";
import { useDrop } from "./dropping.ts";
import { copySample, filesOfSample, type Made } from "./making.ts";
import { isKeptOffline } from "./offline.ts";
import "./start.css";

const SAMPLE_DETAILS = {
  picture: "A picture to rig",
  character: "A rigged character",
  scene: "A scene",
};

const SECONDS_IN = { year: 31_557_600, month: 2_629_800, day: 86_400, hour: 3600, minute: 60 };

function ageOf({ time }: Card): string {
  if (time === 0) {
    return "not opened yet";
  }
  const seconds = Date.now() / 1000 - time;
  const [unit, length] = Object.entries(SECONDS_IN).find(([, each]) => seconds >= each) ?? [];
  const words = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
  return length ? words.format(-Math.floor(seconds / length), unit as "day") : "just now";
}

async function openSample(card: Card): Promise<Made | undefined> {
  if (card.kind !== "picture") {
    return copySample(card);
  }
  const files = [...(await filesOfSample(card))];
  return rigInDialog(new Map(files.map(([path, bytes]) => [nameOf(path), bytes])));
}

async function bringChosen(reading: Promise<Files>): Promise<Made | undefined> {
  const files = await reading.catch(() => {
    throw new Error("that can't be read; copy it to another folder, and try again");
  });
  return bring(files);
}

/** True if it is gone. */
async function removeAfterAsking({ path, name }: Card): Promise<boolean> {
  const question = <p>This can't be undone. Copies on your computer stay as they are.</p>;
  const answer = await choose(`Delete “${name}” from this browser?`, question, [
    { value: "delete", label: "Delete it" },
    { value: "keep", label: "Keep it" },
  ]);
  if (answer === "delete") {
    await store.remove?.(path);
    await forgetThumbnail(path);
  }
  return answer === "delete";
}

function Recent({ shelf, onOpen }: { shelf: Shelf; onOpen(card: Card): void }) {
  const [cards, setCards] = useState(shelf.recent);
  const remove = async (card: Card) => {
    if (await removeAfterAsking(card)) {
      setCards((await store.shelf()).recent);
    }
  };
  return (
    <section class="recent" aria-label="Recent">
      <h2>Recent</h2>
      <div class="cards">
        {cards.map((card) => (
          <div class="own-card" key={card.path}>
            <CardButton card={card} detail={ageOf(card)} onClick={() => onOpen(card)} />
            {store.remove && (
              <IconButton
                icon={Trash}
                label={`Delete ${card.name}`}
                onClick={() => remove(card).catch(reportError)}
              />
            )}
          </div>
        ))}
      </div>
      <p class="help">
        {cards.length === 0 && "What you make or open will show here. "}
        New characters are kept in {shelf.library}
      </p>
    </section>
  );
}

async function quit(): Promise<void> {
  await store.quit?.();
  const farewell = "Pliant has stopped. You can close this tab.";
  render(<p class="waiting">{farewell}</p>, document.body);
}

function Footer() {
  const isKept = isKeptOffline.value;
  return (
    <footer class="help">
      <span>Your pictures never leave this computer.</span>
      {isKept !== undefined && (
        <span role="status">{isKept ? "Works offline." : "Getting ready to work offline…"}</span>
      )}
      {site.host !== "program" && <a href="LICENCES.txt">Licences</a>}
    </footer>
  );
}

interface StartPageProps {
  shelf: Shelf;
  /** Why what was asked for can't be opened. */
  problem?: string;
  onOpen(made: Made): Promise<void>;
}

export function StartPage({ shelf, problem, onOpen }: StartPageProps) {
  const [isBusy, setBusy] = useState(false);
  const run = async (making: Promise<Made | undefined> | Made) => {
    setBusy(true);
    try {
      const made = await making;
      await (made && onOpen(made));
    } catch (error) {
      reportError(error);
    }
    setBusy(false);
  };
  const isOver = useDrop((files) => run(bringChosen(files)));
  const take = async (picking: Promise<File[]>) => run(bringChosen(readChosen(await picking)));
  return (
    <div class="start" inert={isBusy} aria-busy={isBusy}>
      <header>
        <img src="icon.svg" alt="" />
        <h1>Pliant</h1>
        <p>One picture in, a living character out.</p>
        {store.quit && (
          <Button look="quiet" icon={Power} onClick={() => quit().catch(reportError)}>
            Quit Pliant
          </Button>
        )}
      </header>
      <Problem line={problem} />
      <section class="new" aria-label="Start something new">
        <h2>Start something new</h2>
        <div class={`drop-zone ${isOver ? "over" : ""}`}>
          <ImagePlus size={34} strokeWidth={1.5} />
          <strong>Drop a picture here</strong>
          <p>A figure, layered art or a sheet of limbs: PNG, JPEG, WebP, PSD or ORA.</p>
          <Button look="primary" onClick={() => take(pickFiles(PICTURE_TYPES, true))}>
            Choose a picture…
          </Button>
        </div>
        <div class="row">
          <Button icon={PersonStanding} onClick={() => run(newInDialog("character"))}>
            New character
          </Button>
          <Button icon={Clapperboard} onClick={() => run(newInDialog("scene"))}>
            New scene
          </Button>
        </div>
        <div class="row">
          <Button icon={FolderOpen} onClick={() => take(pickFolder())}>
            Open a folder…
          </Button>
          <Button icon={FileArchive} onClick={() => take(pickFiles(".zip"))}>
            Open a zip…
          </Button>
        </div>
      </section>
      <section class="samples" aria-label="Samples">
        <h2>Try a sample</h2>
        <div class="cards">
          {shelf.samples.map((card) => (
            <CardButton
              key={card.path}
              card={card}
              detail={SAMPLE_DETAILS[card.kind]}
              onClick={() => run(openSample(card))}
            />
          ))}
        </div>
      </section>
      <Recent shelf={shelf} onOpen={({ path }) => run({ path })} />
      <Footer />
    </div>
  );
}
