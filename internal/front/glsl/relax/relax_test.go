package relax_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl"
	"github.com/goshade/goshade/run"
)

type bind = map[string]any

func red(value float32) run.Image { return run.Image{Texels: []float32{value, 0, 0, 0}} }

func reds(values ...float32) (images []run.Image) {
	for _, value := range values {
		images = append(images, red(value))
	}
	return images
}

func TestLooseUniformsMakeOneBlockInOrder(t *testing.T) {
	m := compile(t, `frag:120; uniform sampler2D s; uniform float a; uniform vec3 b; uniform bool c; uniform float d[2]; uniform mat2 e;
		void main() { gl_FragColor = vec4(gl_DepthRange.far, e[1].y, d[1], c ? a : b.z); }`)[0]
	want(t, bindings(t, m), "gl_DefaultUniformBlock@0 a+0 b+16 c+28 d+32 e+64 gl_DepthRange+96 s@1")
	job := run.Job{Module: m, Bind: bind{"a": 4, "c": true, "d": []int{0, 3}, "e": []int{0, 0, 0, 2}, "gl_DepthRange": bind{"far": 1}}}
	want(t, execute(t, job, "gl_FragColor"), "[[1,2,3,4]]")
}

func TestInitialValuesAreRecorded(t *testing.T) {
	m := compile(t, `frag:130; struct S { bool on; ivec2 n; }; uniform float a = 0.5; uniform mat2 m = mat2(2);
		uniform S s[1] = S[](S(true, ivec2(-1, 3))); uniform float big = 1.0 / 0.0;
		void main() { gl_FragColor = vec4(a, m[1][1], s[0].n.x, s[0].on && big > 1e38); }`)[0]
	want(t, bindings(t, m), `gl_DefaultUniformBlock@0 a+0=0.5 m+16=[[2,0],[0,2]] s+48=[{"on":true,"n":[-1,3]}] big+64="Infinity"`)
	want(t, execute(t, run.Job{Module: m}, "gl_FragColor"), "[[0.5,2,-1,1]]")
}

func TestBindingsOfDifferentKindsDoNotClash(t *testing.T) {
	const source = `frag:430; layout(binding=0) uniform sampler2D a; uniform sampler2D b; layout(binding=2) uniform U { float u; };
		layout(binding=2) buffer B { float v; }; layout(binding=0) uniform sampler2D alias; uniform float f; void main() {}`
	want(t, bindings(t, compile(t, source)[0]), "gl_DefaultUniformBlock@0 f+0 a@1 alias@1 U@2 u+0 b@3 B@4 v+0")

	options := relaxed(t)
	options.AllWarnings = true
	if _, messages := try(t, options, source); !strings.Contains(messages, "'B' moves to binding 4") {
		t.Errorf("-Wall says %q", messages)
	}
	options = relaxed(t)
	options.GLSL.BindingBases[front.Fragment][glsl.ResourceStorageBuffer] = 10
	modules, _ := try(t, options, source)
	want(t, bindings(t, modules[0]), "gl_DefaultUniformBlock@0 f+0 a@1 alias@1 U@2 u+0 b@3 B@12 v+0")
}

func TestStructsOfSamplersAreSplit(t *testing.T) {
	m := compile(t, `frag:430; struct Maps { sampler2D t[2]; }; struct Light { float k; Maps maps; sampler2D shadow; vec2 uv; };
		uniform Light lights[2]; uniform sampler2D plain[2]; out vec4 color;
		float second(sampler2D t[2]) { return texture(t[1], vec2(0)).r; }
		float lit(Light l) { return l.k * texture(l.shadow, l.uv).r + second(l.maps.t); }
		void main() { int i = 1; float x = lit(lights[i--]); color = vec4(x, i, second(plain), texture(lights[1].maps.t[i], vec2(0)).r); }`)[0]
	want(t, bindings(t, m), "gl_DefaultUniformBlock@0 lights+0 lights.maps.t@1[4] lights.shadow@2[2] plain@3[2]")
	job := run.Job{Module: m, Bind: bind{
		"lights": []bind{{"k": 1}, {"k": 100}}, "0.1": reds(1, 2, 3, 4), "0.2": reds(5, 6), "plain": reds(7, 8)}}
	want(t, execute(t, job, "color"), "[[604,0,8,3]]")
}

