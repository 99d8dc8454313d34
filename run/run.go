// Package run executes compute, fragment and vertex shaders and gives back what they wrote.
//
// Describe the work in a [Job], and hand it to a [Device]. [CPU] is an interpreter in pure
// Go, which also reports what a GPU would let pass in silence: see [Fault]. Package
// [github.com/goshade/goshade/run/vulkan] opens real devices.
//
// # Names
//
// A name in [Job.Bind] or for a [Result] is that of a variable, of a block, or of a block's
// member, alone or as "block.member". Modules without names have numbers: "SET.BINDING",
// "push" for the push constants, and "in.LOCATION" and "out.LOCATION".
//
// # Values
//
// Values are laid out as the module declares, so Go types need no padding.
//
//   - A number is any Go number or bool that is in its range.
//   - A vector, a matrix or an array is a slice or an array. A matrix is a list of columns.
//     Nested lists may be flattened into one list of numbers, and a vector may be a struct.
//   - A struct or a block is a struct or a map with string keys. Fields match members by
//     name, whatever their case and underscores, or by a tag such as `shader:"name"`; the
//     tag "-" skips a field. Members left out are zero. If there is only one member, its
//     value will do.
//   - A buffer reference is the value that it points to, or nil.
//   - An image is an [Image] or an [image.Image], and a sampler alone is a [Sampler].
//   - An array of blocks, images or samplers is a slice of them.
//   - A []byte is raw memory, and a [encoding/json.RawMessage] is any of the above in JSON.
package run

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/goshade/goshade/internal/exec/interp"
	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/spirv"
)

// Job is a shader and what it runs on. Running it changes nothing that it refers to.
type Job struct {
	Module *spirv.Module
	// Entry names the entry point. It may be empty if the module has only one.
	Entry string
	// Spec sets specialization constants, by name or by their number in decimal.
	Spec map[string]any
	// Bind gives a value to each buffer, image, sampler and input that the shader uses.
	//
	// An input of a vertex shader takes a list with a value for each vertex. An input of a
	// fragment shader takes one value for all pixels; an interpolated float or vector may be
	// left out, and is then (u, v, 0, 1), where u and v go from 0 to 1 from the top left corner.
	Bind map[string]any

	// Groups counts the workgroups of a compute shader in x, y and z. Zero stands for one.
	Groups [3]int
	// Width and Height give the pixels that a fragment shader runs for. Zero stands for one.
	Width, Height int
	// Vertices and Instances count the runs of a vertex shader. Zero stands for as many
	// vertices as the inputs have, and otherwise for one.
	Vertices, Instances int
	// SubgroupSize is the number of invocations in a subgroup. Zero is the device's own choice.
	SubgroupSize int

	// Unchecked turns off the interpreter's checks, which makes it faster.
	Unchecked bool
	// Log, if not nil, receives the lines of debugPrintfEXT from the interpreter.
	Log io.Writer
	// Progress, if not nil, is called now and then during a long run, on Run's goroutine.
	// A device that cannot tell how far it is reports a total of zero.
	Progress func(done, total int)
}

// Device runs jobs, and is safe for concurrent use. The zero Device is the interpreter.
type Device job.Device

// CPU returns the interpreter. It needs no closing.
func CPU() *Device { return new(Device) }

func (d *Device) backend() job.Backend {
	if backend := (*job.Device)(d).Backend(); backend != nil {
		return backend
	}
	return interp.Backend{}
}

// Name describes the device.
func (d *Device) Name() string { return d.backend().Name() }

// Close frees the device, which must have no job running.
func (d *Device) Close() error { return d.backend().Close() }

// Run runs a job until it ends or ctx does, and then returns the context's cause.
//
// An invalid module gives a [*spirv.ValidationError], and a failed check a [*Fault]. If the
// device lacks something that the job needs, nothing runs and the error wraps
// [errors.ErrUnsupported].
func (d *Device) Run(ctx context.Context, j Job) (result *Result, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			result, err = nil, &job.Crash{Cause: fmt.Sprint(cause)}
		}
	}()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	prepared, err := prepare(&j)
	if err == nil {
		err = d.backend().Run(ctx, prepared)
	}
	if f, ok := errors.AsType[*interp.Fault](err); ok {
		return nil, &Fault{Check(f.Check), f.Invocation, f.File, f.Line, f.Column, f.Reason}
	} else if err != nil {
		return nil, err
	}
	return &Result{prepared}, nil
}

// Check is one of the things that the interpreter watches for.
type Check string

// The checks.
const (
	Bounds    Check = "bounds"    // an index or an address out of bounds
	Unwritten Check = "unwritten" // an undefined value that reaches an output, a branch or an address
	Undefined Check = "undefined" // the same for a result that devices compute differently, such as sqrt(-1)
	Division  Check = "division"  // integer division by zero
	Barrier   Check = "barrier"   // a barrier that only some of a workgroup reach
	Race      Check = "race"      // a data race on shared memory, a buffer or an image

	Unreachable Check = "unreachable" // an OpUnreachable, which is how a shader written in Go panics
)

// Fault is undefined behaviour that the interpreter found in a shader.
type Fault struct {
	Check Check
	// Invocation is a global invocation ID, a pixel's x and y, or a vertex and its instance.
	Invocation   [3]int
	File         string // empty if the module has no source lines
	Line, Column int    // from one; zero if unknown
	Message      string // for people: the invocation, and what it did
}

func (f *Fault) Error() string {
	if f.Line == 0 {
		return f.Message
	}
	return fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Message)
}
