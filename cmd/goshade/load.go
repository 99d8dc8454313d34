package main

import (
	"errors"

	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/inspect/validate"
	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

// input is a file on the command line.
type input struct {
	path  string
	stage front.Stage // from the -fshader-stage before it
}

// named returns an input for the driver to read. The fallback is the last stage on the command line.
func (in input) named(fallback front.Stage) driver.Input {
	named := driver.File(displayName(in.path))
	named.Stage, named.FallbackStage = in.stage, fallback
	return named
}

// open is named, but it supplies the contents of standard input and of a file that was read ahead.
func (c *console) open(in input, fallback front.Stage) (opened driver.Input, err error) {
	opened = in.named(fallback)
	if in.path == "-" {
		opened.Origin = driver.InStream
		opened.Text, err = c.read(in.path)
	} else if text, found := c.spool.input(in.path); found {
		opened.Origin, opened.Text = driver.InMemory, text
	}
	return opened, err
}

// openAll opens paths that all have the stage that the settings name, if any.
func (c *console) openAll(paths []string, s *sourceSettings) ([]driver.Input, error) {
	inputs := make([]driver.Input, len(paths))
	for i, path := range paths {
		var err error
		if inputs[i], err = c.open(input{path, s.stage}, s.stage); err != nil {
			return nil, err
		}
	}
	return inputs, nil
}

// accept takes what the driver returned: it prints the messages, protects the files that were read
// from being overwritten, and turns the error into the command's terms.
func (c *console) accept(result driver.Result, err error) (driver.Result, error) {
	c.printReports(result.Reports...)
	for _, path := range result.Read {
		c.files.Protect(path)
	}
	if fault, ok := errors.AsType[*driver.Fault](err); ok {
		err = inFile(fault.Input, &crash{fault.Cause})
	} else if errors.Is(err, driver.ErrRefused) {
		err = errReported
	}
	return result, err
}

// load reads each path as a binary or as assembly text, neither of which it validates, or compiles it as source.
func (c *console) load(paths []string, s *sourceSettings) (driver.Result, error) {
	if err := s.resolve(c); err != nil {
		return driver.Result{}, err
	}
	inputs, err := c.openAll(paths, s)
	if err != nil {
		return driver.Result{}, err
	}
	return c.accept(new(driver.Compiler).Load(c.context(), &s.options, inputs...))
}

// loadModule is load for one path. With an error may come the part of a binary before the damage.
func (c *console) loadModule(path string, s *sourceSettings) (*ir.Module, error) {
	result, err := c.load([]string{path}, s)
	if result.Modules == nil || err != nil && result.Forms[0].IsSource() {
		return nil, err
	}
	return result.Modules[0], err
}

// loadValidModules is load for modules that must be valid in some environment. -O and --lower apply to all, as to source.
func (c *console) loadValidModules(paths []string, s *sourceSettings) ([]*ir.Module, error) {
	result, err := c.load(paths, s)
	for i := 0; i < len(paths) && err == nil; i++ {
		if !result.Forms[i].IsSource() {
			err = inFile(paths[i], c.validateAndRewrite(result.Modules[i], &s.options))
		}
	}
	return result.Modules, err
}

func (c *console) validateAndRewrite(module *ir.Module, options *driver.Options) error {
	rules := validate.Permissive(target.Any)
	if err := validate.Module(module, rules); err != nil || !options.HasRewrites() {
		return err
	}
	if err := options.Rewrite(c.context(), module, new(opt.Optimizer)); err != nil {
		return err
	}
	return validate.Module(module, rules)
}

// allowInPlace lets the output replace an input that is a binary, for a command that rewrites modules.
func (c *console) allowInPlace(paths []string, result driver.Result) {
	for i, form := range result.Forms {
		if form == driver.Binary {
			c.files.Release(paths[i])
		}
	}
}

// writeModule writes a module's binary form.
func (c *console) writeModule(path string, module *ir.Module) error {
	data, err := module.Encode()
	if err != nil {
		return inFile(path, err)
	}
	return c.write(path, data)
}
