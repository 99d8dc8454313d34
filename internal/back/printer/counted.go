package printer

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// WebGL 1 takes only loops of the form for (int i = constant; i < constant; i += constant), whose
// body leaves the counter alone. Any other loop is put inside one of that form that never ends.

// span says where a variable or a phi is read, by the ranks of blocks, and how often it is written.
type span struct {
	first, last int32
	writes      int
}

func (sh *shaper) findSpans() {
	pl := sh.plan
	sh.spans = map[ir.ID]*span{}
	note := func(id ir.ID, block int32, isWrite bool) {
		if pl.values.at(id).state != variable {
			return
		}
		if sh.spans[id] == nil {
			sh.spans[id] = &span{first: int32(len(pl.f.Blocks))}
		}
		if s, rank := sh.spans[id], pl.regions.Nodes[block].Rank; isWrite {
			s.writes++
		} else {
			s.first, s.last = min(s.first, rank), max(s.last, rank)
		}
	}
	for _, move := range pl.moves {
		note(move.value, move.from, false)
		note(move.phi, move.from, true)
	}
	for _, b := range pl.regions.Order {
		for _, id := range pl.f.Blocks[b].Insts {
			if v := pl.values.at(id); v.state != variable && (v.uses > 0 || v.flags&effect != 0) {
				for _, operand := range pl.m.Refs(id) {
					note(operand, b, pl.m.Op(operand) == grammar.OpVariable && pl.m.Op(id) != grammar.OpLoad)
				}
			} else if pl.m.Op(id) == grammar.OpVariable && pl.m.Arg(id, 1) != 0 {
				note(id, b, true)
			}
		}
	}
}

// isCounted reports whether a for loop has that form, and can declare its own counter.
func (sh *shaper) isCounted(header int32, s, start *stmt) bool {
	if sh.spans == nil {
		sh.findSpans()
	}
	p, nodes, counter := sh.plan.p, sh.plan.regions.Nodes, sh.assigned(start)
	uses := sh.spans[counter]
	if len(s.other) != 1 || uses.writes != 2 || uses.first < nodes[header].Rank || uses.last >= nodes[nodes[header].Merge].Rank {
		return false
	}
	valueOf := func(s *stmt) ir.ID {
		if s.kind == assignStmt {
			return s.value
		}
		return p.m.Arg(s.id, 1)
	}
	isConstant := func(id ir.ID) bool { return p.values.at(id).state == global && p.m.Op(id) != grammar.OpVariable }
	withConstant := func(id ir.ID, prec Prec) bool {
		if !p.IsInline(id) || p.m.Op(p.m.Type(p.m.Arg(id, 0))) == grammar.OpTypeVector {
			return false
		}
		row := p.op(id)
		return row.Form == Infix && row.Prec == prec && p.readsPlace(p.m.Arg(id, 0), counter) && isConstant(p.m.Arg(id, 1))
	}
	return isConstant(valueOf(start)) && withConstant(valueOf(&s.other[0]), Additive) && withConstant(s.value, Comparison) &&
		(!s.negated || p.m.IsInt(p.m.Type(p.m.Arg(s.value, 0))))
}

func (sh *shaper) endlessLoop(s *stmt) {
	if s.form = endlessFor; sh.continues > 0 && len(s.other) > 0 {
		sh.rotate(s)
	} else {
		s.body, s.other = slices.Concat(s.body, s.other), nil
	}
}
