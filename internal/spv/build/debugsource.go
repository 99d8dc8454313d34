package build

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// add appends a debug instruction to the module's globals.
func (d *Debug) add(op grammar.ExtOp, operands ...ir.Word) ir.ID {
	return d.b.Add(grammar.OpExtInst, d.b.Void(), d.words(op, operands)...)
}

// intern is add for an instruction that has no identity of its own.
func (d *Debug) intern(op grammar.ExtOp, operands ...ir.Word) ir.ID {
	return d.b.Intern(grammar.OpExtInst, d.b.Void(), d.words(op, operands)...)
}

func (d *Debug) words(op grammar.ExtOp, operands []ir.Word) []ir.Word {
	return append([]ir.Word{d.b.Import(grammar.SetDebugInfo), ir.Word(op)}, operands...)
}

// number returns a constant, since a non-semantic instruction can have no literals.
func (d *Debug) number(n int) ir.ID { return d.b.ConstUint(uint32(n)) }

// name returns the string for a name, cut to a length that always encodes.
func (d *Debug) name(text string) ir.ID {
	const longest = 1 << 12
	return d.b.String(strings.ToValidUTF8(text[:min(len(text), longest)], ""))
}

func (d *Debug) none() ir.ID { return d.intern(grammar.ShaderDebugInfoNone) }

// sourceKey identifies a DebugSource. Lines that #line has renumbered would not fit the file's
// text, so they are in a source of their own, which has none.
type sourceKey struct {
	name    string
	hasText bool
}

// addSources adds the main file and all that it includes. Any other is added when a position names it.
func (d *Debug) addSources(main string) {
	d.main = d.source(sourceKey{main, d.withText})
	for _, file := range d.files.All() {
		if d.withText && file.IncludedAt != 0 {
			d.source(sourceKey{file.Name, true})
		}
	}
}

func (d *Debug) source(key sourceKey) ir.ID {
	if d.sources[key] != 0 {
		return d.sources[key]
	}
	operands, rest := []ir.ID{d.name(key.name)}, []ir.ID(nil)
	if at := slices.IndexFunc(d.files.All(), func(file *diag.File) bool { return file.Name == key.name }); at >= 0 && key.hasText {
		for _, piece := range SplitSource(d.files.All()[at].Text) {
			rest = append(rest, d.b.String(piece))
		}
		operands, rest = append(operands, rest[0]), rest[1:]
	}
	d.sources[key] = d.add(grammar.ShaderDebugSource, operands...)
	for _, piece := range rest {
		d.add(grammar.ShaderDebugSourceContinued, piece)
	}
	return d.sources[key]
}

// place returns the operands that give a position: its source, its line and its column.
func (d *Debug) place(pos diag.Pos) (source, line, column ir.ID) {
	at := d.files.Locate(pos)
	if at.File == "" {
		return d.main, d.number(0), d.number(0)
	}
	return d.source(sourceKey{at.File, d.withText && !d.files.IsRenumbered(pos)}), d.number(at.Line), d.number(at.Column)
}

// SplitSource makes a file's text fit for SPIR-V's strings: valid UTF-8 with no zero byte, in one
// or more pieces that each fit an instruction.
func SplitSource(source []byte) (pieces []string) {
	const otherWords = 3 // of OpSource, which has the most
	text := strings.ToValidUTF8(strings.ReplaceAll(string(source), "\x00", " "), "\uFFFD")
	for pieces == nil || text != "" {
		length := min(len(text), 4*(ir.MaxOperands-otherWords)-1)
		for length < len(text) && !utf8.RuneStart(text[length]) {
			length--
		}
		pieces, text = append(pieces, text[:length]), text[length:]
	}
	return pieces
}
