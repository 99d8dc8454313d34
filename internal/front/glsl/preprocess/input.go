package preprocess

import (
	"bytes"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/base/fileio"
)

// input is a file being read.
type input struct {
	file              *diag.File
	text              []byte // prepared for scanning
	at, end           int
	header            *header // nil unless it is in the cache
	buffer            []byte  // for the text of one that is not
	outerConditionals int     // how many were open when it was entered
	fileMacro         string  // what #line has made of __FILE__
}

// enter starts reading a source, unless that would pass a limit.
func (p *Preprocessor) enter(source Source, includedAt diag.Pos) bool {
	text := fileio.DecodeText(source.Text)
	if len(text) > MaxSourceBytes-p.files.Size() {
		p.stop(includedAt, "the source is longer than the limit of %d MiB", MaxSourceBytes>>20)
		return false
	}
	if p.depth == len(p.inputs) {
		p.inputs = append(p.inputs, new(input))
	}
	p.in = p.inputs[p.depth]
	p.depth++
	*p.in = input{
		file:              p.files.Add(source.Name, text, includedAt),
		buffer:            p.in.buffer,
		end:               len(text),
		outerConditionals: len(p.conditionals),
		fileMacro:         "0",
	}
	if includedAt != 0 && p.caching {
		p.in.header = p.cache.find(text)
	}
	if p.in.header != nil {
		p.in.text = p.in.header.text
	} else {
		p.in.buffer = prepare(p.in.buffer, text)
		p.in.text = p.in.buffer
	}
	return true
}

func (p *Preprocessor) leave() {
	p.in.file = nil
	if p.depth--; p.depth > 0 {
		p.in = p.inputs[p.depth-1]
	}
}

func (in *input) pos() diag.Pos { return in.file.Base + diag.Pos(in.at) }

// endPos is the place to blame for what is missing at the end: just after the last thing written.
func (in *input) endPos() diag.Pos {
	return in.file.Base + diag.Pos(len(bytes.TrimRight(in.text[:in.end], " \t\r\n")))
}

// startDirective steps over the # at which scanning stopped. It returns false at the end of the file.
func (in *input) startDirective() bool {
	if in.at >= in.end {
		return false
	}
	in.at++
	return true
}

// lineEnd returns the offset of the next line end, or of the file's end.
func (in *input) lineEnd(from int) int {
	if length := bytes.IndexByte(in.text[from:in.end], '\n'); length >= 0 {
		return from + length
	}
	return in.end
}

// skipComment returns the offset after the comment that starts at an offset, or that offset if none does.
func (p *Preprocessor) skipComment(at int) int {
	in := p.in
	switch {
	case in.text[at] != '/':
	case in.text[at+1] == '/':
		return in.lineEnd(at)
	case in.text[at+1] == '*':
		if length := bytes.Index(in.text[at+2:in.end], []byte("*/")); length >= 0 {
			return at + length + len("/**/")
		}
		p.list.Errorf(in.file.Base+diag.Pos(at), "this comment is never closed")
		return in.end
	}
	return at
}

// skipBlanks steps over spaces and comments, but not over the end of the line.
func (p *Preprocessor) skipBlanks() {
	for in := p.in; ; {
		for classes[in.text[in.at]] == blank {
			in.at++
		}
		after := p.skipComment(in.at)
		if after == in.at {
			return
		}
		in.at = after
	}
}

// word reads the identifier or number that comes next in the line, if one does.
func (p *Preprocessor) word() (text []byte, pos diag.Pos) {
	p.skipBlanks()
	in := p.in
	start, pos := in.at, in.pos()
	in.at = wordEnd(in.text, start)
	return in.text[start:in.at], pos
}

func (in *input) atLineEnd() bool { return in.at >= in.end || in.text[in.at] == '\n' }

// skipLine steps to the end of the line without making tokens.
func (p *Preprocessor) skipLine() {
	in := p.in
	at := in.at
	if end := in.lineEnd(at); bytes.IndexByte(in.text[at:end], '/') < 0 {
		at = end // only a comment could hide the line's end
	}
	for ; at < in.end && in.text[at] != '\n'; at++ {
		switch in.text[at] {
		case '/':
			at = max(p.skipComment(at)-1, at)
		case '"':
			at = max(stringEnd(in.text[:in.end], at)-1, at)
		}
	}
	in.at = at
}

// skipEmptyLines steps to the next token.
func (p *Preprocessor) skipEmptyLines() {
	for p.skipBlanks(); p.in.text[p.in.at] == '\n'; p.skipBlanks() {
		p.in.at++
	}
}

// skipToDirective steps to the next # that starts a line, or to the end of the file.
func (p *Preprocessor) skipToDirective() {
	for in := p.in; ; {
		p.skipLine()
		if p.skipEmptyLines(); in.at >= in.end || in.text[in.at] == '#' {
			return
		}
	}
}

// endDirective steps to the end of the line, in which nothing more should be.
func (p *Preprocessor) endDirective(name string) {
	if p.skipBlanks(); !p.in.atLineEnd() {
		p.pedantic(p.in.pos(), "unexpected text after #%s", name)
		p.skipLine()
	}
}
