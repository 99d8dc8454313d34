package randglsl

import (
	"fmt"
	"strings"
)

// A form is an expression with holes. $ is a value of the same type, and $b, $i, $u and $f one
// of as many booleans, ints, uints or floats. A digit after the letter gives another size. @
// repeats the first hole's value; # is a literal; T names the type, and I as many ints.
var (
	integerForms = []string{
		"($ + $)", "($ - $)", "($ * $)", "($ + #)", "($ - #)", "(# - $)", "($ * #)", "(-$)", "(~$)", "($ - @)", "(($ + $) - @)",
		"($ & $)", "($ | $)", "($ ^ $)", "($ & #)", "($ | #)", "($ ^ #)", "($ << ($u & 31u))", "($ >> ($u & 31u))",
		"($ / (($ & T(15)) + T(1)))", "(($ & T(0xffff)) % (($ & T(15)) + T(1)))", "min($, $)", "max($, #)",
		"T($b)", "T($i)", "T($u)", "T(I($f))", "mix($, $, $b)", "($b1 ? $ : $)",
		"T(bitCount($))", "T(findLSB($))", "T(findMSB($))", "bitfieldReverse($)",
		"bitfieldExtract($, $i1 & 15, $i1 & 15)", "bitfieldExtract($, 0, 32)", "bitfieldInsert($, $, $i1 & 15, ($i1 & 15) + 1)",
	}
	intForms        = []string{"abs($)", "sign($)", "clamp($, -5, 9)"}
	uintScalarForms = []string{
		"inputs[$ & 15u]", "memory[$ & 7u]", "words[16u + ($ & 7u)]",
		"packUnorm4x8($f4 / 16.0)", "packSnorm4x8($f4 / 16.0)", "packUnorm2x16($f2 / 16.0)", "packSnorm2x16($f2 / 16.0)",
		"packHalf2x16($f2 + 0.03125)", // never zero, whose sign an optimizer may change
	}
	boolScalarForms = []string{
		"($i < $i)", "($u >= $u)", "($f <= $f)", "($f > #f)", "($i == #i)", "($u != $u)", "($f == $f)", "($i3 == $i3)", "($u > #u)",
		"($ && $)", "($ || $)", "($ ^^ $)", "(!$)", "($ == $)", "any($b3)", "all($b2)", "($ ? $ : $)", "bool($u & 1u)",
	}
	boolVectorForms = []string{
		"lessThan($i, $i)", "greaterThan($u, $u)", "lessThanEqual($f, $f)", "equal($i, #i)", "notEqual($, $)", "not($)", "T($u)",
	}

	// Floats are sixteenths of at most 32, so that a sum of a few products is exact.
	// These forms keep them so.
	floatForms = []string{
		"(-$)", "abs($)", "min($, $)", "max($, #)", "floor($)", "fract($)", "sign($)", "step($, $)", "roundEven($)", "mix($, $, $b)",
		"($b1 ? $ : $)", "T($b)", "T($i & 15)", "(T($u & 255u) / 16.0)", "($ * 1.0)", "($ + 0.0)", "($ * T(0.0))", "(0.0 - $)", "(-1.0 * $)",
	}
	// These do not, and are brought back to the grid. Those that round cannot be folded.
	wildFloatForms = []string{
		"($ + $)", "($ - $)", "($ * $)", "($ * $ + $)", "($ * # - $)", "(-$ * #)", "($ * $f1)", "($ * T($f1))", "($ + -$)", "-($ - $)",
		"T(dot($f3, $f3))", "mix($, $, T(0.25))", "fma($, $, $)", "ldexp($, $i & 3)", "($ / 4.0)",
		"sqrt(abs($) + float(zero))", "(8.0 * sin($ + float(zero)))",
	}
	unpackForms = [...][]string{
		2: {"(16.0 * unpackUnorm2x16($u1 ^ zero))", "(16.0 * unpackSnorm2x16($u1 ^ zero))", "unpackHalf2x16(($u1 ^ zero) & 0xdfffdfffu)"},
		4: {"(16.0 * unpackUnorm4x8($u1 ^ zero))", "(16.0 * unpackSnorm4x8($u1 ^ zero))"},
	}
)

