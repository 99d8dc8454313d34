package asm

import (
	"bytes"
	"strconv"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Style controls how text is written.
type Style struct {
	RawIDs bool // numbers in place of friendly names
	Color  bool // escape sequences for a terminal

	// These apply to whole modules.
	NoHeader, NoIndent bool
	Offsets            bool // a comment with each instruction's offset in the binary
}

// Printer formats the instructions of one module, which may be built or decoded, and invalid.
// It is a snapshot of the module's ids and names.
type Printer struct {
	names
	bound uint32
	color bool
}

// NewPrinter takes time in proportion to the module.
func NewPrinter(m *ir.Module, style Style) *Printer {
	var numbering ir.Numbering
	numbering.Build(m)
	p := &Printer{names{m: m, numbers: numbering.Numbers}, numbering.Bound, style.Color}
	if !style.RawIDs {
		p.befriend()
	}
	return p
}

// Format returns one instruction with friendly names, for a message. For many, keep a Printer.
func Format(m *ir.Module, id ir.ID) string { return NewPrinter(m, Style{}).Instruction(id) }

// Ref returns what an operand calls the instruction, such as "%v4float" or "%12".
func (p *Printer) Ref(id ir.ID) string { return string(p.appendRef(nil, id)) }

// Instruction returns the instruction with no indent and no line end.
func (p *Printer) Instruction(id ir.ID) string {
	if int(id) >= p.m.Len() || p.m.Op(id) == ir.OpPending {
		return p.Ref(id)
	}
	return string(p.appendInstruction(nil, id, 0))
}

const (
	resultColor = "\x1b[34m"
	idColor     = "\x1b[33m"
	numberColor = "\x1b[31m"
	stringColor = "\x1b[32m"
	noteColor   = "\x1b[90m"
	plainColor  = "\x1b[0m"
)

func (p *Printer) paint(out []byte, color string) []byte {
	if p.color {
		return append(out, color...)
	}
	return out
}

// opcodeColumn is where a disassembly has its opcodes.
const opcodeColumn = len(margin)

const margin = "               "

// appendInstruction pads the result so that the opcode starts at the column, if it can.
func (p *Printer) appendInstruction(out []byte, id ir.ID, column int) []byte {
	info, typ := p.m.Op(id).Info(), p.m.Type(id)
	if info.Name == "" {
		return p.appendUnknown(append(out, margin[:column]...), id)
	}
	if info.HasResult {
		var room [32]byte
		result := p.appendRef(room[:0], id)
		out = append(out, margin[:max(column-len(result)-len(" = "), 0)]...)
		out = append(p.paint(append(p.paint(out, resultColor), result...), plainColor), " = "...)
	} else {
		out = append(out, margin[:column]...)
	}
	out = append(out, info.Name...)
	if info.HasType {
		out = p.appendID(out, typ)
	}
	args, kinds := p.m.Args(id), p.m.Kinds(id)
	for at := 0; at < len(args); {
		if kinds[at].IsID() {
			out = p.appendID(out, args[at])
			at++
		} else {
			out, at = p.appendOperand(append(out, ' '), id, at)
		}
	}
	return out
}

func (p *Printer) appendID(out []byte, id ir.ID) []byte {
	if !p.color {
		return p.appendName(append(out, ' ', '%'), id)
	}
	return append(p.appendRef(append(out, " "+idColor...), id), plainColor...)
}

// appendUnknown writes an opcode that the grammar lacks, which spirv_intrinsics can make.
func (p *Printer) appendUnknown(out []byte, id ir.ID) []byte {
	args, kinds, typ := p.m.Args(id), p.m.Kinds(id), p.m.Type(id)
	size := 1 + len(args)
	if typ != 0 {
		size += 2
	}
	out = appendDecimal(append(out, "OpUnknown("...), uint32(p.m.Op(id)))
	out = append(appendDecimal(append(out, ", "...), uint32(size)), ')')
	if typ != 0 {
		out = p.appendID(p.appendID(out, typ), id)
	}
	for i, word := range args {
		if kinds[i].IsID() {
			out = p.appendID(out, word)
		} else {
			out = appendDecimal(append(out, ' '), uint32(word))
		}
	}
	return out
}

// appendOperand appends the literal or enumerant at that word, and returns the word after it.
func (p *Printer) appendOperand(out []byte, id ir.ID, at int) (_ []byte, next int) {
	m := p.m
	args, kinds := m.Args(id), m.Kinds(id)
	next = at + 1
	switch kind, word := kinds[at], args[at]; kind {
	case grammar.KindLiteralInteger:
		out = p.paint(appendDecimal(p.paint(out, numberColor), uint32(word)), plainColor)
	case grammar.KindLiteralFloat:
		out = p.paint(float32Type.appendValue(p.paint(out, numberColor), uint64(word)), plainColor)
	case grammar.KindLiteralContextDependentNumber:
		for next < len(args) && kinds[next] == kind {
			next++
		}
		out = p.paint(appendLiteral(p.paint(out, numberColor), p.literalType(id), args[at:next]), plainColor)
	case grammar.KindLiteralString:
		var room [64]byte
		text := appendText(room[:0], args[at:])
		out, next = p.paint(appendQuoted(p.paint(out, stringColor), text), plainColor), at+len(text)/4+1
	case grammar.KindLiteralExtInstInteger:
		out = p.appendExtended(out, args[max(at-1, 0)], grammar.ExtOp(word))
	case grammar.KindLiteralSpecConstantOpInteger:
		out = append(out, grammar.Op(word).String()[2:]...)
	default:
		if word == 0 && kind.Enumerant(0) == nil {
			out = append(out, '!')
		}
		out = append(out, kind.Format(uint32(word))...)
	}
	return out, next
}

func (p *Printer) literalType(id ir.ID) numberType {
	if selector := p.m.Arg(id, 0); p.m.Op(id) == grammar.OpSwitch && int(selector) < p.m.Len() {
		id = selector
	}
	return p.numberOf(p.m.Type(id))
}

// appendLiteral falls back on raw words where no number would assemble to them.
func appendLiteral(out []byte, t numberType, words []ir.Word) []byte {
	var value uint64
	for i, word := range words {
		value |= uint64(word) << (32 * i)
	}
	if len(words) > 0 && len(words) == t.words() && (t.extend(value)^value)<<(64-32*len(words)) == 0 {
		return t.appendValue(out, value)
	}
	for i, word := range words {
		if i > 0 {
			out = append(out, ' ')
		}
		out = strconv.AppendUint(append(out, "!0x"...), uint64(word), 16)
	}
	return out
}

func appendQuoted(out, text []byte) []byte {
	out = append(out, '"')
	for at := bytes.IndexAny(text, `"\`); at >= 0; at = bytes.IndexAny(text, `"\`) {
		out = append(append(out, text[:at]...), '\\', text[at])
		text = text[at+1:]
	}
	return append(append(out, text...), '"')
}

func (p *Printer) appendExtended(out []byte, imported ir.ID, op grammar.ExtOp) []byte {
	var set *grammar.ExtSet
	if int(imported) < p.m.Len() {
		set = p.m.ExtSet(imported)
	}
	// spirv-as does not know these two sets by name.
	if in := set.Instruction(op); in != nil && set.Name != grammar.SetDebugPrintf && set.Name != "NonSemantic.DebugBreak" {
		return append(out, in.Name...)
	}
	return appendDecimal(out, uint32(op))
}
