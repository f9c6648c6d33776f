// Files in the browser's own storage. A transaction makes each commit all or nothing.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Changes } from "../../workshop/jobs.ts";
import { type Bytes, type DraftStore, Outdated, type Versions } from "../store.ts";

interface Schema extends DBSchema {
  files: { key: string; value: Bytes };
  /** Apart from the files, since they are listed each second. */
  versions: { key: string; value: { path: string; version: string } };
  drafts: { key: string; value: Bytes };
  /** When each source was last opened, in seconds since 1970. */
  openings: { key: string; value: { path: string; time: number } };
}

let opened: Promise<IDBPDatabase<Schema>> | undefined;

function database(): Promise<IDBPDatabase<Schema>> {
  opened ??= openDB<Schema>("pliant", 1, {
    upgrade(fresh) {
      fresh.createObjectStore("files");
      fresh.createObjectStore("versions", { keyPath: "path" });
      fresh.createObjectStore("drafts");
      fresh.createObjectStore("openings", { keyPath: "path" });
    },
    // The user has cleared the site's data.
    terminated() {
      opened = undefined;
    },
  }).catch((cause) => {
    opened = undefined;
    throw new Error("the browser gives this site no storage; allow its data, and reload", {
      cause,
    });
  });
  return opened;
}

/** "0" follows "/". */
const within = (folder: string) => IDBKeyRange.bound(`${folder}/`, `${folder}0`, false, true);

function explained(failure: unknown): never {
  if (failure instanceof DOMException && failure.name === "QuotaExceededError") {
    throw new Error(
      "the browser's storage is full; free some of the disk, or delete an old character",
    );
  }
  throw failure;
}

export async function versionsWithin(folder: string): Promise<Versions> {
  const rows = await (await database()).getAll("versions", within(folder));
  return new Map(rows.map(({ path, version }) => [path, version]));
}

async function readFrom(table: "files" | "drafts", path: string): Promise<Bytes> {
  const bytes = await (await database()).get(table, path);
  if (!bytes) {
    throw new Error(`${path}: there is no such file; reload the page`);
  }
  return bytes;
}

export const readFile = (path: string) => readFrom("files", path);

/** As `Store.commit`. */
export async function commit({ written, removed }: Changes, seen: Versions): Promise<Versions> {
  const version = crypto.randomUUID();
  const tables = ["files", "versions"] as const;
  const transaction = (await database()).transaction(tables, "readwrite", { durability: "strict" });
  const [files, versions] = [transaction.objectStore("files"), transaction.objectStore("versions")];
  for (const path of [...written.keys(), ...removed]) {
    if ((await versions.get(path))?.version !== seen.get(path)) {
      throw new Outdated(
        `${path}: has changed since it was read; look at the change before saving`,
      );
    }
  }
  const requests = [
    ...[...written].flatMap(([path, bytes]) => [
      files.put(bytes, path),
      versions.put({ path, version }),
    ]),
    ...removed.flatMap((path) => [files.delete(path), versions.delete(path)]),
  ];
  await Promise.all([transaction.done, ...requests]).catch(explained);
  return new Map([...written.keys()].map((path) => [path, version]));
}

/** With the drafts and openings of all that is in it. */
export async function removeFolder(folder: string): Promise<void> {
  const tables = ["files", "versions", "drafts", "openings"] as const;
  const transaction = (await database()).transaction(tables, "readwrite");
  const requests = tables.flatMap((table) =>
    [folder, within(folder)].map((keys) => transaction.objectStore(table).delete(keys)),
  );
  await Promise.all([transaction.done, ...requests]);
}

export async function noteOpening(path: string): Promise<void> {
  await (await database()).put("openings", { path, time: Date.now() / 1000 });
}

export async function openings(): Promise<Map<string, number>> {
  const rows = await (await database()).getAll("openings");
  return new Map(rows.map(({ path, time }) => [path, time]));
}

/** The two slashes keep a source's drafts from those of another inside it. */
const draftKey = (path: string, name: string) => `${path}//${name}`;

export const drafts: DraftStore = {
  async names(path) {
    const keys = await (await database()).getAllKeys("drafts", within(`${path}/`));
    return keys.map((key) => key.slice(draftKey(path, "").length));
  },
  read: (path, name) => readFrom("drafts", draftKey(path, name)),
  async write(path, name, bytes) {
    await (await database()).put("drafts", bytes, draftKey(path, name)).catch(explained);
  },
  async remove(path, name) {
    await (await database()).delete("drafts", draftKey(path, name));
  },
};
