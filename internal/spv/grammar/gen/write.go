package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// camel joins the words of a class or an OpenCL instruction into an exported name.
func camel(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, "")
}

func (w *writer) names(core grammarFile, kinds []kind) {
	w.line("// The opcodes.\nconst (")
	for _, in := range core.Instructions {
		w.line("%s Op = %d", in.Opname, in.Opcode)
	}
	w.line(")\n\n// Class is the section of the specification that an instruction is in.\ntype Class uint8\n\n// The classes.\nconst (")
	for i, class := range core.Classes {
		w.line("Class%s Class = %d", camel(class.Tag), i)
	}
	w.line(")\n\n// The kinds of operand.\nconst (")
	for i, k := range kinds {
		w.line("Kind%s Kind = %d", k.Kind, i)
	}
	w.line(")")
	for _, k := range core.Kinds {
		if !strings.HasSuffix(k.Category, "Enum") {
			continue
		}
		w.line("\n// %[1]s is an operand of Kind%[1]s.\ntype %[1]s uint32\n", k.Kind)
		w.line("func (v %[1]s) String() string { return Kind%[1]s.Format(uint32(v)) }\n\nconst (", k.Kind)
		for _, e := range k.Enumerants {
			w.line("%s%s %[1]s = %[3]d", k.Kind, e.Enumerant, e.Value)
		}
		w.line(")")
	}
	for _, set := range sets {
		if set.constants {
			w.line("\n// The instructions of %s.\nconst (", strings.TrimSuffix(set.name, "."))
			for _, in := range set.Instructions {
				w.line("%s%s ExtOp = %d", set.prefix, camel(in.Opname), in.Opcode)
			}
			w.line(")")
		}
	}
}

func (w *writer) instructionTable(list []instruction, kinds []kind) {
	w.line("var instructions = [...]Instruction{\n{Form: %s},", noForm)
	for _, in := range list {
		operands, hasType := cutOperand(in.Operands, "IdResultType")
		operands, hasResult := cutOperand(operands, "IdResult")
		w.line("{%s, Class%s, %t, %t, %s, %[1]q, %[6]s, %s, %s},", in.Opname, camel(in.Class), hasType, hasResult,
			formOf(operands, kinds), operandList(operands), stringList(in.Aliases), in.literal())
	}
	w.line("}\n\nvar instructionIndex = [...]uint16{")
	for i, in := range list {
		w.line("%s: %d,", in.Opname, i+1)
	}
	w.line("}\n")
}

func cutOperand(operands []operand, kind string) ([]operand, bool) {
	if len(operands) > 0 && operands[0].Kind == kind {
		return operands[1:], true
	}
	return operands, false
}

func (w *writer) kindTable(kinds []kind) {
	w.line("var kinds = [...]KindInfo{")
	for _, k := range kinds {
		enumerants := slice("Enumerant", k.Enumerants, func(e enumerant) string {
			return fmt.Sprintf("\n{%q, %d, %s, %s, %s}", e.Enumerant, e.Value, operandList(e.Parameters), stringList(e.Aliases), e.literal())
		})
		bases := slice("Kind", k.Bases, func(base string) string { return "Kind" + base })
		w.line("{%q, Category%s, %s, %s},", k.Kind, strings.Replace(k.Category, "Id", "ID", 1), enumerants, bases)
	}
	w.line("}\n")
}

func (w *writer) setTable() {
	w.line("var extSets = [...]ExtSet{")
	for _, set := range sets {
		w.line("{%q, %s},", set.name, slice("ExtInstruction", set.Instructions, func(in instruction) string {
			return fmt.Sprintf("\n{%q, %d, %s, %s}", in.Opname, in.Opcode, operandList(in.Operands), in.literal())
		}))
	}
	w.line("}")
}

func (n needs) literal() string {
	version := func(text string) string {
		if text == "None" {
			return "Never"
		}
		return "V" + strings.Replace(text, ".", "_", 1)
	}
	until := "0"
	if n.LastVersion != "" {
		until = version(n.LastVersion)
	}
	capabilities := slice("Capability", n.Capabilities, func(name string) string { return "Capability" + name })
	return fmt.Sprintf("Needs{%s, %s, %s, %s}", capabilities, stringList(n.Extensions), version(cmp.Or(n.Version, "1.0")), until)
}

func operandList(operands []operand) string {
	quantifiers := map[string]string{"": "One", "?": "Optional", "*": "Variadic"}
	return slice("Operand", operands, func(o operand) string {
		return fmt.Sprintf("{Kind%s, %s, %q}", o.Kind, quantifiers[o.Quantifier], strings.Trim(o.Name, "'"))
	})
}

func stringList(list []string) string {
	return slice("string", list, func(s string) string { return fmt.Sprintf("%q", s) })
}

func slice[T any](element string, items []T, literal func(T) string) string {
	if len(items) == 0 {
		return "nil"
	}
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = literal(item)
	}
	return "[]" + element + "{" + strings.Join(parts, ", ") + "}"
}

// basicTable lists what needs nothing but the capability Shader.
func (w *writer) basicTable(core grammarFile, kinds []kind) {
	var opcodes [opcodeSetWords]uint64
	for _, in := range core.Instructions {
		if in.isBasic() && in.Opcode < 64*len(opcodes) {
			opcodes[in.Opcode/64] |= 1 << (in.Opcode % 64)
		}
	}
	w.line("var basic = Usage{\nOpcodes: OpcodeSet{%s},\nEnumerants: EnumerantSet{", strings.Trim(strings.ReplaceAll(fmt.Sprintf("%#x", opcodes), " ", ", "), "[]"))
	for _, k := range kinds[:slices.IndexFunc(kinds, func(k kind) bool { return k.Kind == "Capability" })] {
		var values uint64
		for _, e := range k.Enumerants {
			if e.isBasic() {
				values |= 1 << e.Value
			}
		}
		if values != 0 {
			w.line("Kind%s: %#x,", k.Kind, values)
		}
	}
	w.line("},\n}\n")
}

const opcodeSetWords = 7

func (n needs) isBasic() bool {
	return (len(n.Capabilities) == 0 || slices.Contains(n.Capabilities, "Shader")) && cmp.Or(n.Version, "1.0") == "1.0" && n.LastVersion == ""
}
