package asm

import (
	"fmt"

	"github.com/goshade/goshade/internal/ir"
)

// Disassemble returns the module's text.
func Disassemble(m *ir.Module, style Style) string { return string(Text(m, style)) }

// Text is Disassemble without the copy into a string.
func Text(m *ir.Module, style Style) []byte {
	const bytesPerLine = 64 // generous, since growing would cost more than pages that are never touched
	p := NewPrinter(m, style)
	out := p.appendHeader(make([]byte, 0, bytesPerLine*(m.Len()+2)))
	for run := range m.Runs() {
		for _, id := range run {
			out = append(p.appendInstruction(out, id, opcodeColumn), '\n')
		}
	}
	return out
}

// generators are the better known of the tools that Khronos has given a number.
var generators = [...]string{
	0:  "Khronos",
	6:  "Khronos LLVM/SPIR-V Translator",
	7:  "Khronos SPIR-V Tools Assembler",
	8:  "Khronos Glslang Reference Front End",
	13: "Google Shaderc over Glslang",
	14: "Google spiregg",
	17: "Khronos SPIR-V Tools Linker",
	21: "Google Clspv",
	23: "Google Tint Compiler",
	28: "gfx-rs community Naga",
	40: "Khronos Slang Compiler",
	43: "LLVM LLVM SPIR-V Backend",
}

func (p *Printer) appendHeader(out []byte) []byte {
	m := p.m
	tool := m.Generator >> 16
	generator := fmt.Sprintf("Unknown(%d)", tool)
	if int(tool) < len(generators) && generators[tool] != "" {
		generator = generators[tool]
	}
	out = fmt.Appendf(p.paint(out, noteColor), "; SPIR-V\n; Version: %v\n; Generator: %s; %d\n; Bound: %d\n; Schema: %d",
		m.Version, generator, m.Generator&0xffff, p.bound, m.Schema)
	return append(p.paint(out, plainColor), '\n')
}
