package main

import "github.com/goshade/goshade/gpu"

const groupSize = 64

// Body has the same layout in Go and on a device.
type Body struct {
	Position gpu.Vec3
	Mass     float32
	Velocity gpu.Vec3
	_        float32
}

// StepIO holds the resources of Step.
type StepIO struct {
	Before  []Body  `gpu:"binding=0,readonly"`
	After   []Body  `gpu:"binding=1"`
	Seconds float32 `gpu:"push"`
}

// Step moves each body under the pull of all the others.
//
//gpu:compute size=groupSize
func Step(c gpu.Compute, io *StepIO) {
	const softening = 0.01 // keeps the pull of a near body finite
	if int(c.Global.X) >= len(io.Before) {
		return
	}
	body := io.Before[c.Global.X]
	for _, other := range io.Before {
		towards := other.Position.Sub(body.Position)
		closeness := gpu.InverseSqrt(gpu.Dot(towards, towards) + softening)
		body.Velocity = body.Velocity.Add(towards.Scale(io.Seconds * other.Mass * closeness * closeness * closeness))
	}
	body.Position = body.Position.Add(body.Velocity.Scale(io.Seconds))
	io.After[c.Global.X] = body
}

// DrawIO holds the resources of Draw.
type DrawIO struct {
	Bodies []Body      `gpu:"binding=0,readonly"`
	Frame  gpu.Image2D `gpu:"binding=1,format=rgba8,writeonly"`
}

// Draw lights each pixel by the bodies near it. The frame spans -2 to 2.
//
//gpu:compute size=8,8
func Draw(c gpu.Compute, io *DrawIO) {
	pixel, size := c.Global.XY().Int(), io.Frame.Size()
	if pixel.X >= size.X || pixel.Y >= size.Y {
		return
	}
	at, glow := pixel.Float().Div(size.Float()).Scale(4).Sub(gpu.V2(2, 2)), float32(0)
	for _, body := range io.Bodies {
		away := body.Position.XY().Sub(at)
		glow += 1e-4 / (gpu.Dot(away, away) + 1e-4)
	}
	io.Frame.Store(pixel, gpu.V4(min(glow, 1), min(0.7*glow, 1), min(0.4*glow+0.05, 1), 1))
}
