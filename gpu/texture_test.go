package gpu_test

import (
	"testing"

	"github.com/goshade/goshade/gpu"
)

var (
	linear  = gpu.Sampling{}
	nearest = gpu.Sampling{Nearest: true}
	clamped = gpu.Sampling{Clamp: true}
)

// square returns an image of 2 by 2 texels whose X counts up from first, row by row.
func square(first float32) gpu.Image2D {
	m := gpu.NewImage2D(2, 2)
	for i := range int32(4) {
		m.Store(gpu.IV2(i%2, i/2), gpu.Vec4{X: first + float32(i)})
	}
	return m
}

func TestSampler2DFiltersWrapsAndPicksLevels(t *testing.T) {
	top := gpu.NewImage2D(1, 1)
	top.Store(gpu.IVec2{}, gpu.Vec4{X: 9})
	with := func(s gpu.Sampling) gpu.Sampler2D { return gpu.NewSampler2D(s, square(0), top) }
	second := gpu.V2(0.75, 0.25) // the centre of the texel that holds 1
	check(t, []row{
		{"at a centre", with(linear).Sample(second).X, 1},
		{"between centres", with(linear).Sample(gpu.V2(0.375, 0.5)).X, 1.25},
		{"repeated", with(linear).Sample(gpu.V2(-1, 1.25)).X, 0.5},
		{"clamped", with(clamped).Sample(gpu.V2(-1, 1.25)).X, 2},
		{"nearest", with(nearest).Sample(gpu.V2(-0.1, 0.6)).X, 3},
		{"between levels", with(linear).SampleLevel(second, 0.25).X, 3},
		{"beyond the levels", gpu.V2(with(linear).SampleLevel(second, -1).X, with(linear).SampleLevel(second, 5).X), gpu.V2(1, 9)},
		{"nearest level", gpu.V2(with(nearest).SampleLevel(second, 0.5).X, with(nearest).SampleLevel(second, 0.6).X), gpu.V2(1, 9)},
		{"no gradient", with(linear).SampleGrad(second, gpu.Vec2{}, gpu.Vec2{}).X, 1},
		{"the longer gradient counts", with(linear).SampleGrad(second, gpu.V2(0.1, 0), gpu.V2(0.5, 0.5)).X, 5},
		{"Fetch", gpu.V2(with(linear).Fetch(gpu.IV2(0, 1), 0).X, with(linear).Fetch(gpu.IVec2{}, 1).X), gpu.V2(2, 9)},
		{"Size", [...]gpu.IVec2{with(linear).Size(0), with(linear).Size(1)}, [...]gpu.IVec2{gpu.IV2(2, 2), gpu.IV2(1, 1)}},
	})
}

func TestArraysVolumesAndShadows(t *testing.T) {
	array := gpu.NewSampler2DArray(linear, square(0), square(10), square(20))
	voxels := gpu.NewImage3D(1, 1, 2)
	voxels.Store(gpu.IVec3{Z: 1}, gpu.Vec4{X: 8})
	volume, shadow := gpu.NewSampler3D(linear, voxels), gpu.NewSampler2DShadow(linear, square(0))
	check(t, []row{
		{"layers do not blend", array.Sample(gpu.V3(0.75, 0.25, 0.6)).X, 11},
		{"layers clamp", gpu.V2(array.Sample(gpu.V3(0.75, 0.25, -3)).X, array.SampleLevel(gpu.V3(0.75, 0.25, 7), 1).X), gpu.V2(1, 21)},
		{"slices blend", gpu.V2(volume.Sample(gpu.V3(0, 0, 0.375)).X, volume.SampleLevel(gpu.V3(0, 0, 0.625), 1).X), gpu.V2(2, 6)},
		{"comparing comes before blending", shadow.Compare(gpu.V3(0.5, 0.5, 2.5)), 0.25},
		{"an equal depth passes", shadow.Compare(gpu.V3(0.5, 0.5, 1)), 0.75},
	})
}

func TestEachFaceOfACubeLiesAsSpecified(t *testing.T) {
	cube := gpu.NewSamplerCube(linear, [6]gpu.Image2D{square(0), square(10), square(20), square(30), square(40), square(50)})
	// Each direction has a positive s and a negative t, so it sees the face's second texel.
	check(t, []row{
		{"+X", cube.Sample(gpu.V3(2, 1, -1)).X, 1},
		{"-X", cube.Sample(gpu.V3(-2, 1, 1)).X, 11},
		{"+Y", cube.Sample(gpu.V3(1, 2, -1)).X, 21},
		{"-Y", cube.Sample(gpu.V3(1, -2, 1)).X, 31},
		{"+Z", cube.Sample(gpu.V3(1, 1, 2)).X, 41},
		{"-Z", cube.SampleLevel(gpu.V3(-1, 1, -2), 0).X, 51},
	})
}
