package legalize_test

import (
	"encoding/binary"
	"math"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/dev/randglsl"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/run"
)

// bytesOf runs a kernel on some words, and returns its buffer as it ends up, whatever type that has.
func bytesOf(t *testing.T, m *ir.Module, words ...uint32) (data []byte) {
	t.Helper()
	data, _ = binary.Append(nil, binary.LittleEndian, append(words, make([]uint32, 64-len(words))...))
	result, err := run.CPU().Run(t.Context(), run.Job{Module: public(m), Bind: values{"0.0": data}})
	if err == nil {
		err = result.Read("0.0", &data)
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, text(m))
	}
	return data
}

func TestSignedArithmeticGivesWhatUnsignedDid(t *testing.T) {
	before := compile(t, "test.comp", kernel+`void main() {
		uint a = w[0], b = w[1];
		w[2] = uint(a < b) + 2u * uint(a >= b) + 4u * uint(a > 5u) + 8u * uint(a <= 0x80000001u);
		w[3] = a / b; w[4] = a % b; w[5] = a >> 3; w[6] = a << 5; w[7] = uint(int(a) >> 4); w[8] = a & 63u; w[9] = ~a;
		w[10] = uint(float(a & 0xffffff00u) * 0.75);
		uvec2 both = uvec2(a, b) / 7u >> 1;
		w[11] = both.x; w[12] = both.y;
	}`, goshade.NoOptimization)
	after := apply(t, before, legalize.RemoveUnsigned)
	wantGone(t, after, "%uint", "OpUDiv", "OpUMod", "OpULessThan", "OpShiftRightLogical", "OpShiftLeftLogical", "OpNot", "OpConvertUToF", "OpConvertFToU")
	edges := []uint32{1, 2, 7, 1000, math.MaxInt32, 1 << 31, 1<<31 + 9, math.MaxUint32 - 300, math.MaxUint32}
	for _, a := range edges {
		for _, b := range edges {
			wantSame(t, bytesOf(t, after, a, b), bytesOf(t, before, a, b))
		}
	}
}

func TestRandomProgramsNeedNoSwitchOrWholeArray(t *testing.T) {
	for seed := range uint64(12) {
		result, err := goshade.Compile(t.Context(), "a.comp", []byte(randglsl.Program(seed)), &goshade.Options{Optimize: goshade.Optimization(seed % 2), TargetEnv: "vulkan1.2"})
		if err != nil {
			t.Fatal(err)
		}
		before := prepare(t, (*ir.Handle)(result.Module).Module())
		after := apply(t, before, legalize.Always(func(m *ir.Module) { legalize.RemoveSwitches(m, func(ir.ID) bool { return true }) }))
		wantGone(t, after, "OpSwitch")
		after = apply(t, after, legalize.SplitArrayValues)
		wantSame(t, bytesOf(t, after, 3, 1, 4, 1, 5, 9, 2, 6), bytesOf(t, before, 3, 1, 4, 1, 5, 9, 2, 6))
	}
}

func TestArraysAreStoredByElement(t *testing.T) {
	const source = `struct S { uint tag; uint list[2]; };
		const uint table[3] = uint[](5u, 6u, 7u);
		uint sum(uint list[2]) { return list[0] * 16u + list[1]; }
		void main() {
			S a = S(1u, uint[](w[63] + 2u, 3u)), b = a;
			a.list[w[63]] = table[w[63] + 1u];
			S c = w[63] == 0u ? a : b;
			w[0] = sum(b.list); w[1] = sum(c.list) + c.tag;
		}`
	keepsWords(t, source, nil, legalize.SplitArrayValues, func(m *ir.Module) {
		for id := range m.All() {
			if m.Op(id) == grammar.OpStore && legalize.HoldsArray(m, m.Type(m.Arg(id, 1))) {
				t.Errorf("an array is still stored whole:\n%s", text(m))
			}
		}
	})
}

func TestOutputsStartWithTheirInitializers(t *testing.T) {
	store := func(m *ir.Module) error { return legalize.StoreInitializers(m, func(ir.ID) bool { return true }) }
	keepsWords(t, "uint start = 7u; void main() { start += w[63] + 1u; w[0] = start; }", nil, store, func(m *ir.Module) {
		for _, id := range m.Sections[ir.Globals] {
			if m.Op(id) == grammar.OpVariable && m.Arg(id, 1) != 0 {
				t.Error("a global still has an initializer")
			}
		}
	})
}

func TestResourceLoweringsKeepTheResult(t *testing.T) {
	const source = `layout(binding = 1) uniform texture2D picture;
		layout(binding = 2) uniform sampler clamped;
		layout(binding = 3) uniform sampler repeated;
		layout(push_constant) uniform Push { float places[2]; } push;
		uint look(texture2D t, sampler s) { return uint(100.0 * textureLod(sampler2D(t, s), vec2(push.places[w[63] + 1u], 0.5), 0.0).x); }
		void main() { w[0] = look(picture, clamped); w[1] = look(picture, repeated); w[2] = textureSize(sampler2D(picture, clamped), 0).x; }`
	before := compile(t, "test.comp", kernel+source, goshade.NoOptimization)
	clamped, repeated := strip(1, 2, run.Clamp), strip(1, 2, run.Repeat)
	pushed, _ := binary.Append(nil, binary.LittleEndian, []float32{0, 1.3, 0, 0})
	want := execute(t, before, run.Job{Bind: values{"0.0": make([]byte, 256), "push": pushed, "picture": clamped, "clamped": clamped.Sampler, "repeated": repeated.Sampler}}, "0.0")

	after := public(before.Clone())
	if err := after.Lower("combineSamplers,pushConstantsToBuffer"); err != nil {
		t.Fatal(err)
	}
	combined := apply(t, (*ir.Handle)(after).Module(), legalize.Always(func(*ir.Module) {}))
	wantGone(t, combined, "OpSampledImage", "OpTypeSampler", "PushConstant")
	bind := values{"0.0": make([]byte, 256), "0.200": pushed, "0.1": clamped, "0.101": repeated}
	wantSame(t, execute(t, combined, run.Job{Bind: bind}, "0.0"), want)

	if err := after.Lower("splitSamplers"); err != nil {
		t.Fatal(err)
	}
	bind["0.101"], bind["picture_sampler"], bind["picture_repeated_sampler"] = repeated, clamped.Sampler, repeated.Sampler
	wantSame(t, execute(t, (*ir.Handle)(after).Module(), run.Job{Bind: bind}, "0.0"), want)
}

func TestThePositionIsConvertedOnEveryWayOut(t *testing.T) {
	before := compile(t, "test.vert", `layout(location = 0) in vec4 p;
		void main() { gl_Position = p; if (p.x > 0.0) return; gl_Position.x = 9.0; }`, goshade.NoOptimization)
	job := run.Job{Bind: values{"p": [][]float32{{1, 2, 3, 4}, {-1, 5, 1, 2}}}}
	for depth, want := range map[legalize.DepthRange][]float32{
		legalize.KeepDepth:     {1, -2, 3, 4, 9, -5, 1, 2},
		legalize.MinusOneToOne: {1, -2, 2, 4, 9, -5, 0, 2},
		legalize.ZeroToOne:     {1, -2, 3.5, 4, 9, -5, 1.5, 2},
	} {
		after := apply(t, before, func(m *ir.Module) error { return legalize.ConvertPosition(m, true, depth) })
		wantSame(t, numbers(execute(t, after, job, "gl_Position")), want)
	}
}
