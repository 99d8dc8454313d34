package opt

import (
	"math/bits"
	"time"

	"github.com/goshade/goshade/internal/spv/ir"
)

// Pass is a pass, or a set of them.
type Pass uint16

// The passes, in the order in which they run. Those from Join to Unroll repeat.
const (
	specializing Pass = 1 << iota // Options.Specs and Options.Freeze

	Inline    // replaces calls by their callees' bodies
	Localize  // turns Private variables into locals of the entry point
	Join      // appends a block to its only predecessor
	Split     // replaces a struct or array variable by one for each part
	Promote   // turns variables into SSA values
	Simplify  // folds constants, rewrites, numbers values, forwards loads and decides branches
	DeadCode  // removes instructions and constructs that no effect depends on
	Flatten   // turns small selections into selects
	Unroll    // unrolls the loops that ask for it, and those that cannot repeat
	Arguments // removes the parameters that nothing reads, with their arguments
	Sweep     // removes unused functions, globals and capabilities
)

var passNames = [...]string{"specialize", "inline", "localize", "join", "split", "promote", "simplify", "dead", "flatten", "unroll", "arguments", "sweep"}

// Passes returns the names that Options.Trace is called with, in order.
func Passes() []string { return append([]string(nil), passNames[:]...) }

func (p Pass) name() string { return passNames[bits.TrailingZeros(uint(p))] }

// Goal says what to optimize for.
type Goal uint8

// The goals. With None, only the other options apply.
const (
	None Goal = iota
	Speed
	Size
)

// Options say what Run does.
type Options struct {
	Goal Goal
	Only Pass // if not zero, the passes to run in place of the goal's

	Specs  []Spec // new defaults for specialization constants
	Freeze bool   // turn specialization constants into constants

	PreserveBindings bool // keep unused resources, which only Size removes
	Strip            bool // remove names, source text, line marks and debug information
	StripNonSemantic bool // remove the instructions of NonSemantic sets, and HLSL's reflection decorations
	CanonicalIDs     bool // number results by their content, so that similar modules compress well together

	// Trace, if set, is called after each run of a pass. If the pass changed something,
	// snapshot is not nil, and makes a valid copy of the module as it stands.
	Trace func(pass string, took time.Duration, snapshot func() *ir.Module)
}

// Rewrites reports whether Run may change a module.
func (o *Options) Rewrites() bool {
	return o.passes() != 0 || len(o.Specs) > 0 || o.Freeze || o.Strip || o.StripNonSemantic || o.CanonicalIDs
}

func (o *Options) passes() Pass {
	if o.Only != 0 || o.Goal == None {
		return o.Only
	}
	return ^Pass(0)
}
