package diag

import "slices"

// Report is a message with its position worked out, which no longer needs the Files.
type Report struct {
	Severity Severity
	Location Location
	Span     Span // the text at fault; zero for a whole input
	Text     string
	Excerpt  Excerpt
	Notes    []Report // the message's own, then the macros and includes that led to it
	Edit     *Edit    // the message's Fix, or nil

	IsInclusion bool // it is a note at an #include that led to the message
}

// Span is a range of bytes in a file's decoded text. Unlike a Location, it ignores #line.
type Span struct {
	File       string
	Start, End int
}

// Length returns the span's length in bytes.
func (s Span) Length() int { return s.End - s.Start }

// Edit is a Fix with its range worked out.
type Edit struct {
	Title string
	Span  Span
	Text  string
}

// longestChain is how many macros, and how many includes, are shown for one message.
const longestChain = 6

// Reports resolves messages and puts them in the order of the source. One with no position
// is blamed on the file with that name, and comes last.
func (fs *Files) Reports(messages []Message, name string) []Report {
	var groups [][]Message // each a message and its notes
	for start, i := 0, 1; start < len(messages); i++ {
		if i == len(messages) || messages[i].Severity != Note {
			groups, start = append(groups, messages[start:i]), i
		}
	}
	slices.SortStableFunc(groups, func(a, b []Message) int { return fs.Compare(a[0].Pos, b[0].Pos) })
	var reports []Report
	for _, group := range groups {
		report := fs.report(group[0])
		if report.Location.File == "" {
			report.Location.File = name
		}
		for _, note := range group[1:] {
			report.Notes = append(report.Notes, fs.report(note))
		}
		report.Notes = slices.Concat(report.Notes, fs.macroChain(group[0].Pos), fs.includeChain(group[0].Pos))
		reports = append(reports, report)
	}
	return reports
}

func (fs *Files) report(m Message) Report {
	report := Report{Severity: m.Severity, Location: fs.Locate(m.Pos), Span: fs.Span(Range{m.Pos, m.End}), Text: m.Text}
	if f := fs.FileAt(m.Pos); f != nil {
		report.Excerpt = excerpt(f.Text, report.Span.Start, report.Span.Length())
	}
	// Text that a macro supplied cannot be edited where the macro is used.
	if fix := m.Fix; fix != nil && max(fix.Range.Start, fix.Range.End) < firstMacroPos && fs.FileAt(fix.Range.Start) != nil {
		report.Edit = &Edit{fix.Title, fs.Span(fix.Range), fix.Text}
	}
	return report
}

// Span returns where a range is. An end that a macro supplied stands for the macro's name where it was used.
func (fs *Files) Span(r Range) Span {
	start := fs.Outermost(r.Start)
	f := fs.FileAt(start)
	if f == nil {
		return Span{}
	}
	end := r.End
	if end > firstMacroPos {
		end = fs.TokenEnd(end - 1)
	}
	if end < start || fs.FileAt(end) != f {
		end = fs.TokenEnd(start)
	}
	return Span{f.Name, int(start - f.Base), int(end - f.Base)}
}

// TokenEnd returns the position in a file after the token that starts at pos, or after the name of the macro that supplied it.
func (fs *Files) TokenEnd(pos Pos) Pos {
	pos = fs.Outermost(pos)
	f := fs.FileAt(pos)
	if f == nil || fs.TokenLength == nil {
		return pos
	}
	rest := f.Text[pos-f.Base:]
	return pos + Pos(min(fs.TokenLength(rest), len(rest)))
}

// macroChain shows the definitions that a position came through, outermost first.
func (fs *Files) macroChain(pos Pos) []Report {
	var chain []Message
	for pos >= firstMacroPos && len(fs.expansions) > 0 {
		e := fs.expansionAt(pos)
		f := fs.FileAt(e.Definition)
		name := f.Text[e.Definition-f.Base : fs.TokenEnd(e.Definition)-f.Base]
		note := Message{Severity: Note, Pos: fs.Spelling(pos), Text: "in the expansion of macro '" + string(name) + "'"}
		chain, pos = append(chain, note), e.Site
	}
	slices.Reverse(chain)
	return fs.shortChain(chain)
}

func (fs *Files) includeChain(pos Pos) []Report {
	var chain []Message
	for f := fs.FileAt(pos); f != nil && f.IncludedAt != 0; f = fs.FileAt(f.IncludedAt) {
		chain = append(chain, Message{Severity: Note, Pos: f.IncludedAt, Text: f.Name + " is included from here"})
	}
	reports := fs.shortChain(chain)
	for i := range reports {
		reports[i].Excerpt, reports[i].IsInclusion = Excerpt{}, true
	}
	return reports
}

// shortChain resolves the two ends of a chain of notes.
func (fs *Files) shortChain(chain []Message) []Report {
	if len(chain) > longestChain {
		chain = slices.Delete(chain, longestChain/2, len(chain)-longestChain/2)
	}
	var reports []Report
	for _, note := range chain {
		reports = append(reports, fs.report(note))
	}
	return reports
}
