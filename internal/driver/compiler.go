// Package driver runs the steps from source to a finished module, for the command and the Go API alike.
package driver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/preprocess"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Source is a text and the name that messages give it.
type Source = preprocess.Source

// Input is one shader.
type Input struct {
	Source
	// Stage overrides #pragma shader_stage, then comes the name's suffix, and last FallbackStage.
	Stage, FallbackStage dialect.Stage
}

// ErrRefused says that the input has errors, which Reports describes.
var ErrRefused = errors.New("the shader has errors")

// Fault is a failure of goshade's own.
type Fault struct{ Cause any }

func (f *Fault) Error() string { return fmt.Sprint("internal error: ", f.Cause) }

// Compiler compiles one shader at a time, and keeps its memory from one to the next. What it
// returns is valid until the next Start. The zero value is ready.
//
// The steps are Start, Preprocess, Check, Emit, Finish and Encode. A module from elsewhere
// goes from Start to Finish.
type Compiler struct {
	ctx      context.Context
	options  *Options
	input    Input
	list     diag.List
	includes includes

	preprocessor preprocess.Preprocessor
	preOptions   preprocess.Options
	source       *preprocess.Result // nil for a module from elsewhere
	guess        dialect.Standard   // for a shader that has no #version
	language     Language
	frontend     frontend
	translation  Translation // of a language other than GLSL
	backend
}

// Start begins a compilation. The input's text must not change until the next.
func (c *Compiler) Start(ctx context.Context, input Input, options *Options) {
	c.ctx, c.input, c.options, c.source = ctx, input, options, nil
	c.translation, c.guess = Translation{}, dialect.Standard{}
	c.list.Reset()
	c.includes.reset(input.Source, options)
}

// Compile runs the steps from Preprocess to Finish.
func (c *Compiler) Compile() (*ir.Module, error) {
	if c.options.PlainGL {
		return nil, errors.New("the rules of plain OpenGL are for checking only")
	}
	module, err := c.translate()
	if err != nil {
		return nil, err
	}
	return module, c.Finish(module)
}

// Preprocess is for those who want no more than the tokens.
func (c *Compiler) Preprocess() (*preprocess.Result, error) {
	o := c.options
	c.preOptions = preprocess.Options{
		Rules: o.Rules(), Stage: c.input.Stage, DefaultStage: c.defaultStage(),
		Standard: o.Standard, DefaultStandard: cmp.Or(o.DefaultStandard, c.guess), Before: c.preOptions.Before[:0],
	}
	if !o.PlainGL {
		c.preOptions.SPIRV = o.Language.Target.SPIRV
	}
	if o.Files != nil {
		c.preOptions.Includer = &c.includes
	}
	if len(o.Preamble) > 0 {
		c.preOptions.Before = append(c.preOptions.Before, Source{Name: "<command line>", Text: o.Preamble})
	}
	if o.Shadertoy {
		addShadertoy(&c.preOptions)
	}
	c.source = c.preprocessor.Run(c.ctx, c.input.Source, &c.preOptions, &c.list)
	return c.source, c.outcome()
}

func (c *Compiler) defaultStage() dialect.Stage {
	switch named := front.StageOfFile(c.input.Name); {
	case c.options.Shadertoy:
		return dialect.Fragment
	case named != dialect.NoStage:
		return named
	case c.input.FallbackStage == dialect.NoStage && c.options.Language.Library:
		return dialect.Fragment // which has the most built-in functions
	}
	return c.input.FallbackStage
}

func (c *Compiler) check() error {
	if source, err := c.Preprocess(); source.Stopped {
		return err
	}
	stage := c.source.Dialect.Stage
	if stage == dialect.NoStage {
		c.list.Errorf(0, "the shader's stage is unknown; give the file a suffix such as .frag, "+
			"write #pragma shader_stage(fragment) in it, or use -fshader-stage=frag")
		return ErrRefused
	}
	c.language = c.options.Language
	c.language.BindingBase, c.language.Debug = c.options.BindingBases[stage], c.options.Debug
	c.frontend.Check(c.ctx, c.source, &c.language, &c.list)
	return c.outcome()
}

// Emit makes the module of a shader that has passed Check.
func (c *Compiler) Emit() (*ir.Module, error) {
	module := c.frontend.Emit()
	if err := c.outcome(); err != nil {
		return nil, err
	}
	if module == nil {
		return nil, &Fault{"the front end made no module and gave no reason"}
	}
	module.Locator = c.source.Files
	return module, nil
}

// outcome says whether the compilation can go on.
func (c *Compiler) outcome() error {
	if err := c.ctx.Err(); err != nil {
		return err
	}
	if c.list.Errors > 0 || c.promotesWarnings() && slices.ContainsFunc(c.list.Messages, isWarning) {
		return ErrRefused
	}
	return nil
}

func isWarning(m diag.Message) bool { return m.Severity == diag.Warning }

func (c *Compiler) promotesWarnings() bool {
	return c.options.WarningsAreErrors && !c.options.NoWarnings
}

// Reports returns the messages so far, in the order of the source. They stay valid.
func (c *Compiler) Reports() []diag.Report {
	if len(c.list.Messages) == 0 {
		return nil
	}
	files := cmp.Or(c.files(), new(diag.Files))
	var reports []diag.Report
	for _, report := range files.Reports(c.list.Messages, c.input.Name) {
		if report.Severity == diag.Warning && c.promotesWarnings() {
			report.Severity = diag.Error
		}
		if report.Severity != diag.Warning || !c.options.NoWarnings {
			reports = append(reports, report)
		}
	}
	if last := len(reports) - 1; c.list.Full() {
		reports[last].Notes = append(reports[last].Notes, diag.Report{
			Severity: diag.Note, Location: diag.Location{File: c.input.Name},
			Text: fmt.Sprintf("stopped at the limit of %d errors", diag.MaxErrors),
		})
	}
	return reports
}

// Stage returns the stage of a shader that has been preprocessed.
func (c *Compiler) Stage() dialect.Stage { return c.source.Dialect.Stage }

// Detach returns a copy of the compiler's module that outlives the compilation.
func (c *Compiler) Detach(module *ir.Module) *ir.Module {
	detached := module.Clone()
	detached.Locator = c.files().Clone()
	return detached
}
