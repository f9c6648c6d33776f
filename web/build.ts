// node build.ts FOLDER
//
// Makes the folder the package @pliant/player, which lacks only its wasm. CMake has put the
// notices there. Beside that goes the viewer as one page, viewer.html, with %PLACES% for
// src/publish/page.cpp to fill.

import { execFileSync } from "node:child_process";
import { copyFile, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { build, type Rolldown } from "vite";

const root = import.meta.dirname;

/** Minifies a script or a style sheet into one file. `imports` maps sources to other bundles. */
async function bundle(entry: string, imports: Record<string, string> = {}): Promise<string> {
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
    plugins: [
      {
        name: "imports",
        enforce: "pre",
        resolveId: (source) => (imports[source] ? { id: imports[source], external: true } : null),
      },
    ],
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

async function viewerPage(notices: string): Promise<string> {
  const style = await bundle("viewer/src/viewer.css");
  const script = await bundle("viewer/src/main.ts");
  let page = await readFile(path.join(root, "viewer/index.html"), "utf8");
  page = replaceOnce(page, '<link rel="stylesheet" href="viewer.css">', `<style>${style}</style>`);
  const inline = `<script type="module">${script}</script>`;
  page = replaceOnce(page, '<script src="viewer.js"></script>', inline);
  return `${page}<!--\n${notices.replaceAll("-->", "->")}-->\n`;
}

/** The workspace's manifest points at the sources; its `publishConfig` has the built files. */
async function manifest(): Promise<string> {
  const source = JSON.parse(await readFile(path.join(root, "player/package.json"), "utf8"));
  const built = {
    ...source,
    ...source.publishConfig,
    private: undefined,
    publishConfig: undefined,
  };
  return `${JSON.stringify(built, null, 2)}\n`;
}

async function writePackage(folder: string): Promise<void> {
  const inFolder = (name: string) => path.join(folder, name);
  const element = await bundle("player/src/element.ts", { "./index.ts": "./pliant-player.js" });
  await writeFile(inFolder("pliant-character.js"), element);
  await writeFile(inFolder("pliant-player.js"), await bundle("player/src/index.ts"));
  await writeFile(inFolder("package.json"), await manifest());
  await copyFile(path.join(root, "player/README.md"), inFolder("README.md"));
  await copyFile(path.join(root, "../LICENSE"), inFolder("LICENSE"));

  await rm(inFolder("types"), { recursive: true, force: true });
  const compiler = path.join(root, "node_modules/typescript/bin/tsc");
  const options = [
    "--project",
    path.join(root, "player/tsconfig.types.json"),
    "--outDir",
    inFolder("types"),
  ];
  execFileSync(process.execPath, [compiler, ...options], { stdio: "inherit" });
}

const folder = process.argv[2];
if (!folder) {
  throw new Error("usage: node build.ts FOLDER");
}
await mkdir(folder, { recursive: true });
await writePackage(folder);
const notices = await readFile(path.join(folder, "LICENCES.txt"), "utf8");
await writeFile(path.join(folder, "viewer.html"), await viewerPage(notices));
