package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"
)

// firstCollection is the heap size up to which collecting garbage is a waste: most runs end before it.
const firstCollection = 256 << 20

// heap tunes the process's memory for one short run. Tests leave it as it is.
var heap struct {
	delayed bool
	resume  runtime.Cleanup
	enlarge sync.Once
}

const usualGCPercent = 100

// delayCollector turns the collector off until the heap first reaches firstCollection.
func delayCollector() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	const usualFirstCollection = 4 << 20
	debug.SetGCPercent(usualGCPercent * firstCollection / usualFirstCollection)
	heap.delayed = true
	resumeAfterNextCollection()
}

func resumeAfterNextCollection() {
	heap.resume = runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usualGCPercent)
}

// expectInput prepares the heap for an input of that size. Page faults take a quarter of the
// time for a large one, so the heap is given a free stretch that is backed by huge pages.
func expectInput(size int) {
	const large, stretch = 128 << 10, 128 << 20
	if size < large || !heap.delayed {
		return
	}
	heap.enlarge.Do(func() {
		if adviseHugePages(stretch) {
			heap.resume.Stop()
			runtime.GC()
			resumeAfterNextCollection()
		}
	})
}

// growStack enlarges the stack in one step while it is shallow. Each later growth would copy
// every frame, and fault in the tables that describe them: 40 pages for a small shader.
//
//go:noinline
func growStack(index int) byte {
	if index == 0 {
		return 0
	}
	var room [48 << 10]byte
	room[index] = 1
	return room[index/2]
}
