package main

import (
	"errors"

	"github.com/goshade/goshade/internal/driver"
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

func (a *validateAction) flags() []flag { return append(a.ownFlags(), a.source.flags()...) }

func (a *validateAction) ownFlags() []flag {
	o := &a.options
	return []flag{
		boolFlag("--relax-block-layout", "align vectors only to their components; always on from Vulkan 1.1", &o.RelaxBlockLayout),
		boolFlag("--uniform-buffer-standard-layout", "allow std430 in uniform buffers", &o.UniformBufferStandardLayout),
		boolFlag("--scalar-block-layout", "allow the scalar layout in buffers", &o.ScalarBlockLayout),
		boolFlag("--workgroup-scalar-block-layout", "allow the scalar layout in Workgroup blocks", &o.WorkgroupScalarBlockLayout),
		boolFlag("--skip-block-layout", "accept any offsets and strides", &o.SkipBlockLayout),
		boolFlag("--allow-localsizeid", "allow LocalSizeId before Vulkan 1.3", &o.AllowLocalSizeID),
		boolFlag("--allow-offset-texture-operand", "allow an offset that is not constant outside gathers", &o.AllowOffsetTextureOperand),
		boolFlag("--allow-vulkan-32-bit-bitwise", "allow bit-field instructions on integers of any width", &o.AllowAnyWidthBitwise),
	}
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
	named := make([]driver.Input, len(operands))
	for i, path := range operands {
		named[i] = input{path, a.source.stage}.named(a.source.stage)
	}
	for _, indexes := range a.source.complete().Pipelines(named) {
		paths := pick(operands, indexes)
		result, err := c.load(paths, &a.source)
		for i := 0; i < len(paths) && err == nil; i++ {
			faults = append(faults, inFile(paths[i], validator.Validate(result.Modules[i], a.options)))
		}
		faults = append(faults, err)
	}
	return errors.Join(faults...)
}
