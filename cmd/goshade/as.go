package main

import (
	"errors"
	"fmt"

	"github.com/goshade/goshade/internal/spv/asm"
	"github.com/goshade/goshade/internal/spv/ir"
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
	data, err := assemble(path, text, a.options)
	if err != nil {
		return err
	}
	return c.write(a.output, data)
}

func assemble(path string, text []byte, options asm.Options) ([]byte, error) {
	data, err := asm.Assemble(text, options)
	if syntax, ok := errors.AsType[*asm.Error](err); ok {
		place := fmt.Sprintf("%s:%d:%d", displayName(path), syntax.Line, syntax.Column)
		return nil, inFile(place, errors.New(syntax.Reason))
	}
	return data, err
}

// loadAssembly keeps numeric ids, so that messages about the module use the text's numbers.
func loadAssembly(path string, text []byte, source *sourceSettings) (*ir.Module, error) {
	data, err := assemble(path, text, asm.Options{Version: source.envOr(target.Env{}).SPIRV, PreserveIDs: true})
	if err != nil {
		return nil, err
	}
	module, err := ir.Decode(data)
	return module, inFile(path, err)
}
