package gpu

import (
	"sync/atomic"
	"unsafe"
)

// Atomic is a type that atomic functions work on. They take a pointer into a buffer or into
// shared memory, and those that change it return what it held before.
type Atomic interface {
	int32 | uint32 | int64 | uint64
}

// AtomicAdd adds x to *p and returns the old value.
//
//gpu:intrinsic atomic add
func AtomicAdd[T Atomic](p *T, x T) T { return update(p, func(old T) T { return old + x }) }

// AtomicMin sets *p to min(*p, x) and returns the old value.
//
//gpu:intrinsic atomic min
func AtomicMin[T Atomic](p *T, x T) T { return update(p, func(old T) T { return min(old, x) }) }

// AtomicMax sets *p to max(*p, x) and returns the old value.
//
//gpu:intrinsic atomic max
func AtomicMax[T Atomic](p *T, x T) T { return update(p, func(old T) T { return max(old, x) }) }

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
func AtomicExchange[T Atomic](p *T, x T) T { return update(p, func(T) T { return x }) }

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

// AtomicLoad returns *p, which other invocations may be changing. It must be writable.
func AtomicLoad[T Atomic](p *T) T { return AtomicOr(p, 0) }

func update[T Atomic](p *T, change func(T) T) T {
	for {
		if unsafe.Sizeof(*p) == 4 {
			word := (*uint32)(unsafe.Pointer(p))
			if old := atomic.LoadUint32(word); atomic.CompareAndSwapUint32(word, old, uint32(change(T(old)))) {
				return T(old)
			}
			continue
		}
		word := (*uint64)(unsafe.Pointer(p))
		if old := atomic.LoadUint64(word); atomic.CompareAndSwapUint64(word, old, uint64(change(T(old)))) {
			return T(old)
		}
	}
}
