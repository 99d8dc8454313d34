package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// firstCollection is the heap size up to which collecting garbage is a waste: most runs end before it.
const firstCollection = 256 << 20

// delayCollector turns the collector off until the heap first reaches firstCollection.
func delayCollector() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	const usualPercent, usualFirstCollection = 100, 4 << 20
	debug.SetGCPercent(usualPercent * firstCollection / usualFirstCollection)
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usualPercent)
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
