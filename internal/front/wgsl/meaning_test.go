package wgsl_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/spirv"
)

// A kernel lists its results with put. Its zero is not a constant.
const kernelHead = `enable f16;
struct Results { count: u32, zero: i32, list: array<i32, 32> }
@group(0) @binding(0) var<storage, read_write> results: Results;
fn put(x: i32) { results.list[results.count] = x; results.count++; }
`

func kernel(globals, body string) string {
	return kernelHead + globals + "\n@compute @workgroup_size(1) fn main() { let zero = results.zero; " + body + " }"
}

// counting is a buffer of floats, each its own place.
func counting() (data []byte) {
	for i := range 256 {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(i)))
	}
	return data
}

func results(t *testing.T, source string, options *goshade.Options, job run.Job) ([]int32, error) {
	t.Helper()
	compiled, err := goshade.Compile(t.Context(), "test.wgsl", []byte(source), options)
	if err != nil {
		t.Fatal(err)
	}
	job.Module, job.Bind = compiled.Module, map[string]any{"0.0": make([]byte, 34*4)}
	if strings.Contains(source, "@binding(1)") {
		job.Bind["0.1"] = counting()
	}
	result, err := run.CPU().Run(t.Context(), job)
	if err != nil {
		return nil, err
	}
	var got struct {
		Count uint32
		Zero  int32
		List  []int32
	}
	if err := result.Read("results", &got); err != nil {
		t.Fatal(err)
	}
	return got.List[:got.Count], nil
}

const second = "@group(0) @binding(1) var"

