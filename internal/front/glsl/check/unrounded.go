package check

import (
	"math"
	"slices"

	"github.com/goshade/goshade/internal/base/arena"
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
)

// As in glslc, a constant float keeps the digits of a double while constant expressions are
// computed from it, so "double d = 1.0 / 3.0" is as exact as a double can be. Values has the float,
// and unrounded has the double, or zero if the two are equal. Comparisons and functions of a
// float's bits see the float, and so does what is converted to float. A variable holds only the float.

// floatConstant returns the float nearest to a number, given both ways.
func (c *Checker) floatConstant(pos diag.Pos, rounded float32, value float64) expr {
	e := c.constant(types.Float, pos, uint64(math.Float32bits(rounded)))
	if float64(rounded) != value {
		c.keepUnrounded(e.Ref, value)
	}
	return e
}

func (c *Checker) keepUnrounded(index uint32, value float64) {
	c.coverValues()
	c.unrounded[index] = math.Float64bits(value)
}

// rounded returns a constant without the digits that its floats cannot hold.
func (c *Checker) rounded(e expr) expr {
	first := min(int(e.Ref), len(c.unrounded))
	values := c.Value(&e)
	if slices.ContainsFunc(c.unrounded[first:min(first+len(values), len(c.unrounded))], func(bits uint64) bool { return bits != 0 }) {
		e.Ref, c.Values = uint32(len(c.Values)), append(c.Values, values...)
	}
	return e
}

func (c *Checker) coverValues() {
	if missing := len(c.Values) - len(c.unrounded); missing > 0 {
		if len(c.Values) > cap(c.unrounded) {
			c.unrounded = append(arena.Sparse[uint64](0, cap(c.Values)), c.unrounded...)
		}
		c.unrounded = append(c.unrounded, make([]uint64, missing)...)
	}
}

// moveUnrounded repeats a swizzle or a constructor, whose result starts at an index, on the doubles.
func (c *Checker) moveUnrounded(e *expr, operands []expr, start int) {
	for i := range operands {
		if int(operands[i].Ref) < len(c.unrounded) {
			c.coverValues()
			c.rearrange(e, operands, c.unrounded, 0, c.unrounded[start:])
			return
		}
	}
}

// computesInDouble reports whether an operation is arithmetic on floats, or converts one to another number.
func computesInDouble(e *expr, operands []expr) bool {
	switch e.Kind {
	case program.Convert:
		return operands[0].Type.Scalar() == eval.Float32 && e.Type.Scalar() != eval.Bool
	case program.Unary, program.Binary, program.BuiltinCall:
		return e.Type.Scalar() == eval.Float32 && operands[0].Type.Scalar() == eval.Float32 && !slices.ContainsFunc(operands, func(x expr) bool { return x.Type.Scalar().IsInt() })
	}
	return false
}

// computeInDouble is compute for such an operation. Its result is the end of Values, from start on.
func (c *Checker) computeInDouble(e expr, operands []expr, start int) bool {
	var room [4]expr
	end, doubles := len(c.Values), room[:0]
	for _, x := range operands {
		doubles = append(doubles, c.asDouble(x))
	}
	isFloat := e.Type.Scalar() == eval.Float32
	if isFloat {
		e.Type = c.Types.WithScalar(e.Type, eval.Float64)
	}
	ok := c.compute(&e, doubles, c.Values[start:end])
	c.Values = c.Values[:end]
	for i := start; i < end && isFloat && ok; i++ {
		value := math.Float64frombits(c.Values[i])
		if c.Values[i] = eval.Float32.FromFloat(value); eval.Float32.ToFloat(c.Values[i]) != value && !math.IsNaN(value) {
			c.keepUnrounded(uint32(i), value)
		}
	}
	return ok
}

// asDouble appends the doubles that a constant of floats stands for. Any other stays as it is.
func (c *Checker) asDouble(x expr) expr {
	if x.Type.Scalar() != eval.Float32 {
		return x
	}
	double := c.constant(c.Types.WithScalar(x.Type, eval.Float64), x.Pos)
	for i, bits := range c.Value(&x) {
		value := math.Float64bits(eval.Float32.ToFloat(bits))
		if at := int(x.Ref) + i; at < len(c.unrounded) && c.unrounded[at] != 0 {
			value = c.unrounded[at]
		}
		c.Values = append(c.Values, value)
	}
	return double
}
