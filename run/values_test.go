package run_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/dev/testenv/devices"
	"github.com/goshade/goshade/run"
)

func TestUnexportedFieldsAreSharedWithTheShader(t *testing.T) {
	type body struct {
		Pos, vel float32
		note     string
	}
	module := compile(t, "a.comp", "struct S { float pos, vel; }; layout(binding = 0) buffer B { S s[]; }; void main() { s[0].pos += s[0].vel; }")
	got := []body{{1, 2, "kept"}}
	if err := mustRun(t, run.CPU(), run.Job{Module: module, Bind: values{"s": got}}).Read("s", &got); err != nil || got[0] != (body{3, 2, "kept"}) {
		t.Errorf("got %v, %v", got, err)
	}
	type wide struct{ pos, vel float64 } // these need converting
	if got := read[[]wide](t, mustRun(t, run.CPU(), run.Job{Module: module, Bind: values{"s": []any{wide{1, 2}}}}), "s"); got[0] != (wide{3, 2}) {
		t.Errorf("got %v", got)
	}
}

func TestCopiedValuesLieWhereConvertedOnesDo(t *testing.T) {
	type element[F any] struct {
		Flat  [6]F
		Point struct{ x, y, z F }
		List  [2]F
	}
	module := compile(t, "a.comp", "struct S { mat2x3 flat_; vec3 point; float list[2]; }; layout(binding = 0, std140, row_major) buffer B { S s[]; }; void main() { s[0].list[0] = s[1].flat_[1][0]; }")
	narrow, wide := make([]element[float32], 2), make([]element[float64], 2)
	for i := range 12 {
		narrow[i/6].Flat[i%6], wide[i/6].Flat[i%6] = float32(i), float64(i)
	}
	narrow[1].Point.z, wide[1].Point.z, narrow[1].List[1], wide[1].List[1] = 20, 20, 21, 21
	copied, converted := mustRun(t, run.CPU(), run.Job{Module: module, Bind: values{"s": narrow}}), mustRun(t, run.CPU(), run.Job{Module: module, Bind: values{"s": wide}})
	if !slices.Equal(read[[]byte](t, copied, "B"), read[[]byte](t, converted, "B")) {
		t.Error("the bytes differ")
	}
	if narrow[0].List[0] = 9; !slices.Equal(read[[]element[float32]](t, copied, "s"), narrow) {
		t.Errorf("got %v", read[[]element[float32]](t, copied, "s"))
	}
}

func TestWideIntegersAreExact(t *testing.T) {
	module := compile(t, "a.comp", "#extension GL_ARB_gpu_shader_int64 : require\nlayout(binding = 0) buffer B { uint64_t u; int64_t i; float f; }; void main() { u++; i--; }")
	result := mustRun(t, run.CPU(), run.Job{Module: module, Bind: values{"B": json.RawMessage(`{"u": 18446744073709551613, "i": -9007199254740992, "f": 0.1}`)}})
	if got, want := read[any](t, result, "B"), (values{"u": uint64(1<<64 - 2), "i": int64(-1<<53 - 1), "f": 0.1}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	_, err := run.CPU().Run(t.Context(), run.Job{Module: module, Bind: values{"u": json.RawMessage("9007199254740993.0")}})
	wantError(t, err, "does not fit")
}

func TestSpecializationCannotMakeMembersOverlap(t *testing.T) {
	const header = "layout(constant_id = 0) const int N = 2; struct S { float a[N]; }; layout(binding = 0) buffer B { float z; "
	for members, overlaps := range map[string]bool{"float a[N]; float after;": true, "S s; float after;": true, "S s[2];": true, "S s[];": true, "float a[N];": false, "S s;": false} {
		module := compile(t, "a.comp", header+members+" }; void main() { z = 1.0; }")
		mustRun(t, run.CPU(), run.Job{Module: module, Spec: values{"N": 1}, Bind: values{"B": make([]byte, 64)}})
		_, err := run.CPU().Run(t.Context(), run.Job{Module: module, Spec: values{"N": 3}, Bind: values{"B": make([]byte, 64)}})
		if (err != nil) != overlaps || overlaps && !strings.Contains(err.Error(), "overlap") {
			t.Errorf("%s: got %v", members, err)
		}
	}
}

func TestSeparateSamplerNeverFiltersIntegers(t *testing.T) {
	module := compile(t, "a.frag", `layout(binding = 0) uniform utexture2D m; layout(binding = 1) uniform sampler s; layout(location = 0) out uvec2 o;
		void main() { o.x = texture(usampler2D(m, s), vec2(0.6, 0.5)).r; }`)
	devices.Each(t, func(t *testing.T, device *run.Device) {
		result := mustRun(t, device, run.Job{Module: module, Bind: values{"m": run.Image{Width: 2, Format: "r32ui", Texels: []int{10, 20}}}})
		if got := read[[2]int](t, result, "o"); got != [2]int{20, 0} {
			t.Errorf("got %v", got)
		}
	})
}

// These have the form that "goshade gen" gives them.
type (
	rowMajorMat2 [2][4]float32
	paddedFloat  struct {
		V float32
		_ [12]byte
	}
	generatedBlock struct {
		Member0 rowMajorMat2
		Member1 [2]paddedFloat
	}
)

func (rowMajorMat2) ShaderLayout()   {}
func (paddedFloat) ShaderLayout()    {}
func (generatedBlock) ShaderLayout() {}

func TestGeneratedTypesAreCopiedAsTheyAre(t *testing.T) {
	module := compile(t, "a.comp", "layout(binding = 0, std140, row_major) buffer B { mat2 m; float a[2]; float rest[]; }; void main() { a[0] = rest[1] = m[1][0] + a[1] + rest[0]; }")
	block := generatedBlock{rowMajorMat2{{0, 1}, {2, 0}}, [2]paddedFloat{1: {V: 10}}}
	result := mustRun(t, run.CPU(), run.Job{Module: module, Bind: values{"B": &block, "rest": []paddedFloat{{V: 100}, {}}}})
	if block.Member1[0].V = 111; read[generatedBlock](t, result, "B") != block || read[[]paddedFloat](t, result, "rest")[1].V != 111 {
		t.Errorf("got %v", everything(t, result))
	}
	_, err := run.CPU().Run(t.Context(), run.Job{Module: module, Bind: values{"B": paddedFloat{}}})
	wantError(t, err, "generated for another type")
}
