package main

import (
	"errors"
	"fmt"

	"github.com/goshade/goshade/internal/inspect/validate"
	"github.com/goshade/goshade/internal/pass/link"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

var linkCommand = command{
	name:     "link",
	operands: "IN...",
	summary:  "Join modules and libraries into one module",
	details:  "Each import is resolved by the export with its name and type. If no input has an entry point, the result is a library.",
	new:      func() action { return &linkAction{output: "a.spv"} },
}

type linkAction struct {
	source     sourceSettings
	output     string
	options    link.Options
	noValidate bool
}

func (a *linkAction) flags() []flag {
	return append([]flag{
		outputFlag(&a.output),
		boolFlag("--library", "keep the exports, and let imports stay unresolved", &a.options.Library),
		boolFlag("--no-validate", "do not validate the inputs or the result", &a.noValidate),
	}, a.source.flags()...)
}

func (a *linkAction) run(c *console, operands []string) error {
	if len(operands) == 0 {
		return errNoInput
	}
	a.source.options.Language.Imports = true
	load := c.loadValidModule
	if a.noValidate {
		load = c.loadModule
	}
	var units []*link.Unit
	for _, path := range operands {
		module, err := load(path, &a.source)
		if err != nil {
			return err
		}
		units = append(units, link.NewUnit(displayName(path), module))
	}
	module, failures := link.Join(units, a.options)
	if module == nil {
		var all []error
		for _, failure := range failures {
			all = append(all, inFile(failure.Where.String(), errors.New(failure.Text)))
		}
		return errors.Join(all...)
	}
	if !a.noValidate {
		// The inputs are valid, but may not be so together: they may call each other in a circle, say.
		if err := validate.Module(module, validate.Permissive(link.EnvFor(module, a.source.envOr(target.Any)))); err != nil {
			return inFile(a.output, fmt.Errorf("the modules are not valid together: %w", err))
		}
	}
	return c.writeModule(a.output, module)
}

// loadValidModule is loadModule for a module that must be valid in some environment.
func (c *console) loadValidModule(path string, s *sourceSettings) (*ir.Module, error) {
	module, err := c.loadModule(path, s)
	if err != nil {
		return nil, err
	}
	return module, inFile(path, link.Check(module))
}

// loadLibraries reads what --link named, once for all the inputs. One that is source is compiled as a library.
func (c *console) loadLibraries(s *sourceSettings) error {
	own := *s
	own.libraries, own.options.Libraries, own.options.Language.Library = nil, nil, true
	for _, path := range s.libraries[len(s.options.Libraries):] {
		module, err := c.loadValidModule(path, &own)
		if err != nil {
			return err
		}
		s.options.Libraries = append(s.options.Libraries, link.NewUnit(displayName(path), module))
	}
	return nil
}
