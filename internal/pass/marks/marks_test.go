package marks_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/spirv"
)

const head = `#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(binding = 0) uniform sampler2D t[];
layout(binding = 1) uniform U { int n; int list[4]; float x; } u[4];
layout(binding = 2) buffer B { int n; } b[];
layout(binding = 3) uniform samplerBuffer texels[4];
layout(binding = 4, r32f) uniform image2D picture;
layout(location = 0) flat in int id;
layout(location = 1) in vec3 v;
layout(location = 0) out vec4 o;
#define T(i) o = texture(t[i], vec2(0))
`

// eachBuild compiles a shader, and its library if any, under the flags that must not change its meaning.
func eachBuild(t *testing.T, library, source string, check func(flags, text string)) {
	t.Helper()
	for flags, options := range map[string]goshade.Options{"none": {}, "-g": {Debug: true}, "-O": {Optimize: goshade.ForSpeed}} {
		options.TargetEnv = "vulkan1.2"
		if library != "" {
			compiled, err := goshade.Compile(t.Context(), "lib.frag", []byte(head+library), &goshade.Options{Library: true, TargetEnv: "vulkan1.2"})
			if err != nil {
				t.Fatal(err)
			}
			unit, err := spirv.NewLibrary("lib", compiled.Module)
			if err != nil {
				t.Fatal(err)
			}
			options.Libraries = append(options.Libraries, unit)
		}
		result, err := goshade.Compile(t.Context(), "a.frag", []byte(head+source), &options)
		if err != nil {
			t.Fatalf("%s: %v", source, err)
		}
		check(flags, result.Module.String())
	}
}

