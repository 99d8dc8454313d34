package flow

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Rewriter changes the control flow of functions, and keeps its memory from one to the next.
// The zero value is ready for use.
type Rewriter struct {
	Tree
	// Copied, if set, is told of each instruction that is repeated, to carry decorations over.
	Copied func(original, clone ir.ID)
	// SwitchStopsContinue makes Legalize treat a continue inside a switch as an exit from two levels.
	SwitchStopsContinue bool

	m      *ir.Module
	f      *ir.Function
	locals []ir.ID // variables still to be put in the first block

	routes   []route    // by block
	crossing []crossing // entry zero ends every list
	added    []ir.Block

	real    ir.Dominators
	home    ir.Table[int32] // by value: its block, plus one
	spilled ir.Table[ir.ID] // by value: its variable
}

// route is what Legalize knows of a block.
type route struct {
	flag    ir.ID // of a target: the variable that is true on the way there
	landing ir.ID // of a header: the label of the construct's new merge block
	first   int32 // of a header: its list of crossings
	merged  bool  // the block's predecessors change
}

// crossing says that exits to a target pass through a construct.
type crossing struct{ target, next int32 }

// Legalize turns exits from several levels into structured control flow.
//
// SPIR-V lets a branch leave only the innermost loop or switch. Build f as if it let a branch
// go to the merge block of any loop or switch around it, or to the continue target of any loop
// around it, and call Legalize when f is complete and before it has line marks:
//
//	b.Branch(outer.merge) // break outer
//	...
//	b.End()
//	rewriter.Legalize(m, f)
//
// Each such exit then sets a flag and leaves one construct, after which a test of the flag
// leaves the next. Values and phis that the new edges would upset are moved to variables.
// A function that needs none of this only has its blocks put in order, as by Tree.Build.
func (r *Rewriter) Legalize(m *ir.Module, f *ir.Function) {
	r.Build(m, f)
	r.m, r.f = m, f
	if !r.planExits() {
		return
	}
	r.SpillPhis(m, f, func(b int32) bool { return r.routes[b].merged })
	r.added = r.added[:0]
	for b := range int32(len(f.Blocks)) {
		if r.routes[b].landing != 0 {
			r.addLanding(b)
		}
		r.redirect(b)
	}
	f.Blocks = append(f.Blocks, r.added...)
	r.placeLocals()

	r.Build(m, f)
	r.real.Build(&r.Graph, 0)
	r.SpillUses(m, f, func(def, use int32) bool { return r.real.Reachable(use) && !r.real.Dominates(def, use) })
}

// firstLeft returns the construct that must be left first on the way to a target from
// inside the given loop and breakable construct, or None if a branch can go straight there.
func (r *Rewriter) firstLeft(loop, breakable, target int32) int32 {
	switch owner := r.Nodes[target].Owner; {
	case owner == None || r.Nodes[owner].Kind == Selection:
		return None
	case loop > owner:
		return loop
	case breakable > owner && (loop < owner || r.SwitchStopsContinue):
		return breakable
	}
	return None
}

func (r *Rewriter) leftByEdge(from, target int32) int32 {
	if target <= from {
		return None
	}
	return r.firstLeft(r.LoopAt(from), r.BreakableAt(from), target)
}

func (r *Rewriter) leftAfter(header, target int32) int32 {
	return r.firstLeft(r.Nodes[header].Loop, r.Nodes[header].Breakable, target)
}

// planExits finds the constructs that exits cross, and reports whether there are any.
func (r *Rewriter) planExits() bool {
	r.routes, r.crossing = ir.Zeroed(r.routes, len(r.Nodes)), append(r.crossing[:0], crossing{})
	for target := range int32(len(r.Nodes)) {
		for _, from := range r.Preds(target) {
			for c := r.leftByEdge(from, target); c != None; c = r.leftAfter(c, target) {
				if !r.cross(c, target) {
					break
				}
			}
		}
	}
	return len(r.crossing) > 1
}

// cross notes that exits to target leave a construct, and reports whether that is news.
func (r *Rewriter) cross(header, target int32) bool {
	through := &r.routes[header]
	if through.first != 0 && r.crossing[through.first].target == target {
		return false
	}
	r.crossing = append(r.crossing, crossing{target, through.first})
	through.first = int32(len(r.crossing) - 1)
	if through.landing == 0 {
		through.landing = r.m.NewLabel()
	}
	if r.routes[target].flag == 0 {
		r.routes[target].flag = r.local(r.m.Bool())
	}
	r.routes[target].merged, r.routes[r.Nodes[header].Merge].merged = true, true
	return true
}

