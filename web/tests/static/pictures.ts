// Takes the guide's screenshot, into docs/pictures. `./dev pictures` runs it.

import { test } from "node:test";
import { ROOT, SAMPLE } from "../program.ts";
import { button, dropFile } from "./support.ts";
import { visitSite } from "./visitor.ts";

test("a dropped picture", async (t) => {
  const { page } = await visitSite(t);
  await page.setViewportSize({ width: 1280, height: 720 });
  await dropFile(page, SAMPLE);
  await button(page, /^Rig automatically/).waitFor();
  await page.waitForTimeout(1000); // for the pictures
  await page.screenshot({ path: `${ROOT}/docs/pictures/site-rig.png` });
});
