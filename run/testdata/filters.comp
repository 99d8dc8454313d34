/* {"Bind": {"Out": {},
             "repeated": {"width": 4, "format": "r32f", "texels": [0,4,8,20], "levels": 9},
             "mirrored": {"width": 4, "format": "r32f", "texels": [0,4,8,20], "levels": 9, "sampler": {"wrapU": "mirror", "filter": "nearest", "mipFilter": "nearest"}},
             "plain": {"width": 2, "height": 2, "format": "r32f", "texels": [1,2,3,4]},
             "clamped": {"wrapU": "clamp", "wrapV": "border"},
             "shadow": {"width": 2, "texels": [0.25, 0.75], "sampler": {"compare": "<"}},
             "volume": {"layers": 2, "format": "r32f", "texels": [10, 20]},
             "layers": {"layers": 3, "format": "r32ui", "texels": [5, 6, 7]}},
    "Want": {"Out": {"at": [2,10,8,5,4,14,2,1,0.5,15,7,3,4,8], "gathered": [3,4,2,1]}}} */
layout(binding = 0) buffer Out { float at[14]; vec4 gathered; };
layout(binding = 1) uniform sampler1D repeated;
layout(binding = 2) uniform sampler1D mirrored;
layout(binding = 3) uniform texture2D plain;
layout(binding = 4) uniform sampler clamped;
layout(binding = 5) uniform sampler2DShadow shadow;
layout(binding = 6) uniform sampler3D volume;
layout(binding = 7) uniform usampler2DArray layers;

void main() {
    at = float[](
        textureLod(repeated, 0.25, 0).x, textureLod(repeated, -1.0, 0).x, textureLod(repeated, 0.3, 5).x, textureLod(repeated, 0.25, 1.5).x,
        textureLod(mirrored, -0.3, 0).x, textureGrad(mirrored, 1.2, 0.5, 0).x,
        textureLod(sampler2D(plain, clamped), vec2(7, 0.25), 0).x, textureLod(sampler2D(plain, clamped), vec2(7, 0), 0).x,
        textureLod(shadow, vec3(0.5), 0), textureLod(volume, vec3(0.5), 0).x, textureLod(layers, vec3(0, 0, 9), 0).x,
        textureQueryLevels(repeated), textureProjLod(repeated, vec2(0.75, 2), 0).x, textureLodOffset(repeated, 0.125, 0, 2).x);
    gathered = textureGather(sampler2D(plain, clamped), vec2(0.5));
}
