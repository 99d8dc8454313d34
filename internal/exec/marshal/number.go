package marshal

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/spv/eval"
)

// isNumber counts strings, because JSON's numbers are kept as such, and it spells NaN as one.
func isNumber(v reflect.Value) bool {
	return v.CanInt() || v.CanUint() || v.CanFloat() || v.Kind() == reflect.Bool || v.Kind() == reflect.String
}

// Number converts a Go or JSON number to the bits of a type, if it is in range.
func Number(s eval.Scalar, value any) (uint64, error) {
	v, err := unwrap(reflect.ValueOf(value))
	if err != nil {
		return 0, err
	}
	return number(s, v)
}

func number(s eval.Scalar, v reflect.Value) (bits uint64, err error) {
	fits := true
	switch {
	case v.CanFloat():
		bits, fits = fromFloat(s, v.Float())
	case v.CanInt():
		bits, fits = fromInteger(s, uint64(v.Int()), v.Int() < 0)
	case v.CanUint():
		bits, fits = fromInteger(s, v.Uint(), false)
	case v.Kind() == reflect.Bool && !s.IsFloat(): // a block holds a Boolean as an integer
		if v.Bool() {
			bits = 1
		}
	case v.Kind() == reflect.String:
		bits, fits, err = fromText(s, v.String())
	default:
		err = strconv.ErrSyntax
	}
	if err != nil {
		return 0, fmt.Errorf("expected a number, but got %s", describe(v))
	} else if !fits {
		return 0, fmt.Errorf("%s does not fit in %s", describe(v), typeName(s))
	}
	return bits, nil
}

func typeName(s eval.Scalar) string {
	switch {
	case s == eval.Bool:
		return "a bool"
	case s.IsFloat():
		return fmt.Sprintf("a float of %d bits", s.Bits())
	case s.IsSigned():
		return fmt.Sprintf("an int of %d bits", s.Bits())
	}
	return fmt.Sprintf("a uint of %d bits", s.Bits())
}

func fromText(s eval.Scalar, text string) (bits uint64, fits bool, err error) {
	if n, err := strconv.ParseUint(text, 10, 64); err == nil && !s.IsFloat() {
		bits, fits = fromInteger(s, n, false)
		return bits, fits, nil
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && !s.IsFloat() {
		bits, fits = fromInteger(s, uint64(n), n < 0)
		return bits, fits, nil
	}
	precision := 64
	if s == eval.Float32 {
		precision = 32
	}
	f, err := strconv.ParseFloat(text, precision)
	if errors.Is(err, strconv.ErrRange) || !s.IsFloat() && math.Abs(f) >= 1<<53 { // it may have lost digits
		return 0, false, nil
	}
	bits, fits = fromFloat(s, f)
	return bits, fits, err
}

func fromInteger(s eval.Scalar, n uint64, negative bool) (bits uint64, fits bool) {
	switch {
	case s.IsFloat() && negative:
		return fromFloat(s, float64(int64(n)))
	case s.IsFloat():
		return fromFloat(s, float64(n))
	case s.IsSigned():
		return n & s.Mask(), s.Signed(n) == int64(n) && negative == (int64(n) < 0)
	}
	return n, !negative && n <= s.Mask()
}

func fromFloat(s eval.Scalar, f float64) (bits uint64, fits bool) {
	finite := func(f float64) bool { return math.Abs(f) <= math.MaxFloat64 }
	switch {
	case s.IsFloat():
		bits = s.FromFloat(f)
		return bits, finite(s.ToFloat(bits)) == finite(f)
	case f != math.Trunc(f) || f < math.MinInt64 || f >= 1<<64:
		return 0, false
	case f < 0:
		return fromInteger(s, uint64(int64(f)), true)
	}
	return fromInteger(s, uint64(f), false)
}

func genericNumber(s eval.Scalar, bits uint64) any {
	const exact = 1 << 53
	switch n := s.Signed(bits); {
	case s == eval.Int64 && (n > exact || n < -exact):
		return n
	case s == eval.Uint64 && bits > exact:
		return bits
	case s == eval.Bool:
		return bits != 0
	}
	text := string(s.AppendJSON(nil, bits))
	if f, err := strconv.ParseFloat(text, 64); err == nil {
		return f
	}
	return strings.Trim(text, `"`)
}

// setNumber stores a shader's number in a Go variable, if it is in range.
func setNumber(v reflect.Value, s eval.Scalar, bits uint64) error {
	var to eval.Scalar
	switch {
	case v.Kind() == reflect.Bool && !s.IsFloat():
		v.SetBool(bits != 0)
		return nil
	case v.CanFloat():
		to = eval.Float64
	case v.CanInt():
		to = eval.Int64
	case v.CanUint():
		to = eval.Uint64
	default:
		return fmt.Errorf("a number cannot be read into a %v", v.Type())
	}
	var wide uint64
	var fits bool
	switch {
	case s.IsFloat():
		wide, fits = fromFloat(to, s.ToFloat(bits))
	case s.IsSigned():
		wide, fits = fromInteger(to, uint64(s.Signed(bits)), s.Signed(bits) < 0)
	default:
		wide, fits = fromInteger(to, bits, false)
	}
	switch {
	case fits && v.CanFloat() && !v.OverflowFloat(to.ToFloat(wide)):
		v.SetFloat(to.ToFloat(wide))
	case fits && v.CanInt() && !v.OverflowInt(int64(wide)):
		v.SetInt(int64(wide))
	case fits && v.CanUint() && !v.OverflowUint(wide):
		v.SetUint(wide)
	default:
		return fmt.Errorf("%s does not fit in a %v", s.Format(bits), v.Type())
	}
	return nil
}
