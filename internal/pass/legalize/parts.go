package legalize

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// part returns one part of a composite, without an instruction where the composite names it.
func (e *editor) part(composite ir.ID, i int) ir.ID {
	composite = e.Resolve(composite)
	op := e.Op(composite)
	if (op == grammar.OpCompositeConstruct || op == grammar.OpConstantComposite) && len(e.Args(composite)) == e.PartCount(e.Type(composite)) {
		return e.Arg(composite, i)
	}
	return e.Extract(composite, i)
}

// component returns a component of a vector, and a scalar itself.
func (e *editor) component(value ir.ID, i int) ir.ID {
	if e.Components(e.Type(value)) == 1 {
		return value
	}
	return e.part(value, i)
}

// collect returns the values that a function gives for the numbers below count, in order.
func collect(count int, value func(i int) ir.ID) []ir.ID {
	values := make([]ir.ID, count)
	for i := range values {
		values[i] = value(i)
	}
	return values
}

// splatBits returns the number that a constant of up to 32 bits has in every component.
func splatBits(m *ir.Module, id ir.ID) (value uint32, ok bool) {
	if parts := m.Args(id); m.Op(id) == grammar.OpConstantComposite && slices.Min(parts) == slices.Max(parts) {
		id = parts[0]
	}
	known, ok := m.ConstBits(id)
	return uint32(known), ok
}
