package syntax

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/goshade/goshade/internal/base/arena"
	"github.com/goshade/goshade/internal/base/diag"
)

// scanner splits a whole source into tokens. Whether a '<' opens a template list is known only
// when its '>' is found, so the parser cannot run a token behind.
type scanner struct {
	tree     *Tree
	text     string // the tree's, and then padding
	messages *diag.List

	tokens  []token
	pending []candidate
	depth   int32 // of parentheses and brackets; it is kept only while there is a candidate
}

// candidate is a '<' after a word, which opens a template list if a '>' follows at the same depth.
type candidate struct{ token, depth int32 }

// punctuation holds the token that each byte is by itself.
var punctuation = [256]Token{
	'(': tOpenParen, ')': tCloseParen, '[': tOpenBracket, ']': tCloseBracket, '{': tOpenBrace, '}': tCloseBrace,
	',': tComma, ':': tColon, ';': tSemicolon, '.': tDot, '@': tAt, '=': tAssign, '+': Plus, '-': Minus, '*': Star,
	'/': Slash, '%': Percent, '&': And, '|': Or, '^': Xor, '<': Less, '>': Greater, '!': Not, '~': Tilde,
}

// doubled holds the token that each of those is when it is written twice.
var doubled = [numTokens]Token{
	tAssign: Equal, Plus: tIncrement, Minus: tDecrement, And: AndAnd, Or: OrOr, Less: ShiftLeft, Greater: ShiftRight,
}

func isDigit(c byte) bool    { return c-'0' < 10 }
func isLetter(c byte) bool   { return (c|0x20)-'a' < 26 || c == '_' }
func isHexDigit(c byte) bool { return isDigit(c) || (c|0x20)-'a' < 6 }

// scan gives the tree its text, and splits that.
func (s *scanner) scan(source []byte) {
	s.text = string(source) + padding
	s.tree.text = s.text[:len(source)]
	s.tokens, s.pending, s.depth = arena.Reserve(s.tokens[:0], len(source)/3), s.pending[:0], 0
	if i := bytes.IndexByte(source, 0); i >= 0 {
		s.errorAt(i, i+1, "WGSL source cannot hold a null byte")
		s.add(tEnd, 0, 0)
		return
	}
	for i := 0; ; {
		c := s.text[i]
		for ; c == ' '; c = s.text[i] {
			i++
		}
		switch kind := punctuation[c]; {
		case kind >= tOpenParen && kind < tAssign && (c != '.' || !isDigit(s.text[i+1])):
			if s.add(kind, i, i+1); len(s.pending) > 0 {
				s.discoverTemplates(kind)
			}
			i++
		case isLetter(c):
			i = s.word(i)
		case c-'\t' <= '\r'-'\t':
			i += 1 + chunkAt(s.text, i+1).spaces()
		case isDigit(c) || c == '.':
			i = s.number(i)
		case c == '/' && s.text[i+1] == '/':
			i = s.lineEnd(i + 2)
		case c == '/' && s.text[i+1] == '*':
			i = s.blockComment(i)
		case kind != 0:
			i = s.operator(kind, i)
		case c == 0 || s.messages.Full():
			s.add(tEnd, len(source), len(source))
			return
		default:
			i = s.other(i)
		}
	}
}

func (s *scanner) span(start, end int) diag.Range {
	return diag.Range{Start: s.tree.base + diag.Pos(start), End: s.tree.base + diag.Pos(end)}
}

func (s *scanner) errorAt(start, end int, format string, args ...any) {
	s.messages.ErrorAt(s.span(start, end), format, args...)
}

func (s *scanner) add(kind Token, start, end int) {
	s.tokens = append(s.tokens, token{kind: kind, extent: s.extent(start, end)})
}

func (s *scanner) extent(start, end int) extent {
	return extent{s.tree.base + diag.Pos(start), s.tree.base + diag.Pos(end)}
}

func (s *scanner) word(start int) int {
	text, end := s.text, start
	first := chunkAt(text, start)
	marks := first.notInWord()
	head := first.before(marks)
	for marks == 0 {
		end += chunkBytes
		marks = chunkAt(text, end).notInWord()
	}
	if end += marks.zeros(); text[end] >= utf8.RuneSelf {
		end = len(text) - len(strings.TrimLeftFunc(text[end:], continuesName))
		head = headOf(text[start:end])
	}
	var name Name
	var kind Token
	if end-start < chunkBytes {
		name, kind = s.tree.names.short(head, end-start)
	}
	if name == 0 {
		name, kind = s.tree.names.intern(text[start:end], head)
	}
	s.tokens = append(s.tokens, token{kind: kind, name: name, extent: s.extent(start, end)})
	return end
}

