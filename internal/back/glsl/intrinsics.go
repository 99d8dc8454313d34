package glsl

import (
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// What GLSL has no spelling for can still be written for Vulkan, by number, with GL_EXT_spirv_intrinsics.

// requirements spells those of the module's extensions and capabilities that something needs, each followed by a comma.
func (w *writer) requirements(needs grammar.Needs) (text string) {
	m := w.m
	extensions := slices.Clone(needs.Extensions)
	var capabilities []string
	for _, c := range needs.Capabilities {
		if w.m.Declares(c) {
			capabilities = append(capabilities, itoa(c))
			extensions = append(extensions, grammar.KindCapability.Enumerant(uint32(c)).Extensions...)
		}
	}
	var declared []string
	for _, id := range m.Sections[ir.Extensions] {
		if name := m.Text(id, 0); slices.Contains(extensions, name) {
			declared = append(declared, quote(name))
		}
	}
	if len(declared) > 0 {
		text = "extensions = [" + strings.Join(declared, ", ") + "], "
	}
	if len(capabilities) > 0 {
		text += "capabilities = [" + strings.Join(capabilities, ", ") + "], "
	}
	return text
}

func (w *writer) intrinsicMode(id ir.ID, kind grammar.ExecutionMode) {
	m := w.m
	if w.needVulkan("the execution mode "+kind.String(), intrinsics.vulkan, id); m.Op(id) != grammar.OpExecutionMode {
		w.refuse(id, "the execution mode "+kind.String())
	}
	text := "spirv_execution_mode(" + w.requirements(grammar.KindExecutionMode.Enumerant(uint32(kind)).Needs) + itoa(kind)
	for _, operand := range m.Args(id)[2:] {
		text += ", " + itoa(operand)
	}
	w.preamble = append(w.preamble, text+");")
}

// intrinsic declares a function for an instruction, and returns the row that calls it.
func (w *writer) intrinsic(id ir.ID) op {
	m, p, code := w.m, w.p, w.m.Op(id)
	operands, kinds := printer.Operands(m, id), m.Kinds(id)
	kinds = kinds[len(kinds)-len(operands):]
	isValue := func(operand ir.ID) bool { return m.Type(operand) != 0 && m.Op(operand) != grammar.OpFunction }
	if !w.vulkan || ir.IsTerminator(code) || m.Op(m.Type(id)) == grammar.OpTypePointer || len(operands) > 10 ||
		code < grammar.OpCopyLogical && code != grammar.OpExtInst && code.Info().Class != grammar.ClassGroup && code.Info().Class != grammar.ClassNonUniform {
		return op{}
	}
	hint, head := code.String()[len("Op"):], w.requirements(code.Info().Needs)+"id = "+itoa(int(code))
	if code == grammar.OpExtInst {
		set := m.Text(m.Arg(id, 0), 0)
		hint, head = "extended"+itoa(m.Arg(id, 1)), w.requirements(grammar.Needs{Extensions: []string{set}})+"set = "+quote(set)+", id = "+itoa(m.Arg(id, 1))
	}
	var params, args []string
	for i, operand := range operands {
		param, arg := "spirv_literal uint", itoa(operand)+"u"
		if kinds[i].IsID() && !isValue(operand) {
			return op{}
		} else if kinds[i].IsID() {
			if typ := m.Type(operand); m.Op(typ) == grammar.OpTypePointer {
				param = "spirv_by_reference " + p.TypeName(m.Pointee(typ))
			} else {
				param = p.TypeName(typ)
			}
			arg = "$" + itoa(i)
		}
		params, args = append(params, param), append(args, arg)
	}
	result := "void"
	if m.Type(id) != 0 {
		result = p.TypeName(m.Type(id))
	}
	w.need(&intrinsics, id)
	signature := strings.Join(params, ", ")
	name := p.Helper(head+result+signature, "op"+hint, func(name string) {
		p.Line("spirv_instruction(", head, ") ", result, " ", name, "(", signature, ");")
	})
	return template(name+"("+strings.Join(args, ", ")+")", asIs)
}
