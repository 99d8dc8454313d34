// Package run executes compute, fragment and vertex shaders and gives back what they wrote.
//
// Describe the work in a [Job], and hand it to a [Device]. [CPU] is an interpreter in pure
// Go, which also reports what a GPU would let pass in silence: see [Fault]. Package
// [github.com/goshade/goshade/run/vulkan] opens real devices.
//
// [Device.Run] copies everything in and out. For work of many steps, keep the data in a
// [Buffer] or a [Texture], [Device.Prepare] each kernel once, and [Device.Submit] the dispatches together.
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
//     tag "-" skips a field, and so is an unexported one skipped that matches nothing. Members
//     left out are zero. If there is only one member, its value will do.
//   - A type with a method ShaderLayout(), as those from "goshade gen" have, is copied as it is.
//   - A buffer reference is the value that it points to, or nil.
//   - An image is an [Image], an [image.Image], or an image or a texture of package gpu.
//     A sampler alone is a [Sampler].
//   - A [*Buffer] or a [*Texture] is used where it lies on the device.
//   - An array of blocks, images or samplers is a slice of them.
//   - A []byte is raw memory, and a [encoding/json.RawMessage] is any of the above in JSON.
package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/goshade/goshade/internal/exec/interp"
	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/spirv"
)

// Job is a shader and what it runs on. Running it changes nothing that it refers to, but
// its Resources and any [Buffer] or [Texture].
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
	// Resources, if not nil, points to the struct of resources that a shader written in Go takes.
	// Its fields give the values that Bind and Spec do not, and what the shader writes is stored
	// back in them, as [github.com/goshade/goshade/gpu.Dispatch] would.
	Resources any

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

// runtime returns the backend of a device that can keep things, unless ctx has ended.
func (d *Device) runtime(ctx context.Context) (job.Runtime, error) {
	runtime, ok := d.backend().(job.Runtime)
	if !ok {
		return nil, job.Unsupportedf("%s keeps nothing from one run to the next", d.Name())
	}
	return runtime, context.Cause(ctx)
}

// Name describes the device.
func (d *Device) Name() string { return d.backend().Name() }

// Close frees the device with its buffers, textures and kernels, once the work under way has ended.
func (d *Device) Close() error { return d.backend().Close() }

// Run runs a job until it ends or ctx does, and then returns the context's cause.
//
// An invalid module gives a [*spirv.ValidationError], and a failed check a [*Fault]. If the
// device lacks something that the job needs, nothing runs and the error wraps
// [errors.ErrUnsupported].
func (d *Device) Run(ctx context.Context, j Job) (result *Result, err error) {
	defer catchCrash(&err)
	fields, err := readResources(j.Resources)
	if err = cmp.Or(context.Cause(ctx), err); err != nil {
		return nil, err
	}
	prepared, err := j.prepare(d.backend(), fields)
	if err != nil {
		return nil, err
	}
	if err := d.backend().Run(ctx, prepared); err != nil {
		return nil, publish(err)
	}
	if err := fields.writeBack(prepared); err != nil {
		return nil, err
	}
	return &Result{prepared}, nil
}

// catchCrash, deferred, keeps a fault of goshade's own from ending the caller's process.
func catchCrash(err *error) {
	if cause := recover(); cause != nil {
		*err = &job.Crash{Cause: fmt.Sprint(cause)}
	}
}

// publish turns the interpreter's faults into public ones.
func publish(err error) error {
	f, ok := errors.AsType[*interp.Fault](err)
	if !ok {
		return err
	}
	public := &Fault{Check(f.Check), f.Invocation, f.File, f.Line, f.Column, f.Reason}
	if step, ok := errors.AsType[*job.StepError](err); ok {
		return &job.StepError{Index: step.Index, Err: public}
	}
	return public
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
	Message      string // for people: the invocation, what it did, and the calls that led there
}

func (f *Fault) Error() string {
	if f.Line == 0 {
		return f.Message
	}
	return fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Message)
}
