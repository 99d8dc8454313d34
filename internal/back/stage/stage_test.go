package stage_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/dev/randglsl"
	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/spirv"
	"github.com/goshade/goshade/translate"
	"github.com/goshade/goshade/translate/host"
)

var targets = [...]string{"hlsl50", "hlsl60", "msl"}

func to(t *testing.T, target, name, source string, options *translate.Options) (*translate.Result, error) {
	t.Helper()
	compiled, err := goshade.Compile(t.Context(), name, []byte(source), &goshade.Options{TargetEnv: "vulkan1.2"})
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	return translate.To(t.Context(), target, compiled.Module, options)
}

func must(t *testing.T, target, name, source string, options *translate.Options) *translate.Result {
	t.Helper()
	result, err := to(t, target, name, source, options)
	if err != nil {
		t.Fatalf("%s to %s: %v", name, target, err)
	}
	return result
}

func fromFile(t *testing.T, target, name string, options *translate.Options) *translate.Result {
	t.Helper()
	return must(t, target, name, testenv.Contents(t, filepath.Join("testdata", name)), options)
}

func TestTheTextIsAsRecorded(t *testing.T) {
	for _, name := range []string{"layouts.comp", "integers.comp", "names.comp", "interface.vert", "interface.frag"} {
		for _, target := range targets {
			testenv.Golden(t, filepath.Join("testdata", target, name+".txt"), fromFile(t, target, name, nil).Text)
		}
	}
}

func TestRandomProgramsAreTranslated(t *testing.T) {
	for seed := range uint64(12) {
		for _, target := range targets {
			if text := must(t, target, "a.comp", randglsl.Program(seed), nil).Text; strings.Count(text, "{") != strings.Count(text, "}") {
				t.Errorf("program %d has unbalanced braces in %s", seed, target)
			}
		}
	}
}

// Direct3D links by register, so the fragment shader's inputs must start as the vertex shader's outputs do.
func TestVaryingsHaveTheSameRegistersInBothStages(t *testing.T) {
	registers := func(name, signature string) (semantics []string) {
		_, members, _ := strings.Cut(fromFile(t, "hlsl50", name, nil).Text, "struct "+signature)
		members, _, _ = strings.Cut(members, "}")
		for _, member := range regexp.MustCompile(`[a-z]4 \w+ : (\w+)`).FindAllStringSubmatch(members, -1) {
			semantics = append(semantics, member[1])
		}
		return semantics
	}
	want := []string{"SV_Position", "TEXCOORD0", "TEXCOORD1", "TEXCOORD2", "TEXCOORD3", "TEXCOORD4"}
	if out, in := registers("interface.vert", "Output"), registers("interface.frag", "Input"); !slices.Equal(out, want) || !slices.Equal(in, want) {
		t.Errorf("the vertex shader gives %v and the fragment shader takes %v, want %v", out, in, want)
	}
}

func slotsOf(m host.Map) string {
	var list []string
	for _, r := range m.Resources {
		list = append(list, fmt.Sprintf("%s=%s%d.%d", r.Name, r.Class[:1], r.Slot.Group, r.Slot.Index))
	}
	return strings.Join(list, " ")
}

func TestResourcesGetTheirSlots(t *testing.T) {
	const source = `#version 450
		layout(local_size_x = 1) in;
		layout(set = 0, binding = 0) uniform sampler2D unused;
		layout(set = 0, binding = 1) uniform sampler2D pair[2];
		layout(set = 0, binding = 2) readonly buffer In { vec4 v; } source;
		layout(set = 1, binding = 2) buffer Out { vec4 v; } sink;
		layout(set = 1, binding = 3, r32f) readonly uniform image2D image;
		layout(set = 2, binding = 0) uniform U { vec4 v; } u;
		layout(push_constant) uniform P { vec4 v; } p;
		void main() { sink.v = source.v + u.v + p.v + textureLod(pair[1], vec2(0), 0) + imageLoad(image, ivec2(0)); }`
	remap := &translate.Options{Remap: []host.Remap{
		{Set: 0, Binding: 1, To: host.Slot{Index: 8}, Sampler: &host.Slot{Index: 4}}, {PushConstants: true, To: host.Slot{Index: 0}},
	}}
	for _, c := range []struct {
		target  string
		options *translate.Options
		want    string
	}{
		{"hlsl60", nil, "pair=t0.0 pair_sampler=s0.1 source=t0.2 sink=u1.2 image=u1.3 U=b2.0 P=b0.13"},
		{"hlsl50", remap, "pair=t0.8 pair_sampler=s0.4 source=t0.2 sink=u0.2 image=u0.3 U=b0.1 P=b0.0"},
		{"hlsl60", &translate.Options{SDLSlots: true}, "pair=t0.1 pair_sampler=s0.1 source=t0.4 sink=u1.0 image=t0.3 U=b2.0 P=b2.1"},
		{"msl", nil, "pair=t0.1 pair_sampler=s0.1 source=b0.2 sink=b0.1 image=t0.3 u=b0.0 p=b0.23"},
		{"msl", &translate.Options{SDLSlots: true}, "pair=t0.1 pair_sampler=s0.1 source=b0.2 sink=b0.3 image=t0.3 u=b0.0 p=b0.1"},
	} {
		if got := slotsOf(must(t, c.target, "a.comp", source, c.options).Map); got != c.want {
			t.Errorf("%s with %+v:\n got %s\nwant %s", c.target, c.options, got, c.want)
		}
	}
	clash := &translate.Options{Remap: []host.Remap{{Set: 0, Binding: 2, To: host.Slot{Index: 5}}, {Set: 1, Binding: 2, To: host.Slot{Index: 5}}}}
	if _, err := to(t, "msl", "a.comp", source, clash); err == nil || !strings.Contains(err.Error(), `"sink"`) {
		t.Errorf("two buffers at one index give %v", err)
	}
}

