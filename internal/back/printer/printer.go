// Package printer writes a module's functions in a language like C. A Language supplies the
// types, literals and declarations, and a row for each operation; the printer does the rest.
//
// Each function goes through four steps:
//
//	uses.go        count the uses of each value, and so find dead code
//	plan.go        decide which values are written in place, and which get a variable
//	shape.go       turn the region tree into statements, and choose the form of each loop
//	statements.go  write them; scopes.go then puts each declaration where all its uses see it
//
// A back end names its interface first, so that those names are kept. It prints the functions before
// its declarations, since they show which constants, helpers and extensions are needed:
//
//	p := printer.New(m, index, language, &syntax)
//	for _, f := range m.Functions {
//		p.Begin(f)
//		... write the signature, with p.Name(f.ID), p.Name(param) and p.Writes(param) ...
//		p.Open()
//		p.Body()
//		p.Close()
//	}
//	functions := p.Take()
//	... write the types, the variables and p.Constants() ...
//	text := slices.Concat(p.Take(), p.Helpers(), functions)
//
// The printer rewrites instructions as it goes, so the module is of no use afterwards. It panics
// with a *legalize.Unsupported at what it cannot print, and so may a Language.
package printer

import (
	"strconv"

	"github.com/goshade/goshade/internal/base/arena"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Printer prints one module, as legalize.PickEntry and legalize.Prune leave it.
type Printer struct {
	m      *ir.Module
	index  *ir.Index
	lang   Language
	syntax Syntax

	out   []byte
	depth int // of indentation

	values    valueTable
	rows      []Op // of the current function
	names     namer
	constants constants
	planner   planner
	shaper    shaper
	scopes    scopes

	helperNames map[string]string
	helperText  []byte
}

// New returns a printer. The index must be of the module as it is now.
func New(m *ir.Module, index *ir.Index, lang Language, syntax *Syntax) *Printer {
	p := &Printer{m: m, index: index, lang: lang, syntax: *syntax}
	p.rows = []Op{coreRow: {Form: Core}}
	p.names.init(&p.syntax, len(m.Functions))
	p.constants.init(m)
	p.values.init(m)
	p.planner.init(p)
	p.shaper.plan = &p.planner
	p.out = make([]byte, 0, 1024)
	return p
}

// Refuse gives up at a feature that the instruction uses. needs may be empty.
func (p *Printer) Refuse(at ir.ID, feature, needs string) {
	panic(legalize.Refuse(p.m, at, feature, needs))
}

// bytesPerInstruction is a generous guess at the length of the text.
const bytesPerInstruction = 8

// Begin starts a function. Callees must come before their callers.
func (p *Printer) Begin(f *ir.Function) {
	if f == p.m.Functions[0] {
		p.out = arena.Reserve(p.out, bytesPerInstruction*p.m.Len())
	}
	p.Name(f.ID)
	p.names.beginFunction()
	p.scopes.reset()
	p.rows = p.rows[:coreRow+1]
	if err := p.planner.regions.Build(p.m, f); err != nil {
		p.Refuse(f.ID, "a function whose control flow is not structured", "")
	}
	p.planner.plan(f)
	for _, param := range f.Params {
		p.local(param).scope = everywhere
	}
}

// Writes reports whether the current function, or an earlier one, may write through its pointer parameter.
func (p *Printer) Writes(param ir.ID) bool { return p.values.at(param).flags&written != 0 }

// Root returns the variable, parameter or other value that a pointer's chain of accesses starts from.
func (p *Printer) Root(pointer ir.ID) ir.ID {
	for ir.IsChain(p.m.Op(pointer)) || p.m.Op(pointer) == grammar.OpCopyObject {
		pointer = p.m.Arg(pointer, 0)
	}
	return pointer
}

// Write appends text.
func (p *Printer) Write(parts ...string) {
	for _, part := range parts {
		p.out = append(p.out, part...)
	}
}

func (p *Printer) text(text string) { p.out = append(p.out, text...) }

func (p *Printer) char(c byte) { p.out = append(p.out, c) }

// Int appends a number in decimal.
func (p *Printer) Int(n int64) { p.out = strconv.AppendInt(p.out, n, 10) }

// Uint appends a number in decimal.
func (p *Printer) Uint(n uint64) { p.out = strconv.AppendUint(p.out, n, 10) }

// Hex appends a number in hexadecimal, after 0x.
func (p *Printer) Hex(n uint64) { p.out = strconv.AppendUint(append(p.out, "0x"...), n, 16) }

// indentation is the most that a line gets, which keeps the text linear in the input.
const indentation = "                                                                                "

// Indent starts a line.
func (p *Printer) Indent() { p.text(indentation[:min(4*p.depth, len(indentation))]) }

// End ends a statement and its line.
func (p *Printer) End() { p.out = append(p.out, ';', '\n') }

// Line writes a whole line.
func (p *Printer) Line(parts ...string) {
	p.Indent()
	p.Write(parts...)
	p.char('\n')
}

// Open ends the line with an opening brace.
func (p *Printer) Open() {
	p.text(" {\n")
	p.depth++
}

// Close writes a line with the closing brace, and then the suffix.
func (p *Printer) Close(suffix ...string) {
	p.closeBrace()
	p.Write(suffix...)
	p.char('\n')
}

func (p *Printer) closeBrace() {
	p.depth--
	p.Indent()
	p.char('}')
}

// Take returns the text written so far, and starts afresh.
func (p *Printer) Take() []byte {
	text := p.out
	p.out = make([]byte, 0, 1024)
	return text
}

// Capture returns what write writes, and leaves it out of the text.
func (p *Printer) Capture(write func()) string {
	start := len(p.out)
	write()
	text := string(p.out[start:])
	p.out = p.out[:start]
	return text
}

// Helper returns the name of a helper function, made from hint. The first time that a key is
// asked for, define writes the function. It may ask for other helpers, which then stand before it.
func (p *Printer) Helper(key, hint string, define func(name string)) string {
	name, known := p.helperNames[key]
	if known {
		return name
	}
	if name = p.Unique(hint); p.helperNames == nil {
		p.helperNames = map[string]string{}
	}
	p.helperNames[key] = name
	depth := p.depth
	p.depth = 0
	text := p.Capture(func() { define(name) })
	p.helperText, p.depth = append(append(p.helperText, text...), '\n'), depth
	return name
}

// Helpers returns the text of the helpers so far.
func (p *Printer) Helpers() []byte { return p.helperText }

// insert puts text in at an offset within the current expression.
func (p *Printer) insert(at int, text string) {
	p.out = append(p.out, text...)
	copy(p.out[at+len(text):], p.out[at:])
	copy(p.out[at:], text)
}
