// MediaPipe's Face Mesh, made to run in a Worker from the files beside it.

import type { FaceMesh, InputImage, NormalizedLandmarkList } from "@mediapipe/face_mesh";
import { watchLeftovers } from "./leftovers.ts";
import { type Frame, sizeOf } from "./protocol.ts";
import type { Point } from "./space.ts";

declare function importScripts(address: string): void;

/** The landmarks of the face in a picture, in pixels, with x right, y up and z to the camera. */
export type Landmarker = (frame: Frame) => Promise<Point[] | undefined>;

/** The library's own path for Workers is broken, so it is given as much of a page as it uses. */
function standInForPage(canvas: OffscreenCanvas): void {
  const script = () => Object.assign(new EventTarget(), { setAttribute: setProperty });
  function setProperty(this: Record<string, string>, name: string, value: string) {
    this[name] = value;
  }
  const document = {
    createElement: (tag: string) => (tag === "canvas" ? canvas : script()),
    body: {
      appendChild(element: EventTarget & { src: string }) {
        importScripts(element.src);
        element.dispatchEvent(new Event("load"));
      },
    },
  };
  Object.assign(globalThis, { window: globalThis, document });
}

export async function loadLandmarker(canvas: OffscreenCanvas): Promise<Landmarker> {
  standInForPage(canvas);
  importScripts("face_mesh.js");
  const library = globalThis as unknown as { FaceMesh: typeof FaceMesh };
  const mesh = new library.FaceMesh({ locateFile: (file) => new URL(file, location.href).href });
  // On the processor, so that a game that takes the whole graphics card can't starve it.
  const options = { maxNumFaces: 1, refineLandmarks: true, useCpuInference: true };
  mesh.setOptions(options);

  let found: NormalizedLandmarkList | undefined;
  mesh.onResults((results) => {
    found = results.multiFaceLandmarks?.[0];
    if (results.image instanceof ImageBitmap) {
      results.image.close();
    }
  });
  await mesh.initialize();
  const freeLeftovers = watchLeftovers();

  return async (frame) => {
    const { width, height } = sizeOf(frame);
    found = undefined;
    // The library looks for the size where a bitmap has it.
    const image = "width" in frame ? frame : Object.assign(frame, { width, height });
    await mesh.send({ image: image as unknown as InputImage });
    freeLeftovers();
    // Depth comes in widths of the picture, as x does.
    return (found as NormalizedLandmarkList | undefined)?.map(({ x, y, z }) => [
      (x - 0.5) * width,
      (0.5 - y) * height,
      -z * width,
    ]);
  };
}