// entrance returns the label for a legal forward branch to a block.
func (r *Rewriter) entrance(b int32) ir.ID {
	if owner := r.Nodes[b].Owner; owner != None && r.Nodes[owner].Merge == b && r.routes[owner].landing != 0 {
		return r.routes[owner].landing
	}
	return r.f.Blocks[b].Label
}

// addLanding gives a construct a merge block that sends each crossing exit on its way.
func (r *Rewriter) addLanding(header int32) {
	m, merge := r.m, r.Nodes[header].Merge
	label, like := r.routes[header].landing, r.f.Blocks[header].Terminator()
	for at := r.routes[header].first; at != 0; at = r.crossing[at].next {
		target, last := r.crossing[at].target, r.crossing[at].next == 0
		flag, onward := r.routes[target].flag, r.entrance(target)
		if c := r.leftAfter(header, target); c != None {
			onward = r.routes[c].landing
		}
		if last && len(r.Preds(merge)) == 0 { // nothing else ends the construct
			r.addBlock(label, m.NewInstAt(like, grammar.OpBranch, 0, onward))
		} else {
			stay := r.f.Blocks[merge].Label
			if !last {
				stay = m.NewLabel()
			}
			taken := m.NewInstAt(like, grammar.OpLoad, m.Bool(), flag)
			r.addBlock(label, taken, m.NewInstAt(like, grammar.OpSelectionMerge, 0, stay, 0),
				m.NewInstAt(like, grammar.OpBranchConditional, 0, taken, onward, stay))
			label = stay
		}
		r.atEnd(header, m.NewInstAt(like, grammar.OpStore, 0, flag, m.Const(m.Bool(), 0)))
	}
	m.Args(m.Merge(&r.f.Blocks[header]))[0] = r.routes[header].landing
}

// redirect sends the block's forward edges to the landings.
func (r *Rewriter) redirect(b int32) {
	m, branch := r.m, r.f.Blocks[b].Terminator()
	for i, label := range m.Refs(branch) {
		if target := r.Index(label); target > b {
			label = r.entrance(target)
			if c := r.leftByEdge(b, target); c != None {
				label = r.raiseFlag(b, i, r.routes[target].flag, r.routes[c].landing)
			}
			m.Args(branch)[i] = label
		}
	}
	if m.Op(branch) == grammar.OpBranchConditional && m.Arg(branch, 1) == m.Arg(branch, 2) && r.Nodes[b].Kind != Selection {
		m.Define(branch, grammar.OpBranch, 0, m.Arg(branch, 1))
	}
}

// raiseFlag sets a flag on the edge in one operand of a block's branch, and returns the new operand.
func (r *Rewriter) raiseFlag(b int32, operand int, flag, landing ir.ID) ir.ID {
	m, branch := r.m, r.f.Blocks[b].Terminator()
	value := m.Const(m.Bool(), 1)
	if kind := r.Nodes[b].Kind; kind == Selection || kind == Switch {
		label := m.NewLabel()
		r.addBlock(label, m.NewInstAt(branch, grammar.OpStore, 0, flag, value), m.NewInstAt(branch, grammar.OpBranch, 0, landing))
		return label
	}
	if len(r.Succs(b)) > 1 { // with no merge instruction, the edge cannot have a block of its own
		if value = m.Arg(branch, 0); operand == 2 {
			value = m.NewInstAt(branch, grammar.OpLogicalNot, m.Bool(), value)
			r.atEnd(b, value)
		}
	}
	r.atEnd(b, m.NewInstAt(branch, grammar.OpStore, 0, flag, value))
	return landing
}

func (r *Rewriter) addBlock(label ir.ID, insts ...ir.ID) {
	r.added = append(r.added, ir.Block{Label: label, Insts: insts})
}

func (r *Rewriter) atEnd(b int32, id ir.ID) {
	block := &r.f.Blocks[b]
	block.Insts = slices.Insert(block.Insts, BodyEnd(r.m, block), id)
}
