// Package offsets follows a pointer back to its variable, and through a buffer's layout to a byte offset.
package offsets

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Path follows access chains and copies back from a pointer. It returns where they start, which is a
// variable, a parameter or a computed pointer, and all the indexes from there, in a new slice.
func Path(m *ir.Module, pointer ir.ID) (root ir.ID, indexes []ir.ID) {
	for root = pointer; ir.IsChain(m.Op(root)) || m.Op(root) == grammar.OpCopyObject; root = m.Arg(root, 0) {
		for _, index := range slices.Backward(m.Args(root)[1:]) {
			indexes = append(indexes, index)
		}
	}
	slices.Reverse(indexes)
	return root, indexes
}

// Term is an index that is known only at run time, and the bytes that each step of it adds.
type Term struct {
	Index  ir.ID
	Stride uint32
}

// Address is a part of a buffer. Its offset is Constant plus the sum of the Terms.
type Address struct {
	Type     *analysis.Type
	Constant uint32
	Terms    []Term
}

// Follow returns where an access chain's indexes lead from the start of a block.
func Follow(m *ir.Module, block *analysis.Type, indexes []ir.ID) Address {
	at := Address{Type: block}
	for _, index := range indexes {
		n, constant := m.ConstBits(index)
		switch {
		case at.Type.Kind == analysis.Struct:
			member := at.Type.Members[n]
			at.Type, at.Constant = member.Type, at.Constant+uint32(member.Offset)
		case constant:
			at.Type, at.Constant = at.Type.Elem, at.Constant+uint32(n)*uint32(at.Type.Stride)
		default:
			at.Type, at.Terms = at.Type.Elem, append(at.Terms, Term{index, uint32(at.Type.Stride)})
		}
	}
	return at
}
