package interp

import (
	"cmp"
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// declareCells gives a variable that each invocation has to itself a cell for each number.
func (c *compiler) declareCells(id ir.ID) *pointer {
	t := c.TypeOf(id).Elem
	c.pointers[id] = &pointer{space: inCells, typ: t, base: c.Constant(0), name: cmp.Or(c.Source.Name(id), "an array"), cells: c.newRegisters(cell, t.Slots)}
	if !c.Index.Has(t.ID, grammar.DecorationBlock) {
		c.pointers[id].title, c.pointers[id].whole = c.Source.Name(id), t
	}
	return c.pointers[id]
}

// declareLocal is declareCells for a variable that starts with its initializer, or undefined.
func (c *compiler) declareLocal(id ir.ID) *pointer {
	p := c.declareCells(id)
	if initializer := c.m.Arg(id, 1); initializer != 0 {
		c.writeCells(p.cells, c.value(initializer))
	} else {
		c.writeCells(p.cells, c.undefined(id, len(p.cells)))
	}
	return p
}

// span returns the cells that p points to, if the compiler can tell.
func (c *compiler) span(p *pointer, cells []reg) (span []reg, ok bool) {
	base, ok := c.known(p.base)
	if first := base + uint64(p.offset); ok && first <= uint64(len(cells)-p.typ.Slots) {
		return cells[first:][:p.typ.Slots], true
	}
	return nil, p.typ.Slots == 0
}

// index prepares for a step that picks cells at run time. An index out of bounds picks the last ones.
func (c *compiler) index(p *pointer, cells []reg) (pick func(base uint64) reg) {
	if !c.registers[cells[0]].indexed {
		for _, r := range cells {
			c.registers[r].indexed = true
		}
	}
	c.flush()
	offset, last := uint64(p.offset), uint64(len(cells)-p.typ.Slots)
	return func(base uint64) reg { return min(base+offset, last) }
}

func (c *compiler) loadCells(p *pointer) []reg {
	if span, ok := c.span(p, p.cells); ok {
		return c.readCells(span)
	}
	pick := c.index(p, p.cells)
	return c.call(derive, p.typ.Slots, func(w *wave, s *step) {
		for lane := range w.mask.all {
			first := s.in[0] + pick(*w.at(s.in[1], lane))
			for i, to := range s.out {
				w.move(to, first+reg(i), lane, lane)
			}
		}
	}, p.cells[0], p.base)
}

func (c *compiler) storeCells(p *pointer, cells, value []reg) {
	if span, ok := c.span(p, cells); ok {
		c.writeCells(span, value)
		return
	}
	pick := c.index(p, cells)
	c.call(act, 0, func(w *wave, s *step) {
		for lane := range w.mask.all {
			first := s.in[0] + pick(*w.at(s.in[1], lane))
			for i, from := range s.in[2:] {
				w.move(first+reg(i), from, lane, lane)
			}
		}
	}, slices.Concat([]reg{cells[0], p.base}, value)...)
	c.epoch++
}

// move copies one lane of a register, and whether it is defined.
func (w *wave) move(to, from reg, toLane, fromLane int) {
	*w.at(to, toLane) = *w.at(from, fromLane)
	if !w.Unchecked {
		w.mark(to, 1<<toLane, w.undefined[from]>>fromLane&1<<toLane, w.blame[from])
	}
}