var meanings = []struct {
	name, globals, body string
	want                []int32
}{
	{"division is total", "", "put(7 / zero); put(7 % zero); put((zero - 7) % 3); put((zero + -2147483648) / (zero - 1)); put(i32(7u / u32(zero)));",
		[]int32{7, 0, -1, math.MinInt32, 7}},
	{"shifts wrap", "", "put(1 << u32(zero + 33)); put((zero - 16) >> u32(zero + 34));", []int32{2, -4}},
	{"floats saturate", "", "let big = f32(zero) + 1e20; put(i32(big)); put(i32(-big)); put(i32(u32(-big))); put(i32(u32(big))); put(i32(f32(zero) - 3.9));",
		[]int32{2147483520, math.MinInt32, 0, -256, -3}},
	{"crossed bounds are defined", "", "put(clamp(5, zero + 9, 2)); put(i32(32 * smoothstep(4, f32(zero), 1)));", []int32{2, 27}},
	{"bit fields are cut", "", "let n = u32(zero) + 28; put(extractBits(-1i << 30, n, 9)); put(insertBits(0, 0x17, n, 9)); put(extractBits(5, n + 9, 1));",
		[]int32{-4, 0x70000000, 0}},
	{"variables start at zero on each turn", "var<private> p: array<vec2i, 2>;", "for (var i = 0; i < 2; i++) { var n: i32; n += 5; put(n + p[i].y); }", []int32{5, 5}},
	{"continuing runs after continue", "", "var i = 0; loop { let j = i * 2; if i == 1 { continue; } put(i); continuing { i++; put(j); break if i == 3; } }",
		[]int32{0, 0, 2, 2, 4}},
	{"cases do not fall through", "", "for (var i = 0; i < 4; i++) { switch i { case 0, 2 { put(1); } case 1 { continue; } default { put(9); break; } } put(0); }",
		[]int32{1, 0, 1, 0, 9, 0}},
	{"the left side comes first", "fn next() -> i32 { put(7); return i32(results.count); }", "var a = array(0, 0, 0); a[next()] += next(); put(a[1]); _ = zero > 0 && next() > 0;",
		[]int32{7, 7, 2}},
	{"pointers pass with their paths",
		"struct S { a: i32, b: array<vec2i, 3> } var<private> g: array<S, 2>; fn set_y(p: ptr<private, vec2i>, n: i32) { p.y = n; } fn via(p: ptr<private, S>) { set_y(&p.b[2], 4); }" +
			"fn bump(p: ptr<function, i32>) { *p += 1; }",
		"via(&g[zero + 1]); set_y(&g[0].b[zero], 3); put(g[1].b[2].y); put(g[0].b[0].y); var s: S; var n = 1; bump(&s.a); bump(&n); put(s.a); put(n);",
		[]int32{4, 3, 1, 2}},
	{"values can have computed indexes", "const table = array(array(1, 2), array(3, 4)); fn at(m: mat2x2f, i: i32) -> f32 { return m[i][i] + m[0].y; }",
		"let a = array(zero + 5, 6); let b = a; put(table[zero + 1][zero]); put(a[zero + 1] + b[0]); put(i32(at(mat2x2(1, 2, 3, 4), zero + 1)));", []int32{3, 11, 6}},
	{"attributes move members", "struct S { a: f32, @align(32) b: vec3f, c: f32, @size(20) d: f32, e: array<vec3f> }" + second + "<storage> s: S;",
		"put(i32(s.b.x)); put(i32(s.c)); put(i32(s.e[1].x)); put(i32(arrayLength(&s.e)));", []int32{8, 11, 24, 59}},
	{"composites are copied to and from buffers", "struct S { a: vec3f, b: array<vec3f, 5> } struct B { s: S }" + second + "<storage, read_write> s: B;",
		"var copy = s.s; copy.b[4].z += 1; s.s = copy; put(i32(s.s.b[4].z)); put(i32(s.s.b[0].x));", []int32{23, 4}},
	{"narrow matrices keep their offsets in a uniform buffer", "struct S { a: f32, m: mat3x2f, n: array<mat2x2f, 2>, z: f32 }" + second + "<uniform> u: S;",
		"let all = u; put(i32(u.m[1].y)); put(i32(u.m[zero + 2].x)); put(i32(u.n[zero + 1][zero + 1].y)); put(i32(all.n[1][0].x)); put(i32(all.m[0].x + u.z));",
		[]int32{5, 6, 15, 12, 18}},
	{"a uniform buffer can be packed", "struct I { a: f32 } struct S { i: I, list: array<f32, 6>, m: array<mat3x2f, 2> }" + second + "<uniform> u: S;",
		"let all = u; put(i32(u.list[zero + 4])); put(i32(all.list[5])); put(i32(u.m[zero + 1][zero + 2].y));", []int32{5, 6, 19}},
	{"overrides have defaults", "override a = 3; override b = a * 2; override c: f32; override d = c + 1; override e = b > 5; var<private> p = vec2(f32(b), d);",
		"put(b); put(i32(p.x + p.y)); put(i32(e));", []int32{6, 7, 1}},
	{"constants pack halves upwards", "", "put(i32(pack4x8snorm(vec4(-0.5, 0.5, -7, 0.25)))); put(i32(pack2x16snorm(vec2(-0.5, 2))));", []int32{0x208140c1, 0x7fffc001}},
	{"abstract numbers are wide", "", "const big = 1 << 40; put(big >> 38); put(i32((1e-300 + 1e-301) * 1e301 + 0.5)); put(i32(f16(2049)));", []int32{4, 11, 2048}},
}

func TestShadersMeanWhatTheSpecificationSays(t *testing.T) {
	for _, m := range meanings {
		for _, options := range []*goshade.Options{nil, {TargetEnv: "vulkan1.3", Optimize: goshade.ForSpeed}, {DebugInfo: goshade.DebugInfoWithSource}} {
			if got, err := results(t, kernel(m.globals, m.body), options, run.Job{}); err != nil || !slices.Equal(got, m.want) {
				t.Errorf("%s, with %+v: got %v, %v; want %v", m.name, options, got, err, m.want)
			}
		}
	}
}

