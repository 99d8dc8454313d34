// Package noise is a shader library. Go shaders import it; GLSL links what "goshade compile --library" makes of it.
package noise

import (
	"math/bits"

	"github.com/goshade/goshade/gpu"
)

// Hash returns a number from 0 up to 1 that looks random.
func Hash(cell gpu.IVec2) float32 {
	h := uint32(cell.X)*0x9e3779b1 + bits.RotateLeft32(uint32(cell.Y)*0x85ebca77, 13)
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float32(h>>8) / (1 << 24)
}

// Value returns smooth noise from 0 to 1, with features about one unit apart.
func Value(p gpu.Vec2) float32 {
	cell := gpu.Floor(p).Int()
	corner := gpu.Vec4{
		X: Hash(cell), Y: Hash(cell.Add(gpu.IV2(0, 1))),
		Z: Hash(cell.Add(gpu.IV2(1, 0))), W: Hash(cell.Add(gpu.IV2(1, 1))),
	}
	weight := gpu.Smoothstep(gpu.V2(0, 0), gpu.V2(1, 1), gpu.Fract(p))
	edge := gpu.Mix(corner.XY(), corner.ZW(), weight.X)
	return gpu.Mix(edge.X, edge.Y, weight.Y)
}

// Fractal sums octaves of Value, each twice as fine and half as strong as the one before.
func Fractal(p gpu.Vec2, octaves int32) (sum float32) {
	strength := float32(0.5)
	for range octaves {
		sum += strength * Value(p)
		p, strength = p.Scale(2).Add(gpu.V2(17, 43)), strength/2
	}
	return sum
}
