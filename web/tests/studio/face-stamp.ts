// A frame's number, as a row of black and white squares in its top left corner.

export const STAMP_BITS = 11;
export const STAMP_SIZE = 8;

export function stampOf(frame: CanvasImageSource): number {
  const context = new OffscreenCanvas(STAMP_BITS * STAMP_SIZE, 1).getContext("2d", {
    willReadFrequently: true,
  });
  context.drawImage(frame, 0, -STAMP_SIZE / 2);
  const isSet = (bit: number) =>
    context.getImageData((bit + 0.5) * STAMP_SIZE, 0, 1, 1).data[1] > 128;
  return Array.from({ length: STAMP_BITS }, (_, bit) => +isSet(bit) << bit).reduce((a, b) => a | b);
}
