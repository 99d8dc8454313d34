package gpu

import "math"

// Dot returns the sum of the products of corresponding components.
//
//gpu:intrinsic dot
func Dot[T Float](x, y T) float32 {
	var sum float32
	for i, c := range components[float32](&x) {
		sum += c * components[float32](&y)[i]
	}
	return sum
}

// Cross returns the cross product of x and y.
//
//gpu:instruction GLSL.std.450 Cross
func Cross(x, y Vec3) Vec3 { return x.YZX().Mul(y.ZXY()).Sub(x.ZXY().Mul(y.YZX())) }

// Length returns the length of x.
//
//gpu:instruction GLSL.std.450 Length
func Length[T Float](x T) float32 { return Sqrt(Dot(x, x)) }

// Distance returns the length of x - y.
//
//gpu:instruction GLSL.std.450 Distance
func Distance[T Float](x, y T) float32 { return Length(weigh(x, 1, y, -1)) }

// Normalize returns the vector of length 1 that points as x does.
//
//gpu:instruction GLSL.std.450 Normalize
func Normalize[T Float](x T) T {
	length := float64(Length(x))
	return each1(x, func(x float64) float64 { return x / length })
}

// FaceForward returns n if Dot(reference, incident) is negative, and otherwise -n.
//
//gpu:instruction GLSL.std.450 FaceForward
func FaceForward[T Float](n, incident, reference T) T {
	if Dot(reference, incident) < 0 {
		return n
	}
	return each1(n, func(x float64) float64 { return -x })
}

// Reflect returns the direction of a ray after it is mirrored in a surface with that unit normal.
//
//gpu:instruction GLSL.std.450 Reflect
func Reflect[T Float](incident, normal T) T {
	return weigh(incident, 1, normal, -2*Dot(normal, incident))
}

// Refract returns the direction of a unit ray after it enters a surface with that unit normal,
// where eta is the ratio of the refractive indexes. It is zero if the ray is wholly reflected.
//
//gpu:instruction GLSL.std.450 Refract
func Refract[T Float](incident, normal T, eta float32) T {
	cosine := Dot(normal, incident)
	k := 1 - eta*eta*(1-cosine*cosine)
	if k < 0 {
		return Splat[T](0)
	}
	return weigh(incident, eta, normal, -(eta*cosine + Sqrt(k)))
}

// weigh returns x*a + y*b.
func weigh[T Float](x T, a float32, y T, b float32) T {
	return each2(x, y, func(x, y float64) float64 { return x*float64(a) + y*float64(b) })
}

// Transpose returns m with its rows and columns exchanged.
//
//gpu:instruction OpTranspose
func Transpose[M Matrix](m M) M {
	cells, n := components[float32](&m), len(m)
	for column := range n {
		for row := range column {
			cells[column*n+row], cells[row*n+column] = cells[row*n+column], cells[column*n+row]
		}
	}
	return m
}

// Determinant returns the determinant of m.
//
//gpu:instruction GLSL.std.450 Determinant
func Determinant[M Matrix](m M) float32 {
	return float32(minor(components[float32](&m), len(m), 0, 0))
}

// Inverse returns the inverse of m, which must not be singular.
//
//gpu:instruction GLSL.std.450 MatrixInverse
func Inverse[M Matrix](m M) M {
	var inverse M
	cells, n := components[float32](&m), len(m)
	determinant := minor(cells, n, 0, 0)
	for i := range cells {
		column, row := i/n, i%n
		cofactor := math.Pow(-1, float64(column+row)) * minor(cells, n, 1<<row, 1<<column)
		components[float32](&inverse)[i] = float32(cofactor / determinant)
	}
	return inverse
}

// minor returns the determinant of an n by n matrix without the columns and rows in two bit sets.
func minor(cells []float32, n int, columns, rows uint) float64 {
	column := 0
	for columns>>column&1 != 0 {
		column++
	}
	if column == n {
		return 1
	}
	sum, sign := 0.0, 1.0
	for row := range n {
		if rows>>row&1 == 0 {
			sum += sign * float64(cells[column*n+row]) * minor(cells, n, columns|1<<column, rows|1<<row)
			sign = -sign
		}
	}
	return sum
}
