package preprocess

import (
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/token"
)

// The kinds of token that never reach the parser.
const (
	hash      = token.NumKinds + iota
	paste     // ##
	stray     // bytes that start no token; Name is their spelling
	parameter // in a macro's body; Name is its index
	quoted    // #parameter
)

// The flags of a token.
const (
	spaceBefore = 1 << iota
	lineStart
	unexpandable // it names a macro that was being expanded when it was met
	pasteBefore  // in a macro's body: ## joins it to the token before
	pasteAfter
)

// class says what a byte starts. Letters and digits come last, so one comparison finds both.
type class uint8

const (
	other class = iota
	blank
	newline
	single   // a punctuator that is never the start of a longer one
	operator // one that may be
	letter
	digit
)

var classes = [256]class{
	' ': blank, '\t': blank, '\v': blank, '\f': blank, '\r': blank, '\n': newline,
	'(': single, ')': single, '[': single, ']': single, '{': single, '}': single,
	',': single, ';': single, ':': single, '?': single, '~': single,
	'+': operator, '-': operator, '*': operator, '/': operator, '%': operator, '<': operator, '>': operator,
	'&': operator, '|': operator, '^': operator, '=': operator, '!': operator, '.': operator,
	'0': digit, digit, digit, digit, digit, digit, digit, digit, digit, digit,
	'A': letter, letter, letter, letter, letter, letter, letter, letter, letter, letter, letter, letter, letter,
	letter, letter, letter, letter, letter, letter, letter, letter, letter, letter, letter, letter, letter,
	'_': letter,
	'a': letter, letter, letter, letter, letter, letter, letter, letter, letter, letter, letter, letter, letter,
	letter, letter, letter, letter, letter, letter, letter, letter, letter, letter, letter, letter, letter,
}

// punctuators gives, for a first byte, its kind alone, before =, doubled, and doubled before =.
var punctuators = [128]struct{ alone, assign, twice, twiceAssign token.Kind }{
	'(': {alone: token.LeftParen}, ')': {alone: token.RightParen},
	'[': {alone: token.LeftBracket}, ']': {alone: token.RightBracket},
	'{': {alone: token.LeftBrace}, '}': {alone: token.RightBrace},
	',': {alone: token.Comma}, ';': {alone: token.Semicolon}, ':': {alone: token.Colon},
	'?': {alone: token.Question}, '~': {alone: token.Tilde}, '.': {alone: token.Dot},
	'+': {token.Add, token.AddAssign, token.Increment, 0},
	'-': {token.Sub, token.SubAssign, token.Decrement, 0},
	'*': {token.Mul, token.MulAssign, 0, 0},
	'/': {token.Div, token.DivAssign, 0, 0},
	'%': {token.Rem, token.RemAssign, 0, 0},
	'<': {token.Less, token.LessEqual, token.Shl, token.ShlAssign},
	'>': {token.Greater, token.GreaterEqual, token.Shr, token.ShrAssign},
	'&': {token.And, token.AndAssign, token.LogicalAnd, 0},
	'|': {token.Or, token.OrAssign, token.LogicalOr, 0},
	'^': {token.Xor, token.XorAssign, token.LogicalXor, 0},
	'=': {token.Assign, token.Equal, 0, 0},
	'!': {token.Not, token.NotEqual, 0, 0},
	'#': {hash, 0, paste, 0},
}

// scan appends the tokens up to the next directive or, with oneLine, the end of the line.
// Without oneLine, it also returns the index of the first that is a macro or a stray, if one is.
func (p *Preprocessor) scan(tokens []token.Token, oneLine bool) (_ []token.Token, special int) {
	in := p.in
	text, at, base := in.text, in.at, in.file.Base
	special = MaxTokens + 1
	flags := uint8(spaceBefore | lineStart)
	if oneLine {
		flags = 0
	}
	room := min(cap(tokens), len(tokens)+stride, MaxTokens)
scanning:
	for {
		c, start := text[at], at
		var kind token.Kind
		var name token.Name
		switch class := classes[c]; {
		case class == blank:
			for at++; text[at] == ' '; at++ {
			}
			flags |= spaceBefore
			continue
		case class == letter:
			kind, at = token.Ident, wordEnd(text, at+1)
			if name = p.names.FindShort(text[start:start+len(padding)], at-start); name == 0 {
				name = p.names.InternBytes(text[start:at])
			}
			if !oneLine && !p.isKnownPlain(name) && p.meaningOf(name) != noMacro {
				special = min(special, len(tokens))
			}
		case class == single:
			kind, at = punctuators[c&0x7f].alone, at+1
		case class == newline:
			if oneLine {
				break scanning
			}
			at, flags = at+1, spaceBefore|lineStart
			continue
		case class == digit || c == '.' && classes[text[at+1]] == digit:
			at = numberEnd(text, at)
			kind, name = token.Number, p.names.InternBytes(text[start:at])
		case c == '/' && (text[at+1] == '/' || text[at+1] == '*'):
			at, flags = p.skipComment(at), flags|spaceBefore
			continue
		case class == operator:
			kind, at = punctuator(text, at)
		case at >= in.end || c == '#' && flags&lineStart != 0:
			break scanning
		default:
			if kind, name, at = p.scanRare(text[:in.end], at); kind != token.String {
				special = min(special, len(tokens))
			}
		}
		if len(tokens) >= room {
			if tokens = p.makeRoom(tokens); p.result.Stopped {
				break
			}
			room = min(cap(tokens), len(tokens)+stride, MaxTokens)
		}
		tokens = append(tokens, token.Token{Kind: kind, Flags: flags, Name: name, Pos: base + diag.Pos(start)})
		flags = 0
	}
	in.at = at
	return tokens, special
}

