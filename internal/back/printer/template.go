package printer

import (
	"math"
	"strings"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Format writes a template, as for the form Template, with these operands. typ is for $T, and may be zero.
func (p *Printer) Format(template string, typ ir.ID, operands ...ir.ID) {
	p.expand(template, typ, AsIs, operands, 0)
}

func (p *Printer) expand(template string, typ ir.ID, sign Sign, operands []ir.ID, result ir.ID) {
	for {
		text, rest, found := strings.Cut(template, "$")
		if p.text(text); !found {
			return
		}
		letters, operand := splitEscape(rest)
		template = rest[len(letters)+1:]
		switch {
		case operand == 'T':
			p.text(p.TypeName(p.WithSign(typ, sign)))
		case operand == '$':
			p.text(p.refer(result))
		case letters == "m":
			p.text(p.Member(typ, int(operand-'0')))
		case letters == "t":
			p.text(p.TypeName(p.m.Type(operands[operand-'0'])))
		case letters == "&":
			p.Address(operands[operand-'0'])
		default:
			p.escaped(operands[operand-'0'], letters, sign)
		}
	}
}

// splitEscape reads what follows a dollar sign: its letters, and then a digit, T or another dollar sign.
func splitEscape(text string) (letters string, last byte) {
	end := 0
	for text[end] >= 'a' || text[end] == '&' {
		end++
	}
	return text[:end], text[end]
}

func (p *Printer) escaped(id ir.ID, letters string, sign Sign) {
	limit := Conditional
	for _, letter := range []byte(letters) {
		switch letter {
		case 's':
			sign = Signed
		case 'u':
			sign = Unsigned
		case 'a':
			sign = AsIs
		case 'p':
			limit = Postfix
		case 'o':
			limit = Unary
		case 'c':
			limit = Additive
		}
	}
	p.As(id, sign, limit)
}

// repeatedOperands returns a bit for each operand that the instruction's text has more than once.
func repeatedOperands(m *ir.Module, id ir.ID, row *Op) (repeated uint64) {
	switch {
	case row.Flags&Repeats != 0:
		return math.MaxUint64
	case row.Form == Template:
		var seen uint64
		for _, rest, found := strings.Cut(row.Text, "$"); found; _, rest, found = strings.Cut(rest, "$") {
			letters, operand := splitEscape(rest)
			if rest = rest[len(letters)+1:]; operand >= '0' && operand <= '9' && letters != "m" && letters != "t" {
				bit := uint64(1) << (operand - '0')
				repeated, seen = repeated|seen&bit, seen|bit
			}
		}
	case m.Op(id) == grammar.OpVectorShuffle && m.Arg(id, 1) != 0:
		var seen uint64
		forEachRun(m, id, func(source int, _ []ir.Word) { repeated, seen = repeated|seen&(1<<source), seen|1<<source })
	case m.Op(id) == grammar.OpCompositeConstructReplicateEXT && m.Op(m.Type(id)) != grammar.OpTypeVector:
		return 1
	}
	return repeated
}
