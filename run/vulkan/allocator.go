package vulkan

import (
	"cmp"
	"math"
	"slices"
	"sync"
	"unsafe"

	"github.com/goshade/goshade/internal/spv/layout"
	"github.com/goshade/goshade/run/vulkan/internal/vk"
)

// blockBytes is the size of the allocations that buffers and images share. A device may allow
// as few as 4,096 allocations, and each is slow. Anything above half a block gets its own.
const blockBytes = 8 << 20

// allocator hands out parts of blocks of device memory.
type allocator struct {
	*logical
	mutex  sync.Mutex
	blocks []*block
}

// use is what memory is for. Uses never share a block, so bufferImageGranularity does not matter.
type use uint8

const (
	forBuffer use = iota
	forImage
	forStaging // it is mapped
)

type block struct {
	handle     vk.Handle
	memoryType int
	use        use
	size       uint64
	mapped     []byte
	free       []span // in order, and never adjacent
}

type span struct{ start, end uint64 }

// allocation is a part of a block.
type allocation struct {
	*block
	span
}

// allocate returns memory that lasts as long as o.
func (o *object) allocate(needs *vk.MemoryRequirements, u use) allocation {
	made, result := o.allocator.take(needs, o.pickMemory(needs, u), u)
	o.must("find room for a buffer or an image", result)
	o.onFree(func() { o.allocator.give(made) })
	return made
}

// pickMemory returns the first type that is device-local or, for staging, cached; failing that, any that will do.
func (l *logical) pickMemory(needs *vk.MemoryRequirements, u use) int {
	required, preferred := uint32(0), uint32(vk.MemoryDeviceLocal)
	if u == forStaging {
		required, preferred = vk.MemoryHostVisible|vk.MemoryHostCoherent, vk.MemoryHostCached
	}
	for _, wanted := range [...]uint32{required | preferred, required} {
		for i, t := range l.memory.MemoryTypes[:l.memory.MemoryTypeCount] {
			if needs.MemoryTypeBits>>i&1 != 0 && t.PropertyFlags&wanted == wanted && needs.Size <= l.memory.MemoryHeaps[t.HeapIndex].Size {
				return i
			}
		}
	}
	l.lack("suitable memory for %d bytes", needs.Size)
	return 0
}

func (a *allocator) take(needs *vk.MemoryRequirements, memoryType int, u use) (allocation, vk.Result) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	for _, b := range a.blocks {
		if b.memoryType == memoryType && b.use == u {
			if taken, ok := b.take(needs); ok {
				return allocation{b, taken}, vk.Success
			}
		}
	}
	b := &block{memoryType: memoryType, use: u, size: blockBytes}
	if needs.Size > blockBytes/2 {
		b.size = needs.Size
	}
	if result := a.open(b); result != vk.Success {
		return allocation{}, result
	}
	a.blocks, b.free = append(a.blocks, b), []span{{0, b.size}}
	taken, _ := b.take(needs)
	return allocation{b, taken}, vk.Success
}

func (a *allocator) open(b *block) vk.Result {
	if len(a.blocks) >= int(min(a.limits.MaxMemoryAllocationCount, math.MaxInt32)) {
		return vk.ErrorTooManyObjects
	}
	info := &vk.MemoryAllocateInfo{Type: vk.TypeMemoryAllocateInfo, AllocationSize: b.size, MemoryTypeIndex: uint32(b.memoryType)}
	if b.use == forBuffer && a.has(deviceAddress) {
		info.Next = unsafe.Pointer(&vk.MemoryAllocateFlagsInfo{Type: vk.TypeMemoryAllocateFlagsInfo, Flags: vk.MemoryAllocateDeviceAddress})
	}
	if result := a.AllocateMemory(a.device, info, 0, &b.handle); result != vk.Success || b.use != forStaging {
		return result
	}
	var start *byte
	if result := a.MapMemory(a.device, b.handle, 0, vk.WholeSize, 0, &start); result != vk.Success {
		a.FreeMemory(a.device, b.handle, 0)
		return result
	}
	b.mapped = unsafe.Slice(start, b.size)
	return vk.Success
}

// take uses the first free span that is large enough.
func (b *block) take(needs *vk.MemoryRequirements) (taken span, ok bool) {
	for i, free := range b.free {
		taken.start = layout.RoundUp(free.start, max(needs.Alignment, 1))
		if taken.end = taken.start + needs.Size; taken.end <= free.end {
			rest := slices.DeleteFunc([]span{{free.start, taken.start}, {taken.end, free.end}}, func(s span) bool { return s.start == s.end })
			b.free = slices.Replace(b.free, i, i+1, rest...)
			return taken, true
		}
	}
	return span{}, false
}

func (b *block) give(s span) {
	first, _ := slices.BinarySearchFunc(b.free, s.start, func(free span, start uint64) int { return cmp.Compare(free.start, start) })
	last := first
	if first > 0 && b.free[first-1].end == s.start {
		first, s.start = first-1, b.free[first-1].start
	}
	if last < len(b.free) && b.free[last].start == s.end {
		last, s.end = last+1, b.free[last].end
	}
	b.free = slices.Replace(b.free, first, last, s)
}

func (b *block) isEmpty() bool { return len(b.free) == 1 && b.free[0] == span{0, b.size} }

// give frees a block that becomes empty, but keeps one of each use for the next job.
func (a *allocator) give(made allocation) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	b := made.block
	if b.give(made.span); !b.isEmpty() {
		return
	}
	if b.size != blockBytes || slices.ContainsFunc(a.blocks, func(other *block) bool { return other != b && other.use == b.use && other.isEmpty() }) {
		a.FreeMemory(a.device, b.handle, 0)
		a.blocks = slices.DeleteFunc(a.blocks, func(other *block) bool { return other == b })
	}
}

func (a *allocator) destroy() {
	for _, b := range a.blocks {
		a.FreeMemory(a.device, b.handle, 0)
	}
}
