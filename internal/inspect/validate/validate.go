// Package validate checks a module against the rules of SPIR-V and of its client API.
//
// One walk in module order checks each instruction against its row of the table in
// rules.go. An operand is checked before its user, so rules trust the types that they
// meet. The walk notes what each function needs, and the entry points are checked last.
package validate

import (
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

// Options says which environment to check for, and which optional features it has.
type Options struct {
	Env target.Env // the zero value is target.Any

	RelaxBlockLayout            bool // vectors need only their components' alignment; always so from Vulkan 1.1
	UniformBufferStandardLayout bool // uniform buffers may use std430
	ScalarBlockLayout           bool
	WorkgroupScalarBlockLayout  bool
	SkipBlockLayout             bool

	AllowLocalSizeID          bool // always so from Vulkan 1.3
	AllowOffsetTextureOperand bool // Offset on instructions other than gathers
	AllowAnyWidthBitwise      bool // bit-field instructions on other than 32-bit integers
}

// Permissive returns the options that allow every optional device feature.
func Permissive(env target.Env) Options {
	return Options{
		Env:                        env,
		ScalarBlockLayout:          true,
		WorkgroupScalarBlockLayout: true,
		AllowLocalSizeID:           true,
		AllowOffsetTextureOperand:  true,
		AllowAnyWidthBitwise:       true,
	}
}

// Module returns the first fault of m as an *Error, or nil if it has none.
func Module(m *ir.Module, options Options) error { return new(Validator).Validate(m, options) }

// Validator checks modules, and keeps its memory from one to the next. Its zero value is ready.
type Validator struct{ c checker }

// Validate returns the first fault of m as an *Error, or nil. It does not change m.
func (v *Validator) Validate(m *ir.Module, options Options) (err error) {
	c := &v.c
	c.reset(m, options)
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case *Error:
			err = fault
		default:
			panic(fault)
		}
	}()
	c.header()
	c.preamble()
	c.globals()
	c.allFunctions()
	c.forwardReferences()
	c.entryPoints()
	c.resources()
	return nil
}

// checker is the state of one validation. A failed rule panics with its *Error.
type checker struct {
	*ir.Module
	options Options
	rules   []*rule // the table, which cannot be named by the checks that it names
	declared
	current
	body

	facts        []fact // by ID
	notes        []note
	functions    []function // as in Module.Functions
	calls        []call
	uses         []use
	limits       []limited
	variables    []ir.ID // the global ones
	unique       []ir.ID // instructions that must differ from each other
	late         []ir.ID // instructions whose operands may be defined anywhere
	addressTypes []ir.ID // pointers to PhysicalStorageBuffer that some value has as its type
	positions    []int32 // by ID; empty until positionOf is asked
	precedents   precedents
	matched      map[[2]ir.ID]bool

	// Scratch space.
	numbers         []uint64
	members         []placedMember
	path            []visit
	locations       []uint8
	claimedBuiltIns []claimedBuiltIn
}

func (c *checker) reset(m *ir.Module, options Options) {
	if options.Env == (target.Env{}) {
		options.Env = target.Any
	}
	c.Module, c.options, c.current = m, options, current{}
	c.rules = rules[:]
	c.declared = declared{vulkan: options.Env.API == target.Vulkan}
	c.function, c.block, c.firstBlock = nil, 0, 1
	c.facts, c.notes = ir.Zeroed(c.facts, m.Len()), append(c.notes[:0], note{})
	c.functions = ir.Zeroed(c.functions, len(m.Functions))
	c.calls, c.uses, c.limits, c.members = c.calls[:0], c.uses[:0], c.limits[:0], c.members[:0]
	c.variables, c.unique, c.late, c.addressTypes = c.variables[:0], c.unique[:0], c.late[:0], c.addressTypes[:0]
	c.positions = c.positions[:0]
	c.precedents.reset(m.Len())
	clear(c.matched)
}

// The universal limits of SPIR-V.
const (
	maxBound           = 1<<22 - 1
	maxGlobalVariables = 65535
	maxLocalVariables  = 524287
	maxStructMembers   = 16383
	maxStructDepth     = 255
	maxParameters      = 255
	maxIndexes         = 255
	maxSwitchCases     = 16383
	maxNesting         = 1023
)
