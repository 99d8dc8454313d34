package legalize

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// ImageOperands are the optional operands of an image instruction. One that is absent is zero.
type ImageOperands struct {
	Bias, Lod, GradX, GradY, ConstOffset, Offset, ConstOffsets, Sample, MinLod ir.ID
	Mask                                                                       grammar.ImageOperands
}

// ImageOperandsOf reads the optional operands of an image instruction.
func ImageOperandsOf(m *ir.Module, id ir.ID) (o ImageOperands) {
	args, kinds := m.Operands(id)
	at := slices.Index(kinds, grammar.KindImageOperands)
	if at < 0 {
		return o
	}
	o.Mask, args = grammar.ImageOperands(args[at]), args[at+1:]
	for bit, operand := range [...]*ir.ID{&o.Bias, &o.Lod, &o.GradX, &o.ConstOffset, &o.Offset, &o.ConstOffsets, &o.Sample, &o.MinLod} {
		if o.Mask>>bit&1 != 0 {
			if *operand, args = args[0], args[1:]; operand == &o.GradX {
				o.GradY, args = args[0], args[1:]
			}
		}
	}
	return o
}
