package printer

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// maxConstant bounds the bytes of one constant's text. A small module can describe a vast one.
const maxConstant = 1 << 24

// constants holds what the printer knows of the module's constants.
type constants struct {
	truth [2]ir.ID
	// declared lists the arrays and structs that functions have named.
	declared []ir.ID
	// expanding says that those are being written out, from this offset less one.
	expanding int
}

func (c *constants) init(m *ir.Module) {
	c.truth = [2]ir.ID{m.Const(m.Bool(), 0), m.Const(m.Bool(), 1)}
}

func (c *constants) boolean(value bool) ir.ID {
	if value {
		return c.truth[1]
	}
	return c.truth[0]
}

// Constants lists the constant arrays and structs that the functions so far refer to by Name.
// The language must declare each, with its Initializer. Specialization constants are not listed:
// the language declares them all, in the module's order, or else Binds them.
func (p *Printer) Constants() []ir.ID { return p.constants.declared }

// Initializer writes the value of a constant, or the default of a specialization constant, in full.
func (p *Printer) Initializer(id ir.ID) {
	m := p.m
	outer := p.constants.expanding
	p.constants.expanding = cmp.Or(outer, len(p.out)+1)
	switch op := m.Op(id); {
	case op == grammar.OpSpecConstantOp:
		twin := m.NewInst(grammar.Op(m.Arg(id, 0)), m.Type(id), slices.Clone(m.Args(id)[1:])...)
		if m.Op(twin) == grammar.OpVectorShuffle {
			tidyShuffle(m, m.Args(twin))
		}
		if p.values.at(twin); p.op(twin).Flags&Statement != 0 {
			p.Refuse(id, "a specialization constant that is computed by "+m.Op(twin).String(), "")
		}
		p.compute(twin, AsIs)
	case op == grammar.OpVariable:
		p.Expr(m.Arg(id, 1))
	case ir.IsSpecConstant(op) || p.values.at(id).flags&bound != 0:
		p.spellConstant(id, m.Type(id))
	default:
		p.Expr(id)
	}
	p.constants.expanding = outer
}

// constant writes a constant. An array or a struct is written by name, and anything else is spelled just once.
func (p *Printer) constant(id ir.ID, sign Sign) Prec {
	m, typ := p.m, p.m.Type(id)
	if isAggregate(m, typ) {
		if isZero := m.Op(id) == grammar.OpConstantNull || m.Op(id) == grammar.OpUndef; isZero && p.syntax.Zero != "" {
			return p.formatCast(p.syntax.Zero, typ)
		}
		if p.constants.expanding != 0 {
			return p.spellConstant(id, typ)
		}
		if p.values.at(id).text == 0 {
			p.constants.declared = append(p.constants.declared, id)
		}
		p.text(p.Name(id))
		return Postfix
	}
	if other := p.WithSign(typ, sign); other != typ {
		return p.spellConstant(id, other)
	}
	if v := p.values.at(id); v.text != 0 {
		p.text(p.names.texts[v.text-1])
		return Prec(v.size)
	}
	start := len(p.out)
	prec := p.spellConstant(id, typ)
	p.setText(id, string(p.out[start:]))
	p.values.at(id).size = uint8(prec)
	return prec
}

// spellConstant writes a constant as one of the type, which may differ from its own in signedness.
func (p *Printer) spellConstant(id, typ ir.ID) Prec {
	m := p.m
	if start := p.constants.expanding; start != 0 && len(p.out)-start > maxConstant {
		p.Refuse(id, "a constant whose text is longer than 16 MiB", "")
	}
	parts := m.Args(id)
	switch op := m.Op(id); op {
	case grammar.OpConstantTrue, grammar.OpSpecConstantTrue:
		p.text("true")
		return Postfix
	case grammar.OpConstantFalse, grammar.OpSpecConstantFalse:
		p.text("false")
		return Postfix
	case grammar.OpConstant, grammar.OpSpecConstant:
		return p.lang.Literal(typ, (uint64(m.Arg(id, 0))|uint64(m.Arg(id, 1))<<32)&(1<<m.Width(typ)-1))
	case grammar.OpConstantNull, grammar.OpUndef:
		return p.zero(typ)
	case grammar.OpConstantCompositeReplicateEXT, grammar.OpSpecConstantCompositeReplicateEXT:
		return p.replicate(typ, parts[0])
	case grammar.OpConstantComposite, grammar.OpSpecConstantComposite:
		if len(parts) == 0 {
			return p.zero(typ)
		}
	default:
		p.Refuse(id, "the instruction "+op.String(), "")
	}
	sign := AsIs
	if typ != m.Type(id) {
		sign = p.signOf(typ)
	} else if m.Op(typ) == grammar.OpTypeVector && !slices.ContainsFunc(parts, func(part ir.ID) bool { return part != parts[0] }) {
		return p.replicate(typ, parts[0])
	}
	closing := p.brackets(typ)
	p.list(parts, sign)
	p.char(closing)
	return Postfix
}

func (p *Printer) zero(typ ir.ID) Prec {
	switch m := p.m; m.Op(typ) {
	case grammar.OpTypeBool:
		p.text("false")
		return Postfix
	case grammar.OpTypeInt, grammar.OpTypeFloat:
		return p.lang.Literal(typ, 0)
	case grammar.OpTypePointer:
		p.Format("$T($0)", typ, m.Null(m.Vector(m.Int(32, false), 2)))
		return Postfix
	case grammar.OpTypeStruct:
		closing := p.brackets(typ)
		for i, member := range m.Args(typ) {
			if i > 0 {
				p.text(", ")
			}
			p.Expr(m.Null(member))
		}
		p.char(closing)
		return Postfix
	default:
		if m.Element(typ, 0) == 0 {
			p.Refuse(typ, "an undefined or null value of an "+m.Op(typ).String(), "")
		}
		return p.replicate(typ, m.Null(m.Element(typ, 0)))
	}
}

// partsToSpell returns how many parts a composite has, if they are few enough to write.
func (p *Printer) partsToSpell(typ ir.ID) int {
	if p.m.Op(typ) == grammar.OpTypeStruct {
		return p.m.PartCount(typ)
	}
	count := p.m.PartCount(typ)
	if count == 0 || count > maxConstant/4 {
		p.Refuse(typ, "a constant array that is very long, or whose length is specialized", "")
	}
	return count
}

// Float writes a finite number with the fewest digits that read back as the same float of that
// width, 32 or 64, and always with a point or an exponent. It writes no suffix.
func (p *Printer) Float(value float64, width int) Prec {
	start, format := len(p.out), byte('f')
	if size := math.Abs(value); size != 0 && (size < 1e-4 || size >= 1e9) {
		format = 'e'
	}
	p.out = strconv.AppendFloat(p.out, value, format, -1, width)
	// Compilers read a double and round that, which for a rare float gives its neighbour.
	if width == 32 && len(p.out)-start > 6 {
		if read, _ := strconv.ParseFloat(string(p.out[start:]), 64); float64(float32(read)) != value {
			p.out = strconv.AppendFloat(p.out[:start], value, 'e', 8, 64)
		}
	}
	if digits, exponent, found := bytes.Cut(p.out[start:], []byte{'e'}); found { // without a plus or a leading zero
		power, _ := strconv.Atoi(string(exponent))
		p.out = strconv.AppendInt(p.out[:start+len(digits)+1], int64(power), 10)
	} else if bytes.IndexByte(digits, '.') < 0 {
		p.text(".0")
	}
	if math.Signbit(value) {
		return Unary
	}
	return Postfix
}
