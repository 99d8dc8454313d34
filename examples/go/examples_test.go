// Package examples_test runs each example natively, on the interpreter and on Vulkan, and compares them.
package examples_test

import (
	"slices"
	"testing"

	"github.com/goshade/goshade/examples/go/clouds"
	"github.com/goshade/goshade/examples/go/lit"
	"github.com/goshade/goshade/examples/go/particles"
	"github.com/goshade/goshade/examples/go/reduce"
	"github.com/goshade/goshade/gosource"
	"github.com/goshade/goshade/gpu"
	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/internal/dev/testenv/devices"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/spirv"
)

func compile(t *testing.T, folder string) *spirv.Module {
	t.Helper()
	result, err := gosource.CompilePackage(t.Context(), folder, nil)
	if err != nil {
		t.Fatal(err)
	}
	return result.Module
}

// check runs a job on each device, and compares one of its results with the native one.
func check[T any](t *testing.T, job run.Job, name string, want []T, near func(a, b T) bool) {
	on := func(t *testing.T, device *run.Device) {
		var got []T
		result, err := device.Run(t.Context(), job)
		if err == nil {
			err = result.Read(name, &got)
		}
		if err != nil || !slices.EqualFunc(got, want, near) {
			t.Errorf("error %v\ngot  %v\nwant %v", err, got, want)
		}
	}
	devices.Each(t, on)
}

func nearColour(a, b gpu.Vec4) bool { return gpu.Distance(a, b) < 0.01 }

func TestExamplesPassSpirvVal(t *testing.T) {
	for _, folder := range []string{"reduce", "particles", "lit", "clouds"} {
		binary, _ := compile(t, folder).Encode()
		testenv.RunPeer(t, binary, "spirv-val", "--target-env", "vulkan1.0", "-")
	}
}

func TestReduction(t *testing.T) {
	io := &reduce.SumIO{Total: new(uint32)}
	for i := range uint32(201) {
		io.In = append(io.In, i)
	}
	grid := gpu.Grid{Groups: gpu.UVec3{X: 4}, Size: gpu.UVec3{X: reduce.GroupSize}}
	if err := gpu.DispatchShared(grid, reduce.Sum, io); err != nil || *io.Total != 20100 {
		t.Fatalf("natively: total %d, error %v", *io.Total, err)
	}
	job := run.Job{Module: compile(t, "reduce"), Groups: [3]int{4}, Bind: map[string]any{"In": io.In, "Total": 0}}
	check(t, job, "0.1", []byte{20100 % 256, 20100 / 256, 0, 0}, func(a, b byte) bool { return a == b })
}

func TestReductionBindsItsOwnResources(t *testing.T) {
	module := compile(t, "reduce")
	devices.Each(t, func(t *testing.T, device *run.Device) {
		io := &reduce.SumIO{In: []uint32{1, 2, 3}, Total: new(uint32)}
		if _, err := device.Run(t.Context(), run.Job{Module: module, Resources: io}); err != nil || *io.Total != 6 {
			t.Errorf("total %d, error %v", *io.Total, err)
		}
	})
}

func TestParticleStep(t *testing.T) {
	io := &particles.StepIO{World: particles.World{Gravity: gpu.V3(0, -9.8, 0), Restitution: 0.8}, Seconds: 0.25}
	for i := range 40 {
		io.Particles = append(io.Particles, particles.Particle{Position: gpu.V3(1, float32(i)/20, 2), Velocity: gpu.V3(float32(i), -1, 0)})
	}
	job := run.Job{Module: compile(t, "particles"), Groups: [3]int{2}, Bind: map[string]any{
		"Particles": slices.Clone(io.Particles), "World": io.World, "Seconds": io.Seconds,
	}}
	err := gpu.Dispatch(gpu.Grid{Groups: gpu.UVec3{X: 2}, Size: gpu.UVec3{X: particles.GroupSize}}, particles.Step, io)
	if err != nil || io.Particles[0].Bounces != 1 || io.Particles[39].Bounces != 0 {
		t.Fatalf("natively: %v, error %v", io.Particles, err)
	}
	check(t, job, "Particles", io.Particles, func(a, b particles.Particle) bool {
		return gpu.Distance(a.Position, b.Position)+gpu.Distance(a.Velocity, b.Velocity) < 1e-4 && a.Age == b.Age && a.Bounces == b.Bounces
	})
}

func TestLitMesh(t *testing.T) {
	texel, turn := gpu.V4(0.5, 0.25, 1, 1), gpu.Mat4{{Y: 1}, {X: -1}, {Z: 1}, {X: 3, W: 1}}
	image := gpu.NewImage2D(1, 1)
	image.Store(gpu.IVec2{}, texel)
	scene := &lit.Scene{
		Transforms: lit.Transforms{Model: turn, ViewProjection: gpu.Identity4().Scale(2)},
		Albedo:     gpu.NewSampler2D(gpu.Sampling{Nearest: true}, image), Tint: gpu.V4(1, 0.5, 1, 1), ToLight: gpu.V3(0, 0.6, 0.8),
	}
	vertex := lit.Attribs{Position: gpu.V3(1, 2, 3), Normal: gpu.V3(1, 0, 0)}
	position, varyings := lit.Vert(gpu.Vertex{}, scene, vertex)
	module := compile(t, "lit")

	var got []gpu.Vec4
	result, err := run.CPU().Run(t.Context(), run.Job{Module: module, Entry: "Vert", Bind: map[string]any{
		"Transforms": scene.Transforms, "in.0": []gpu.Vec3{vertex.Position}, "in.1": []gpu.Vec3{vertex.Normal}, "in.2": []gpu.Vec2{vertex.UV},
	}})
	if err != nil || result.Read("pos", &got) != nil || !slices.Equal(got, []gpu.Vec4{position}) {
		t.Errorf("got the position %v, want %v; error %v", got, position, err)
	}
	check(t, run.Job{Module: module, Entry: "Frag", Bind: map[string]any{
		"Albedo": run.Image{Texels: []gpu.Vec4{texel}}, "Tint": scene.Tint, "ToLight": scene.ToLight, "Normal": varyings.Normal,
	}}, "out.0", []gpu.Vec4{lit.Frag(gpu.Fragment{}, scene, varyings)}, nearColour)
}

func TestClouds(t *testing.T) {
	const size = 8
	var want []gpu.Vec4
	for i := range size * size {
		want = append(want, clouds.Sky(gpu.Fragment{}, gpu.V2(float32(i%size)+0.5, float32(i/size)+0.5).Scale(1.0/size)))
	}
	check(t, run.Job{Module: compile(t, "clouds"), Width: size, Height: size}, "out.0", want, nearColour)
}
