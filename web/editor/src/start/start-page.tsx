// The first page: a place to drop a picture, samples, and the user's own characters.

import { Button } from "@pliant/ui/buttons.tsx";
import { reportError } from "@pliant/ui/notices.ts";
import { pickFiles } from "@pliant/ui/pick-files.ts";
import { Clapperboard, ImagePlus, PersonStanding } from "lucide-preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { CardButton } from "../files/card-button.tsx";
import { PICTURE_TYPES, readChosen } from "../files/originals.ts";
import { sentence } from "../files/questions.tsx";
import type { Card, Shelf } from "../files/store.ts";
import { newInDialog, rigInDialog } from "./dialogs.tsx";
import { copySample, filesOfSample, type Made } from "./making.ts";
import "./start.css";

const SAMPLE_DETAILS = {
  picture: "A picture to rig",
  character: "A rigged character",
  scene: "A scene",
};

const SECONDS_IN = { year: 31_557_600, month: 2_629_800, day: 86_400, hour: 3600, minute: 60 };

function ageOf({ time }: Card): string {
  const seconds = Date.now() / 1000 - time;
  const [unit, length] = Object.entries(SECONDS_IN).find(([, each]) => seconds >= each) ?? [];
  const words = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
  return length ? words.format(-Math.floor(seconds / length), unit as "day") : "just now";
}

async function rigChosen(chosen: File[]): Promise<Made | undefined> {
  if (chosen.length === 0) {
    return undefined;
  }
  const pictures = await readChosen(chosen).catch(() => {
    throw new Error("that can't be read as a picture; open a folder with pliant edit FOLDER");
  });
  return rigInDialog(pictures);
}

async function openSample(card: Card): Promise<Made | undefined> {
  return card.kind === "picture" ? rigInDialog(await filesOfSample(card)) : copySample(card);
}

/** The whole window takes a drop. Says whether files are over it. */
function useDrop(onDrop: (files: File[]) => void): boolean {
  const [isOver, setOver] = useState(false);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const listen = (type: "dragover" | "dragleave" | "drop", react: (event: DragEvent) => void) => {
      const listener = (event: DragEvent) => {
        event.preventDefault();
        react(event);
      };
      addEventListener(type, listener, { signal: listening.signal });
    };
    listen("dragover", () => setOver(true));
    listen("dragleave", (event) => setOver(event.relatedTarget !== null));
    listen("drop", (event) => {
      setOver(false);
      if (!document.querySelector(":modal")) {
        onDrop(Array.from(event.dataTransfer?.files ?? []));
      }
    });
    return () => listening.abort();
  }, [onDrop]);
  return isOver;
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
  const isOver = useDrop((files) => run(rigChosen(files)));
  return (
    <div class="start" inert={isBusy} aria-busy={isBusy}>
      <header>
        <img src="icon.svg" alt="" />
        <h1>Pliant</h1>
        <p>One picture in, a living character out.</p>
      </header>
      {problem && (
        <p class="problem" role="alert">
          {sentence(problem)}
        </p>
      )}
      <section class="new" aria-label="Start something new">
        <h2>Start something new</h2>
        <div class={`drop-zone ${isOver ? "over" : ""}`}>
          <ImagePlus size={34} strokeWidth={1.5} />
          <strong>Drop a picture here</strong>
          <p>A figure, layered art or a sheet of limbs: PNG, JPEG, WebP, PSD or ORA.</p>
          <Button
            look="primary"
            onClick={async () => run(rigChosen(await pickFiles(PICTURE_TYPES, true)))}
          >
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
      <section class="recent" aria-label="Recent">
        <h2>Recent</h2>
        <div class="cards">
          {shelf.recent.map((card) => (
            <CardButton
              key={card.path}
              card={card}
              detail={ageOf(card)}
              onClick={() => run({ path: card.path })}
            />
          ))}
        </div>
        <p class="help">
          {shelf.recent.length === 0 && "What you make or open will show here. "}
          New characters are kept in {shelf.library}
        </p>
      </section>
    </div>
  );
}