// value returns an expression of the type, nested at most depth deep.
func (g *generator) value(t *typ, depth int) string {
	if depth <= 0 || g.chance(20) {
		return g.leaf(t, depth)
	}
	if g.chance(12) {
		if call := g.pureCall(t, depth); call != "" {
			return call
		}
	}
	switch inner := func(part *typ) string { return g.value(part, depth-1) }; {
	case t.kind == matrixKind && g.chance(30):
		return "transpose(" + inner(t) + ")"
	case t.kind > floatKind && g.chance(30):
		return g.fill("($b1 ? $ : $)", t, depth)
	case t.kind > floatKind || t.parts != nil && g.chance(20):
		return construct(t, inner)
	case t.size() > 2 && g.chance(15):
		n := 1 + g.IntN(t.size()-1)
		return fmt.Sprintf("%s(%s, %s)", t.name, inner(g.basic(t.kind, n)), inner(g.basic(t.kind, t.size()-n)))
	case t.kind == floatKind:
		return g.floatValue(t, depth)
	case t.kind == boolKind && t.parts != nil:
		return g.fill(pick(g, boolVectorForms...), t, depth)
	case t.kind == boolKind && g.chance(5):
		compared := g.anyType()
		return "(" + inner(compared) + pick(g, " == ", " != ") + inner(compared) + ")"
	case t.kind == boolKind:
		return g.fill(pick(g, boolScalarForms...), t, depth)
	case t.kind == intKind && g.chance(10):
		return g.fill(pick(g, intForms...), t, depth)
	case t.kind == uintKind && t.parts == nil && g.chance(25):
		return g.fill(pick(g, uintScalarForms...), t, depth)
	}
	return g.fill(pick(g, integerForms...), t, depth)
}

func (g *generator) floatValue(t *typ, depth int) string {
	const tame = "(floor(clamp(%s, -32.0, 32.0) * 16.0) / 16.0)"
	switch matrix := g.types[16]; {
	case g.chance(50):
		return g.fill(pick(g, floatForms...), t, depth)
	case unpackForms[t.size()] != nil && g.chance(20):
		return fmt.Sprintf(tame, g.fill(pick(g, unpackForms[t.size()]...), t, depth))
	case t == matrix.parts[0] && g.chance(20):
		return fmt.Sprintf(tame, g.value(matrix, depth-1)+" * "+g.value(t, depth-1))
	}
	return fmt.Sprintf(tame, g.fill(pick(g, wildFloatForms...), t, depth))
}

func (g *generator) leaf(t *typ, depth int) string {
	if text, _ := g.place(t, false, depth); text != "" && g.chance(85) {
		return text
	}
	switch {
	case g.chance(40):
		return g.literal(t)
	case t.parts != nil:
		return construct(t, func(part *typ) string { return g.leaf(part, 0) })
	}
	word := pick(g, fmt.Sprintf("inputs[%d]", g.IntN(Inputs)), fmt.Sprintf("inputs[%d]", g.IntN(Inputs)), g.memoryWord())
	return fmt.Sprintf([...]string{"((%s & 4u) != 0u)", "int(%s)", "%s", "(float(%s & 511u) / 16.0 - 16.0)"}[t.kind], word)
}

// memoryWord names one of a few words, through either of two blocks that alias.
func (g *generator) memoryWord() string {
	if g.chance(30) {
		return fmt.Sprintf("words[%d]", Inputs+g.IntN(3))
	}
	return fmt.Sprintf("memory[%d]", g.IntN(3))
}

// fill replaces the holes of a form.
func (g *generator) fill(form string, t *typ, depth int) string {
	var text strings.Builder
	first := ""
	for i := 0; i < len(form); i++ {
		switch c := form[i]; {
		case c == '$' || c == '#':
			hole, length := g.holeType(form[i+1:], t)
			filling := g.literal(hole)
			if c == '$' {
				filling = g.value(hole, depth-1)
			}
			if i += length; first == "" {
				first = filling
			}
			text.WriteString(filling)
		case c == '@':
			text.WriteString(first)
		case c == 'T' && form[i+1] == '(':
			text.WriteString(t.name)
		case c == 'I' && form[i+1] == '(':
			text.WriteString(g.basic(intKind, t.size()).name)
		default:
			text.WriteByte(c)
		}
	}
	return text.String()
}

func (g *generator) holeType(suffix string, t *typ) (hole *typ, length int) {
	k := strings.IndexByte("biuf", suffix[0])
	switch {
	case k < 0:
		return t, 0
	case suffix[1] >= '1' && suffix[1] <= '4':
		return g.basic(kind(k), int(suffix[1]-'0')), 2
	}
	return g.basic(kind(k), t.size()), 1
}

func (g *generator) pureCall(t *typ, depth int) string {
	for _, i := range g.Perm(len(g.functions)) {
		if f := g.functions[i]; f.pure && f.result == t && g.afford(f.cost) {
			args := make([]string, len(f.params))
			for i, p := range f.params {
				args[i] = g.value(p.typ, depth-1)
			}
			return f.name + "(" + strings.Join(args, ", ") + ")"
		}
	}
	return ""
}

// afford charges the current function for work, if it can bear that much more.
func (g *generator) afford(cost int) bool {
	if g.current.cost+cost*g.repeats > maxCost {
		return false
	}
	g.current.cost += cost * g.repeats
	return true
}
