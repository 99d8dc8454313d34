package validate

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/spv/asm"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Error is a broken rule.
type Error struct {
	ID              ir.ID // the offending instruction; zero if the fault is the whole module's
	Rule            string
	Expected, Found string        // empty if Rule says it all
	Instruction     string        // the text of ID
	Location        diag.Location // Line is zero if unknown
}

// Message is the error's text without its source location.
func (e *Error) Message() string {
	text := e.Rule
	if e.Expected != "" {
		text += ": expected " + e.Expected + ", found " + e.Found
	}
	if e.Instruction != "" {
		text += "\n    " + e.Instruction
	}
	return text
}

func (e *Error) Error() string {
	if e.Location.Line == 0 {
		return e.Message()
	}
	return fmt.Sprintf("%s\n    from %s:%d", e.Message(), e.Location.File, e.Location.Line)
}

// require fails with the rule unless it holds.
func (c *checker) require(holds bool, rule string) {
	if !holds {
		c.mismatch(rule, "", "")
	}
}

// fail blames the current instruction. Arguments of type ID are spelled as in assembly.
func (c *checker) fail(format string, args ...any) {
	printer := c.printer()
	for i, arg := range args {
		if id, ok := arg.(ir.ID); ok {
			args[i] = "%?"
			if printer != nil {
				args[i] = printer.Ref(id)
			}
		}
	}
	c.abandon(printer, &Error{Rule: fmt.Sprintf(format, args...)})
}

func (c *checker) mismatch(rule, expected, found string) {
	c.abandon(c.printer(), &Error{Rule: rule, Expected: expected, Found: found})
}

func (c *checker) abandon(printer *asm.Printer, e *Error) {
	const longest = 300
	if e.ID = c.inst; c.inst != 0 {
		e.Instruction = c.Op(c.inst).String()
	}
	if c.inst != 0 && printer != nil {
		e.Instruction, e.Location = printer.Instruction(c.inst), c.Location(c.inst)
	}
	if len(e.Instruction) > longest {
		e.Instruction = strings.ToValidUTF8(e.Instruction[:longest], "") + "..."
	}
	panic(e)
}

// printer returns nil for a built module that is too broken to print.
func (c *checker) printer() *asm.Printer {
	for id := range c.All() {
		if int(c.Type(id)) >= c.Len() || c.Malformed(id) != nil {
			return nil
		}
		for _, ref := range c.Refs(id) {
			if int(ref) >= c.Len() {
				return nil
			}
		}
	}
	return asm.NewPrinter(c.Module, asm.Style{})
}

// equal fails unless a count is the expected one.
func (c *checker) equal(what string, expected, found int) {
	if expected != found {
		c.unequal(what, expected, found)
	}
}

func (c *checker) unequal(what string, expected, found int) {
	c.mismatch("wrong number of "+what, strconv.Itoa(expected), strconv.Itoa(found))
}

const tooMany = "too many "

// IsOverLimit reports whether the module is invalid only by the size of something, which its source decides.
func (e *Error) IsOverLimit() bool { return strings.HasPrefix(e.Rule, tooMany) }

// atMost fails if a count is over its limit.
func (c *checker) atMost(what string, limit, found int) {
	if found > limit {
		c.overLimit(what, limit, found)
	}
}

func (c *checker) overLimit(what string, limit, found int) {
	c.mismatch(tooMany+what, "at most "+strconv.Itoa(limit), strconv.Itoa(found))
}

// sameType fails unless what has the expected type.
func (c *checker) sameType(what string, expected, found ir.ID) {
	if expected != found {
		c.typeMismatch(what, expected, found)
	}
}

func (c *checker) typeMismatch(what string, expected, found ir.ID) {
	want, got := c.describe(expected), c.describe(found)
	if want == got {
		got = "a distinct type of that form"
	}
	c.mismatch(what+" has the wrong type", want, got)
}

// operandName names operand n of the current instruction, as the specification does.
func (c *checker) operandName(n int) string {
	if n == result {
		return "the result"
	}
	operands := c.op.Info().Operands
	if c.op == grammar.OpExtInst && len(c.args) < len(c.Args(c.inst)) { // its rule sees only the set's own operands
		operands = nil
		if extended := c.ExtSet(c.Arg(c.inst, 0)).Instruction(grammar.ExtOp(c.Arg(c.inst, 1))); extended != nil {
			operands = extended.Operands
		}
	}
	if n < len(operands) && operands[n].Name != "" && operands[n].Quantifier != grammar.Variadic {
		return "operand '" + strings.ReplaceAll(operands[n].Name, "~", "") + "'"
	}
	return "operand " + strconv.Itoa(n+1)
}

// describe puts a type into words.
func (c *checker) describe(typ ir.ID) string { return c.describeTo(typ, 4) }

func (c *checker) describeTo(typ ir.ID, depth int) string {
	op := c.Op(typ)
	if c.defs[typ].role != roleType {
		return "no value"
	} else if depth == 0 {
		return op.String()
	}
	switch op {
	case grammar.OpTypeVoid:
		return "void"
	case grammar.OpTypeBool:
		return "bool"
	case grammar.OpTypeInt:
		return fmt.Sprint([]string{"uint", "int"}[c.Arg(typ, 1)&1], c.Arg(typ, 0))
	case grammar.OpTypeFloat:
		if len(c.Args(typ)) > 1 {
			return grammar.FPEncoding(c.Arg(typ, 1)).String()
		}
		return fmt.Sprint("float", c.Arg(typ, 0))
	case grammar.OpTypeVector:
		return fmt.Sprintf("vector of %d %s", c.Arg(typ, 1), c.describeTo(c.Arg(typ, 0), depth-1))
	case grammar.OpTypeMatrix:
		return fmt.Sprintf("matrix of %d columns, each a %s", c.Arg(typ, 1), c.describeTo(c.Arg(typ, 0), depth-1))
	case grammar.OpTypeArray, grammar.OpTypeRuntimeArray:
		if length, known := c.length(typ); known {
			return fmt.Sprintf("array of %d %s", length, c.describeTo(c.Arg(typ, 0), depth-1))
		}
		return "array of " + c.describeTo(c.Arg(typ, 0), depth-1)
	case grammar.OpTypeStruct:
		return fmt.Sprintf("struct of %d members", len(c.Args(typ)))
	case grammar.OpTypePointer:
		return fmt.Sprintf("%v pointer to %s", c.StorageClass(typ), c.describeTo(c.Pointee(typ), depth-1))
	}
	return op.String()
}

// oneOf lists alternatives: "a, b or c".
func oneOf[T any](choices []T) string {
	var text strings.Builder
	for i, choice := range choices {
		switch {
		case i > 0 && i == len(choices)-1:
			text.WriteString(" or ")
		case i > 0:
			text.WriteString(", ")
		}
		fmt.Fprint(&text, choice)
	}
	return text.String()
}

// inRange fails unless an index is less than the length.
func (c *checker) inRange(what string, index, length uint64) {
	if index >= length {
		c.outOfRange(what, index, length)
	}
}

func (c *checker) outOfRange(what string, index, length uint64) {
	c.mismatch(what+" is out of range", fmt.Sprint("less than ", length), fmt.Sprint(index))
}
