package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/spv/asm"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

const compileDetails = "The flags are glslc's. One input becomes a.spv unless -o or -c says otherwise. - is standard input."

var compileCommand = command{
	name:     "compile",
	operands: "IN...",
	summary:  "Compile GLSL, WGSL or Go to SPIR-V",
	details:  compileDetails,
	new:      func() action { return new(compileAction) },
}

// glslcCommand is what goshade is under the name glslc.
var glslcCommand = command{
	name:     "glslc",
	operands: "IN...",
	summary:  "Compile GLSL to SPIR-V, with glslc's flags",
	details:  compileDetails,
	release:  "shaderc v2026.3",
	new:      func() action { return new(compileAction) },
}

// debugFlags set how much a module says about its source. The highest level wins.
func debugFlags(level *front.DebugLevel) []flag {
	raise := func(name, help string, to front.DebugLevel) flag {
		return flag{name, "", help, func(string) error { *level = max(*level, to); return nil }}
	}
	return []flag{
		raise("-g", "embed the source and each instruction's line", front.DebugLines),
		raise("-gV", "describe functions, variables, types and lines to a debugger", front.DebugInfo),
		raise("-gVS", "the same, with the source embedded", front.DebugInfoWithSource),
	}
}

type compileAction struct {
	batch
	output                       string
	separate, assembly, textOnly bool // -c, -S, -E
	format                       wordFormat
	depfile                      depfileSettings
	showVersion, showLimits      bool
	// together compiles all the inputs as the stages of one pipeline.
	together bool
	// alsoPrint writes each result's assembly text to standard output.
	alsoPrint bool
	// nameOutput replaces glslc's rule for naming outputs.
	nameOutput func(in input) string
}

func (a *compileAction) flags() []flag {
	o := &a.source.options
	return slices.Concat([]flag{
		outputFlag(&a.output),
		boolFlag("-c", "write each input to NAME.spv in the current folder", &a.separate),
		boolFlag("-S", "write assembly text, to NAME.spvasm", &a.assembly),
		boolFlag("-E", "only preprocess, to standard output", &a.textOnly),
		{"-mfmt=", "FORMAT", "write the words as bin, as c (an initializer list) or as num (numbers and commas)", a.format.set},
		boolFlag("-fnan-clamp", "make min, max and clamp prefer a number to a NaN", &o.NaNClamp),
		boolFlag("-finvert-y", "negate the y of gl_Position", &o.InvertY),
		boolFlag("--no-validate", "do not validate the result", &o.NoValidate),
		idBoundFlag("-fmax-id-bound=", &o.MaxIDBound),
		boolFlag("--show-limits", "print the limits that -flimit can set", &a.showLimits),
		boolFlag("--version", "print the version", &a.showVersion),
	}, debugFlags(&o.Debug), rewriteFlags(&o.Optimize, &o.Lower), a.batch.flags(), a.depfile.flags())
}

func (a *compileAction) run(c *console, _ []string) error {
	c.style = a.style
	if a.showVersion {
		return c.write("-", []byte("goshade "+version()+"\n"))
	}
	if a.showLimits {
		return c.write("-", defaultLimits())
	}
	if err := errors.Join(a.checkModes(), a.checkOutputs(), a.depfile.check(len(a.inputs))); err != nil {
		return err
	}
	if len(a.inputs) == 1 && !a.watch && !a.alsoPrint {
		c.files.endsWith(a.outputsOf(a.inputs[0])...)
	}
	a.source.options.DefaultAssemblyVersion = target.Vulkan10.SPIRV // so that the default target takes it
	if a.depfile.only {
		a.source.options.NoWarnings = true
		return a.batch.run(c, a.pipelineJobs(), a.scanJob)
	}
	if a.textOnly {
		return a.batch.run(c, a.separateJobs(), a.preprocessJob)
	}
	if a.together {
		return a.batch.run(c, []job{{inputs: a.inputs}}, a.compileJob)
	}
	a.compilesAhead = !a.source.options.GLSL.Relaxed
	return a.batch.run(c, a.pipelineJobs(), a.compileJob)
}

func (a *compileAction) preprocessesOnly() bool { return a.textOnly || a.depfile.only }

func (a *compileAction) checkModes() error {
	switch several := len(a.inputs) > 1; {
	case a.format.style != binaryWords && (a.assembly || a.preprocessesOnly()):
		return errors.New("-mfmt applies only to a binary, so not with -S, -E or -M")
	case several && a.output != "":
		return errors.New("-o names one file, but there are several inputs")
	case several && !a.separate && !a.assembly && !a.preprocessesOnly():
		return errors.New("several inputs need -c, which compiles each to a file of its own; goshade link joins modules")
	}
	return nil
}

