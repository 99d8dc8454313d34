package main

import (
	"testing"

	"github.com/goshade/goshade/gpu"
	"github.com/goshade/goshade/internal/dev/testenv/devices"
	"github.com/goshade/goshade/run"
)

func TestLastFrameIsTheNativeOne(t *testing.T) {
	const count, steps, side = 70, 10, 30
	io := &StepIO{Before: galaxy(count), After: make([]Body, count), Seconds: seconds}
	for range steps {
		if err := gpu.Dispatch(gpu.Grid{Groups: gpu.UVec3{X: 2}, Size: gpu.UVec3{X: groupSize}}, Step, io); err != nil {
			t.Fatal(err)
		}
		io.Before, io.After = io.After, io.Before
	}
	want := gpu.NewImage2D(side, side)
	if err := gpu.Dispatch(gpu.Grid{Groups: gpu.UVec3{X: 4, Y: 4}, Size: gpu.UVec3{X: 8, Y: 8}}, Draw, &DrawIO{io.Before, want}); err != nil {
		t.Fatal(err)
	}
	devices.Each(t, func(t *testing.T, device *run.Device) {
		picture, err := simulate(t.Context(), device, galaxy(count), steps, side)
		if err != nil {
			t.Fatal(err)
		}
		for i := range side * side {
			c, native := picture.NRGBAAt(i%side, i/side), want.Load(gpu.IV2(int32(i%side), int32(i/side)))
			if got := gpu.V4(float32(c.R), float32(c.G), float32(c.B), float32(c.A)); gpu.Distance(got, native.Scale(255)) > 1.5 {
				t.Fatalf("pixel %d is %v, and natively %v", i, got, native.Scale(255))
			}
		}
	})
}

func TestCleanUnderTheValidationLayer(t *testing.T) { devices.Validate(t, "TestLastFrame/vulkan") }