func TestTheMapListsWhatTheHostMustSupply(t *testing.T) {
	const source = `#version 450
		layout(local_size_x_id = 1) in;
		layout(constant_id = 2) const int N = 3;
		layout(constant_id = 4) const float SCALE = 0.5;
		layout(binding = 5) buffer Data { float list[]; } data;
		void main() { float a[N]; a[0] = SCALE; data.list[gl_NumWorkGroups.x] = a[0] * data.list.length() + gl_WorkGroupSize.x; }`
	for target, want := range map[string]string{
		"hlsl60": "6.0 workgroupCount@b12+0 frozen:1 frozen:2 4=SPEC_CONSTANT_4",
		"msl":    "2.1 bufferSize@buffer24+20 1= frozen:2 4=",
	} {
		m := must(t, target, "a.comp", source, nil).Map
		list := []string{m.Entry.Version}
		for _, extra := range m.Extras {
			list = append(list, fmt.Sprintf("%s@%s%d+%d", extra.Kind, extra.Class, extra.Slot.Index, extra.Offset))
		}
		slices.SortFunc(m.Constants, func(a, b host.Constant) int { return int(a.ID) - int(b.ID) })
		for _, c := range m.Constants {
			if c.Frozen {
				list = append(list, fmt.Sprint("frozen:", c.ID))
			} else {
				list = append(list, fmt.Sprint(c.ID, "=", c.Macro))
			}
		}
		if got := strings.Join(list, " "); got != want {
			t.Errorf("%s: got %s, want %s", target, got, want)
		}
	}
}

const kernel = `#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(binding = 0) buffer Data { uint w[64]; }; layout(binding = 1) uniform usampler2D numbers; layout(binding = 2) uniform sampler2DShadow depth;
void main() { `

func TestLaterFeaturesRaiseTheVersion(t *testing.T) {
	for _, c := range []struct{ target, body, want string }{
		{"hlsl60", "w[0] = subgroupAdd(w[1]);", "6.0"},
		{"hlsl60", "w[0] = uint(float16_t(w[1]) * 0.1hf);", "6.2"},
		{"hlsl60", "w[0] = uint(textureLod(depth, vec3(0), 1));", "6.7"},
		{"msl", "memoryBarrierBuffer(); barrier(); w[0] = 1u;", "2.1"},
		{"msl", "w[0] = subgroupAdd(w[1]);", "2.3"},
		{"msl", "memoryBarrierBuffer(); w[0] = 1u;", "3.2"},
	} {
		if got := must(t, c.target, "a.comp", kernel+c.body+"}", nil).Map.Entry.Version; got != c.want {
			t.Errorf("%s needs %s %s, want %s", c.body, c.target, got, c.want)
		}
	}
}

