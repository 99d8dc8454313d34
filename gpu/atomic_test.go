package gpu_test

import (
	"testing"

	"github.com/goshade/goshade/gpu"
)

func testAtomics[T gpu.Atomic](t *testing.T) {
	const old = 12
	ones := ^T(0) // -1 or the greatest number
	for _, r := range []struct {
		name    string
		f       func(*T, T) T
		x, want T
	}{
		{"Add", gpu.AtomicAdd[T], ones, 11},
		{"Min", gpu.AtomicMin[T], ones, min(old, ones)},
		{"Max", gpu.AtomicMax[T], ones, max(old, ones)},
		{"And", gpu.AtomicAnd[T], 10, 8},
		{"Or", gpu.AtomicOr[T], 10, 14},
		{"Xor", gpu.AtomicXor[T], 10, 6},
		{"Exchange", gpu.AtomicExchange[T], ones, ones},
		{"CompareExchange, equal", func(p *T, x T) T { return gpu.AtomicCompareExchange(p, old, x) }, 5, 5},
		{"CompareExchange, unequal", func(p *T, x T) T { return gpu.AtomicCompareExchange(p, 5, x) }, 7, old},
		{"Load", func(p *T, _ T) T { return gpu.AtomicLoad(p) }, 0, old},
	} {
		memory := &[2]T{old, 99}
		if got := r.f(&memory[0], r.x); got != old || *memory != [2]T{r.want, 99} {
			t.Errorf("%s: returns %d and leaves %d, want %d and [%d 99]", r.name, got, *memory, old, r.want)
		}
	}
}

func TestAtomicsChangeOneNumberAndReturnItsOldValue(t *testing.T) {
	t.Run("int32", testAtomics[int32])
	t.Run("uint32", testAtomics[uint32])
	t.Run("int64", testAtomics[int64])
	t.Run("uint64", testAtomics[uint64])
}
