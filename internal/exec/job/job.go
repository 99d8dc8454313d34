// Package job describes a run of a shader in the terms that every device shares: an entry
// point with its types laid out, and the bytes that are bound to its variables.
package job

import (
	"context"
	"io"

	"github.com/goshade/goshade/internal/base/diag"
)

// Job is a shader and all that it runs on. A device changes its buffers, images and outputs in place.
type Job struct {
	*Shader `json:"-"`
	Log     io.Writer             `json:"-"` // for debugPrintfEXT; may be nil
	Report  func(done, total int) `json:"-"` // may be nil

	Groups        [3]int // of a compute shader
	Width, Height int    // of a fragment shader's picture
	Vertices      int
	Instances     int
	SubgroupSize  int // zero for the device's own
	Unchecked     bool

	Buffers []*Buffer
	Images  []*Image
	Bound   []Range // for each of the shader's bindings, its Buffers or Images
	// Data holds, for each of the shader's variables that is an input or an output, a value for
	// every vertex or pixel. A fragment input has one for all pixels, or none for the default.
	Data [][]byte
}

// Range is a run of elements.
type Range struct{ First, Count int }

// Buffer is the memory behind a block or a buffer reference.
type Buffer struct {
	Name     string
	Data     []byte
	Writable bool
	Address  uint64 // the device sets it
	Links    []Link
}

// Link is a place in a buffer that is to hold the address of another.
type Link struct{ Offset, Target int }

// Relocate fills in the links, once every buffer has its address.
func (j *Job) Relocate() {
	for _, buffer := range j.Buffers {
		for _, link := range buffer.Links {
			Put(buffer.Data[link.Offset:], 8, j.Buffers[link.Target].Address)
		}
	}
}

// Backend runs jobs, any number of them at a time.
type Backend interface {
	Name() string
	Run(ctx context.Context, j *Job) error
	Close() error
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
