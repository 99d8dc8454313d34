package glsl_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/dev/randglsl"
	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/spirv"
	"github.com/goshade/goshade/translate"
	"github.com/goshade/goshade/translate/host"
)

var programs = flag.Uint64("programs", 18, "how many random programs to take through GLSL")

func compile(t *testing.T, name, source string, options goshade.Options) *spirv.Module {
	t.Helper()
	options.TargetEnv = "vulkan1.2"
	result, err := goshade.Compile(t.Context(), name, []byte(source), &options)
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	return result.Module
}

// to translates a module, and checks the text by its target's rules.
func to(t *testing.T, target string, module *spirv.Module, options *translate.Options) *translate.Result {
	t.Helper()
	result, err := translate.To(t.Context(), target, module, options)
	if err != nil {
		t.Fatal(err)
	}
	rules := goshade.Options{Stage: result.Map.Entry.Stage, Dialect: goshade.PlainOpenGL}
	if target == "glsl" {
		rules.Dialect, rules.TargetEnv = goshade.Standard, "vulkan1.2"
	}
	if _, err := goshade.Check(t.Context(), target, []byte(result.Text), &rules); err != nil {
		t.Fatalf("%v\n%s", err, result.Text)
	}
	return result
}

func fromFile(t *testing.T, name string, optimize goshade.Optimization) *spirv.Module {
	t.Helper()
	return compile(t, name, testenv.Contents(t, "testdata/"+name), goshade.Options{Optimize: optimize})
}

func TestTheTextIsAsRecorded(t *testing.T) {
	for name, targets := range map[string]string{
		"surface.frag": "glsl glsl330 essl100 essl310",
		"surface.vert": "glsl330 essl100 essl310",
		"tally.comp":   "glsl essl310",
	} {
		for target := range strings.FieldsSeq(targets) {
			testenv.Golden(t, "testdata/"+name+"."+target, to(t, target, fromFile(t, name, goshade.NoOptimization), nil).Text)
		}
	}
	testenv.Golden(t, "testdata/surface.frag.optimized.essl300", to(t, "essl300", fromFile(t, "surface.frag", goshade.ForSpeed), nil).Text)
}

func TestEveryVersionTakesItsTextAndTheStagesLink(t *testing.T) {
	for _, target := range translate.Targets() {
		if !strings.HasPrefix(target, "glsl") && !strings.HasPrefix(target, "essl") || target == "glsl" {
			continue
		}
		vertex := to(t, target, fromFile(t, "surface.vert", goshade.NoOptimization), nil).Map
		fragment := to(t, target, fromFile(t, "surface.frag", goshade.NoOptimization), nil).Map
		// From 4.10 and ES 3.10 a plain varying has a location. The last one here is a block, or a member of one.
		if out, in := vertex.Outputs[len(vertex.Outputs)-1], fragment.Inputs[len(fragment.Inputs)-1]; out.Name != in.Name || out.Location != in.Location {
			t.Errorf("%s: the output %v does not match the input %v", target, out, in)
		}
	}
}

func TestTheMapGivesNamesAndSlots(t *testing.T) {
	module := fromFile(t, "surface.frag", goshade.NoOptimization)
	for _, target := range [...]string{"essl100", "glsl430"} {
		result := to(t, target, module, &translate.Options{Remap: []host.Remap{{Set: 0, Binding: 0, To: host.Slot{Index: 7}}}})
		text, err := json.MarshalIndent(result.Map, "", "  ")
		if err != nil {
			t.Fatal(err)
		}
		testenv.Golden(t, "testdata/surface.frag."+target+".json", string(text)+"\n")
	}
}

// wantRoundTrip checks that a kernel writes the same words after it has been through a target.
func wantRoundTrip(t *testing.T, target string, original *spirv.Module) (text string) {
	t.Helper()
	text = to(t, target, original, nil).Text
	var words [2][]byte
	for i, module := range [...]*spirv.Module{original, compile(t, "a.comp", text, goshade.Options{})} {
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
	return text
}

func TestRandomProgramsSurviveARoundTrip(t *testing.T) {
	for seed := range *programs {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			optimize := []goshade.Optimization{goshade.NoOptimization, goshade.ForSpeed}[seed%2]
			wantRoundTrip(t, []string{"glsl", "glsl430", "essl310"}[seed%3], compile(t, "a.comp", randglsl.Program(seed), goshade.Options{Optimize: optimize}))
		})
	}
}

