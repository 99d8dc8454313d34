package spirv

import (
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// A builder keeps instructions in circular lists, one for each section and these two, so that
// inserting and removing take constant time, and splitting a block is just inserting a label.
const (
	functions = ir.NumSections + iota
	tail      // what follows the functions
)

// node is what a builder knows about an instruction.
type node struct {
	prev, next ir.ID   // zero if it stands nowhere
	users      []ir.ID // with repeats, and some that no longer use it
	function   ir.ID   // that it stands in
	// link is, for a function, its latest local variable; for a terminator of an edited
	// module, the label of its block then; for a forward reference, what it stands for.
	link    ir.ID
	site    uint32 // an index into Builder.sites; zero if the builder did not make it
	shared  bool   // it was handed out as an interned type or constant
	reached bool   // a label that live code branches to
	removed bool   // then site is that of the removal
}

// node returns a pointer that holds until the next instruction is made.
//
//go:noinline
func (b *Builder) node(id ir.ID) *node {
	if missing := b.m.Len() - len(b.nodes); missing > 0 {
		b.nodes = append(b.nodes, make([]node, missing)...)
	}
	return &b.nodes[id]
}

func (b *Builder) link(id, before ir.ID) {
	n := b.node(id)
	n.prev, n.next = b.nodes[before].prev, before
	b.nodes[n.prev].next, b.nodes[before].prev = id, id
}

func (b *Builder) unlink(id ir.ID) {
	n := b.node(id)
	if n.next == 0 {
		return
	}
	if b.before == id {
		b.before = n.next
	}
	b.nodes[n.prev].next, b.nodes[n.next].prev = n.next, n.prev
	n.prev, n.next = 0, 0
}

// following lists what comes after id, up to the end of its list or an instruction that stop accepts.
func (b *Builder) following(id ir.ID, stop func(grammar.Op) bool) (ids []ir.ID) {
	for id = b.node(id).next; b.m.Op(id) != ir.OpPending && !stop(b.m.Op(id)); id = b.nodes[id].next {
		ids = append(ids, id)
	}
	return ids
}

func (b *Builder) list(list ir.Section) []ir.ID {
	return b.following(b.heads[list], func(grammar.Op) bool { return false })
}

func (b *Builder) only(op grammar.Op, ids []ir.ID) []ir.ID {
	return slices.DeleteFunc(ids, func(id ir.ID) bool { return b.m.Op(id) != op })
}

func (b *Builder) addUses(id ir.ID) {
	if typ := b.m.Type(id); typ != 0 {
		b.node(typ).users = append(b.node(typ).users, id)
	}
	for _, operand := range b.m.Refs(id) {
		b.node(operand).users = append(b.node(operand).users, id)
	}
}

// users lists the instructions that stand somewhere and use id, the oldest first.
func (b *Builder) users(id ir.ID) []ir.ID {
	n := b.node(id)
	slices.Sort(n.users)
	n.users = slices.DeleteFunc(slices.Compact(n.users), func(user ir.ID) bool { return b.nodes[user].next == 0 || !b.uses(user, id) })
	return slices.Clone(n.users)
}

func (b *Builder) uses(user, id ir.ID) bool {
	for _, operand := range b.m.Refs(user) {
		if operand == id {
			return true
		}
	}
	return b.m.Type(user) == id
}

// place puts a new instruction where it belongs.
func (b *Builder) place(id ir.ID) {
	op := b.m.Op(id)
	isVariable := op == grammar.OpVariable || op == grammar.OpUntypedVariableKHR
	switch section := ir.SectionOf(op); {
	case op == grammar.OpMemoryModel:
		for _, old := range b.only(op, b.list(section)) {
			b.unlink(old)
		}
		b.link(id, b.nodes[b.heads[section]].next)
	case isVariable && StorageClass(b.m.Arg(id, 0)) == StorageClassFunction:
		b.placeLocal(id)
	case section != ir.Globals || isVariable || isDeclaration(op) || b.before == 0 && mayStandAnywhere(op):
		b.link(id, b.heads[section])
	case op.Info().Class == grammar.ClassGraph:
		b.link(id, b.heads[tail])
	case op == grammar.OpFunction:
		b.openFunction(id)
	case b.before == 0:
		b.failf("%v must stand in a function, and none is being defined", op)
	default:
		b.placeCode(id)
	}
}

func isDeclaration(op grammar.Op) bool {
	switch op {
	case grammar.OpAsmTargetINTEL, grammar.OpAsmINTEL, grammar.OpGraphConstantARM,
		grammar.OpAliasDomainDeclINTEL, grammar.OpAliasScopeDeclINTEL, grammar.OpAliasScopeListDeclINTEL:
		return true
	}
	name := op.Info().Name
	return strings.HasPrefix(name, "OpType") || strings.HasPrefix(name, "OpConstant") || strings.HasPrefix(name, "OpSpecConstant")
}

func mayStandAnywhere(op grammar.Op) bool {
	return ir.IsLine(op) || op == grammar.OpExtInst || op == grammar.OpExtInstWithForwardRefsKHR || op == grammar.OpPoisonKHR
}

func (b *Builder) openFunction(id ir.ID) {
	if b.before != 0 && b.nodes[b.function].site != 0 && b.m.Op(b.before) == grammar.OpFunctionEnd {
		b.failf("the function before it has no FunctionEnd; Func and Define can nest")
	}
	end := b.m.NewInst(grammar.OpFunctionEnd, 0)
	b.link(id, b.heads[functions])
	b.link(end, b.heads[functions])
	b.nodes[id].function, b.nodes[end].function = id, id
	b.cursor = cursor{before: end, function: id}
}

// previous returns the opcode before the cursor, source lines aside.
func (b *Builder) previous() grammar.Op {
	id := b.nodes[b.before].prev
	for ir.IsLine(b.m.Op(id)) {
		id = b.nodes[id].prev
	}
	return b.m.Op(id)
}

func (b *Builder) inHeader() bool {
	return b.previous() == grammar.OpFunction || b.previous() == grammar.OpFunctionParameter
}

func (b *Builder) inBlock() bool {
	return b.working() && b.before != 0 && !b.inHeader() && !ir.IsTerminator(b.previous())
}

func (b *Builder) placeCode(id ir.ID) {
	op := b.m.Op(id)
	switch {
	case ir.IsLine(op):
	case op == grammar.OpFunctionParameter:
		if !b.inHeader() {
			b.failf("a parameter must come before the function's first block")
		}
	case op == grammar.OpLabel || op == grammar.OpFunctionEnd:
		if b.inBlock() {
			b.failf("the block before it has no terminator, such as a branch or a return")
		}
	case b.inHeader():
		b.failf("%v must stand in a block, and the function has none yet", op)
	case !b.inBlock():
		b.failf("%v follows the end of its block, an %v", op, b.previous())
	}
	if op == grammar.OpFunctionEnd { // the function has had one from the start
		b.cursor = cursor{}
		return
	}
	b.link(id, b.spotFor(op))
	b.nodes[id].function = b.function
	if op == grammar.OpLabel {
		b.dead = false
	}
	for _, label := range b.m.AppendTargets(nil, id) {
		b.nodes[label].reached = b.nodes[label].reached || !b.dead
	}
}

// spotFor returns the cursor's place, unless that would part a merge instruction from its branch.
// In LoopMerge(...).BranchConditional(b.Load(...), ...) Go makes the load after the merge.
func (b *Builder) spotFor(op grammar.Op) ir.ID {
	previous := b.nodes[b.before].prev
	if !isMerge(b.m.Op(previous)) || ir.IsTerminator(op) {
		return b.before
	}
	if isMerge(op) { // a new construct, which must end before the old one starts
		b.before = previous
	}
	return previous
}

func isMerge(op grammar.Op) bool { return op == grammar.OpSelectionMerge || op == grammar.OpLoopMerge }

// placeLocal puts a variable at the top of the function's first block, where SPIR-V wants it.
func (b *Builder) placeLocal(id ir.ID) {
	after := b.nodes[b.function].link
	if b.nodes[after].next == 0 {
		after = b.function
		for op := b.m.Op(after); op != grammar.OpLabel; op = b.m.Op(after) {
			if op == grammar.OpFunctionEnd || op == ir.OpPending {
				b.failf("a variable of the Function class must stand in a function that has a block")
				return
			}
			after = b.nodes[after].next
		}
	}
	b.link(id, b.nodes[after].next)
	b.nodes[id].function, b.nodes[b.function].link = b.function, id
}
