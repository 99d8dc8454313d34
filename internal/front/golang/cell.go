package golang

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// cell is a variable that holds a pointer, a slice, a function or a resource. It has one shape at each
// point of the code, and IR variables for that shape's leaves.
//
// The shape can change only where every later use is sure to see the new one: outside any branch
// or loop within its region. There is one exception. A cell that is nil may get a shape
// anywhere, and one that has a shape may become nil, unless a loop has already read it as it was.
type cell struct {
	value value // its leaves are the IR variables; in a package-level variable, they are the leaves themselves
	// present is the IR variable that is false while the cell is nil. It is read only if nullable is set.
	present  ir.ID
	nullable bool
	pos      span // where it got its shape

	region         int // the outermost whose code can reach it; the cells that it leads to have that one, or one outside
	born, lastRead int // by the clock of regions
}

// fetch returns a reference that may still be in its variable. It leaves any other value alone.
func (f *function) fetch(v value) value {
	if v.holder == nil {
		return v
	}
	c := v.holder.cell
	held := c.value
	if c.lastRead = f.clock; v.holder.isLocal() && !held.isNil() {
		if held = f.mapLeaves(held, func(slot, _ ir.ID) ir.ID { return f.b.Load(slot) }); c.nullable {
			held.present = f.b.Load(c.present)
		}
		if w, zero := held.window, f.m.ConstInt(0); c.nullable && w != nil {
			w.length, w.capacity = f.pick(held.present, w.length, zero), f.pick(held.present, w.capacity, zero)
		}
	}
	held.t = v.t
	return held
}

// repoint stores a settled reference in a cell.
func (f *function) repoint(r *root, v value, pos span) {
	c, present := r.cell, f.isPresent(v)
	mayBeNil := present != f.truth(true)
	v.present = 0
	switch v = f.windowed(v); {
	case c.region == f.region:
		if c.nullable = mayBeNil; !f.sameShape(c.value, v) {
			f.reshapeCell(c, v, pos)
		}
	case v.isNil():
	case c.value.isNil():
		f.requireSeenInTime(r, v, pos)
		f.reshapeCell(c, v, pos)
		f.escape(v, c.region)
	case !f.sameShape(c.value, v):
		f.refuseChoice(r.name, c.value, c.pos, v, pos)
	}
	if mayBeNil && !c.nullable {
		f.requireSeenInTime(r, value{t: v.t}, pos)
		c.nullable = true
	}
	if c.nullable && c.value.window != nil && c.value.hasFixedWindow() {
		f.fail(pos, "whether %s is nil must be known at compile time, because its elements hold references", r.name)
	}
	f.storeLeaves(c, v, present)
}

// escape moves the cells that a value leads to out to a region, whose code must see one shape however the inner ones end.
func (f *function) escape(v value, region int) {
	v.eachPlace(func(p *place) {
		if !p.root.isLocal() {
			return
		}
		f.eachRoot(p.root.whole().contents(p.root.t), func(r *root) {
			if c := r.cell; c != nil && c.region > region {
				c.region = region
				f.escape(c.value, region)
			}
		})
	})
}

func (f *function) reshapeCell(c *cell, v value, pos span) {
	c.value, c.pos = f.mapLeaves(v, func(_, typ ir.ID) ir.ID { return f.b.Local(typ) }), pos
}

func (f *function) storeLeaves(c *cell, v value, present ir.ID) {
	if c.present == 0 {
		c.present = f.b.Local(f.m.Bool())
	}
	f.b.Store(c.present, present)
	leaves := f.appendLeaves(nil, v)
	f.mapLeaves(c.value, func(slot, typ ir.ID) ir.ID {
		if c.nullable { // the leaves of nil are loaded too
			f.m.Define(slot, grammar.OpVariable, f.m.Type(slot), ir.Word(grammar.StorageClassFunction), f.m.Null(typ))
		}
		if len(leaves) > 0 {
			f.b.Store(slot, leaves[0])
			leaves = leaves[1:]
		}
		return slot
	})
}

// requireSeenInTime fails if a cell cannot start to hold v in a loop that it was made outside of:
// because an earlier part of the loop has been compiled for what it held before, or because v
// refers to a variable that the loop's next turn makes anew.
func (f *function) requireSeenInTime(r *root, v value, pos span) {
	i := slices.IndexFunc(f.loops, func(start int) bool { return start > r.cell.born })
	if i < 0 {
		return
	}
	declared := []note{{r.pos, r.name + " is declared here"}}
	if r.cell.lastRead >= f.loops[i] {
		f.failWith(declared, pos, "whether %s is nil would depend on the turn of a loop that has used it already, and a device cannot "+
			"choose between pointers at run time; give it its variable before the loop, and keep a bool or an index beside it", r.name)
	}
	v.eachPlace(func(p *place) {
		if p.root.born >= f.loops[i] {
			f.failWith(declared, pos, "%s would outlive its turn of the loop in %s, which needs allocation; keep its value or an index", p.root.name, r.name)
		}
	})
}