// Each expression is computed by the checker, where X is a constant, and then by the module.
func TestConstantsAgreeWithCode(t *testing.T) {
	expressions := []string{
		"countLeadingZeros(X)", "countTrailingZeros(X)", "firstLeadingBit(X)", "firstTrailingBit(X)", "countOneBits(X)", "reverseBits(X)",
		"firstLeadingBit(u32(X))", "extractBits(X, 3, 9)", "extractBits(u32(X), 0, 32)", "extractBits(X, 32, 0)", "insertBits(X, 5, 30, 2)",
		"pack4xI8(vec4(X, -3, 200, 1))", "pack4xI8Clamp(vec4(X, -300, 200, 1))", "pack4xU8Clamp(vec4(u32(X), 3, 300, 1))",
		"unpack4xI8(u32(X)).y", "unpack4xU8(u32(X)).w", "dot4I8Packed(u32(X), 0x80ff027fu)", "dot4U8Packed(u32(X), 0x80ff027fu)",
		"dot(vec3(X), vec3(2, -3, 5))", "abs(X) + sign(X)", "X / 7 + X % 7", "X >> 3", "select(vec2(1, 2), vec2(X), vec2(X > 0, X < 0)).y",
		"frexp(f32(X)).exp", "modf(f32(X) / 8).fract * 8", "ldexp(f32(X), -3)", "saturate(f32(X))", "round(f32(X) / 2)", "u32(f32(X) * 4)",
		"bitcast<u32>(vec2(f16(X % 100), 1h))", "(vec2(1, f32(X % 9)) * (mat2x2f(1, 2, 3, 4) - mat2x2f(0, 1, 1, 0)) * 2).y",
	}
	for _, x := range []string{"0", "1", "-1", "5", "-32640", "0x7fffffff", "-2147483648"} {
		var got [2][]int32
		for i, operand := range []string{"i32(" + x + ")", "(zero + " + x + ")"} {
			body := "put(i32(" + strings.Join(expressions, ")); put(i32(") + "));"
			var err error
			if got[i], err = results(t, kernel("", strings.ReplaceAll(body, "X", operand)), nil, run.Job{}); err != nil {
				t.Fatal(err)
			}
		}
		for i, expression := range expressions {
			if got[0][i] != got[1][i] {
				t.Errorf("%s for %s is %d as a constant and %d in code", expression, x, got[0][i], got[1][i])
			}
		}
	}
}

func TestOverridesFollowThoseThatTheyDependOn(t *testing.T) {
	const source = kernelHead + `@id(7) override a = 2; override b = a * 2; override c = f32(b) / 2;
		var<workgroup> shared_: array<i32, max(b, 3)>;
		@compute @workgroup_size(b) fn main(@builtin(local_invocation_index) i: u32) {
			shared_[i] += 1;
			workgroupBarrier();
			if i == 0 { var sum = 0; for (var j = 0; j < b; j++) { sum += shared_[j]; } put(sum); put(i32(c)); }
		}`
	for _, env := range []string{"vulkan1.0", "vulkan1.3"} {
		for _, c := range []struct {
			spec map[string]any
			want []int32
		}{{nil, []int32{4, 2}}, {map[string]any{"7": 5}, []int32{10, 5}}, {map[string]any{"a": 5, "b": 4, "c": 9}, []int32{4, 9}}} {
			if got, err := results(t, source, &goshade.Options{TargetEnv: env}, run.Job{Spec: c.spec}); err != nil || !slices.Equal(got, c.want) {
				t.Errorf("%s with %v: got %v, %v; want %v", env, c.spec, got, err, c.want)
			}
		}
	}
}

