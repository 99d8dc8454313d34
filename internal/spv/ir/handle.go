package ir

import "github.com/goshade/goshade/internal/spv/grammar"

// Handle hides a module's fields. The public spirv.Module is defined as a Handle, so the
// packages of this project, and no others, can convert between the two:
//
//	inner := (*ir.Handle)(public).Module()
//	public := (*spirv.Module)(inner.Handle())
type Handle struct{ module *Module }

// Handle wraps the module.
func (m *Module) Handle() *Handle { return &Handle{m} }

// Module returns the wrapped module. A nil or zero Handle gives an empty one.
func (h *Handle) Module() *Module {
	if h == nil || h.module == nil {
		return New(grammar.V1_0)
	}
	return h.module
}

// Set makes the handle wrap another module.
func (h *Handle) Set(m *Module) { h.module = m }
