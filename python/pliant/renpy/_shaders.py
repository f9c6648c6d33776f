"""The parts of shaders that characters are drawn with."""

import renpy

# Two bytes become a float without arithmetic when they are the low bytes of this one, 2 ** 23.
WIDENED = b"\0\0\0\x4b"

_SHADERS = {
    # The colour is premultiplied, and the dark colour is what the art's black becomes.
    "pliant.art": {
        "variables": """
            uniform sampler2D tex0;
            uniform vec3 u_pliant_dark;
            attribute vec2 a_tex_coord;
            varying vec2 v_tex_coord;
            varying vec4 v_pliant_color;
        """,
        "vertex_200": "v_tex_coord = a_tex_coord;",
        "fragment_200": """
            vec4 texel = texture2D(tex0, v_tex_coord, -0.5);
            gl_FragColor = texel * v_pliant_color;
            gl_FragColor.rgb += (texel.a - texel.rgb) * u_pliant_dark;
        """,
    },
    # Vertices from the player. The extra numbers are the bytes of the colour, widened in pairs.
    "pliant.posed": {
        "variables": """
            attribute vec2 a_pliant_extra;
            varying vec4 v_pliant_color;
        """,
        "vertex_210": """
            vec2 pairs = a_pliant_extra - 8388608.0;
            vec2 high = floor(pairs / 256.0);
            vec2 low = pairs - high * 256.0;
            v_pliant_color = vec4(low.x, high.x, low.y, high.y) / 255.0;
        """,
    },
    # Vertices from samples. The extra numbers are the position in the next shape.
    "pliant.sampled": {
        "variables": """
            uniform mat4 u_transform;
            uniform float u_pliant_share;
            uniform vec3 u_pliant_x;
            uniform vec3 u_pliant_y;
            uniform vec4 u_pliant_color;
            attribute vec4 a_position;
            attribute vec2 a_pliant_extra;
            varying vec4 v_pliant_color;
        """,
        "vertex_210": """
            vec3 place = vec3(mix(a_position.xy, a_pliant_extra, u_pliant_share), 1.0);
            vec2 moved = vec2(dot(u_pliant_x, place), dot(u_pliant_y, place));
            gl_Position = u_transform * vec4(moved, 0.0, 1.0);
            v_pliant_color = u_pliant_color;
        """,
    },
    # Looks for the silhouette on rings around each pixel.
    "pliant.outline": {
        "variables": """
            uniform sampler2D tex0;
            uniform vec4 u_pliant_line;
            uniform vec2 u_pliant_reach;
            attribute vec2 a_tex_coord;
            varying vec2 v_tex_coord;
        """,
        "vertex_200": "v_tex_coord = a_tex_coord;",
        "fragment_200": """
            gl_FragColor = texture2D(tex0, v_tex_coord, -0.5);
            float cover = gl_FragColor.a;
            for (float turn = 0.0; turn < 6.28; turn += 0.2618) {
                vec2 ray = u_pliant_reach * vec2(cos(turn), sin(turn));
                for (float ring = 1.0; ring > 0.1; ring -= 0.34) {
                    cover = max(cover, texture2D(tex0, v_tex_coord + ray * ring, -0.5).a);
                }
            }
            gl_FragColor += u_pliant_line * smoothstep(0.2, 0.8, cover) * (1.0 - gl_FragColor.a);
        """,
    },
}


def register_shaders() -> None:
    for name, parts in _SHADERS.items():
        renpy.exports.register_shader(name, **parts)
