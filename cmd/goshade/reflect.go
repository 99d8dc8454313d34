package main

import (
	"encoding/json"

	"github.com/goshade/goshade/spirv"
)

var reflectCommand = command{
	name:     "reflect",
	operands: "IN",
	summary:  "Describe a module's entry points, descriptors and layouts as JSON",
	new:      func() action { return &reflectAction{output: "-"} },
}

type reflectAction struct {
	source  sourceSettings
	options spirv.ReflectOptions
	output  string
}

func (a *reflectAction) flags() []flag {
	return append([]flag{
		outputFlag(&a.output),
		stringFlag("--entry", "NAME", "describe only this entry point, and what it uses", &a.options.Entry),
	}, a.source.flags()...)
}

func (a *reflectAction) run(c *console, operands []string) error {
	path, err := oneInput(operands)
	if err != nil {
		return err
	}
	a.options.Entry = a.source.pickEntry(path, a.options.Entry)
	module, err := c.loadModule(path, &a.source)
	if err != nil {
		return err
	}
	description, err := (*spirv.Module)(module.Handle()).Reflect(&a.options)
	if err != nil {
		return inFile(path, err)
	}
	text, err := json.MarshalIndent(description, "", "  ")
	if err != nil {
		return inFile(path, err)
	}
	return c.write(a.output, append(text, '\n'))
}
