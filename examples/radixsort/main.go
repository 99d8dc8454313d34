// Radixsort sorts random numbers with three kernels, on a GPU or, if there is none, on the interpreter.
package main

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"log"
	"math/rand/v2"
	"slices"

	"github.com/goshade/goshade/gosource"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/run/vulkan"
)

//go:embed kernels.go
var kernels []byte

// sort leaves its buffers and kernels for Device.Close to free.
func sort(ctx context.Context, device *run.Device, keys []uint32) ([]uint32, error) {
	compiled, err := gosource.Compile(ctx, "kernels.go", kernels, nil)
	if err != nil || len(keys) == 0 {
		return nil, err
	}
	runs := (len(keys) + runLength - 1) / runLength
	count, err1 := device.Prepare(ctx, compiled.Module, &run.KernelOptions{Entry: "Count"})
	scan, err2 := device.Prepare(ctx, compiled.Module, &run.KernelOptions{Entry: "Scan"})
	scatter, err3 := device.Prepare(ctx, compiled.Module, &run.KernelOptions{Entry: "Scatter"})
	from, err4 := run.NewBuffer(ctx, device, keys)
	to, err5 := run.NewZeroBuffer[uint32](ctx, device, len(keys))
	places, err6 := run.NewZeroBuffer[uint32](ctx, device, runs*digits)
	if err := cmp.Or(err1, err2, err3, err4, err5, err6); err != nil {
		return nil, err
	}
	var work []run.Dispatch
	for shift := 0; shift < 32; shift += digitBits {
		bind := map[string]any{"From": from, "To": to, "Places": places, "Shift": shift}
		work = append(work,
			run.Dispatch{Kernel: count, Bind: bind, Groups: count.Groups(runs)},
			run.Dispatch{Kernel: scan, Bind: bind},
			run.Dispatch{Kernel: scatter, Bind: bind, Groups: scatter.Groups(runs)})
		from, to = to, from
	}
	if err := device.Submit(ctx, work...); err != nil {
		return nil, err
	}
	return from.Read(ctx)
}

func main() {
	device, err := vulkan.Open("")
	if err != nil {
		device = run.CPU()
	}
	keys := make([]uint32, 1<<18)
	for i := range keys {
		keys[i] = rand.Uint32()
	}
	sorted, err := sort(context.Background(), device, keys)
	if err = cmp.Or(err, device.Close()); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d keys on %s; sorted: %t\n", len(sorted), device.Name(), slices.IsSorted(sorted))
}