// scanLine returns the tokens in the rest of a directive, until it is called again.
func (p *Preprocessor) scanLine() []token.Token {
	p.line, _ = p.scan(p.line[:0], true)
	return p.line
}

// scanRare reads a string, # or ##, or a run of bytes that start no token.
func (p *Preprocessor) scanRare(text []byte, at int) (kind token.Kind, name token.Name, end int) {
	switch text[at] {
	case '#':
		kind, end = punctuator(text[:cap(text)], at)
		return kind, 0, end
	case '"':
		if end = stringEnd(text, at); end > at {
			return token.String, p.names.InternBytes(text[at+1 : end-1]), end
		}
	}
	for end = at + 1; end < len(text) && classes[text[end]] == other && text[end] != '#' && text[end] != '"'; end++ {
	}
	return stray, p.names.InternBytes(text[at:end]), end
}

func wordEnd(text []byte, at int) int {
	for classes[text[at]] >= letter {
		at++
	}
	return at
}

func digitsEnd(text []byte, at int) int {
	for classes[text[at]] == digit {
		at++
	}
	return at
}

// numberEnd takes any letters that follow a number as part of it, as C does. Unlike C it
// stops at a second point and after a hexadecimal E, because 1.0.xx and 0xE+1 are GLSL.
func numberEnd(text []byte, at int) int {
	const lowerCase = 'a' - 'A'
	exponent := byte('e')
	if text[at] == '0' && text[at+1]|lowerCase == 'x' {
		exponent, at = 'p', wordEnd(text, at)
		if text[at] == '.' && hasHexExponent(text[at+1:wordEnd(text, at+1)]) {
			at++
		}
	} else if at = digitsEnd(text, at); text[at] == '.' {
		at++
	}
	at = wordEnd(text, at)
	if sign := text[at]; (sign == '+' || sign == '-') && text[at-1]|lowerCase == exponent && classes[text[at+1]] == digit {
		at = wordEnd(text, at+1)
	}
	return at
}

func hasHexExponent(fraction []byte) bool {
	for _, c := range fraction {
		if c > 'f' || c > 'F' && c < 'a' {
			return c == 'p' || c == 'P'
		}
	}
	return false
}

// stringEnd returns the offset after the string that starts at an offset, or that offset if the line does not close it.
func stringEnd(text []byte, start int) int {
	for at := start + 1; at < len(text) && text[at] != '\n'; at++ {
		switch text[at] {
		case '"':
			return at + 1
		case '\\':
			at++
		}
	}
	return start
}

func punctuator(text []byte, at int) (kind token.Kind, end int) {
	c := text[at]
	row := &punctuators[c&0x7f]
	switch next := text[at+1]; {
	case next == '=' && row.assign != 0:
		return row.assign, at + 2
	case next != c || row.twice == 0:
		return row.alone, at + 1
	case text[at+2] == '=' && row.twiceAssign != 0:
		return row.twiceAssign, at + 3
	}
	return row.twice, at + 2
}

// spelling returns a token as it was written.
func spelling(t token.Token, names *token.Names) string {
	switch t.Kind {
	case token.Ident, token.Number, stray:
		return names.Text(t.Name)
	case token.String:
		return `"` + names.Text(t.Name) + `"`
	case hash:
		return "#"
	case paste:
		return "##"
	}
	return t.Kind.String()
}

func (p *Preprocessor) spell(t token.Token) string { return spelling(t, &p.names) }

// dropStrays reports and removes what is no GLSL token, from an index on.
func (p *Preprocessor) dropStrays(tokens []token.Token, from int) []token.Token {
	kept := from
	for _, t := range tokens[from:] {
		if t.Kind < token.NumKinds {
			tokens[kept] = t
			kept++
		} else if !p.stopped() {
			p.reportStray(t)
		}
	}
	return tokens[:kept]
}

func (p *Preprocessor) reportStray(t token.Token) {
	text := p.spell(t)
	switch first, size := utf8.DecodeRuneInString(text); {
	case t.Kind == hash:
		p.list.Errorf(t.Pos, "stray #: a directive must be the first thing on its line")
	case t.Kind == paste:
		p.list.Errorf(t.Pos, "stray ##: it joins tokens only in a #define")
	case first == '"':
		p.list.Errorf(t.Pos, "this string is not closed on its line")
	case first == '\\':
		p.list.Errorf(t.Pos, "stray \\: it continues a line only as its very last character")
	case first == utf8.RuneError && size == 1:
		p.list.Errorf(t.Pos, "the byte %#02x is not allowed outside a comment", text[0])
	case first < utf8.RuneSelf && strconv.IsPrint(first):
		p.list.Errorf(t.Pos, "the character %c is not allowed outside a comment", first)
	default:
		p.list.Errorf(t.Pos, "the character %#U is not allowed outside a comment", first)
	}
}

// tokenLength is diag.Files.TokenLength.
func tokenLength(text []byte) int {
	const longest, lookahead = 1 << 10, 3
	padded := append(slices.Clip(text[:min(len(text), longest)]), make([]byte, lookahead)...)
	switch c := padded[0]; {
	case classes[c] == letter:
		return wordEnd(padded, 0)
	case classes[c] == digit || c == '.' && classes[padded[1]] == digit:
		return numberEnd(padded, 0)
	case classes[c] == operator || c == '#':
		_, end := punctuator(padded, 0)
		return end
	case c == '"':
		return max(stringEnd(text, 0), 1)
	}
	_, size := utf8.DecodeRune(text)
	return size
}
