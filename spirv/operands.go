package spirv

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// ScopeOperand is a [Scope], or a [Value] that holds one.
type ScopeOperand interface{ isScope() }

// SemanticsOperand is a [MemorySemantics] mask, or a [Value] that holds one.
type SemanticsOperand interface{ isSemantics() }

func (Scope) isScope()               {}
func (Value) isScope()               {}
func (MemorySemantics) isSemantics() {}
func (Value) isSemantics()           {}

// Incoming is an operand of [Builder.Phi].
type Incoming struct {
	Value Value
	Block Value // the label that control comes from
}

// SwitchTarget is an operand of [Builder.Switch].
type SwitchTarget struct {
	Literal int64 // cut to the selector's width
	Label   Value
}

// MemberTarget is an operand of [Builder.GroupMemberDecorate].
type MemberTarget struct {
	Struct Value
	Member uint32
}

// The forms in which generated methods pass operands on, besides the public types and slices of them.
type (
	enumerant struct {
		value      uint32
		parameters []any
	}
	enumerants []enumerant // one, or the bits of a mask
	mask       struct {
		bits     enumerants
		optional bool
	}
	optionalID Value
	implicit   struct{ operand any } // one that the caller did not pass, and that messages do not count
)

//go:noinline
func enumerantOf(value uint32, parameters ...any) enumerants { return enumerants{{value, parameters}} }

func (list enumerants) or(other enumerants) enumerants { return slices.Concat(list, other) }

//go:noinline
func joined[Mask ~struct{ list enumerants }](masks []Mask) (bits enumerants) {
	for _, m := range masks {
		bits = append(bits, struct{ list enumerants }(m).list...)
	}
	return bits
}

//go:noinline
func literals[Enum ~uint32](values []Enum) []uint32 {
	return each(values, func(v Enum) uint32 { return uint32(v) })
}

func either[Mask ~uint32](masks []Mask) (bits Mask) {
	for _, m := range masks {
		bits |= m
	}
	return bits
}

// union joins the parts of an optional mask into one word, or none.
//
//go:noinline
func union[Mask ~uint32](masks []Mask) []uint32 {
	return []uint32{uint32(either(masks))}[:min(len(masks), 1)]
}

// encoder turns the operands of one call into words.
type encoder struct {
	b        *Builder // not embedded, which would make a thousand wrapper methods
	op       grammar.Op
	typ      ir.ID
	words    []ir.Word
	argument int  // the call's argument in hand, from one
	skipped  int  // an optional id that was left out
	unset    int  // optional masks that were left out, and are None if anything follows
	hasID    bool // an enumerant has an id as a parameter
	hasText  bool
}

func (e *encoder) instruction(operands []any) {
	if e.op.Info().HasType {
		e.argument++
		if e.typ, operands = e.id(operands[0].(Value)), operands[1:]; !e.b.mayBeType(e.typ) {
			e.b.failf("the result type is an %v, which is no type", e.b.m.Op(e.typ))
		}
	}
	for _, operand := range operands {
		if hidden, ok := operand.(implicit); ok {
			operand = hidden.operand
		} else {
			e.argument++
		}
		e.operand(operand)
	}
	if len(e.words) > ir.MaxOperands {
		e.b.failf("the operands take %d words, but an instruction can hold only %d", len(e.words), ir.MaxOperands)
	}
}

func (b *Builder) mayBeType(id ir.ID) bool {
	return ir.IsType(b.m.Op(id)) || b.m.Op(id) == ir.OpPending
}

// opcode returns the variant of the opcode that the enumerant's parameters call for.
func (e *encoder) opcode() grammar.Op {
	switch {
	case e.op == grammar.OpExecutionMode && e.hasID:
		return grammar.OpExecutionModeId
	case e.op == grammar.OpDecorate && e.hasID:
		return grammar.OpDecorateId
	case e.op == grammar.OpMemberDecorate && e.hasID:
		return grammar.OpMemberDecorateIdEXT
	case e.op == grammar.OpDecorate && e.hasText:
		return grammar.OpDecorateString
	case e.op == grammar.OpMemberDecorate && e.hasText:
		return grammar.OpMemberDecorateString
	}
	return e.op
}

func (e *encoder) word(word ir.Word) {
	if e.skipped != 0 {
		e.b.failf("argument %d is left out, so none may follow it", e.skipped)
	}
	for ; e.unset > 0; e.unset-- {
		e.words = append(e.words, 0)
	}
	e.words = append(e.words, word)
}

