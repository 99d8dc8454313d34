package ir

// ArrangeFunctions replaces the module's functions with those that order lists in the manner
// of a binary, from each OpFunction to its OpFunctionEnd. What stands in no block becomes Strays.
func (m *Module) ArrangeFunctions(order []ID) {
	m.Functions, m.Strays = nil, nil
	(&decoder{Module: m}).arrangeFunctions(order)
}
