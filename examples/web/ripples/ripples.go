// Package ripples is the shader that the web example draws.
package ripples

import (
	"github.com/goshade/goshade/examples/go/noise"
	"github.com/goshade/goshade/gpu"
)

// Frame is what changes from one picture to the next.
type Frame struct {
	Seconds float32
}

// Resources is what the host binds.
type Resources struct {
	Frame Frame `gpu:"uniform,binding=0"`
}

// Cover makes one triangle that covers the target. Like Vulkan's y, uv goes down from the top left corner.
//
//gpu:vertex
func Cover(v gpu.Vertex) (position gpu.Vec4, uv gpu.Vec2) {
	uv = gpu.V2(float32(v.Index&1*2), float32(v.Index&2))
	return gpu.V4(2*uv.X-1, 2*uv.Y-1, 0, 1), uv
}

// Water returns the colour at uv.
//
//gpu:fragment
func Water(_ gpu.Fragment, r *Resources, uv gpu.Vec2) gpu.Vec4 {
	swell := noise.Fractal(uv.Scale(4).Add(gpu.V2(r.Frame.Seconds/4, 0)), 3)
	ring := gpu.Sin(40*gpu.Distance(uv, gpu.V2(0.4, 0.3)) + 6*swell - 3*r.Frame.Seconds)
	return gpu.Mix(gpu.V3(0.02, 0.2, 0.35), gpu.V3(0.55, 0.85, 0.9), swell*(0.7+0.3*ring)).Extend(1)
}
