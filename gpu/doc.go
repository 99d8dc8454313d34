// Package gpu holds the types and built-in functions of shaders written in Go.
//
// A shader is an ordinary function with a directive that names its stage:
//
//	type IO struct {
//		Values []float32 `gpu:"binding=0"`
//	}
//
//	//gpu:compute size=64
//	func Double(c gpu.Compute, io *IO) {
//		io.Values[c.Global.X] *= 2
//	}
//
// goshade compiles it to SPIR-V. The Go compiler builds the same source, and [Dispatch] runs it
// natively, so a kernel can be tested, debugged and race-checked like any other Go code.
//
// GLSL's operators are methods here, as in a.Add(b), and its functions are functions, as in
// Dot(a, b). They mean what GLSL says they mean, and so may round differently on a device.
// The few that have no native meaning, such as [DFdx], say so and panic.
//
// The language subset, the directives and the field tags are described in docs/go.md.
package gpu

// Float is float32, a type defined as it, or a vector of it.
type Float interface {
	~float32 | Vec2 | Vec3 | Vec4
}

// Signed is a number that has 32 bits on a device and can be negative, or a vector of such numbers.
type Signed interface {
	Float | ~int32 | ~int | IVec2 | IVec3 | IVec4
}

// Number is a number that has 32 bits on a device, or a vector.
type Number interface {
	Signed | ~uint32 | ~uint | UVec2 | UVec3 | UVec4
}

// Integer is an integer that has 32 bits on a device.
type Integer interface {
	~int32 | ~uint32 | ~int | ~uint
}

// Matrix is a square matrix.
type Matrix interface {
	Mat2 | Mat3 | Mat4
}
