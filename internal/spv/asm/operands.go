package asm

import (
	"bytes"
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
)

func (a *assembler) operands(operands []grammar.Operand) {
	for i := 0; i < len(operands) && !a.raw && !a.nested; {
		operand := &operands[i]
		if operand.Quantifier != grammar.One && !a.atOperand() {
			i++
			continue
		}
		if operand.Kind.IsID() {
			a.idOperand(operand.Kind)
		} else {
			a.operand(operand.Kind)
		}
		if operand.Quantifier != grammar.Variadic {
			i++
		}
	}
}

// idOperand is operand with a short cut for the usual case.
func (a *assembler) idOperand(kind grammar.Kind) {
	if a.atID() {
		a.id()
	} else {
		a.operand(kind)
	}
}

func (a *assembler) operand(kind grammar.Kind) {
	switch {
	case a.raw:
	case !a.atOperand():
		a.failAt(a.begin, "%v ends before its %v operand", a.info.Op, kind)
	case a.token[0] == '!':
		a.raw = true
		a.rawOperand()
	case kind.IsID():
		a.id()
	case kind.Info().Category == grammar.CategoryValueEnum:
		a.enumerant(kind)
	case kind.Info().Category == grammar.CategoryBitEnum:
		a.mask(kind)
	default:
		a.literal(kind)
	}
}

func (a *assembler) literal(kind grammar.Kind) {
	switch kind {
	case grammar.KindLiteralInteger:
		a.emitNumber(word32)
	case grammar.KindLiteralFloat:
		a.emitNumber(float32Type)
	case grammar.KindLiteralString:
		a.quoted()
	case grammar.KindLiteralContextDependentNumber:
		if typ := a.list[a.first]; typ.isType && typ.number.width != 0 {
			a.emitNumber(typ.number)
		} else {
			a.failf("the type of %v must be an integer or float type that is declared above it", a.info.Op)
		}
	case grammar.KindPairLiteralIntegerIdRef:
		selector := a.list[a.first].number
		if selector.width == 0 || selector.isFloat() {
			a.failf("the selector of %v must be an integer that is defined above it", a.info.Op)
		}
		a.emitNumber(selector)
		a.operand(grammar.KindIdRef)
	case grammar.KindLiteralExtInstInteger:
		a.extended()
	case grammar.KindLiteralSpecConstantOpInteger:
		a.specialized()
	default:
		for _, base := range kind.Info().Bases {
			a.operand(base)
		}
	}
}

func (a *assembler) id() {
	if a.last = a.reference(a.token, a.numeric, a.at); a.first == 0 {
		a.first = a.last
	}
	a.advance()
}

// reference emits the id for a %name. The scanner may have found it to be numeric.
func (a *assembler) reference(token []byte, numeric uint32, at int) symbolRef {
	if numeric != 0 && int(numeric) < a.limit {
		ref := a.findNumeric(numeric)
		a.emit(a.list[ref].id)
		return ref
	}
	if token[0] != '%' {
		a.failAt(at, "expected an id such as %%name, found %.60q", token)
		return 0
	}
	ref := a.find(token[1:])
	switch id := a.list[ref].id; {
	case ref == 0:
		a.failAt(at, "%.60q is not a valid id: use letters, digits and underscores, or a number from 1", token)
	case id == 0:
		a.unnumbered = append(a.unnumbered, len(a.out))
		a.emit(uint32(ref))
	default:
		a.emit(id)
	}
	return ref
}

// number consumes the token, of which text is the part that holds the number.
func (a *assembler) number(text []byte, t numberType) uint64 {
	value, err := t.parse(text)
	if err != nil {
		a.failf("%s %v %v", a.found(), err, t)
	}
	a.advance()
	return value
}

func (a *assembler) emitNumber(t numberType) {
	value := a.number(a.token, t)
	if a.emit(uint32(value)); t.words() > 1 {
		a.emit(uint32(value >> 32))
	}
}

func (a *assembler) quoted() {
	if a.token[0] != '"' {
		a.failf("expected a string in quotes, found %s", a.found())
		return
	}
	if bytes.IndexByte(a.token, 0) >= 0 {
		a.failf("a string cannot hold a zero byte")
		return
	}
	for text := a.token[1 : len(a.token)-1]; len(text) > 0; text = text[1:] {
		if text[0] == '\\' {
			text = text[1:]
		}
		a.out = append(a.out, text[0])
	}
	a.out = append(a.out, make([]byte, 4-len(a.out)%4)...)
	a.advance()
}

func (a *assembler) named(kind grammar.Kind, name []byte) *grammar.Enumerant {
	enumerant := kind.Named(string(name))
	if enumerant == nil {
		a.failf("unknown %v %.60q", kind, name)
		return &grammar.Enumerant{}
	}
	return enumerant
}

func (a *assembler) enumerant(kind grammar.Kind) {
	enumerant := a.named(kind, a.token)
	a.emit(enumerant.Value)
	a.advance()
	a.operands(enumerant.Parameters)
}

func (a *assembler) mask(kind grammar.Kind) {
	var mask uint32
	for name := range bytes.SplitSeq(a.token, []byte{'|'}) {
		mask |= a.named(kind, name).Value
	}
	a.emit(mask)
	a.advance()
	for ; mask != 0; mask &= mask - 1 {
		a.operands(kind.Enumerant(mask & -mask).Parameters)
	}
}

// extended reads the instruction of an OpExtInst: a name or, where names may be unknown, a number.
func (a *assembler) extended() {
	imported := &a.list[a.last]
	if imported.set == 0 {
		a.failf("the set of %v must be an OpExtInstImport above it", a.info.Op)
		return
	}
	set := imported.extSet()
	open := set == nil || grammar.IsNonSemantic(set.Name)
	if open && isDigit(a.token[0]) {
		a.emitNumber(word32)
		return
	}
	if set == nil {
		a.failf("the set is not a known one, so %s must be given as a number", a.found())
		return
	}
	for i := range set.Instructions {
		if instruction := &set.Instructions[i]; instruction.Name == string(a.token) {
			a.emit(uint32(instruction.Op))
			a.advance()
			a.operands(instruction.Operands)
			a.nested = !open // later versions of a non-semantic set add operands
			return
		}
	}
	a.failf("%s has no instruction %s", set.Name, a.found())
}

func (a *assembler) specialized() {
	info := a.opcodes.find(a.token)
	if info == nil || !info.HasType || info.Op == grammar.OpSpecConstantOp {
		a.failf("%s is not an operation for %v", a.found(), a.info.Op)
		return
	}
	a.emit(uint32(info.Op))
	a.advance()
	a.operands(info.Operands)
	a.nested = true
}

func (a *assembler) rawOperands() {
	for a.atOperand() {
		a.rawOperand()
	}
}

// rawOperand reads an operand whose spelling alone says what it is.
func (a *assembler) rawOperand() {
	switch digits, negative := cutSign(a.token); {
	case a.token[0] == '!':
		a.emit(uint32(a.number(a.token[1:], word32)))
	case a.token[0] == '%':
		a.id()
	case a.token[0] == '"':
		a.quoted()
	case slices.Contains(digits, '.'):
		a.emitNumber(float32Type)
	default:
		a.emitNumber(numberType{width: 32, signed: negative})
	}
}
