package pipeline_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl"
	"github.com/goshade/goshade/internal/spv/target"
)

// check returns the messages about stages. Each is its suffix, a colon, and its declarations;
// after a bar comes the body of main.
func check(t *testing.T, options driver.Options, version string, stages ...string) (messages string) {
	t.Helper()
	if options.Target == (target.Env{}) {
		options.Target = target.Vulkan10
	}
	var inputs []driver.Input
	for _, stage := range stages {
		suffix, source, _ := strings.Cut(stage, ":")
		declarations, body, _ := strings.Cut(source, "|")
		text := fmt.Sprintf("#version %s\n%s\nvoid main() {%s}", version, declarations, body)
		inputs = append(inputs, driver.Text("a."+suffix, []byte(text)))
	}
	var c driver.Compiler
	if result, err := c.Check(t.Context(), &options, inputs...); err != nil {
		t.Fatalf("%s: %s", stages, result.Reports[0].Text)
	}
	result, err := c.CheckStages(t.Context(), &options, inputs...)
	for _, r := range result.Reports {
		messages += fmt.Sprintf("%s:%d:%d: %v: %s\n", r.Location.File, r.Location.Line, r.Location.Column, r.Severity, r.Text)
	}
	if (err != nil) != strings.Contains(messages, "error: ") {
		t.Errorf("the result is %v, and the messages are %q", err, messages)
	}
	return messages
}

// pair is a vertex shader, a fragment shader, and a part of the only message about them, if there is one.
type pair struct{ vertex, fragment, message string }

func want(t *testing.T, got, expected string) {
	t.Helper()
	if !strings.Contains(got, expected) || strings.Count(got, "\n") != min(len(expected), 1) {
		t.Errorf("\n got %q\nwant %q", got, expected)
	}
}

func checkPairs(t *testing.T, options driver.Options, version string, pairs []pair) {
	t.Helper()
	for _, p := range pairs {
		want(t, check(t, options, version, "frag:"+p.fragment, "vert:"+p.vertex), p.message)
	}
}

const at0, at1 = "layout(location=0) ", "layout(location=1) "

func TestVulkanMatchesByLocation(t *testing.T) {
	checkPairs(t, driver.Options{}, "450", []pair{
		{at0 + "out vec2 a;" + at1 + "out int unread;", at0 + "in vec2 b;", ""},
		{at0 + "out int a;", at0 + "flat in int a;", ""},
		{at0 + "out B { mat2 m; vec3 v; };", "layout(location=2) in vec3 v;", ""},
		{at0 + "out vec3 a;", at0 + "in vec2 b;", "a.frag:2:28: error: 'b' is vec2 here, but 'a' in the vertex shader at a.vert:2:29 is vec3"},
		{at0 + "out vec2 a;", at1 + "in vec2 a;", "nothing feeds the input 'a': the vertex shader a.vert has no output that starts at location 1"},
		{at0 + "out float a;", "layout(location=0, component=1) in float a;", "location 0, component 1"},
		{at0 + "out B { vec2 a; int b; };", at0 + "in B { vec2 a; float b; };", "'B.b' is float here"},
		{"struct S { vec2 x; };" + at0 + "out S s;", "struct T { vec3 y; };" + at0 + "in T s;", "'s.y' is vec3 here, but 's.x'"},
		{at0 + "out vec2 a[2];", at0 + "in vec2 a[3];", "is vec2[3] here"},
		{at0 + "flat out vec2 a;", at0 + "in vec2 a;", "warning: 'a' is not flat here"},
	})
}

func TestNewerVulkanTakesWiderOutputs(t *testing.T) {
	env, _ := target.Parse("vulkan1.3")
	checkPairs(t, driver.Options{Options: front.Options{Target: env}}, "450", []pair{
		{at0 + "out vec4 a;", at0 + "in vec2 a;", ""},
		{at0 + "out vec2 a;", at0 + "in vec4 a;", "is vec4 here"},
	})
}

