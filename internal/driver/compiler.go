// Package driver takes inputs to modules, for the command and the Go API alike. It chooses each
// input's language, compiles stages together, links libraries, runs the passes that the options
// ask for, and lists every file that it reads.
package driver

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Result is what a call found and made. It is complete even if the call fails.
type Result struct {
	// Modules has one module for each input. They are valid until the Compiler's next call; see Detach.
	Modules []*ir.Module
	// Forms says what each input was.
	Forms []Form
	// Reports are the messages, input by input and in the order of the source.
	Reports []diag.Report
	// Read lists, each once, the files that the result depends on: the inputs, what they include
	// or import, and the libraries with their own sources.
	Read []string
	// Missed lists where files were looked for in vain. A new file there would change the result.
	Missed []string
}

// ErrRefused says that an input has errors, which the Result's Reports describe.
var ErrRefused = errors.New("the shader has errors")

// Fault is a failure of goshade's own: a panic, or an invalid module that it made.
type Fault struct {
	Input string
	Cause any
}

func (f *Fault) Error() string { return fmt.Sprint("internal error: ", f.Cause) }

// Compiler does one job at a time, and keeps its memory from one to the next. The zero value is ready.
//
// Its methods never panic. Their error is ErrRefused, a *Fault, or the context's. The inputs'
// texts must not change while a Result is in use.
type Compiler struct {
	units []*unit
	tools *tools
}

// Load returns a module for each input. Source is compiled; a binary or assembly text is only read,
// so it may be invalid. Of a damaged binary, the part before the damage comes with the error.
func (c *Compiler) Load(ctx context.Context, o *Options, inputs ...Input) (Result, error) {
	return c.run(ctx, o, inputs, load)
}

func load(units []*unit) error {
	if err := emitAll(units); err != nil {
		return err
	}
	return finishAll(slices.DeleteFunc(slices.Clone(units), func(u *unit) bool { return !u.form.IsSource() }))
}

// Compile is Load, but it links, rewrites and validates binaries and assembly text too.
func (c *Compiler) Compile(ctx context.Context, o *Options, inputs ...Input) (Result, error) {
	return c.run(ctx, o, inputs, compile)
}

func compile(units []*unit) error {
	if err := emitAll(units); err != nil {
		return err
	}
	return finishAll(units)
}

// CompileStages is Compile for the stages of one pipeline, which must fit together.
func (c *Compiler) CompileStages(ctx context.Context, o *Options, inputs ...Input) (Result, error) {
	return c.run(ctx, o, inputs, func(units []*unit) error {
		if o.GLSL.PlainGL {
			return errPlainGL
		}
		if err := checkStages(units); err != nil {
			return err
		}
		return compileChecked(units)
	})
}

// Check reports the errors in each source, and makes no module.
func (c *Compiler) Check(ctx context.Context, o *Options, inputs ...Input) (Result, error) {
	return c.run(ctx, o, inputs, func(units []*unit) error {
		if err := each(units, (*unit).check); err != nil {
			return err
		}
		return checkFeatures(units)
	})
}

// CheckStages is Check, and also reports what keeps the inputs from being the stages of one pipeline.
func (c *Compiler) CheckStages(ctx context.Context, o *Options, inputs ...Input) (Result, error) {
	return c.run(ctx, o, inputs, func(units []*unit) error {
		if err := checkStages(units); err != nil {
			return err
		}
		return checkFeatures(units)
	})
}

// checkFeatures compiles checked units if the options limit their features, which only a module shows.
func checkFeatures(units []*unit) error {
	if o := units[0].options; o.Features == nil || o.GLSL.PlainGL {
		return nil
	}
	err := compileChecked(units)
	for _, u := range units {
		u.module = nil
	}
	return err
}

func compileChecked(units []*unit) error {
	if err := each(units, (*unit).emit); err != nil {
		return err
	}
	return finishAll(units)
}

