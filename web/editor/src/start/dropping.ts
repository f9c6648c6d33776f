// Files and folders that are dropped on the window.

import { useLayoutEffect, useState } from "preact/hooks";
import { readChosen } from "../files/originals.ts";
import type { Files } from "../workshop/jobs.ts";

async function addEntry(entry: FileSystemEntry, files: Files): Promise<void> {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    files.set(entry.fullPath.slice(1), new Uint8Array(await file.arrayBuffer()));
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const readSome = () => new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
  for (let some = await readSome(); some.length > 0; some = await readSome()) {
    await Promise.all(some.map((inner) => addEntry(inner, files)));
  }
}

/** To be called during the event, after which its items are gone. */
async function readDropped({ items, files }: DataTransfer): Promise<Files> {
  const entries = Array.from(items).flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) {
    return readChosen(Array.from(files));
  }
  const found: Files = new Map();
  await Promise.all(entries.map((entry) => addEntry(entry, found)));
  return found;
}

/** The whole window takes a drop. Says whether files are over it. */
export function useDrop(onDrop: (files: Promise<Files>) => void): boolean {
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
    listen("drop", ({ dataTransfer }) => {
      setOver(false);
      if (dataTransfer && !document.querySelector(":modal")) {
        onDrop(readDropped(dataTransfer));
      }
    });
    return () => listening.abort();
  }, [onDrop]);
  return isOver;
}
