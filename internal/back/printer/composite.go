package printer

import (
	"cmp"
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

const components = "xyzw"

// Core writes an expression as the printer would for a row of the form Core, for a Custom row that only wraps it.
func (p *Printer) Core(id ir.ID) Prec { return p.core(id) }

func (p *Printer) core(id ir.ID) Prec {
	m := p.m
	switch first := m.Arg(id, 0); m.Op(id) {
	case grammar.OpLoad, grammar.OpCopyObject:
		return p.Value(first, AsIs)
	case grammar.OpAccessChain, grammar.OpInBoundsAccessChain:
		return p.chain(first, m.Args(id)[1:], p.IsNonUniform(id))
	case grammar.OpCompositeExtract:
		p.Operand(first, Postfix)
		p.parts(m.Type(first), m.Args(id)[1:])
	case grammar.OpVectorExtractDynamic:
		p.Operand(first, Postfix)
		p.element(m.Type(first), m.Arg(id, 1), false)
	case grammar.OpVectorShuffle:
		p.shuffle(id)
	case grammar.OpCompositeConstruct:
		p.construct(id)
	case grammar.OpCompositeConstructReplicateEXT:
		return p.replicate(m.Type(id), first)
	case grammar.OpSelect:
		return p.conditional(id)
	case grammar.OpUndef:
		return p.Value(m.Null(m.Type(id)), AsIs)
	case grammar.OpFunctionCall:
		p.call(id)
	default:
		p.Refuse(id, describe(m, id), "")
	}
	return Postfix
}

func (p *Printer) call(id ir.ID) {
	m := p.m
	p.text(p.Name(m.Arg(id, 0)))
	p.char('(')
	for i, arg := range m.Args(id)[1:] {
		if i > 0 {
			p.text(", ")
		}
		if typ := m.Type(arg); p.syntax.WGSL && m.Op(typ) == grammar.OpTypePointer && !isPinned(m, m.Pointee(typ)) {
			p.Address(arg)
		} else {
			p.Expr(arg)
		}
	}
	p.char(')')
}

// Chain writes the place that an access chain with these operands would point to.
func (p *Printer) Chain(base ir.ID, indexes ...ir.ID) Prec { return p.chain(base, indexes, false) }

func (p *Printer) chain(base ir.ID, indexes []ir.ID, divergent bool) Prec {
	m := p.m
	for m.Op(base) == grammar.OpCopyObject && p.IsInline(base) || ir.IsChain(m.Op(base)) && len(m.Args(base)) == 1 {
		base = m.Arg(base, 0)
	}
	if len(indexes) == 0 {
		return p.Value(base, AsIs)
	}
	typ := m.Pointee(m.Type(base))
	if p.values.at(base).flags&anonymous != 0 {
		member, _ := m.ConstBits(indexes[0])
		p.text(p.Member(typ, int(member)))
		typ, indexes = m.Element(typ, int(member)), indexes[1:]
	} else {
		p.Operand(base, Postfix)
	}
	picksResource := p.syntax.NonUniform != "" && p.isResourceArray(base)
	for _, index := range indexes {
		picksResource = picksResource && m.Op(typ) != grammar.OpTypeStruct
		typ = p.element(typ, index, picksResource && (divergent || p.IsNonUniform(index)))
	}
	return Postfix
}

// isResourceArray reports whether a pointer is to a whole resource variable, or to an inner array of its resources.
func (p *Printer) isResourceArray(pointer ir.ID) bool {
	m := p.m
	switch m.StorageClass(m.Type(pointer)) {
	case grammar.StorageClassUniformConstant:
		return true
	case grammar.StorageClassUniform, grammar.StorageClassStorageBuffer:
		return m.Op(pointer) == grammar.OpVariable
	}
	return false
}

// element writes the selector of the part that an index picks, and returns the part's type.
func (p *Printer) element(typ, index ir.ID, divergent bool) ir.ID {
	m := p.m
	if known, ok := m.ConstBits(index); ok {
		// Out of range it has no defined result, but compilers refuse it even in code that never runs.
		return p.part(typ, int(min(known, p.lastIndex(typ))))
	}
	p.char('[')
	if divergent {
		p.Write(p.syntax.NonUniform, "(")
		p.index32(index)
		p.char(')')
	} else {
		p.index32(index)
	}
	p.char(']')
	return m.Element(typ, 0)
}

func (p *Printer) index32(index ir.ID) {
	if typ := p.m.Type(index); p.m.Width(typ) != 32 {
		p.Format("$T($0)", p.m.Int(32, p.m.IsSigned(typ)), index)
	} else {
		p.Expr(index)
	}
}

func (p *Printer) lastIndex(typ ir.ID) uint64 {
	switch m := p.m; m.Op(typ) {
	case grammar.OpTypeVector, grammar.OpTypeMatrix:
		return uint64(m.Arg(typ, 1)) - 1
	case grammar.OpTypeArray:
		if length, ok := m.ConstBits(m.Arg(typ, 1)); ok {
			return length - 1
		}
	}
	return 1<<31 - 1
}

// part writes the selector of a member, a component or an element, and returns its type.
func (p *Printer) part(typ ir.ID, i int) ir.ID {
	switch op := p.m.Op(typ); {
	case op == grammar.OpTypeStruct:
		p.char('.')
		p.text(p.Member(typ, i))
	case op == grammar.OpTypeVector && p.m.Components(typ) <= len(components):
		p.out = append(p.out, '.', components[i])
	default:
		p.char('[')
		p.Int(int64(i))
		p.char(']')
	}
	return p.m.Element(typ, i)
}

func (p *Printer) parts(typ ir.ID, indexes []ir.Word) {
	for _, i := range indexes {
		typ = p.part(typ, int(i))
	}
}

// Swizzle writes some components of a vector, or the vector itself if they are all of it in order.
// A scalar counts as a vector of one component, which must be the only one asked for.
func (p *Printer) Swizzle(vector ir.ID, sign Sign, lanes ...ir.Word) {
	if m := p.m; m.Op(vector) == grammar.OpVectorShuffle && m.Arg(vector, 1) == 0 && p.IsInline(vector) && p.op(vector).Form == Core {
		inner := make([]ir.Word, len(lanes))
		for i, lane := range lanes {
			inner[i] = m.Arg(vector, 2+int(lane))
		}
		p.Swizzle(m.Arg(vector, 0), sign, inner...)
		return
	}
	whole := len(lanes) == p.m.Components(p.m.Type(vector))
	for i, lane := range lanes {
		whole = whole && int(lane) == i
	}
	if p.As(vector, sign, Postfix); whole {
		return
	}
	p.char('.')
	for _, lane := range lanes {
		p.char(components[lane])
	}
}

// forEachRun splits a shuffle's components into runs from one source. The lanes count from that source's start.
func forEachRun(m *ir.Module, shuffle ir.ID, visit func(source int, lanes []ir.Word)) {
	split := ir.Word(m.Components(m.Type(m.Arg(shuffle, 0))))
	run, source := make([]ir.Word, 0, 4), 0
	for _, lane := range m.Args(shuffle)[2:] {
		from := 0
		if lane >= split {
			from, lane = 1, lane-split
		}
		if from != source && len(run) > 0 {
			visit(source, run)
			run = run[:0]
		}
		run, source = append(run, lane), from
	}
	visit(source, run)
}

func (p *Printer) shuffle(id ir.ID) {
	m := p.m
	if max(m.Components(m.Type(id)), m.Components(m.Type(m.Arg(id, 0))), m.Components(m.Type(m.Arg(id, 1)))) > len(components) {
		p.Refuse(id, "a shuffle of vectors that have more than four components", "")
	}
	if m.Arg(id, 1) == 0 {
		p.Swizzle(m.Arg(id, 0), AsIs, m.Args(id)[2:]...)
		return
	}
	p.text(p.TypeName(m.Type(id)))
	separator := "("
	forEachRun(m, id, func(source int, lanes []ir.Word) {
		p.text(separator)
		p.Swizzle(m.Arg(id, source), AsIs, lanes...)
		separator = ", "
	})
	p.char(')')
}

// brackets starts a composite of the type, and returns what ends it.
func (p *Printer) brackets(typ ir.ID) (closing byte) {
	form := TypedParens
	if isAggregate(p.m, typ) {
		if form = p.syntax.Aggregates; p.syntax.InitializerLists && p.constants.expanding != 0 {
			form = BareBraces
		}
	}
	if form != BareBraces {
		p.text(p.TypeName(typ))
	}
	if form == TypedParens {
		p.char('(')
		return ')'
	}
	p.char('{')
	return '}'
}

// construct writes a composite. Neighbours that are components of one vector become a swizzle.
func (p *Printer) construct(id ir.ID) {
	m := p.m
	isVector := m.Op(m.Type(id)) == grammar.OpTypeVector
	if len(m.Args(id)) == 0 {
		p.zero(m.Type(id))
		return
	}
	closing := p.brackets(m.Type(id))
	for parts := m.Args(id); len(parts) > 0; {
		lanes, source := make([]ir.Word, 0, 4), m.Arg(parts[0], 0)
		for _, part := range parts {
			if !isVector || !p.IsInline(part) || !isComponent(m, part, source) || p.op(part).Form != Core || m.Components(m.Type(source)) > len(components) {
				break
			}
			lanes = append(lanes, m.Arg(part, 1))
		}
		if len(lanes) > 1 {
			p.Swizzle(source, AsIs, lanes...)
		} else {
			p.Expr(parts[0])
		}
		if parts = parts[max(len(lanes), 1):]; len(parts) > 0 {
			p.text(", ")
		}
	}
	p.char(closing)
}

// replicate writes a composite whose parts are all one value.
func (p *Printer) replicate(typ, part ir.ID) Prec {
	m := p.m
	if op := m.Op(typ); op != grammar.OpTypeMatrix && !isAggregate(m, typ) {
		return p.formatCast(cmp.Or(p.syntax.Splat, "$T($0)"), typ, part)
	}
	closing := p.brackets(typ)
	p.list(slices.Repeat([]ir.ID{part}, p.partsToSpell(typ)), AsIs)
	p.char(closing)
	return Postfix
}

// formatCast writes one of Syntax's templates, which are Postfix unless they start with a cast.
func (p *Printer) formatCast(template string, typ ir.ID, operands ...ir.ID) Prec {
	if p.Format(template, typ, operands...); template[0] == '(' {
		return Unary
	}
	return Postfix
}
