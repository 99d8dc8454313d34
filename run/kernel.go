package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/exec/marshal"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/spirv"
)

// Kernel is a compute shader that a device has checked and compiled, to dispatch any number of times.
type Kernel struct {
	backend  job.Backend
	template job.Job // what all its dispatches share
	closed   atomic.Bool
}

// KernelOptions holds what is fixed for all of a kernel's dispatches. The fields mean what those of [Job] do.
type KernelOptions struct {
	Entry        string
	Spec         map[string]any
	SubgroupSize int
	Unchecked    bool
	Log          io.Writer
}

// Prepare makes a kernel from a compute shader. The options may be nil, and later changes to the module have no effect.
func (d *Device) Prepare(ctx context.Context, module *spirv.Module, options *KernelOptions) (_ *Kernel, err error) {
	defer catchCrash(&err)
	runtime, err := d.runtime(ctx)
	if err != nil {
		return nil, err
	} else if module == nil {
		return nil, errors.New("a kernel needs a module")
	}
	own := (*ir.Handle)(module).Module().Clone()
	j, err := cmp.Or(options, &KernelOptions{}).load((*spirv.Module)(own.Handle()))
	if err != nil {
		return nil, err
	} else if j.Stage != grammar.ExecutionModelGLCompute {
		return nil, fmt.Errorf("a kernel is a compute shader; give a %v shader to Run, which binds buffers and textures too", j.Stage)
	}
	if j.Prepared, err = runtime.Prepare(j); err != nil {
		return nil, err
	}
	return &Kernel{backend: runtime, template: *j}, nil
}

// Groups returns the number of workgroups that it takes to cover so many invocations in x, y and z.
func (k *Kernel) Groups(invocations ...int) [3]int {
	groups := [3]int{1, 1, 1}
	for axis, count := range invocations[:min(len(invocations), len(groups))] {
		groups[axis] = (count + k.template.LocalSize[axis] - 1) / k.template.LocalSize[axis]
	}
	return groups
}

// Close frees the kernel, once any work that uses it has ended. Closing the device does so too.
func (k *Kernel) Close() error {
	if k != nil && !k.closed.Swap(true) && k.template.Prepared != nil {
		k.template.Prepared.Close()
	}
	return nil
}

// Dispatch is one run of a kernel.
type Dispatch struct {
	Kernel *Kernel
	// Bind is as in [Job], but what the kernel writes must be a [Buffer] or a [Texture].
	// Any other value, such as a push constant, is copied for this dispatch.
	Bind map[string]any
	// Groups counts the workgroups in x, y and z. Zero stands for one.
	Groups [3]int
	// Indirect, if not nil, holds the three counts in place of Groups, from the element
	// IndirectAt on. An earlier dispatch may have written them, and there zero is zero.
	Indirect   *Buffer[uint32]
	IndirectAt int
}

// Submit runs the dispatches in order, as one piece of work, until that ends or ctx does.
// Each sees what those before it wrote: the barriers follow from what the kernels declare.
//
// Errors are as for [Device.Run]. If a dispatch cannot be bound, none runs. After a [*Fault],
// or if ctx ends first, the contents of what the kernels write are unspecified.
func (d *Device) Submit(ctx context.Context, dispatches ...Dispatch) (err error) {
	defer catchCrash(&err)
	runtime, err := d.runtime(ctx)
	if err != nil {
		return err
	}
	b, jobs := &binder{backend: runtime}, make([]*job.Job, len(dispatches))
	for i := range dispatches {
		if jobs[i], err = b.bindDispatch(&dispatches[i]); err != nil {
			return &job.StepError{Index: i, Err: err}
		}
	}
	return publish(runtime.Run(ctx, jobs...))
}

func (b *binder) bindDispatch(d *Dispatch) (*job.Job, error) {
	switch k := d.Kernel; {
	case k == nil || k.backend == nil:
		return nil, errors.New("it has no kernel")
	case k.closed.Load():
		return nil, errors.New("the kernel is closed")
	case k.backend != b.backend:
		return nil, fmt.Errorf("the kernel belongs to another device, %s", k.backend.Name())
	}
	j := new(d.Kernel.template)
	if err := (&Job{Groups: d.Groups}).setCounts(j); err != nil {
		return nil, err
	}
	if d.Indirect != nil {
		const counts, countBytes = 3, 4
		memory, err := d.Indirect.on(b.backend)
		switch {
		case err != nil:
			return nil, marshal.Within("Indirect", err)
		case d.Groups != [3]int{}:
			return nil, errors.New("it has both Groups and Indirect")
		case d.IndirectAt < 0 || d.IndirectAt > d.Indirect.Len()-counts:
			return nil, fmt.Errorf("three counts from index %d do not lie within an indirect buffer of %d", d.IndirectAt, d.Indirect.Len())
		}
		j.Indirect, j.IndirectOffset = memory, d.IndirectAt*countBytes
	}
	if err := b.bind(j, d.Bind, nil); err != nil {
		return nil, err
	}
	return j, checkNothingIsLost(j)
}

// checkNothingIsLost refuses plain values for what a kernel writes, since a dispatch has no Result.
func checkNothingIsLost(j *job.Job) error {
	for _, binding := range j.Bindings {
		for i := range j.Bound[binding.Index].Count {
			if binding.Written() && j.ResidentAt(binding, i) == nil {
				return fmt.Errorf("the kernel may write to %s, so bind a Buffer or a Texture to it, or declare it readonly", title(binding.Views[0]))
			}
		}
	}
	for _, buffer := range j.Buffers {
		if buffer.Links != nil {
			return job.Unsupportedf("%s has a buffer reference, and only Run can follow those", buffer.Name)
		}
	}
	return nil
}
