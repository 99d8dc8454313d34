package arena

import (
	"math/bits"
	"unsafe"
)

// Sparse is make for a list of which little may be used.
func Sparse[T any](length, capacity int) []T { return make([]T, length, roundUp[T](capacity)) }

// Dense is make for a list of which every part is about to be used.
func Dense[T any](length, capacity int) []T {
	list := Sparse[T](length, capacity)
	if !prefault(list) {
		clear(list) // a page that is read before it is written faults twice
	}
	return list
}

// Grow makes room for n more items, all of which are about to be added.
func Grow[T any](list []T, n int) []T { return grow(list, n, n) }

// Reserve makes room for a generous guess at how many more items will be added.
// Unlike slices.Grow it leaves the end of that room untouched, so that costs nothing.
func Reserve[T any](list []T, guess int) []T { return grow(list, guess, guess-guess/3) }

func grow[T any](list []T, room, likely int) []T {
	if cap(list)-len(list) >= room {
		return list
	}
	longer := Sparse[T](len(list)+likely, max(len(list)+room, NextCapacity(list)))
	prefault(longer)
	return longer[:copy(longer, list)]
}

// NextCapacity returns the least capacity for what replaces a full list. Each move maps new pages,
// and room that is not touched is free, so a small list grows in long steps.
func NextCapacity[T any](list []T) int {
	const small = 1 << 20
	if uintptr(cap(list))*unsafe.Sizeof(list[0]) < small {
		return 4 * cap(list)
	}
	return cap(list) + cap(list)/2
}

// Clone is slices.Clone, and maps the pages of a long copy all at once.
func Clone[T any](list []T) []T {
	clone := make([]T, len(list))
	prefault(clone)
	copy(clone, list)
	return clone
}

// roundUp raises a capacity so that lists come in few sizes. The allocator sets up a span of
// as much as 80 KiB for each size that it meets, and a short run would fill none of them.
func roundUp[T any](capacity int) int {
	const leastBytes, ownSpan, header = 1 << 10, 32 << 10, 8
	var item T
	size := max(int(unsafe.Sizeof(item)), 1)
	bytes := max(capacity*size, leastBytes)
	if bytes >= ownSpan {
		return capacity
	}
	return max(capacity, (1<<bits.Len(uint(bytes-1))-header)/size)
}
