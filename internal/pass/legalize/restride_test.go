package legalize_test

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/run"
)

func TestRestrideKeepsTheBytes(t *testing.T) {
	var counting []byte
	for i := range 256 {
		counting = binary.LittleEndian.AppendUint32(counting, math.Float32bits(float32(i)))
	}
	for name, c := range map[string]struct {
		source string
		words  bool // nothing else can declare it
	}{
		"std140": {source: `struct P { vec2 at; }; struct S { float f[3]; mat2 m[2]; P p[2]; };
			layout(binding = 0, std140) buffer A { layout(offset = 16) S to; vec2 rest[]; };
			layout(binding = 1) uniform B { int i; S from; };
			void main() { to = from; to.f[i + 1] += from.m[i][1].y; to.m[1][i] = from.p[i + 1].at; rest[1].y = rest.length(); }`},
		"row-major": {source: `layout(binding = 0, row_major) buffer A { mat2x3 a; mat4x3 b[2]; };
			layout(binding = 1, row_major) uniform B { int i; mat2x3 c; mat4x3 d; };
			void main() { a = c; b[i] = d; b[1][i + 2] = c[i + 1]; a[i][2] = d[3][i]; }`},
		"members out of order": {source: `layout(binding = 0) buffer A { layout(offset = 8) float late; layout(offset = 4) float early; };
			layout(binding = 1) uniform B { int i; }; void main() { late = early + i; }`},
		"atomics": {source: `struct S { uint n[2]; float f; }; shared S s; shared int k;
			layout(binding = 0) buffer A { S all[]; }; layout(binding = 1) uniform B { int i; };
			void main() { s = all[1]; k = 3; atomicAdd(s.n[i], uint(atomicMax(k, 9) + k)); all[2] = s; atomicOr(all[2].n[1], all[0].n[1]); }`},
		"scalar layout": {words: true, source: `#extension GL_EXT_scalar_block_layout : require
			layout(binding = 0, scalar) buffer A { vec3 v[]; }; layout(binding = 1, std430) uniform B { int i; float f[4]; };
			void main() { v[i + 1] = v[3] * f[i + 2]; }`},
		"views of one buffer": {words: true, source: `layout(binding = 0) buffer A { uint u[]; }; layout(binding = 0) readonly buffer C { vec2 v[]; };
			layout(binding = 1) uniform B { int i; }; void main() { u[i] = uint(v[3].y); }`},
		"an atomic on a component": {words: true, source: `layout(binding = 0) buffer A { ivec4 v; };
			layout(binding = 1) uniform B { int i; }; void main() { v.x = atomicAdd(v.z, i + 7); }`},
	} {
		t.Run(name, func(t *testing.T) {
			before := compile(t, "test.comp", c.source, goshade.NoOptimization)
			after := apply(t, before, legalize.Restride)
			var bytes [2][]byte
			for i, m := range [...]*run.Job{{Module: public(before)}, {Module: public(after)}} {
				m.Bind = values{"0.0": counting, "0.1": counting}
				result, err := run.CPU().Run(t.Context(), *m)
				if err == nil {
					err = result.Read("0.0", &bytes[i])
				}
				if err != nil {
					t.Fatal(err)
				}
			}
			if wantSame(t, bytes[1], bytes[0]); slices.Equal(bytes[0], counting) {
				t.Error("the shader changed nothing")
			}
			if words := strings.Contains(text(after), `"words"`); words != c.words {
				t.Errorf("became words: %t", words)
			}
		})
	}
}
