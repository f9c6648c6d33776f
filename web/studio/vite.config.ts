import path from "node:path";
import { defineConfig } from "vite";
import { trackingFiles } from "./tracking-files.ts";

const root = import.meta.dirname;
const build = process.env.PLIANT_BUILD ?? path.join(root, "../../build");

export default defineConfig({
  base: "./",
  logLevel: "warn",
  plugins: [trackingFiles()],
  resolve: { alias: { "@built": path.join(build, "web") } },
  oxc: { jsx: { runtime: "automatic", importSource: "preact" } },
  build: {
    outDir: path.join(build, "share/pliant/studio"),
    emptyOutDir: true,
    license: { fileName: "licences/packages.txt" },
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    rolldownOptions: { input: [path.join(root, "index.html"), path.join(root, "obs.html")] },
  },
});
