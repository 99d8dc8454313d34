package stage

import (
	"bytes"
	"strconv"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/base/arena"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Paragraphs joins the parts of a text, with one blank line between those that are not empty.
func Paragraphs(parts ...[]byte) (text []byte) {
	size := 0
	for _, part := range parts {
		size += len(part) + 2
	}
	text = arena.Grow(text, size)
	for _, part := range parts {
		if part = bytes.TrimRight(part, "\n"); len(part) > 0 {
			text = append(append(text, part...), '\n', '\n')
		}
	}
	return text[:len(text)-1]
}

// FirstOfType finds an instruction to blame for a type, as types have no source line.
func FirstOfType(m *ir.Module, typ ir.ID) ir.ID {
	for id := range m.All() {
		if own := m.Type(id); (m.Scalar(own) == typ || m.Pointee(own) == typ) && m.Pos(id) != 0 {
			return id
		}
	}
	return typ
}

// Unsigned spells a number, in hexadecimal if it looks like a mask or a hash.
func Unsigned(n uint64) string {
	if n > 0xffff && n%10 != 0 {
		return "0x" + strconv.FormatUint(n, 16)
	}
	return strconv.FormatUint(n, 10)
}

// MinMaxRow returns the row for an instruction of SPV_AMD_shader_trinary_minmax, in a language with min and max.
func MinMaxRow(op grammar.ExtOp) printer.Op {
	text := [...]string{"min(min($0, $1), $2)", "max(max($0, $1), $2)", "max(min($0, $1), min(max($0, $1), $2))"}[(op-1)/3]
	return printer.Op{Text: text, Form: printer.Template, Sign: [...]printer.Sign{printer.AsIs, printer.Unsigned, printer.Signed}[(op-1)%3]}
}