// startsName and continuesName are Unicode's XID_Start and XID_Continue.
func startsName(r rune) bool {
	return unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start) && !unicode.Is(unicode.Pattern_Syntax, r)
}

func continuesName(r rune) bool {
	return startsName(r) || unicode.In(r, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue)
}

func isLineBreak(r rune) bool {
	return r >= '\n' && r <= '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029'
}

// other reads what starts with neither a letter, a digit nor punctuation of ASCII.
func (s *scanner) other(start int) int {
	r, size := utf8.DecodeRuneInString(s.tree.text[start:])
	end := start + size
	switch {
	case unicode.Is(unicode.Pattern_White_Space, r):
		return end
	case startsName(r):
		return s.word(start)
	case len(s.tokens) > 0 && s.tokens[len(s.tokens)-1].kind == tInvalid:
		return end
	case r == utf8.RuneError && size == 1:
		s.errorAt(start, end, "the source is not valid UTF-8")
	case r == '#':
		s.errorAt(start, end, "unexpected '#': WGSL has no preprocessor")
	case r == '?':
		s.errorAt(start, end, "WGSL has no '?:' operator; use select(ifFalse, ifTrue, condition)")
	default:
		s.errorAt(start, end, "unexpected character %q", r)
	}
	s.add(tInvalid, start, end)
	return end
}

func (s *scanner) lineEnd(i int) int {
	for text := s.text; ; i++ {
		for n := chunkBytes; n == chunkBytes; i += n {
			n = chunkAt(text, i).printable()
		}
		if r, _ := utf8.DecodeRuneInString(text[i:]); r == 0 || isLineBreak(r) {
			return i
		}
	}
}

func (s *scanner) blockComment(start int) int {
	text, depth := s.tree.text, 1
	for i := start + 2; i+1 < len(text); i++ {
		if text[i] == '/' && text[i+1] == '*' {
			i, depth = i+1, depth+1
		} else if text[i] == '*' && text[i+1] == '/' {
			if i, depth = i+1, depth-1; depth == 0 {
				return i + 1
			}
		}
	}
	s.errorAt(start, start+2, "the comment is never closed; in WGSL each '/*' inside it needs a '*/' too")
	s.add(tInvalid, start, len(text))
	return len(text)
}

// operator reads a token that starts with what is that kind by itself.
func (s *scanner) operator(kind Token, start int) int {
	c, end, op := s.text[start], start+1, Token(0)
	if top := len(s.pending) - 1; kind == Greater && top >= 0 && s.pending[top].depth == s.depth {
		s.tokens[s.pending[top].token].kind, s.pending = tTemplateOpen, s.pending[:top]
		s.add(tTemplateClose, start, end)
		return end
	}
	if s.text[end] == c && doubled[kind] != 0 {
		kind, end = doubled[kind], end+1
	}
	switch next := s.text[end]; {
	case next == '>' && kind == Minus:
		kind, end = tArrow, end+1
	case next != '=':
	case kind >= Plus && kind <= ShiftRight:
		kind, op, end = tCompoundAssign, kind, end+1
	case kind == Less || kind == Greater:
		kind, end = kind+LessEqual-Less, end+1
	case kind == Not:
		kind, end = NotEqual, end+1
	}
	if kind == Less || len(s.pending) > 0 {
		s.discoverTemplates(kind)
	}
	s.tokens = append(s.tokens, token{kind: kind, op: op, extent: s.extent(start, end)})
	return end
}

// discoverTemplates follows the specification's "template list discovery" for one token.
func (s *scanner) discoverTemplates(kind Token) {
	switch kind {
	case Less:
		if last := len(s.tokens) - 1; last >= 0 && (s.tokens[last].kind == tName || s.tokens[last].kind == tVar) {
			s.pending = append(s.pending, candidate{int32(len(s.tokens)), s.depth})
		}
	case tOpenParen, tOpenBracket:
		s.depth++
	case tCloseParen, tCloseBracket, AndAnd, OrOr:
		for len(s.pending) > 0 && s.pending[len(s.pending)-1].depth >= s.depth {
			s.pending = s.pending[:len(s.pending)-1]
		}
		if !kind.ShortCircuits() {
			s.depth = max(s.depth-1, 0)
		}
	case tAssign, tCompoundAssign, tSemicolon, tOpenBrace, tColon:
		s.pending, s.depth = s.pending[:0], 0
	}
}

// TokenLength returns the length of the token that a text starts with.
func TokenLength(text []byte) int {
	const longest = 256
	tree, messages := Tree{}, diag.List{}
	tree.names.reset()
	s := scanner{tree: &tree, messages: &messages}
	if s.scan(text[:min(len(text), longest)]); s.tokens[0].start > 0 {
		return 1
	}
	return int(s.tokens[0].end)
}
