package gpu

import "unsafe"

// components views a scalar, a vector or a matrix as the 32-bit numbers that it consists of.
func components[C float32 | int32 | uint32, T Number | Matrix](x *T) []C {
	return unsafe.Slice((*C)(unsafe.Pointer(x)), unsafe.Sizeof(*x)/4)
}

// each applies f to corresponding components of x, y and z. A float64 holds any of them exactly.
func each[T Number](x, y, z T, f func(x, y, z float64) float64) T {
	switch any(x).(type) {
	case int32, IVec2, IVec3, IVec4:
		// Abs can give 2^31, which must wrap; what a direct conversion makes of it varies by platform.
		wrapped := func(x, y, z float64) float64 { return float64(int32(int64(f(x, y, z)))) }
		combine(components[int32](&x), components[int32](&y), components[int32](&z), wrapped)
	case uint32, UVec2, UVec3, UVec4:
		combine(components[uint32](&x), components[uint32](&y), components[uint32](&z), f)
	default:
		combine(components[float32](&x), components[float32](&y), components[float32](&z), f)
	}
	return x
}

func combine[C float32 | int32 | uint32](x, y, z []C, f func(x, y, z float64) float64) {
	for i := range x {
		x[i] = C(f(float64(x[i]), float64(y[i]), float64(z[i])))
	}
}

func each1[T Number](x T, f func(float64) float64) T {
	return each(x, x, x, func(x, _, _ float64) float64 { return f(x) })
}

func each2[T Number](x, y T, f func(x, y float64) float64) T {
	return each(x, y, y, func(x, y, _ float64) float64 { return f(x, y) })
}

func deviceOnly(name string) string {
	return "gpu: " + name + " has no native meaning; compile the shader and execute it with package github.com/goshade/goshade/run"
}
