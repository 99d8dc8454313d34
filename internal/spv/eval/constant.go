package eval

import (
	"math"
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Literal returns the count components of a constant that has no constituents: the default of
// a specialization constant, and zeros for what is undefined. For anything else it returns nil.
func Literal(m *ir.Module, id ir.ID, s Scalar, count int) []uint64 {
	switch m.Op(id) {
	case grammar.OpConstantTrue, grammar.OpSpecConstantTrue:
		return []uint64{1}
	case grammar.OpConstantFalse, grammar.OpSpecConstantFalse, grammar.OpConstantNull, grammar.OpUndef:
		return make([]uint64, count)
	case grammar.OpConstant, grammar.OpSpecConstant:
		return []uint64{(uint64(m.Arg(id, 0)) | uint64(m.Arg(id, 1))<<32) & s.Mask()}
	}
	return nil
}

// Shuffle is OpVectorShuffle. It leaves out a component whose index is out of range.
func Shuffle(first, second []uint64, indexes []ir.Word) []uint64 {
	both, picked := slices.Concat(first, second), make([]uint64, 0, len(indexes))
	for _, i := range indexes {
		if i %= math.MaxUint32; uint64(i) < uint64(len(both)) { // all ones picks any
			picked = append(picked, both[i])
		}
	}
	return picked
}