const kernel = `#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint w[64]; };
`

func TestLayoutsAndWidthsThatATargetLacksStillRun(t *testing.T) {
	for _, source := range []string{
		"layout(binding = 0, scalar) buffer View { float first; vec3 packed[3]; }; void main() { packed[w[63] + 2u] = vec3(1, 2, 3); }",
		"layout(binding = 0) buffer View { layout(offset = 200) uint late; layout(offset = 84) uint early; }; void main() { late = 5u; early = 6u; }",
		"struct S { mat2x3 m; bool b; }; layout(binding = 0, row_major) buffer View { S s[2]; }; void main() { S a = s[0]; a.b = true; s[1] = a; }",
		"void main() { u16vec4 v = unpack16(uint64_t(w[1]) * w[2]); w[20] = pack32(v.wx); w[21] = uint(int8_t(w[3]) >> 2); }",
		"void main() { w[20] = floatBitsToUint(uintBitsToFloat(w[63]) + 7.038531e-26); w[21] = uint(int(w[1]) - -2147483648); }",
	} {
		for _, target := range [...]string{"glsl", "glsl430", "essl310"} {
			wantRoundTrip(t, target, compile(t, "a.comp", kernel+source, goshade.Options{}))
		}
	}
}

func TestArraysOfResourcesAreIndexedByASwitchWhereTheyMustBe(t *testing.T) {
	module := compile(t, "a.frag", `#version 450
		layout(binding = 0) uniform texture2D textures[2];
		layout(binding = 2) uniform sampler samplers[2];
		layout(location = 0) flat in int i;
		layout(location = 0) out vec4 o;
		void main() { o = texture(sampler2D(textures[i], samplers[1 - i]), vec2(0.5)); o[i] = 1.0; }`, goshade.Options{})
	if result := to(t, "essl300", module, nil); len(result.Map.Resources) != 2 || !strings.Contains(result.Text, "switch") {
		t.Errorf("want an array of textures for each sampler, got %v in\n%s", result.Map.Resources, result.Text)
	}
}

func TestOpenGLIsToldWriteonlyOnlyOfABufferThatIsNotRead(t *testing.T) {
	module := compile(t, "a.comp", `#version 450
		layout(binding = 0) writeonly buffer Read { float a; };
		layout(binding = 1) writeonly buffer Written { float b; };
		void main() { b = abs(a); }`, goshade.Options{})
	if text := to(t, "glsl430", module, nil).Text; !strings.Contains(text, ") buffer Read") || !strings.Contains(text, "writeonly buffer Written") {
		t.Error(text)
	}
}

func TestOpenGLMultipliesVectorsInFullWithoutItsBuiltIn(t *testing.T) {
	source := kernel + "void main() { uvec2 high, low; umulExtended(uvec2(w[1], 4), uvec2(w[2], -3), high, low); w[20] = high.y; w[21] = low.x; }"
	if text := wantRoundTrip(t, "glsl430", compile(t, "a.comp", source, goshade.Options{})); strings.Contains(text, "umulExtended(") {
		t.Error(text)
	}
}

func TestTheBitsOfALiteralAreHighp(t *testing.T) {
	source := kernel + "void main() { w[20] = bitfieldInsert(0xffffffffu, 20u, int(w[1] & 15u), 5); }"
	if text := wantRoundTrip(t, "essl310", compile(t, "a.comp", source, goshade.Options{})); !strings.Contains(text, " = 0xffffffffu;") {
		t.Error(text)
	}
}

func TestTwoPointersToOneVariableStayOne(t *testing.T) {
	source := kernel + `uint add(inout uint a, inout uint b) { a += 5u; return b; }
		void main() { uint x = w[1], y = 0u; w[20] = add(x, y); w[21] = x; }`
	m := (*ir.Handle)(compile(t, "a.comp", source, goshade.Options{})).Module()
	for id := range m.All() {
		if m.Op(id) == grammar.OpFunctionCall { // no GLSL can do this, but Go can
			m.Args(id)[2] = m.Arg(id, 1)
		}
	}
	wantRoundTrip(t, "glsl430", (*spirv.Module)(m.Handle()))
}

