package glsl

import (
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/preprocess"
)

// The loose uniforms go into the block at binding 0, and the channels take bindings 1 to 4.
const shadertoyInputs = `#define HW_PERFORMANCE 1
uniform highp vec3 iResolution;
uniform highp float iTime;
uniform highp float iTimeDelta;
uniform highp float iFrameRate;
uniform highp int iFrame;
uniform highp float iSampleRate;
uniform highp vec4 iMouse;
uniform highp vec4 iDate;
uniform highp float iChannelTime[4];
uniform highp vec3 iChannelResolution[4];
#ifdef SHADERTOY_CHANNEL0
uniform highp SHADERTOY_CHANNEL0 iChannel0;
#else
uniform highp sampler2D iChannel0;
#endif
#ifdef SHADERTOY_CHANNEL1
uniform highp SHADERTOY_CHANNEL1 iChannel1;
#else
uniform highp sampler2D iChannel1;
#endif
#ifdef SHADERTOY_CHANNEL2
uniform highp SHADERTOY_CHANNEL2 iChannel2;
#else
uniform highp sampler2D iChannel2;
#endif
#ifdef SHADERTOY_CHANNEL3
uniform highp SHADERTOY_CHANNEL3 iChannel3;
#else
uniform highp sampler2D iChannel3;
#endif
#if __VERSION__ == 100
#define iGlobalTime iTime
#endif
precision highp float;
precision highp int;
`

// Shadertoy counts rows from the bottom and shows no alpha. The shader's macros are still
// defined here, so the short names that it may have taken are avoided or taken back.
const shadertoyMain = `#undef main
#undef x
#undef y
#undef rgb
out highp vec4 shadertoy_FragColor;
void main() {
    highp vec4 shadertoy_color = vec4(0.0, 0.0, 0.0, 1.0);
    mainImage(shadertoy_color, vec2(gl_FragCoord.x, iResolution.y - gl_FragCoord.y));
    shadertoy_FragColor = vec4(shadertoy_color.rgb, 1.0);
}
`

// addShadertoy surrounds the source with the inputs and, unless it is a library, a main.
func addShadertoy(o *preprocess.Options, library bool) {
	if o.DefaultStandard.Version == 0 {
		o.DefaultStandard = dialect.Standard{Version: 300, Profile: dialect.ES}
	}
	o.Before = append(o.Before, front.Source{Name: "<shadertoy inputs>", Text: []byte(shadertoyInputs)})
	if !library {
		o.After = append(o.After, front.Source{Name: "<shadertoy main>", Text: []byte(shadertoyMain)})
	}
}
