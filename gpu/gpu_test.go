package gpu_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade/gpu"
)

func TestDispatchRunsEachInvocationOnce(t *testing.T) {
	grid := gpu.Grid{Groups: gpu.UV3(3, 2, 2), Size: gpu.UV3(2, 3, 0)}
	var visits [2][6][6]uint32
	err := gpu.Dispatch(grid, func(c gpu.Compute, visits *[2][6][6]uint32) {
		if c.Global == c.Group.Mul(gpu.UV3(2, 3, 1)).Add(c.Local) && c.LocalIndex == c.Local.Y*2+c.Local.X && c.Groups == grid.Groups {
			gpu.AtomicAdd(&visits[c.Global.Z][c.Global.Y][c.Global.X], 1)
		}
	}, &visits)
	if text := fmt.Sprint(visits); err != nil || strings.Count(text, "1") != 72 {
		t.Errorf("visits %s, error %v", text, err)
	}
}

func TestDispatchReportsWhatADeviceLeavesUndefined(t *testing.T) {
	for want, kernel := range map[string]func(gpu.Compute, *[]uint32){
		"invocation {3 0 0} panicked: runtime error: index out of range": func(c gpu.Compute, s *[]uint32) {
			(*s)[c.Global.X] = 1
			c.Barrier()
		},
		"others waited at a barrier": func(c gpu.Compute, _ *[]uint32) {
			if c.Local.X > 0 {
				c.Barrier()
			}
		},
		"package github.com/goshade/goshade/run": func(gpu.Compute, *[]uint32) { gpu.DFdx(float32(1)) },
	} {
		if err := gpu.Dispatch(gpu.Grid{Size: gpu.UVec3{X: 4}}, kernel, &[]uint32{0, 0, 0}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestHalfPrecisionRoundsToEvenAndSurvivesARoundTrip(t *testing.T) {
	var got []uint32
	for _, x := range []float32{1 + 0x1p-11, 1 + 0x3p-11, 65519, 65520, -0x1p-24, 0x1p-25, float32(math.NaN())} {
		got = append(got, gpu.PackHalf2x16(gpu.Vec2{X: x}))
	}
	if want := []uint32{0x3c00, 0x3c02, 0x7bff, 0x7c00, 0x8001, 0, 0x7e00}; !slices.Equal(got, want) {
		t.Errorf("got %x, want %x", got, want)
	}
	for half := range uint32(1 << 16) {
		if v := gpu.UnpackHalf2x16(half << 16); !gpu.IsNaN(v.Y) && gpu.PackHalf2x16(v) != half<<16 {
			t.Fatalf("%#x comes back as %#x", half, gpu.PackHalf2x16(v)>>16)
		}
	}
}
