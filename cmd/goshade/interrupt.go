package main

import (
	"os"
	"os/signal"
	"runtime"
	"slices"
	"sync"
	"syscall"

	"github.com/goshade/goshade/internal/base/fileio"
)

var interrupts = [...]os.Signal{os.Interrupt, syscall.SIGTERM}

// outputFiles writes the files of a whole run, and keeps an interrupt from leaving a temporary one behind.
type outputFiles struct {
	fileio.Writer
	ownsProcess bool // false in tests
	ending      bool // see endsWith
	guarded     sync.Once
}

// endsWith promises that the process ends once it has written these outputs, one after another.
// If none can keep it waiting, as a pipe might, an interrupt that comes after the first is begun is
// too late, and is ignored. Catching it takes two more threads, and a fifteenth of a small shader's time.
func (o *outputFiles) endsWith(outputs ...string) {
	mayWait := func(path string) bool { return isStandardOutput(path) || !fileio.IsReplaced(path) }
	o.ending = runtime.GOOS != "windows" && !slices.ContainsFunc(outputs, mayWait) // Windows cannot ignore it
}

// guardAgainstInterrupts comes before each write. It lets the files that are being replaced be finished.
func (o *outputFiles) guardAgainstInterrupts() {
	if !o.ownsProcess {
		return
	}
	o.guarded.Do(func() {
		if o.ending {
			signal.Ignore(interrupts[:]...)
			return
		}
		caught := make(chan os.Signal, 1)
		for _, each := range interrupts {
			if !signal.Ignored(each) {
				signal.Notify(caught, each)
			}
		}
		go func() {
			received := <-caught
			o.Stop()
			dieOf(received)
		}()
	})
}

// dieOf ends the process as the signal would have, so that a shell's loop or make stops too.
func dieOf(received os.Signal) {
	const statusInterrupted = 130
	signal.Reset(received)
	if self, err := os.FindProcess(os.Getpid()); err != nil || self.Signal(received) != nil {
		os.Exit(statusInterrupted) // Windows cannot send it
	}
}
