package printer

import (
	"math"
	"strings"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// simple writes a statement that is one expression, without its semicolon.
func (p *Printer) simple(s *stmt, canDeclare bool) {
	m, id := p.m, s.id
	if s.kind == assignStmt {
		p.store(id, s.value, storeKind{isLocal: true, canDeclare: canDeclare})
		return
	}
	row := p.op(id)
	switch op := m.Op(id); {
	case p.values.at(id).state == named:
		p.assign(id, canDeclare, func() { p.compute(id, AsIs) })
	case row.Form != Core || op == grammar.OpFunctionCall:
		p.spell(id, row)
	case op == grammar.OpStore:
		place, value := m.Arg(id, 0), m.Arg(id, 1)
		p.store(place, value, storeKind{
			isLocal:    m.Op(place) == grammar.OpVariable && p.values.at(place).state == variable,
			canDeclare: canDeclare,
			holds:      p.values.at(id).link == value && p.values.at(value).state == held,
		})
	case op == grammar.OpReturnValue:
		p.text("return ")
		p.Operand(m.Arg(id, 0), loosest)
	default:
		p.returnAnything()
	}
}

type storeKind struct {
	isLocal    bool // the place is a whole local variable or a phi
	canDeclare bool // the statement may be its declaration
	holds      bool // the value is held, and this is the store that computes it
}

// store writes an assignment to a phi, or through a pointer.
func (p *Printer) store(place, value ir.ID, kind storeKind) {
	if kind.holds || p.IsInline(value) {
		if p.compound(place, value) || p.swizzleStore(place, value) {
			return
		}
	}
	write := func() {
		if kind.holds {
			p.compute(value, AsIs)
		} else {
			p.Operand(value, loosest)
		}
	}
	if kind.isLocal {
		p.assign(place, kind.canDeclare, write)
		return
	}
	p.Expr(place)
	p.text(" = ")
	write()
}

// readsPlace reports whether a value's text is just the place.
func (p *Printer) readsPlace(value, place ir.ID) bool {
	switch v := p.values.at(value); v.state {
	case held:
		return v.link == place
	case inline:
		return p.m.Op(value) == grammar.OpLoad && p.op(value).Form == Core && p.m.Type(place) != p.m.Type(value) && p.sameText(p.m.Arg(value, 0), place)
	}
	return p.values.owner(value) == p.values.owner(place)
}

// sameText reports whether two operands of one statement are spelled alike.
func (p *Printer) sameText(a, b ir.ID) bool {
	m := p.m
	if a == b {
		return true
	}
	if !p.IsInline(a) || !p.IsInline(b) || m.Op(a) != m.Op(b) || m.Type(a) != m.Type(b) || len(m.Args(a)) != len(m.Args(b)) ||
		(p.values.at(a).flags|p.values.at(b).flags)&effect != 0 {
		return false
	}
	for i, kind := range m.Kinds(a) {
		if x, y := m.Arg(a, i), m.Arg(b, i); x != y && (!kind.IsID() || !p.sameText(x, y)) {
			return false
		}
	}
	return true
}

// compound writes "place += x" or "place++" if that is what storing the value does.
func (p *Printer) compound(place, value ir.ID) bool {
	m, row := p.m, p.op(value)
	left, right, typ := m.Arg(value, 0), m.Arg(value, 1), m.Type(value)
	if row.Form != Infix || row.Flags&Compound == 0 || m.Type(left) != typ || !p.readsPlace(left, place) {
		return false
	}
	sign := p.operandSign(value, row)
	if m.IsInt(typ) && sign != AsIs && sign != p.signOf(typ) {
		return false
	}
	p.mutate(place)
	p.Operand(place, Postfix)
	if (row.Text == "+" || row.Text == "-") && p.isOne(right) && m.Type(right) == typ {
		p.Write(row.Text, row.Text)
		return true
	}
	p.Write(" ", row.Text, "= ")
	p.As(right, rightSign(row, sign), loosest)
	return true
}

// isOne reports whether ++ would add the constant.
func (p *Printer) isOne(id ir.ID) bool {
	bits, ok := p.m.ConstBits(id)
	if typ := p.m.Type(id); p.m.IsFloat(typ) {
		return ok && !p.syntax.WGSL && p.m.Width(typ) == 32 && bits == uint64(math.Float32bits(1))
	}
	return ok && bits == 1
}

func (p *Printer) mutate(id ir.ID) {
	if state := p.values.at(id).state; state == variable || state == named {
		p.local(id).mutable = true
	}
}

// swizzleStore writes "place.xy = x" if the value is the place with some components replaced by all of x.
func (p *Printer) swizzleStore(place, value ir.ID) bool {
	m := p.m
	if m.Op(value) != grammar.OpVectorShuffle || p.syntax.WGSL || p.op(value).Form != Core {
		return false
	}
	old, part, lanes := m.Arg(value, 0), m.Arg(value, 1), m.Args(value)[2:]
	if part == 0 || m.Type(old) != m.Type(value) || !p.readsPlace(old, place) {
		return false
	}
	var letters [4]byte
	count := 0
	for i, lane := range lanes {
		if from := int(lane) - len(lanes); from >= 0 && letters[from] == 0 {
			letters[from] = components[i]
			count++
		} else if int(lane) != i {
			return false
		}
	}
	if count != m.Components(m.Type(part)) {
		return false
	}
	p.mutate(place)
	p.Operand(place, Postfix)
	p.Write(".", string(letters[:count]), " = ")
	p.Expr(part)
	return true
}

// longStatement writes an instruction whose row has the Statement flag.
func (p *Printer) longStatement(id ir.ID, row *Op) {
	isInsertion := row.Form == Core && p.m.Op(id) != grammar.OpCompositeConstruct
	if p.values.at(id).state == named && !isInsertion {
		if l := p.local(id); !l.placed {
			p.scopes.declareHere(l, false)
		}
	}
	switch {
	case isInsertion:
		p.insertion(id)
	case row.Form == Core:
		for i, part := range p.m.Args(id) {
			p.Indent()
			p.text(p.refer(id))
			p.part(p.m.Type(id), i)
			p.text(" = ")
			p.Expr(part)
			p.End()
		}
	case row.Form == Custom:
		p.lang.Custom(id)
	default:
		for line := range strings.SplitSeq(row.Text, "\n") {
			p.Indent()
			p.expand(line, p.m.Type(id), row.Sign, Operands(p.m, id), id)
			p.End()
		}
	}
}

// insertion copies a composite, unless its variable can be reused, and assigns to a part.
func (p *Printer) insertion(id ir.ID) {
	m := p.m
	base, part, dynamic := m.Arg(id, 1), m.Arg(id, 0), m.Op(id) == grammar.OpVectorInsertDynamic
	if dynamic {
		base, part = part, base
	}
	if p.values.at(id).flags&shared == 0 {
		p.Indent()
		p.assign(id, true, func() { p.Expr(base) })
		p.End()
	}
	p.mutate(id)
	p.Indent()
	p.text(p.refer(id))
	if typ := m.Type(id); dynamic {
		p.element(typ, m.Arg(id, 2), false)
	} else {
		p.parts(typ, m.Args(id)[2:])
	}
	p.text(" = ")
	p.Expr(part)
	p.End()
}
