package gpu_test

import (
	"math"
	"reflect"
	"testing"
)

var (
	inf = float32(math.Inf(1))
	nan = float32(math.NaN())
)

// row is the result of a call and what it should be.
type row struct {
	name      string
	got, want any
}

func check(t *testing.T, rows []row) {
	t.Helper()
	for _, r := range rows {
		got := reflect.ValueOf(r.got)
		if !near(got, reflect.ValueOf(r.want).Convert(got.Type())) {
			t.Errorf("%s: got %v, want %v", r.name, r.got, r.want)
		}
	}
}

// near allows floats an error in their last few bits.
func near(got, want reflect.Value) bool {
	switch got.Kind() {
	case reflect.Float32:
		return math.Abs(got.Float()-want.Float()) <= 5e-7*max(1, math.Abs(want.Float()))
	case reflect.Struct:
		for i := range got.NumField() {
			if !near(got.Field(i), want.Field(i)) {
				return false
			}
		}
		return true
	case reflect.Array:
		for i := range got.Len() {
			if !near(got.Index(i), want.Index(i)) {
				return false
			}
		}
		return true
	}
	return got.Equal(want)
}

func panics(f func()) (cause any) {
	defer func() { cause = recover() }()
	f()
	return nil
}