func TestASplitStructCanBeEvaluatedForItsEffects(t *testing.T) {
	m := compile(t, `frag:430; struct S { sampler2D t[3]; }; uniform S s[2]; out ivec2 o;
		void main() { int i = -1; s; s[++i]; int n = s[i++].t.length(); o = ivec2(i, n); }`)[0]
	want(t, execute(t, run.Job{Module: m}, "o"), "[[1,3]]")
}

func TestAnArgumentIsSelectedOnceForAllItsParts(t *testing.T) {
	m := compile(t, `frag:430; struct T { float k; sampler2D t; }; struct S { T b[2]; }; uniform S a[2]; out vec2 o;
		vec2 both(T x) { return vec2(x.k, texture(x.t, vec2(0)).r); }
		void main() { int i = 0; o = both(a[i].b[i++]); }`)[0]
	job := run.Job{Module: m, Bind: bind{"a": []bind{{"b": []bind{{"k": 1}, {"k": 2}}}, {"b": []bind{{"k": 3}, {"k": 4}}}}, "0.1": reds(1, 2, 3, 4)}}
	want(t, execute(t, job, "o"), "[[1,1]]")
}

func TestWhatOutgrowsSPIRVIsRefused(t *testing.T) {
	nested, many := "frag:330; struct S0 { sampler2D a, b; };", []byte("frag:uniform float u")
	for i := range 12 {
		nested += fmt.Sprintf("struct S%d { S%d a, b; };", i+1, i)
	}
	for i := range 1 << 14 {
		many = fmt.Appendf(many, ", u%d", i)
	}
	for source, message := range map[string]string{nested + "uniform S12 s": "separate resources", string(many): "loose uniforms"} {
		if _, messages := try(t, relaxed(t), source+"; void main() {}"); !strings.Contains(messages, message) {
			t.Errorf("got %q, which lacks %q", messages, message)
		}
	}
}

func TestArraysOfArraysOfResourcesAreFlattened(t *testing.T) {
	m := compile(t, `frag:430; uniform sampler2D t[2][3]; uniform B { float f; } b[2][2]; out vec4 color;
		float last(sampler2D row[3]) { return texture(row[2], vec2(0)).r; }
		void main() { uint i = 1u; color = vec4(texture(t[i][0], vec2(0)).r, last(t[0]), last(t[i]), b[i][0].f); }`)[0]
	job := run.Job{Module: m, Bind: bind{"t": reds(1, 2, 3, 4, 5, 6), "b": []bind{{"f": 1}, {"f": 2}, {"f": 3}, {"f": 4}}}}
	want(t, execute(t, job, "color"), "[[4,3,6,3]]")
}

func TestAtomicCountersBecomeABuffer(t *testing.T) {
	m := compile(t, `comp:460; layout(local_size_x=2) in;
		#extension GL_EXT_nonuniform_qualifier : require
		layout(binding=1, offset=4, location=2) uniform atomic_uint a; layout(binding=1) uniform atomic_uint b[2][2];
		layout(binding=1, offset=0) uniform atomic_uint c;
		void add(atomic_uint counter, uint n) { atomicCounterAdd(counter, n); }
		void both(atomic_uint pair[2]) { add(nonuniformEXT(pair[0]), 10u); atomicCounterIncrement(pair[1]); }
		void main() { atomicCounterIncrement(a); both(b[1]); add(c, 3u); atomicCounterDecrement(b[0][1]); }`)[0]
	want(t, bindings(t, m), "gl_AtomicCounterBlock_1@1 c+0 a+4 b+8")
	job := run.Job{Module: m, Bind: bind{"b": []int{0, 9, 0, 0}}}
	want(t, execute(t, job, "gl_AtomicCounterBlock_1"), `{"c":6,"a":2,"b":[0,7,20,2]}`)
}

