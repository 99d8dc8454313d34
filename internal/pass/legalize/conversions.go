package legalize

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// regroupsBits reports whether a bitcast changes the number of components, or is between a double and an integer.
func regroupsBits(m *ir.Module, id ir.ID) bool {
	to, from := m.Type(id), m.Type(m.Arg(id, 0))
	return min(m.Width(to), m.Width(from)) >= 16 && (m.Width(to) != m.Width(from) || m.Width(to) == 64 && m.IsFloat(to) != m.IsFloat(from))
}

// bitcastByWords takes a value apart into 32-bit words, and puts those together.
func bitcastByWords(e *editor, result ir.ID, args []ir.ID) ir.ID {
	var words []ir.ID
	word, short := e.Int(32, false), func() ir.ID { return e.Int(16, false) }
	shift := func(op grammar.Op, v ir.ID, n int) ir.ID { return e.Binary(op, v, e.Bits(v, uint64(n))) }
	resize := func(typ, v ir.ID) ir.ID { return e.Emit(grammar.OpUConvert, typ, v) }
	join := func(typ, low, high ir.ID) ir.ID {
		return e.Binary(grammar.OpBitwiseOr, resize(typ, low), shift(grammar.OpShiftLeftLogical, resize(typ, high), e.Width(typ)/2))
	}
	for i := range e.Components(e.Type(args[0])) {
		switch part := e.component(args[0], i); {
		case e.Width(e.Type(part)) == 32:
			words = append(words, e.Bitcast(word, part))
		case e.Width(e.Type(part)) == 16 && i%2 == 0:
			words = append(words, e.Bitcast(short(), part))
		case e.Width(e.Type(part)) == 16:
			words[i/2] = join(word, words[i/2], e.Bitcast(short(), part))
		case e.IsFloat(e.Type(part)):
			pair := e.GLSL(grammar.GLSLUnpackDouble2x32, e.Vector(word, 2), part)
			words = append(words, e.Extract(pair, 0), e.Extract(pair, 1))
		default:
			words = append(words, resize(word, part), resize(word, shift(grammar.OpShiftRightLogical, part, 32)))
		}
	}
	scalar := e.Scalar(result)
	return e.Join(collect(e.Components(result), func(i int) ir.ID {
		switch width := e.Width(scalar); {
		case width == 32:
			return e.Bitcast(scalar, words[i])
		case width == 16 && i%2 == 0:
			return e.Bitcast(scalar, resize(short(), words[i/2]))
		case width == 16:
			return e.Bitcast(scalar, resize(short(), shift(grammar.OpShiftRightLogical, words[i/2], 16)))
		case e.IsFloat(scalar):
			return e.GLSL(grammar.GLSLPackDouble2x32, scalar, e.Join(words[2*i], words[2*i+1]))
		}
		return e.Bitcast(scalar, join(e.Int(64, false), words[2*i], words[2*i+1]))
	})...)
}
