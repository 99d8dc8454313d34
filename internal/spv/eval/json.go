package eval

import (
	"math"
	"strconv"
)

// AppendJSON appends a value as JSON, which has only strings for what is not finite.
func (s Scalar) AppendJSON(text []byte, bits uint64) []byte {
	if !s.IsFloat() {
		return append(text, s.Format(bits)...)
	}
	switch f := s.ToFloat(bits); {
	case math.IsNaN(f):
		return append(text, `"NaN"`...)
	case math.IsInf(f, 1):
		return append(text, `"Infinity"`...)
	case math.IsInf(f, -1):
		return append(text, `"-Infinity"`...)
	case math.Abs(f) >= 1e-6 && math.Abs(f) < 1e21:
		return strconv.AppendFloat(text, f, 'f', -1, max(s.Bits(), 32))
	}
	return append(text, s.Format(bits)...)
}
