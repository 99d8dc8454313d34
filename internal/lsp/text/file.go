// Package text is source as an editor sees it: lines and columns, and tokens that need no compiler.
package text

import (
	"slices"
	"sort"
	"unicode/utf16"
	"unicode/utf8"
)

// File is one state of a file's text, which never changes. It is for one goroutine.
type File struct {
	Path  string
	Bytes []byte
	WGSL  bool // and not GLSL

	// These are worked out when they are first needed.
	lines  []int // where each starts
	wide   []wideRune
	tokens []Token
	calls  []call // by token
}

// wideRune is a character outside ASCII. With these, a column is found without counting its line, which may be very long.
type wideRune struct {
	end   int
	extra [UTF32 + 1]int // by encoding: how many more bytes than columns the file has up to end
}

// Encoding says what a column counts.
type Encoding uint8

// The encodings.
const (
	UTF16 Encoding = iota
	UTF8
	UTF32
)

func (e Encoding) width(r rune, size int) int {
	switch e {
	case UTF8:
		return size
	case UTF16:
		return utf16.RuneLen(r)
	}
	return 1
}

// Length returns how many columns a text takes.
func (e Encoding) Length(text []byte) (columns int) {
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		columns, text = columns+e.width(r, size), text[size:]
	}
	return columns
}

func (f *File) starts() []int {
	if f.lines == nil {
		f.lines = []int{0}
		for i, c := range f.Bytes {
			if c == '\n' || c == '\r' && (i+1 == len(f.Bytes) || f.Bytes[i+1] != '\n') {
				f.lines = append(f.lines, i+1)
			}
		}
	}
	return f.lines
}

// LineAt returns the line that holds an offset. The first is line zero.
func (f *File) LineAt(offset int) int {
	after, _ := slices.BinarySearch(f.starts(), offset+1)
	return after - 1
}

// Line returns where a line starts, and where it ends before its line break. One past the last is empty.
func (f *File) Line(line int) (start, end int) {
	starts := f.starts()
	switch {
	case line >= len(starts):
		return len(f.Bytes), len(f.Bytes)
	case line == len(starts)-1:
		return starts[line], len(f.Bytes)
	}
	start, end = starts[line], starts[line+1]-1
	if end > start && f.Bytes[end-1] == '\r' {
		end--
	}
	return start, end
}

// Offset returns where a line and column are. A column past the end of its line is that end.
func (f *File) Offset(line, column int, e Encoding) int {
	at, end := f.Line(line)
	for at < end {
		r, size := utf8.DecodeRune(f.Bytes[at:end])
		if column -= e.width(r, size); column < 0 {
			break
		}
		at += size
	}
	return at
}

// Position returns the line and column of an offset.
func (f *File) Position(offset int, e Encoding) (line, column int) {
	line = f.LineAt(offset)
	start, end := f.Line(line)
	offset = min(offset, end)
	return line, f.columnsBefore(offset, e) - f.columnsBefore(start, e)
}

// columnsBefore is Length for the file up to an offset.
func (f *File) columnsBefore(offset int, e Encoding) int {
	if f.wide == nil {
		f.findWideRunes()
	}
	after := sort.Search(len(f.wide), func(i int) bool { return f.wide[i].end > offset })
	return offset - f.wide[after-1].extra[e]
}

func (f *File) findWideRunes() {
	var last wideRune
	f.wide = []wideRune{last}
	for at := 0; at < len(f.Bytes); {
		r, size := utf8.DecodeRune(f.Bytes[at:])
		if at += size; size > 1 {
			last.end = at
			for e := range last.extra {
				last.extra[e] += size - Encoding(e).width(r, size)
			}
			f.wide = append(f.wide, last)
		}
	}
}

// Edit puts a text between two offsets.
type Edit struct {
	Start, End int
	Text       string
}

// Apply returns the file as edits leave it. They must be in order, and not overlap.
func (f *File) Apply(edits ...Edit) *File {
	if len(edits) == 0 {
		return f
	}
	text, at := make([]byte, 0, len(f.Bytes)+len(edits[0].Text)), 0
	for _, e := range edits {
		text, at = append(append(text, f.Bytes[at:e.Start]...), e.Text...), e.End
	}
	return &File{Path: f.Path, WGSL: f.WGSL, Bytes: append(text, f.Bytes[at:]...)}
}
