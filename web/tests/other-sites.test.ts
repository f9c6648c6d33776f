// What a real page of another origin can do to a running studio.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { type TestContext, test } from "node:test";
import { pathToFileURL } from "node:url";
import { newTab } from "./browser.ts";
import { scratch } from "./program.ts";
import { SITE } from "./site.ts";
import { startPlaying } from "./studio/session.ts";
import { toy } from "./toy.ts";

// The 404 is for the icon of the page that asks for a click.
const REFUSED = /CORS|net::ERR_|status of 40[34]/;

const { address } = await startPlaying(toy("guarded"));
const { key } = await (await fetch(`${address}live/info`)).json();
writeFileSync(scratch("other.html"), '<!doctype html><link rel="icon" href="data:,">');

const OTHER_PAGES = {
  "at another port": `${SITE}/other.html`,
  "of another site": `${SITE.replace("127.0.0.1", "localhost")}/other.html`,
  "on the disk": pathToFileURL(scratch("other.html")).href,
};

async function otherPage(t: TestContext, url: string) {
  const page = await newTab(t, {}, REFUSED);
  await page.goto(url);
  return page;
}

/** As the studio "own", which the relay refuses once another has taken over. */
async function post(call: string, message: object): Promise<void> {
  const body = JSON.stringify(message);
  const { status } = await fetch(`${address}live/${call}?studio=own`, { method: "POST", body });
  assert.equal(status, 204);
}

/** The names of those that are not poses. */
async function eventsUpTo(mark: string, stream: Response): Promise<string[]> {
  let text = "";
  for await (const piece of stream.body.pipeThrough(new TextDecoderStream())) {
    text += piece;
    if (text.includes(mark)) {
      break;
    }
  }
  return text.match(/(?<=^event: )(?!pose).*/gm);
}

/** Runs in the other page, and gives the ways that got an answer. */
async function tryEveryWay({ address, key }: { address: string; key: string }): Promise<string[]> {
  const read = (call: string) => fetch(address + call);
  const send = (call: string) =>
    fetch(address + call, { method: "POST", mode: "no-cors", body: "{}" });
  const ways = {
    info: read("live/info"),
    character: read("live/character"),
    actionByKey: fetch(`${address}api/clip/nod?key=${key}`, { mode: "no-cors" }),
    action: send("api/clip/nod"),
    settings: send("live/settings?studio=own"),
    claim: send("live/claim?studio=other"),
    events: new Promise((onopen, onerror) =>
      Object.assign(new EventSource(`${address}live/events`), { onopen, onerror }),
    ),
    picture: Object.assign(new Image(), { src: `${address}icon.svg` }).decode(),
  };
  const outcomes = await Promise.allSettled(Object.values(ways));
  return Object.keys(ways).filter((_, index) => outcomes[index].status === "fulfilled");
}

for (const [where, url] of Object.entries(OTHER_PAGES)) {
  test(`a page ${where} can neither read nor drive it`, async (t) => {
    const page = await otherPage(t, url);
    await post("claim", {});
    await post("settings", { actions: { clip: ["nod"] } });
    const stream = await fetch(`${address}live/events`);
    await post("pose", {}); // without which no action is passed on
    assert.deepEqual(await page.evaluate(tryEveryWay, { address, key }), []);
    // A browser that hides an answer may still have sent the request.
    await post("settings", { last: true });
    assert.deepEqual(await eventsUpTo('"last"', stream), ["info", "settings", "settings"]);
  });
}

test("another site can't take the stream over by opening the studio; the user can", async (t) => {
  await post("claim", {});
  const page = await otherPage(t, OTHER_PAGES["of another site"]);
  await page.evaluate((address) => location.assign(address), address);
  const link = page.getByRole("link", { name: "Open Pliant" });
  await link.waitFor();
  await post("pose", {});
  await link.click();
  await page.locator("body[aria-busy=false]").waitFor();
});