func TestWhatATargetCannotExpressIsRefusedAtItsLine(t *testing.T) {
	for _, c := range []struct{ target, body, want string }{
		{"hlsl50", "w[0] = subgroupAdd(w[1]);", "subgroup operations; that needs hlsl60"},
		{"hlsl50", "w[0] = uint(float16_t(w[1]) * 0.1hf);", "16-bit floats; that needs hlsl60"},
		{"hlsl50", "w[0] = uint(textureLod(depth, vec3(0), 1));", "a depth comparison at a level"},
		{"hlsl60", "w[0] = uint(sqrt(double(w[1])));", "Sqrt of doubles"},
		{"hlsl60", "w[0] = textureLod(numbers, vec2(0), 0).x;", "an integer texture"},
		{"hlsl60", "while (true) w[0]++;", "a loop that never ends"},
		{"msl", "w[0] = uint(double(w[1]) * 0.1lf);", "64-bit floats"},
	} {
		_, err := to(t, c.target, "a.comp", kernel+c.body+"}", nil)
		refusal, ok := errors.AsType[*translate.UnsupportedError](err)
		if !ok || !strings.Contains(refusal.Message, c.want) || refusal.File != "a.comp" || refusal.Line != 5 {
			t.Errorf("%s gives %v, want %q at a.comp:5", c.body, err, c.want)
		}
	}
}

func TestOnlyStepsThatCannotOverflowAreSignedInMSL(t *testing.T) {
	for loop, signed := range map[string]bool{
		"for (int i = 0; i < n; i++) w[i] = 1u;":          true,
		"for (int i = n; i >= -4; i -= 2) w[i] = 1u;":     true,
		"for (int i = 0; i <= n; i++) w[i] = 1u;":         false,
		"for (int i = 0; i < n; i += 2) w[i] = 1u;":       false,
		"for (int i = 0; i < n; i++) i = int(w[i]);":      false,
		"for (int i = 0; i < n; i--) w[i] = 1u;":          false,
		"for (int i = 0; i < n; i = n + 1) w[i] = 1u;":    false,
		"for (int i = 0; i <= 0x7fffffff; i++) w[i] = 1;": false,
	} {
		text := must(t, "msl", "a.comp", kernel+"int n = int(w[0]);"+loop+"}", nil).Text
		if wraps := strings.Contains(text, "int(uint("); wraps == signed {
			t.Errorf("%s gives\n%s", loop, text)
		}
	}
}

func TestADiscardReturnsOnlyIfALoopMayRelyOnIt(t *testing.T) {
	const start = `#version 450
		layout(location = 0) in vec4 v; layout(location = 0) out vec4 c; layout(binding = 0) uniform Lights { uint count; };
		void stop() { if (v.x <= 0.0) discard; }
		void grow() { while (c.x < 9.0) c += v; }`
	for body, returns := range map[string]bool{
		"for (;;) { if (c.x > 9.0) discard; c += v; }":                             true,
		"if (v.x > 9.0) discard; for (int i = 0; i < 3; i++) c += v;":              false,
		"if (v.x > 9.0) discard; for (uint i = 0; i < count; i++) c += v;":         false,
		"if (v.x > 9.0) discard; for (int i = 0; i < int(v.x); i++) c += v;":       true,
		"if (v.x <= 0.0) discard; for (int i = 0; i < 3; i++) if (v.x < 0.0) i--;": true,
		"if (v.x <= 0.0) discard; while (c.x < 9.0) c += v;":                       true,
		"if (v.x <= 0.0) discard; grow();":                                         true,
		"stop(); grow();":                                                          true,
		"grow(); stop();":                                                          false,
	} {
		for _, target := range targets {
			text := must(t, target, "a.frag", start+"void main() {"+body+"}", nil).Text
			if regexp.MustCompile(`discard\S*;\s*return`).MatchString(text) != returns {
				t.Errorf("%s gives\n%s", body, text)
			}
		}
	}
}

func TestFXCIsToldToKeepOnlyTheLoopsThatTakeDerivatives(t *testing.T) {
	text := must(t, "hlsl50", "a.frag", `#version 450
		layout(location = 0) in vec4 v; layout(location = 0) out vec4 c;
		float slope(float x) { return dFdx(x); }
		void main() {
			for (int plain = 0; plain < 3; plain++) c += v;
			for (int outer = 0; outer < v.x; outer++) for (int inner = 0; inner < v.y; inner++) c += slope(c.x);
		}`, nil).Text
	if got := regexp.MustCompile(`\[loop\] for \(int \w+`).FindAllString(text, -1); !slices.Equal(got, []string{"[loop] for (int outer", "[loop] for (int inner"}) {
		t.Errorf("got %q in\n%s", got, text)
	}
}

