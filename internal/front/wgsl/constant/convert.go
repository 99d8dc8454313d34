package constant

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/front/wgsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
)

const maxF16 = 65504

// Literal reads a number, with its suffix.
func (p *Pool) Literal(text string, isFloat bool) (Operand, error) {
	typ, digits := literalType(text, isFloat)
	var bits uint64
	var fits bool
	if isFloat {
		bits, fits = parseFloat(digits, typ)
	} else if n, err := parseInt(digits); err == nil {
		bits, fits = convertInt(n, typ)
	}
	switch {
	case !fits:
		if longest := 80; len(text) > longest { // or the message would be cut before its reason
			text = text[:longest] + "..."
		}
		return Operand{}, fmt.Errorf("%s cannot be represented as '%s'", text, typ)
	case bits == 0:
		return Operand{typ, Zero}, nil
	}
	p.words = append(p.words, bits)
	return Operand{typ, Value(len(p.words) - 1)}, nil
}

func isHex(text string) bool { return len(text) > 2 && text[1]|0x20 == 'x' }

func literalType(text string, isFloat bool) (typ types.Type, digits string) {
	suffix := -1
	if last := text[len(text)-1]; last > '9' {
		suffix = strings.IndexByte("iufh", last)
	}
	switch {
	case suffix >= 0 && (suffix < 2 || !isHex(text) || strings.ContainsAny(text, "pP")):
		return [...]types.Type{types.I32, types.U32, types.F32, types.F16}[suffix], text[:len(text)-1]
	case isFloat:
		return types.AbstractFloat, text
	}
	return types.AbstractInt, text
}

func parseInt(digits string) (int64, error) {
	if isHex(digits) {
		return strconv.ParseInt(digits[2:], 16, 64)
	}
	if len(digits) == 1 {
		return int64(digits[0] - '0'), nil
	}
	return strconv.ParseInt(digits, 10, 64)
}

func parseFloat(digits string, typ types.Type) (bits uint64, fits bool) {
	if isHex(digits) && !strings.ContainsAny(digits, "pP") {
		digits += "p0"
	}
	f, err := strconv.ParseFloat(digits, 64)
	if bits, fits = convertFloat(f, typ); err != nil || !fits {
		return 0, false
	}
	if isHex(digits) && typ != types.AbstractFloat { // such a literal must be exact
		exact, _, err := big.ParseFloat(digits, 0, 128, big.ToNearestEven)
		fits = err == nil && exact.Cmp(big.NewFloat(toFloat(typ, bits))) == 0
	}
	return bits, fits
}

// convertInt and convertFloat give a number as another scalar, and report whether that holds it.
func convertInt(n int64, to types.Type) (bits uint64, fits bool) {
	switch to {
	case types.AbstractInt:
		return uint64(n), true
	case types.I32:
		return uint64(uint32(n)), n == int64(int32(n))
	case types.U32:
		return uint64(uint32(n)), n == int64(uint32(n))
	}
	return convertFloat(float64(n), to)
}

func convertFloat(f float64, to types.Type) (bits uint64, fits bool) {
	switch {
	case to == types.Bool && f != 0:
		return 1, true
	case to == types.Bool:
		return 0, true
	case to == types.F32 && math.Abs(f) > math.MaxFloat32, to == types.F16 && math.Abs(f) > maxF16:
		return 0, false
	}
	return to.EvalScalar().FromFloat(f), true
}

// IntRange returns the least and the greatest values of an integer type that a float type has too.
// A conversion clamps to them.
func IntRange(float, integer types.Type) (low, high float64) {
	if high = math.MaxUint32; integer == types.I32 {
		low, high = math.MinInt32, math.MaxInt32
	}
	switch float {
	case types.F16:
		return max(low, -maxF16), maxF16
	case types.F32:
		return low, float64(math.Nextafter32(float32(high+1), 0))
	}
	return low, high
}

func convertScalar(bits uint64, from, to types.Type) (uint64, bool) {
	switch {
	case from == types.AbstractInt:
		return convertInt(int64(bits), to)
	case from.IsFloat() && to.IsInt():
		low, high := IntRange(from, to)
		return convertInt(int64(min(max(toFloat(from, bits), low), high)), to)
	case from.IsFloat():
		return convertFloat(toFloat(from, bits), to)
	case to.IsInt():
		return bits, true
	}
	return convertInt(toInt(from, bits), to)
}

// Convert changes a constant's scalars, as an automatic conversion or a constructor does.
func (p *Pool) Convert(x Operand, to types.Type) (Value, error) {
	if x.Type == to || x.Value == Zero {
		return x.Value, nil
	}
	if !to.IsNumeric() {
		return p.convertParts(x, to)
	}
	start, from, scalar := len(p.words), x.Type.Scalar(), to.Scalar()
	for i, bits := range p.Components(x) {
		converted, fits := convertScalar(bits, from, scalar)
		if !fits {
			number := p.Format(Operand{x.Type.Scalar(), x.Value + Value(i)})
			return 0, fmt.Errorf("%s cannot be represented as '%s'", number, to.Scalar())
		}
		p.words = append(p.words, converted)
	}
	return Value(start), nil
}

func (p *Pool) convertParts(x Operand, to types.Type) (Value, error) {
	key := Operand{to, x.Value}
	if done, found := p.converted[key]; found {
		return done, nil
	}
	whole := len(p.words)
	p.words = append(p.words, make([]uint64, p.Types.NumParts(to))...)
	for i := range p.Types.NumParts(to) {
		part, err := p.Convert(p.Part(x, i), p.Types.Part(to, i))
		if err != nil {
			return 0, err
		}
		p.words[whole+i] = uint64(part)
	}
	if p.converted == nil {
		p.converted = map[Operand]Value{}
	}
	p.converted[key] = Value(whole)
	return Value(whole), nil
}

// Bitcast reads a constant's bits as another type of the same size.
func (p *Pool) Bitcast(x Operand, to types.Type) (Value, error) {
	value, finite := p.fold(eval.Instruction{Op: grammar.OpBitcast}, to, x)
	if !finite {
		return 0, errors.New("these bits are an infinity or a NaN, which a constant cannot be")
	}
	return value, nil
}