func TestACounterIsPassedThroughAComma(t *testing.T) {
	m := compile(t, `comp:460; layout(binding=0) uniform atomic_uint a, b[2];
		void add(atomic_uint counter, uint n) { atomicCounterAdd(counter, n); }
		void main() { uint i = 0u; add((i++, a), i); add((i++, b)[1], i); }`)[0]
	job := run.Job{Module: m, Bind: bind{"b": []int{0, 0}}}
	want(t, execute(t, job, "gl_AtomicCounterBlock_0"), `{"a":1,"b":[0,2]}`)
}

func TestALocalThatALabelJumpsPastStartsAtZero(t *testing.T) {
	m := compile(t, `frag:430; out ivec4 o;
		int alone(int n) { switch (n) { case 0: int q; default: return q + 1; } }
		void main() {
			for (int i = 0; i < 2; i++) switch (i) { case 0: const int two = 2; int a = i + 4, b[two]; b[1] = 3; default: o[i] = a + b[1]; }
			o.z = alone(1);
		}`)[0]
	want(t, execute(t, run.Job{Module: m}, "o"), "[[7,0,1,0]]")
}

func TestAnInputThatNothingFeedsInterpolatesToZero(t *testing.T) {
	m := compile(t, `vert:400; void main() {}`, `frag:400; out vec3 o;
		void main() { int i = 0; o.x = interpolateAtCentroid(gl_Color).g; o.y = interpolateAtSample(gl_Color[i++], i++); o.z = i; }`)[1]
	want(t, execute(t, run.Job{Module: m}, "o"), "[[0,0,2]]")
}

func TestEverythingStartsAtZero(t *testing.T) {
	m := compile(t, `frag:300 es; float f(); float early = f(); float late; vec2 list[2]; out vec4 color;
		float f() { late += 1.0; return late; } void bump(out float x) { x += 2.0; }
		void main() { float local, x = 5.0; bump(x); color.xyz += vec3(early + late, x, local + list[1].y); }`)[0]
	want(t, execute(t, run.Job{Module: m}, "color"), "[[2,2,0,0]]")
}

func TestInstancesCountFromTheBase(t *testing.T) {
	m := compile(t, `vert:330; flat out ivec2 id; void main() { id = ivec2(gl_VertexID, gl_InstanceID); }`)[0]
	want(t, execute(t, run.Job{Module: m, Vertices: 2, Instances: 2}, "id"), "[[0,0],[1,0],[0,1],[1,1]]")
	var builtIns []string
	for _, input := range reflect(t, m).EntryPoints[0].Inputs {
		builtIns = append(builtIns, input.BuiltIn)
	}
	want(t, strings.Join(builtIns, " "), "VertexIndex InstanceIndex BaseInstance")
}

func TestIntegerPixelCenters(t *testing.T) {
	m := compile(t, `frag:150; layout(pixel_center_integer) in vec4 gl_FragCoord; out vec2 at; void main() { at = gl_FragCoord.xy; }`)[0]
	want(t, execute(t, run.Job{Module: m, Width: 2}, "at"), "[[0,0],[1,0]]")
}

func TestFixedFunctionStateBecomesOrdinary(t *testing.T) {
	const source = `attribute float own; void main() { gl_TexCoord[1] = gl_MultiTexCoord0 * ftransform();
		gl_FrontColor = gl_Color * gl_LightSource[1].diffuse; if (own > 0.0) return; gl_FrontColor = vec4(9); }`
	for _, version := range []string{"", "150 compatibility;", "330;"} {
		m := compile(t, "vert:"+version+source)[0]
		want(t, locations(t, m), "own:float@0 gl_Vertex:vec4@1 gl_Color:vec4@2 gl_MultiTexCoord0:vec4@3 -> gl_FrontColor:vec4@0 gl_TexCoord:vec4[2]@1")
		one := [][]int{{1, 1, 1, 1}}
		job := run.Job{Module: m, Bind: bind{"own": []int{1}, "gl_Vertex": one, "gl_Color": one, "gl_MultiTexCoord0": one,
			"gl_ModelViewProjectionMatrix": [][]int{{1, 0, 0, 0}, {0, 2, 0, 0}, {0, 0, 3, 0}, {5, 0, 0, 1}},
			"gl_LightSource":               []bind{{}, {"diffuse": []float32{2, 0.5, -1, 1}}, {}, {}, {}, {}, {}, {}}}}
		want(t, execute(t, job, "gl_FrontColor"), "[[1,0.5,0,1]]")
		want(t, execute(t, job, "gl_TexCoord"), "[[[0,0,0,0],[6,2,3,1]]]")
	}
}

