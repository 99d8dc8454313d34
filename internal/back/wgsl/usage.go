package wgsl

import (
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// usage is what the functions do with the global variables, on which their declarations depend.
type usage struct {
	of       []use  // by variable
	compared []bool // by variable: it takes part in a depth comparison
	atomic   map[legalize.Declaration]bool

	branches, discards          bool
	writesBuffers, writesImages bool
}

type use uint8

const (
	used use = 1 << iota
	usedOutsideEntry
	read // of an image
	written
)

func findUsage(m *ir.Module, entry ir.ID) usage {
	u := usage{of: make([]use, m.Len()), compared: analysis.DepthCompared(m, m.Functions)}
	u.atomic, _ = legalize.AtomicDeclarations(m)
	for _, f := range m.Functions {
		mark := used
		if f.ID != entry {
			mark |= usedOutsideEntry
		}
		for _, block := range f.Blocks {
			for _, id := range block.Insts {
				for _, operand := range m.Refs(id) {
					u.of[operand] |= mark
				}
				u.note(m, id)
			}
		}
	}
	return u
}

func (u *usage) note(m *ir.Module, id ir.ID) {
	switch op := m.Op(id); {
	case op == grammar.OpBranchConditional || op == grammar.OpSwitch:
		u.branches = true
	case legalize.IsDiscard(op) || op == grammar.OpDemoteToHelperInvocation:
		u.discards = true
	case op == grammar.OpImageRead:
		u.of[legalize.HandleRoot(m, m.Arg(id, 0))] |= read
	case op == grammar.OpImageWrite:
		u.of[legalize.HandleRoot(m, m.Arg(id, 0))] |= written
		u.writesImages = true
	case op == grammar.OpStore || op.Info().Class == grammar.ClassAtomic:
		if legalize.IsBufferClass(m.StorageClass(m.Type(m.Arg(id, 0)))) {
			u.of[legalize.HandleRoot(m, m.Arg(id, 0))] |= written
			u.writesBuffers = true
		}
	}
}
