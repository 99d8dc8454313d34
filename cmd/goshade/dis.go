package main

import (
	"errors"

	"github.com/goshade/goshade/internal/spv/asm"
)

var disCommand = command{
	name:     "dis",
	operands: "IN",
	summary:  "Disassemble a module, without validating it",
	details:  "Of a damaged module, the part before the damage goes to standard output, and no file is written.",
	new:      func() action { return &disAction{output: "-"} },
}

type disAction struct {
	source      sourceSettings
	output      string
	rawIDs      bool
	color, mono bool
}

func (a *disAction) flags() []flag {
	return append([]flag{
		outputFlag(&a.output),
		boolFlag("--raw-id", "write %12 in place of friendly names", &a.rawIDs),
		boolFlag("--color", "use colour even if the output is no terminal", &a.color),
		boolFlag("--no-color", "never use colour", &a.mono),
	}, a.source.flags()...)
}

func (a *disAction) run(c *console, operands []string) error {
	path, err := oneInput(operands)
	if err != nil {
		return err
	}
	a.source.options.NoValidate = true
	module, err := c.loadModule(path, &a.source)
	if module == nil {
		return err
	}
	if err != nil {
		a.output = "-"
	}
	style := asm.Style{RawIDs: a.rawIDs, Color: !a.mono && (a.color || a.output == "-" && showsColor(c.stdout))}
	return errors.Join(err, c.writePieces(a.output, asm.Pieces(module, style)))
}
