package gpu_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/goshade/goshade/gpu"
)

func TestImagesKeepEachTexelApart(t *testing.T) {
	flat, deep, whole := gpu.NewImage2D(3, 2), gpu.NewImage3D(3, 2, 4), gpu.NewUImage2D(3, 2)
	check(t, []row{{"Image2D", flat.Size(), gpu.IV2(3, 2)}, {"Image3D", deep.Size(), gpu.IV3(3, 2, 4)}, {"UImage2D", whole.Size(), gpu.IV2(3, 2)}})
	var points []gpu.IVec3
	for i := range int32(24) {
		p := gpu.IV3(i%3, i/3%2, i/6)
		points = append(points, p)
		deep.Store(p, p.Extend(1).Float())
		flat.Store(p.XY(), p.Extend(1).Float())
		whole.Store(p.XY(), p.Extend(1).Uint())
	}
	for _, p := range points {
		last := gpu.IV4(p.X, p.Y, 3, 1)
		check(t, []row{{"Image3D", deep.Load(p), p.Extend(1).Float()}, {"Image2D", flat.Load(p.XY()), last.Float()}, {"UImage2D", whole.Load(p.XY()), last.Uint()}})
	}
}

func TestImageAtomicsReturnTheOldValue(t *testing.T) {
	m, p := gpu.NewUImage2D(2, 2), gpu.IV2(1, 0)
	got := [...]uint32{m.AtomicAdd(p, 5), m.AtomicAdd(p, 2), m.AtomicMin(p, 9), m.AtomicMin(p, 3), m.AtomicMax(p, 1), m.AtomicMax(p, 1<<31), m.Load(p).X}
	if want := [...]uint32{0, 5, 7, 7, 3, 3, 1 << 31}; got != want {
		t.Errorf("got %d, want %d", got, want)
	}
}

func TestATexelOutsideItsImagePanics(t *testing.T) {
	m := gpu.NewImage3D(2, 2, 2)
	for _, p := range []gpu.IVec3{{X: 2}, {Y: 2}, {Z: 2}, {X: -1, Y: 1}, {Y: -1, Z: 1}, {Z: -1}} {
		if cause := fmt.Sprint(panics(func() { m.Load(p) })); !strings.Contains(cause, "outside an image") {
			t.Errorf("%v: got %s", p, cause)
		}
	}
}
