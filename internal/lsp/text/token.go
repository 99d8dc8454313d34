package text

import (
	"bytes"
	"iter"
	"slices"
	"sort"
	"unicode/utf8"
)

// Kind is a kind of token.
type Kind uint8

// The kinds.
const (
	None Kind = iota // before the first token, or after the last
	Word
	Number
	String
	Comment
	Mark // any other character
)

// Token is a piece of the text. Every text can be split into them, whatever its errors.
type Token struct {
	Kind       Kind
	Start, End int
	Directive  int // one more than the offset of the # that starts its line; zero outside directives
}

// Text returns a token's spelling.
func (f *File) Text(t Token) string { return string(f.Bytes[t.Start:t.End]) }

// Is reports whether a token has a spelling.
func (f *File) Is(t Token, text string) bool { return string(f.Bytes[t.Start:t.End]) == text }

// Tokens returns all the tokens but the comments.
func (f *File) Tokens() []Token {
	if f.tokens == nil {
		f.tokens = slices.Collect(f.Code())
	}
	return f.tokens
}

// Token returns one of the Tokens, or one of kind None.
func (f *File) Token(i int) Token {
	if tokens := f.Tokens(); i >= 0 && i < len(tokens) {
		return tokens[i]
	}
	return Token{}
}

// Before returns the index of the last of the Tokens that starts before an offset, or -1.
func (f *File) Before(offset int) int {
	tokens := f.Tokens()
	return sort.Search(len(tokens), func(i int) bool { return tokens[i].Start >= offset }) - 1
}

// WordAt returns the index of the word that an offset is in or at either end of, or -1.
func (f *File) WordAt(offset int) int {
	for _, i := range [...]int{f.Before(offset + 1), f.Before(offset)} {
		if t := f.Token(i); t.Kind == Word && offset <= t.End {
			return i
		}
	}
	return -1
}

// InComment reports whether what is typed at an offset would be part of a comment.
func (f *File) InComment(offset int) bool {
	for t := range f.scan() {
		if t.End >= offset {
			text := f.Bytes[t.Start:t.End]
			isClosed := len(text) >= len("/**/") && text[1] == '*' && bytes.HasSuffix(text, []byte("*/"))
			return t.Kind == Comment && t.Start < offset && (offset < t.End || !isClosed)
		}
	}
	return false
}

// HasWord reports whether any of the words stands outside comments.
func (f *File) HasWord(words ...string) bool {
	if !slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(f.Bytes, []byte(word)) }) {
		return false
	}
	for t := range f.Code() {
		if t.Kind == Word && slices.ContainsFunc(words, func(word string) bool { return f.Is(t, word) }) {
			return true
		}
	}
	return false
}

// Code yields the tokens but the comments, and reads no further than is asked.
func (f *File) Code() iter.Seq[Token] {
	return func(yield func(Token) bool) {
		for t := range f.scan() {
			if t.Kind != Comment && !yield(t) {
				return
			}
		}
	}
}

// ByteOrderMark may start a buffer.
const ByteOrderMark = "\uFEFF"

func (f *File) scan() iter.Seq[Token] {
	return func(yield func(Token) bool) {
		text, directive, lineStart := f.Bytes, 0, true
		for at := len(text) - len(bytes.TrimPrefix(text, []byte(ByteOrderMark))); at < len(text); {
			switch c, splice := text[at], spliceLength(text[at:]); {
			case splice > 0:
				at += splice
			case c == '\n' || c == '\r':
				at, directive, lineStart = at+1, 0, true
			case c <= ' ':
				at++
			default:
				if c == '#' && lineStart && !f.WGSL {
					directive = at + 1
				}
				kind, length := f.measure(text[at:])
				if !yield(Token{kind, at, at + length, directive}) {
					return
				}
				at, lineStart = at+length, lineStart && kind == Comment
			}
		}
	}
}

// spliceLength returns the length of the backslash and line break that start a text, or zero.
func spliceLength(text []byte) int {
	switch {
	case text[0] != '\\':
	case bytes.HasPrefix(text[1:], []byte("\r\n")):
		return 3
	case bytes.HasPrefix(text[1:], []byte("\n")):
		return 2
	}
	return 0
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func continuesWord(c byte) bool {
	return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c == '_' || isDigit(c) || c >= utf8.RuneSelf
}

func wordEnd(text []byte, at int) int {
	for at < len(text) && continuesWord(text[at]) {
		at++
	}
	return at
}

func lineLength(text []byte) int {
	if length := bytes.IndexAny(text, "\r\n"); length >= 0 {
		return length
	}
	return len(text)
}

// measure returns the kind and the length of the token that starts a text.
func (f *File) measure(text []byte) (Kind, int) {
	switch c := text[0]; {
	case isDigit(c):
		end := wordEnd(text, 0)
		if end < len(text) && text[end] == '.' {
			end = wordEnd(text, end+1)
		}
		return Number, end
	case continuesWord(c):
		return Word, wordEnd(text, 0)
	case c == '"':
		return String, stringLength(text)
	case bytes.HasPrefix(text, []byte("//")):
		return Comment, lineLength(text)
	case bytes.HasPrefix(text, []byte("/*")):
		return Comment, f.blockCommentLength(text)
	}
	return Mark, 1
}

// stringLength ends a string that is not closed at the end of its line.
func stringLength(text []byte) int {
	switch inside := bytes.IndexAny(text[1:], "\"\r\n"); {
	case inside < 0:
		return len(text)
	case text[1+inside] == '"':
		return inside + len(`""`)
	default:
		return inside + len(`"`)
	}
}

func (f *File) blockCommentLength(text []byte) int {
	for at, depth := len("/*"), 1; at+1 < len(text); at++ {
		switch pair := string(text[at : at+2]); {
		case pair == "/*" && f.WGSL: // where they nest
			at, depth = at+1, depth+1
		case pair == "*/":
			if at, depth = at+1, depth-1; depth == 0 {
				return at + 1
			}
		}
	}
	return len(text)
}

// DirectiveName returns the word after the # on a token's line, or "".
func (f *File) DirectiveName(t Token) string {
	if t.Directive == 0 {
		return ""
	}
	if name := f.Token(f.Before(t.Directive) + 1); name.Directive == t.Directive {
		return f.Text(name)
	}
	return ""
}

// Continues reports whether an offset is on a token's line, or on one that backslashes join to it.
func (f *File) Continues(t Token, offset int) bool {
	for line := f.LineAt(t.Start); line < f.LineAt(offset); line++ {
		if start, end := f.Line(line); end == start || f.Bytes[end-1] != '\\' {
			return false
		}
	}
	return true
}
