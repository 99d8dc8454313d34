package main

import (
	"fmt"
	"go/token"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/goshade/goshade/internal/spv/grammar"
)

// byHand lists the instructions whose methods take other operands than the grammar's.
var byHand = []grammar.Op{
	grammar.OpTypeArray, grammar.OpTypeRuntimeArray, grammar.OpTypePointer, grammar.OpTypeUntypedPointerKHR, grammar.OpSpecConstantOp,
}

var resultType = grammar.Operand{Kind: grammar.KindIdResultType, Name: "Result Type"}

func (w *writer) methods() {
	for _, in := range grammar.Instructions() {
		if slices.Contains(byHand, in.Op) {
			continue
		}
		operands, returns, core := in.Operands, "*Builder", "statement"
		if in.HasType {
			operands = append([]grammar.Operand{resultType}, operands...)
		}
		if in.HasResult {
			returns, core = "Value", "emit"
		}
		parameters, arguments := signature(operands)
		w.linef("// %s adds an %s.", in.Name[2:], in.Name)
		w.linef("func (b *Builder) %s(%s) %s { return b.%s(%s%s) }\n", in.Name[2:], parameters, returns, core+variant(operands), in.Name, arguments)
	}
	w.extendedSet("GLSLSet", grammar.SetGLSL)
	w.linef("// The instructions of GLSL.std.450.\nconst (")
	for _, in := range grammar.FindExtSet(grammar.SetGLSL).Instructions {
		w.linef("GLSL%s GLSLOp = %d", join(words(in.Name)), in.Op)
	}
	w.linef(")\n")
	w.extendedSet("OpenCLSet", grammar.SetOpenCL)
}

func (w *writer) extendedSet(receiver, name string) {
	for _, in := range grammar.FindExtSet(name).Instructions {
		method := join(words(in.Name))
		operands := append([]grammar.Operand{resultType}, in.Operands...)
		parameters, arguments := signature(operands)
		w.linef("// %s adds the instruction %s.", method, in.Name)
		w.linef("func (s *%s) %s(%s) Value { return s.emit%s(%d%s) }\n", receiver, method, parameters, variant(operands), in.Op, arguments)
	}
}

// variant names the form of emit that suits the operands.
func variant(operands []grammar.Operand) string {
	for _, operand := range operands {
		if goTypes[operand.Kind] != "Value" || operand.Quantifier != grammar.One {
			return ""
		}
	}
	return "Values"
}

var goTypes = map[grammar.Kind]string{
	grammar.KindIdRef:                         "Value",
	grammar.KindIdResultType:                  "Value",
	grammar.KindIdScope:                       "ScopeOperand",
	grammar.KindIdMemorySemantics:             "SemanticsOperand",
	grammar.KindLiteralInteger:                "uint32",
	grammar.KindLiteralExtInstInteger:         "uint32",
	grammar.KindLiteralString:                 "string",
	grammar.KindLiteralFloat:                  "float32",
	grammar.KindLiteralContextDependentNumber: "uint64",
	grammar.KindPairLiteralIntegerIdRef:       "SwitchTarget",
	grammar.KindPairIdRefLiteralInteger:       "MemberTarget",
	grammar.KindPairIdRefIdRef:                "Incoming",
}

// signature returns a parameter list, and the arguments that pass it on, each after a comma.
func signature(operands []grammar.Operand) (parameters, arguments string) {
	operands = mergeOptionalIDs(operands)
	var names, types []string
	for i, operand := range operands {
		name := parameterName(operand, names)
		typ, argument := goParameter(operand, name, i == len(operands)-1)
		names, types, arguments = append(names, name), append(types, typ), arguments+", "+argument
	}
	for i := range names {
		if i == len(names)-1 || types[i] != types[i+1] {
			names[i] += " " + types[i]
		}
	}
	return strings.Join(names, ", "), arguments
}

// mergeOptionalIDs makes one list of the optional ids at the end.
func mergeOptionalIDs(operands []grammar.Operand) []grammar.Operand {
	n := len(operands)
	for n > 0 && operands[n-1].Kind == grammar.KindIdRef && operands[n-1].Quantifier == grammar.Optional {
		n--
	}
	if len(operands)-n < 2 {
		return operands
	}
	return append(operands[:n:n], grammar.Operand{Kind: grammar.KindIdRef, Quantifier: grammar.Variadic, Name: "Optional Operands"})
}

// goParameter makes the last operand variadic if it is optional, or a mask with parameters.
// An optional one before it is absent when it has its zero value.
func goParameter(operand grammar.Operand, name string, last bool) (typ, argument string) {
	typ, plain := goTypes[operand.Kind]
	if !plain {
		typ = operand.Kind.String()
	}
	optional := operand.Quantifier != grammar.One
	switch {
	case hasParameters(operand.Kind) && isMask(operand.Kind):
		argument = fmt.Sprintf("mask{%s.list, %t}", name, optional)
		if last {
			return "..." + typ, fmt.Sprintf("mask{joined(%s), %t}", name, optional)
		}
		return typ, argument
	case hasParameters(operand.Kind):
		return typ, name + ".list"
	case !optional && !plain:
		return typ, "uint32(" + name + ")"
	case !optional:
		return typ, name
	case !last:
		return typ, "optionalID(" + name + ")"
	case !plain && isMask(operand.Kind):
		return "..." + typ, "union(" + name + ")"
	case !plain:
		return "..." + typ, "literals(" + name + ")"
	}
	return "..." + typ, name
}

func parameterName(operand grammar.Operand, taken []string) string {
	parts := words(operand.Name)
	switch {
	case operand.Kind == grammar.KindLiteralContextDependentNumber:
		parts = []string{"bits"}
	case operand.Quantifier == grammar.Variadic && strings.Contains(operand.Name, ","):
		first, _, _ := strings.Cut(operand.Name, ",")
		parts = slices.DeleteFunc(words(first), func(word string) bool { return unicode.IsDigit(rune(word[0])) })
		parts[len(parts)-1] = strings.TrimSuffix(parts[len(parts)-1], "s") + "s"
	case len(parts) == 0 || !unicode.IsLetter(rune(parts[0][0])):
		parts = append(words(strings.TrimPrefix(operand.Kind.String(), "Literal")), parts...)
	}
	if first := parts[0]; strings.ToUpper(first) == first {
		parts[0] = strings.ToLower(first)
	} else {
		parts[0] = lowerHead(first)
	}
	base := parts[0] + join(parts[1:])
	if token.IsKeyword(base) || slices.Contains([]string{"b", "s", "string", "mask", "uint32", "literals", "union", "joined"}, base) {
		base += "Operand"
	}
	name := base
	for n := 2; slices.Contains(taken, name); n++ {
		name = base + strconv.Itoa(n)
	}
	return name
}

// lowerHead turns "FPEncoding" into "fpEncoding", and "Pointer" into "pointer".
func lowerHead(word string) string {
	capitals := strings.IndexFunc(word, unicode.IsLower)
	head := max(capitals-1, 1)
	return strings.ToLower(word[:head]) + word[head:]
}

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func join(words []string) (name string) {
	for _, word := range words {
		name += strings.ToUpper(word[:1]) + word[1:]
	}
	return name
}
