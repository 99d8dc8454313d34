package spirv

import (
	"errors"
	"fmt"

	"github.com/goshade/goshade/internal/inspect/validate"
	"github.com/goshade/goshade/internal/spv/target"
)

// ValidateOptions controls [Module.Validate]. Each flag stands for an optional device feature.
type ValidateOptions struct {
	// TargetEnv is a client such as "vulkan1.2" or "opengl", or a version such as "spv1.4".
	// If it is empty, only the rules of SPIR-V itself apply.
	TargetEnv string

	RelaxBlockLayout            bool // vectors need only their components' alignment; always so from Vulkan 1.1
	UniformBufferStandardLayout bool // uniform buffers may use std430
	ScalarBlockLayout           bool // buffers may use the scalar layout
	WorkgroupScalarBlockLayout  bool // and so may Workgroup blocks
	SkipBlockLayout             bool // any offsets and strides will do

	AllowLocalSizeID          bool // always so from Vulkan 1.3
	AllowOffsetTextureOperand bool // offsets that are not constant, outside gathers
	AllowAnyWidthBitwise      bool // bit-field instructions on other than 32-bit integers
}

// ValidationError is a rule that a module breaks.
type ValidationError struct {
	Rule            string
	Expected, Found string // empty if Rule says it all
	Instruction     string // as assembly; empty if the fault is the whole module's
	File            string // where the instruction came from, if the module says
	Line            int    // zero if it does not
}

func (e *ValidationError) Error() string {
	fault := validate.Error{Rule: e.Rule, Expected: e.Expected, Found: e.Found, Instruction: e.Instruction}
	fault.Location.File, fault.Location.Line = e.File, e.Line
	return fault.Error()
}

// Validate returns the module's first fault as a [*ValidationError], or nil if it is valid.
// Any other error is about the options.
func (m *Module) Validate(options *ValidateOptions) error {
	options = orZero(options)
	env, known := target.Parse(options.TargetEnv)
	if !known && options.TargetEnv != "" {
		return fmt.Errorf("unknown target environment %q", options.TargetEnv)
	}
	return m.validate(validate.Options{
		Env:                         env,
		RelaxBlockLayout:            options.RelaxBlockLayout,
		UniformBufferStandardLayout: options.UniformBufferStandardLayout,
		ScalarBlockLayout:           options.ScalarBlockLayout,
		WorkgroupScalarBlockLayout:  options.WorkgroupScalarBlockLayout,
		SkipBlockLayout:             options.SkipBlockLayout,
		AllowLocalSizeID:            options.AllowLocalSizeID,
		AllowOffsetTextureOperand:   options.AllowOffsetTextureOperand,
		AllowAnyWidthBitwise:        options.AllowAnyWidthBitwise,
	})
}

func (m *Module) validate(options validate.Options) error {
	err := validate.Module(m.ir(), options)
	if e, ok := errors.AsType[*validate.Error](err); ok {
		return &ValidationError{e.Rule, e.Expected, e.Found, e.Instruction, e.Location.File, e.Location.Line}
	}
	return err
}
