package interp

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/ir"
)

// piece is some text of a debugPrintfEXT format, and the conversion after it if count is not zero.
type piece struct {
	text   string
	flags  string // with the width and precision
	verb   byte
	scalar eval.Scalar
	count  int
}

func (c *compiler) printf(format string, args []ir.ID) {
	if c.Log == nil {
		return
	}
	var pieces []piece
	var in []reg
	for format != "" {
		var p piece
		if p, format = cutPiece(format); p.verb != 0 && len(args) > 0 {
			t := c.TypeOf(args[0])
			p.scalar, p.count, in, args = t.Component(), t.Slots, append(in, c.value(args[0])...), args[1:]
		}
		pieces = append(pieces, p)
	}
	c.prints = true
	c.call(act, 0, func(w *wave, s *step) {
		var lines []byte
		for lane := range w.real().all {
			values, start := s.in, len(lines)
			for _, p := range pieces {
				lines = append(lines, p.text...)
				for i, r := range values[:p.count] {
					if i > 0 {
						lines = append(lines, ", "...)
					}
					lines = p.appendValue(lines, *w.at(r, lane))
				}
				values = values[p.count:]
			}
			if !bytes.HasSuffix(lines[start:], []byte("\n")) {
				lines = append(lines, '\n')
			}
		}
		_, _ = w.Log.Write(lines) // a broken log is no reason to stop the shader
	}, in...)
}

func cutPiece(format string) (p piece, rest string) {
	p.text, format, _ = strings.Cut(format, "%")
	rest = strings.TrimLeft(format, "-+ #0123456789.")
	p.flags = format[:len(format)-len(rest)]
	// The argument's type says all that a vector length or an "l" would.
	switch rest = strings.TrimLeft(rest, "v234l"); {
	case rest == "":
		return p, ""
	case rest[0] == '%':
		p.text += "%"
	case strings.HasPrefix(rest, "ul"):
		p.verb, rest = 'u', rest[1:]
	default:
		p.verb = rest[0]
	}
	return p, rest[1:]
}

func (p *piece) appendValue(text []byte, bits uint64) []byte {
	format := "%" + p.flags
	switch p.verb {
	case 'd', 'i':
		if p.scalar == eval.Bool {
			return fmt.Appendf(text, format+"d", bits)
		}
		return fmt.Appendf(text, format+"d", p.scalar.Signed(bits))
	case 'u':
		return fmt.Appendf(text, format+"d", bits)
	case 'o', 'x', 'X':
		return fmt.Appendf(text, format+string(p.verb), bits)
	case 'a', 'A':
		return fmt.Appendf(text, format+string(p.verb+'x'-'a'), p.scalar.ToFloat(bits))
	case 'e', 'E', 'f', 'F', 'g', 'G':
		if !strings.Contains(format, ".") {
			format += ".6" // C's default, which Go's %g lacks
		}
		return fmt.Appendf(text, format+string(p.verb), p.scalar.ToFloat(bits))
	}
	return append(text, p.scalar.Format(bits)...)
}
