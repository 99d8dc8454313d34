package driver

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// embedSource adds the text of each file and the line of each instruction. It runs after the
// optimizer, which carries positions along, so that debug information never changes the code.
func (c *Compiler) embedSource(m *ir.Module) error {
	if m.Locator == nil {
		return nil // a decoded module has what it came with
	}
	if c.source != nil {
		c.addSources(m)
	}
	m.TakeLines()
	m.PutLines()
	// A file that only #line names gets its string last, but strings may not follow the text that they name.
	slices.SortStableFunc(m.Sections[ir.Sources], func(a, b ir.ID) int { return stringsFirst(m, a) - stringsFirst(m, b) })
	return nil
}

func stringsFirst(m *ir.Module, id ir.ID) int {
	if m.Op(id) == grammar.OpString {
		return 0
	}
	return 1
}

func (c *Compiler) addSources(m *ir.Module) {
	m.Sections[ir.Sources] = slices.DeleteFunc(m.Sections[ir.Sources], func(id ir.ID) bool { return m.Op(id) == grammar.OpSource })
	language := grammar.SourceLanguageGLSL
	if c.source.Dialect.Profile == dialect.ES {
		language = grammar.SourceLanguageESSL
	}
	seen := map[string]bool{}
	for _, file := range c.source.Files.All() {
		if seen[file.Name] {
			continue
		}
		seen[file.Name] = true
		text := strings.ToValidUTF8(strings.ReplaceAll(string(file.Text), "\x00", " "), "\uFFFD")
		op, head := grammar.OpSource, []ir.Word{ir.Word(language), ir.Word(c.source.Dialect.Version), m.String(file.Name)}
		for op == grammar.OpSource || text != "" {
			length := pieceLength(text)
			m.Add(op, 0, ir.AppendText(head, text[:length])...)
			op, head, text = grammar.OpSourceContinued, nil, text[length:]
		}
	}
}

// pieceLength returns how much of a text fits one instruction, in whole characters.
func pieceLength(text string) int {
	const headWords = 3
	length := min(len(text), 4*(ir.MaxOperands-headWords)-1)
	for length < len(text) && !utf8.RuneStart(text[length]) {
		length--
	}
	return length
}
