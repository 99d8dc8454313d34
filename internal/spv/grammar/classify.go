package grammar

import (
	"fmt"
)

// Context holds what the operands of a few instructions depend on besides their own words.
type Context struct {
	CaseWords int     // OpSwitch: the words in each case literal
	Set       *ExtSet // OpExtInst: its set; nil if unknown, and then all operands are ids
}

// Classify stores the kind of each operand word of an instruction in out, which is as
// long as words. The words are those after the result type and the result. Pairs are
// split into their parts, and each word of a string or a wide number gets its kind.
//
// An error means that the words do not fit the grammar; what could not be classified is
// then marked as literal.
func Classify[W ~uint32](out []Kind, op Op, words []W, context Context) error {
	var c classifier[W]
	c.out, c.words, c.context = out, words, context
	err := c.operands(op.Info().Operands)
	if err == nil && c.next < len(words) {
		err = fmt.Errorf("has %d operand words too many", len(words)-c.next)
	}
	if err != nil {
		c.mark(KindLiteralInteger, len(words)-c.next)
		return fmt.Errorf("%v %w", op, err)
	}
	return nil
}

// endsText reports whether a word has a zero byte.
func endsText[W ~uint32](word W) bool { return (word-0x01010101)&^word&0x80808080 != 0 }

type classifier[W ~uint32] struct {
	out     []Kind
	words   []W
	next    int
	context Context
	nested  bool // the operands of an extended or specialization instruction have been read
}

func (c *classifier[W]) mark(kind Kind, count int) {
	out := c.out[c.next : c.next+count]
	for i := range out {
		out[i] = kind
	}
	c.next += count
}

func (c *classifier[W]) operands(operands []Operand) error {
	for i := 0; i < len(operands) && !c.nested; {
		operand := &operands[i]
		kind, left := operand.Kind, len(c.words)-c.next
		switch isWord := kind.IsID() || kind == KindLiteralInteger; {
		case left == 0 && operand.Quantifier != One:
		case isWord && operand.Quantifier == Variadic:
			c.mark(kind, left)
		case isWord && left > 0:
			c.mark(kind, 1)
		default:
			if err := c.operand(kind); err != nil {
				return err
			}
			if operand.Quantifier == Variadic {
				continue
			}
		}
		i++
	}
	return nil
}

func (c *classifier[W]) operand(kind Kind) error {
	left := len(c.words) - c.next
	if left == 0 {
		return fmt.Errorf("ends before its %v operand", kind)
	}
	word := uint32(c.words[c.next])
	switch kind {
	case KindLiteralString:
		return c.text()
	case KindLiteralContextDependentNumber:
		c.mark(kind, left)
		return nil
	case KindPairLiteralIntegerIdRef:
		c.mark(KindLiteralContextDependentNumber, min(max(c.context.CaseWords, 1), left))
		return c.operand(KindIdRef)
	case KindLiteralExtInstInteger:
		return c.extended(ExtOp(word))
	case KindLiteralSpecConstantOpInteger:
		if word > 0xffff || !Op(word).Info().HasType {
			return fmt.Errorf("names the unusable opcode %d", word)
		}
		c.mark(kind, 1)
		return c.rest(Op(word).Info().Operands)
	}
	switch info := kind.Info(); info.Category {
	case CategoryComposite:
		if err := c.operand(info.Bases[0]); err != nil {
			return err
		}
		return c.operand(info.Bases[1])
	case CategoryValueEnum:
		c.mark(kind, 1)
		return c.parameters(kind, word)
	case CategoryBitEnum:
		c.mark(kind, 1)
		for ; word != 0; word &= word - 1 {
			if err := c.parameters(kind, word&-word); err != nil {
				return err
			}
		}
	default:
		c.mark(kind, 1)
	}
	return nil
}

func (c *classifier[W]) text() error {
	for c.next < len(c.words) {
		if c.mark(KindLiteralString, 1); endsText(c.words[c.next-1]) {
			return nil
		}
	}
	return fmt.Errorf("has a %v with no terminating zero", KindLiteralString)
}

func (c *classifier[W]) parameters(kind Kind, value uint32) error {
	if kind == KindBuiltIn && basic.Enumerants.Has(kind, value) { // none has a parameter, and the search is long
		return nil
	}
	enumerant := kind.Enumerant(value)
	if enumerant == nil {
		return fmt.Errorf("has the unknown %v %d", kind, value)
	}
	return c.operands(enumerant.Parameters)
}

func (c *classifier[W]) extended(op ExtOp) error {
	c.mark(KindLiteralExtInstInteger, 1)
	set := c.context.Set
	if instruction := set.Instruction(op); instruction != nil {
		if err := c.rest(instruction.Operands); err != nil || !IsNonSemantic(set.Name) {
			return err
		}
		c.mark(KindIdRef, len(c.words)-c.next) // later versions of these sets add operands
	} else if set != nil && !IsNonSemantic(set.Name) {
		return fmt.Errorf("names instruction %d, which %s lacks", op, set.Name)
	}
	return nil
}

// rest reads operands that take the place of the outer instruction's remaining ones.
func (c *classifier[W]) rest(operands []Operand) error {
	err := c.operands(operands)
	c.nested = true
	return err
}