func TestLongAndDeepCodeStaysWithinLimits(t *testing.T) {
	const depth = 300
	long := "void main() { uint x = w[1];" + strings.Repeat("x = x * 3u + w[2] ^ 5u;", 3000) + "w[20] = x; }"
	deep := "void main() {" + strings.Repeat("if (w[1] != 9u) { w[20]++;", depth) + strings.Repeat("}", depth) + "}"
	for _, source := range [...]string{long, deep} {
		text := wantRoundTrip(t, "glsl", compile(t, "a.comp", kernel+source, goshade.Options{Optimize: goshade.ForSpeed}))
		for line := range strings.Lines(text) {
			if len(line) > 300 {
				t.Fatalf("a line has %d characters: %s", len(line), line)
			}
		}
	}
}

func TestNamesCannotBreakOut(t *testing.T) {
	names := []string{"x; } /*", "gl_Position", "a__b", "float", "_1", "1st", "mix", "", "é\n#error", "GL_ES", "webgl_x", strings.Repeat("n", 2000), "main", "vec3"}
	source := "void main() { uint v0 = w[1];"
	for i := range names {
		source += fmt.Sprintf("uint v%d = v%d * 3u + w[2]; v%d++;", i+1, i, i+1)
	}
	text := compile(t, "a.comp", kernel+source+fmt.Sprintf("w[20] = v%d; }", len(names)), goshade.Options{}).String()
	for i, name := range names {
		text = strings.Replace(text, fmt.Sprintf(`"v%d"`, i+1), `"`+name+`"`, 1)
	}
	module, err := spirv.Assemble(text, nil)
	if err != nil {
		t.Fatal(err)
	}
	wantRoundTrip(t, "essl310", module)
}

func TestLineMarksGiveTheSourceLines(t *testing.T) {
	const source = "#version 450\nlayout(location = 0) out float o;\nvoid main() {\n\n\no = 1.0;\no += 2.0;\n\no *= 3.0;\n}"
	module := compile(t, `dir\a"b.frag`, source, goshade.Options{Debug: true})
	for target, want := range map[string]string{
		"glsl":    "#line 6 \"dir/a_b.frag\"\n    o = 1.0;\n    o += 2.0;\n#line 9\n",
		"essl300": "#line 6\n    o = 1.0;\n    o += 2.0;\n#line 9\n",
		"glsl150": "#line 5\n    o = 1.0;\n    o += 2.0;\n#line 8\n",
	} {
		if text := to(t, target, module, &translate.Options{Lines: true}).Text; !strings.Contains(text, want) {
			t.Errorf("%s lacks %q:\n%s", target, want, text)
		}
	}
}

func TestWhatATargetLacksIsNamedWithItsLine(t *testing.T) {
	for _, test := range []struct{ target, declaration, value, want string }{
		{"essl100", "", "dFdxFine(x)", "a.frag:5: essl100 cannot express fine and coarse derivatives; that needs glsl400"},
		{"essl100", "", "float(int(x) ^ 5)", "operations on bits; that needs essl300"},
		{"essl300", "layout(binding = 0) buffer B { float b; };", "b", "storage buffers; that needs essl310"},
		{"glsl330", "", "float(double(x) * 0.1lf)", "64-bit floats; that needs glsl400"},
		{"essl320", "layout(binding = 0, rgba8) uniform image2DMS i;", "imageLoad(i, ivec2(0), 0).x", "storage image; that needs glsl420"},
	} {
		source := "#version 450\n" + test.declaration + "\nlayout(location = 0) in float x;\nlayout(location = 0) out float o;\nvoid main() { o = " + test.value + "; }"
		_, err := translate.To(t.Context(), test.target, compile(t, "a.frag", source, goshade.Options{}), nil)
		if _, ok := errors.AsType[*translate.UnsupportedError](err); !ok || !strings.Contains(err.Error(), test.want) || !strings.HasPrefix(err.Error(), "a.frag:") {
			t.Errorf("got %v, want %s", err, test.want)
		}
	}
}

