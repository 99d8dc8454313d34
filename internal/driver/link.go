package driver

import (
	"context"
	"fmt"
	"slices"

	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/inspect/validate"
	"github.com/goshade/goshade/internal/pass"
	"github.com/goshade/goshade/internal/pass/link"
	"github.com/goshade/goshade/internal/spv/analysis"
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
	own.InvertY, own.Rewrites, own.Features = false, pass.Rewrites{}, nil // these apply to the linked module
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

// LinkOptions are those that only Link has.
type LinkOptions struct {
	Env     target.Env // what the result is validated for
	Partial bool       // imports may stay unresolved, though the result is no library
}

// Link joins the inputs into one module, which is the only one in the Result. Source may have
// imports. With Library, the result keeps its exports and may have imports too.
func (c *Compiler) Link(ctx context.Context, o *Options, how LinkOptions, inputs ...Input) (Result, error) {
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
		libraries := slices.DeleteFunc(slices.Clone(parts), func(part *link.Unit) bool { return !part.IsLibrary() })
		slots := units[0].newSlots()
		for _, u := range units {
			slots.MakeRoom(u.module, u.Automatic, libraries)
		}
		linked, failures := link.Join(parts, link.Options{Library: o.Library, Partial: how.Partial, Slots: slots})
		for _, failure := range failures {
			units[slices.Index(parts, failure.Unit)].reportLinkFailure(failure)
		}
		if linked == nil {
			return ErrRefused
		}
		// The inputs are valid, but may not be so together: they may call each other in a circle, say.
		if !o.NoValidate {
			if err := units[0].validator.Validate(linked, validate.Permissive(link.EnvFor(linked, how.Env))); err != nil {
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

func (o *Options) libraryUnits() (units []*link.Unit) {
	for _, library := range o.Libraries {
		units = append(units, library.Unit)
	}
	return units
}

// openAutomatic leaves to the linker the bindings and locations that the front end could not choose alone.
func (u *unit) openAutomatic() error {
	if u.options.Library {
		link.Open(u.module, u.Automatic)
	} else if len(u.options.Libraries) > 0 {
		u.newSlots().MakeRoom(u.module, u.Automatic, u.options.libraryUnits())
	}
	return nil
}

// newSlots returns what numbers open variables as the options would number the unit's own.
func (u *unit) newSlots() *link.Slots {
	stage := front.Fragment // unless flags name a stage, all have the same bases
	if u.form == GLSL {
		stage = u.glsl.Stage()
	}
	return &link.Slots{
		FirstBinding:      func(d analysis.Descriptor, set uint32) uint32 { return u.options.GLSL.FirstBinding(stage, d, set) },
		BindingPerElement: u.options.Target.API == target.OpenGL,
	}
}

// sharedSlots is newSlots, but the stages of a pipeline all get one value, which knows the numbers of each.
func (u *unit) sharedSlots() *link.Slots {
	if u.slots == nil {
		u.slots = u.newSlots()
		for _, stage := range u.pipeline {
			u.slots.Reserve(stage.module)
			stage.slots = u.slots
		}
	}
	return u.slots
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
	parts := append([]*link.Unit{link.NewUnit(u.Name, u.module)}, o.libraryUnits()...)
	linked, failures := link.Join(parts, link.Options{Library: o.Library, Dependencies: true, Slots: u.sharedSlots()})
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
