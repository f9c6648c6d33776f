// Rigs ten pictures in Chromium, from the static site, and with the native program. Prints how far
// apart their landmarks are, and the ratio of their times. It fails over 1 px, or over 4 times.
//
//     ./dev package && ./dev run node web/bench/site-rigging.ts

import { readFileSync } from "node:fs";
import path from "node:path";
import { chromium, type Page } from "playwright-core";
import { programPath, SOFTWARE_WEBGL } from "../tests/chromium.ts";
import { pliant, SAMPLE, SHARED, scratch } from "../tests/program.ts";
import {
  button,
  downloadOf,
  dropFile,
  startPlainHost,
  unpacked,
  visitStartPage,
} from "../tests/static/support.ts";

const PICTURES = [
  "portraits/eileen.png",
  "portraits/lucy.png",
  "portraits/cabbit-anna.png",
  "portraits/fungus-sherlock.png",
  "portraits/revoy-pepper.jpg",
  "fullbody/cabbit-student.png",
  "fullbody/drawing-girl-tpose.png",
  "fullbody/gdquest-robi.png",
  "fullbody/scratchjr-wizard.png",
  "fullbody/tpose-vector-boy.png",
].map((name) => path.join(SHARED, "art", name));

type Landmarks = Record<string, [number, number]>;

const landmarksIn = (folder: string): Landmarks =>
  JSON.parse(readFileSync(`${folder}/plan.json`, "utf8")).landmarks;

async function secondsOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** From the click until the character is stored. */
async function rigInPage(page: Page, address: string, picture: string) {
  await visitStartPage(page, address);
  await page.getByText("Works offline.").waitFor();
  await dropFile(page, picture);
  const rig = button(page, /^Rig automatically/);
  await rig.waitFor();
  const seconds = await secondsOf(async () => {
    await rig.click();
    await page.getByRole("dialog").waitFor({ state: "detached" });
  });
  await page.locator(".viewport").click();
  await button(page, "Save a copy").click();
  const zip = await downloadOf(page, () => button(page, "Download a zip").click());
  await page.goto("about:blank");
  const folder = `${unpacked(zip, scratch("page"))}/${path.parse(picture).name}`;
  return { seconds, landmarks: landmarksIn(folder) };
}

function farthest(ours: Landmarks, theirs: Landmarks): number {
  const names = Object.keys({ ...ours, ...theirs });
  const apart = (one?: number[], other?: number[]) =>
    one && other ? Math.hypot(one[0] - other[0], one[1] - other[1]) : Infinity;
  return Math.max(...names.map((name) => apart(ours[name], theirs[name])));
}

const host = await startPlainHost();
// With a profile on disk, as a user has. Nor does an emulated graphics card paint the progress bar.
const browser = await chromium.launchPersistentContext(scratch("profile"), {
  executablePath: programPath("chromium"),
  args: [...SOFTWARE_WEBGL, "--disable-gpu-compositing"],
  viewport: { width: 900, height: 560 },
});
try {
  const page = await browser.newPage();
  await rigInPage(page, host.address, SAMPLE); // which fetches the model
  const total = { page: 0, native: 0, pixels: 0 };
  for (const picture of PICTURES) {
    const folder = scratch(path.parse(picture).name);
    const native = await secondsOf(() => pliant("rig", picture, "-o", folder));
    const { seconds, landmarks } = await rigInPage(page, host.address, picture);
    const pixels = farthest(landmarks, landmarksIn(folder));
    total.page += seconds;
    total.native += native;
    total.pixels = Math.max(total.pixels, pixels);
    const times = `${seconds.toFixed(1)} s against ${native.toFixed(1)} s`;
    console.log(`${path.basename(picture)}: ${pixels.toFixed(2)} px; ${times}`);
  }
  const ratio = total.page / total.native;
  console.log(`All: within ${total.pixels.toFixed(2)} px; ${ratio.toFixed(2)} times as long`);
  process.exitCode = total.pixels <= 1 && ratio <= 4 ? 0 : 1;
} finally {
  await browser.close();
  await host.stop();
}
