package initial

import (
	"go/types"
	"math"
)

// callMath calls a function of package math, most of which has no form on a device.
// It reports false for any other.
func callMath(fn *types.Func, args []Value) ([]Value, bool) {
	if fn.Pkg() == nil || fn.Pkg().Path() != "math" {
		return nil, false
	}
	for _, row := range &unaryMath {
		if row.name == fn.Name() {
			return []Value{Float(row.apply(args[0].Float()))}, true
		}
	}
	for _, row := range &binaryMath {
		if row.name == fn.Name() {
			return []Value{Float(row.apply(args[0].Float(), args[1].Float()))}, true
		}
	}
	switch fn.Name() {
	case "Sincos":
		sin, cos := math.Sincos(args[0].Float())
		return []Value{Float(sin), Float(cos)}, true
	case "Frexp":
		fraction, exponent := math.Frexp(args[0].Float())
		return []Value{Float(fraction), integer(exponent)}, true
	case "Ldexp":
		return []Value{Float(math.Ldexp(args[0].Float(), int(args[1].Bits)))}, true
	case "Pow10":
		return []Value{Float(math.Pow10(int(args[0].Bits)))}, true
	}
	return nil, false
}

var unaryMath = [...]struct {
	name  string
	apply func(x float64) float64
}{
	{"Sin", math.Sin}, {"Cos", math.Cos}, {"Tan", math.Tan}, {"Asin", math.Asin}, {"Acos", math.Acos}, {"Atan", math.Atan},
	{"Sinh", math.Sinh}, {"Cosh", math.Cosh}, {"Tanh", math.Tanh}, {"Asinh", math.Asinh}, {"Acosh", math.Acosh}, {"Atanh", math.Atanh},
	{"Exp", math.Exp}, {"Exp2", math.Exp2}, {"Expm1", math.Expm1}, {"Log", math.Log}, {"Log2", math.Log2}, {"Log10", math.Log10},
	{"Log1p", math.Log1p}, {"Logb", math.Logb}, {"Sqrt", math.Sqrt}, {"Cbrt", math.Cbrt}, {"Abs", math.Abs}, {"Floor", math.Floor},
	{"Ceil", math.Ceil}, {"Trunc", math.Trunc}, {"Round", math.Round}, {"Gamma", math.Gamma}, {"Erf", math.Erf}, {"Erfc", math.Erfc},
	{"Erfinv", math.Erfinv}, {"Erfcinv", math.Erfcinv}, {"J0", math.J0}, {"J1", math.J1}, {"Y0", math.Y0}, {"Y1", math.Y1},
}

var binaryMath = [...]struct {
	name  string
	apply func(x, y float64) float64
}{
	{"Pow", math.Pow}, {"Atan2", math.Atan2}, {"Hypot", math.Hypot}, {"Mod", math.Mod}, {"Remainder", math.Remainder}, {"Nextafter", math.Nextafter},
}
