// Package gosource compiles shaders that are written in Go to SPIR-V. Package gpu describes them.
//
// It is apart from package goshade so that programs which compile only GLSL do not link go/types.
// Its functions may be called from any number of goroutines at once.
package gosource

import (
	"cmp"
	"context"
	"slices"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/golang"
	"github.com/goshade/goshade/spirv"
)

// Options controls a compilation. The zero value compiles every entry point for Vulkan 1.0.
type Options struct {
	// Entry names the only entry point to compile. Like any lone one, it is then called "main".
	Entry string
	// TargetEnv is "vulkan1.0" to "vulkan1.4".
	TargetEnv string
	// TargetSPIRV replaces the newest version that TargetEnv takes.
	TargetSPIRV spirv.Version
	// Optimize says what to optimize for.
	Optimize goshade.Optimization
	// Features limits the optional features of Vulkan, as [goshade.Options.Features] does.
	Features []string
	// Libraries supply the functions that have no body, or the directive //gpu:import.
	Libraries []*spirv.Library

	Library bool // export the exported functions, in place of compiling entry points
	Debug   bool // give each instruction's line

	// DebugInfo describes functions, variables and types to a debugger, and takes the place of Debug.
	DebugInfo goshade.DebugInfo
}

// Compile makes a validated module from one Go file. The name appears in messages. Options may be nil.
//
// A file that imports only gpu, math, math/bits and iter needs nothing else. Any other import is
// resolved by running the go command in the name's folder.
//
// If the shader has errors, the error is a [*goshade.Error]. The result is never nil.
func Compile(ctx context.Context, name string, source []byte, options *Options) (*goshade.Result, error) {
	return goshade.Compile(ctx, name, source, options.common(golang.Language{}))
}

// CompilePackage is [Compile] for the files that "go build" would compile in a folder.
func CompilePackage(ctx context.Context, dir string, options *Options) (*goshade.Result, error) {
	files, err := golang.ReadPackage(ctx, dir)
	if err != nil {
		return new(goshade.Result), cmp.Or(context.Cause(ctx), err)
	}
	result, err := goshade.Compile(ctx, dir, nil, options.common(golang.Language{Package: files}))
	result.Files = slices.DeleteFunc(result.Files, func(path string) bool { return path == dir })
	return result, err
}

// Language returns Go as a value for [goshade.Options.Language], for a program that compiles
// all its shaders through package goshade.
func Language() *goshade.Language { return (*goshade.Language)(front.NewHandle(golang.Language{})) }

func (o *Options) common(language golang.Language) *goshade.Options {
	if o == nil {
		o = new(Options)
	}
	return &goshade.Options{
		Language: (*goshade.Language)(front.NewHandle(language)), Entry: o.Entry,
		TargetEnv: o.TargetEnv, TargetSPIRV: o.TargetSPIRV, Optimize: o.Optimize, Features: o.Features,
		Libraries: o.Libraries, Library: o.Library, Debug: o.Debug, DebugInfo: o.DebugInfo,
	}
}
