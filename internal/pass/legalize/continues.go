package legalize

import (
	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/ir"
)

// ForwardContinues leaves no continue inside a switch, which FXC refuses. Each sets a flag and breaks, and
// a test of the flag after the switch continues.
func ForwardContinues(m *ir.Module) {
	var e *editor
	r := flow.Rewriter{SwitchStopsContinue: true}
	for _, f := range m.Functions {
		if hasSwitch(m, f) {
			if e == nil {
				e = edit(m)
				r.Copied = e.copyDecorations
			}
			r.Legalize(m, f)
		}
	}
	if e != nil {
		e.finish()
	}
}
