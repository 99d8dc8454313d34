package arena

import (
	"os"
	"syscall"
	"unsafe"
)

// prefault asks the kernel for the pages of a large list all at once, and reports whether it did.
// That takes half the time of a fault on each. Linux refuses before 5.14.
func prefault[T any](list []T) bool {
	const least = 64 << 10
	const populateWrite = 23 // MADV_POPULATE_WRITE, which changes no contents
	size := uintptr(len(list)) * unsafe.Sizeof(list[0])
	if size < least {
		return false
	}
	start := unsafe.Pointer(&list[0])
	beforePage := -uintptr(start) % uintptr(os.Getpagesize())
	return beforePage < size && syscall.Madvise(unsafe.Slice((*byte)(start), size)[beforePage:], populateWrite) == nil
}
