package flow

import (
	"errors"
	"slices"

	"github.com/goshade/goshade/internal/base/arena"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// StmtKind says what a Stmt does.
type StmtKind uint8

// The kinds of statement. Each comment names the fields of Stmt that the kind uses.
const (
	// BlockStmt runs the instructions of Block, but for its phis, merge instruction and terminator.
	BlockStmt StmtKind = iota
	// EdgeStmt is the edge from Block to To. The phis of To take their values for Block, all at
	// once, and then control goes where Jump says: on to whatever runs next, unless Jump.IsStatement.
	EdgeStmt
	// IfStmt runs Body or Else by the condition of Block's OpBranchConditional. Each starts with its edge.
	IfStmt
	// LoopStmt runs Body and then Continuing, until a break or an exit. Body starts with the header,
	// Block. Continuing is empty if the header is its own continue target, or nothing continues.
	// The only break of this loop in Continuing is in its last statement: an IfStmt that holds two edges.
	LoopStmt
	// SwitchStmt runs one of Cases by the selector of Block's OpSwitch.
	SwitchStmt
	// ExitStmt is the terminator of Block, which has no successor: a return, OpKill, OpUnreachable or the like.
	ExitStmt
	// UnreachedStmt stands for Block, a merge block that control never gets to. It ends its list.
	UnreachedStmt
	// GuardStmt runs Body, which starts with Block, if the last edge taken was a Goto to Block, and is
	// otherwise skipped. One variable serves a whole function: a Goto sets it, and the guard tests and
	// clears it. Guards are rare: they stand for paths that meet before their merge block, and
	// break up a long chain of early exits from a selection or a case.
	GuardStmt
)

// Stmt is a node of the region tree. It names blocks by their index in Function.Blocks.
type Stmt struct {
	Kind      StmtKind
	Jump      Jump
	Block, To int32

	Body, Else, Continuing []Stmt
	Cases                  []Case
}

// Case is the labels of a switch that share a target. Every switch has a default.
//
// Body starts with the edge from the header. But where another case falls through to this one,
// that edge stands just before the SwitchStmt, so that only the right values reach the phis.
type Case struct {
	Values  []uint64 // zero-extended from the selector's width
	Default bool
	// FallsThrough says that control can reach the end of Body, and then goes on with the next case.
	FallsThrough bool
	Body         []Stmt
}

// Regions is a function as a tree of statements. Each block that control can reach is in it once,
// and so is each edge from such a block. A value's definition comes before its uses, but not always
// in a list that encloses them: a value from inside a loop can be used after it.
//
// An early exit from a selection, or a conditional fall-through, needs no statement of its own:
// the rest of the arm or case becomes the other arm of that IfStmt.
//
// The zero value is ready for use. Build reuses its memory, and so ends the life of the last tree.
type Regions struct {
	Nesting
	Body []Stmt

	m       *ir.Module
	f       *ir.Function
	stack   []Stmt  // the lists being built, innermost last
	guards  []int32 // ranks of the blocks that await a guard, for each open construct in descending order
	scope   int     // where the innermost construct's part of guards starts
	targets []caseTarget
	lists   arena.Arena[Stmt]
}

// ErrUnstructured is the error for control flow that lacks merge instructions, as a kernel's may.
var ErrUnstructured = errors.New("its control flow is not structured")

// maxForks is how many levels the branches that have no merge instruction may add to one construct.
const maxForks = 8

// Build makes the tree of a valid function that has a body, and does not change the function.
func (r *Regions) Build(m *ir.Module, f *ir.Function) error {
	r.Analyze(m, f)
	r.m, r.f, r.Body = m, f, nil
	if !r.isStructured() {
		return ErrUnstructured
	}
	r.lists.Reset()
	r.stack, r.guards, r.scope = r.stack[:0], r.guards[:0], 0
	r.targets = ir.Zeroed(r.targets, len(f.Blocks))
	r.Body = r.list(func() { r.construct(func() { r.sequence(0, 0) }) })
	return nil
}

func (r *Regions) isStructured() bool {
	for _, b := range r.Order {
		n := &r.Nodes[b]
		switch {
		case n.Owner != None && n.Owner != n.Idom, n.Kind != Plain && r.Nodes[n.Merge].Owner != b:
			return false
		case n.Kind != Switch && r.m.Op(r.f.Blocks[b].Terminator()) == grammar.OpSwitch:
			return false
		case slices.ContainsFunc(r.Succs(b), func(to int32) bool { return r.Jump(b, to) == Unstructured }):
			return false
		}
	}
	return true
}

// list returns the statements that build adds.
func (r *Regions) list(build func()) []Stmt {
	start := len(r.stack)
	build()
	list := r.lists.List(r.stack[start:]...)
	r.stack = r.stack[:start]
	return list
}

func (r *Regions) add(s Stmt) { r.stack = append(r.stack, s) }

// construct adds the statements that build adds, and after them the guards that those jump to.
func (r *Regions) construct(build func()) {
	outer := r.scope
	r.scope = len(r.guards)
	build()
	for len(r.guards) > r.scope {
		b := r.Order[r.guards[len(r.guards)-1]]
		r.guards = r.guards[:len(r.guards)-1]
		r.add(Stmt{Kind: GuardStmt, Block: b, Body: r.list(func() { r.sequence(b, 0) })})
	}
	r.scope = outer
}

// sequence adds the statements from a block to the end of its arm, case or loop body.
func (r *Regions) sequence(b int32, forks int) {
	for b != None {
		n := &r.Nodes[b]
		if !n.Reached {
			r.add(Stmt{Kind: UnreachedStmt, Block: b})
			return
		}
		switch n.Kind {
		case Plain:
			b = r.block(b, forks)
			continue
		case Selection:
			r.construct(func() { r.sequence(r.block(b, 0), 0) })
		case Switch:
			r.switchStmt(b)
		case Loop:
			r.loop(b)
		}
		b = n.Merge
	}
}

func (r *Regions) loop(header int32) {
	s := Stmt{Kind: LoopStmt, Block: header}
	s.Body = r.list(func() { r.construct(func() { r.sequence(r.block(header, 0), 0) }) })
	if next := r.Nodes[header].Continue; next != header && r.Nodes[next].Reached {
		s.Continuing = r.list(func() { r.construct(func() { r.sequence(next, 0) }) })
	}
	r.add(s)
}

// block adds a block and its branch, and returns the block that follows in the same list, or None.
func (r *Regions) block(b int32, forks int) int32 {
	r.add(Stmt{Kind: BlockStmt, Block: b})
	succs := r.Succs(b)
	switch len(succs) {
	case 0:
		r.add(Stmt{Kind: ExitStmt, Block: b})
		return None
	case 1:
		return r.edge(b, succs[0], forks)
	}
	// Without a merge instruction, what follows a conditional break or continue stays in this list.
	flat := r.Nodes[b].Kind != Selection && (r.Jump(b, succs[0]).IsStatement() || r.Jump(b, succs[1]).IsStatement())
	if !flat && r.Nodes[b].Kind != Selection {
		forks++
	}
	rest := int32(None)
	arm := func(to int32) []Stmt {
		return r.list(func() {
			if next := r.edge(b, to, forks); !flat {
				r.sequence(next, forks)
			} else if next != None {
				rest = next
			}
		})
	}
	r.add(Stmt{Kind: IfStmt, Block: b, Body: arm(succs[0]), Else: arm(succs[1])})
	return rest
}

// edge adds an edge, and returns its target if the statements that follow should start there.
func (r *Regions) edge(from, to int32, forks int) int32 {
	jump := r.Jump(from, to)
	if jump == Next && (forks > maxForks || r.isJoin(to)) {
		jump = Goto
		rank := r.Nodes[to].Rank
		if at, found := slices.BinarySearchFunc(r.guards[r.scope:], rank, func(a, b int32) int { return int(b - a) }); !found {
			r.guards = slices.Insert(r.guards, r.scope+at, rank)
		}
	}
	r.add(Stmt{Kind: EdgeStmt, Jump: jump, Block: from, To: to})
	if jump == FallThrough {
		r.targets[r.Nodes[from].Case].fallsTo, r.targets[to].fallenInto = to, true
	}
	if jump != Next {
		return None
	}
	return to
}

// isJoin reports whether more than one forward edge leads to a block.
func (r *Regions) isJoin(b int32) bool {
	edges := 0
	for _, pred := range r.Preds(b) {
		if r.Nodes[pred].Reached && pred != r.Nodes[b].Latch {
			if edges++; edges > 1 {
				return true
			}
		}
	}
	return false
}
