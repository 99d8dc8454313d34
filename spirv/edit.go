package spirv

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Edit returns a builder that holds a copy of the module, with no cursor. Instructions keep
// their ids. Decoration groups are replaced by the decorations that they stand for.
//
// The slices that the builder and its values return are snapshots, so it is safe to change
// the module while ranging over one.
func Edit(module *Module) *Builder {
	m := module.ir().Clone()
	m.Ungroup()
	m.Reintern()
	b := newBuilder(m)
	b.edited = true
	for section, ids := range m.Sections {
		for _, id := range ids {
			b.link(id, b.heads[section])
			b.addUses(id)
		}
		m.Sections[section] = nil
	}
	var function, label ir.ID
	for id := range m.All() {
		switch op := m.Op(id); {
		case op == grammar.OpFunction:
			function = id
		case op == grammar.OpLabel:
			label = id
		case ir.IsTerminator(op):
			b.node(id).link = label
		}
		b.link(id, b.heads[functions])
		b.addUses(id)
		if b.nodes[id].function = function; m.Op(id) == grammar.OpFunctionEnd {
			function = 0
		}
	}
	m.Functions, m.Strays = nil, nil
	return b
}

// Instructions returns all the module's instructions, in order.
func (b *Builder) Instructions() (all []Value) {
	for list := range tail + 1 {
		all = append(all, b.listed(list)...)
	}
	return all
}

// Globals returns the module's types, constants and global variables.
func (b *Builder) Globals() []Value { return b.listed(ir.Globals) }

// Functions returns the module's functions.
func (b *Builder) Functions() []Value {
	return slices.DeleteFunc(b.listed(functions), func(v Value) bool { return v.Op() != OpFunction })
}

func (b *Builder) listed(list ir.Section) []Value {
	if b == nil || b.m == nil {
		return nil
	}
	return b.values(b.list(list))
}

func endsFunction(op grammar.Op) bool { return op == grammar.OpFunctionEnd || op == grammar.OpFunction }
func endsBlock(op grammar.Op) bool    { return op == grammar.OpLabel || endsFunction(op) }

// contents returns what a function or a block holds.
func (v Value) contents() []ir.ID {
	switch v.Op() {
	case OpFunction:
		return v.b.following(v.resolved(), endsFunction)
	case OpLabel:
		return v.b.following(v.resolved(), endsBlock)
	}
	return nil
}

// Parameters returns those of a function.
func (v Value) Parameters() []Value {
	return v.b.values(v.b.only(grammar.OpFunctionParameter, v.contents()))
}

// Blocks returns the labels of a function's blocks.
func (v Value) Blocks() []Value { return v.b.values(v.b.only(grammar.OpLabel, v.contents())) }

// Instructions returns those after a block's label, or those between a function's OpFunction and its end.
func (v Value) Instructions() []Value { return v.b.values(v.contents()) }

// Operands returns those that are ids, without the result type.
func (v Value) Operands() []Value {
	return each(v.positions(true), func(at int) Value { return v.b.value(v.b.m.Arg(v.resolved(), at)) })
}

// Literals returns the words of the other operands: numbers, enumerants and strings.
func (v Value) Literals() []uint32 {
	return each(v.positions(false), func(at int) uint32 { return uint32(v.b.m.Arg(v.resolved(), at)) })
}

// Text returns the first operand that is a string, such as an entry point's name, or "".
func (v Value) Text() string {
	if v.b != nil {
		if at := slices.Index(v.b.m.Kinds(v.resolved()), grammar.KindLiteralString); at >= 0 {
			return v.b.m.Text(v.resolved(), at)
		}
	}
	return ""
}

// GLSLOp is an instruction of GLSL.std.450.
type GLSLOp uint32

// GLSLOp returns which instruction of GLSL.std.450 the value is, or zero if it is none.
func (v Value) GLSLOp() GLSLOp {
	if v.Op() != OpExtInst || v.Operands()[0].Text() != grammar.SetGLSL {
		return 0
	}
	return GLSLOp(v.b.m.Arg(v.resolved(), 1))
}

// positions returns where the ids, or the other words, are among the operand words.
func (v Value) positions(ids bool) (positions []int) {
	if v.b == nil {
		return nil
	}
	for at, kind := range v.b.m.Kinds(v.resolved()) {
		if kind.IsID() == ids {
			positions = append(positions, at)
		}
	}
	return positions
}

// SetOperand changes what [Value.Operands] has at index i.
func (v Value) SetOperand(i int, operand Value) Value {
	id, positions := v.b.argument(2, operand), v.positions(true)
	switch {
	case id == 0:
	case i < 0 || i >= len(positions):
		v.b.failf("the %v has no operand %d", v.Op(), i)
	default:
		v.b.m.Args(v.resolved())[positions[i]] = id
		v.b.node(id).users = append(v.b.node(id).users, v.resolved())
	}
	return v
}

