// Package glsl is the GLSL front end: it takes a shader through package preprocess, package syntax
// and package check to a program, and that through package emit to a module.
package glsl

import (
	"context"
	"slices"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/check"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/emit"
	"github.com/goshade/goshade/internal/front/glsl/preprocess"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Steps holds what outlasts a shader: names, the work on headers, and scratch memory. Frontends
// that take turns share one. The zero value is ready.
type Steps struct {
	preprocessor preprocess.Preprocessor
	preOptions   preprocess.Options
	source       *preprocess.Result // of the last shader
	checker      check.Checker
	emitter      emit.Emitter
}

// Frontend is a front.FrontEnd, and holds one shader. It is ready once its Options and Steps are set.
type Frontend struct {
	Options *Options
	*Steps

	unit    *front.Unit
	files   diag.Files
	checked check.Checked
	emitted emit.Output
	stated  []stated // by variable, if the options have Imports
	relaxed bool     // the program has been rewritten for Vulkan
	header  bool     // the source is only a part of a shader
	record  record
}

// Preprocess appends the unit's source to out, with its directives obeyed and its macros expanded.
func (f *Frontend) Preprocess(ctx context.Context, unit *front.Unit, out []byte) []byte {
	if f.preprocess(ctx, unit, f.Options.DefaultStandard); unit.Messages.Errors > 0 {
		return out
	}
	return f.source.AppendText(out)
}

func (f *Frontend) preprocess(ctx context.Context, unit *front.Unit, defaultStandard dialect.Standard) {
	o := f.Options
	f.unit, f.relaxed = unit, false
	f.preOptions = preprocess.Options{
		Rules: o.rules(unit.Options.Target), Stage: unit.Stage, DefaultStage: f.defaultStage(),
		Standard: o.Standard, DefaultStandard: defaultStandard, Includer: unit.Files, Before: f.preOptions.Before[:0],
	}
	f.preOptions.Record = f.record.start(unit)
	if !o.PlainGL {
		f.preOptions.SPIRV = unit.Options.Target.SPIRV
	}
	if len(o.Preamble) > 0 {
		f.preOptions.Before = append(f.preOptions.Before, front.Source{Name: "<command line>", Text: o.Preamble})
	}
	if o.Shadertoy {
		addShadertoy(&f.preOptions, unit.Options.Library)
	}
	f.source = f.preprocessor.Run(ctx, unit.Source, &f.preOptions, &f.files, &unit.Messages)
	unit.Positions = &f.files
}

func (f *Frontend) defaultStage() front.Stage {
	switch named := front.StageOfFile(f.unit.Name); {
	case f.Options.Shadertoy:
		return front.Fragment
	case named != front.NoStage:
		return named
	case f.unit.FallbackStage == front.NoStage && f.unit.Options.Library:
		return front.Fragment // which has the most built-in functions
	}
	return f.unit.FallbackStage
}

// Check implements front.FrontEnd.
func (f *Frontend) Check(ctx context.Context, unit *front.Unit) {
	f.header = false
	if o := f.Options; o.AllowHeaders && !o.Shadertoy && front.StageOfFile(unit.Name) == front.NoStage {
		f.checkIncomplete(ctx, unit)
	} else {
		f.checkVersions(ctx, unit)
	}
}

func (f *Frontend) checkVersions(ctx context.Context, unit *front.Unit) {
	if o := f.Options; o.IsRelaxed() && o.Standard.Version == 0 && o.DefaultStandard.Version == 0 {
		f.checkUnversioned(ctx, unit)
	} else {
		f.checkAs(ctx, unit, f.defaultStandard())
	}
}

func (f *Frontend) checkAs(ctx context.Context, unit *front.Unit, defaultStandard dialect.Standard) {
	if f.preprocess(ctx, unit, defaultStandard); f.source.Stopped {
		return
	}
	if f.source.Dialect.Stage == front.NoStage {
		unit.Messages.Errorf(0, "the shader's stage is unknown; give the file a suffix such as .frag, "+
			"write #pragma shader_stage(fragment) in it, or use -fshader-stage=frag")
		return
	}
	unit.RawInstructions = slices.ContainsFunc(f.source.Directives, func(d preprocess.Directive) bool {
		return d.Enabled.Has(dialect.EXT_spirv_intrinsics)
	})
	o, common := f.Options, unit.Options
	f.checker.Check(ctx, f.source, check.Options{
		Target: common.Target, Library: common.Library, Imports: common.Imports || f.header, AllWarnings: common.AllWarnings,
		AutoLocations: o.AutoLocations, AutoBindings: o.AutoBindings, Limits: o.Limits, KeepUncalled: o.KeepUncalled,
		Header: f.header, Record: f.record.forChecker(unit),
	}, &f.checked, &unit.Messages)
	if common.Imports {
		f.noteStatedNumbers()
	}
}

// Emit implements front.FrontEnd.
func (f *Frontend) Emit(ctx context.Context, unit *front.Unit) *ir.Module {
	if !f.relax() {
		return nil
	}
	o, common := f.Options, unit.Options
	var debug emit.DebugSource
	if common.Debug >= front.DebugInfo {
		debug = emit.DebugSource{Files: unit.Positions, Main: unit.Name, WithText: common.Debug == front.DebugInfoWithSource}
	}
	m := f.emitter.Run(ctx, &f.checked.Program, emit.Options{
		Target: common.Target, Library: common.Library, KeepVariables: common.Debug == front.DebugLines, NameValues: common.NameValues, Debug: debug,
		EntryPoint: o.EntryPoint, AutoBindings: o.AutoBindings, AutoLocations: o.AutoLocations, DiscardTerminates: o.DiscardTerminates,
		PreserveBindings: o.PreserveBindings, BindingBase: f.bindingBase, CombineSamplers: o.CombineSamplers,
		FirstUniformLocation: o.FirstUniformLocation, UniformLocations: o.UniformLocations, KeepUncalled: o.KeepUncalled,
	}, &f.emitted, &unit.Messages)
	if m != nil {
		m.Locator = unit.Positions
	}
	if m != nil && common.Imports {
		unit.Automatic = f.automaticNumbers(m)
	}
	return m
}

// Stage returns the stage of the shader that was checked last.
func (f *Frontend) Stage() front.Stage { return f.checked.Stage }
