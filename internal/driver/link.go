package driver

import (
	"context"
	"fmt"
	"slices"

	"github.com/goshade/goshade/internal/inspect/validate"
	"github.com/goshade/goshade/internal/pass"
	"github.com/goshade/goshade/internal/pass/link"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

// Library is a valid module to link with.
type Library struct {
	Unit *link.Unit
	Read []string // the files that it was made from, if any
}

// LoadLibraries makes the inputs the options' Libraries. One that is source is compiled as a
// library, with the other options. Call it after Complete, and again if a file in the Result changes.
func (o *Options) LoadLibraries(ctx context.Context, inputs ...Input) (all Result, err error) {
	own := *o
	own.Libraries, own.Language, own.Entry = nil, nil, ""
	own.Library, own.Imports = true, true
	own.InvertY, own.Rewrites = false, pass.Rewrites{} // these apply to the linked module
	o.Libraries, o.Imports = nil, o.Imports || len(inputs) > 0
	for _, in := range inputs {
		result, err := new(Compiler).run(ctx, &own, []Input{in}, loadValid)
		all.Reports, all.Read, all.Missed = append(all.Reports, result.Reports...), append(all.Read, result.Read...), append(all.Missed, result.Missed...)
		if err != nil {
			return all, err
		}
		o.Libraries = append(o.Libraries, Library{link.NewUnit(in.Name, result.Modules[0]), result.Read})
	}
	return all, nil
}

// Link joins the inputs into one module, which is the only one in the Result. Source may have
// imports. With Library, the result keeps its exports and may have imports too. It is validated for env.
func (c *Compiler) Link(ctx context.Context, o *Options, env target.Env, inputs ...Input) (Result, error) {
	own := *o
	own.Library, own.Imports = false, true
	var module *ir.Module
	result, err := c.run(ctx, &own, inputs, func(units []*unit) error {
		if err := loadValid(units); err != nil {
			return err
		}
		parts := make([]*link.Unit, len(units))
		for i, u := range units {
			parts[i] = link.NewUnit(u.Name, u.module)
		}
		linked, failures := link.Join(parts, link.Options{Library: o.Library})
		for _, failure := range failures {
			units[slices.Index(parts, failure.Unit)].reportLinkFailure(failure)
		}
		if linked == nil {
			return ErrRefused
		}
		// The inputs are valid, but may not be so together: they may call each other in a circle, say.
		if !o.NoValidate {
			if err := units[0].validator.Validate(linked, validate.Permissive(link.EnvFor(linked, env))); err != nil {
				return units[0].refuse(fmt.Errorf("the modules are not valid together: %w", err))
			}
		}
		module = linked
		return nil
	})
	result.Modules = []*ir.Module{module}
	return result, err
}

// loadValid is Load's work, for modules that must be valid in some environment.
func loadValid(units []*unit) error {
	if err := load(units); err != nil {
		return err
	}
	return each(units, func(u *unit) error {
		if u.form.IsSource() || u.options.NoValidate {
			return nil
		}
		return u.refuse(u.validator.Validate(u.module, validate.Permissive(target.Any)))
	})
}

// link resolves the module's imports from the libraries.
func (u *unit) link() error {
	o := u.options
	if o.Library {
		u.module.Capability(grammar.CapabilityLinkage) // even if it exports nothing
	}
	if len(o.Libraries) == 0 {
		link.NameOverloads(u.module)
		return nil
	}
	parts := []*link.Unit{link.NewUnit(u.Name, u.module)}
	for _, library := range o.Libraries {
		parts = append(parts, library.Unit)
	}
	linked, failures := link.Join(parts, link.Options{Library: o.Library, Dependencies: true})
	for _, failure := range failures {
		if failure.Unit == parts[0] {
			u.reportLinkFailure(failure)
		} else {
			u.reportAt(failure.Where, failure.Text)
		}
	}
	if linked == nil {
		return ErrRefused
	}
	u.module = linked
	return nil
}

// reportLinkFailure reports a failure that is in the unit's own module.
func (u *unit) reportLinkFailure(failure link.Failure) {
	if u.Positions == nil {
		failure.Pos = 0
	}
	u.Messages.Errorf(failure.Pos, "%s", failure.Text)
}