func submatches(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func TestNonUniformReachesTheResourcesThatItSelects(t *testing.T) {
	const sampled = "SampledImageArrayNonUniform"
	for _, c := range []struct{ name, library, source, want string }{
		{"variable", "", "void main() { int k = nonuniformEXT(id); T(k); }", sampled},
		{"loop", "", "void main() { int k = 0; for (int i = 0; i < id; i++) { T(k); k = nonuniformEXT(i); } }", sampled},
		{"global", "", "int k; void set(int i) { k = i; } void use() { T(k); } void main() { set(nonuniformEXT(id)); use(); }", sampled},
		{"member", "", "struct S { int a[2]; }; void main() { S s; s.a[id] = nonuniformEXT(id); T(s.a[1]); }", sampled},
		{"result", "", "int f() { return nonuniformEXT(id); } void main() { T(f()); }", sampled},
		{"argument", "", "void f(int i) { T(i); } void main() { f(nonuniformEXT(id)); }", sampled},
		{"out argument", "", "void f(int i, out int k) { k = i; } void main() { int k; f(nonuniformEXT(id), k); T(k); }", sampled},
		{"handle", "", "void f(sampler2D s) { o = texture(s, vec2(0)); } void main() { f(t[nonuniformEXT(id)]); }", sampled},
		{"built-in function", "", "void main() { T(clamp(nonuniformEXT(id), 0, 3)); }", sampled},
		{"comparison", "", "void main() { T(nonuniformEXT(id) > 2 ? 1 : 0); }", sampled},
		{"table", "", "void main() { T(u[0].list[nonuniformEXT(id)]); }", sampled},
		{"load from a resource", "", "void main() { T(b[nonuniformEXT(id)].n); }", sampled + " StorageBufferArrayNonUniform"},
		{"into a library", "vec4 f(int i) { return texture(t[i], vec2(0)); }", "vec4 f(int); void main() { o = f(nonuniformEXT(id)); }", sampled},
		{"out of a library", "int f(int i) { return nonuniformEXT(i); }", "int f(int); void main() { T(f(id)); }", sampled},
		{"not to another call", "", "int f(int i) { return i + 1; } void main() { T(f(nonuniformEXT(id))); o.x = u[f(b[0].n)].x; }", sampled},
		{"not to a reused variable", "", "void main() { int k = nonuniformEXT(id); T(k); k = b[0].n; o.x = u[k].x; }", sampled},
		{"not from within a block", "", "void main() { o.x = u[b[0].n].list[nonuniformEXT(id)]; }", ""},
		{"not past a broadcast", "", "void main() { o.x = u[subgroupBroadcastFirst(nonuniformEXT(id))].x; }", ""},
		{"in place of dynamic indexing", "", "void main() { int k = nonuniformEXT(id); o = texelFetch(texels[k], 0); }", "UniformTexelBufferArrayNonUniform"},
	} {
		eachBuild(t, c.library, c.source, func(flags, text string) {
			declared := submatches(`OpCapability (\w+)Indexing`, text)
			if slices.Sort(declared); strings.Join(declared, " ") != c.want {
				t.Errorf("%s, %s: declares %v, want %q", c.name, flags, declared, c.want)
			}
			for _, image := range submatches(`OpImageSample\w+ \S+ (\S+)`, text) {
				if !strings.Contains(text, "OpDecorate "+image+" NonUniform") {
					t.Errorf("%s, %s: %s is not marked\n%s", c.name, flags, image, text)
				}
			}
		})
	}
}

// In each source the product is precise, and the quotient is not.
func TestPreciseReachesWhatFlowsIntoIt(t *testing.T) {
	for _, c := range []struct{ name, library, source string }{
		{"variable", "", "void main() { float a = v.x * v.y; precise float p = a; o.x = p; o.y = v.x / v.y; }"},
		{"built-in function", "", "void main() { precise float p = mix(1.0, v.x * v.y, 0.0); o.x = p; o.y = v.x / v.y; }"},
		{"result", "", "float f() { return v.x * v.y; } void main() { precise float p = f(); o.x = p; o.y = v.x / v.y; }"},
		{"argument", "", "void f(float a) { precise float p = a; o.x = p; } void main() { f(v.x * v.y); o.y = v.x / v.y; }"},
		{"parameter", "", "void f(precise float a) { o.x = a; } void main() { f(v.x * v.y); o.y = v.x / v.y; }"},
		{"out argument", "", "void f(out float a) { a = v.x * v.y; } void main() { precise float p; f(p); o.x = p; o.y = v.x / v.y; }"},
		{"member", "", "struct S { precise float p; }; void main() { S s = S(v.x * v.y); o.x = s.p; o.y = v.x / v.y; }"},
		{"comparison", "", "void main() { precise bool p = v.x * v.y > 1.0; o.x = float(p); o.y = v.x / v.y; }"},
		{"reused variable", "", "void main() { float a = v.x / v.y; o.y = a; a = v.x * v.y; precise float p = a; o.x = p; }"},
		{"into a library", "float f(vec3 a) { return a.x * a.y; }", "float f(vec3); void main() { precise float p = f(v); o.x = p; o.y = v.x / v.y; }"},
		{"out of a library", "float f(float a) { precise float p = a + 1.0; return p; }", "float f(float); void main() { o.x = f(v.x * v.y); o.y = v.x / v.y; }"},
	} {
		eachBuild(t, c.library, c.source, func(flags, text string) {
			exact := submatches(`OpDecorate (\S+) NoContraction`, text)
			product, quotient := submatches(`(\S+) = OpFMul`, text), submatches(`(\S+) = OpFDiv`, text)
			if len(product) != 1 || !slices.Contains(exact, product[0]) || slices.Contains(exact, quotient[0]) {
				t.Errorf("%s, %s:\n%s", c.name, flags, text)
			}
			for _, id := range submatches(`(\S+) = Op(?:Load|FunctionCall|FunctionParameter)`, text) {
				if slices.Contains(exact, id) {
					t.Errorf("%s, %s: %s is no arithmetic\n%s", c.name, flags, id, text)
				}
			}
		})
	}
}

func TestAParametersCoherenceReachesItsArgument(t *testing.T) {
	const source = `#extension GL_EXT_shader_image_load_formatted : require
		vec4 g(volatile image2D i) { return imageLoad(i, ivec2(0)); } vec4 f(image2D i) { return g(i); } void main() { o = f(picture); }`
	eachBuild(t, "", source, func(flags, text string) {
		if !strings.Contains(text, "%picture Coherent") || !strings.Contains(text, "%picture Volatile") {
			t.Errorf("%s:\n%s", flags, text)
		}
	})
}
