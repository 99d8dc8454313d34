package asm

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/bits"

	"github.com/goshade/goshade/internal/base/fileio"
)

// Error says where and why a text cannot be assembled.
type Error struct {
	Line, Column int // from one; the column counts bytes
	Reason       string
}

func (e *Error) Error() string { return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Reason) }

// scanner splits text into words. It stands on one token and knows where the next begins.
type scanner struct {
	text    []byte
	token   []byte // empty at the end of the text, and after an error
	at      int    // of token
	numeric uint32 // if the token is a short numeric id such as %12, its number, and otherwise zero
	next    int
	err     *Error
}

var endsWord = [256]bool{' ': true, '\t': true, '\r': true, '\n': true, ';': true, '=': true, '(': true, ')': true, ',': true}

func (s *scanner) start(text []byte) {
	s.text = fileio.DecodeText(text)
	s.next = skipBlanks(s.text, 0)
	s.advance()
}

func (s *scanner) advance() {
	text, end := s.text, s.next
	s.at, s.numeric = end, 0
	switch {
	case end == len(text):
	case text[end] == '%' && end+9 <= len(text):
		end = s.shortID(end + 1)
	case text[end] == '"':
		if end = closingQuote(text, end) + 1; end > len(text) {
			s.failf("the string has no closing quote")
			return
		}
	case endsWord[text[end]]:
		end++
	default:
		end = wordEnd(text, end+1)
	}
	s.token, s.next = text[s.at:end], end+1
	if end+1 >= len(text) || text[end] != ' ' || endsWord[text[end+1]] { // more than the usual one space
		s.next = skipBlanks(text, end)
	}
}

const eachByte = 0x0101010101010101

// below marks the first byte of eight that is less than limit, and perhaps later ones.
func below(eight uint64, limit byte) uint64 {
	return (eight - eachByte*uint64(limit)) &^ eight & (eachByte * 0x80)
}

// shortID reads the name of an id, and the number that it usually is, from one load.
func (s *scanner) shortID(at int) (end int) {
	digits := binary.LittleEndian.Uint64(s.text[at:]) ^ eachByte*'0'
	count := bits.TrailingZeros64(((digits+eachByte*(0x80-10))|digits)&(eachByte*0x80)) / 8
	if count == 0 || count == 8 || byte(digits) == 0 || !endsWord[s.text[at+count]] {
		return wordEnd(s.text, at)
	}
	digits <<= 64 - 8*count
	pairs := (digits*10 + digits>>8) & 0x00ff00ff00ff00ff
	fours := (pairs*100 + pairs>>16) & 0x0000ffff0000ffff
	s.numeric = uint32(fours*10000 + fours>>32)
	return at + count
}

// wordEnd looks at eight bytes at a time, since a loop over bytes mispredicts once for every word.
func wordEnd(text []byte, at int) int {
	for at+8 <= len(text) {
		eight := binary.LittleEndian.Uint64(text[at:])
		if suspects := below(eight, '0') | below(eight^eachByte*';', 1) | below(eight^eachByte*'=', 1); suspects != 0 {
			at += bits.TrailingZeros64(suspects) / 8
			break
		}
		at += 8
	}
	for at < len(text) && !endsWord[text[at]] {
		at++
	}
	return at
}

func closingQuote(text []byte, open int) int {
	at := open + 1
	for ; at < len(text) && text[at] != '"'; at++ {
		if text[at] == '\\' {
			at++
		}
	}
	return at
}

func skipBlanks(text []byte, at int) int {
	for at < len(text) {
		switch text[at] {
		case ' ', '\t', '\r':
			at++
		case '\n':
			for at++; at+8 <= len(text); at += 8 {
				if others := binary.LittleEndian.Uint64(text[at:]) ^ eachByte*' '; others != 0 {
					at += bits.TrailingZeros64(others) / 8
					break
				}
			}
		case ';':
			for at < len(text) && text[at] != '\n' && text[at] != '\r' {
				at++
			}
		default:
			return at
		}
	}
	return at
}

// atResult reports whether the token is the result in "%name = OpName".
func (s *scanner) atResult() bool { return s.next < len(s.text) && s.text[s.next] == '=' }

// atOpcode tells "OpLoad" from enumerants such as "OpenCL".
func (s *scanner) atOpcode() bool {
	t := s.token
	return len(t) > 2 && t[0] == 'O' && t[1] == 'p' && 'A' <= t[2] && t[2] <= 'Z'
}

func (s *scanner) atID() bool { return len(s.token) > 0 && s.token[0] == '%' && !s.atResult() }

// atOperand reports whether the token belongs to the instruction before it. Lines mean nothing.
func (s *scanner) atOperand() bool { return len(s.token) > 0 && !s.atResult() && !s.atOpcode() }

func (s *scanner) expect(punctuation byte) {
	if len(s.token) != 1 || s.token[0] != punctuation {
		s.failf("expected %q, found %s", punctuation, s.found())
	}
	s.advance()
}

// found describes the token for a message.
func (s *scanner) found() string {
	const longest = 60
	if len(s.token) == 0 {
		return "the end of the text"
	}
	return fmt.Sprintf("%q", s.token[:min(len(s.token), longest)])
}

func (s *scanner) failf(format string, args ...any) { s.failAt(s.at, format, args...) }

// failAt keeps the first error and moves to the end of the text, which ends every loop.
func (s *scanner) failAt(at int, format string, args ...any) {
	if s.err == nil {
		before := s.text[:at]
		s.err = &Error{1 + bytes.Count(before, []byte{'\n'}), at - bytes.LastIndexByte(before, '\n'), fmt.Sprintf(format, args...)}
	}
	s.token, s.numeric, s.at, s.next = nil, 0, len(s.text), len(s.text)
}
