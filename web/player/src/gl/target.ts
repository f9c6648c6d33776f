/** A viewport of a framebuffer, as `gl.viewport` counts it. */
export interface Target {
  /** Null for the canvas. */
  framebuffer: WebGLFramebuffer | null;
  x: number;
  y: number;
  width: number;
  height: number;
}

export function bindTarget(gl: WebGL2RenderingContext, target: Target): void {
  gl.bindFramebuffer(gl.FRAMEBUFFER, target.framebuffer);
  gl.viewport(target.x, target.y, target.width, target.height);
}
