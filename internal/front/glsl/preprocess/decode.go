package preprocess

import (
	"bytes"

	"github.com/goshade/goshade/internal/base/arena"
)

// padding follows the text in a scanning buffer, so that the scanner can look ahead without checking.
const padding = "\x00\x00\x00\x00\x00\x00\x00\x00"

// prepare copies text to buffer in the form that the scanner wants: lines end in LF, continued
// lines are joined, and padding follows. Offsets stay as they were.
func prepare(buffer, text []byte) []byte {
	buffer = append(append(arena.Grow(buffer[:0], len(text)+len(padding)), text...), padding...)
	for rest := buffer; ; {
		at := bytes.IndexByte(rest, '\r')
		if at < 0 {
			break
		}
		if rest[at+1] != '\n' {
			rest[at] = '\n'
		}
		rest = rest[at+1:]
	}
	joinLines(buffer, len(text))
	return buffer
}

// spliceLength returns the length of the backslash and line end that start text, or zero.
func spliceLength(text []byte) int {
	switch {
	case text[0] != '\\':
	case text[1] == '\n':
		return 2
	case text[1] == '\r':
		return 3
	}
	return 0
}

// joinLines replaces each continuation with spaces. Where it splits a token or a string, the
// rest of that moves up, so that the spaces fall where they mean nothing.
func joinLines(text []byte, end int) {
	for at, clean := 0, 0; ; {
		next := bytes.IndexByte(text[at:end], '\\')
		if next < 0 {
			return
		}
		if at += next; spliceLength(text[at:]) == 0 {
			at++
			continue
		}
		clean += bytes.LastIndexByte(text[clean:at], '\n') + 1
		at = closeUp(text, at, end, bytes.Count(text[clean:at], []byte{'"'})%2 == 1)
		clean = at
	}
}

// closeUp removes continuations from at up to the next white space outside a string, and returns where that is.
func closeUp(text []byte, at, end int, inString bool) int {
	to := at
	for at < end {
		if length := spliceLength(text[at:]); length > 0 {
			at += length
			continue
		}
		c := text[at]
		if c == '\n' || c == '\r' || !inString && (classes[c] == blank || to == 0 || isSpace(text[to-1])) {
			break
		}
		inString = inString != (c == '"')
		text[to] = c
		to, at = to+1, at+1
	}
	for ; to < at; to++ {
		text[to] = ' '
	}
	return at
}

func isSpace(c byte) bool { return classes[c] == blank || c == '\n' }
