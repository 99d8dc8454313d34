// Package validate checks a module against the rules of SPIR-V and of its client API.
//
// One walk in module order checks each instruction against its row of the table in
// rules.go. An operand is checked before its user, so rules trust the types that they
// meet. A rule is a function of the checker, which has the current instruction and what is
// known of those before it.
//
// What concerns more than one instruction is checked by a type with its own state, which no
// rule can reach: function bodies, structured control flow, debug information, entry points
// and buffer layouts. They work from the lists that the walk has collected.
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

	MaxIDBound uint32 // zero is the universal limit

	AllowLinesOutsideSource bool // debug information may name lines that its text lacks, as it does after #line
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
		AllowLinesOutsideSource:    true,
	}
}

// Module returns the first fault of m as an *Error, or nil if it has none.
func Module(m *ir.Module, options Options) error { return new(Validator).Validate(m, options) }

// Validator checks modules, and keeps its memory from one to the next. Its zero value is ready.
type Validator struct {
	checker   checker
	header    headerChecker
	functions functionChecker
	debugInfo debugChecker
	entries   entryChecker
	layouts   layoutChecker
}

// Validate returns the first fault of m as an *Error, or nil. It does not change m.
func (v *Validator) Validate(m *ir.Module, options Options) (err error) {
	c := &v.checker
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
	v.header.check(c)
	checkPreamble(c)
	checkGlobals(c)
	v.functions.check(c)
	checkForwardReferences(c)
	v.debugInfo.check(c)
	v.entries.check(c)
	v.layouts.check(c)
	return nil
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
