// Package rules is the optimizer's table of algebraic rewrites.
package rules

import (
	"sync"

	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// Kind says what a term stands for.
type Kind uint8

// The kinds of term.
const (
	Instruction Kind = iota
	AnyValue
	AnyBool
	AnyConstant
	Number // a scalar, or a vector of that number
	Truth
)

// Slots is how many values a pattern can name.
const Slots = 7

// Term is a node of a pattern or of a result.
type Term struct {
	Kind  Kind
	Slot  uint8 // of a term that matches any value
	Value int8  // of a number or a truth
	eval.Instruction
	Args []*Term
}

func op(code grammar.Op) func(...*Term) *Term {
	return func(args ...*Term) *Term { return &Term{Instruction: eval.Instruction{Op: code}, Args: args} }
}

func glsl(code grammar.ExtOp) func(...*Term) *Term {
	return func(args ...*Term) *Term {
		return &Term{Instruction: eval.Instruction{Op: grammar.OpExtInst, Ext: code}, Args: args}
	}
}

// Domain says what a rule holds for.
type Domain uint8

// The domains.
const (
	Integers Domain = iota
	Booleans
	ExactFloats
	FiniteFloats
)

// Rule says that what matches a pattern equals a result.
type Rule struct {
	Pattern, Result *Term
	Domain          Domain
	Needs           Makers // of the pattern's operands, which rules most instructions out at a glance
}

// Makers is a rough set of the instructions that some operands come from.
type Makers uint64

// Constants stands for all that make a constant.
const Constants Makers = 1 << 63

// MadeBy returns the set with one opcode.
func MadeBy(code grammar.Op) Makers { return 1 << (code % 63) }

func (t *Term) needs() (makers Makers) {
	for _, arg := range t.Args {
		switch arg.Kind {
		case Instruction:
			makers |= MadeBy(arg.Op)
		case AnyConstant, Number, Truth:
			makers |= Constants
		}
	}
	return makers
}

// rule is a Rule as the table writes it.
type rule struct{ pattern, result *Term }

var groups = [...]func() []rule{
	Integers: integerRules, Booleans: booleanRules, ExactFloats: exactFloatRules, FiniteFloats: finiteFloatRules,
}

// Index lists the rules by the opcode at the root of their pattern.
type Index [grammar.OpBitCount][]Rule

var (
	indexOnce sync.Once
	index     *Index
)

// All returns the rules. They are put together on the first call, not at start-up.
func All() *Index {
	indexOnce.Do(func() {
		index = new(Index)
		for domain, group := range groups {
			for _, r := range group() {
				index[r.pattern.Op] = append(index[r.pattern.Op], Rule{r.pattern, r.result, Domain(domain), r.pattern.needs()})
			}
		}
	})
	return index
}
