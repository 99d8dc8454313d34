package compiler

import (
	"github.com/goshade/goshade/internal/ir"
)

type backend struct {
	encoder ir.Encoder
}

// steps is what happens to a module after a front end has made it, in order.
var steps = [...]struct {
	wanted func(*Options) bool
	run    func(*Compiler, *ir.Module) error
}{
	{func(o *Options) bool { return o.NaNClamp }, (*Compiler).clampNaNs},
	{func(o *Options) bool { return o.InvertY }, (*Compiler).invertY},
	{func(o *Options) bool { return o.Debug }, (*Compiler).embedSource},
}

// Finish links, lowers, optimizes and validates a module, as far as the options ask.
func (c *Compiler) Finish(module *ir.Module) error {
	for _, step := range &steps {
		if !step.wanted(c.options) {
			continue
		}
		if err := c.ctx.Err(); err != nil {
			return err
		}
		if err := step.run(c, module); err != nil {
			return err
		}
	}
	return nil
}

// Encode appends a module's binary form.
func (c *Compiler) Encode(out []byte, module *ir.Module) ([]byte, error) {
	out, err := c.encoder.Append(out, module)
	if err != nil {
		c.list.Errorf(0, "%v", err)
		return nil, ErrRefused
	}
	return out, nil
}
