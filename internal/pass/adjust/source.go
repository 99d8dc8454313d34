package adjust

import (
	"slices"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// EmbedSource adds the text of each file, and turns the instructions' positions into OpLine. Run it
// after the optimizer, which carries positions along, so that it never changes the code.
//
// The text takes the place of the module's first OpSource, which names the language. A module without one gets only lines.
func EmbedSource(m *ir.Module, files *diag.Files) {
	sources := m.Sections[ir.Sources]
	if at := slices.IndexFunc(sources, func(id ir.ID) bool { return m.Op(id) == grammar.OpSource }); at >= 0 {
		language, version := m.Arg(sources[at], 0), m.Arg(sources[at], 1)
		m.Sections[ir.Sources] = slices.Delete(sources, at, at+1)
		addSources(m, files, language, version)
	}
	m.TakeLines()
	m.PutLines()
	// A file that only #line names gets its string last, but strings may not follow the text that they name.
	slices.SortStableFunc(m.Sections[ir.Sources], func(a, b ir.ID) int { return stringsFirst(m, a) - stringsFirst(m, b) })
}

func stringsFirst(m *ir.Module, id ir.ID) int {
	if m.Op(id) == grammar.OpString {
		return 0
	}
	return 1
}

func addSources(m *ir.Module, files *diag.Files, language, version ir.Word) {
	seen := map[string]bool{}
	for _, file := range files.All() {
		if seen[file.Name] {
			continue
		}
		seen[file.Name] = true
		op, head := grammar.OpSource, []ir.Word{language, version, m.String(file.Name)}
		for _, piece := range build.SplitSource(file.Text) {
			m.Add(op, 0, ir.AppendText(head, piece)...)
			op, head = grammar.OpSourceContinued, nil
		}
	}
}
