// Package text is source as an editor sees it: lines and columns, and tokens that need no compiler.
package text

import (
	"slices"
	"unicode/utf16"
	"unicode/utf8"
)

// File is one state of a file's text, which never changes. It is for one goroutine.
type File struct {
	Path  string
	Bytes []byte
	WGSL  bool // and not GLSL

	lines  []int // where each starts
	tokens []Token
	last   place // that Position worked out, so that a very long line is not counted again for each token
}

type place struct {
	offset, column int
	encoding       Encoding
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
	if offset = min(offset, end); f.last.offset < start || f.last.offset > offset || f.last.encoding != e {
		f.last = place{start, 0, e}
	}
	f.last = place{offset, f.last.column + e.Length(f.Bytes[f.last.offset:offset]), e}
	return line, f.last.column
}

// Replace returns the file with other text between two offsets.
func (f *File) Replace(start, end int, text string) *File {
	return &File{Path: f.Path, WGSL: f.WGSL, Bytes: slices.Concat(f.Bytes[:start], []byte(text), f.Bytes[end:])}
}
