// Package legalize removes from a module what another shading language lacks, so that a printer
// only has to spell things. Each back end lists its passes in its legalize.go, and gives them to Run.
//
// Passes expect what PickEntry and Prune leave: one entry point, no decoration groups, line marks or
// OpCopyMemory, and Intern ready for use. They leave the module valid but for its capabilities and the
// resources in its interface, which no printer needs and features.Declare completes.
package legalize

import (
	"context"

	"github.com/goshade/goshade/internal/spv/ir"
)

// Pass rewrites a module in place. After an error the module is of no use.
type Pass func(*ir.Module) error

// Run runs passes in order, up to the first that fails.
func Run(ctx context.Context, m *ir.Module, passes ...Pass) error {
	for _, pass := range passes {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := pass(m); err != nil {
			return err
		}
	}
	return nil
}

// Always adapts a pass that cannot fail.
func Always(pass func(*ir.Module)) Pass {
	return func(m *ir.Module) error {
		pass(m)
		return nil
	}
}

// If is the pass where the condition holds, and otherwise one that does nothing.
func If(condition bool, pass Pass) Pass {
	if condition {
		return pass
	}
	return func(*ir.Module) error { return nil }
}
