// RGBA as the planes that VP9 takes. A browser's own conversion would give soft edges a dark rim.

/** In pixels: colour goes on this far into what is transparent, where an encoder blurs it. */
const BLEED = 6;
const GREY = 128;

/** Of the colour planes. The muxer says the same. */
const COLOR_SPACE: VideoColorSpaceInit = {
  matrix: "bt709",
  primaries: "bt709",
  transfer: "iec61966-2-1",
  fullRange: false,
};

export class Planes {
  readonly #width: number;
  readonly #height: number;
  readonly #color: Uint8Array;
  readonly #alpha: Uint8Array;
  readonly #rgba: Uint8Array;
  /** For each pixel, how much farther its colour may spread. */
  readonly #reach: Uint8Array;

  constructor(width: number, height: number) {
    this.#width = width;
    this.#height = height;
    const size = width * height + 2 * Math.ceil(width / 2) * Math.ceil(height / 2);
    this.#color = new Uint8Array(size);
    this.#alpha = new Uint8Array(size).fill(GREY);
    this.#rgba = new Uint8Array(4 * width * height);
    this.#reach = new Uint8Array(width * height);
  }

  /** Takes straight alpha. If that isn't to be kept, the picture is put over black. */
  fill(picture: Uint8ClampedArray, keepAlpha: boolean): void {
    this.#rgba.set(picture);
    if (keepAlpha) {
      this.#takeAlpha();
      this.#bleed();
    } else {
      this.#putOverBlack();
    }
    this.#fillLuma();
    this.#fillChroma();
  }

  /** The times are in microseconds. */
  frame(plane: "color" | "alpha", timestamp: number, duration: number): VideoFrame {
    return new VideoFrame(plane === "color" ? this.#color : this.#alpha, {
      format: "I420",
      codedWidth: this.#width,
      codedHeight: this.#height,
      timestamp,
      duration,
      colorSpace: { ...COLOR_SPACE, fullRange: plane === "alpha" },
    });
  }

  #takeAlpha(): void {
    const [rgba, planes, reach] = [this.#rgba, this.#alpha, this.#reach];
    for (let at = 0; at < reach.length; at++) {
      const alpha = rgba[4 * at + 3] ?? 0;
      planes[at] = alpha;
      reach[at] = alpha > 0 ? BLEED + 1 : 0;
    }
  }

  #bleed(): void {
    const pixels = new Uint32Array(this.#rgba.buffer);
    const [reach, width] = [this.#reach, this.#width];
    const spread = (from: number, to: number) => {
      const left = (reach[from] ?? 0) - 1;
      if (left > (reach[to] ?? 0)) {
        reach[to] = left;
        pixels[to] = pixels[from] ?? 0;
      }
    };
    // A row's end meets the next one's start, which is harmless, as only unseen pixels change.
    for (let at = width; at < reach.length; at++) {
      spread(at - 1, at);
      spread(at - width, at);
    }
    for (let at = reach.length - width - 1; at >= 0; at--) {
      spread(at + 1, at);
      spread(at + width, at);
    }
  }

  #putOverBlack(): void {
    const rgba = this.#rgba;
    for (let at = 0; at < rgba.length; at += 4) {
      const alpha = rgba[at + 3] ?? 0;
      for (let channel = at; alpha < 255 && channel < at + 3; channel++) {
        rgba[channel] = ((rgba[channel] ?? 0) * alpha) / 255 + 0.5;
      }
    }
  }

  #fillLuma(): void {
    const [rgba, planes] = [this.#rgba, this.#color];
    for (let at = 0, pixel = 0; at < rgba.length; at += 4, pixel++) {
      const red = rgba[at] ?? 0;
      const green = rgba[at + 1] ?? 0;
      const blue = rgba[at + 2] ?? 0;
      planes[pixel] = 16.5 + 0.182586 * red + 0.614231 * green + 0.062007 * blue;
    }
  }

  /** Each sample is of four pixels, which count as much as they show. */
  #fillChroma(): void {
    const [rgba, planes, width, height] = [this.#rgba, this.#color, this.#width, this.#height];
    const planeSize = Math.ceil(width / 2) * Math.ceil(height / 2);
    let sample = width * height;
    for (let y = 0; y < height; y += 2) {
      for (let x = 0; x < width; x += 2, sample++) {
        let red = 0;
        let green = 0;
        let blue = 0;
        let total = 0;
        for (let corner = 0; corner < 4; corner++) {
          const row = Math.min(y + (corner >> 1), height - 1);
          const at = 4 * (row * width + Math.min(x + (corner & 1), width - 1));
          const weight = (rgba[at + 3] ?? 0) + 1;
          red += weight * (rgba[at] ?? 0);
          green += weight * (rgba[at + 1] ?? 0);
          blue += weight * (rgba[at + 2] ?? 0);
          total += weight;
        }
        const blueness = -0.100644 * red - 0.338572 * green + 0.439216 * blue;
        const redness = 0.439216 * red - 0.398942 * green - 0.040274 * blue;
        planes[sample] = GREY + 0.5 + blueness / total;
        planes[sample + planeSize] = GREY + 0.5 + redness / total;
      }
    }
  }
}
