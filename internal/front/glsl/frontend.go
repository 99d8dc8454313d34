// Package glsl is the GLSL front end: it takes a preprocessed shader through package syntax
// and package check to a program, and that through package emit to a module.
package glsl

import (
	"context"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/check"
	"github.com/goshade/goshade/internal/front/glsl/emit"
	"github.com/goshade/goshade/internal/front/glsl/preprocess"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

// The kinds of resource, which index Options.BindingBase.
const (
	ResourceSampler       = emit.ResourceSampler
	ResourceTexture       = emit.ResourceTexture
	ResourceImage         = emit.ResourceImage
	ResourceUniformBuffer = emit.ResourceUniformBuffer
	ResourceStorageBuffer = emit.ResourceStorageBuffer
	NumResourceKinds      = emit.NumResourceKinds
)

// Options changes what is accepted and what is emitted. Packages check and emit say how.
type Options struct {
	Target     target.Env
	EntryPoint string

	AutoLocations, AutoBindings, PreserveBindings bool
	CombineSamplers                               bool
	Library, Imports                              bool
	AllWarnings, Debug                            bool

	BindingBase [NumResourceKinds]uint32
	Limits      map[string]int
}

// Frontend compiles one shader after another, and keeps its memory. The zero value is ready to use.
type Frontend struct {
	checker check.Checker
	emitter emit.Emitter
	ctx     context.Context
	options Options
	files   *diag.Files
	list    *diag.List
	relaxed bool // the program has been rewritten for Vulkan
}

// Check adds the shader's faults to the list, and reports whether it has none.
func (f *Frontend) Check(ctx context.Context, source *preprocess.Result, options *Options, list *diag.List) bool {
	f.ctx, f.options, f.files, f.list, f.relaxed = ctx, *options, source.Files, list, false
	return f.checker.Check(ctx, source, check.Options{
		Target: options.Target, AutoLocations: options.AutoLocations, AutoBindings: options.AutoBindings,
		Library: options.Library, Imports: options.Imports, AllWarnings: options.AllWarnings, Limits: options.Limits,
	}, list)
}

// Emit returns the module for the shader that Check has just accepted. It is valid until the
// next Check. If the shader has no form in SPIR-V, Emit adds an error to the list and returns nil.
func (f *Frontend) Emit() *ir.Module {
	if !f.relax() {
		return nil
	}
	o := &f.options
	m := f.emitter.Run(f.ctx, &f.checker.Program, emit.Options{
		Target: o.Target, EntryPoint: o.EntryPoint, Library: o.Library, AutoBindings: o.AutoBindings, AutoLocations: o.AutoLocations,
		Debug: o.Debug, PreserveBindings: o.PreserveBindings, BindingBase: o.BindingBase, CombineSamplers: o.CombineSamplers,
	}, f.list)
	if m != nil {
		m.Locator = f.files
	}
	return m
}
