package driver

import (
	"context"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/spv/ir"
)

// FrontEnd compiles a language other than GLSL. It is passed in, so that programs which compile
// only GLSL do not link it.
type FrontEnd func(context.Context, *Options) Translation

// Translation is what a FrontEnd made.
type Translation struct {
	Module   *ir.Module // nil after an error
	Messages diag.List
	Files    *diag.Files
	Read     []string // the paths of its sources
	// Unvouched is set if the source chose instructions itself, and so can make the module invalid.
	Unvouched bool
}

type frontEndKey struct{}

// WithFrontEnd makes Compile use another front end. That is how package gosource reaches the
// pipeline through package goshade, which exports no way to.
func WithFrontEnd(ctx context.Context, frontEnd FrontEnd) context.Context {
	return context.WithValue(ctx, frontEndKey{}, frontEnd)
}

// Translate takes the place of Check and Emit.
func (c *Compiler) Translate(frontEnd FrontEnd) (*ir.Module, error) {
	c.translation = frontEnd(c.ctx, c.options)
	c.list = c.translation.Messages
	return c.translation.Module, c.outcome()
}

func (c *Compiler) translate() (*ir.Module, error) {
	if frontEnd, given := c.ctx.Value(frontEndKey{}).(FrontEnd); given {
		return c.Translate(frontEnd)
	}
	if err := c.Check(); err != nil {
		return nil, err
	}
	return c.Emit()
}

// files returns what gives meaning to the positions in the module and the messages, or nil.
func (c *Compiler) files() *diag.Files {
	if c.source != nil {
		return c.source.Files
	}
	return c.translation.Files
}
