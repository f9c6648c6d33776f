// The whole way, from a camera and a microphone to what viewers are sent and to a video file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import type { Request } from "playwright-core";
import { rigged, SAMPLE, scratch } from "../program.ts";
import { launchWithDevices } from "./devices.ts";
import { cameraFile, framesOf, NOBODY, VIDEOS } from "./face-site.ts";
import { eventually, SPEECH, startDevices, startPlaying, watchPoses } from "./session.ts";

// For two seconds each: ahead, to the picture's left, to its right, and then away for four.
const shots = [40, 40, 490, 522].map((frame) => framesOf(VIDEOS.a, frame, 1));
const camera = cameraFile([...shots, NOBODY, NOBODY], 5, 10);
const browser = await launchWithDevices({ camera, microphone: SPEECH });
after(() => browser.close());

const { address } = await startPlaying(rigged(SAMPLE, "mika"));
const context = await browser.newContext({ viewport: { width: 900, height: 420 } });
const requests: Request[] = [];
context.on("request", (request) => requests.push(request));
const page = await context.newPage();
await page.goto(address);
await startDevices(page);
const { poses, stop } = await watchPoses(address);
after(stop);

const recent = (name: string) => poses.slice(-10).map(({ controls }) => controls[name]);

test("the head turns as the user's reflection", async () => {
  // The person turns to the picture's left and then to its right, with no pause between.
  await eventually(() => {
    const yaws = poses.map(({ controls }) => controls.head_yaw);
    const right = yaws.findLastIndex((yaw) => yaw > 10);
    const left = yaws.findIndex((yaw, index) => index > right && yaw < -10);
    return right >= 0 && left >= 0 && poses[left].time - poses[right].time < 3;
  });
});

test("while the face is lost, the microphone drives the mouth, and then it is found", async () => {
  const lost = page.getByText("Looking for a face");
  await eventually(async () => (await lost.isVisible()) && Math.max(...recent("mouth_open")) > 0.3);
  await page.getByText("Following your face").waitFor();
});

test("a video has the picture's transparency, the sound, and a frame for each thirtieth", async () => {
  await page.getByRole("button", { name: "Stop the camera" }).click();
  await page.getByLabel("Size").selectOption("720x720");
  await page.getByRole("button", { name: "Record a video" }).click();
  const saving = page.waitForEvent("download", { timeout: 200_000 });
  await page.getByText("0:01").waitFor();
  await page.getByRole("button", { name: "Stop the video" }).dispatchEvent("click");
  await (await saving).saveAs(scratch("mika.webm"));

  const input = ["-v", "error", "-i", scratch("mika.webm")];
  const report = ["-count_packets", "-show_streams", "-show_format", "-of", "json"];
  const { streams, format } = JSON.parse(`${execFileSync("ffprobe", [...input, ...report])}`);
  const [video, sound] = streams;
  assert.deepEqual([video.width, video.height, sound.codec_name], [720, 720, "opus"]);
  assert.ok(Math.abs(video.nb_read_packets / 30 - format.duration) < 0.05);

  const decoder = video.codec_name === "vp9" ? "libvpx-vp9" : "libvpx";
  const output = ["-frames:v", "1", "-pix_fmt", "rgba", "-f", "rawvideo", "-"];
  const pixels = execFileSync("ffmpeg", ["-c:v", decoder, ...input, ...output], {
    maxBuffer: 2 ** 22,
  });
  const alphaAt = (x: number, y: number) => pixels[4 * (720 * y + x) + 3];
  assert.ok(alphaAt(0, 0) < 3 && alphaAt(360, 360) > 250);
});

test("only settings and control values are sent, and only to the relay", async () => {
  const devices = await page.evaluate(async () =>
    (await navigator.mediaDevices.enumerateDevices()).flatMap(({ deviceId, label }) =>
      deviceId === "default" ? [label] : [deviceId, label],
    ),
  );
  assert.ok(requests.some((request) => request.url().endsWith(".data")));
  const strangers = requests.filter((request) => !request.url().includes(address));
  assert.deepEqual(strangers, []);

  const posts = requests.filter((request) => request.method() !== "GET");
  const routeOf = (request: Request) => new URL(request.url()).pathname;
  const routes = [...new Set(posts.map(routeOf))].sort();
  assert.deepEqual(routes, ["/live/claim", "/live/pose", "/live/settings"]);
  for (const request of posts) {
    const body = request.postData() ?? "";
    assert.ok(body.length < 2000 && devices.every((word) => !body.includes(word)), body);
    if (routeOf(request) === "/live/pose") {
      const keys = Object.keys(JSON.parse(body));
      assert.deepEqual(keys, ["source", "time", "controls", "layers", "triggers"]);
    }
  }
});

test("devices and the calibration are remembered by the browser", async (t) => {
  const steady = await launchWithDevices({ camera: cameraFile([shots[0]], 5, 10) });
  t.after(() => steady.close());
  await page.close();
  const tab = await steady.newPage({ viewport: { width: 900, height: 420 } });
  await tab.goto(address);
  await tab.getByRole("button", { name: "Start the camera" }).click();
  await tab.getByText("Following your face").waitFor({ timeout: 90_000 });
  await tab.getByRole("button", { name: "Calibrate" }).click();
  await tab.getByText("Close both eyes").waitFor();
  await tab.getByText("Calibrated.").waitFor();
  await tab.reload();
  await tab.getByRole("button", { name: "Calibrate again" }).waitFor({ timeout: 90_000 });
});
