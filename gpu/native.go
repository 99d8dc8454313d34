package gpu

import (
	"cmp"
	"reflect"
	"unsafe"
)

// components views a scalar, a vector or a matrix as the numbers that it consists of.
func components[C float32 | int32 | uint32 | int | uint, T Number | Matrix](x *T) []C {
	return unsafe.Slice((*C)(unsafe.Pointer(x)), unsafe.Sizeof(*x)/unsafe.Sizeof(C(0)))
}

// kindOf returns the kind of a number, or of a vector's components.
func kindOf[T any]() reflect.Kind {
	t := reflect.TypeFor[T]()
	if t.Kind() == reflect.Struct {
		t = t.Field(0).Type
	}
	return t.Kind()
}

// each applies f to corresponding components of x, y and z, with more precision than they have.
func each[T Float](x, y, z T, f func(x, y, z float64) float64) T {
	combine(components[float32](&x), components[float32](&y), components[float32](&z), f)
	return x
}

// eachNumber is each for any kind of component, given one function for each class.
func eachNumber[T Number](x, y, z T, float func(x, y, z float64) float64, signed func(x, y, z int64) int64, unsigned func(x, y, z uint64) uint64) T {
	switch kindOf[T]() {
	case reflect.Int32:
		combine(components[int32](&x), components[int32](&y), components[int32](&z), signed)
	case reflect.Int:
		combine(components[int](&x), components[int](&y), components[int](&z), signed)
	case reflect.Uint32:
		combine(components[uint32](&x), components[uint32](&y), components[uint32](&z), unsigned)
	case reflect.Uint:
		combine(components[uint](&x), components[uint](&y), components[uint](&z), unsigned)
	default:
		combine(components[float32](&x), components[float32](&y), components[float32](&z), float)
	}
	return x
}

// wide holds any component exactly.
type wide interface{ float64 | int64 | uint64 }

func least[W wide](x, y, _ W) W        { return min(x, y) }
func greatest[W wide](x, y, _ W) W     { return max(x, y) }
func clamped[W wide](x, low, high W) W { return min(max(x, low), high) }
func magnitude[W wide](x, _, _ W) W    { return max(x, -x) }
func sign[W wide](x, _, _ W) W         { return W(cmp.Compare(x, 0)) }

func combine[C float32 | int32 | uint32 | int | uint, W wide](x, y, z []C, f func(x, y, z W) W) {
	for i := range x {
		x[i] = C(f(W(x[i]), W(y[i]), W(z[i])))
	}
}

func each1[T Float](x T, f func(float64) float64) T {
	return each(x, x, x, func(x, _, _ float64) float64 { return f(x) })
}

func each2[T Float](x, y T, f func(x, y float64) float64) T {
	return each(x, y, y, func(x, y, _ float64) float64 { return f(x, y) })
}

func deviceOnly(name string) string {
	return "gpu: " + name + " has no native meaning; compile the shader and execute it with package github.com/goshade/goshade/run"
}
