// Package goshade compiles GLSL to SPIR-V, in the calling process and in pure Go.
//
// [Compile] and [Check] may be called from any number of goroutines at once. They touch no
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

// Compile makes a validated module from GLSL. The name appears in messages, its suffix (as
// in "lit.frag") gives the stage, and its folder is where includes are first looked for.
// Options may be nil.
//
// If the shader has errors, the error is an [*Error]; if ctx ends first, it is the context's
// cause. The result is never nil, so that a program that reloads shaders knows which files to
// watch even then.
func Compile(ctx context.Context, name string, source []byte, options *Options) (*Result, error) {
	return process(ctx, name, source, options, func(c *driver.Compiler, result *Result) error {
		module, err := c.Compile()
		if err == nil {
			result.Module = (*spirv.Module)(c.Detach(module).Handle())
		}
		return err
	})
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
	return process(ctx, name, source, options, func(c *driver.Compiler, _ *Result) error { return c.Check() })
}

var compilers = sync.Pool{New: func() any { return new(driver.Compiler) }}

func process(ctx context.Context, name string, source []byte, options *Options, work func(*driver.Compiler, *Result) error) (result *Result, err error) {
	result = new(Result)
	input, settings, err := options.translate(driver.Source{Name: name, Text: source})
	if err != nil {
		return result, err
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w in %s: %v", ErrInternal, name, cause)
		}
	}()
	c := compilers.Get().(*driver.Compiler)
	c.Start(ctx, input, settings)
	err = work(c, result)
	result.Files, result.Diagnostics = c.FilesRead(), diagnostics(c.Reports())
	compilers.Put(c) // not after a panic, which may leave it in any state

	if fault, ok := errors.AsType[*driver.Fault](err); ok {
		return result, fmt.Errorf("%w in %s: %v", ErrInternal, name, fault.Cause)
	}
	if err != nil && ctx.Err() != nil {
		return result, context.Cause(ctx)
	}
	if errors.Is(err, driver.ErrRefused) {
		return result, &Error{result.Diagnostics}
	}
	return result, err
}
