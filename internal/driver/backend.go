package driver

import (
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/preprocess"
	"github.com/goshade/goshade/internal/inspect/validate"
	"github.com/goshade/goshade/internal/pass/link"
	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/ir"
)

type backend struct {
	validator validate.Validator
	optimizer opt.Optimizer
	encoder   ir.Encoder
}

// steps is what happens to a module after a front end has made it, in order.
var steps = [...]struct {
	wanted func(*Options) bool
	run    func(*Compiler, *ir.Module) error
}{
	{func(o *Options) bool { return o.Language.CombineSamplers }, (*Compiler).dropSamplers},
	{func(*Options) bool { return true }, (*Compiler).spreadMarks},
	{func(o *Options) bool { return o.Language.Imports }, (*Compiler).link},
	{func(o *Options) bool { return o.NaNClamp }, (*Compiler).clampNaNs},
	{func(o *Options) bool { return o.InvertY }, (*Compiler).invertY},
	{(*Options).rewrites, (*Compiler).rewrite},
	{func(o *Options) bool { return o.Debug }, (*Compiler).embedSource},
	{func(o *Options) bool { return !o.NoValidate }, (*Compiler).validate},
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

func (c *Compiler) validate(module *ir.Module) error {
	err := c.validator.Validate(module, validate.Permissive(link.EnvFor(module, c.options.Language.Target)))
	broken, ok := errors.AsType[*validate.Error](err)
	switch {
	case !ok:
		return err
	case !c.sourceCanBeInvalid(module) && !hasChosenOperands(module, broken.ID):
		return &Fault{"the module is invalid: " + broken.Error()}
	}
	pos := diag.Pos(0)
	if c.files() != nil {
		pos = module.Pos(broken.ID)
	}
	rule, instruction, _ := strings.Cut(broken.Message(), "\n")
	c.list.Errorf(pos, "the result is not valid SPIR-V: %s", rule)
	if instruction != "" {
		c.list.Notef(0, "in %s", strings.TrimSpace(instruction))
	}
	return ErrRefused
}

// sourceCanBeInvalid reports whether the input chose instructions itself, so that no front end vouches for them.
func (c *Compiler) sourceCanBeInvalid(module *ir.Module) bool {
	usesIntrinsics := func(d preprocess.Directive) bool { return d.Enabled.Has(dialect.EXT_spirv_intrinsics) }
	return module.Locator == nil || c.translation.Unvouched || len(c.options.Libraries) > 0 ||
		c.source != nil && slices.ContainsFunc(c.source.Directives, usesIntrinsics)
}

// hasChosenOperands reports whether an instruction is an extension's, made for a call in the source.
// Those have rules on the values of their operands, such as sizes that must agree, which only the validator knows.
func hasChosenOperands(module *ir.Module, id ir.ID) bool {
	const firstExtensionOpcode = 4096
	return module.Op(id) >= firstExtensionOpcode && module.Op(id) != ir.OpPending && module.Pos(id) != 0
}

// Encode appends a module's binary form.
func (c *Compiler) Encode(out []byte, module *ir.Module) ([]byte, error) {
	out, err := c.encoder.Append(out, module)
	return out, c.refuse(err)
}

// EncodePieces is Encode for a binary that need not be in memory all at once.
func (c *Compiler) EncodePieces(module *ir.Module) (iter.Seq[[]byte], error) {
	if err := c.encoder.Begin(module); err != nil {
		return nil, c.refuse(err)
	}
	return c.encoder.Pieces, nil
}

func (c *Compiler) refuse(err error) error {
	if err == nil {
		return nil
	}
	c.list.Errorf(0, "%v", err)
	return ErrRefused
}
