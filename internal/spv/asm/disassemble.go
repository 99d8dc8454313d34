package asm

import (
	"fmt"
	"iter"

	"github.com/goshade/goshade/internal/spv/ir"
)

// Disassemble returns the module's text.
func Disassemble(m *ir.Module, style Style) string { return string(Text(m, style)) }

// Text is Disassemble without the copy into a string.
func Text(m *ir.Module, style Style) (text []byte) {
	for piece := range Pieces(m, style) {
		text = append(text, piece...)
	}
	return text
}

// Pieces yields the module's text in one buffer, again and again. For a large module, the page
// faults of holding it all would cost as much as the formatting.
func Pieces(m *ir.Module, style Style) iter.Seq[[]byte] {
	const pieceBytes, lineBytes = 64 << 10, 64
	return func(yield func([]byte) bool) {
		p := NewPrinter(m, style)
		out, column, words := make([]byte, 0, min(lineBytes*m.Len(), pieceBytes)+4*lineBytes), opcodeColumn, ir.HeaderWords
		if !style.NoHeader {
			out = p.appendHeader(out)
		}
		if style.NoIndent {
			column = 0
		}
		for id := range m.All() {
			if out = p.appendInstruction(out, id, column); style.Offsets {
				out, words = fmt.Appendf(out, " ; 0x%08x", 4*words), words+wordCount(m, id)
			}
			if out = append(out, '\n'); len(out) >= pieceBytes {
				if !yield(out) {
					return
				}
				out = out[:0]
			}
		}
		yield(out)
	}
}

func wordCount(m *ir.Module, id ir.ID) int {
	info, count := m.Op(id).Info(), 1+len(m.Args(id))
	if info.HasType {
		count++
	}
	if info.HasResult {
		count++
	}
	return count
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
