package printer

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// coreRow is the index in Printer.rows of the plain row of the form Core, which most instructions share.
const coreRow = 1

// op returns an instruction's row, which the caller must not change.
func (p *Printer) op(id ir.ID) *Op {
	if row := p.values.of(id).row; row != 0 {
		return &p.rows[row]
	}
	return p.findRow(id)
}

func (p *Printer) findRow(id ir.ID) *Op {
	m := p.m
	if isLocalAccess(m, id) {
		p.values.of(id).row = coreRow
		return &p.rows[coreRow]
	}
	row := p.lang.Op(id)
	switch {
	case row.Form == Core && p.syntax.Aggregates == BareBraces && m.Op(id) == grammar.OpCompositeConstruct && isAggregate(m, m.Type(id)):
		row.Flags |= Statement
	case row.Form == Core && row.Flags == 0 && row.Sign == AsIs:
		p.values.of(id).row = coreRow
		return &p.rows[coreRow]
	case row.IsZero():
		p.Refuse(id, describe(m, id), "")
	}
	p.values.of(id).row, p.rows = int32(len(p.rows)), append(p.rows, row)
	return &p.rows[len(p.rows)-1]
}

// isLocalAccess reports whether an instruction reaches into a function's own variable, which every language does alike.
func isLocalAccess(m *ir.Module, id ir.ID) bool {
	op := m.Op(id)
	return (op == grammar.OpLoad || op == grammar.OpStore || op == grammar.OpAccessChain) &&
		m.StorageClass(m.Type(m.Arg(id, 0))) == grammar.StorageClassFunction
}

func describe(m *ir.Module, id ir.ID) string {
	if m.Op(id) != grammar.OpExtInst {
		return "the instruction " + m.Op(id).String()
	}
	name := "an instruction"
	if known := m.ExtSet(m.Arg(id, 0)).Instruction(grammar.ExtOp(m.Arg(id, 1))); known != nil {
		name = "the instruction " + known.Name
	}
	return name + " of " + printable(m.Text(m.Arg(id, 0), 0))
}

// Expr writes a value as a function's argument. For a pointer it writes the place that it points to.
func (p *Printer) Expr(id ir.ID) { p.As(id, AsIs, Conditional) }

// Operand writes a value, in parentheses if it binds more loosely than limit.
func (p *Printer) Operand(id ir.ID, limit Prec) { p.As(id, AsIs, limit) }

// As is Operand, with a cast if the value is an integer that lacks that signedness.
func (p *Printer) As(id ir.ID, sign Sign, limit Prec) {
	start := len(p.out)
	p.enclose(start, p.Value(id, sign), limit)
}

func (p *Printer) enclose(start int, prec, limit Prec) {
	if prec > limit {
		p.insert(start, "(")
		p.char(')')
	}
}

// Value writes a value with no parentheses around it, and returns its precedence. sign is as for As.
func (p *Printer) Value(id ir.ID, sign Sign) Prec {
	start, prec := len(p.out), Postfix
	switch v := p.values.at(id); v.state {
	case inline:
		return p.compute(id, sign)
	case global:
		if op := p.m.Op(id); v.flags&bound == 0 && (ir.IsConstant(op) || op == grammar.OpUndef) {
			return p.constant(id, sign)
		}
		if v.flags&anonymous != 0 {
			p.Refuse(id, "a use of a whole block that has no name", "")
		}
		p.text(p.Name(id))
	case held:
		p.text(p.refer(v.link))
	default:
		if p.syntax.WGSL && p.isPointerParam(id) {
			p.char('*')
			prec = Unary
		}
		p.text(p.refer(id))
	}
	if sign == AsIs {
		return prec
	}
	return p.cast(start, prec, p.m.Type(id), AsIs, sign)
}

func (p *Printer) isPointerParam(id ir.ID) bool {
	typ := p.m.Type(id)
	return p.m.Op(id) == grammar.OpFunctionParameter && p.m.Op(typ) == grammar.OpTypePointer && !isPinned(p.m, p.m.Pointee(typ))
}

// Address writes a pointer as a pointer, with & unless it is a parameter in WGSL.
func (p *Printer) Address(pointer ir.ID) {
	for p.m.Op(pointer) == grammar.OpCopyObject || ir.IsChain(p.m.Op(pointer)) && len(p.m.Args(pointer)) == 1 {
		pointer = p.m.Arg(pointer, 0)
	}
	if p.syntax.WGSL && p.isPointerParam(pointer) {
		p.text(p.refer(pointer))
		return
	}
	p.char('&')
	p.Operand(pointer, Postfix)
}

