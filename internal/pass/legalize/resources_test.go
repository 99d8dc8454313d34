package legalize_test

import (
	"encoding/binary"
	"math"
	"reflect"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/run"
)

const sampling = `
	layout(binding = 1) uniform sampler2D one;
	layout(binding = 2) uniform sampler2D many[2];
	uint look(sampler2D s) { return uint(100.0 * textureLod(s, vec2(1.3, 0.5), 0.0).x) + 1000u * uint(textureSize(s, 0).x); }
	uint pick(sampler2D list[2], uint i) { return look(list[i]); }
	void main() {
		w[0] = look(one);
		w[1] = pick(many, w[63]);
		w[2] = pick(many, w[63] + 1u) + look(many[0]);
		w[3] = uint(texelFetch(many[1], ivec2(1, 0), 0).x);
	}`

func strip(left, right float32, wrap run.Wrap) run.Image {
	return run.Image{Texels: []float32{left, right}, Width: 2, Format: "r32f", Sampler: run.Sampler{WrapU: wrap}}
}

func TestSplitSamplersKeepTheirState(t *testing.T) {
	one, many := strip(1, 2, run.Clamp), []run.Image{strip(3, 4, run.Repeat), strip(5, 7, run.Mirror)}
	before := compile(t, "test.comp", kernel+sampling, goshade.NoOptimization)
	after := apply(t, before, func(m *ir.Module) error {
		split, err := legalize.SplitSamplers(m)
		if len(split) != 2 {
			t.Errorf("split %d variables, want 2", len(split))
		}
		index := ir.NewIndex(m)
		for _, pair := range split { // the interpreter takes one resource for each binding
			for d := range index.Decorations(pair.Sampler) {
				if d.Kind == grammar.DecorationBinding {
					d.Params[0] += 100
				}
			}
		}
		return err
	})
	for id := range after.All() {
		if after.Op(after.Type(id)) == grammar.OpTypeSampledImage && after.Op(id) != grammar.OpSampledImage {
			t.Errorf("%v still gives a sampled image", after.Op(id))
		}
	}
	job := run.Job{Bind: values{"0.0": make([]byte, 256), "one": one, "many": many}}
	want := execute(t, before, job, "0.0")
	job.Bind["one_sampler"], job.Bind["many_sampler"] = one.Sampler, []run.Sampler{many[0].Sampler, many[1].Sampler}
	wantSame(t, execute(t, after, job, "0.0"), want)
}

func TestSpecializedFunctionsTakeNoResources(t *testing.T) {
	bind := values{"one": strip(1, 2, run.Clamp), "many": []run.Image{strip(3, 4, run.Repeat), strip(5, 7, run.Mirror)}}
	specialize := func(m *ir.Module) error {
		return legalize.SpecializeCalls(m, func(typ ir.ID) bool { return !m.IsInt(typ) && !m.IsInt(m.Pointee(typ)) })
	}
	keepsWords(t, sampling, bind, specialize, func(m *ir.Module) {
		for _, f := range m.Functions {
			for _, param := range f.Params {
				if typ := m.Type(param); !m.IsInt(typ) && !m.IsInt(m.Pointee(typ)) {
					t.Errorf("a parameter is still an %v", m.Op(typ))
				}
			}
		}
	})
}

func TestBufferAccessIsSplitToNumbers(t *testing.T) {
	const source = `
		struct Item { mat3x2 m; float list[40]; vec3 v; };
		layout(binding = 1, std140, row_major) buffer Data { Item items[3]; };
		void main() {
			uint z = w[63];
			Item copy = items[z + 1u];
			copy.m[1] += items[2].m[z];
			items[z] = copy;
			w[0] = uint(items[0].list[39]); w[1] = uint(items[0].m[1].y); w[2] = uint(items[z].v.z); w[3] = uint(copy.list[7]);
		}`
	var data []byte
	for i := range 3 * (32 + 640 + 16) / 4 {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(i)))
	}
	split := func(m *ir.Module) error {
		return legalize.SplitBufferAccess(m, analysis.New(m), func(ir.ID, []ir.ID, *analysis.Type) bool { return false })
	}
	keepsWords(t, source, values{"0.1": data}, split, func(m *ir.Module) {
		for id := range m.All() {
			if op := m.Op(id); op == grammar.OpLoad || op == grammar.OpStore {
				if pointer := m.Type(m.Arg(id, 0)); legalize.IsBufferClass(m.StorageClass(pointer)) && m.Element(m.Pointee(pointer), 0) != 0 {
					t.Errorf("an %v of an %v is left", op, m.Op(m.Pointee(pointer)))
				}
			}
		}
	})
}

func TestFlattenedVariablesKeepTheirLocations(t *testing.T) {
	before := compile(t, "test.vert", `
		struct Pair { vec2 a; float b[2]; };
		layout(location = 0) in mat2 turn;
		layout(location = 2) in float list[2];
		layout(location = 0) out Block { Pair pair; layout(location = 5) flat int n; } block;
		layout(location = 6) out float indexed[2];
		layout(location = 8) out vec2 low;
		layout(location = 8, component = 3) out float high;
		void main() {
			gl_Position = vec4(turn * vec2(1, 10), 0, 1);
			block.pair = Pair(turn[1], list);
			block.n = 9;
			for (int i = 0; i < 2; i++) indexed[i] = list[1 - i] + turn[i].x;
			low = vec2(20, 21);
			high = 22;
		}`, goshade.NoOptimization)
	after := apply(t, before, legalize.FlattenInterface)
	wantGone(t, after, "Component", "PointSize")
	job := run.Job{Bind: values{"in.0": [][]int{{1, 2}}, "in.1": [][]int{{3, 4}}, "in.2": []int{5}, "in.3": []int{6}}}
	for name, want := range map[string][]float32{
		"gl_Position": {31, 42, 0, 1}, "out.0": {3, 4}, "out.1": {5}, "out.2": {6}, "out.5": {9}, "out.6": {7}, "out.7": {8}, "out.8": {20, 21, 0, 22},
	} {
		wantSame(t, numbers(execute(t, after, job, name)), want)
	}
}

// numbers flattens what the interpreter gave.
func numbers(value any) (flat []float32) {
	switch v := reflect.ValueOf(value); {
	case v.Kind() == reflect.Slice:
		for i := range v.Len() {
			flat = append(flat, numbers(v.Index(i).Interface())...)
		}
	case v.Kind() == reflect.Map:
		return numbers(v.MapIndex(v.MapKeys()[0]).Interface())
	default:
		flat = []float32{float32(v.Convert(reflect.TypeFor[float64]()).Float())}
	}
	return flat
}
