// Package clouds paints a sky with the noise of another package:
//
//	goshade run ./examples/go/clouds --size 640x360 -o clouds.png
package clouds

import (
	"github.com/goshade/goshade/examples/go/noise"
	"github.com/goshade/goshade/gpu"
)

var (
	zenith  = gpu.V3(0.16, 0.38, 0.80)
	horizon = gpu.V3(0.72, 0.84, 0.95)
	lit     = gpu.V3(1, 0.98, 0.94)
	shaded  = gpu.V3(0.55, 0.60, 0.72)
)

// Sky returns the colour at uv, which goes from 0 to 1 from the top left corner.
//
//gpu:fragment
func Sky(f gpu.Fragment, uv gpu.Vec2) gpu.Vec4 {
	overhead := gpu.V2(4*(uv.X-0.5), 3).Scale(1 / (1.25 - uv.Y))
	density := noise.Fractal(overhead, 6)
	towardsSun := noise.Fractal(overhead.Add(gpu.V2(0.08, -0.12)), 4)
	cloud := gpu.Mix(lit, shaded, gpu.Saturate(4*(towardsSun-density)+0.4))
	cover := gpu.Smoothstep(0.45, 0.65, density) * (1 - uv.Y*uv.Y*uv.Y)
	return gpu.Mix(gpu.Mix(zenith, horizon, uv.Y), cloud, cover).Extend(1)
}
