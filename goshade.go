// Package goshade compiles GLSL and WGSL to SPIR-V, in the calling process and in pure Go.
//
// Its functions may be called from any number of goroutines at once. They touch no
// file outside [Options.Files], and the same source and options always give the same bytes.
// Package spirv works on the resulting module, and package gosource compiles shaders written in Go.
package goshade

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"sync"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/spirv"
)

// Result is what a compilation found and made.
type Result struct {
	// Module is nil after an error, and from [Check].
	Module *spirv.Module
	// Files are the shader's name and the paths of what it includes, as far as they were read.
	Files []string
	// Diagnostics are the errors and warnings, in the order of the source.
	Diagnostics []Diagnostic
}

// ErrInternal is wrapped by an error, from any package of this module, that is a fault of
// goshade's own. Please report it, with the input.
var ErrInternal = diag.ErrInternal

// Compile makes a validated module from source. The name appears in messages, its suffix gives
// the language (".wgsl") or GLSL's stage (".frag"), and its folder is where includes are first looked for.
// Options may be nil.
//
// If the shader has errors, the error is an [*Error]; if ctx ends first, it is the context's
// cause. The result is never nil, so that a program that reloads shaders knows which files to
// watch even then.
func Compile(ctx context.Context, name string, source []byte, options *Options) (*Result, error) {
	return one(process(ctx, (*driver.Compiler).Compile, options, Source{Name: name, Text: source}))
}

// CompileFS is [Compile] for a file in files, which takes the place of [Options.Files].
func CompileFS(ctx context.Context, files fs.FS, name string, options *Options) (*Result, error) {
	source, err := fs.ReadFile(files, name)
	if err != nil {
		return &Result{Files: []string{name}}, err
	}
	var withFiles Options
	if options != nil {
		withFiles = *options
	}
	withFiles.Files = files
	return Compile(ctx, name, source, &withFiles)
}

// Check is [Compile] for the diagnostics alone.
func Check(ctx context.Context, name string, source []byte, options *Options) (*Result, error) {
	return one(process(ctx, (*driver.Compiler).Check, options, Source{Name: name, Text: source}))
}

// Source is one stage of a pipeline. Its name means what it does for [Compile].
type Source struct {
	Name  string
	Text  []byte
	Stage string // takes the place of [Options.Stage]
}

// Pipeline is what [CompileStages] found and made.
type Pipeline struct {
	// Modules has a module for each source, in their order. It is nil after an error.
	Modules []*spirv.Module
	// Files are the sources' names and the paths of what they include, as far as they were read.
	Files []string
	// Diagnostics are the errors and warnings, source by source.
	Diagnostics []Diagnostic
}

// CompileStages is [Compile] for GLSL shaders that are the stages of one pipeline. It is an error
// if they do not fit together. In the [Relaxed] dialect they also get one uniform block, and
// the same locations and bindings for the same names. The result is never nil.
func CompileStages(ctx context.Context, sources []Source, options *Options) (*Pipeline, error) {
	if len(sources) == 0 {
		return new(Pipeline), errors.New("there are no stages to compile")
	}
	return process(ctx, (*driver.Compiler).CompileStages, options, sources...)
}

func one(p *Pipeline, err error) (*Result, error) {
	result := &Result{Files: p.Files, Diagnostics: p.Diagnostics}
	if len(p.Modules) > 0 {
		result.Module = p.Modules[0]
	}
	return result, err
}

// compiler is the memory that one call hands to the next.
type compiler struct {
	driver.Compiler
	settings driver.Options
}

var compilers = sync.Pool{New: func() any { return new(compiler) }}

// job is a method of driver.Compiler.
type job func(*driver.Compiler, context.Context, *driver.Options, ...driver.Input) (driver.Result, error)

func process(ctx context.Context, do job, options *Options, sources ...Source) (*Pipeline, error) {
	if options == nil {
		options = new(Options)
	}
	inputs, err := options.inputs(sources)
	if err != nil {
		return new(Pipeline), err
	}
	c := compilers.Get().(*compiler)
	defer compilers.Put(c)
	if err := options.fill(&c.settings); err != nil {
		return new(Pipeline), err
	}
	result, err := do(&c.Compiler, ctx, &c.settings, inputs...)
	p := &Pipeline{Files: result.Read, Diagnostics: diagnostics(result.Reports)}
	if fault, ok := errors.AsType[*driver.Fault](err); ok {
		return p, fmt.Errorf("%w in %s: %v", ErrInternal, fault.Input, fault.Cause)
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return p, context.Cause(ctx)
	case errors.Is(err, driver.ErrRefused):
		return p, &Error{p.Diagnostics}
	case err != nil:
		return p, err
	}
	for _, module := range result.Modules {
		if module != nil {
			p.Modules = append(p.Modules, (*spirv.Module)(driver.Detach(module).Handle()))
		}
	}
	return p, nil
}
