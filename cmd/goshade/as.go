package main

import (
	"errors"
	"fmt"

	"github.com/goshade/goshade/internal/base/fileio"
	"github.com/goshade/goshade/internal/spv/asm"
	"github.com/goshade/goshade/internal/spv/target"
)

var asCommand = command{
	name:     "as",
	operands: "IN",
	summary:  "Assemble SPIR-V text, without validating it",
	details:  "Without --target-env, the version is the one in a leading \"; Version:\" comment, or else the latest.",
	new:      func() action { return &asAction{output: "out.spv"} },
}

type asAction struct {
	options asm.Options
	output  string
}

func (a *asAction) flags() []flag {
	return []flag{
		outputFlag(&a.output),
		{"--target-env", "ENV", "write the newest SPIR-V version that ENV takes", a.setVersion},
		boolFlag("--preserve-numeric-ids", "make %7 the id 7", &a.options.PreserveIDs),
	}
}

func (a *asAction) setVersion(name string) error {
	env, ok := target.Parse(name)
	if !ok {
		return fmt.Errorf("unknown target environment %q", name)
	}
	a.options.Version = env.SPIRV
	return nil
}

func (a *asAction) run(c *console, operands []string) error {
	path, err := oneInput(operands)
	if err != nil {
		return err
	}
	text, err := c.read(path)
	if err != nil {
		return err
	}
	if err := fileio.CheckText(text); err != nil {
		return inFile(path, err)
	}
	data, err := asm.Assemble(text, a.options)
	if syntax, ok := errors.AsType[*asm.Error](err); ok {
		return inFile(fmt.Sprintf("%s:%d:%d", displayName(path), syntax.Line, syntax.Column), errors.New(syntax.Reason))
	} else if err != nil {
		return inFile(path, err)
	}
	return c.write(a.output, data)
}
