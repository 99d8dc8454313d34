package asm

import (
	"bytes"
	"errors"
	"math"
	"math/bits"
	"strconv"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// numberType says how a literal is encoded. The zero value is for any other type.
type numberType struct {
	width    uint8
	signed   bool
	fraction uint8 // the bits of a float's fraction; zero for an integer
}

var (
	word32      = numberType{width: 32}
	float32Type = numberType{width: 32, fraction: 23}
	float64Type = numberType{width: 64, fraction: 52}
	// e4m3 has no infinity: its highest exponent holds numbers, and one NaN.
	e4m3 = numberType{width: 8, fraction: 3}
)

var floatTypes = [...]struct {
	name     string
	encoding grammar.FPEncoding
	numberType
}{
	{"half", ieee, numberType{width: 16, fraction: 10}},
	{"float", ieee, float32Type},
	{"double", ieee, float64Type},
	{"bfloat16", grammar.FPEncodingBFloat16KHR, numberType{width: 16, fraction: 7}},
	{"fp8e4m3", grammar.FPEncodingFloat8E4M3EXT, e4m3},
	{"fp8e5m2", grammar.FPEncodingFloat8E5M2EXT, numberType{width: 8, fraction: 2}},
}

const ieee grammar.FPEncoding = math.MaxUint32

// declaredNumber returns the type that an instruction declares, and a float's friendly name.
func declaredNumber(op grammar.Op, args []ir.Word) (numberType, string) {
	switch {
	case op == grammar.OpTypeInt && len(args) == 2 && args[0] <= 64:
		return numberType{width: uint8(args[0]), signed: args[1] != 0}, ""
	case op == grammar.OpTypeFloat && len(args) > 0:
		encoding := ieee
		if len(args) > 1 {
			encoding = grammar.FPEncoding(args[1])
		}
		for _, row := range floatTypes {
			if row.encoding == encoding && ir.Word(row.width) == args[0] {
				return row.numberType, row.name
			}
		}
	}
	return numberType{}, ""
}

func (t numberType) isFloat() bool { return t.fraction != 0 }
func (t numberType) words() int    { return (int(t.width) + 31) / 32 }
func (t numberType) mask() uint64  { return 1<<t.width - 1 }
func (t numberType) bias() int     { return 1<<(t.width-t.fraction-2) - 1 }

// extend fills the bits above the type's width, as a literal must.
func (t numberType) extend(value uint64) uint64 {
	if unused := 64 - t.width; t.signed {
		return uint64(int64(value<<unused) >> unused)
	}
	return value & t.mask()
}

func (t numberType) String() string {
	kind := "unsigned integer"
	if t.isFloat() {
		kind = "float"
	} else if t.signed {
		kind = "signed integer"
	}
	return strconv.Itoa(int(t.width)) + "-bit " + kind
}

var (
	errSyntax = errors.New("is no literal of the type")
	errRange  = errors.New("does not fit the type")
)

func (t numberType) parse(text []byte) (uint64, error) {
	if t.isFloat() {
		return parseFloat(text, t)
	}
	return parseInteger(text, t)
}

func isDigit(c byte) bool { return c-'0' <= 9 }

// smallDecimal reads the plain form that nearly every integer has.
func smallDecimal(text []byte) (value uint32, ok bool) {
	if len(text) == 0 || len(text) > 9 || text[0] == '0' && len(text) > 1 {
		return 0, false
	}
	for _, c := range text {
		if !isDigit(c) {
			return 0, false
		}
		value = value*10 + uint32(c-'0')
	}
	return value, true
}

func cutSign(text []byte) (rest []byte, negative bool) {
	if len(text) > 0 && (text[0] == '-' || text[0] == '+') {
		return text[1:], text[0] == '-'
	}
	return text, false
}

func isHex(text []byte) bool { return len(text) > 2 && text[0] == '0' && text[1]|0x20 == 'x' }

// parseInteger reads C's forms. Hexadecimal gives the bits, so 0xff is a valid signed byte.
func parseInteger(text []byte, t numberType) (uint64, error) {
	if value, ok := smallDecimal(text); ok && t.width >= 32 {
		return uint64(value), nil
	}
	text, negative := cutSign(text)
	base := 10
	if isHex(text) {
		text, base = text[2:], 16
	} else if len(text) > 1 && text[0] == '0' {
		base = 8
	}
	value, err := strconv.ParseUint(string(text), base, 64)
	if errors.Is(err, strconv.ErrSyntax) {
		return 0, errSyntax
	}
	most := t.mask()
	switch {
	case negative && t.signed:
		most = most/2 + 1
	case negative:
		most = 0
	case t.signed && base != 16:
		most /= 2
	}
	if err != nil || value > most {
		return 0, errRange
	}
	if negative {
		value = -value
	}
	return t.extend(value), nil
}

// parseFloat rounds a decimal to the nearest float or double, and from there toward zero
// for a narrower type, as spirv-as does.
func parseFloat(text []byte, t numberType) (uint64, error) {
	text, negative := cutSign(text)
	parse := parseDecimalFloat
	if isHex(text) {
		parse = parseHexFloat
	}
	magnitude, err := parse(text, t)
	if negative {
		magnitude |= 1 << (t.width - 1)
	}
	return magnitude, err
}

func parseDecimalFloat(text []byte, t numberType) (uint64, error) {
	if len(text) == 0 || !isDigit(text[0]) && text[0] != '.' || bytes.IndexByte(text, '_') >= 0 {
		return 0, errSyntax
	}
	value, err := strconv.ParseFloat(string(text), max(int(t.width), 32))
	if errors.Is(err, strconv.ErrSyntax) {
		return 0, errSyntax
	}
	if err != nil {
		return 0, errRange
	}
	fraction, exponent := math.Frexp(value)
	magnitude, fits := t.pack(uint64(math.Ldexp(fraction, 53)), exponent-53)
	if !fits || magnitude >= t.firstNonFinite() {
		return 0, errRange
	}
	return magnitude, nil
}

func (t numberType) firstNonFinite() uint64 {
	if t == e4m3 {
		return t.mask() >> 1
	}
	return t.mask() >> 1 &^ (1<<t.fraction - 1)
}

// parseHexFloat takes the exponent after the highest finite one to mean infinity or a NaN.
func parseHexFloat(text []byte, t numberType) (uint64, error) {
	split := bytes.IndexAny(text, "pP")
	if split < 0 {
		return 0, errSyntax
	}
	power, err := strconv.ParseInt(string(text[split+1:]), 10, 24) // saturates, which is right
	whole, fraction, _ := bytes.Cut(text[2:split], []byte{'.'})
	if errors.Is(err, strconv.ErrSyntax) || len(whole)+len(fraction) == 0 {
		return 0, errSyntax
	}
	var mantissa uint64
	exponent := int(power) - 4*len(fraction)
	for _, c := range string(whole) + string(fraction) {
		digit, err := strconv.ParseUint(string(c), 16, 8)
		switch {
		case err != nil:
			return 0, errSyntax
		case mantissa>>60 == 0:
			mantissa = mantissa<<4 | digit
		default:
			exponent += 4
		}
	}
	if magnitude, fits := t.pack(mantissa, exponent); fits {
		return magnitude, nil
	}
	if t == e4m3 {
		return 0, errRange
	}
	return t.firstNonFinite(), nil
}

// pack encodes mantissa × 2^exponent, rounding toward zero.
func (t numberType) pack(mantissa uint64, exponent int) (magnitude uint64, fits bool) {
	if mantissa == 0 {
		return 0, true
	}
	biased := exponent + bits.Len64(mantissa) - 1 + t.bias()
	if biased > 2*t.bias()+1 {
		return 0, false
	}
	significand := mantissa << bits.LeadingZeros64(mantissa) >> (63 - t.fraction)
	if biased <= 0 {
		return significand >> (1 - biased), true
	}
	return uint64(biased-1)<<t.fraction + significand, true
}

// appendValue spells a value so that parse gives the same bits back.
func (t numberType) appendValue(out []byte, value uint64) []byte {
	magnitude := value & (t.mask() >> 1)
	switch {
	case t.signed:
		return strconv.AppendInt(out, int64(t.extend(value)), 10)
	case !t.isFloat():
		return strconv.AppendUint(out, value, 10)
	case magnitude >= t.firstNonFinite() || magnitude != 0 && magnitude>>t.fraction == 0:
	case t == float32Type:
		return strconv.AppendFloat(out, float64(math.Float32frombits(uint32(value))), 'g', 9, 64)
	case t == float64Type:
		return strconv.AppendFloat(out, math.Float64frombits(value), 'g', 17, 64)
	}
	if value != magnitude {
		out = append(out, '-')
	}
	return t.appendHex(out, magnitude)
}

func (t numberType) appendHex(out []byte, magnitude uint64) []byte {
	if magnitude == 0 {
		return append(out, "0x0p+0"...)
	}
	exponent, fraction := int(magnitude>>t.fraction)-t.bias(), magnitude<<(64-t.fraction)
	if magnitude>>t.fraction == 0 {
		zeros := bits.LeadingZeros64(fraction)
		exponent, fraction = exponent-zeros, fraction<<(zeros+1)
	}
	if out = append(out, "0x1"...); fraction != 0 {
		out = append(out, '.')
	}
	for ; fraction != 0; fraction <<= 4 {
		out = append(out, "0123456789abcdef"[fraction>>60])
	}
	if out = append(out, 'p'); exponent >= 0 {
		out = append(out, '+')
	}
	return strconv.AppendInt(out, int64(exponent), 10)
}
