// The Store of `pliant edit` and of the app: src/server/editor answers these requests.

import { site } from "../site-facts.ts";
import type { Changes, JobOptions } from "../workshop/jobs.ts";
import { withSpareDrafts } from "./spare-drafts.ts";
import {
  asSample,
  type Bytes,
  type Listing,
  Outdated,
  type RenderOrder,
  type Shelf,
  type Store,
  type Studio,
  Unreachable,
  type Versions,
} from "./store.ts";

type Query = Record<string, string>;

interface Launch {
  token: string;
  source: string | null;
}

interface RenderNews {
  stage: string;
  fraction: number;
  isDone: boolean;
  notes: string[];
}

function addressOf(request: string, query: Query = {}): string {
  return `api/${request}?${new URLSearchParams(query)}`;
}

async function reach(address: string, init?: RequestInit): Promise<Response> {
  try {
    return await fetch(address, init);
  } catch {
    const how = site.host === "app" ? "again" : `with pliant edit --port ${location.port}`;
    throw new Unreachable(`Pliant has stopped; start it ${how}`);
  }
}

async function accepted(response: Response): Promise<Response> {
  if (!response.ok) {
    const line = await response.text();
    throw response.status === 409 ? new Outdated(line) : new Error(line);
  }
  return response;
}

export class ServerStore implements Store {
  #token = "";
  #rejoining: Promise<void> | undefined;
  /** In the order of opening, since one may lead to the next. */
  readonly #opened = new Map<string, "open" | "borrow">();

  readonly drafts = withSpareDrafts({
    names: (path) => this.#json("drafts", { path }),
    read: (path, name) => this.#bytes("draft", { path, name }),
    write: async (path, name, bytes) => void (await this.#call("draft", { path, name }, bytes)),
    remove: async (path, name) => void (await this.#call("drop-draft", { path, name }, "")),
  });

  readonly thumbnail: Store["thumbnail"];
  readonly render: Store["render"];
  readonly baked: Store["baked"];
  readonly quit: Store["quit"];

  constructor() {
    if (site.host === "program") {
      this.thumbnail = (path) => addressOf("thumbnail", { path });
      this.render = (order, options) => this.#render(order, options);
    } else {
      this.baked = {
        has: (path) => this.#json("is-baked", { path }),
        put: async (path, file) => void (await this.#call("baked", { path }, new Blob([file]))),
      };
      this.quit = async () => void (await this.#call("quit", {}, ""));
    }
  }

  async firstSource(): Promise<string | null> {
    const launch = await this.#launch();
    this.#token ||= launch.token;
    return launch.source;
  }

  async shelf(): Promise<Shelf> {
    const shelf = await this.#json<Shelf>("shelf", {});
    return { ...shelf, samples: shelf.samples.map(asSample) };
  }

  async open(path: string): Promise<Listing> {
    const listing = await this.#json<Listing>("open", { path }, "");
    this.#opened.set(listing.path, "open");
    return listing;
  }

  async borrow(path: string): Promise<Listing> {
    const listing = await this.#json<Listing>("borrow", { path }, "");
    this.#opened.set(listing.path, this.#opened.get(listing.path) ?? "borrow");
    return listing;
  }

  list(path: string): Promise<Listing> {
    return this.#json("list", { path });
  }

  read(file: string): Promise<Bytes> {
    return this.#bytes("file", { path: file });
  }

  newFolder(name: string, beside?: string): Promise<string> {
    return this.#json("new-folder", beside ? { name, path: beside } : { name }, "");
  }

  async commit(folder: string, { written, removed }: Changes, seen: Versions): Promise<Versions> {
    const paths = [...written.keys(), ...removed];
    const list = paths.map((path) => ({
      path,
      version: seen.get(path) ?? "",
      size: written.get(path)?.length,
    }));
    const body = new Blob([JSON.stringify(list), "\n", ...written.values()]);
    const versions = await this.#json<string[]>("commit", { path: folder }, body);
    return new Map([...written.keys()].map((path, i) => [path, versions[i] ?? ""]));
  }

  goLive(path: string): Promise<Studio> {
    return this.#json("go-live", { path }, "");
  }

  async #render(order: RenderOrder, { onProgress, signal }: JobOptions) {
    const uploads = Object.entries(order.files);
    const files = uploads.map(([field, { name, bytes }]) => ({ field, name, size: bytes.length }));
    const contents = uploads.map(([, { bytes }]) => bytes);
    const body = new Blob([JSON.stringify({ ...order, files }), "\n", ...contents]);
    const id = await (await this.#call("render-start", {}, body)).text();
    try {
      for (;;) {
        signal?.throwIfAborted();
        const news = await this.#json<RenderNews>("render-progress", {}, id);
        if (news.isDone) {
          return { file: await this.#bytes("render-end", {}, id), notes: news.notes };
        }
        onProgress?.(news.stage, news.fraction);
      }
    } catch (error) {
      this.#send("render-end", {}, id).catch(() => {});
      throw error;
    }
  }

  async #launch(): Promise<Launch> {
    return (await accepted(await reach(addressOf("launch")))).json();
  }

  /** With a body it is a POST. */
  #send(request: string, query: Query, body?: BodyInit): Promise<Response> {
    const headers = { Authorization: `Bearer ${this.#token}` };
    const post = { method: "POST", headers, body, keepalive: body === "" };
    return reach(addressOf(request, query), body === undefined ? undefined : post);
  }

  /** A server that was started anew has another token, and has to be told what is open. */
  async #rejoin(): Promise<void> {
    this.#token = (await this.#launch()).token;
    for (const [path, how] of this.#opened) {
      await this.#send(how, { path }, "");
    }
  }

  async #call(request: string, query: Query, body?: BodyInit): Promise<Response> {
    const response = await this.#send(request, query, body);
    if (response.status !== 401 && response.status !== 403) {
      return accepted(response);
    }
    this.#rejoining ??= this.#rejoin().finally(() => {
      this.#rejoining = undefined;
    });
    await this.#rejoining;
    return accepted(await this.#send(request, query, body));
  }

  async #json<Value>(request: string, query: Query, body?: BodyInit): Promise<Value> {
    return (await this.#call(request, query, body)).json();
  }

  async #bytes(request: string, query: Query, body?: BodyInit): Promise<Bytes> {
    return new Uint8Array(await (await this.#call(request, query, body)).arrayBuffer());
  }
}
