package driver

import (
	"errors"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/inspect/device"
	"github.com/goshade/goshade/internal/inspect/validate"
	"github.com/goshade/goshade/internal/pass/adjust"
	"github.com/goshade/goshade/internal/pass/link"
	"github.com/goshade/goshade/internal/spv/ir"
)

// step is something that happens to a module once it has been made or read.
type step struct {
	wanted func(*unit) bool
	run    func(*unit) error
}

// steps lists them in order. Each is done to every unit before the next begins.
var steps = [...]step{
	{func(u *unit) bool { return !u.form.IsSource() && u.isRewritten() }, (*unit).validate}, // the passes trust a module
	{func(u *unit) bool { return u.form.IsSource() }, func(u *unit) error { return u.apply(u.spreader.Spread) }},
	{func(u *unit) bool { return len(u.Automatic) > 0 }, (*unit).openAutomatic},
	{func(u *unit) bool { return u.options.Imports }, (*unit).link},
	{func(u *unit) bool { return u.options.NaNClamp }, func(u *unit) error { return u.apply(adjust.ClampNaNs) }},
	{func(u *unit) bool { return u.options.InvertY }, func(u *unit) error { return u.apply(adjust.InvertY) }},
	{func(u *unit) bool { return u.options.HasRewrites() }, (*unit).rewrite},
	{func(u *unit) bool { return u.options.Debug == front.DebugLines && u.Positions != nil }, (*unit).embedSource},
	{func(u *unit) bool { return !u.options.NoValidate }, (*unit).validate},
	{func(u *unit) bool { return u.options.Features != nil }, (*unit).checkFeatures},
}

// finishAll links, lowers, optimizes and validates the units' modules, as far as the options ask.
func finishAll(units []*unit) error {
	for _, step := range &steps {
		if !slices.ContainsFunc(units, step.wanted) {
			continue
		}
		if err := each(units, step.apply); err != nil {
			return err
		}
	}
	return nil
}

func (s step) apply(u *unit) error {
	if err := u.ctx.Err(); err != nil || !s.wanted(u) {
		return err
	}
	return s.run(u)
}

func (u *unit) isRewritten() bool {
	o := u.options
	return o.Imports || o.NaNClamp || o.InvertY || o.HasRewrites() || o.Features != nil
}

func (u *unit) apply(pass func(*ir.Module)) error {
	pass(u.module)
	return nil
}

func (u *unit) rewrite() error {
	if u.RawInstructions || len(u.options.Libraries) > 0 {
		if err := u.validate(); err != nil {
			return err
		}
	}
	return u.refuse(u.options.Rewrite(u.ctx, u.module, &u.optimizer))
}

func (u *unit) embedSource() error {
	adjust.EmbedSource(u.module, u.Positions)
	return nil
}

func (u *unit) validate() error {
	rules := validate.Permissive(link.EnvFor(u.module, u.options.Target))
	rules.MaxIDBound = u.options.MaxIDBound
	err := u.validator.Validate(u.module, rules)
	broken, ok := errors.AsType[*validate.Error](err)
	switch {
	case !ok:
		return u.refuse(err)
	case !u.isToBlame(broken):
		return &Fault{u.Name, "the module is invalid: " + broken.Error()}
	}
	rule, instruction, _ := strings.Cut(broken.Message(), "\n")
	u.Messages.Errorf(u.posOf(broken.ID), "the result is not valid SPIR-V: %s", rule)
	if instruction != "" {
		u.Messages.Notef(0, "in %s", strings.TrimSpace(instruction))
	}
	return ErrRefused
}

// isToBlame reports whether the input, and not goshade, may have made the module invalid.
func (u *unit) isToBlame(broken *validate.Error) bool {
	if !u.form.IsSource() || u.RawInstructions || len(u.options.Libraries) > 0 || broken.IsOverLimit() {
		return true
	}
	// An extension's instructions have rules on their operands' values, such as sizes that must
	// agree, which only the validator knows. One that has a position was made for a call in the source.
	const firstExtensionOpcode = 4096
	op := u.module.Op(broken.ID)
	return op >= firstExtensionOpcode && op != ir.OpPending && u.module.Pos(broken.ID) != 0
}

// posOf returns an instruction's position in the unit's source, or zero.
func (u *unit) posOf(id ir.ID) diag.Pos {
	if u.Positions == nil {
		return 0
	}
	return u.module.Pos(id)
}

func (u *unit) checkFeatures() error {
	for _, need := range u.options.Features.Lacks(u.module, u.options.Target) {
		pos := u.posOf(device.Blame(u.module, need.Cause))
		if len(need.AnyOf) == 0 {
			u.Messages.Errorf(pos, "no Vulkan device takes %s", need.What)
		} else {
			u.Messages.Errorf(pos, "%s needs %s, which is not among the allowed features", need.What, strings.Join(need.AnyOf, " or "))
		}
	}
	return u.outcome()
}
