// The zips: each unpacked into an awkward folder, and started as a double click starts it.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { type TestContext, test } from "node:test";
import { newTab } from "../browser.ts";
import { Driver } from "../editor/driver.ts";
import { savedRootLength, setRootLength, until } from "../editor/files-support.ts";
import { pliant, SAMPLE, scratch } from "../program.ts";
import {
  button,
  dropFile,
  goLive,
  PACKAGE,
  PATIENCE,
  unpacked,
  untilItMoves,
  visitStartPage,
} from "./support.ts";

const OPTIONS = { timeout: 2 * PATIENCE };
const VIEWPORT = { viewport: { width: 1000, height: 640 } };
/** A page goes on asking a program that has stopped. */
const REFUSED = /ERR_CONNECTION|ERR_INCOMPLETE|ERR_EMPTY/;

const unpackedApp = (system: string) =>
  `${unpacked(`${PACKAGE}/Pliant-${system}.zip`, scratch(`${system} ダウンロード 1`))}/Pliant`;

async function start(t: TestContext, [program, ...words]: string[], env: object) {
  const child = spawn(program, [...words, "--no-open"], {
    env,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exited = once(child, "exit");
  t.after(() => child.kill());
  const [line] = await once(createInterface(child.stdout), "line");
  return { address: line.trim(), status: async () => (await exited)[0] };
}

/** As tests/e2e/wine.py, whose Windows folder this shares. */
function wineEnvironment(home: string) {
  const { PATH, PLIANT_CACHE } = process.env;
  return {
    PATH,
    HOME: PLIANT_CACHE,
    LANG: "C.UTF-8",
    WINEPREFIX: `${PLIANT_CACHE}/wine`,
    WINEDEBUG: "-all",
    WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe=",
    PLIANT_HOME: `Z:${home.replaceAll("/", "\\")}`,
  };
}

test("under Wine, a dropped picture moves in OBS, also after a restart", OPTIONS, async (t) => {
  const home = scratch("私の documents");
  const command = ["wine", `${unpackedApp("windows")}/Pliant.exe`];
  const app = await start(t, command, wineEnvironment(home));
  const page = await newTab(t, VIEWPORT, REFUSED);
  await visitStartPage(page, app.address);
  cpSync(SAMPLE, scratch("ミカ chan.png"));
  await dropFile(page, scratch("ミカ chan.png"));
  await button(page, /^Rig automatically/).click();
  await button(page, "Rebuild").waitFor();
  const { studio, clicks } = await goLive(page);
  await button(studio, "Copy the address").click();
  assert.ok(clicks + 2 <= 5, `${clicks + 2} clicks from the drop to the address for OBS`);

  const obs = await newTab(t, { viewport: { width: 320, height: 240 } }, REFUSED);
  obs.setDefaultTimeout(PATIENCE);
  await obs.addInitScript("obsstudio = {}");
  const address = await studio.getByLabel("Address for OBS").inputValue();
  await obs.goto(address);
  await untilItMoves(obs);
  await studio.getByText("OBS is connected").waitFor();
  await obs.goto("about:blank");
  await studio.getByText("OBS is connected").waitFor({ state: "detached" });
  await studio.close();
  assert.match(readFileSync(`${home}/ミカ chan/manifest.json`, "utf8"), /"model": "[\da-f]{64}"/);
  pliant("check", `${home}/ミカ chan`);

  const driver = new Driver(page);
  const version = async () => (await (await fetch(new URL("live/info", address))).json()).version;
  const before = await version();
  await setRootLength(driver, 41);
  await driver.save();
  assert.equal(savedRootLength(`${home}/ミカ chan`), 41);
  await until(t, async () => (await version()) !== before);
  await page.getByRole("link", { name: "Start page" }).click();
  await page.locator(".own-card img").evaluate((picture) => picture.decode());
  await driver.press("Quit Pliant");
  assert.equal(await app.status(), 0);

  const again = await start(t, command, wineEnvironment(home));
  await obs.goto(address);
  await untilItMoves(obs);
  await obs.close();
  await page.goto(again.address);
  await page.getByRole("heading", { name: "ミカ chan" }).waitFor();
  await page.getByRole("link", { name: "Start page" }).click();
  await driver.press("Quit Pliant");
  await again.status();
});

test("on Linux, it keeps a scene in Documents, and runs only once", OPTIONS, async (t) => {
  const folder = unpackedApp("linux");
  const env = { HOME: scratch("home") };
  const app = await start(t, [`${folder}/Pliant`], env);
  const second = await start(t, [`${folder}/Pliant`], env);
  assert.deepEqual([second.address, await second.status()], [app.address, 0]);

  const page = await newTab(t, VIEWPORT);
  await visitStartPage(page, app.address);
  await button(page, /^camp/).click();
  await new Driver(page).settle();
  await button(page, "No findings").waitFor();
  pliant("check", scratch("home/Documents/Pliant/camp/camp"));
  await page.close();

  cpSync(`${folder}/Pliant`, scratch("alone/inner/Pliant"));
  const alone = spawnSync(scratch("alone/inner/Pliant"), { env, encoding: "utf8" });
  assert.deepEqual([alone.status, /unpack the whole zip/.test(alone.stderr)], [1, true]);
});

test("the zip for macOS has its launcher, and a program for each processor", () => {
  const zip = `${PACKAGE}/Pliant-macos.zip`;
  const listing = execFileSync("unzip", ["-Z", zip], { encoding: "utf8" });
  assert.match(listing, /^-rwxr-xr-x.* Pliant\/Pliant.command$/m);
  assert.match(listing, / Pliant\/site\/site.json$/m);
  for (const [processor, start] of [
    ["arm64", "cffaedfe0c000001"],
    ["x86_64", "cffaedfe07000001"],
  ]) {
    const name = `Pliant/${processor}/pliant-app`;
    assert.match(listing, new RegExp(`^-rwxr-xr-x.* ${name}$`, "m"));
    const program = execFileSync("unzip", ["-p", zip, name], { maxBuffer: 2 ** 24 });
    assert.equal(program.toString("hex", 0, 8), start);
  }
});
