package interp

import (
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Within a quad, one bit of a lane's number is its column and the next is its row.
const (
	across = 1
	down   = 2
)

// neighbours returns two active lanes of a quad that are a pixel apart in a direction. They
// are in the lane's own row or column if possible, and both the lane if there are none.
func (w *wave) neighbours(lane, direction int) (from, to int) {
	for _, line := range [...]int{lane, lane ^ (across + down - direction)} {
		if from, to = line&^direction, line|direction; w.mask.has(from) && w.mask.has(to) {
			return from, to
		}
	}
	return lane, lane
}

// lacksNeighbours returns the active lanes that an inactive one leaves without a derivative.
// A coarse derivative may come from any part of the quad.
func (w *wave) lacksNeighbours(direction int, coarse bool) lanes {
	const leftColumn, topRow = 0x5555555555555555, 0x3333333333333333
	switch inactive := ^w.mask; {
	case coarse:
		return w.mask & inactive.wholeQuads()
	case direction == across:
		return w.mask & (inactive>>across&leftColumn | inactive&leftColumn<<across)
	default:
		return w.mask & (inactive>>down&topRow | inactive&topRow<<down)
	}
}

func (c *compiler) difference(value reg, scalar eval.Scalar, direction int, coarse bool) reg {
	subtract := eval.KernelOf(core(grammar.OpFSub), scalar, scalar)
	return c.call(derive, 1, func(w *wave, s *step) {
		values := w.row(s.in[0])
		for lane := range w.mask.all {
			line := lane
			if coarse {
				line = (w.mask & lanes(1<<lane).wholeQuads()).first()
			}
			from, to := w.neighbours(line, direction)
			if direction == down && w.places.upwards {
				from, to = to, from
			}
			*w.at(s.out[0], lane) = subtract.One(values[to], values[from], 0)
		}
		w.mark(s.out[0], 0, (w.undefined[s.in[0]] & w.mask).wholeQuads(), w.blame[s.in[0]])
		w.mark(s.out[0], 0, w.lacksNeighbours(direction, coarse), s.inst)
	}, value)[0]
}

func (c *compiler) derivative(op grammar.Op, operand ir.ID) (result []reg) {
	scalar, coarse := c.TypeOf(operand).Component(), op >= grammar.OpDPdxCoarse
	magnitude := func(r reg) reg { return c.Apply(eval.KernelOf(glsl(grammar.GLSLFAbs), scalar, scalar), r, r, r) }
	for _, r := range c.value(operand) {
		x, y := c.difference(r, scalar, across, coarse), c.difference(r, scalar, down, coarse)
		// The instructions come in threes: x, y and width.
		result = append(result, [...]reg{x, y, c.apply(grammar.OpFAdd, scalar, magnitude(x), magnitude(y))}[(op-grammar.OpDPdx)%3])
	}
	return result
}

// interpolateAtOffset is exact, because every input is linear in the pixel's place.
func (c *compiler) interpolateAtOffset(input []reg, offset ir.ID) (result []reg) {
	scalar := c.TypeOf(c.inst).Component()
	convert := eval.KernelOf(core(grammar.OpFConvert), c.TypeOf(offset).Component(), scalar)
	for _, r := range input {
		sum := r
		for axis, distance := range c.value(offset) {
			slope := c.difference(r, scalar, across<<axis, false)
			sum = c.apply(grammar.OpFAdd, scalar, sum, c.apply(grammar.OpFMul, scalar, slope, c.Apply(convert, distance, 0, 0)))
		}
		result = append(result, sum)
	}
	return result
}
