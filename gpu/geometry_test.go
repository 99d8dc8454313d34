package gpu_test

import (
	"testing"

	"github.com/goshade/goshade/gpu"
)

func TestGeometricFunctions(t *testing.T) {
	up, ray := gpu.V2(0, 1), gpu.V2(0.8, -0.6)
	check(t, []row{
		{"Dot", gpu.Dot(gpu.V4(1, 2, 3, 4), gpu.V4(5, -6, 7, 8)), 46},
		{"Cross", gpu.Cross(gpu.V3(1, 2, 3), gpu.V3(4, 5, 7)), gpu.V3(-1, 5, -3)},
		{"Length", gpu.Length(gpu.V3(2, -3, 6)), 7},
		{"Length of a scalar", gpu.Length(float32(-2)), 2},
		{"Distance", gpu.Distance(gpu.V2(1, 5), gpu.V2(4, 1)), 5},
		{"Normalize", gpu.Normalize(gpu.V2(4, -3)), ray},
		{"FaceForward, facing", gpu.FaceForward(gpu.V2(2, 3), ray, up), gpu.V2(2, 3)},
		{"FaceForward, edge on", gpu.FaceForward(gpu.V2(2, 3), gpu.V2(1, 0), up), gpu.V2(-2, -3)},
		{"Reflect", gpu.Reflect(ray, up), gpu.V2(0.8, 0.6)},
		{"Refract scales the sine", gpu.Refract(ray, up, 0.75), gpu.V2(0.6, -0.8)},
		{"Refract, wholly reflected", gpu.Refract(ray, up, 1.5), gpu.Vec2{}},
	})
}

func TestMatrices(t *testing.T) {
	m2 := gpu.Mat2{gpu.V2(1, 2), gpu.V2(3, 4)}
	m3 := gpu.Mat3{gpu.V3(1, 0, 5), gpu.V3(2, 1, 6), gpu.V3(3, 4, 0)}
	m4 := gpu.Mat4{gpu.V4(0, 2, 0, 0), gpu.V4(4, 0, 0, 0), gpu.V4(0, 0, 1, 0), gpu.V4(8, 6, 5, 1)}
	check(t, []row{
		{"Add", m2.Add(gpu.Identity2()), gpu.Mat2{gpu.V2(2, 2), gpu.V2(3, 5)}},
		{"Sub", m2.Sub(gpu.Identity2()), gpu.Mat2{gpu.V2(0, 2), gpu.V2(3, 3)}},
		{"Scale", m2.Scale(2), gpu.Mat2{gpu.V2(2, 4), gpu.V2(6, 8)}},
		{"Add, Sub and Scale of Mat3", m3.Scale(3).Sub(m3.Add(m3)), m3},
		{"Add, Sub and Scale of Mat4", m4.Scale(3).Sub(m4.Add(m4)), m4},
		{"MulVec", m4.MulVec(gpu.V4(1, 10, 100, 1)), gpu.V4(48, 8, 105, 1)},
		{"Mul applies its argument first", m2.Mul(gpu.Mat2{gpu.V2(0, 1), gpu.V2(1, 1)}), gpu.Mat2{gpu.V2(3, 4), gpu.V2(4, 6)}},
		{"Mat3", m4.Mat3(), gpu.Mat3{{Y: 2}, {X: 4}, {Z: 1}}},
		{"Transpose", gpu.Transpose(m3), gpu.Mat3{gpu.V3(1, 2, 3), gpu.V3(0, 1, 4), gpu.V3(5, 6, 0)}},
		{"Determinant", gpu.V3(gpu.Determinant(m2), gpu.Determinant(m3), gpu.Determinant(m4)), gpu.V3(-2, 1, -8)},
		{"Inverse of Mat2", gpu.Inverse(m2), gpu.Mat2{gpu.V2(-2, 1), gpu.V2(1.5, -0.5)}},
		{"Inverse of Mat3", gpu.Inverse(m3).Mul(m3), gpu.Identity3()},
		{"Inverse of Mat4", gpu.Inverse(m4).Mul(m4), gpu.Identity4()},
	})
}
