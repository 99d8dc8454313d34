package main

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"time"

	runner "github.com/goshade/goshade/run"
)

const moveSource = `#version 450
struct Particle { vec3 position; float mass; vec3 velocity; float age; };
layout(binding = 0) buffer B { Particle particles[]; };
layout(push_constant) uniform P { float seconds; };
void main() { particles[0].position += seconds * particles[0].velocity; }`

type particle struct {
	Position [3]float32
	Mass     float32
	Velocity [3]float32
	Age      float32
}

// reportResident times what a Go program pays to use a device: for a dispatch, and for typed values.
func (r *race) reportResident(out io.Writer, name string, device *runner.Device) {
	const dispatches, particles = 500, 1 << 18
	ctx, module := context.Background(), r.module("move.comp", moveSource)
	kernel, err1 := device.Prepare(ctx, module, nil)
	buffer, err2 := runner.NewZeroBuffer[particle](ctx, device, 1)
	if r.err = cmp.Or(r.err, err1, err2); r.err != nil {
		return
	}
	sequence := make([]runner.Dispatch, dispatches)
	for i := range sequence {
		sequence[i] = runner.Dispatch{Kernel: kernel, Bind: map[string]any{"particles": buffer, "seconds": i}}
	}
	timeRun := func(value any) time.Duration {
		return r.timeJob(device, runner.Job{Module: module, Bind: map[string]any{"particles": value, "seconds": 1}})
	}
	row := func(name string, ours, plain time.Duration) {
		fmt.Fprintf(out, "%s\t%v\t%v\t%.3fx\n", name, ours.Round(time.Microsecond), plain.Round(time.Microsecond), float64(ours)/float64(plain))
	}
	fmt.Fprintf(out, "\non %s\tthis\tagainst\tas long\n", name)
	// Both are means over the same number of dispatches, since the driver's threads wake at uneven times.
	runEach := func() (err error) {
		for i := 0; i < dispatches && err == nil; i++ {
			_, err = device.Run(ctx, runner.Job{Module: module, Bind: map[string]any{"particles": make([]particle, 1), "seconds": i}})
		}
		return err
	}
	row("a prepared dispatch in a sequence, against a Run", r.shortest(func() error { return device.Submit(ctx, sequence...) })/dispatches, r.shortest(runEach)/dispatches)
	row("a Run on 262,144 structs, against their bytes", timeRun(make([]particle, particles)), timeRun(make([]byte, particles*binary.Size(particle{}))))
}
