package msl

import (
	"context"

	"github.com/goshade/goshade/internal/back/slots"
	"github.com/goshade/goshade/internal/back/stage"
	"github.com/goshade/goshade/internal/back/translation"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// lacking names the polyfills of the instructions that Metal has no function for.
var lacking = [...]string{
	"inverse", "outerProduct", "mod", "smod", "modf", "frexp", "radians", "degrees", "quantizeToF16", "integerDot",
	"scalarLength", "scalarDistance", "scalarNormalize", "scalarFaceforward", "scalarReflect", "scalarRefract",
	"uaddCarry", "usubBorrow", "umulExtended", "imulExtended", "integerFunctions2",
}

func legalizeModule(ctx context.Context, m *ir.Module, options *translation.Options) (*stage.Stage, error) {
	s, err := stage.New(m, options, slots.Rules{
		Class:         argumentClass,
		Range:         func(class string) (first, end uint32) { return 0, uint32(tableSize(class)) },
		PushConstants: firstExtraBuffer - 1,
	}, false)
	if err != nil {
		return nil, err
	}
	return s, legalize.Run(ctx, m,
		s.Simplify(ctx, legalize.MergeEnds),
		func(m *ir.Module) error { return legalize.Polyfill(m, lacking[:]...) },
		checkAddresses,
		s.With(declareAsWords),
		s.With(splitAccess),
		s.Describe,
	)
}

// declareAsWords turns into words each buffer whose members lie closer than any struct's can.
func declareAsWords(info *stage.Memory) error {
	m := info.Module
	var l layouts
	var raw []ir.ID
	for _, id := range m.Sections[ir.Globals] {
		if m.Op(id) == grammar.OpVariable && legalize.IsBufferClass(m.StorageClass(m.Type(id))) && l.behind(info, m.Type(id)).overlaps {
			raw = append(raw, id)
		}
	}
	return legalize.BuffersToWords(m, raw)
}

// splitAccess leaves the loads and stores of what is stored as a value of Metal's, or converts to one.
func splitAccess(info *stage.Memory) error {
	m := info.Module
	var l layouts
	return legalize.SplitBufferAccess(m, info.Info, func(root ir.ID, indexes []ir.ID, t *analysis.Type) bool {
		s, isRow := l.follow(info, root, indexes)
		if t.Kind == analysis.Vector {
			return !isRow && (!s.packed || !isVolatile(info, root))
		}
		if isVolatile(info, root) || s.holes && info.IsStorage(m.Type(root)) { // a copy would write the holes too
			return false
		}
		return s.natural || t.Kind == analysis.Matrix && s.element == nil
	})
}

// isVolatile reports whether a buffer's accesses must reach memory. Metal's structs, matrices and packed vectors cannot be volatile.
func isVolatile(info *stage.Memory, root ir.ID) bool {
	return info.IsStorage(info.Module.Type(root)) && info.IsCoherent(root)
}

// checkAddresses refuses an access chain through a buffer reference that is kept as a value, since chains are written as places.
func checkAddresses(m *ir.Module) error {
	if grammar.AddressingModel(m.Arg(m.Sections[ir.MemoryModel][0], 0)) == grammar.AddressingModelLogical {
		return nil
	}
	for id := range m.All() {
		op := m.Op(id)
		takesPlace := op == grammar.OpLoad || op == grammar.OpStore || op == grammar.OpConvertPtrToU || op == grammar.OpBitcast ||
			ir.IsChain(op) || legalize.IsAtomic(op) || ir.SectionOf(op) != ir.Globals
		for i, operand := range m.Refs(id) {
			if ir.IsChain(m.Op(operand)) && isAddress(m, m.Type(operand)) && (i > 0 || !takesPlace) {
				return legalize.Refuse(m, id, "a reference to a part of a buffer, kept as a value", "")
			}
		}
	}
	return nil
}

func isAddress(m *ir.Module, typ ir.ID) bool {
	return m.Op(typ) == grammar.OpTypePointer && m.StorageClass(typ) == grammar.StorageClassPhysicalStorageBuffer
}
