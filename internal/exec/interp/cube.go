package interp

import "math"

const cubeFaces = 6

// faceAxes gives, for each face, the axis and sign of its s, its t and its outward direction.
var faceAxes = [cubeFaces][3]struct {
	axis int
	sign float64
}{
	{{2, -1}, {1, -1}, {0, 1}},
	{{2, 1}, {1, -1}, {0, -1}},
	{{0, 1}, {2, 1}, {1, 1}},
	{{0, 1}, {2, -1}, {1, -1}},
	{{0, 1}, {1, -1}, {2, 1}},
	{{0, -1}, {1, -1}, {2, -1}},
}

func inFaceAxes(face int, v vector) (turned vector) {
	for i, a := range faceAxes[face] {
		turned[i] = v[a.axis] * a.sign
	}
	return turned
}

// toFace finds where a direction meets the cube. In a tie z comes before y, and y before x.
func toFace(direction vector) (face int, at vector) {
	major := 0
	for axis, length := range direction {
		if math.Abs(length) >= math.Abs(direction[major]) {
			major = axis
		}
	}
	face = 2*major + int(truth(direction[major] < 0))
	v := inFaceAxes(face, direction)
	return face, vector{(v[0]/v[2] + 1) / 2, (v[1]/v[2] + 1) / 2}
}

// slopeOnFace turns the derivative of a direction into that of the face's coordinates.
func slopeOnFace(face int, direction, slope vector) vector {
	v, d := inFaceAxes(face, direction), inFaceAxes(face, slope)
	return vector{(d[0] - v[0]*d[2]/v[2]) / (2 * v[2]), (d[1] - v[1]*d[2]/v[2]) / (2 * v[2])}
}

// acrossEdge moves a texel that is one step outside its face to the neighbouring face.
func acrossEdge(face int, at [3]int, size int) (int, [3]int) {
	if uint(at[0]) < uint(size) && uint(at[1]) < uint(size) {
		return face, at
	}
	var direction vector
	for i, length := range [...]int{2*at[0] + 1 - size, 2*at[1] + 1 - size, size} {
		a := faceAxes[face][i]
		direction[a.axis] = float64(length) * a.sign
	}
	face, onFace := toFace(direction)
	return face, [3]int{clampInt(onFace[0]*float64(size), size-1), clampInt(onFace[1]*float64(size), size-1)}
}
