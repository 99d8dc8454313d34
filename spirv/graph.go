package spirv

import "github.com/goshade/goshade/internal/inspect/graph"

// GraphOptions controls [Module.Graph].
type GraphOptions struct {
	// Function is an entry point's name, a function's debug name, or an id such as "%12".
	// Empty means the first entry point, or else the first function.
	Function string
}

// Graph draws a function's blocks and data flow in Graphviz's DOT language.
func (m *Module) Graph(options *GraphOptions) (string, error) {
	options = orZero(options)
	return graph.DOT(m.ir(), options.Function)
}