// SetLiteral changes what [Value.Literals] has at index i. The other operands must keep their meaning.
func (v Value) SetLiteral(i int, word uint32) Value {
	if !v.b.working() {
		return v
	}
	m, id, positions := v.b.m, v.resolved(), v.positions(false)
	if i < 0 || i >= len(positions) {
		v.b.failf("the %v has no literal %d", v.Op(), i)
		return v
	}
	args, kinds := slices.Clone(m.Args(id)), m.Kinds(id)
	old := args[positions[i]]
	args[positions[i]] = ir.Word(word)
	m.Define(id, m.Op(id), m.Type(id), args...)
	if m.Malformed(id) != nil || !slices.EqualFunc(kinds, m.Kinds(id), func(a, b grammar.Kind) bool { return a.IsID() == b.IsID() }) {
		args[positions[i]] = old
		m.Define(id, m.Op(id), m.Type(id), args...)
		v.b.failf("with %d as literal %d, the operands of the %v no longer fit", word, i, v.Op())
	}
	return v
}

// Users returns the instructions that have the value as an operand or as their type, names
// and decorations among them.
func (v Value) Users() []Value {
	if v.b == nil {
		return nil
	}
	return v.b.values(v.b.users(v.resolved()))
}

// ReplaceUses makes the value's users use another. It spares the replacement itself, and the
// value's names and decorations, unless the value is from [Builder.Forward].
func (v Value) ReplaceUses(replacement Value) {
	b := v.b
	to := b.argument(1, replacement)
	if to == 0 {
		return
	}
	from := v.resolved()
	isForward := b.m.Op(from) == ir.OpPending
	if b.m.Op(to) == ir.OpPending {
		b.failf("the replacement is a forward reference that stands for nothing yet")
		return
	}
	for _, user := range b.users(from) {
		if isForward || user != to && !b.annotates(user, from) {
			b.rewrite(user, from, to)
		}
	}
	if isForward {
		b.nodes[from].link = to
	}
}

func (b *Builder) rewrite(user, from, to ir.ID) {
	if b.m.Type(user) == from {
		b.m.SetType(user, to)
	}
	for i, operand := range b.m.Refs(user) {
		if operand == from {
			b.m.Args(user)[i] = to
		}
	}
	b.node(to).users = append(b.node(to).users, user)
}

// Remove takes the instruction out of the module, with its names and decorations. A label takes
// its block with it, and a function its body. It is an error if a user is left at the finish,
// other than an entry point's interface.
func (v Value) Remove() {
	b := v.b
	if !b.working() {
		return
	}
	removed := append(v.contents(), v.resolved())
	switch v.Op() {
	case OpFunctionEnd:
		b.failf("the end of a function goes only with the function")
		return
	case OpFunction:
		if end := b.endOf(v.resolved()); b.m.Op(end) == grammar.OpFunctionEnd {
			removed = append(removed, end)
		}
		if b.function == v.resolved() {
			b.cursor = cursor{}
		}
	}
	b.sites = append(b.sites, callSite())
	for _, id := range removed {
		b.value(id).removeAnnotations(func(ir.ID) bool { return true })
		b.unlink(id)
		b.nodes[id].site, b.nodes[id].removed = uint32(len(b.sites)-1), true
	}
}

// Before moves the cursor to just before an instruction of a function.
func (b *Builder) Before(instruction Value) *Builder { return b.moveTo(instruction, OpFunction, false) }

// After moves the cursor to just after an instruction of a function.
func (b *Builder) After(instruction Value) *Builder {
	return b.moveTo(instruction, OpFunctionEnd, true)
}

// AtStart moves the cursor to the first place in a block where code may stand: after its phis and
// variables. Given a function, it takes the first block.
func (b *Builder) AtStart(block Value) *Builder {
	if blocks := block.Blocks(); block.Op() == OpFunction && len(blocks) > 0 {
		block = blocks[0]
	}
	if block.Op() != OpLabel {
		b.failf("it needs a block's label, or a function that has a body")
		return b
	}
	last := block
	for _, v := range block.Instructions() {
		if op := v.Op(); op == OpPhi || op == OpVariable || op == OpUntypedVariableKHR {
			last = v
		}
	}
	return b.After(last)
}

func (b *Builder) moveTo(v Value, outside Op, after bool) *Builder {
	if !b.working() {
		return b
	}
	if v.b != b || v.Op() == outside || b.node(v.resolved()).next == 0 || b.nodes[v.resolved()].function == 0 {
		b.failf("that place is not in a function of this Builder")
		return b
	}
	id := v.resolved()
	if b.before, b.function, b.dead = id, b.nodes[id].function, false; after {
		b.before = b.nodes[id].next
	}
	return b
}
