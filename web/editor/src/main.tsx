import "@pliant/ui/theme.css";
import "@pliant/ui/widgets.css";

async function start(): Promise<void> {
  const { site } = await import("./site-facts.ts");
  if (site.host === "files") {
    await (await import("./start/offline.ts")).startServiceWorker();
  }
  const { startApp } = await import("./start/app.tsx");
  document.getElementById("greeting")?.remove();
  await startApp();
}

// public/support.js has said why not.
if (!document.querySelector(".unsupported")) {
  start().catch((error: Error) => {
    const line = `Pliant can't be loaded (${error.message}). Check the connection, and reload.`;
    document.getElementById("greeting")?.replaceChildren(line);
  });
}