func TestFragmentOutputs(t *testing.T) {
	for source, expected := range map[string]string{
		`void main() { gl_FragData[1] = vec4(1); }`:                                               "-> gl_FragData:vec4[2]@0",
		`130; out vec4 unused; void main() { gl_FragColor = gl_FragData[0]; }`:                    "-> gl_FragColor:vec4@0",
		`330; out vec4 a; layout(location=1) out vec4 b; out vec4 c; void main() { a = b; }`:      "-> a:vec4@0 b:vec4@1 c:vec4@2",
		`150; in int i; in B { uvec2 u; }; void main() { gl_FragColor = vec4(i, u, 0); }`:         "i:int@0 B:B@1 -> gl_FragColor:vec4@0",
		`in vec2 uv; uniform sampler2D s; out vec4 o; void main() { o = texture(s, uv); }`:        "uv:vec2@0 -> o:vec4@0",
		`300 es; uniform sampler2D s; void main() { gl_FragColor = texture2D(s, vec2(0)); }`:      "-> gl_FragColor:vec4@0",
		`uniform sampler2DRect s; void main() { gl_FragColor = texture2DRect(s, vec2(0)); }`:      "-> gl_FragColor:vec4@0",
		"\n#ifndef GL_ES\n#error\n#endif\nvarying lowp vec4 c; void main() { gl_FragColor = c; }": "c:vec4@0 -> gl_FragColor:vec4@0",
	} {
		want(t, locations(t, compile(t, "frag:"+source)[0]), expected)
	}
}

func TestStagesShareUniformsAndBindings(t *testing.T) {
	modules := compile(t,
		`frag:430; struct S { vec3 v; }; uniform sampler2D only; uniform S s; uniform float both = 2.0; uniform vec4 list[];
			layout(binding=5) uniform sampler2D height; uniform U { float u; }; out vec4 o; void main() { o = list[2]; }`,
		`vert:430; uniform float both; uniform vec4 list[]; uniform sampler2D height; uniform U { float u; }; void main() { gl_Position = list[0]; }`)
	const block = "gl_DefaultUniformBlock@0 both+0=2 list+16 s+64 U@1 u+0 "
	want(t, bindings(t, modules[0]), block+"only@2 height@5")
	want(t, bindings(t, modules[1]), block+"height@5")
}

func TestStagesMatchVaryingsByName(t *testing.T) {
	modules := compile(t,
		`vert:410; out mat2 a; out vec2 b; out float unread; layout(location=2) out float c; out float d; out B { vec4 v; } mine;
			void main() { gl_TexCoord[2] = gl_FrontColor = vec4(1); }`,
		`frag:410; in vec4 unfed; in float c; in B { vec4 v; } yours; layout(location=20) in float d; in vec2 b; in mat2 a; out vec4 o;
			void main() { o = gl_TexCoord[0] + gl_Color + gl_SecondaryColor; }`)
	want(t, locations(t, modules[0]), "-> a:mat2@0 c:float@2 b:vec2@3 unread:float@4 mine:B@5 gl_FrontColor:vec4@6 gl_TexCoord:vec4[3]@7 d:float@20")
	want(t, locations(t, modules[1]), "a:mat2@0 c:float@2 b:vec2@3 yours:B@5 gl_Color:vec4@6 gl_TexCoord:vec4[3]@7 d:float@20 -> o:vec4@0")
}

