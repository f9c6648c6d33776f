// Compiling shaders, and the pieces that several of them share.

/** Takes a point of the plane to clip space. */
export const PLACING = `
uniform vec4 view; // left, top, right, bottom
vec4 placed(vec2 point) {
  vec2 fraction = (point - view.xy) / (view.zw - view.xy);
  return vec4(fraction.x * 2.0 - 1.0, 1.0 - fraction.y * 2.0, 0.0, 1.0);
}`;

/** The corners of a strip of two triangles, which needs no buffer. */
export const CORNER = "vec2(gl_VertexID & 1, gl_VertexID >> 1)";

const HEADER = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp isampler2D;
`;

export interface Program<Uniform extends string> {
  handle: WebGLProgram;
  uniforms: Record<Uniform, WebGLUniformLocation | null>;
}

export function createProgram<Uniform extends string>(
  gl: WebGL2RenderingContext,
  vertexShader: string,
  fragmentShader: string,
  uniforms: Uniform[],
): Program<Uniform> {
  const handle = gl.createProgram();
  const stages = [
    [gl.VERTEX_SHADER, vertexShader],
    [gl.FRAGMENT_SHADER, fragmentShader],
  ] as const;
  for (const [stage, source] of stages) {
    const shader = gl.createShader(stage);
    if (shader) {
      gl.shaderSource(shader, HEADER + source);
      gl.compileShader(shader);
      gl.attachShader(handle, shader);
      gl.deleteShader(shader);
    }
  }
  gl.linkProgram(handle);
  if (!gl.getProgramParameter(handle, gl.LINK_STATUS) && !gl.isContextLost()) {
    const log = gl.getProgramInfoLog(handle);
    throw new Error(`the graphics driver refused the shaders (${log}); update the driver`);
  }
  const locations = uniforms.map((name) => [name, gl.getUniformLocation(handle, name)]);
  return { handle, uniforms: Object.fromEntries(locations) };
}

export function drawQuad(gl: WebGL2RenderingContext): void {
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
}
