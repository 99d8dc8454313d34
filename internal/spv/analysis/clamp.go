package analysis

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// FirstIndex is the name of the OpConstantNull that is the low bound of each UClamp with which a
// front end keeps an index in range. It tells those clamps from the program's own.
const FirstIndex = "first_index"

// Unclamped returns an index as the program computed it, before any such clamp.
func Unclamped(m *ir.Module, names *ir.Index, index ir.ID) ir.ID {
	const clampOperands = 5
	args := m.Args(index)
	if m.Op(index) != grammar.OpExtInst || len(args) != clampOperands || grammar.ExtOp(args[1]) != grammar.GLSLUClamp ||
		m.Op(args[3]) != grammar.OpConstantNull || names.Name(args[3]) != FirstIndex {
		return index
	}
	if index = args[2]; m.Op(index) == grammar.OpBitcast && m.Op(m.Type(m.Arg(index, 0))) == grammar.OpTypeInt {
		return m.Arg(index, 0) // a signed index is clamped as an unsigned one
	}
	return index
}
