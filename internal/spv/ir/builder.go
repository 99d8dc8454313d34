package ir

import (
	"slices"

	"github.com/goshade/goshade/internal/base/arena"
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// Builder appends instructions to a function, a block at a time.
//
// Outside a function it only collects them, for a pass to Take and splice into a block.
type Builder struct {
	*Module
	At diag.Pos // given to each instruction

	function *Function
	blocks   []Block
	label    ID   // of the open block; zero after a terminator
	locals   []ID // variables, which End puts at the top of the first block
	order    []ID // finished blocks are slices of this, and the open one is its tail
	start    int  // of the open block in order

	functions arena.Arena[Function]
	lists     arena.Arena[Block]
	params    arena.Arena[ID]
}

// Attach makes the builder work on m. It reuses its memory, so what it built before,
// for any module, must be out of use.
func (b *Builder) Attach(m *Module) {
	b.Module, b.At, b.function, b.label, b.start = m, 0, nil, 0, 0
	b.blocks, b.locals, b.order = b.blocks[:0], b.locals[:0], b.order[:0]
	b.functions.Reset()
	b.lists.Reset()
	b.params.Reset()
}

// Expect makes room for that many instructions in blocks.
func (b *Builder) Expect(instructions int) { b.order = arena.Reserve(b.order, instructions) }

// Begin starts a function under an ID from Reserve. Add its parameters, then Start a block.
func (b *Builder) Begin(id, functionType ID, control grammar.FunctionControl) *Function {
	b.Define(id, grammar.OpFunction, b.Arg(functionType, 0), Word(control), functionType)
	b.SetPos(id, b.At)
	b.function = b.functions.New()
	b.function.ID = id
	b.Functions = append(b.Functions, b.function)
	return b.function
}

// Param adds a parameter to the function.
func (b *Builder) Param(typ ID) ID {
	id := b.NewInst(grammar.OpFunctionParameter, typ)
	*b.params.Extend(&b.function.Params) = id
	return id
}

// Local adds a variable to the function and returns the pointer to it.
func (b *Builder) Local(typ ID) ID {
	id := b.NewInst(grammar.OpVariable, b.Pointer(grammar.StorageClassFunction, typ), Word(grammar.StorageClassFunction))
	b.SetPos(id, b.At)
	b.locals = append(b.locals, id)
	return id
}

// End finishes the function. Its last block must have been terminated.
func (b *Builder) End() {
	f := b.function
	if len(b.blocks) > 0 {
		f.Blocks = b.lists.List(b.blocks...)
		b.order = append(append(b.order, b.locals...), f.Blocks[0].Insts...)
		f.Blocks[0].Insts = b.Take()
	}
	f.End = b.NewInst(grammar.OpFunctionEnd, 0)
	b.function, b.blocks, b.locals = nil, b.blocks[:0], b.locals[:0]
}

// NewLabel returns a label to branch to now and Start later.
func (m *Module) NewLabel() ID {
	m.insts = append(m.insts, blank(grammar.OpLabel))
	return ID(len(m.insts) - 1)
}

// Start opens the label's block. The one before it must have been terminated.
func (b *Builder) Start(label ID) { b.label = label }

// Current returns the open block's label, or zero if a terminator has closed it.
func (b *Builder) Current() ID { return b.label }

// Emit appends an instruction. A terminator closes the block.
func (b *Builder) Emit(op grammar.Op, typ ID, args ...Word) ID {
	m := b.Module
	h, first := m.store(op, args)
	id := ID(len(m.insts))
	m.insts = append(m.insts, instruction{h, typ, first, b.At})
	if b.order = append(b.order, id); IsTerminator(h.op) {
		b.closeBlock()
	}
	return id
}

// Place appends an instruction that has been defined already.
func (b *Builder) Place(id ID) {
	if b.order = append(b.order, id); IsTerminator(b.Op(id)) {
		b.closeBlock()
	}
}

func (b *Builder) closeBlock() {
	if b.label != 0 {
		b.blocks = append(b.blocks, Block{b.label, b.Take()})
		b.label = 0
	}
}

// Take returns the instructions that no block holds yet, and forgets them.
func (b *Builder) Take() []ID {
	taken := slices.Clip(b.order[b.start:])
	b.start = len(b.order)
	return taken
}

// Ext appends an instruction of the named extended set.
func (b *Builder) Ext(set string, op grammar.ExtOp, typ ID, args ...Word) ID {
	words := append(make([]Word, 0, 8), b.Import(set), Word(op))
	return b.Emit(grammar.OpExtInst, typ, appendFew(words, args)...)
}

// GLSL appends an instruction of GLSL.std.450.
func (b *Builder) GLSL(op grammar.ExtOp, typ ID, args ...Word) ID {
	return b.Ext(grammar.SetGLSL, op, typ, args...)
}

// Load appends a load.
func (b *Builder) Load(pointer ID) ID {
	return b.Emit(grammar.OpLoad, b.Pointee(b.Type(pointer)), pointer)
}

// Store appends a store.
func (b *Builder) Store(pointer, value ID) { b.Emit(grammar.OpStore, 0, pointer, value) }

// Extract appends the extraction of one part of a composite.
func (b *Builder) Extract(composite ID, index int) ID {
	return b.Emit(grammar.OpCompositeExtract, b.Element(b.Type(composite), index), composite, Word(index))
}

// Branch ends the block with a jump, unless a terminator has closed it already.
func (b *Builder) Branch(target ID) {
	if b.label != 0 {
		b.Emit(grammar.OpBranch, 0, target)
	}
}
