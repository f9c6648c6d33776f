// A picture that shows its own number, and what an encoder does to colours and soft edges.

const BITS = 8;
const [STRIP_LEFT, STRIP_TOP, BIT_SIZE] = [16, 8, 8];

const DISC_COLOR = [250, 120, 60];

/** Straight RGBA: a disc with a soft edge moves about under a strip of bits, on transparent black. */
export function drawTestCard(width: number, height: number, index: number) {
  const pixels = new Uint8ClampedArray(4 * width * height);
  const [centreX, centreY] = [width / 2 + 15 * Math.sin(index / 5), height * 0.62];
  for (let at = 0; at < width * height; at++) {
    const [x, y] = [at % width, Math.floor(at / width)];
    const alpha = Math.round((22 - Math.hypot(x - centreX, y - centreY)) * 64);
    const bit = Math.floor((x - STRIP_LEFT) / BIT_SIZE);
    if (bit >= 0 && bit < BITS && y >= STRIP_TOP && y < STRIP_TOP + BIT_SIZE) {
      pixels.set([...Array(3).fill(255 * ((index >> bit) & 1)), 255], 4 * at);
    } else if (alpha > 0) {
      pixels.set([...DISC_COLOR, alpha], 4 * at);
    }
  }
  return pixels;
}

export function numberOn(pixels: ArrayLike<number>, width: number): number {
  let number = 0;
  for (let bit = 0; bit < BITS; bit++) {
    const at = (STRIP_TOP + BIT_SIZE / 2) * width + STRIP_LEFT + (bit + 0.5) * BIT_SIZE;
    number |= Number(pixels[4 * at + 1] > 128) << bit;
  }
  return number;
}
