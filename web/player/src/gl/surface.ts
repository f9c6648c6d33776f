// Offscreen pictures. Their first row is the top one, so that pixels count as on the CPU.

/** Surfaces grow in steps of this many pixels, so that a moving character seldom outgrows one. */
const SIZE_STEP = 256;
const SAMPLES = 4;

/** A texture to draw into. Only its top left corner, of the size last asked for, is in use. */
export class Surface {
  readonly texture: WebGLTexture;
  readonly framebuffer: WebGLFramebuffer;
  /** Of the whole texture. */
  width = 0;
  height = 0;
  readonly #gl: WebGL2RenderingContext;
  readonly #kind: "colors" | "offsets";

  /** Offsets are pairs of 16-bit integers: WebGL2 can draw floats only with an extension. */
  constructor(gl: WebGL2RenderingContext, kind: "colors" | "offsets") {
    this.#gl = gl;
    this.#kind = kind;
    this.texture = gl.createTexture();
    this.framebuffer = gl.createFramebuffer();
  }

  /** Makes it the target. Returns whether it had to grow. */
  bind(width: number, height: number): boolean {
    const gl = this.#gl;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    gl.viewport(0, 0, width, height);
    const grows = width > this.width || height > this.height;
    if (grows) {
      this.#grow(width, height);
    }
    return grows;
  }

  destroy(): void {
    this.#gl.deleteFramebuffer(this.framebuffer);
    this.#gl.deleteTexture(this.texture);
  }

  #grow(width: number, height: number): void {
    const gl = this.#gl;
    this.width = Math.max(this.width, Math.ceil(width / SIZE_STEP) * SIZE_STEP);
    this.height = Math.max(this.height, Math.ceil(height / SIZE_STEP) * SIZE_STEP);
    const [storage, format, type] =
      this.#kind === "colors"
        ? [gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE]
        : [gl.RG16I, gl.RG_INTEGER, gl.SHORT];
    gl.bindTexture(gl.TEXTURE_2D, this.texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, storage, this.width, this.height, 0, format, type, null);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.texture, 0);
  }
}

/** A surface of colours with multisampled edges, as the canvas has. */
export class SmoothSurface {
  readonly #gl: WebGL2RenderingContext;
  readonly #resolved: Surface;
  readonly #samples: WebGLRenderbuffer;
  readonly #framebuffer: WebGLFramebuffer;
  readonly #clear = new Float32Array(4);
  #width = 0;
  #height = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#resolved = new Surface(gl, "colors");
    this.#samples = gl.createRenderbuffer();
    this.#framebuffer = gl.createFramebuffer();
  }

  /** Makes it the target, and clears it. */
  begin(width: number, height: number): void {
    const gl = this.#gl;
    const resolved = this.#resolved;
    const grew = resolved.bind(width, height);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    if (grew) {
      const { RENDERBUFFER } = gl;
      gl.bindRenderbuffer(RENDERBUFFER, this.#samples);
      gl.renderbufferStorageMultisample(
        RENDERBUFFER,
        SAMPLES,
        gl.RGBA8,
        resolved.width,
        resolved.height,
      );
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, RENDERBUFFER, this.#samples);
    }
    gl.clearBufferfv(gl.COLOR, 0, this.#clear);
    this.#width = width;
    this.#height = height;
  }

  /** What was drawn since `begin`. */
  finish(): WebGLTexture {
    const gl = this.#gl;
    const width = this.#width;
    const height = this.#height;
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.#resolved.framebuffer);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    return this.#resolved.texture;
  }

  destroy(): void {
    this.#resolved.destroy();
    this.#gl.deleteFramebuffer(this.#framebuffer);
    this.#gl.deleteRenderbuffer(this.#samples);
  }
}
