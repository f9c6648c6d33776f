// The Store of a plain host. The library is in the browser, and the samples are the site's files.

import { forgetHandover, handOver, isHandedOver } from "@pliant/ui/handover.ts";
import type { PlainHost } from "../../site-facts.ts";
import type { Changes } from "../../workshop/jobs.ts";
import { freePath, isWithin, nameOf, plainName, stemOf } from "../paths.ts";
import {
  asSample,
  type Bytes,
  type Card,
  type Listing,
  type Shelf,
  type Store,
  type Studio,
  type Versions,
} from "../store.ts";
import * as database from "./database.ts";
import { kindAt, listingOf, topOf } from "./listing.ts";

const LIBRARY = "library";
const SAMPLE_ORDER = ["picture", "character", "scene"];

function cardsOf(paths: string[], all: Versions, times = new Map<string, number>()): Card[] {
  return [...new Set(paths)].flatMap((path) => {
    const kind = kindAt(path, all);
    const name = kind === "picture" ? stemOf(path) : nameOf(path);
    return kind ? [{ path, name, kind, time: times.get(path) ?? 0 }] : [];
  });
}

export class BrowserStore implements Store {
  readonly drafts = database.drafts;
  readonly baked = { has: isHandedOver, put: handOver };
  readonly #samples: Versions;
  #persisting: Promise<boolean> | undefined;

  constructor({ samples }: PlainHost) {
    this.#samples = new Map(samples.map((path) => [path, "sample"]));
  }

  async firstSource(): Promise<null> {
    return null;
  }

  async shelf(): Promise<Shelf> {
    const [all, times] = await Promise.all([database.versionsWithin(LIBRARY), database.openings()]);
    const recent = cardsOf([...times.keys(), ...[...all.keys()].map(topOf)], all, times);
    const samples = cardsOf([...this.#samples.keys()].map(topOf), this.#samples);
    const rank = ({ kind }: Card) => SAMPLE_ORDER.indexOf(kind);
    return {
      library: "this browser. Clearing its site data deletes them, so save a copy of what matters.",
      samples: samples.sort((one, other) => rank(one) - rank(other)).map(asSample),
      recent: recent.sort((one, other) => other.time - one.time),
    };
  }

  async open(path: string): Promise<Listing> {
    const listing = await this.borrow(path);
    if (isWithin(LIBRARY, path)) {
      await database.noteOpening(path).catch(() => {}); // a full disk must not keep it shut
    }
    return listing;
  }

  async borrow(path: string): Promise<Listing> {
    const listing = await this.list(path);
    if (listing.problem) {
      throw new Error(`${listing.problem}; open it from its folder or its zip`);
    }
    return listing;
  }

  async list(path: string): Promise<Listing> {
    const isOwn = isWithin(LIBRARY, path);
    const all = isOwn ? await database.versionsWithin(LIBRARY) : this.#samples;
    const listing = await listingOf(path, all, (file) => this.read(file));
    return isOwn ? listing : { ...listing, home: null };
  }

  async read(file: string): Promise<Bytes> {
    if (!this.#samples.has(file)) {
      return database.readFile(file);
    }
    const response = await fetch(file).catch(() => undefined);
    if (!response?.ok) {
      throw new Error("the sample can't be loaded; check the connection, and try again");
    }
    return new Uint8Array(await response.arrayBuffer());
  }

  async newFolder(name: string): Promise<string> {
    const taken = [...(await database.versionsWithin(LIBRARY)).keys()].map(topOf);
    return freePath(`${LIBRARY}/${plainName(name)}`, taken);
  }

  async commit(folder: string, changes: Changes, seen: Versions): Promise<Versions> {
    const paths = [...changes.written.keys(), ...changes.removed];
    const outside = paths.find((path) => !isWithin(folder, path) || !isWithin(LIBRARY, path));
    if (outside !== undefined) {
      throw new Error(`${outside}: lies outside the opened folder; put a copy of it inside`);
    }
    // Or the browser may delete it all when the disk is short. Firefox asks the user.
    this.#persisting ??= navigator.storage.persist().catch(() => false);
    return database.commit(changes, seen);
  }

  async goLive(path: string): Promise<Studio> {
    return { address: `studio/?${new URLSearchParams({ character: path })}`, remark: "" };
  }

  /** A scene may share a folder with its characters, which goes with its last card. */
  async remove(path: string): Promise<void> {
    const { recent } = await this.shelf();
    const isShared = recent.some((card) => card.path !== path && topOf(card.path) === topOf(path));
    await database.removeFolder(isShared ? path : topOf(path));
    await forgetHandover(path);
  }
}
