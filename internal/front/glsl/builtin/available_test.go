package builtin

import (
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// dialectOf reads words such as "310es frag vulkan EXT_gpu_shader5". Plain OpenGL is the default.
func dialectOf(t *testing.T, text string) *dialect.Dialect {
	t.Helper()
	words := strings.Fields(text)
	standard, err := dialect.ParseStandard(words[0])
	if err != nil {
		t.Fatal(err)
	}
	d := &dialect.Dialect{Rules: dialect.OpenGL, Version: standard.Version, Profile: standard.Profile, Stage: front.FindStage(words[1])}
	for _, word := range words[2:] {
		if rules, found := map[string]dialect.Rules{"vulkan": dialect.Vulkan, "relaxed": dialect.Relaxed}[word]; found {
			d.Rules = rules
		} else {
			d.Enabled.Add(dialect.FindExtension("GL_" + word))
		}
	}
	return d
}

// isAvailable takes the name of a type or a variable, or that of a function and its parameters' types.
func isAvailable(d *dialect.Dialect, text string) bool {
	name, params, isFunction := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	entry := Lookup(name)
	if !isFunction {
		return slices.ContainsFunc(entry.TypeNames, func(n *TypeName) bool { return d.Meets(n.Need) }) ||
			slices.ContainsFunc(entry.Variables, func(v *Variable) bool {
				i := slices.IndexFunc(v.Members, func(member Variable) bool { return member.Name == name })
				return d.Meets(v.Need) && (i < 0 || d.Meets(v.Members[i].Need))
			})
	}
	return slices.ContainsFunc(entry.Overloads(), func(o *Overload) bool {
		return d.Meets(o.Need) && slices.EqualFunc(o.Params, strings.Fields(params), func(p Param, word string) bool {
			return p.Type == Lookup(word).TypeNames[0].Type
		})
	})
}

func TestAvailabilityFollowsVersionStageRulesAndExtensions(t *testing.T) {
	for _, row := range []struct{ what, with, without string }{
		{"packHalf2x16(vec2)", "420 vert; 300es vert; 330 vert ARB_shading_language_packing", "410 vert; 330 vert ARB_gpu_shader5"},
		{"packUnorm4x8(vec4)", "400 vert; 310es vert; 150 vert ARB_gpu_shader5", "330 vert; 300es vert"},
		{"max(float float)", "110 vert; 100 frag", ""},
		{"max(int int)", "130 vert; 300es vert; 120 vert EXT_gpu_shader4", "120 vert; 100 vert"},
		{"sqrt(double)", "400 vert; 150 vert ARB_gpu_shader_fp64", "330 vert; 320es vert"},
		{"sin(double)", "", "460 vert"},
		{"mix(int int bool)", "450 vert; 310es vert; 130 vert EXT_shader_integer_mix", "440 vert; 300es vert"},
		{"dFdx(float)", "110 frag; 100 frag OES_standard_derivatives; 450 comp NV_compute_shader_derivatives", "460 vert; 100 frag; 450 comp"},
		{"texture(sampler2D vec2)", "130 vert; 450 comp vulkan", "120 frag"},
		{"texture(sampler2D vec2 float)", "130 frag", "460 vert"},
		{"textureLod(samplerCubeShadow vec4 float)", "450 frag EXT_texture_shadow_lod", "460 frag"},
		{"textureGather(sampler2D vec2)", "310es frag; 130 frag ARB_texture_gather", "330 frag"},
		{"textureGather(sampler2D vec2 int)", "400 frag; 150 frag ARB_gpu_shader5", "130 frag ARB_texture_gather"},
		{"texelFetch(textureBuffer int)", "450 frag vulkan", ""},
		{"texelFetch(texture2D ivec2 int)", "450 frag vulkan EXT_samplerless_texture_functions", "450 frag vulkan"},
		{"texture2D(sampler2D vec2)", "100 frag; 410 frag; 460compatibility frag; 120 frag relaxed", "420 frag; 300es frag; 330 frag vulkan"},
		{"texture2DLod(sampler2D vec2 float)", "110 vert; 130 frag; 120 frag ARB_shader_texture_lod", "120 frag; 100 frag"},
		{"shadow2DEXT(sampler2DShadow vec3)", "100 frag EXT_shadow_samplers", "100 frag"},
		{"barrier()", "430 comp; 400 tesc", "460 frag"},
		{"atomicAdd(float float)", "450 comp EXT_shader_atomic_float; 430 comp NV_shader_atomic_float", "460 comp"},
		{"ftransform()", "120 vert; 150compatibility vert; 140 vert ARB_compatibility", "150 vert; 120 frag; 100 vert"},
		{"texture2D", "450 frag vulkan", "450 frag; 450 frag relaxed"},
		{"float16_t", "450 comp EXT_shader_16bit_storage", "460 comp"},
		{"f16mat2", "450 comp AMD_gpu_shader_half_float", "450 comp EXT_shader_16bit_storage"},
		{"usamplerBuffer", "140 frag; 320es frag", "130 frag; 310es frag"},
		{"gl_FragColor", "100 frag; 330 frag vulkan; 460compatibility frag", "420 frag; 300es frag; 110 vert"},
		{"gl_VertexID", "130 vert; 330 vert relaxed", "450 vert vulkan; 120 vert"},
		{"gl_CullDistance", "450 vert; 450 frag; 130 vert ARB_cull_distance", "440 vert; 320es vert"},
		{"gl_PointSize", "100 vert; 320es vert; 320es geom EXT_geometry_point_size", "320es geom"},
		{"gl_HitTEXT", "460 rchit EXT_ray_tracing", "460 rgen EXT_ray_tracing"},
	} {
		for want, dialects := range map[bool]string{true: row.with, false: row.without} {
			for text := range strings.SplitSeq(dialects, "; ") {
				if text != "" && isAvailable(dialectOf(t, text), row.what) != want {
					t.Errorf("%s in %s: available is %v", row.what, text, !want)
				}
			}
		}
	}
}

func TestMembersOfABlockShareIt(t *testing.T) {
	block := Lookup("gl_Position").Variables[0]
	if block != Lookup("gl_PointSize").Variables[0] || !slices.Contains(Block("gl_PerVertex"), block) {
		t.Error("gl_PerVertex is not one block")
	}
}

func TestMemoryOperandsFollowTheQualifiers(t *testing.T) {
	m := ir.New(grammar.V1_5)
	const nonPrivate = ir.Word(grammar.MemoryAccessNonPrivatePointer)
	for i, row := range []struct {
		access             Access
		memoryModel, write bool
		want               []ir.Word
	}{
		{Access{Flags: types.Coherent}, false, true, nil},
		{Access{Align: 8}, false, false, []ir.Word{ir.Word(grammar.MemoryAccessAligned), 8}},
		{Access{Flags: types.NonPrivate}, true, false, []ir.Word{nonPrivate}},
		{Access{Flags: types.WorkgroupCoherent}, true, false,
			[]ir.Word{nonPrivate | ir.Word(grammar.MemoryAccessMakePointerVisible), m.ConstUint(uint32(grammar.ScopeWorkgroup))}},
		{Access{Flags: types.Coherent, Align: 4}, true, true,
			[]ir.Word{nonPrivate | ir.Word(grammar.MemoryAccessMakePointerAvailable|grammar.MemoryAccessAligned), 4, m.ConstUint(uint32(grammar.ScopeQueueFamily))}},
	} {
		if got := MemoryOperands(nil, m, row.access, row.memoryModel, row.write); !slices.Equal(got, row.want) {
			t.Errorf("row %d: got %v, want %v", i, got, row.want)
		}
	}
}
