// Package wgsl is the front end for the WebGPU Shading Language. Its steps are the packages below it:
//
//	syntax      text to a tree, with each name bound to its declaration
//	check       the language's rules and constant expressions; it fills a program.Program
//	uniformity  barriers and derivatives are in uniform control flow
//	emit        a module
//
// They share types, constant, which evaluates, and builtin, which has the built-in functions as tables.
package wgsl

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/base/fileio"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/wgsl/check"
	"github.com/goshade/goshade/internal/front/wgsl/emit"
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/uniformity"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

// maxSourceBytes is the size of the largest source.
const maxSourceBytes = 16 << 20

// Language is WGSL, for the driver.
type Language struct{}

// Name implements [front.Language].
func (Language) Name() string { return "wgsl" }

// Claims implements [front.Language].
func (Language) Claims(name string, isFolder bool) bool {
	return !isFolder && strings.EqualFold(filepath.Ext(name), ".wgsl")
}

// NewFrontEnd implements [front.Language].
func (Language) NewFrontEnd() front.FrontEnd { return new(FrontEnd) }

// FrontEnd compiles one unit after another. The zero value is ready.
type FrontEnd struct {
	files    diag.Files
	parser   syntax.Parser
	checker  check.Checker
	analyzer uniformity.Analyzer
	emitter  emit.Emitter
	program  *program.Program
}

// Check implements [front.FrontEnd].
func (f *FrontEnd) Check(ctx context.Context, unit *front.Unit) {
	f.files.Reset()
	f.files.TokenLength = syntax.TokenLength
	unit.Positions, f.program = &f.files, nil
	if len(unit.Text) > maxSourceBytes {
		unit.Messages.Errorf(0, "a WGSL source can have at most %d MiB", maxSourceBytes>>20)
		return
	}
	tree := f.parser.Parse(f.files.Add(unit.Name, fileio.DecodeText(unit.Text), 0), &unit.Messages)
	f.program = f.checker.Check(ctx, tree, unit.Options, &unit.Messages)
	if unit.Messages.Errors == 0 && ctx.Err() == nil {
		f.analyzer.Analyze(f.program, &unit.Messages)
	}
}

// Emit implements [front.FrontEnd].
func (f *FrontEnd) Emit(ctx context.Context, unit *front.Unit) *ir.Module {
	if unit.Options.Target.API == target.OpenGL {
		unit.Messages.Errorf(0, "WGSL compiles to SPIR-V for Vulkan; for OpenGL, translate it to GLSL")
		return nil
	}
	return f.emitter.Emit(ctx, f.program, unit)
}
