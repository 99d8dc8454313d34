package printer

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// logicalOperand writes an operand of && or ||, each of which is associative.
func (p *Printer) logicalOperand(id ir.ID, negated bool, of Prec) {
	start := len(p.out)
	if prec := p.truth(id, negated); prec != of {
		p.enclose(start, prec, Comparison)
	}
}

func (p *Printer) condition(id ir.ID, negated bool, limit Prec) {
	start := len(p.out)
	p.enclose(start, p.truth(id, negated), limit)
}

func (p *Printer) truth(id ir.ID, negated bool) Prec {
	if negated {
		return p.negation(id)
	}
	return p.Value(id, AsIs)
}

// negation writes the opposite of a Boolean scalar. Floats' comparisons have no opposites, because of NaN.
func (p *Printer) negation(id ir.ID) Prec {
	if m := p.m; p.IsInline(id) {
		if m.Op(id) == grammar.OpLogicalNot {
			return p.Value(m.Arg(id, 0), AsIs)
		}
		if row := p.op(id); row.Form == Infix && row.Prec == Comparison && m.IsInt(m.Type(m.Arg(id, 0))) {
			opposed := *row
			opposed.Text = opposite(row.Text)
			return p.infix(&opposed, p.operandSign(id, row), m.Arg(id, 0), m.Arg(id, 1))
		}
	}
	p.char('!')
	p.Operand(id, Postfix)
	return Unary
}

func opposite(comparison string) string {
	pairs := [...]string{"==", "!=", "<", ">=", ">", "<="}
	for i, text := range &pairs {
		if text == comparison {
			return pairs[i^1]
		}
	}
	panic("no opposite of " + comparison)
}

// conditional writes an OpSelect whose condition is a scalar.
func (p *Printer) conditional(id ir.ID) Prec {
	m := p.m
	test, yes, no := m.Arg(id, 0), m.Arg(id, 1), m.Arg(id, 2)
	if m.Op(m.Type(id)) == grammar.OpTypeBool {
		for i, arm := range [...]ir.ID{no, yes} {
			if known, ok := m.ConstBits(arm); ok {
				operator, prec := [...]string{" && ", " || "}[known], [...]Prec{And, Or}[known]
				p.logicalOperand(test, int(known) != i, prec)
				p.text(operator)
				p.logicalOperand([...]ir.ID{yes, no}[i], false, prec)
				return prec
			}
		}
	}
	p.Operand(test, Or)
	p.text(" ? ")
	p.Operand(yes, Or)
	p.text(" : ")
	p.Operand(no, Or)
	return Conditional
}
