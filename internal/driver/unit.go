package driver

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/base/fileio"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl"
	"github.com/goshade/goshade/internal/inspect/validate"
	"github.com/goshade/goshade/internal/pass/link"
	"github.com/goshade/goshade/internal/pass/marks"
	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/asm"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

// unit is one input on its way to a module.
type unit struct {
	front.Unit
	ctx     context.Context
	options *Options
	origin  Origin
	form    Form
	files   files

	frontEnd front.FrontEnd
	pipeline []*unit // the stages that it was matched with, itself included; nil if it stands alone
	slots    *link.Slots
	module   *ir.Module
	reported []diag.Report // the messages that have no position, and in the end all

	independent bool  // of the other units in its call
	failure     error // of an independent unit

	// These keep their memory from one input to the next.
	glsl glsl.Frontend
	kept [len(builtIn)]front.FrontEnd
	*tools
}

// tools keep their memory too, but hold nothing of a unit's between its steps, so all units share them.
type tools struct {
	glslSteps glsl.Steps
	validator validate.Validator
	spreader  marks.Spreader
	optimizer opt.Optimizer
}

func newUnit(shared *tools) *unit {
	return &unit{tools: shared, glsl: glsl.Frontend{Steps: &shared.glslSteps}}
}

func (u *unit) reset(ctx context.Context, o *Options, in Input) {
	u.Messages.Reset()
	u.files.reset(o)
	u.Unit = front.Unit{Input: in.Input, Options: &o.Options, Files: &u.files, Messages: u.Messages}
	u.ctx, u.options, u.origin, u.glsl.Options = ctx, o, in.Origin, &o.GLSL
	u.frontEnd, u.pipeline, u.slots, u.module, u.reported = nil, nil, nil, nil, nil
	u.independent, u.failure = false, nil
}

// read gets the input's contents, and finds out what they are.
func (u *unit) read() (err error) {
	if u.origin == InFiles {
		u.Text, err = u.files.readFile(u.Name)
		u.IsFolder = errors.Is(err, fileio.ErrFolder)
	}
	in := Input{Input: u.Input}
	if u.form = u.options.FormOf(&in); err != nil && (!u.IsFolder || u.form != OtherSource) {
		u.files.missed = append(u.files.missed, u.Name)
		return u.refuse(fmt.Errorf("cannot read the file: %w", fileio.Cause(err)))
	}
	if u.origin != InStream && !u.IsFolder {
		u.files.remember(u.Source)
	}
	if err := fileio.CheckText(u.Text); err != nil && u.form != Binary {
		return u.refuse(err)
	}
	switch {
	case u.form == OtherSource:
		u.frontEnd = u.frontEndFor(u.options.languageOf(&in))
	case u.form == GLSL && filepath.Ext(u.Name) == ".hlsl":
		return u.refuse(ErrHLSL)
	case u.form == GLSL:
		u.frontEnd = &u.glsl
	}
	return nil
}

// frontEndFor keeps the front ends of the built-in languages, and so their memory, for later inputs.
func (u *unit) frontEndFor(language front.Language) front.FrontEnd {
	at := slices.Index(builtIn[:], language)
	if at < 0 {
		return language.NewFrontEnd()
	}
	if u.kept[at] == nil {
		u.kept[at] = language.NewFrontEnd()
	}
	return u.kept[at]
}

func (u *unit) check() error {
	switch {
	case !u.form.IsSource():
		return u.refuse(errors.New("this is a module, not source; goshade validate checks modules"))
	case u.options.Target.API == target.OpenCL:
		return u.refuse(errors.New("shaders cannot be compiled for OpenCL"))
	}
	u.frontEnd.Check(u.ctx, &u.Unit)
	return u.outcome()
}

// emit makes the module of a source that has passed check.
func (u *unit) emit() error {
	if !u.form.IsSource() {
		return nil
	}
	module := u.frontEnd.Emit(u.ctx, &u.Unit)
	if err := u.outcome(); err != nil {
		return err
	}
	if module == nil {
		return &Fault{u.Name, "the front end made no module and gave no reason"}
	}
	if u.module = module; u.Positions != nil {
		module.Locator = u.Positions
	}
	return nil
}

// decode reads a binary or assembly text.
func (u *unit) decode() (err error) {
	data := u.Text
	if u.form == Assembly {
		// Numeric ids are kept, so that messages about the module use the text's numbers.
		data, err = asm.Assemble(data, asm.Options{Version: u.options.AssemblyVersion, DefaultVersion: u.options.DefaultAssemblyVersion, PreserveIDs: true})
		if syntax, ok := errors.AsType[*asm.Error](err); ok {
			u.reportAt(diag.Location{File: u.Name, Line: syntax.Line, Column: syntax.Column}, syntax.Reason)
			return ErrRefused
		}
	}
	if err == nil {
		u.module, err = ir.Decode(data)
	}
	return u.refuse(err)
}