func TestPreciseIsKeptOrElseWarnedOf(t *testing.T) {
	const start = "#version 450\nlayout(location = 0) in vec4 v;\nlayout(location = 0) out vec4 o;\nvoid main() { "
	precise := compile(t, "a.frag", start+"precise vec4 p = v * v; o = p + v; }", goshade.Options{})
	polyfilled := compile(t, "a.frag", start+"o = unpackUnorm4x8(packSnorm4x8(ldexp(v, ivec4(v)))); }", goshade.Options{})
	for target, want := range map[string]string{
		"essl300": "[] [a.frag:4: essl300 cannot express precise arithmetic, so a driver may fuse or regroup it; that needs essl310]",
		"essl310": "[GL_EXT_gpu_shader5] []",
		"glsl330": "[GL_ARB_gpu_shader5] []",
		"essl320": "[] []",
	} {
		result := to(t, target, precise, nil)
		if got := fmt.Sprint(result.Map.Entry.Extensions, result.Warnings); got != want || strings.Contains(result.Text, "precise ") != (result.Warnings == nil) {
			t.Errorf("%s: got %s, want %s, with\n%s", target, got, want, result.Text)
		}
		if result := to(t, target, polyfilled, nil); result.Map.Entry.Extensions != nil || result.Warnings != nil {
			t.Errorf("%s: polyfills need %v, and give the warnings %v", target, result.Map.Entry.Extensions, result.Warnings)
		}
	}
}

const demoting = `#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) in vec4 v; layout(location = 0) out vec4 o; layout(binding = 0) buffer B { float b; };
void cut() { if (v.x < 0.5) demote; }
void main() { `

func TestADemoteIsPutOffOnlyIfADerivativeCanFollow(t *testing.T) {
	for body, deferred := range map[string]bool{
		"o = dFdx(v); cut(); b = 1.0;":                         false,
		"if (v.y > 0.0) cut(); else o = dFdx(v);":              false,
		"b = 1.0; cut(); o = dFdx(v);":                         true,
		"for (int i = 0; i < 3; i++) { o += dFdx(v); cut(); }": true,
	} {
		text := to(t, "glsl430", compile(t, "a.frag", demoting+body+"}", goshade.Options{}), nil).Text
		if strings.Contains(text, "discard_if_demoted();\n}") != deferred || strings.Count(text, "discard;") != 1 {
			t.Errorf("%s gives\n%s", body, text)
		}
	}
	_, err := translate.To(t.Context(), "glsl430", compile(t, "a.frag", demoting+"cut(); b = dFdx(v.x); }", goshade.Options{}), nil)
	if err == nil || !strings.Contains(err.Error(), "a.frag:5: glsl430 cannot express a write to a buffer") {
		t.Errorf("a write after a demote gives %v", err)
	}
}

func TestResourcesGetTheirSlots(t *testing.T) {
	module := compile(t, "a.frag", `#version 450
		layout(set = 0, binding = 1) uniform texture2D picture;
		layout(set = 0, binding = 2) uniform sampler near; layout(set = 0, binding = 3) uniform sampler linear;
		layout(set = 1, binding = 1) uniform sampler2D other;
		layout(set = 1, binding = 4) uniform U { vec2 at; };
		layout(location = 0) out vec4 o;
		void main() { o = texture(sampler2D(picture, near), at) + texture(sampler2D(picture, linear), at) + texture(other, at); }`, goshade.Options{})
	got := map[string]uint32{}
	for _, r := range to(t, "glsl430", module, nil).Map.Resources {
		got[r.Name] = r.Slot.Index
	}
	if want := "map[U:4 other:2 picture:1 picture_linear:0]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
	clash := &translate.Options{Remap: []host.Remap{{Set: 0, Binding: 1, To: host.Slot{Index: 5}}, {Set: 1, Binding: 1, To: host.Slot{Index: 5}}}}
	if _, err := translate.To(t.Context(), "glsl430", module, clash); err == nil || !strings.Contains(err.Error(), `"other"`) {
		t.Errorf("two textures at one unit give %v", err)
	}
}
