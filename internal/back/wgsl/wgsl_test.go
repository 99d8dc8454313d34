package wgsl_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/dev/randglsl"
	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/spirv"
	"github.com/goshade/goshade/translate"
)

func compile(t *testing.T, name, source string, optimize goshade.Optimization) *spirv.Module {
	t.Helper()
	result, err := goshade.Compile(t.Context(), name, []byte(source), &goshade.Options{TargetEnv: "vulkan1.2", Optimize: optimize})
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	return result.Module
}

func toWGSL(t *testing.T, module *spirv.Module) string {
	t.Helper()
	result, err := translate.To(t.Context(), "wgsl", module, nil)
	if err != nil {
		t.Fatal(err)
	}
	return result.Text
}

func TestTheTextIsAsRecorded(t *testing.T) {
	for _, path := range []string{"testdata/layouts.comp", "testdata/textures.frag", "../../../examples/glsl/lit.vert"} {
		module := compile(t, path, testenv.Contents(t, path), goshade.NoOptimization)
		testenv.Golden(t, "testdata/"+filepath.Base(path)+".wgsl", toWGSL(t, module))
	}
}

// wantRoundTrip checks that a kernel writes the same words after it has been through WGSL.
func wantRoundTrip(t *testing.T, source string, optimize goshade.Optimization) {
	t.Helper()
	original := compile(t, "a.comp", source, optimize)
	text := toWGSL(t, original)
	var words [2][]byte
	for i, module := range [...]*spirv.Module{original, compile(t, "a.wgsl", text, goshade.NoOptimization)} {
		inputs := make([]byte, 4*randglsl.Words)
		for at := range 4 * randglsl.Inputs {
			inputs[at] = byte(at * 167)
		}
		result, err := run.CPU().Run(t.Context(), run.Job{Module: module, Bind: map[string]any{"0.0": inputs}})
		if err == nil {
			err = result.Read("0.0", &words[i])
		}
		if err != nil {
			t.Fatalf("%v\n%s", err, text)
		}
	}
	if !slices.Equal(words[0], words[1]) {
		t.Errorf("got  %x\nwant %x\n%s", words[1], words[0], text)
	}
}

func TestRandomProgramsSurviveARoundTrip(t *testing.T) {
	for seed := range uint64(24) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			wantRoundTrip(t, randglsl.Program(seed), []goshade.Optimization{goshade.NoOptimization, goshade.ForSpeed}[seed%2])
		})
	}
}

const kernel = `#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint w[64]; };
layout(constant_id = 0) const int ZERO = 0;
`

func TestWhatWGSLWouldEvaluateEarlyOrLacksStillRuns(t *testing.T) {
	for _, body := range []string{
		"if (w[63] != 0u) w[20] = w[1] / uint(ZERO) + (w[2] << (ZERO + 40)) + w[ZERO - 1]; w[21] = 5u;",
		"float zero = 0.0; w[20] = floatBitsToUint(1.0 / zero); w[21] = uint(float(w[1]) < uintBitsToFloat(0x7f800000u));",
		"const float far[2] = {uintBitsToFloat(0xff800000u), 3.4028235e38}; w[20] = floatBitsToUint(far[w[63]]) ^ floatBitsToUint(far[w[63] + 1u]);",
		"float nan = uintBitsToFloat(0x7fc00000u | w[63]); w[20] = uint(nan != nan) + 2u * uint(isnan(nan)) + 4u * uint(nan < 1.0);",
		"if (w[63] != 0u) w[20] = uint(clamp(int(w[1]), 3, -3)) + bitfieldExtract(w[2], 30, 8); w[21] = bitfieldExtract(w[2], 3, 8);",
		"w[20] = atomicCompSwap(w[63], 0u, 7u) + atomicCompSwap(w[63], 0u, 9u); w[21] = w[63];",
		"uint64_t x = uint64_t(w[1]) * uint64_t(w[2]); w[20] = uint(x >> 32); w[21] = uint(int8_t(w[3]) / int8_t(3));",
		"mat2 m = w[63] == 0u ? mat2(2) : mat2(3); int e; float f = frexp(float(w[1]), e); w[20] = uint(e + int(m[1].y * f * 8.0));",
		"memoryBarrierBuffer(); uint k = gl_LocalInvocationIndex ^ 1u; barrier(); float f = uintBitsToFloat(0x7fc00000u | w[63]); w[20] = k + uint(f != f);",
		"uint vec3f = w[1], select = w[2], loop = w[3]; vec3f++; select++; loop++; w[20] = uint(vec3(vec3f & 7u).y) + mix(select, loop, w[63] == 0u);",
	} {
		wantRoundTrip(t, kernel+"void main() {"+body+"}", goshade.NoOptimization)
	}
}

func TestWhatWGSLCannotExpressIsRefusedAtItsLine(t *testing.T) {
	for body, want := range map[string]string{
		"w[0] = uint(double(w[1]) * 0.1lf);":                                      "64-bit floats",
		"precise float f = float(w[1]) * 3.0; w[0] = uint(f);":                    "precise arithmetic",
		"precise float f = clamp(float(w[1]), 0, 1) * 3.0; w[0] = uint(f + 0.5);": "precise arithmetic",
		"memoryBarrierBuffer(); w[0] = 1u;":                                       "a memory barrier",
		"if (gl_LocalInvocationIndex < w[0]) barrier(); w[1] = 1u;":               "uniform",
	} {
		_, err := translate.To(t.Context(), "wgsl", compile(t, "a.comp", kernel+"void main() {"+body+"}", goshade.NoOptimization), nil)
		refusal, ok := errors.AsType[*translate.UnsupportedError](err)
		if !ok || !strings.Contains(refusal.Message, want) || refusal.File != "a.comp" || refusal.Line != 6 {
			t.Errorf("%s gives %v, want %q at a.comp:6", body, err, want)
		}
	}
}

func TestLoweredArithmeticIsNotRefusedAsPrecise(t *testing.T) {
	const source = kernel + `void main() {
		vec4 v = unpackUnorm4x8(w[1]) + unpackSnorm4x8(w[2]) + vec4(unpackHalf2x16(w[3]), unpackUnorm2x16(w[4]));
		ivec4 e;
		v = ldexp(frexp(v, e), ivec4(w[5])) + ldexp(v.x, 3) + ldexp(v.y, e.x);
		w[20] = packUnorm4x8(v) ^ packSnorm2x16(v.xy) ^ packHalf2x16(v.zw) ^ packUnorm2x16(vec2(v.x, 0.5)) ^ packHalf2x16(vec2(v.x));
	}`
	for _, optimize := range []goshade.Optimization{goshade.NoOptimization, goshade.ForSpeed} {
		result, err := goshade.Compile(t.Context(), "a.comp", []byte(source), &goshade.Options{TargetEnv: "vulkan1.2", Optimize: optimize, Lower: []string{"all"}})
		if err != nil || !strings.Contains(result.Module.String(), "NoContraction") {
			t.Fatalf("want a module with marks, got %v", err)
		}
		if text := toWGSL(t, result.Module); strings.Contains(text, "pack4x8") {
			t.Errorf("it is not lowered:\n%s", text)
		}
	}
}