// signOf returns AsIs for what is no integer.
func (p *Printer) signOf(typ ir.ID) Sign {
	switch typ = p.m.Scalar(typ); {
	case p.m.Op(typ) != grammar.OpTypeInt:
		return AsIs
	case p.m.Arg(typ, 1) != 0:
		return Signed
	}
	return Unsigned
}

// WithSign returns an integer type with that signedness, and any other type as it is.
func (p *Printer) WithSign(typ ir.ID, sign Sign) ir.ID {
	if own := p.signOf(typ); own == AsIs || own == sign || sign == AsIs || sign == Same {
		return typ
	}
	return p.m.Vector(p.m.Int(p.m.Width(typ), sign == Signed), p.m.Components(typ))
}

// cast converts the text from start on, whose type is typ but for its signedness. AsIs is the type's own.
func (p *Printer) cast(start int, prec Prec, typ ir.ID, from, to Sign) Prec {
	if from == to {
		return prec
	}
	if want := p.WithSign(typ, to); want != p.WithSign(typ, from) {
		p.insert(start, p.TypeName(want)+"(")
		p.char(')')
		return Postfix
	}
	return prec
}

// compute writes an instruction's own expression.
func (p *Printer) compute(id ir.ID, sign Sign) Prec {
	start, row := len(p.out), p.op(id)
	if op := p.m.Op(id); row.Form == Core && (op == grammar.OpBitcast || op == grammar.OpCopyObject || op == grammar.OpCopyLogical) {
		if sign == AsIs && op == grammar.OpBitcast {
			sign = p.signOf(p.m.Type(id))
		}
		return p.Value(p.m.Arg(id, 0), sign)
	}
	prec := p.spell(id, row)
	own := row.Sign
	if own == Same {
		own = AsIs
	}
	if own == sign {
		return prec
	}
	return p.cast(start, prec, p.m.Type(id), own, sign)
}

// operandSign returns the signedness that an instruction's integer operands must have.
func (p *Printer) operandSign(id ir.ID, row *Op) Sign {
	if row.Sign != Same {
		return row.Sign
	}
	if sign := p.signOf(p.m.Type(id)); sign != AsIs {
		return sign
	}
	operands := Operands(p.m, id)
	if len(operands) > 1 && ir.IsConstant(p.m.Op(operands[0])) { // a literal needs no cast
		return p.signOf(p.m.Type(operands[1]))
	}
	return p.signOf(p.m.Type(operands[0]))
}

func rightSign(row *Op, sign Sign) Sign {
	switch {
	case row.Flags&UnsignedRight != 0:
		return Unsigned
	case row.Flags&AnyRight != 0:
		return AsIs
	}
	return sign
}

// spell writes an instruction by its row, with no cast of the result.
func (p *Printer) spell(id ir.ID, row *Op) Prec {
	switch row.Form {
	case Core:
		return p.core(id)
	case Custom:
		return p.lang.Custom(id)
	}
	operands, sign := Operands(p.m, id), p.operandSign(id, row)
	switch row.Form {
	case Infix:
		return p.infix(row, sign, operands[0], operands[1])
	case Prefix:
		if p.m.Op(id) == grammar.OpLogicalNot && p.m.Op(p.m.Type(id)) == grammar.OpTypeBool {
			return p.negation(operands[0])
		}
		p.text(row.Text)
		p.As(operands[0], sign, Postfix)
		return Unary
	case Template:
		p.expand(row.Text, p.m.Type(id), sign, operands, id)
		return row.Prec
	}
	p.text(row.Text)
	p.char('(')
	p.list(operands, sign)
	p.char(')')
	return Postfix
}

func (p *Printer) list(values []ir.ID, sign Sign) {
	for i, id := range values {
		if i > 0 {
			p.text(", ")
		}
		p.As(id, sign, Conditional)
	}
}

func (p *Printer) infix(row *Op, sign Sign, a, b ir.ID) Prec {
	left, right := row.Prec, row.Prec-1
	switch row.Prec {
	case Shift:
		left, right = Unary, Unary
	case Bitwise:
		left, right = Unary, Unary
		if p.IsInline(a) && p.op(a).Text == row.Text {
			left = Bitwise
		}
	case Comparison:
		left, right = Additive, Additive
	case And, Or:
		p.logicalOperand(a, false, row.Prec)
		p.Write(" ", row.Text, " ")
		p.logicalOperand(b, false, row.Prec)
		return row.Prec
	}
	p.As(a, sign, left)
	p.char(' ')
	p.text(row.Text)
	p.char(' ')
	p.As(b, rightSign(row, sign), right)
	if p.syntax.WGSL && row.Text == "<" { // among arguments, it could start a template list
		return loosest
	}
	return row.Prec
}
