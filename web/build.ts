// node build.ts FOLDER
//
// Writes the player as one module, pliant-player.js, and the viewer as one page, viewer.html, with
// %PLACES% for src/publish/page.cpp to fill.

import { mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { build, type Rolldown } from "vite";

const root = import.meta.dirname;

/** Bundles and minifies a script or a style sheet. */
async function bundle(entry: string): Promise<string> {
  const result = await build({
    root,
    configFile: false,
    logLevel: "warn",
    build: {
      lib: { entry, formats: ["es"] },
      write: false,
      cssCodeSplit: true,
      rolldownOptions: { output: { minify: true } },
    },
  });
  const files: (Rolldown.OutputChunk | Rolldown.OutputAsset)[] =
    (Array.isArray(result) && result[0]?.output) || [];
  const [file] = files;
  if (!file) {
    throw new Error(`${entry} gave no output`);
  }
  return file.type === "chunk" ? file.code : String(file.source);
}

function replaceOnce(page: string, tag: string, replacement: string): string {
  if (!page.includes(tag)) {
    throw new Error(`viewer/index.html lacks ${tag}`);
  }
  return page.replace(tag, () => replacement);
}

async function viewerPage(): Promise<string> {
  const style = await bundle("viewer/src/viewer.css");
  const script = await bundle("viewer/src/main.ts");
  let page = await readFile(path.join(root, "viewer/index.html"), "utf8");
  page = replaceOnce(page, '<link rel="stylesheet" href="viewer.css">', `<style>${style}</style>`);
  const inline = `<script type="module">${script}</script>`;
  return replaceOnce(page, '<script src="viewer.js"></script>', inline);
}

const folder = process.argv[2];
if (!folder) {
  throw new Error("usage: node build.ts FOLDER");
}
const player = await bundle("player/src/index.ts");
await mkdir(folder, { recursive: true });
await writeFile(path.join(folder, "pliant-player.js"), player);
await writeFile(path.join(folder, "viewer.html"), await viewerPage());
