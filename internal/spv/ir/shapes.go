package ir

import (
	"iter"

	"github.com/goshade/goshade/internal/spv/grammar"
)

// IsChain reports whether the opcode is an access chain that only descends into its base.
func IsChain(op grammar.Op) bool {
	return op == grammar.OpAccessChain || op == grammar.OpInBoundsAccessChain
}

// IsArray reports whether a type is an array, with or without a length.
func (m *Module) IsArray(typ ID) bool {
	return m.Op(typ) == grammar.OpTypeArray || m.Op(typ) == grammar.OpTypeRuntimeArray
}

// WithoutArrays returns the innermost element of an array type, and any other type itself.
func (m *Module) WithoutArrays(typ ID) ID {
	for m.IsArray(typ) {
		typ = m.Arg(typ, 0)
	}
	return typ
}

// PartCount returns how many members, elements, columns or components a composite type has.
// It is zero for an array whose length is not a constant.
func (m *Module) PartCount(typ ID) int {
	switch m.Op(typ) {
	case grammar.OpTypeStruct:
		return len(m.Args(typ))
	case grammar.OpTypeVector, grammar.OpTypeMatrix:
		return int(m.Arg(typ, 1))
	case grammar.OpTypeArray:
		n, _ := m.ConstBits(m.Arg(typ, 1))
		return int(min(n, 1<<31-1))
	}
	return 0
}

// GLSLOp returns the instruction's number in GLSL.std.450, or zero.
func (m *Module) GLSLOp(id ID) grammar.ExtOp {
	if m.Op(id) == grammar.OpExtInst && m.ExtSet(m.Arg(id, 0)).IsGLSL() {
		return grammar.ExtOp(m.Arg(id, 1))
	}
	return 0
}

// Code yields the instructions in every function's blocks.
func (m *Module) Code() iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for _, f := range m.Functions {
			for b := range f.Blocks {
				for _, id := range f.Blocks[b].Insts {
					if !yield(id) {
						return
					}
				}
			}
		}
	}
}
