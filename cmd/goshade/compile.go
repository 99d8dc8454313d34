package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/spv/asm"
	"github.com/goshade/goshade/internal/spv/ir"
)

var compileCommand = command{
	name:     "compile",
	operands: "IN...",
	summary:  "Compile GLSL or Go to SPIR-V",
	details:  "The flags are glslc's. One input becomes a.spv unless -o or -c says otherwise. - is standard input.",
	new:      func() action { return new(compileAction) },
}

type compileAction struct {
	batch
	output                       string
	separate, assembly, textOnly bool // -c, -S, -E
	format                       wordFormat
	depfile                      depfileSettings
	showVersion, showLimits      bool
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
		boolFlag("-g", "embed the source and each instruction's line", &o.Debug),
		boolFlag("-fnan-clamp", "make min, max and clamp prefer a number to a NaN", &o.NaNClamp),
		boolFlag("-finvert-y", "negate the y of gl_Position", &o.InvertY),
		boolFlag("--no-validate", "do not validate the result", &o.NoValidate),
		boolFlag("--show-limits", "print the limits that -flimit can set", &a.showLimits),
		boolFlag("--version", "print the version", &a.showVersion),
	}, rewriteFlags(&o.Optimize, &o.Lower), a.batch.flags(), a.depfile.flags())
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
	if a.depfile.only {
		a.source.options.NoWarnings = true
	}
	if a.source.options.Relaxed && !a.preprocessesOnly() {
		return a.batch.run(c, pipelineJobs(a.inputs), a.compileJob)
	}
	return a.batch.run(c, separateJobs(a.inputs), a.compileJob)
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

// checkOutputs refuses to let one result overwrite another, or a source.
func (a *compileAction) checkOutputs() error {
	if a.preprocessesOnly() && a.output == "" {
		return nil
	}
	sources := make(map[string]string, len(a.inputs))
	for _, in := range a.inputs {
		output := a.outputOf(in)
		if other, taken := sources[output]; taken && other != in.path {
			return fmt.Errorf("%s and %s would both be written to %s", other, in.path, output)
		}
		if output == in.path && output != "-" && filepath.Ext(output) != ".spv" {
			return inFile(in.path, errors.New("the output would replace the input"))
		}
		sources[output] = in.path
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

// objectOf names a result as -c does: it keeps a suffix that names a stage, and replaces any other.
func (a *compileAction) objectOf(in input) string {
	name := filepath.Base(in.path)
	if suffix := filepath.Ext(name); suffix == ".glsl" || front.StageOfFile(name) == dialect.NoStage {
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

func (a *compileAction) compileJob(c *console, inputs []input, units []*unit) error {
	if len(inputs) > 1 {
		return a.compilePipeline(c, inputs, units)
	}
	in, u := inputs[0], units[0]
	kind, err := a.start(c, in, u)
	if err != nil {
		return err
	}
	if kind == glslInput && a.preprocessesOnly() {
		return a.preprocess(c, in, u)
	}
	module, err := u.load(c, in.path, kind, &a.source)
	switch {
	case err != nil:
		return err
	case a.depfile.only:
		return a.writeResults(c, in, u)
	case a.textOnly:
		return inFile(in.path, errors.New("-E applies only to GLSL"))
	}
	return a.finish(c, in, u, module)
}

func (a *compileAction) compilePipeline(c *console, inputs []input, units []*unit) error {
	stages, err := a.checkStages(c, inputs, units)
	if err != nil {
		return err
	}
	if err := driver.ShareInterface(stages); err != nil {
		return err
	}
	modules := make([]*ir.Module, len(units))
	for i, u := range units {
		if modules[i], err = u.Emit(); err != nil {
			return err
		}
	}
	for i, u := range units {
		if err := a.finish(c, inputs[i], u, modules[i]); err != nil {
			return compileFailure(inputs[i].path, err)
		}
	}
	return nil
}

func (a *compileAction) preprocess(c *console, in input, u *unit) error {
	source, err := u.Preprocess()
	if err != nil {
		return err
	}
	if !a.depfile.only {
		u.output = source.AppendText(u.output[:0])
	}
	return a.writeResults(c, in, u)
}

func (a *compileAction) finish(c *console, in input, u *unit, module *ir.Module) (err error) {
	if err = u.Finish(module); err != nil {
		return err
	}
	if c.spool == nil && !a.assembly && a.format.style == binaryWords {
		return a.streamResults(c, in, u, module)
	}
	if u.output, err = u.Encode(u.output[:0], module); err != nil {
		return err
	}
	if a.assembly {
		u.output = asm.Text(module, asm.Style{})
	}
	u.output = a.format.apply(u.output)
	return a.writeResults(c, in, u)
}

// streamResults spares a large module the memory for its whole binary.
func (a *compileAction) streamResults(c *console, in input, u *unit, module *ir.Module) error {
	pieces, err := u.EncodePieces(module)
	if err == nil {
		err = a.writeDepfile(c, in, u)
	}
	if err != nil {
		return err
	}
	return c.writePieces(a.outputOf(in), pieces)
}

// writeResults writes the output last, so that a failure leaves it out of date.
func (a *compileAction) writeResults(c *console, in input, u *unit) error {
	if err := a.writeDepfile(c, in, u); err != nil || a.depfile.only {
		return err
	}
	return c.write(a.outputOf(in), u.output)
}

func (a *compileAction) writeDepfile(c *console, in input, u *unit) error {
	d := &a.depfile
	if !d.only && !d.also {
		return nil
	}
	output := a.outputOf(in)
	product := output
	if d.only || output == "-" || output == "a.spv" && a.output == "" {
		product = a.objectOf(in)
	}
	rule, err := d.rule(product, in.path, slices.Concat(u.FilesRead(), u.sources, a.source.libraries))
	if err != nil {
		return err
	}
	return c.write(d.destination(output, product), rule)
}