func TestAPartOfAZeroArrayIsZeroInHLSL(t *testing.T) {
	module, err := spirv.Assemble(`OpCapability Shader OpMemoryModel Logical GLSL450
		OpEntryPoint Fragment %main "main" %color OpExecutionMode %main OriginUpperLeft OpName %color "color" OpDecorate %color Location 0
		%void = OpTypeVoid %signature = OpTypeFunction %void %float = OpTypeFloat 32 %uint = OpTypeInt 32 0 %five = OpConstant %uint 5
		%array = OpTypeArray %float %five %zeros = OpConstantNull %array %pointer = OpTypePointer Output %float %color = OpVariable %pointer Output
		%main = OpFunction %void None %signature %entry = OpLabel
		%part = OpCompositeExtract %float %zeros 2 OpStore %color %part OpReturn OpFunctionEnd`, nil)
	if err != nil {
		t.Fatal(err)
	}
	if result, err := translate.To(t.Context(), "hlsl60", module, nil); err != nil || !strings.Contains(result.Text, "color = (float)0;") {
		t.Errorf("got %v, %v", result, err)
	}
}

func TestFXCGetsNoSwitchThatHasOneTarget(t *testing.T) {
	const early = "uint f(uint n) { if (n > 6u) return 1u; w[3] += n; return 0u; }\nvoid main() {"
	source := strings.Replace(kernel, "void main() {", early, 1) + "w[0] = f(w[1]); switch (w[2]) { case 1u: w[4] = 1u; default: w[5] = 1u; } }"
	compiled, err := goshade.Compile(t.Context(), "a.comp", []byte(source), &goshade.Options{TargetEnv: "vulkan1.2", Optimize: goshade.ForSpeed})
	if err != nil {
		t.Fatal(err)
	}
	for target, want := range map[string]int{"hlsl50": 0, "hlsl60": 2} {
		if result, err := translate.To(t.Context(), target, compiled.Module, nil); err != nil || strings.Count(result.Text, "switch") != want {
			t.Errorf("%s: want %d switches, got %v, %v", target, want, result, err)
		}
	}
}

func TestDrawBasesAreAddedToTheIndexesOnRequest(t *testing.T) {
	const source = "#version 450\nvoid main() { gl_Position = vec4(gl_VertexIndex, gl_InstanceIndex, 0, 1); }"
	if extras := must(t, "hlsl60", "a.vert", source, nil).Map.Extras; extras != nil {
		t.Errorf("the host must supply %v unasked", extras)
	}
	result := must(t, "hlsl60", "a.vert", source, &translate.Options{DrawBases: true})
	for i, want := range []host.Extra{{Kind: host.BaseVertex}, {Kind: host.BaseInstance, Offset: 4}} {
		if got := result.Map.Extras[i]; got.Kind != want.Kind || got.Offset != want.Offset || got.Slot.Index != 12 ||
			!strings.Contains(result.Text, "Index + "+string(want.Kind)+";") {
			t.Errorf("got %+v in\n%s", got, result.Text)
		}
	}
}

func TestAnImageInABufferIsRefused(t *testing.T) {
	module, err := spirv.Assemble(`OpCapability Shader OpMemoryModel Logical GLSL450
		OpEntryPoint Fragment %main "main" %buffer OpExecutionMode %main OriginUpperLeft
		OpDecorate %block Block OpMemberDecorate %block 0 Offset 0 OpDecorate %buffer DescriptorSet 0 OpDecorate %buffer Binding 0
		%void = OpTypeVoid %signature = OpTypeFunction %void %float = OpTypeFloat 32 %image = OpTypeImage %float 2D 0 0 0 1 Unknown
		%block = OpTypeStruct %image %pointer = OpTypePointer Uniform %block %buffer = OpVariable %pointer Uniform
		%main = OpFunction %void None %signature %entry = OpLabel %copy = OpCopyObject %pointer %buffer OpReturn OpFunctionEnd`, nil)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := translate.To(t.Context(), "msl", module, nil); err == nil || !strings.Contains(err.Error(), "opaque object in a buffer") {
		t.Errorf("got %v", err)
	}
}

func TestAWorkgroupsBuiltInIsRefusedInAnotherStage(t *testing.T) {
	module, err := spirv.Assemble(`OpCapability Shader OpCapability GroupNonUniform OpMemoryModel Logical GLSL450
		OpEntryPoint Vertex %main "main" %count OpDecorate %count BuiltIn NumSubgroups
		%void = OpTypeVoid %signature = OpTypeFunction %void %uint = OpTypeInt 32 0 %pointer = OpTypePointer Input %uint %count = OpVariable %pointer Input
		%main = OpFunction %void None %signature %entry = OpLabel %n = OpLoad %uint %count OpReturn OpFunctionEnd`, nil)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := translate.To(t.Context(), "hlsl60", module, nil); err == nil || !strings.Contains(err.Error(), "no workgroups") {
		t.Errorf("got %v", err)
	}
}
