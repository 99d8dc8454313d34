package opt

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/ir"
)

// valueTable finds the instructions that compute the same value. It is a part of the simplifier's walk.
type valueTable struct {
	*editor
	slots   []ir.ID         // an open-addressed set of instructions, compared by content
	room    int             // for more of them
	blockOf ir.Table[int32] // by instruction that the walk has kept: its block, plus one
}

func (t *valueTable) begin(e *editor) {
	size := 16
	for n := e.size(e.f.Blocks); size < 2*n; {
		size *= 2
	}
	t.editor, t.slots, t.room = e, ir.Zeroed(t.slots, size), size*3/4
}

// number returns an earlier instruction that computes the same, or else id. With inBlock, it must be in the same block.
func (t *valueTable) number(id ir.ID, block int32, inBlock bool) ir.ID {
	m := t.m
	op, typ, args := m.Op(id), m.Type(id), m.Args(id)
	hash, commutes := uint64(op)<<32|uint64(typ), isCommutative(op)
	if commutes {
		hash = mix(mix(hash, uint64(min(args[0], args[1]))), uint64(max(args[0], args[1])))
	} else {
		for _, word := range args {
			hash = mix(hash, uint64(word))
		}
	}
	for i := int(hash >> 33); ; i++ {
		slot := &t.slots[i&(len(t.slots)-1)]
		other := *slot
		if other == 0 {
			if t.room > 0 {
				t.room--
				*slot = id
			}
			return id
		}
		if m.Op(other) != op || m.Type(other) != typ || t.has(other, relaxed) != t.has(id, relaxed) ||
			!slices.Equal(m.Args(other), args) && (!commutes || m.Arg(other, 0) != args[1] || m.Arg(other, 1) != args[0]) {
			continue
		}
		if def := t.blockOf.Get(other) - 1; def == block || !inBlock && t.flow.Dominates(def, block) {
			t.set(other, t.flags.Get(id)&precise)
			return other
		}
		*slot = id // the walk has left the other's blocks for good
		return id
	}
}
