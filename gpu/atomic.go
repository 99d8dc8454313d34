package gpu

import (
	"math"
	"sync/atomic"
	"unsafe"
)

// Atomic is a type that atomic functions work on. They take a pointer into a buffer or into
// shared memory, and those that change it return what it held before.
type Atomic interface {
	Integer | ~int64 | ~uint64
}

// AtomicNumber is [Atomic] or a float. Each operation on floats is a feature that a device may lack.
type AtomicNumber interface {
	Atomic | ~float32 | ~float64
}

// AtomicAdd adds x to *p and returns the old value.
//
//gpu:intrinsic atomic add
func AtomicAdd[T AtomicNumber](p *T, x T) T { return update(p, func(old T) T { return old + x }) }

// AtomicMin sets *p to min(*p, x) and returns the old value. Of a number and a NaN it keeps the number.
//
//gpu:intrinsic atomic min
func AtomicMin[T AtomicNumber](p *T, x T) T {
	return update(p, func(old T) T { return number(old, x, min(old, x)) })
}

// AtomicMax sets *p to max(*p, x) and returns the old value. Of a number and a NaN it keeps the number.
//
//gpu:intrinsic atomic max
func AtomicMax[T AtomicNumber](p *T, x T) T {
	return update(p, func(old T) T { return number(old, x, max(old, x)) })
}

// AtomicAnd sets *p to *p & x and returns the old value.
//
//gpu:intrinsic atomic and
func AtomicAnd[T Atomic](p *T, x T) T { return update(p, func(old T) T { return old & x }) }

// AtomicOr sets *p to *p | x and returns the old value.
//
//gpu:intrinsic atomic or
func AtomicOr[T Atomic](p *T, x T) T { return update(p, func(old T) T { return old | x }) }

// AtomicXor sets *p to *p ^ x and returns the old value.
//
//gpu:intrinsic atomic xor
func AtomicXor[T Atomic](p *T, x T) T { return update(p, func(old T) T { return old ^ x }) }

// AtomicExchange sets *p to x and returns the old value.
//
//gpu:intrinsic atomic exchange
func AtomicExchange[T AtomicNumber](p *T, x T) T { return update(p, func(T) T { return x }) }

// AtomicCompareExchange sets *p to x if it equals expected, and returns the old value.
//
//gpu:intrinsic atomic compareExchange
func AtomicCompareExchange[T Atomic](p *T, expected, x T) T {
	return update(p, func(old T) T {
		if old == expected {
			return x
		}
		return old
	})
}

// AtomicLoad returns *p, which other invocations may be changing.
//
//gpu:intrinsic atomic load
func AtomicLoad[T AtomicNumber](p *T) T {
	if unsafe.Sizeof(*p) == 4 {
		return fromBits[T](atomic.LoadUint32((*uint32)(unsafe.Pointer(p))))
	}
	return fromBits[T](atomic.LoadUint64((*uint64)(unsafe.Pointer(p))))
}

// AtomicStore sets *p, which other invocations may be using, to x.
//
//gpu:intrinsic atomic store
func AtomicStore[T AtomicNumber](p *T, x T) { AtomicExchange(p, x) }

// number returns the result unless that is a NaN, and then whichever operand is not.
func number[T AtomicNumber](x, y, result T) T {
	switch {
	case !math.IsNaN(float64(result)):
		return result
	case math.IsNaN(float64(x)):
		return y
	}
	return x
}

// fromBits reinterprets a value as another type of the same size.
func fromBits[To, From any](x From) To { return *(*To)(unsafe.Pointer(&x)) }

func update[T AtomicNumber](p *T, change func(T) T) T {
	for {
		old := AtomicLoad(p)
		if unsafe.Sizeof(*p) == 4 {
			if atomic.CompareAndSwapUint32((*uint32)(unsafe.Pointer(p)), fromBits[uint32](old), fromBits[uint32](change(old))) {
				return old
			}
		} else if atomic.CompareAndSwapUint64((*uint64)(unsafe.Pointer(p)), fromBits[uint64](old), fromBits[uint64](change(old))) {
			return old
		}
	}
}