// Preprocess returns a GLSL input with its directives obeyed and its macros expanded.
func (c *Compiler) Preprocess(ctx context.Context, o *Options, input Input) (text []byte, result Result, err error) {
	result, err = c.run(ctx, o, []Input{input}, func(units []*unit) error {
		u := units[0]
		if u.form != GLSL {
			return u.refuse(errors.New("only GLSL can be preprocessed"))
		}
		text = u.glsl.Preprocess(ctx, &u.Unit, nil)
		return u.outcome()
	})
	return text, result, err
}

// Scan finds the files that the inputs depend on, with as little work as their languages allow.
func (c *Compiler) Scan(ctx context.Context, o *Options, inputs ...Input) (Result, error) {
	return c.run(ctx, o, inputs, func(units []*unit) error {
		return each(units, func(u *unit) error {
			switch u.form {
			case GLSL:
				u.glsl.Preprocess(ctx, &u.Unit, nil)
				return u.outcome()
			case OtherSource:
				return u.check()
			}
			return nil
		})
	})
}

// Outcome is what Compile returns.
type Outcome struct {
	Result
	Err error
}

// CompileEach is Compile for inputs that have nothing to do with each other, and appends an outcome for
// each. It takes all of them through one step before the next, so that the step's code stays in the
// processor's cache. For a few small shaders at a time, that saves up to a tenth, by the processor.
//
// After a fault it appends nothing. Compiling the inputs one by one then shows which is the cause.
func (c *Compiler) CompileEach(ctx context.Context, o *Options, outcomes []Outcome, inputs ...Input) []Outcome {
	units := c.start(ctx, o, inputs)
	for _, u := range units {
		u.independent = true
	}
	if c.work(units, compile) != nil {
		return outcomes
	}
	for i, u := range units {
		outcomes = append(outcomes, Outcome{gather(units[i : i+1]), u.failure})
	}
	return outcomes
}

// run reads the inputs, does the work, and gathers the result.
func (c *Compiler) run(ctx context.Context, o *Options, inputs []Input, work func([]*unit) error) (Result, error) {
	units := c.start(ctx, o, inputs)
	err := c.work(units, work)
	return gather(units), err
}

func (c *Compiler) start(ctx context.Context, o *Options, inputs []Input) []*unit {
	if c.tools == nil {
		c.tools = new(tools)
	}
	for len(c.units) < len(inputs) {
		c.units = append(c.units, newUnit(c.tools))
	}
	for i, in := range inputs {
		c.units[i].reset(ctx, o, in)
	}
	return c.units[:len(inputs)]
}

func (c *Compiler) work(units []*unit, work func([]*unit) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			*c, err = Compiler{}, &Fault{units[0].Name, cause} // its memory may be in any state
			for _, u := range units {
				u.module, u.reported = nil, nil
			}
		}
	}()
	if err = each(units, (*unit).read); err == nil {
		err = work(units)
	}
	for _, u := range units {
		u.resolveMessages()
	}
	return err
}

func gather(units []*unit) (result Result) {
	result.Read = filesRead(units)
	for _, u := range units {
		result.Modules, result.Reports = append(result.Modules, u.module), append(result.Reports, u.reported...)
		result.Forms, result.Missed = append(result.Forms, u.form), append(result.Missed, u.files.missed...)
	}
	return result
}

// each does a step for every unit, so that all their errors are found in one run. An independent
// unit keeps its error to itself, and takes no further step.
func each(units []*unit, step func(*unit) error) (refused error) {
	for _, u := range units {
		if u.failure != nil {
			continue
		}
		switch err := step(u); {
		case err == nil:
		case u.independent:
			u.failure = err
		case errors.Is(err, ErrRefused):
			refused = err
		default:
			return err
		}
	}
	return refused
}

// Detach returns a copy of a Result's module that outlives the Compiler's next call.
func Detach(module *ir.Module) *ir.Module {
	detached := module.Clone()
	if files, ok := module.Locator.(*diag.Files); ok {
		detached.Locator = files.Clone()
	}
	return detached
}
