package gpu_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/goshade/goshade/gpu"
)

// The components of v in v.Method(w), those of w, and a scalar argument.
var (
	left   = [4]int32{28, 45, 70, 99}
	right  = [4]int32{4, 9, 5, 11}
	scalar = int32(2)
)

// results has what each method gives. A vector takes as many components as it has room for.
var results = map[string][4]int32{
	"Add": {32, 54, 75, 110}, "Sub": {24, 36, 65, 88}, "Mul": {112, 405, 350, 1089}, "Div": {7, 5, 14, 9}, "Rem": {},
	"And": {4, 9, 4, 3}, "Or": {28, 45, 71, 107}, "Xor": {24, 36, 67, 104},
	"Scale": {56, 90, 140, 198}, "Shl": {112, 180, 280, 396}, "Shr": {7, 11, 17, 24}, "Neg": {-28, -45, -70, -99},
	"Float": left, "Int": left, "Uint": left,
}

func filled(typ reflect.Type, components [4]int32) reflect.Value {
	if typ.Kind() != reflect.Struct {
		return reflect.ValueOf(scalar).Convert(typ)
	}
	v := reflect.New(typ).Elem()
	for i := range v.NumField() {
		v.Field(i).Set(reflect.ValueOf(components[i]).Convert(typ.Field(i).Type))
	}
	return v
}

func TestEveryVectorMethodWorksOnEachComponent(t *testing.T) {
	for _, zero := range []any{gpu.Vec2{}, gpu.Vec3{}, gpu.Vec4{}, gpu.IVec2{}, gpu.IVec3{}, gpu.IVec4{}, gpu.UVec2{}, gpu.UVec3{}, gpu.UVec4{}} {
		typ := reflect.TypeOf(zero)
		for method := range typ.Methods() {
			want, found := results[method.Name]
			if method.Name == "Extend" {
				want = left
				want[typ.NumField()] = scalar
			} else if !found { // a swizzle
				for i, letter := range method.Name {
					want[i] = left[strings.IndexRune("XYZW", letter)]
				}
			}
			args := []reflect.Value{filled(typ, left)}
			if method.Type.NumIn() > 1 {
				args = append(args, filled(method.Type.In(1), right))
			}
			if got := method.Func.Call(args)[0]; !got.Equal(filled(got.Type(), want)) {
				t.Errorf("%v.%s: got %v, want %v", typ, method.Name, got, filled(got.Type(), want))
			}
		}
	}
}

func TestVectorsTreatSignsAsGoDoes(t *testing.T) {
	check(t, []row{
		{"Div", gpu.IV4(7, -7, 7, -7).Div(gpu.IV4(3, 3, -3, -3)), gpu.IV4(2, -2, -2, 2)},
		{"Rem", gpu.IV4(7, -7, 7, -7).Rem(gpu.IV4(3, 3, -3, -3)), gpu.IV4(1, -1, 1, -1)},
		{"Shr", gpu.IV2(-8, 8).Shr(40), gpu.IV2(-1, 0)},
		{"Shr of unsigned", gpu.UV4(1<<31, 1, 2, 3).Shr(1), gpu.UV4(1<<30, 0, 1, 1)},
		{"Int", gpu.V2(-1.75, 1.75).Int(), gpu.IV2(-1, 1)},
	})
}
