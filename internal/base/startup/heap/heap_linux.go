package heap

import (
	"runtime"
	"unsafe"

	"github.com/goshade/goshade/internal/base/arena"
)

const (
	smallRun = 768 << 10 // the heap that starting up and compiling a small shader take
	step     = 64 << 10  // while the kernel is busy with one, the other threads cannot map memory
)

// marker is the size of the allocator's unit, so a new one lies where the used part of the heap ends.
var marker *[8 << 10]byte

func init() {
	if runtime.GOMAXPROCS(0) > 1 {
		marker = new([8 << 10]byte)
		go populateFrom(uintptr(unsafe.Pointer(marker)))
	}
}

func populateFrom(start uintptr) {
	for done := uintptr(0); done < smallRun; done += step {
		// A failure costs only the faults: the kernel is old, or the heap is not mapped that far yet.
		arena.Populate(start+done, step)
	}
}
