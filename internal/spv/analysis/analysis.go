// Package analysis answers the questions that many tools ask of a module: the value of a
// constant, the layout of a type, what a host binds to a variable, which entry points there
// are, what each of them reaches, and the size of its workgroups.
//
// It only reads the module, and does not panic on an invalid one.
package analysis

import (
	"fmt"

	"github.com/goshade/goshade/internal/spv/ir"
)

// Info describes a module's types, constants and variables, for one choice of values for its
// specialization constants. It works each answer out when first asked and then keeps it, so
// it is cheap to make, and not safe for concurrent use until EvaluateAll has run.
//
// The module may gain instructions meanwhile, but their names and decorations are not seen.
type Info struct {
	Module *ir.Module
	Index  *ir.Index

	overrides map[uint32]uint64 // by SpecId
	values    ir.Table[*constant]
	spent     int // slots in large constants so far
	types     ir.Table[*Type]
	matrices  map[matrixKey]*Type
	pointers  []*Type // whose pointees are still to describe
	depth     int     // of the type being described
	err       error
}

// Override sets the specialization constants that have a SpecId.
type Override struct {
	SpecID uint32
	Bits   uint64
}

// New describes a module. Specialization constants without an override have their defaults.
func New(m *ir.Module, overrides ...Override) *Info {
	a := &Info{Module: m, Index: new(ir.Index)}
	a.Refresh()
	if len(overrides) > 0 {
		a.overrides = make(map[uint32]uint64, len(overrides))
		for _, o := range overrides {
			a.overrides[o.SpecID] = o.Bits
		}
	}
	return a
}

// Refresh describes the module as it is now. It costs less than New, as the index keeps its memory.
func (a *Info) Refresh() {
	*a = Info{Module: a.Module, Index: a.Index, overrides: a.overrides}
	a.Index.Build(a.Module)
	a.values.ResetSparse(a.Module)
	a.types.ResetSparse(a.Module)
}

// EvaluateAll works out every type and constant at module scope.
func (a *Info) EvaluateAll() {
	for _, id := range a.Module.Sections[ir.Globals] {
		if ir.IsType(a.Module.Op(id)) {
			a.Type(id)
		} else {
			a.Value(id)
		}
	}
}

// Err returns the first reason why a type or an extent that was asked for is incomplete.
func (a *Info) Err() error { return a.err }

func (a *Info) failf(format string, args ...any) {
	if a.err == nil {
		a.err = fmt.Errorf(format, args...)
	}
}
