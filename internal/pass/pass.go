// Package pass runs the passes that rewrite a whole module, in their one right order. The passes
// themselves are in the folders below, each a function from a module to a module.
package pass

import (
	"context"

	"github.com/goshade/goshade/internal/pass/marks"
	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Rewrites says what to do to a module.
type Rewrites struct {
	Lower    Lowerings
	Optimize opt.Options
}

// HasRewrites reports whether there is anything to do.
func (r *Rewrites) HasRewrites() bool { return !r.Lower.Empty() || r.Optimize.Rewrites() }

// Rewrite lowers a valid module and then optimizes it. Last it settles NonUniform and the capabilities
// for that, since either step may make new accesses. After an error the module is of no use.
func (r *Rewrites) Rewrite(ctx context.Context, m *ir.Module, optimizer *opt.Optimizer) error {
	if err := r.Lower.run(m); err != nil {
		return err
	}
	if err := optimizer.Run(ctx, m, r.Optimize); err != nil {
		return err
	}
	if !r.Lower.Empty() || r.Optimize.Goal != opt.None || r.Optimize.Only != 0 {
		marks.SpreadNonUniform(m)
	}
	return nil
}
