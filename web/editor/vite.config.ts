import path from "node:path";
import { defineConfig } from "vite";

const build = process.env.PLIANT_BUILD ?? path.join(import.meta.dirname, "../../build");

// Many hosts don't know that .mjs is a script, and a browser then refuses to run it.
const output = {
  assetFileNames: ({ names }: { names: string[] }) =>
    `assets/[name]-[hash]${names[0]?.endsWith(".mjs") ? ".js" : "[extname]"}`,
};

export default defineConfig({
  base: "./",
  logLevel: "warn",
  resolve: { alias: { "@modules": path.join(build, "wasm"), "@viewer": path.join(build, "web") } },
  oxc: { jsx: { runtime: "automatic", importSource: "preact" } },
  worker: { format: "es", rolldownOptions: { output } },
  build: {
    outDir: path.join(build, "share/pliant/editor"),
    emptyOutDir: true,
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { output },
  },
});
