package main

import (
	"io/fs"
	"slices"

	"github.com/goshade/goshade/internal/base/fileio"
)

// spool lets a worker read the inputs of several jobs, then do them, then write their outputs.
// The kernel and the compiler then each keep their code in the processor's cache, which
// takes a fifth off a batch of small shaders.
type spool struct {
	memory          []byte
	inputs, outputs []spooledFile
	taken           int // inputs are mostly asked for in order
}

type spooledFile struct {
	path string
	data []byte
	job  *console
}

const (
	spooledJobs  = 32
	spooledBytes = 512 << 10
)

func (s *spool) reset() {
	if s.memory == nil {
		s.memory = make([]byte, 0, spooledBytes)
	}
	s.memory, s.inputs, s.outputs, s.taken = s.memory[:0], s.inputs[:0], s.outputs[:0], 0
}

func (s *spool) room() []byte { return s.memory[len(s.memory):] }

func (s *spool) keep(data []byte) { s.memory = s.memory[:len(s.memory)+len(data)] }

// readAhead takes what os.Stat says of the file, or nil. It returns false for a pipe, a large
// file or a failure, which the job meets in its turn.
func (s *spool) readAhead(path string, info fs.FileInfo) bool {
	if info == nil || !info.Mode().IsRegular() || info.Size() == 0 || info.Size() >= int64(cap(s.room())) {
		return false
	}
	data, err := fileio.ReadKnown(s.room(), path, info)
	if err != nil || int64(len(data)) != info.Size() {
		return false
	}
	s.keep(data)
	s.inputs = append(s.inputs, spooledFile{path: path, data: slices.Clip(data)})
	return true
}

// input returns a file that was read ahead. s may be nil.
func (s *spool) input(path string) (data []byte, found bool) {
	if s == nil {
		return nil, false
	}
	for n := range s.inputs {
		i := (s.taken + n) % len(s.inputs)
		if in := &s.inputs[i]; in.path == path {
			s.taken = i + 1
			return in.data, true
		}
	}
	return nil, false
}

// write holds an output back if there is room. A job's outputs are written in order either way.
func (s *spool) write(job *console, path string, data []byte) error {
	fits := len(data) <= cap(s.room())
	if fits {
		data = append(s.room(), data...)
		s.keep(data)
	}
	if s.outputs = append(s.outputs, spooledFile{path, data, job}); fits {
		return nil
	}
	return s.flush(job)
}

// flush writes a job's outputs, as far as the first that fails.
func (s *spool) flush(job *console) (err error) {
	for i := range s.outputs {
		if out := &s.outputs[i]; out.job == job {
			if out.job = nil; err == nil {
				err = job.writePieces(out.path, func(yield func([]byte) bool) { yield(out.data) })
			}
		}
	}
	return err
}
