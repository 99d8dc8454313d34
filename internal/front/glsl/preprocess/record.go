package preprocess

import (
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/token"
)

// Record is what the preprocessor leaves no tokens for, for an editor.
//
// The preprocessor calls the methods in this file only if its options have a Record.
type Record struct {
	Macros   []Macro
	Uses     []MacroUse
	Includes []Include
	Inactive []diag.Range // from the end of one conditional directive to the end of another, or of the file
}

// Macro is a #define.
type Macro struct {
	Tokens   []token.Token // the line after the word define, so the name is first
	Params   []token.Name
	Function bool // it takes arguments, perhaps none
}

// MacroUse is a name that was expanded, tested or undefined.
type MacroUse struct {
	Name       token.Name
	Pos        diag.Pos
	Definition diag.Pos // of the macro's name in its #define; zero if it is predefined, or not defined
}

// Include is an #include whose file was found.
type Include struct {
	Name diag.Range // with its quotes
	File string
}

// Reset empties the record and keeps its memory.
func (r *Record) Reset() {
	*r = Record{Macros: r.Macros[:0], Uses: r.Uses[:0], Includes: r.Includes[:0], Inactive: r.Inactive[:0]}
}

// Spell returns tokens as they would be written, on one line.
func (r *Result) Spell(tokens []token.Token) string {
	var text strings.Builder
	for i, t := range tokens {
		if i > 0 && t.Flags&spaceBefore != 0 {
			text.WriteByte(' ')
		}
		text.WriteString(spelling(t, r.Names))
	}
	return text.String()
}

func (p *Preprocessor) recordMacro(m *macro, line []token.Token) {
	r := p.options.Record
	r.Macros = append(r.Macros, Macro{append([]token.Token(nil), line...), m.params, m.function})
}

func (p *Preprocessor) recordUse(name token.Name, pos diag.Pos) {
	use := MacroUse{Name: name, Pos: pos}
	if m := p.macroNamed(name); m != nil {
		use.Definition = m.pos
	}
	p.options.Record.Uses = append(p.options.Record.Uses, use)
}

func (p *Preprocessor) recordInclude(pos diag.Pos, name, file string) {
	r := p.options.Record
	r.Includes = append(r.Includes, Include{diag.Range{Start: pos, End: pos + diag.Pos(len(name)+len("<>"))}, file})
}

func (p *Preprocessor) recordInactive(start diag.Pos) {
	r := p.options.Record
	r.Inactive = append(r.Inactive, diag.Range{Start: start, End: p.in.pos()})
}
