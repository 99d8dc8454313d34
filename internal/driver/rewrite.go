package driver

import (
	"github.com/goshade/goshade/internal/pass/lower"
	"github.com/goshade/goshade/internal/pass/marks"
	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/ir"
)

func (o *Options) rewrites() bool {
	return !o.Lower.Empty() || o.Optimize.Goal != opt.None || o.Optimize.Strip
}

// rewrite lowers and then optimizes. Both trust the module, so one that may be invalid is checked first.
func (c *Compiler) rewrite(m *ir.Module) error {
	if c.sourceCanBeInvalid(m) {
		if err := c.validate(m); err != nil {
			return err
		}
	}
	if err := lower.Run(m, c.options.Lower); err != nil {
		c.list.Errorf(0, "%v", err)
		return ErrRefused
	}
	err := c.optimizer.Run(c.ctx, m, c.options.Optimize)
	if err == nil && m.Locator != nil {
		marks.SpreadNonUniform(m)
	}
	return err
}

// spreadMarks completes what a front end has marked. A decoded module stays as it came, unless it is linked.
func (*Compiler) spreadMarks(m *ir.Module) error {
	if m.Locator != nil {
		marks.Spread(m)
	}
	return nil
}