func TestAutomaticLocationsAreCompared(t *testing.T) {
	checkPairs(t, driver.Options{GLSL: glsl.Options{AutoLocations: true}}, "450", []pair{
		{"out vec2 a; out vec3 b;", "in vec2 a; in vec3 b;", ""},
		{"out vec2 a; out vec3 b;", "in vec3 b;", "'b' is vec3 here, but 'a'"},
	})
}

func TestVulkanMatchesResourcesByBinding(t *testing.T) {
	const bound, pushed = "layout(binding=1) uniform ", "layout(push_constant) uniform "
	checkPairs(t, driver.Options{}, "450", []pair{
		{bound + "A { mat4 m; vec4 v; };", bound + "B { mat4 n; };", ""},
		{bound + "A { mat4 m; };", "layout(set=1, binding=1) uniform sampler2D s;", ""},
		{bound + "texture2D t;", bound + "sampler2D s;", ""},
		{pushed + "A { mat4 m; };", pushed + "A { layout(offset=64) float f; };", ""},
		{bound + "A { mat4 m; };", bound + "sampler2D s;", "'s' is a combined image sampler at set 0, binding 1 here, but 'A' in the vertex shader at a.vert:2:27 is a uniform buffer"},
		{bound + "samplerCube s;", bound + "sampler2D s;", "is sampler2D at set 0, binding 1 here"},
		{bound + "sampler2D s[2];", bound + "sampler2D s;", "is sampler2D[2]"},
		{bound + "A { vec4 a, b; };", bound + "A { vec4 b; };", "'A.b' is vec4 at offset 0 here, but in the vertex shader at a.vert:2:39 it is vec4 at offset 16"},
		{bound + "A { mat4 m; };", bound + "A { layout(row_major) mat4 m; };", "is row_major here"},
		{"layout(binding=0) buffer A { float f[]; };", "layout(binding=0, std140) buffer A { float f[]; };", "a stride of 16"},
		{"struct S { int i; };" + bound + "A { S s; };", "struct S { float i; };" + bound + "A { S s; };", "'A.s.i' is float"},
		{pushed + "A { mat4 m; };", pushed + "A { float f; };", "'A.f' is float at offset 0 here, but 'A.m'"},
	})
}

func TestOpenGLMatchesByName(t *testing.T) {
	for _, options := range []driver.Options{{GLSL: glsl.Options{PlainGL: true}}, {GLSL: glsl.Options{Relaxed: true}}} {
		checkPairs(t, options, "430", []pair{
			{"out vec2 a; out vec3 b;", "in vec3 b; in vec2 a; in vec4 unused;", ""},
			{at0 + "out vec2 a;", at0 + "in vec2 b; | b;", ""},
			{"out B { vec2 a; } x;", "in B { vec2 a; } y; | y.a;", ""},
			{"out vec2 a[]; | a[3] = vec2(0);", "in vec2 a[]; | a[1];", ""},
			{"layout(binding=0) uniform A { mat4 m; };", "layout(binding=0) uniform sampler2D s;", ""},
			{"out vec2 a;", "in vec2 b; | b;", "nothing feeds the input 'b': the vertex shader a.vert has no output named 'b'"},
			{"out vec2 a;", "in vec3 a;", "'a' is vec3 here, but in the vertex shader at a.vert:2:10 it is vec2"},
			{"out B { vec2 a; };", "in B { vec2 b; };", "'B' has the member 'b' here"},
			{"out B { vec2 a; };", "in B { vec2 a, b; };", "'B' has 2 members here"},
			{"uniform float u;", "uniform int u;", "'u' is int here"},
			{"uniform float u = 1.0;", "uniform float u = 2.0;", "has one initial value"},
			{"layout(binding=1) uniform sampler2D s;", "layout(binding=2) uniform sampler2D s;", "has binding 2 here"},
			{"uniform U { mat2 m; };", "layout(row_major) uniform U { mat2 m; };", "is row_major here"},
		})
	}
}

