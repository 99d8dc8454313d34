package emit

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// The emitter decorates only the values that the source marks as nonuniformEXT or precise.
// Package marks spreads the decorations from there.

func (e *Emitter) markNonUniform(value ir.ID) ir.ID {
	if e.isConstant(value) {
		return value
	}
	if op := e.Op(value); op != grammar.OpLoad && op != grammar.OpSampledImage || int(value) != e.Len()-1 {
		value = e.Emit(grammar.OpCopyObject, e.Type(value), value) // so that other uses of it stay uniform
	}
	e.nonUniform = append(e.nonUniform, value)
	return value
}

func (e *Emitter) markPrecise(value ir.ID) {
	if !e.isConstant(value) {
		e.precise = append(e.precise, value)
	}
}

func (e *Emitter) decorateMarked(values []ir.ID, decoration grammar.Decoration) {
	slices.Sort(values)
	for _, id := range slices.Compact(values) {
		e.Decorate(id, decoration)
	}
}