func (e *encoder) id(v Value) ir.ID {
	switch {
	case v.b == nil:
		e.b.failf("argument %d is the zero Value", e.argument)
	case v.b != e.b:
		e.b.failf("argument %d is a Value of another Builder", e.argument)
	case !e.b.hasResult(v.resolved()):
		e.b.failf("argument %d is an %v, which has no result", e.argument, v.Op())
	default:
		return v.resolved()
	}
	return 0
}

func (b *Builder) hasResult(id ir.ID) bool {
	return b.m.Op(id).Info().HasResult || b.m.Op(id) == ir.OpPending || b.m.Type(id) != 0
}

func (e *encoder) operand(operand any) {
	switch v := operand.(type) {
	case Value:
		e.word(e.id(v))
	case optionalID:
		if v.b == nil {
			e.skipped = e.argument
		} else {
			e.word(e.id(Value(v)))
		}
	case uint32:
		e.word(ir.Word(v))
	case float32:
		e.word(ir.Word(math.Float32bits(v)))
	case uint64:
		e.number(e.typ, v)
	case string:
		e.text(v)
	case Scope:
		e.constant(uint32(v))
	case MemorySemantics:
		e.constant(uint32(v))
	case enumerants:
		e.enumerant(v)
	case mask:
		e.mask(v)
	case Incoming:
		e.word(e.id(v.Value))
		e.word(e.id(v.Block))
	case SwitchTarget:
		e.number(e.b.m.Type(e.words[0]), uint64(v.Literal))
		e.word(e.id(v.Label))
	case MemberTarget:
		e.word(e.id(v.Struct))
		e.word(ir.Word(v.Member))
	case nil:
		e.b.failf("argument %d is nil", e.argument)
	default:
		e.list(operand)
	}
}

func (e *encoder) list(operand any) {
	switch list := operand.(type) {
	case []Value:
		encodeEach(e, list)
	case []uint32:
		encodeEach(e, list)
	case []string:
		encodeEach(e, list)
	case []Incoming:
		encodeEach(e, list)
	case []SwitchTarget:
		encodeEach(e, list)
	case []MemberTarget:
		encodeEach(e, list)
	default:
		e.b.failf("argument %d is of a type that only embeds an operand's", e.argument)
	}
}

func encodeEach[T any](e *encoder, list []T) {
	first := e.argument
	for i, item := range list {
		e.argument = first + i
		e.operand(item)
	}
}

func (e *encoder) number(typ ir.ID, bits uint64) {
	if op := e.b.m.Op(typ); op != grammar.OpTypeInt && op != grammar.OpTypeFloat || e.b.m.Width(typ) == 0 || e.b.m.Width(typ) > 64 {
		e.b.failf("a literal number needs an integer or float type of up to 64 bits")
		return
	}
	e.words = e.b.m.AppendLiteral(e.words, typ, bits)
}

func (e *encoder) text(text string) {
	if strings.IndexByte(text, 0) >= 0 {
		e.b.failf("a string cannot hold a zero byte")
	}
	for _, word := range ir.AppendText(nil, text) {
		e.word(word)
	}
}

func (e *encoder) constant(value uint32) {
	typ := e.b.intern(grammar.OpTypeInt, 0, []ir.Word{32, 0})
	e.word(e.b.intern(grammar.OpConstant, typ, []ir.Word{ir.Word(value)}))
}

func (e *encoder) enumerant(list enumerants) {
	if len(list) != 1 {
		e.b.failf("argument %d is the zero value, which is no enumerant", e.argument)
		return
	}
	e.word(ir.Word(list[0].value))
	e.hasText = len(list[0].parameters) > 0
	for _, parameter := range list[0].parameters {
		_, isText := parameter.(string)
		_, isID := parameter.(ScopeOperand)
		e.hasID, e.hasText = e.hasID || isID, e.hasText && isText
		e.operand(parameter)
	}
}

// mask writes the parameters in the order of the bits, whatever order they were given in.
func (e *encoder) mask(m mask) {
	if len(m.bits) == 0 && m.optional {
		e.unset++
		return
	}
	var bits uint32
	for _, bit := range m.bits {
		if bits&bit.value != 0 && len(bit.parameters) > 0 {
			e.b.failf("argument %d has the same bit twice", e.argument)
		}
		bits |= bit.value
	}
	e.word(ir.Word(bits))
	for _, bit := range slices.SortedFunc(slices.Values(m.bits), func(a, b enumerant) int { return cmp.Compare(a.value, b.value) }) {
		for _, parameter := range bit.parameters {
			e.operand(parameter)
		}
	}
}
