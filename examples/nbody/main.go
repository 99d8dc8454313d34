// Nbody steps a small galaxy on a GPU, or on the interpreter if there is none, and writes its last frame to nbody.png.
package main

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"image"
	"image/png"
	"log"
	"math"
	"os"

	"github.com/goshade/goshade/gosource"
	"github.com/goshade/goshade/gpu"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/run/vulkan"
)

//go:embed kernels.go
var kernels []byte

const seconds = 0.01

func galaxy(count int) (bodies []Body) {
	for i := range count {
		radius := math.Sqrt(float64(i+1) / float64(count))
		sin, cos := math.Sincos(2.4 * float64(i))
		x, y := float32(radius*cos), float32(radius*sin)
		bodies = append(bodies, Body{Position: gpu.V3(x, y, 0), Velocity: gpu.V3(-y, x, 0), Mass: 1 / float32(count)})
	}
	return bodies
}

// simulate leaves its buffers and kernels for Device.Close to free.
func simulate(ctx context.Context, device *run.Device, bodies []Body, steps, side int) (*image.NRGBA, error) {
	compiled, err := gosource.Compile(ctx, "kernels.go", kernels, nil)
	if err != nil {
		return nil, err
	}
	step, err1 := device.Prepare(ctx, compiled.Module, &run.KernelOptions{Entry: "Step"})
	draw, err2 := device.Prepare(ctx, compiled.Module, &run.KernelOptions{Entry: "Draw"})
	before, err3 := run.NewBuffer(ctx, device, bodies)
	after, err4 := run.NewZeroBuffer[Body](ctx, device, len(bodies))
	frame, err5 := run.NewTexture[[4]uint8](ctx, device, run.TextureOptions{Width: side, Height: side})
	if err := cmp.Or(err1, err2, err3, err4, err5); err != nil {
		return nil, err
	}
	var work []run.Dispatch
	for range steps {
		work = append(work, run.Dispatch{Kernel: step, Groups: step.Groups(len(bodies)), Bind: map[string]any{"Before": before, "After": after, "Seconds": seconds}})
		before, after = after, before
	}
	work = append(work, run.Dispatch{Kernel: draw, Groups: draw.Groups(side, side), Bind: map[string]any{"Bodies": before, "Frame": frame}})
	if err := device.Submit(ctx, work...); err != nil {
		return nil, err
	}
	return frame.Picture(ctx)
}

func main() {
	device, err := vulkan.Open("")
	if err != nil {
		device = run.CPU()
	}
	var file bytes.Buffer
	picture, err := simulate(context.Background(), device, galaxy(512), 200, 384)
	if err = cmp.Or(err, device.Close()); err != nil {
		log.Fatal(err)
	}
	if err := cmp.Or(png.Encode(&file, picture), os.WriteFile("nbody.png", file.Bytes(), 0o666)); err != nil {
		log.Fatal(err)
	}
}
