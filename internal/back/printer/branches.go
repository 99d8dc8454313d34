package printer

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

func (pl *planner) branch(s *flow.Stmt) {
	condition := pl.m.Arg(pl.f.Blocks[s.Block].Terminator(), 0)
	pl.tick()
	pl.useLast(condition)
	start, runStart := pl.tick(), pl.runStart
	first, second := &s.Body[0], &s.Else[0]
	if first.Jump == flow.Repeat { // it assigns what the other edge may read
		first, second = second, first
	}
	pl.edge(first)
	pl.edge(second)
	pl.list(s.Body[1:])
	pl.list(s.Else[1:])
	mayHang := pl.p.syntax.NoShortCircuit && pl.lastLoopingCall > start // the condition may be what makes that loop end
	if pl.lastStatement < start && !mayHang && pl.fold(s, condition) {
		pl.blocks[s.Block].isFolded, pl.runStart = true, runStart
	} else {
		pl.lastStatement = pl.tick()
	}
}

// fold turns a selection that only computes the value of a phi into &&, || or ?:, if it can.
func (pl *planner) fold(s *flow.Stmt, condition ir.ID) bool {
	m, node := pl.m, &pl.regions.Nodes[s.Block]
	yes, no := &s.Body[len(s.Body)-1], &s.Else[len(s.Else)-1]
	rejoins := func(edge *flow.Stmt) bool {
		return edge.Kind == flow.EdgeStmt && edge.Jump == flow.Rejoin && edge.To == node.Merge && len(pl.movesOn(edge.Block, edge.To)) == 1
	}
	if node.Kind != flow.Selection || !rejoins(yes) || !rejoins(no) || len(pl.regions.Preds(node.Merge)) != 2 {
		return false
	}
	first := pl.movesOn(yes.Block, yes.To)[0]
	phi, a, b := first.phi, first.value, pl.movesOn(no.Block, no.To)[0].value
	typ := m.Type(phi)
	isLogic := m.Op(typ) == grammar.OpTypeBool && (ir.IsConstant(m.Op(a)) || ir.IsConstant(m.Op(b)))
	if !isLogic && (pl.p.syntax.WGSL || m.Op(typ) != grammar.OpTypeVector && m.Width(typ) == 0 || m.Op(typ) == grammar.OpTypeMatrix) {
		return false
	}
	var reads memory
	size := 1
	for _, id := range [...]ir.ID{condition, a, b} {
		if v := pl.values.of(id); v.state == inline {
			if size += int(v.size); v.flags&effect != 0 || size > maxSize {
				return false
			}
		}
		reads |= pl.textReads(id)
	}
	m.Define(phi, grammar.OpSelect, typ, condition, a, b)
	// A phi that makePhi made may stand after a store to what the arms read. Should it get a variable, that must come first.
	insts := pl.f.Blocks[node.Merge].Insts
	copy(insts[1:], insts[:slices.Index(insts, phi)])
	insts[0] = phi
	v := pl.values.of(phi)
	v.state, v.time, v.reads, v.size, v.flags = inline, pl.tick(), reads, uint8(size), v.flags&^shared
	v.row = coreRow
	if v.flags&hasName != 0 {
		pl.name(phi)
	}
	return true
}

func (pl *planner) choice(s *flow.Stmt) {
	pl.tick()
	pl.useLast(pl.m.Arg(pl.f.Blocks[s.Block].Terminator(), 0))
	isEntry := func(body []flow.Stmt) bool { return body[0].Kind == flow.EdgeStmt && body[0].Block == s.Block }
	for i := range s.Cases {
		if body := s.Cases[i].Body; isEntry(body) {
			pl.edge(&body[0])
		}
	}
	for i := range s.Cases {
		body := s.Cases[i].Body
		if pl.runStart = pl.tick(); isEntry(body) {
			body = body[1:]
		}
		pl.list(body)
	}
	pl.lastStatement = pl.tick()
}
