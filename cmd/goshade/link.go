package main

import (
	"github.com/goshade/goshade/internal/driver"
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
	source  sourceSettings
	output  string
	options driver.LinkOptions
}

func (a *linkAction) flags() []flag {
	return append([]flag{
		outputFlag(&a.output),
		boolFlag("--library", "keep the exports, and let imports stay unresolved", &a.source.options.Library),
		boolFlag("--no-validate", "do not validate the inputs or the result", &a.source.options.NoValidate),
	}, a.source.flags()...)
}

func (a *linkAction) run(c *console, operands []string) error {
	if len(operands) == 0 {
		return errNoInput
	}
	if err := a.source.resolve(c); err != nil {
		return err
	}
	inputs, err := c.openAll(operands, &a.source)
	if err != nil {
		return err
	}
	a.options.Env = a.source.envOr(target.Any)
	result, err := c.accept(new(driver.Compiler).Link(c.context(), &a.source.options, a.options, inputs...))
	if err != nil {
		return err
	}
	c.allowInPlace(operands, result)
	return c.writeModule(a.output, result.Modules[0])
}
