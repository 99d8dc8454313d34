package printer

import (
	"math"

	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

const (
	// maxSize bounds the instructions in an expression, for readers and for compilers' stacks.
	maxSize = 40
	// maxCheap bounds those in a cheap one, which may be written many times.
	maxCheap = 8
)

// planner decides which values are written in place. It walks the function in the order of the text.
//
// Each value starts inline. A use gives it a variable instead if what its text reads has been written
// since, or if it would be computed twice, or under another condition. The variable is assigned where
// the instruction stands, and there the value's own inline operands are known to be good.
type planner struct {
	p      *Printer
	m      *ir.Module
	values *valueTable

	summaries   map[ir.ID]*summary
	hasVolatile bool

	f                   *ir.Function
	summary             *summary
	regions             flow.Regions
	moves               []move
	work                []ir.ID
	blocks              []blockPlan
	sightings           []sighting
	lastRead            map[ir.ID]phiRead
	variables, loopPhis int

	clock           clock
	runStart        int32 // since when control has neither forked nor joined
	lastStatement   int32 // the time of the latest thing that is a statement
	lastAccess      ir.ID // the latest instruction that touches memory
	lastLoopingCall int32 // the time of the latest call to a function that has a loop
}

type blockPlan struct {
	hasPhis  bool
	isFolded bool // the selection that it starts became an expression
}

func (pl *planner) init(p *Printer) {
	pl.p, pl.m, pl.values, pl.summaries = p, p.m, &p.values, make(map[ir.ID]*summary, len(p.m.Functions))
	pl.lastRead = map[ir.ID]phiRead{}
	pl.placeGlobals()
}

func (pl *planner) plan(f *ir.Function) {
	pl.values.begin(f)
	pl.f, pl.summary = f, &summary{function: f}
	pl.summaries[f.ID] = pl.summary
	pl.blocks = ir.Zeroed(pl.blocks, len(f.Blocks))
	pl.countUses()
	pl.list(pl.regions.Body)
}

func (pl *planner) tick() int32 {
	pl.clock.now++
	return pl.clock.now
}

func (pl *planner) list(list []flow.Stmt) {
	for i := range list {
		switch s := &list[i]; s.Kind {
		case flow.BlockStmt:
			pl.block(s.Block)
		case flow.EdgeStmt:
			pl.edge(s)
		case flow.IfStmt:
			pl.branch(s)
		case flow.LoopStmt:
			// A later part of the body may write what an earlier part reads the next time round.
			pl.lastStatement, pl.summary.loops = pl.tick(), true
			pl.clock.write(^phis)
			pl.list(s.Body)
			pl.list(s.Continuing)
		case flow.SwitchStmt:
			pl.choice(s)
		case flow.GuardStmt:
			pl.lastStatement = pl.tick()
			pl.runStart = pl.tick()
			pl.list(s.Body)
		case flow.ExitStmt:
			pl.exit(pl.f.Blocks[s.Block].Terminator())
		}
	}
}

func (pl *planner) block(b int32) {
	r, block := &pl.regions, &pl.f.Blocks[b]
	preds, owner := r.Preds(b), r.Nodes[b].Owner
	if isMerge := owner != flow.None && r.Nodes[owner].Merge == b; isMerge {
		if !pl.blocks[owner].isFolded {
			pl.runStart = pl.tick()
		}
	} else if len(preds) != 1 || len(r.Succs(preds[0])) != 1 {
		pl.runStart = pl.tick()
	}
	for _, id := range block.Insts[:len(block.Insts)-1] {
		switch v := pl.values.of(id); {
		case v.state == dead && (v.uses > 0 || v.flags&effect != 0):
			pl.instruction(id)
		case v.state == variable && pl.m.Op(id) == grammar.OpVariable:
			pl.use(pl.m.Arg(id, 1))
		}
	}
}

func (pl *planner) instruction(id ir.ID) {
	m, op := pl.m, pl.m.Op(id)
	row := pl.p.op(id)
	v := pl.values.of(id)
	v.time = pl.tick()
	if typ := m.Type(id); typ != 0 && isPinned(m, typ) {
		v.flags |= pinned
	}
	if op == grammar.OpStore && row.Form == Core {
		pl.storeOperands(id)
	} else {
		pl.operands(id, row)
	}
	if op == grammar.OpFunctionCall && pl.summaries[m.Arg(id, 0)].loops {
		pl.summary.loops, pl.lastLoopingCall = true, v.time
	}
	if reads := pl.access(id); reads != 0 || v.flags&effect != 0 {
		v.reads |= reads
		pl.lastAccess = id
	}
	if v.reads&external != 0 || v.size > maxCheap {
		v.flags &^= cheap
	}
	switch {
	case v.uses == 0 && (op != grammar.OpLoad && op != grammar.OpImageRead && row.Flags&Statement == 0 || !hasValue(m, id)):
		v.state, pl.lastStatement = statement, v.time
	case v.flags&pinned != 0:
		if v.state = inline; op == grammar.OpSelect || v.flags&effect != 0 && op != grammar.OpLoad {
			pl.p.Refuse(id, "a choice between pointers, images or samplers", "")
		}
	case v.flags&effect != 0, row.Flags&(Statement|Named) != 0, v.size > maxSize, v.flags&(hasName|cheap) == hasName:
		pl.name(id)
		if row.Form == Core && row.Flags&Statement != 0 && op != grammar.OpCompositeConstruct {
			pl.share(id)
		}
	default:
		v.state = inline
	}
}

func hasValue(m *ir.Module, id ir.ID) bool {
	return m.Type(id) != 0 && m.Op(m.Type(id)) != grammar.OpTypeVoid
}

// operands uses an instruction's operands, and sums up the text that results.
func (pl *planner) operands(id ir.ID, row *Op) {
	m, op, v := pl.m, pl.m.Op(id), pl.values.of(id)
	args, kinds := m.Operands(id)
	if op == grammar.OpExtInst {
		args, kinds = args[2:], kinds[2:]
	}
	repeated := repeatedOperands(m, id, row)
	if v.flags&pinned != 0 && v.uses > 1 {
		repeated = math.MaxUint64
	}
	conditional := op == grammar.OpSelect || op == grammar.OpLogicalAnd || op == grammar.OpLogicalOr
	size, allCheap := 1, true
	for i, kind := range kinds {
		if !kind.IsID() {
			continue
		}
		operand := pl.values.of(args[i])
		if operand.state == inline {
			if conditional && i > 0 && operand.reads&peers != 0 ||
				pl.p.syntax.Precise && operand.flags&precise != 0 && v.flags&precise == 0 {
				pl.spill(args[i])
			} else if repeated>>min(i, 63)&1 != 0 {
				pl.makeCheap(args[i])
			}
		}
		pl.useInside(args[i])
		v.reads |= pl.textReads(args[i])
		if operand.state == inline {
			size, allCheap = size+int(operand.size), allCheap && operand.flags&cheap != 0
		}
	}
	v.size = uint8(min(size, math.MaxUint8))
	if allCheap && (v.flags&pinned != 0 || row.Form == Core && namesPlace(m, id)) {
		v.flags |= cheap
	}
}

func namesPlace(m *ir.Module, id ir.ID) bool {
	switch m.Op(id) {
	case grammar.OpLoad, grammar.OpCompositeExtract, grammar.OpCopyObject, grammar.OpUndef:
		return true
	}
	return m.Op(id) == grammar.OpVectorShuffle && m.Arg(id, 1) == 0
}

// textReads returns what the text for a value reads, where it is an operand.
func (pl *planner) textReads(id ir.ID) memory {
	switch v := pl.values.of(id); v.state {
	case inline:
		return v.reads
	case held:
		return pl.values.of(v.link).reads
	case variable:
		return v.reads & phis
	}
	return 0
}

// use is for the operands of statements. A precise one must pass through a variable that says so.
func (pl *planner) use(id ir.ID) {
	if v := pl.values.of(id); v.state == inline && v.flags&precise != 0 && pl.p.syntax.Precise {
		pl.name(id)
	}
	pl.useInside(id)
}

func (pl *planner) useInside(id ir.ID) {
	switch v := pl.values.of(id); {
	case v.state == held:
		if pl.clock.changedSince(pl.values.of(v.link).reads, v.time) {
			pl.name(id)
		}
	case v.state != inline:
	case pl.clock.changedSince(v.reads, v.time):
		pl.spill(id)
	case v.flags&cheap != 0:
	case v.time < pl.runStart, v.uses > 1 && v.flags&pinned == 0:
		pl.spill(id)
	}
}

func (pl *planner) name(id ir.ID) {
	v := pl.values.of(id)
	v.state, pl.lastStatement = named, max(pl.lastStatement, v.time)
}

// spill makes an inline value's text good anywhere: it names the value or, failing that, its operands.
func (pl *planner) spill(id ir.ID) {
	v := pl.values.of(id)
	if v.flags&pinned == 0 {
		pl.name(id)
		return
	}
	for _, operand := range pl.m.Refs(id) {
		o := pl.values.of(operand)
		if o.state == held || o.state == inline && (o.reads&^phis != 0 || o.flags&cheap == 0 || pl.clock.changedSince(o.reads, o.time)) {
			pl.spill(operand)
		}
	}
	v.reads, v.flags = v.reads&phis, v.flags|cheap
}

// makeCheap makes an inline value's text fit to be written twice.
func (pl *planner) makeCheap(id ir.ID) {
	v := pl.values.of(id)
	switch {
	case v.state != inline || v.flags&cheap != 0:
	case v.flags&pinned == 0:
		pl.name(id)
	default:
		for _, operand := range pl.m.Refs(id) {
			pl.makeCheap(operand)
		}
		v.flags |= cheap
	}
}

// share lets an insertion update its base's variable, if nothing else needs that.
func (pl *planner) share(id ir.ID) {
	base := pl.m.Arg(id, 0)
	if pl.m.Op(id) == grammar.OpCompositeInsert {
		base = pl.m.Arg(id, 1)
	}
	v, b := pl.values.of(id), pl.values.of(base)
	if b.state == named && b.uses == 1 && b.time >= pl.runStart && (b.flags^v.flags)&relaxed == 0 {
		if b.flags&shared != 0 {
			base = b.link
		}
		v.link, v.flags = base, v.flags|shared
	}
}

// useLast is use for the last thing that a statement evaluates. An effect can be written in place
// there, if no access to memory stands between.
func (pl *planner) useLast(id ir.ID) {
	v := pl.values.of(id)
	if v.flags&(effect|hasName) == effect && v.state == named && v.uses == 1 && pl.lastAccess == id && v.time >= pl.runStart &&
		v.size <= maxSize && pl.p.op(id).Flags&(Statement|Named) == 0 {
		pl.values.of(id).state = inline
		return
	}
	pl.use(id)
}

func (pl *planner) storeOperands(store ir.ID) {
	pointer, id := pl.m.Arg(store, 0), pl.m.Arg(store, 1)
	v, place := pl.values.of(id), pl.values.of(pointer)
	if pl.m.Op(pl.m.Type(id)) != grammar.OpTypePointer && v.flags&pinned != 0 {
		pl.p.Refuse(store, "a variable that holds an image or a sampler", "")
	}
	pl.useInside(pointer)
	if v.state == inline && v.uses > 1 && v.flags&(cheap|precise|pinned) == 0 && v.time >= pl.runStart && !pl.clock.changedSince(v.reads, v.time) &&
		place.state == variable && pl.m.Op(pointer) == grammar.OpVariable && (v.flags^place.flags)&relaxed == 0 {
		v.state, v.link, v.time = held, pointer, pl.clock.now
		pl.values.of(store).link = id
		return
	}
	pl.useLast(id)
}

func (pl *planner) exit(id ir.ID) {
	pl.lastStatement = pl.tick()
	switch row := pl.p.op(id); pl.m.Op(id) {
	case grammar.OpReturn, grammar.OpUnreachable:
	case grammar.OpReturnValue:
		if row.Form == Core {
			pl.useLast(pl.m.Arg(id, 0))
		} else {
			pl.operands(id, row)
		}
	default:
		pl.operands(id, row)
		pl.writeAll(nonLocal)
	}
}
