package main

import (
	"errors"

	"github.com/goshade/goshade/internal/inspect/validate"
	"github.com/goshade/goshade/internal/spv/target"
)

var validateCommand = command{
	name:     "validate",
	operands: "IN...",
	summary:  "Check modules against the rules of SPIR-V and of a client API",
	details:  "Without --target-env, only the rules of SPIR-V itself apply. The first fault of each module is reported.",
	new:      func() action { return &validateAction{} },
}

type validateAction struct {
	source  sourceSettings
	options validate.Options
}

func (a *validateAction) flags() []flag {
	o := &a.options
	return append([]flag{
		boolFlag("--relax-block-layout", "align vectors only to their components; always on from Vulkan 1.1", &o.RelaxBlockLayout),
		boolFlag("--uniform-buffer-standard-layout", "allow std430 in uniform buffers", &o.UniformBufferStandardLayout),
		boolFlag("--scalar-block-layout", "allow the scalar layout in buffers", &o.ScalarBlockLayout),
		boolFlag("--workgroup-scalar-block-layout", "allow the scalar layout in Workgroup blocks", &o.WorkgroupScalarBlockLayout),
		boolFlag("--skip-block-layout", "accept any offsets and strides", &o.SkipBlockLayout),
		boolFlag("--allow-localsizeid", "allow LocalSizeId before Vulkan 1.3", &o.AllowLocalSizeID),
		boolFlag("--allow-offset-texture-operand", "allow an offset that is not constant outside gathers", &o.AllowOffsetTextureOperand),
		boolFlag("--allow-vulkan-32-bit-bitwise", "allow bit-field instructions on integers of any width", &o.AllowAnyWidthBitwise),
	}, a.source.flags()...)
}

func (a *validateAction) run(c *console, operands []string) error {
	if len(operands) == 0 {
		return errNoInput
	}
	a.options.Env = a.source.envOr(target.Any)
	var (
		validator validate.Validator
		faults    []error
	)
	for _, path := range operands {
		module, err := c.loadModule(path, &a.source)
		if err == nil {
			err = inFile(path, validator.Validate(module, a.options))
		}
		faults = append(faults, err)
	}
	return errors.Join(faults...)
}
