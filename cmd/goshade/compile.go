package main

var compileCommand = command{
	name:     "compile",
	operands: "IN...",
	summary:  "Compile GLSL or Go to SPIR-V",
	new:      func() action { return &compileAction{output: "a.spv"} },
}

type compileAction struct {
	source sourceSettings
	output string
}

func (a *compileAction) flags() []flag {
	return append([]flag{outputFlag(&a.output)}, a.source.flags()...)
}

func (a *compileAction) run(c *console, operands []string) error {
	path, err := oneInput(operands)
	if err != nil {
		return err
	}
	module, err := c.loadModule(path, &a.source)
	if err != nil {
		return err
	}
	return c.writeModule(a.output, module)
}