func TestWorkgroupMemoryStartsAtZero(t *testing.T) {
	const source = kernelHead + `struct S { n: atomic<i32>, grid: array<array<vec2i, 5>, 3> } var<workgroup> s: S; var<workgroup> last: i32;
		@compute @workgroup_size(2, 2) fn main() {
			for (var i = 0; i < 15; i++) { atomicAdd(&s.n, 1 + s.grid[i / 5][i % 5].y + last); }
			let total = workgroupUniformLoad(&s.n);
			workgroupBarrier();
			if atomicExchange(&s.n, 0) != 0 { put(total); }
		}`
	if got, err := results(t, source, nil, run.Job{}); err != nil || !slices.Equal(got, []int32{60}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAnIndexIsClampedAndStillReported(t *testing.T) {
	for _, options := range []*goshade.Options{nil, {Optimize: goshade.ForSpeed}} {
		for body, want := range map[string]int32{
			"var a = array(1, 2, 3); put(a[zero + 7]);": 3,
			"put(vec3(1, 2, 3)[zero - 1]);":             3,
			"put(i32(b[zero + 1000]));":                 255,
		} {
			source := kernel(second+"<storage> b: array<f32>;", "_ = b[0];"+body)
			if got, err := results(t, source, options, run.Job{Unchecked: true}); err != nil || got[0] != want {
				t.Errorf("%s: got %v, %v", body, got, err)
			}
			_, err := results(t, source, options, run.Job{})
			if fault, ok := errors.AsType[*run.Fault](err); !ok || fault.Check != run.Bounds {
				t.Errorf("%s: got %v", body, err)
			}
		}
		if _, err := results(t, kernel("", "var a = array(1, 2, 3); put(a[clamp(u32(zero + 7), 0, 2)]);"), options, run.Job{}); err != nil {
			t.Errorf("the program's own clamp: %v", err)
		}
	}
}

func library(t *testing.T, name, source string) []*spirv.Library {
	t.Helper()
	compiled, err := goshade.Compile(t.Context(), name, []byte(source), &goshade.Options{Library: true})
	if err != nil {
		t.Fatal(err)
	}
	library, err := spirv.NewLibrary(name, compiled.Module)
	if err != nil {
		t.Fatal(err)
	}
	return []*spirv.Library{library}
}

func TestLibrariesLinkAcrossLanguages(t *testing.T) {
	caller := kernel("fn twice(x: i32, sum: ptr<function, i32>) -> i32;", "var a = array(1, 10); put(twice(4, &a[1])); put(a[1]);")
	for name, source := range map[string]string{
		"twice.wgsl": "fn twice(x: i32, sum: ptr<function, i32>) -> i32 { *sum += x; return 2 * x; }",
		"twice.comp": "#version 450\nint twice(int x, inout int sum) { sum += x; return 2 * x; }",
	} {
		if got, err := results(t, caller, &goshade.Options{Libraries: library(t, name, source)}, run.Job{}); err != nil || !slices.Equal(got, []int32{8, 14}) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
	const glsl = "#version 450\nfloat half_of(vec2 v); layout(location = 0) out float o; void main() { o = half_of(gl_FragCoord.xy); }"
	options := &goshade.Options{Libraries: library(t, "half.wgsl", "fn half_of(v: vec2f) -> f32 { return v.x / 2; }")}
	if _, err := goshade.Compile(t.Context(), "test.frag", []byte(glsl), options); err != nil {
		t.Error(err)
	}
}

func TestModulesDeclareWhatTheSourceMeans(t *testing.T) {
	const stages = `enable dual_source_blending;
		struct V { @builtin(position) @invariant p: vec4f, @location(3) @interpolate(linear, centroid) c: f32 }
		struct F { @location(0) @blend_src(0) a: vec4f, @location(0) @blend_src(1) b: vec4f, @builtin(frag_depth) d: f32 }
		@group(2) @binding(5) var image: texture_storage_2d<rg32float, write>;
		@id(9) override scale = 1.5;
		@vertex fn place() -> V { return V(); }
		@fragment fn shade(v: V) -> F { textureStore(image, vec2(0), vec4(scale)); discard; return F(); }`
	for entry, wanted := range map[string][]string{
		"":      {`Vertex %place "place"`, `Fragment %shade "shade"`},
		"place": {"%position Invariant", "%c Location 3", "%c NoPerspective", "%c Centroid", "BuiltIn PointSize", "!Fragment"},
		"shade": {"%b Index 1", "DepthReplacing", "%image DescriptorSet 2", "%image Binding 5", "%image NonReadable", "Rg32f", "%scale SpecId 9", "OpDemote", "!Vertex"},
	} {
		compiled, err := goshade.Compile(t.Context(), "test.wgsl", []byte(stages), &goshade.Options{Entry: entry})
		if err != nil {
			t.Fatal(err)
		}
		for _, want := range wanted {
			if text, absent := strings.CutPrefix(want, "!"); strings.Contains(compiled.Module.String(), text) == absent {
				t.Errorf("entry %q: want %s", entry, want)
			}
		}
	}
}

func TestWhatTheTargetLacksIsNamed(t *testing.T) {
	for source, want := range map[string]string{
		"fn f() {}": "there is no entry point",
		"enable subgroups; @fragment fn f() { _ = subgroupElect(); }":                                 "--target-env=vulkan1.1",
		"override n = 1; @compute @workgroup_size(n) fn f() {} @compute @workgroup_size(2) fn g() {}": "compile one with --entry",
		"override n = 1.5; @compute @workgroup_size(u32(n)) fn f() {}":                                "integer and bool operators",
	} {
		if _, err := goshade.Compile(t.Context(), "test.wgsl", []byte(source), nil); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v", source, err)
		}
	}
}
