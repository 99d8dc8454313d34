package legalize_test

import (
	"slices"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/run"
)

func splitAnd(pass func(*ir.Module) error) func(*ir.Module) error {
	return func(m *ir.Module) error {
		if _, err := legalize.SplitSamplers(m); err != nil {
			return err
		}
		return pass(m)
	}
}

func TestSimplifiedImageInstructionsReadTheSameTexels(t *testing.T) {
	const source = `
		layout(binding = 1) uniform texture2D color;
		layout(binding = 2) uniform texture2D depth;
		layout(binding = 3) uniform sampler plain;
		layout(binding = 4) uniform samplerShadow shadow;
		void main() {
			float z = float(w[63]);
			w[0] = uint(100.0 * textureProjLod(sampler2D(color, plain), vec4(1.0, 0.5, 9.0, z + 2.0), 0.0).x);
			w[1] = uint(100.0 * textureProjLod(sampler2DShadow(depth, shadow), vec4(1.0, 0.5, 0.7, z + 2.0), 0.0));
			const ivec2 offsets[4] = ivec2[](ivec2(1, 0), ivec2(0), ivec2(-1, 1), ivec2(1, 1));
			w[2] = uint(dot(textureGatherOffsets(sampler2D(color, plain), vec2(0.4), offsets), vec4(1, 10, 100, 1000)));
			w[3] = uint(texelFetchOffset(sampler2D(color, plain), ivec2(z), 0, ivec2(2, 1)).x);
		}`
	bind := values{
		"color": run.Image{Texels: []float32{1, 2, 3, 4, 5, 6, 7, 8, 9}, Width: 3, Height: 3, Format: "r32f"},
		"depth": run.Image{Texels: []float32{0.3, 0.4}, Width: 2}, "plain": run.Sampler{}, "shadow": run.Sampler{},
	}
	keepsWords(t, source, bind, splitAnd(legalize.Always(legalize.SimplifyImages)), func(m *ir.Module) {
		wantGone(t, m, "OpImageSampleProjExplicitLod", "OpImageSampleProjDrefExplicitLod", "ConstOffsets", "Lod|ConstOffset")
	})
}

func TestAnInputAttachmentIsFetchedAtTheFragment(t *testing.T) {
	m := apply(t, compile(t, "test.frag", `
		layout(input_attachment_index = 0, binding = 0) uniform subpassInput earlier;
		layout(location = 0) out float color;
		void main() { color = subpassLoad(earlier).x; }`, goshade.NoOptimization), legalize.Always(legalize.SimplifyImages))
	job := run.Job{Width: 3, Bind: values{"earlier": run.Image{Texels: []float32{5, 6, 7}, Width: 3, Format: "r32f"}}}
	wantSame(t, numbers(execute(t, m, job, "color")), []float32{5, 6, 7})
}

func TestResourcesArePickedByConstants(t *testing.T) {
	const source = `
		layout(binding = 1) buffer Part { uint n; } parts[3];
		layout(binding = 2, r32ui) uniform uimage2D images[2];
		void main() {
			for (uint i = w[63]; i < 3u; i++) {
				parts[i].n += i;
				w[0] = 7u * w[0] + parts[2u - i].n + 100u * imageAtomicAdd(images[i & 1u], ivec2(0), i);
			}
		}`
	bind := values{"parts": []uint32{1, 2, 3}, "images": []run.Image{{Texels: []int{4}}, {Texels: []int{5}}}}
	keepsWords(t, source, bind, legalize.ExpandResourceIndexing, func(m *ir.Module) {
		for id := range m.All() {
			if op := m.Op(id); op == grammar.OpLoad || op == grammar.OpStore || legalize.IsAtomic(op) {
				for at := m.Arg(id, 0); m.Op(at) != grammar.OpVariable && m.Op(at) != grammar.OpFunctionParameter; at = m.Arg(at, 0) {
					if m.Op(at) == grammar.OpAccessChain && !ir.IsConstant(m.Op(m.Arg(at, 1))) {
						t.Errorf("an %v still picks its resource", op)
					}
				}
			}
		}
	})
}

