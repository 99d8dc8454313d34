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

// reserveStack makes the stack grow in one step, while it has few frames to copy. Growing it again
// and again from deep in the parser would take a twentieth of a small shader's time.
//
//go:noinline
func reserveStack(index int) byte {
	if index == 0 {
		return 0 // the frame is reserved, and never touched
	}
	var room [48 << 10]byte
	room[index] = 1
	return room[index/2]
}
