package main

import (
	"bytes"
	"errors"
	"fmt"
	"sync"
	"time"
)

// transcript is what a job printed.
type transcript struct {
	console        console
	stdout, stderr bytes.Buffer
	err            error
}

// sequencer prints transcripts in order, and between them how far the batch is.
type sequencer struct {
	sync.Mutex
	console        *console
	waiting        []*transcript
	printed, done  int
	err            error // the worst so far
	started, shown time.Time
	showing        bool
}

func (s *sequencer) add(first int, transcripts []transcript) {
	s.Lock()
	defer s.Unlock()
	for i := range transcripts {
		s.waiting[first+i] = &transcripts[i]
	}
	for s.done += len(transcripts); s.printed < len(s.waiting) && s.waiting[s.printed] != nil; s.printed++ {
		s.print(s.waiting[s.printed])
		s.waiting[s.printed] = nil
	}
	s.showProgress()
}

func (s *sequencer) print(t *transcript) {
	if t.stdout.Len()+t.stderr.Len() > 0 {
		s.clearProgress()
		t.stderr.WriteTo(s.console.stderr) //nolint:errcheck // there is nowhere left to report to
	}
	if t.stdout.Len() > 0 {
		if err := s.console.write("-", t.stdout.Bytes()); err != nil && s.err == nil {
			s.err = err
		}
	}
	if t.err != nil && (s.err == nil || errors.As(t.err, new(*crash))) {
		s.err = t.err
	}
}

// A batch that ends within progressDelay shows no progress.
const (
	progressDelay    = 500 * time.Millisecond
	progressInterval = 100 * time.Millisecond
)

func (s *sequencer) showProgress() {
	if time.Since(s.started) < progressDelay || time.Since(s.shown) < progressInterval {
		return
	}
	if s.shown = time.Now(); s.console.style != jsonMessages && isTerminal(s.console.stderr) {
		fmt.Fprintf(s.console.stderr, "\r%d of %d shaders", s.done, len(s.waiting))
		s.showing = true
	}
}

func (s *sequencer) clearProgress() {
	if s.showing {
		fmt.Fprint(s.console.stderr, "\r\x1b[K")
		s.showing = false
	}
}
