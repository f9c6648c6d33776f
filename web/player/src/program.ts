// The one shader program that draws every character.

export const ATTRIBUTES = { position: 0, uv: 1, color: 2 } as const;

/** The same as `mip_bias` in src/raster/rasterizer.hpp, which says why. */
const MIP_BIAS = "-0.5";

const VERTEX_SHADER = `#version 300 es
layout(location = ${ATTRIBUTES.position}) in vec2 position;
layout(location = ${ATTRIBUTES.uv}) in vec2 uv;
layout(location = ${ATTRIBUTES.color}) in vec4 color;
uniform vec4 view; // left, top, right, bottom
out vec2 pagePoint;
out vec4 tint;
void main() {
  vec2 fraction = (position - view.xy) / (view.zw - view.xy);
  gl_Position = vec4(fraction.x * 2.0 - 1.0, 1.0 - fraction.y * 2.0, 0.0, 1.0);
  pagePoint = uv;
  tint = color;
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
uniform highp sampler2D page;
in vec2 pagePoint;
in vec4 tint;
out vec4 result;
void main() {
  result = texture(page, pagePoint, ${MIP_BIAS}) * tint;
}`;

export function createProgram(gl: WebGL2RenderingContext): WebGLProgram {
  const program = gl.createProgram();
  const stages = [
    [gl.VERTEX_SHADER, VERTEX_SHADER],
    [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
  ] as const;
  for (const [stage, source] of stages) {
    const shader = gl.createShader(stage);
    if (shader) {
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      gl.deleteShader(shader);
    }
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    const log = gl.getProgramInfoLog(program);
    throw new Error(`the graphics driver refused the shaders (${log}); update the driver`);
  }
  return program;
}
