package printer

import (
	"cmp"
	"math"
	"slices"

	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// move is the assignment to a phi's variable on the edge between two blocks.
type move struct {
	from, to   int32
	phi, value ir.ID
}

func compareEdges(a, b move) int { return cmp.Or(cmp.Compare(a.to, b.to), cmp.Compare(a.from, b.from)) }

// movesFrom returns the moves into a block, starting with those from a given one.
func (pl *planner) movesFrom(from, to int32) []move {
	first, _ := slices.BinarySearchFunc(pl.moves, move{from: from, to: to}, compareEdges)
	return pl.moves[first:]
}

// movesOn returns the moves on an edge.
func (pl *planner) movesOn(from, to int32) []move {
	if !pl.blocks[to].hasPhis {
		return nil
	}
	moves, end := pl.movesFrom(from, to), 0
	for end < len(moves) && moves[end].from == from && moves[end].to == to {
		end++
	}
	return moves[:end]
}

// copyRotatedPhis copies each phi that gives another of its loop the next value, as in a, b = b, a.
// The copy then gets a variable if the phi is assigned before it is read.
func (pl *planner) copyRotatedPhis(header int32) {
	m, latch, label := pl.m, pl.regions.Nodes[header].Latch, pl.f.Blocks[header].Label
	if latch == flow.None {
		return
	}
	list := flow.Phis(m, &pl.f.Blocks[header])
	for _, phi := range list {
		pl.values.of(phi).link = label
	}
	var copies []ir.ID
	for _, phi := range list {
		for i := 0; i < len(m.Args(phi)); i += 2 {
			if source := m.Arg(phi, i); source != phi && m.Op(source) == grammar.OpPhi && pl.values.of(source).link == label {
				twin := m.NewInst(grammar.OpCopyObject, m.Type(phi), source)
				m.Args(phi)[i], copies = twin, append(copies, twin)
				pl.values.at(twin).flags = pl.values.of(source).flags & relaxed
			}
		}
	}
	if block := &pl.f.Blocks[latch]; len(copies) > 0 {
		block.Insts = slices.Insert(slices.Clip(block.Insts), flow.BodyEnd(m, block), copies...)
	}
}

func (pl *planner) countIncoming(phi ir.ID) {
	m, to := pl.m, pl.values.of(phi).time
	if isPinned(m, m.Type(phi)) {
		pl.p.Refuse(phi, "a choice between pointers, images or samplers", "")
	}
	for args := m.Args(phi); len(args) > 0; args = args[2:] {
		from := pl.regions.Index(args[1])
		if from == flow.None || pl.regions.Nodes[from].Rank == flow.None || !pl.regions.Nodes[from].Reached || args[0] == phi {
			continue
		}
		value := pl.knownOnEdge(args[0], from, to)
		pl.moves, pl.blocks[to].hasPhis = append(pl.moves, move{from, to, phi, value}), true
		pl.count(value)
	}
}

// knownOnEdge replaces a branch's own condition by what it must be on that edge.
func (pl *planner) knownOnEdge(value ir.ID, from, to int32) ir.ID {
	m, branch := pl.m, pl.f.Blocks[from].Terminator()
	if m.Op(branch) != grammar.OpBranchConditional || m.Arg(branch, 1) == m.Arg(branch, 2) {
		return value
	}
	condition, holds := m.Arg(branch, 0), m.Arg(branch, 1) == pl.f.Blocks[to].Label
	if m.Op(condition) == grammar.OpLogicalNot && condition != value {
		condition, holds = m.Arg(condition, 0), !holds
	}
	if condition != value {
		return value
	}
	return pl.p.constants.boolean(holds)
}

// owner returns the phi or value whose variable holds id.
func (t *valueTable) owner(id ir.ID) ir.ID {
	if v := t.at(id); v.flags&shared != 0 {
		return v.link
	}
	return id
}

// coalescePhis lets a phi that only passes its value straight on to another use that one's variable.
// It goes backwards, so that a chain of them ends up in one.
func (pl *planner) coalescePhis() {
	r := &pl.regions
	for _, b := range slices.Backward(r.Order) {
		if !pl.blocks[b].hasPhis || r.Nodes[b].Owner == flow.None || r.Nodes[b].Kind != flow.Plain {
			continue
		}
		pl.tick()
		for moves := pl.movesFrom(0, b); len(moves) > 0 && moves[0].to == b; moves = moves[1:] {
			pl.noteRead(moves[0].value, moves[0].phi)
		}
		onward := pl.straightOn(b)
		for _, move := range onward {
			pl.noteRead(move.value, 0)
		}
		for _, move := range onward {
			phi, owner := pl.values.of(move.value), pl.values.owner(move.phi)
			read := pl.lastRead[owner]
			if pl.m.Op(move.value) == grammar.OpPhi && phi.time == b && phi.uses == 1 && (phi.flags^pl.values.of(owner).flags)&relaxed == 0 &&
				(read.time != pl.clock.now || read.by == move.value) {
				phi.link, phi.reads, phi.flags = owner, pl.values.of(owner).reads, phi.flags|shared
			}
		}
	}
}

// phiRead says that a loop's phi is read after some assignments, and by which phi if only by one.
type phiRead struct {
	time int32
	by   ir.ID
}

// noteRead records a use. A pointer or an image is written out at each use, so there its indexes are read too.
func (pl *planner) noteRead(id, by ir.ID) {
	switch v := pl.values.of(id); {
	case v.state == variable && v.reads&phis != 0:
		if last := pl.lastRead[id]; last.time == pl.clock.now && last.by != by {
			by = 0
		}
		pl.lastRead[id] = phiRead{pl.clock.now, by}
	case v.state == dead && pl.loopPhis > 0 && (v.flags&pinned != 0 || isPinned(pl.m, pl.m.Type(id))) && pl.lastRead[id].time != pl.clock.now:
		pl.lastRead[id] = phiRead{time: pl.clock.now}
		for _, operand := range pl.m.Refs(id) {
			pl.noteRead(operand, 0)
		}
	}
}

// straightOn follows the blocks that surely run after b, noting what they read, and returns the first moves that it meets.
func (pl *planner) straightOn(b int32) []move {
	const most = 4
	r := &pl.regions
	for range most {
		if len(r.Succs(b)) != 1 {
			break
		}
		for _, id := range pl.f.Blocks[b].Insts {
			if v := pl.values.of(id); v.state == dead && (v.uses > 0 || v.flags&effect != 0) {
				for _, operand := range pl.m.Refs(id) {
					pl.noteRead(operand, 0)
				}
			}
		}
		next := r.Succs(b)[0]
		if len(r.Preds(next)) > 1 {
			// The first value of a loop's phi must stay a statement, for the head of a for loop.
			if r.Nodes[next].Kind == flow.Loop && r.Nodes[next].Latch != b || r.Jump(b, next) == flow.FallThrough {
				break
			}
			return pl.movesOn(b, next)
		}
		if b = next; pl.blocks[b].hasPhis {
			break
		}
	}
	return nil
}

// edge plans the moves of an edge. Those into a loop's variables are writes, which the later ones must not read.
func (pl *planner) edge(s *flow.Stmt) {
	moves := pl.movesOn(s.Block, s.To)
	isRewrite := func(move move) bool {
		return pl.values.of(move.phi).reads != 0 && (s.Jump == flow.Repeat || pl.values.of(move.phi).flags&shared != 0)
	}
	if len(moves) > 1 && slices.ContainsFunc(moves, isRewrite) {
		pl.orderMoves(moves)
	}
	for _, move := range moves {
		pl.tick()
		if v := pl.values.of(move.value); v.state == inline && v.reads&peers != 0 && len(pl.regions.Succs(s.Block)) > 1 {
			pl.spill(move.value)
		}
		if pl.use(move.value); isRewrite(move) {
			pl.clock.write(pl.values.of(move.phi).reads)
		}
	}
	if s.Jump != flow.Rejoin && (s.Jump != flow.Next || len(moves) > 0) {
		pl.lastStatement = pl.tick()
	}
}

// orderMoves puts moves in the order that their values were computed, so that few read a phi already
// assigned, and the counter tends to be last. Those of a plain name come first, unless another reads the phi.
func (pl *planner) orderMoves(moves []move) {
	var reads memory
	for _, move := range moves {
		if pl.values.owner(move.value) != pl.values.owner(move.phi) {
			reads |= pl.textReads(move.value)
		}
	}
	key := func(move move) int32 {
		switch v := pl.values.of(move.value); {
		case v.state == inline && (v.uses == 1 || v.flags&cheap != 0):
			return v.time
		case pl.values.of(move.phi).reads&reads != 0:
			return math.MaxInt32
		}
		return 0
	}
	slices.SortStableFunc(moves, func(a, b move) int { return cmp.Compare(key(a), key(b)) })
}