func TestSimplifiedSubgroupOperationsGiveTheSameValues(t *testing.T) {
	for _, expression := range []string{
		"subgroupBallotBitCount(b) + 100u * subgroupBallotInclusiveBitCount(b) + 10000u * subgroupBallotExclusiveBitCount(b)",
		"subgroupBallotFindLSB(b) + 100u * subgroupBallotFindMSB(b) + 1000u * uint(subgroupInverseBallot(b)) + 2000u * uint(subgroupBallotBitExtract(b, 63u - i))",
		"sum(gl_SubgroupEqMask) + 3u * sum(gl_SubgroupGeMask) + 5u * sum(gl_SubgroupGtMask) + 7u * sum(gl_SubgroupLeMask) + 11u * sum(gl_SubgroupLtMask)",
		"uint(subgroupAllEqual(i < 99u)) + 2u * uint(subgroupAllEqual(vec2(1, i))) + 4u * uint(subgroupXor(i == 5u)) + 8u * uint(subgroupInclusiveOr(i == 5u))",
		"uint(subgroupExclusiveMin(int(x) - 9)) + subgroupInclusiveMax(x) + subgroupExclusiveAnd(x) + uint(subgroupInclusiveMin(float(x)))",
		"i % 3u == 0u ? 0u : subgroupClusteredAdd(x, 4) + 100u * subgroupClusteredMul(x, 2)",
		"subgroupRotate(x, 3u) + 100u * subgroupClusteredRotate(x, 1u, 4)",
	} {
		before := compile(t, "test.comp", `#extension GL_KHR_shader_subgroup_ballot : require
			#extension GL_KHR_shader_subgroup_vote : require
			#extension GL_KHR_shader_subgroup_arithmetic : require
			#extension GL_KHR_shader_subgroup_clustered : require
			#extension GL_KHR_shader_subgroup_rotate : require
			layout(local_size_x = 64) in;
			layout(binding = 0) buffer Out { uint w[64]; };
			uint sum(uvec4 v) { return v.x + 3u * v.y + 5u * v.z + 7u * v.w; }
			void main() {
				uint i = gl_LocalInvocationIndex, x = (i * 7u + 12u) % 19u;
				uvec4 b = subgroupBallot(x < 9u);
				w[i] = `+expression+`;
			}`, goshade.NoOptimization)
		after := apply(t, before, legalize.SimplifySubgroups)
		wantGone(t, after, "OpGroupNonUniformBallotBitCount", "OpGroupNonUniformAllEqual", "SubgroupLtMask", "ClusteredReduce", "ExclusiveScan", "OpGroupNonUniformRotateKHR")
		job := run.Job{Bind: values{"0.0": make([]byte, 256)}, SubgroupSize: 64}
		wantSame(t, execute(t, after, job, "0.0"), execute(t, before, job, "0.0"))
	}
}

func TestAtomicsAreRelaxedAndSharedMemoryIsZeroed(t *testing.T) {
	before := compile(t, "test.comp", `#extension GL_EXT_null_initializer : require
		#extension GL_KHR_memory_scope_semantics : require
		layout(local_size_x = 4) in;
		layout(binding = 0) coherent buffer Out { uint w[64]; };
		shared uint list[9] = {};
		shared uint total = {};
		void main() {
			uint i = gl_LocalInvocationIndex;
			w[i] = list[2u * i + 2u] + i + 1u;
			atomicAdd(total, i, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsAcquire);
			memoryBarrierBuffer();
			barrier();
			w[i + 4u] = w[3u - i] + total;
		}`, goshade.NoOptimization)
	after := apply(t, before, legalize.Always(func(m *ir.Module) {
		legalize.RelaxAtomics(m)
		legalize.InitializeWorkgroup(m)
	}))
	for id := range after.All() {
		if !legalize.IsAtomic(after.Op(id)) {
			continue
		}
		if semantics, _ := after.ConstBits(after.Arg(id, 2)); semantics != 0 {
			t.Errorf("an atomic still has the semantics %#x", semantics)
		}
	}
	if slices.ContainsFunc(after.Sections[ir.Globals], func(id ir.ID) bool { return legalize.IsInitializedWorkgroup(after, id) }) {
		t.Error("a workgroup variable still has an initializer")
	}
	job := run.Job{Bind: values{"0.0": make([]byte, 256)}}
	wantSame(t, execute(t, after, job, "0.0"), execute(t, before, job, "0.0"))
}

func TestBitcastsAndComputedConstantsAreSpelledOut(t *testing.T) {
	const source = `
		#extension GL_EXT_shader_explicit_arithmetic_types : require
		layout(constant_id = 0) const uint n = 5u;
		const uvec2 pair = uvec2(n * 2u, n);
		uvec2 kept = pair;
		void main() {
			uvec2 x = uvec2(0x12345678u, 0x40091eb8u) + w[63];
			w[0] = unpack32(pack64(x) + 1ul).y + pack32(unpack16(x.x).yx);
			w[1] = uint(uint64BitsToDouble(pack64(x)) * 100.0) + uint(doubleBitsToUint64(double(x.x)) >> 30);
			w[2] = uint(pack64(unpack16(pack64(x)).wzyx)) + packFloat2x16(unpackFloat2x16(x.y).yx);
			w[3] = kept.x;
		}`
	pass := func(m *ir.Module) error {
		if err := legalize.SinkSpecConstants(m); err != nil {
			return err
		}
		return legalize.Polyfill(m, "bitcast")
	}
	keepsWords(t, source, nil, pass, func(m *ir.Module) {
		wantGone(t, m, "OpSpecConstantOp", "OpSpecConstantComposite")
		for id := range m.All() {
			if m.Op(id) == grammar.OpBitcast && m.Width(m.Type(id)) != m.Width(m.Type(m.Arg(id, 0))) {
				t.Error("a bitcast still changes the width of its components")
			}
		}
	})
}

func TestComparisonsOfAValueWithItselfTestForNaN(t *testing.T) {
	const source = `void main() {
		vec2 v = uintBitsToFloat(uvec2(0x7fc00000u, 0u) + w[63]);
		float x = v.x;
		w[0] = uint(x != x) + 2u * uint(x == x) + 4u * uint(equal(v, v).y);
	}`
	keepsWords(t, source, nil, legalize.Always(legalize.SpellNaNTests), func(m *ir.Module) { wantGone(t, m, "OpFUnordNotEqual", "OpFOrdEqual") })
}
