package job

import (
	"context"
	"fmt"

	"github.com/goshade/goshade/internal/base/diag"
)

// Backend runs jobs, any number of them at a time. Backends are comparable, and equal ones share their memory.
type Backend interface {
	Name() string
	// Run runs the jobs in order, each seeing what those before it wrote to resident memory.
	// It checks them all before it starts the first.
	Run(ctx context.Context, jobs ...*Job) error
	Close() error
}

// Runtime is a Backend that keeps things from one run to the next.
type Runtime interface {
	Backend
	// NewBuffer makes a buffer that holds data or, if that is nil, size zeros.
	NewBuffer(ctx context.Context, size int, data []byte) (Memory, error)
	NewImage(ctx context.Context, m *Image) (Memory, error)
	// Prepare does what it can for a job that has nothing bound yet. The result is for Job.Prepared.
	Prepare(j *Job) (Resource, error)
}

// Resource is something that a Runtime keeps.
type Resource interface {
	// Close frees it once no run uses it.
	Close()
}

// Memory is a resident buffer or image. An image is read and written from its start, in whole levels.
type Memory interface {
	Resource
	Read(ctx context.Context, offset int, into []byte) error
	Write(ctx context.Context, offset int, data []byte) error
}

// Device hides a Backend. The public run.Device is defined as a Device, so the packages
// of this project, and no others, can make one.
type Device struct{ backend Backend }

// NewDevice wraps a backend.
func NewDevice(backend Backend) *Device { return &Device{backend} }

// Backend returns the wrapped backend, or nil for a nil or zero Device.
func (d *Device) Backend() Backend {
	if d == nil {
		return nil
	}
	return d.backend
}

// Crash is a fault of goshade's own, caught so that it does not end the caller's process.
type Crash struct{ Cause string }

func (c *Crash) Error() string { return "internal error: " + c.Cause }

func (c *Crash) Unwrap() error { return diag.ErrInternal }

// StepError says which of several jobs an error is about.
type StepError struct {
	Index int
	Err   error
}

func (e *StepError) Error() string { return fmt.Sprintf("dispatch %d: %v", e.Index, e.Err) }

func (e *StepError) Unwrap() error { return e.Err }

// InStep returns a StepError if there is an error, and several jobs.
func InStep(jobs []*Job, index int, err error) error {
	if err == nil || len(jobs) == 1 {
		return err
	}
	return &StepError{index, err}
}
