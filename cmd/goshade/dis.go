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
	style       asm.Style
	color, mono bool
}

func (a *disAction) flags() []flag { return append(a.ownFlags(), a.source.flags()...) }

func (a *disAction) ownFlags() []flag {
	return []flag{
		outputFlag(&a.output),
		boolFlag("--raw-id", "write %12 in place of friendly names", &a.style.RawIDs),
		boolFlag("--no-indent", "start each instruction at the margin", &a.style.NoIndent),
		boolFlag("--no-header", "leave out the comments with the version and the generator", &a.style.NoHeader),
		boolFlag("--offsets", "show each instruction's offset in the binary, in bytes", &a.style.Offsets),
		boolFlag("--color", "use colour even if the output is no terminal", &a.color),
		boolFlag("--no-color", "never use colour", &a.mono),
	}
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
	a.style.Color = !a.mono && (a.color || a.output == "-" && showsColor(c.stdout))
	return errors.Join(err, c.writePieces(a.output, asm.Pieces(module, a.style)))
}
