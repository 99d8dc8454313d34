package eval

import (
	"math"
	"strconv"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Scalar is a type of component. Zero is none.
type Scalar uint8

// The types of component.
const (
	Bool Scalar = iota + 1
	Int8
	Uint8
	Int16
	Uint16
	Int32
	Uint32
	Int64
	Uint64
	Float16
	Float32
	Float64
	BFloat16
	FloatE5M2
	FloatE4M3
)

var formats = [...]struct{ bits, fraction uint8 }{
	Bool: {1, 0},
	Int8: {8, 0}, Uint8: {8, 0}, Int16: {16, 0}, Uint16: {16, 0},
	Int32: {32, 0}, Uint32: {32, 0}, Int64: {64, 0}, Uint64: {64, 0},
	Float16: {16, 10}, Float32: {32, 23}, Float64: {64, 52},
	BFloat16: {16, 7}, FloatE5M2: {8, 2}, FloatE4M3: {8, 3},
}

// Bits returns the width. That of Bool is one.
func (s Scalar) Bits() int { return int(formats[s&15].bits) }

// IsFloat reports whether s is a floating-point type.
func (s Scalar) IsFloat() bool { return s >= Float16 && s <= FloatE4M3 }

// IsEncoded reports whether s is one of the floats for machine learning, which SPIR-V
// can convert and store, but neither compare nor compute with.
func (s Scalar) IsEncoded() bool { return s >= BFloat16 }

// IsInt reports whether s is an integer type of either signedness.
func (s Scalar) IsInt() bool { return s >= Int8 && s <= Uint64 }

// IsSigned reports whether s is a signed integer type.
func (s Scalar) IsSigned() bool { return s.IsInt() && (s-Int8)%2 == 0 }

// Mask returns a one for each of the type's bits.
func (s Scalar) Mask() uint64 { return 1<<s.Bits() - 1 }

func (s Scalar) signBit() uint64 { return s.Mask()>>1 + 1 }

// Signed reads bits as a two's complement number of the type's width.
func (s Scalar) Signed(bits uint64) int64 {
	spare := 64 - s.Bits()
	return int64(bits<<spare) >> spare
}

// shape returns a float type's number of fraction bits and the bias of its exponent.
func (s Scalar) shape() (fraction, bias int) {
	fraction = int(formats[s].fraction)
	return fraction, 1<<(s.Bits()-fraction-2) - 1
}

// infinity returns the first magnitude that is not finite. FloatE4M3 has only a NaN there.
func (s Scalar) infinity() uint64 {
	if s == FloatE4M3 {
		return 0x7f
	}
	return s.Mask() >> 1 &^ (1<<formats[s].fraction - 1)
}

// FromFloat rounds v to a float type, ties to even. Every NaN becomes the same quiet one,
// because processors disagree on the sign of those that they make.
func (s Scalar) FromFloat(v float64) uint64 {
	switch {
	case !s.IsFloat():
		return 0
	case v != v:
		return s.infinity() | 1<<(formats[s].fraction-1)
	case s == Float64:
		return math.Float64bits(v)
	case s == Float32:
		return bits32(float32(v))
	}
	sign := s.signBit() * truth(math.Signbit(v))
	if math.IsInf(v, 0) {
		return sign | s.infinity()
	}
	fraction, bias := s.shape()
	exponent := max(math.Ilogb(v), 1-bias)
	// The significand's leading one, and any carry from rounding, add to the exponent field.
	significand := uint64(math.RoundToEven(math.Ldexp(math.Abs(v), fraction-exponent)))
	return sign | min(uint64(exponent+bias-1)<<fraction+significand, s.infinity())
}

// ToFloat returns the value of a float type's bits. It is exact.
func (s Scalar) ToFloat(bits uint64) float64 {
	switch {
	case s == Float32:
		return float64(real32(bits))
	case s == Float64:
		return math.Float64frombits(bits)
	case !s.IsFloat():
		return 0
	}
	magnitude, v := bits&(s.signBit()-1), math.Inf(1)
	if magnitude < s.infinity() {
		fraction, bias := s.shape()
		field := max(magnitude>>fraction, 1)
		v = math.Ldexp(float64(magnitude-(field-1)<<fraction), int(field)-bias-fraction)
	} else if magnitude > s.infinity() || s == FloatE4M3 {
		return math.NaN()
	}
	if bits&s.signBit() != 0 {
		return -v
	}
	return v
}

// Format spells a value with the fewest digits that read back exactly; a small float as a Float32.
func (s Scalar) Format(bits uint64) string {
	switch {
	case s == Bool:
		return strconv.FormatBool(bits != 0)
	case s.IsSigned():
		return strconv.FormatInt(s.Signed(bits), 10)
	case s.IsFloat():
		return strconv.FormatFloat(s.ToFloat(bits), 'g', -1, max(s.Bits(), 32))
	}
	return strconv.FormatUint(bits, 10)
}

func real32(bits uint64) float32 { return math.Float32frombits(uint32(bits)) }
func bits32(v float32) uint64    { return uint64(math.Float32bits(v)) }

func truth(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// Type is the type of a scalar (1x1), a vector (Nx1) or a matrix.
type Type struct {
	Scalar     Scalar
	Rows, Cols uint8
}

// Len returns the number of components.
func (t Type) Len() int { return int(t.Rows) * int(t.Cols) }

// TypeOf describes a scalar, vector or matrix type of a module. For any other it reports false.
func TypeOf(m *ir.Module, typ ir.ID) (Type, bool) {
	rows, cols := ir.Word(1), ir.Word(1)
	if m.Op(typ) == grammar.OpTypeMatrix {
		typ, cols = m.Arg(typ, 0), m.Arg(typ, 1)
	}
	if m.Op(typ) == grammar.OpTypeVector {
		typ, rows = m.Arg(typ, 0), m.Arg(typ, 1)
	}
	scalar := scalarOf(m, typ)
	if scalar == 0 || rows-1 >= math.MaxUint8 || cols-1 >= math.MaxUint8 {
		return Type{}, false
	}
	return Type{scalar, uint8(rows), uint8(cols)}, true
}

func scalarOf(m *ir.Module, typ ir.ID) Scalar {
	first, last := Float16, Float64
	switch op := m.Op(typ); {
	case op == grammar.OpTypeBool:
		return Bool
	case op == grammar.OpTypeInt:
		first, last = Int8, Uint64
	case op != grammar.OpTypeFloat:
		return 0
	case len(m.Args(typ)) > 1:
		return encodedFloat(grammar.FPEncoding(m.Arg(typ, 1)))
	}
	for s := first; s <= last; s++ {
		if s.Bits() == m.Width(typ) && s.IsSigned() == m.IsSigned(typ) {
			return s
		}
	}
	return 0
}

var encodings = [...]grammar.FPEncoding{
	BFloat16: grammar.FPEncodingBFloat16KHR, FloatE5M2: grammar.FPEncodingFloat8E5M2EXT, FloatE4M3: grammar.FPEncodingFloat8E4M3EXT,
}

// TypeIn returns the module's type for s, and declares it if it is new.
func (s Scalar) TypeIn(m *ir.Module) ir.ID {
	switch {
	case s == Bool:
		return m.Bool()
	case s.IsInt():
		return m.Int(s.Bits(), s.IsSigned())
	case s.IsEncoded():
		return m.Intern(grammar.OpTypeFloat, 0, ir.Word(s.Bits()), ir.Word(encodings[s]))
	}
	return m.Float(s.Bits())
}

func encodedFloat(encoding grammar.FPEncoding) Scalar {
	for s := BFloat16; int(s) < len(encodings); s++ {
		if encodings[s] == encoding {
			return s
		}
	}
	return 0
}