func TestFixedVaryingsPassThroughEveryStage(t *testing.T) {
	modules := compile(t,
		`vert:void main() { gl_FrontColor = gl_Color; gl_TexCoord[1] = gl_Vertex; }`,
		`tesc:400 compatibility; layout(vertices=3) out; flat patch out int p; void main() { gl_out[gl_InvocationID].gl_FrontColor = gl_in[0].gl_TexCoord[0];
			gl_out[gl_InvocationID].gl_Position = gl_in[1].gl_Position; }`,
		`tese:400 compatibility; layout(triangles) in; void main() { gl_TexCoord[0] = gl_in[0].gl_FrontColor; }`,
		"geom:150;#extension GL_EXT_geometry_shader4 : enable\n"+`layout(triangles) in; layout(points, max_vertices=3) out;
			void main() { for (int i = 0; i < gl_VerticesIn; i++) { gl_Position = gl_PositionIn[i]; gl_FrontColor = gl_TexCoordIn[i][1]; EmitVertex(); } }`,
		`frag:void main() { gl_FragColor = gl_Color; }`)
	for i, expected := range []string{
		"gl_Vertex:vec4@0 gl_Color:vec4@1 -> gl_FrontColor:vec4@0 gl_TexCoord:vec4[2]@1",
		"gl_TexCoord:vec4[32][2]@1 -> p:int@0 gl_FrontColor:vec4[3]@1",
		"gl_FrontColor:vec4[32]@1 -> gl_TexCoord:vec4[8]@0",
		"gl_TexCoordIn:vec4[3][8]@0 -> gl_FrontColor:vec4@0",
		"gl_Color:vec4@0 -> gl_FragColor:vec4@0",
	} {
		want(t, locations(t, modules[i]), expected)
	}
}

func TestWhatVulkanLacksIsNamed(t *testing.T) {
	for source, feature := range map[string]string{
		`frag:void main() { gl_FragColor = noise4(1.0); }`:                                                                   "noise",
		`frag:400; subroutine void f(); void main() {}`:                                                                      "'subroutine' is not available for Vulkan",
		"frag:400; layout(pixel_center_integer) in vec4 gl_FragCoord;\nvoid main() { interpolateAtCentroid(gl_FragCoord); }": "Vulkan lacks integer pixel",
		`geom:150; void main() {}`:                                                                                           "Vulkan lacks layouts",
		`vert:void f(); void main() { f(); }`:                                                                                "Vulkan lacks the linking",
		`vert:330; layout(location=0) in vec2 a; layout(location=0) in vec3 b; void main() {}`:                               "Vulkan lacks aliased",
		"frag:330;#extension GL_ARB_bindless_texture : require\nvoid main() {}":                                              "GL_ARB_bindless_texture; Vulkan lacks",
	} {
		if modules, messages := try(t, relaxed(t), source); modules != nil || !strings.Contains(messages, feature) {
			t.Errorf("%s\ngives %q, which lacks %q", source, messages, feature)
		}
	}
}

func TestShadertoyShadersOfBothAges(t *testing.T) {
	options := relaxed(t)
	options.GLSL.Shadertoy = true
	if err := options.GLSL.Define("SHADERTOY_CHANNEL1", "samplerCube"); err != nil {
		t.Fatal(err)
	}
	for _, source := range []string{
		`void mainImage(out vec4 o, vec2 at) { o += vec4(iTime, at.y, texture(iChannel1, vec3(1)).r, 0); }`,
		`void mainImage(out vec4 o, vec2 at) { float sample = iGlobalTime; o = vec4(sample, at.y, textureCube(iChannel1, vec3(1)).r, 0); }`,
	} {
		modules, messages := try(t, options, "frag:"+source)
		if modules == nil {
			t.Fatal(messages)
		}
		job := run.Job{Module: modules[0], Height: 2, Bind: bind{"iTime": 3, "iResolution": []int{1, 2, 1}, "iChannel1": run.Image{}}}
		want(t, execute(t, job, "shadertoy_FragColor"), "[[3,1.5,0,1],[3,0.5,0,1]]")
	}
}