func TestOlderOpenGLWantsQualifiersOnBothSides(t *testing.T) {
	plain := driver.Options{GLSL: glsl.Options{PlainGL: true}}
	checkPairs(t, plain, "330", []pair{{"out vec2 a;", "flat in vec2 a;", "'a' is flat here, but in the vertex shader at a.vert:2:10 it is not"}})
	checkPairs(t, plain, "440", []pair{{"out vec2 a;", "flat in vec2 a;", ""}})
	checkPairs(t, plain, "100", []pair{
		{"invariant varying vec2 a;", "varying lowp vec2 a;", "'a' is not invariant here"},
		{"uniform float u; | u;", "uniform mediump float u; | u;", "'u' is mediump here"},
		{"uniform float u; | u;", "uniform mediump float u;", ""},
	})
}

func TestOpenGLComparesWholeDeclarations(t *testing.T) {
	checkPairs(t, driver.Options{GLSL: glsl.Options{PlainGL: true}}, "310 es", []pair{
		{"struct S { highp float x; }; uniform S u[2];", "struct S { mediump float x; }; uniform S u[2];", "'u.x' is mediump here"},
		{"struct S { highp float x; }; uniform S u;", "struct T { highp float x; }; uniform T u;", "'u' is T here"},
		{"layout(std140) uniform U { highp float x; };", "layout(packed) uniform U { highp float x; };", "'U' is packed here"},
		{"layout(std140) uniform U { highp float x; };", "uniform U { highp float x; };", "'U' is shared here"},
		{"uniform U { highp float x; } a;", "uniform U { mediump float x; } b;", ""},
		{"uniform U { highp float x; } a;", "uniform U { highp float x; };", "has no instance name"},
		{"readonly buffer B { highp int n; };", "buffer B { highp int n; };", "'B.n' is not readonly here"},
		{"layout(rgba8) readonly uniform highp image2D m;", "layout(r32f) readonly uniform highp image2D m;", "has one format"},
	})
}

func TestStagesMustMakeAPipeline(t *testing.T) {
	const control, evaluation = "tesc:layout(vertices=3) out;", "tese:layout(triangles) in;"
	vulkan := driver.Options{}
	want(t, check(t, vulkan, "450", "vert:"+at0+"out vec2 a;", control+at0+"in vec2 a[];"+at0+"out int b[];", evaluation+at0+"in int b[];"), "")
	want(t, check(t, vulkan, "450", control+at0+"out int b[];", evaluation+at0+"patch in int b;"), "'b' is patch here")
	want(t, check(t, vulkan, "450", control, "frag:"), "a tessellation evaluation shader must come between")
	want(t, check(t, vulkan, "450", "vert:", "comp:"), "cannot be in one pipeline")
	want(t, check(t, vulkan, "450", "vert:", "vert:"), "only one vertex shader")
	want(t, check(t, driver.Options{GLSL: glsl.Options{PlainGL: true}}, "330", "vert:out vec2 a;", "vert:out vec2 b;", "frag:in vec2 a, b; | a + b;"), "")
}

func TestMeshShadersTakeTheTasksPayload(t *testing.T) {
	env, _ := target.Parse("vulkan1.3")
	const version, mesh = "450\n#extension GL_EXT_mesh_shader : require", "mesh:layout(points, max_vertices=1, max_primitives=1) out;"
	options := driver.Options{Options: front.Options{Target: env}}
	want(t, check(t, options, version, "task:taskPayloadSharedEXT int p;", mesh+"taskPayloadSharedEXT uint p;"), "'p' is uint here")
	want(t, check(t, options, version, mesh+at0+"perprimitiveEXT out vec2 a[];", "frag:"+at0+"in vec2 a;"), "is not per primitive here")
}