// checkOutputs refuses to let one result overwrite another.
func (a *compileAction) checkOutputs() error {
	sources := make(map[string]input, len(a.inputs))
	for _, in := range a.inputs {
		output := a.outputOf(in)
		if a.depfile.also && a.depfile.path != "" && !isStandardOutput(output) && sameOutput(a.depfile.path, output) {
			return fmt.Errorf("the result and its depfile would both be written to %s", output)
		}
		if isStandardOutput(output) && a.depfile.also {
			output = a.depfile.destination(output, a.productOf(in))
		}
		if other, taken := sources[output]; taken && other != in && !isStandardOutput(output) {
			return fmt.Errorf("%s and %s would both be written to %s", other.path, in.path, output)
		}
		sources[output] = in
	}
	return nil
}

func (a *compileAction) outputOf(in input) string {
	switch {
	case a.output != "":
		return a.output
	case a.preprocessesOnly():
		return "-"
	case a.nameOutput != nil:
		return a.nameOutput(in)
	case a.separate || a.assembly:
		return a.objectOf(in)
	}
	return "a.spv"
}

// outputsOf is outputOf, and the depfile if there is one.
func (a *compileAction) outputsOf(in input) []string {
	output := a.outputOf(in)
	if !a.depfile.only && !a.depfile.also {
		return []string{output}
	}
	return []string{output, a.depfile.destination(output, a.productOf(in))}
}

// productOf names what the rule in a depfile makes.
func (a *compileAction) productOf(in input) string {
	output := a.outputOf(in)
	if a.depfile.only || isStandardOutput(output) || output == "a.spv" && a.output == "" {
		return a.objectOf(in)
	}
	return output
}

// objectOf names a result as -c does: it keeps a suffix that names a stage, and replaces any other.
func (a *compileAction) objectOf(in input) string {
	name := filepath.Base(in.path)
	if suffix := filepath.Ext(name); suffix == ".glsl" || front.StageOfFile(name) == front.NoStage {
		name = strings.TrimSuffix(name, suffix)
	}
	if name == "" || name == "." {
		name = "a"
	}
	if a.assembly && !a.preprocessesOnly() {
		return name + ".spvasm"
	}
	return name + ".spv"
}

func (a *compileAction) compileJob(c *console, w *workspace, named []input, opened []driver.Input) (driver.Result, error) {
	result, err := c.accept(a.compile(c, w, opened))
	for i := 0; i < len(named) && err == nil; i++ {
		err = a.writeModule(c, w, named[i], result.Modules[i], result.Read)
	}
	return result, err
}

func (a *compileAction) compile(c *console, w *workspace, inputs []driver.Input) (driver.Result, error) {
	switch {
	case len(w.compiled) > 0:
		next := w.compiled[0]
		w.compiled = w.compiled[1:]
		return next.Result, next.Err
	case a.together:
		return w.CompileStages(c.context(), &a.source.options, inputs...)
	}
	return w.Compile(c.context(), &a.source.options, inputs...)
}

func (a *compileAction) scanJob(c *console, w *workspace, named []input, opened []driver.Input) (driver.Result, error) {
	result, err := c.accept(w.Scan(c.context(), &a.source.options, opened...))
	for i := 0; i < len(named) && err == nil; i++ {
		err = a.writeDepfile(c, named[i], result.Read)
	}
	return result, err
}

func (a *compileAction) preprocessJob(c *console, w *workspace, named []input, opened []driver.Input) (driver.Result, error) {
	text, result, err := w.Preprocess(c.context(), &a.source.options, opened[0])
	if _, err = c.accept(result, err); err != nil {
		return result, err
	}
	if err = a.writeDepfile(c, named[0], result.Read); err != nil {
		return result, err
	}
	return result, c.write(a.outputOf(named[0]), text)
}

// writeModule writes the output after its depfile, so that a failure leaves it out of date.
func (a *compileAction) writeModule(c *console, w *workspace, in input, module *ir.Module, sources []string) error {
	if err := w.encoder.Begin(module); err != nil {
		return inFile(in.path, err)
	}
	if err := a.writeDepfile(c, in, sources); err != nil {
		return err
	}
	if a.alsoPrint {
		if err := c.writePieces("-", asm.Pieces(module, asm.Style{})); err != nil {
			return err
		}
	}
	if a.assembly {
		return c.write(a.outputOf(in), asm.Text(module, asm.Style{}))
	}
	if c.spool == nil && a.format.style == binaryWords { // a large module is spared the memory for its whole binary
		return c.writePieces(a.outputOf(in), w.encoder.Pieces)
	}
	w.output = w.encoder.AppendTo(w.output[:0])
	return c.write(a.outputOf(in), a.format.apply(w.output))
}

func (a *compileAction) writeDepfile(c *console, in input, sources []string) error {
	d := &a.depfile
	if !d.only && !d.also {
		return nil
	}
	output := a.outputOf(in)
	if err := c.files.Check(output); err != nil && d.also && !isStandardOutput(output) {
		return fileFailure(output, "write", err) // before its depfile is written
	}
	product := a.productOf(in)
	rule, err := d.rule(product, in.path, slices.Concat(sources, a.source.limitFiles()))
	if err != nil {
		return err
	}
	return c.write(d.destination(output, product), rule)
}
