package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"sync/atomic"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/exec/marshal"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// resident is a Buffer or a Texture, of any type of element.
type resident interface{ stored() *storage }

// storage is memory on a device.
type storage struct {
	backend job.Backend
	memory  atomic.Pointer[job.Memory] // nil once it is closed
	element reflect.Type
	size    int        // of a buffer, in bytes
	image   *job.Image // of a texture, without its data
}

// direction is job.Memory's Read or Write.
type direction func(m job.Memory, ctx context.Context, offset int, data []byte) error

func (s *storage) open(ctx context.Context, d *Device, element reflect.Type, allocate func(runtime job.Runtime, elementSize int) (job.Memory, error)) (err error) {
	defer catchCrash(&err)
	runtime, err := d.runtime(ctx)
	if err = cmp.Or(err, marshal.CheckPlainData(element)); err != nil {
		return err
	} else if element.Size() == 0 {
		return fmt.Errorf("a %v has nothing in it", element)
	}
	memory, err := allocate(runtime, int(element.Size()))
	if err != nil {
		return err
	}
	s.backend, s.element = runtime, element
	s.memory.Store(&memory)
	return nil
}

// on returns the memory, if a backend can use it.
func (s *storage) on(backend job.Backend) (job.Memory, error) {
	what := "buffer"
	if s.image != nil {
		what = "texture"
	}
	switch memory := s.memory.Load(); {
	case s.backend == nil:
		return nil, errors.New("the buffer or texture is nil, or was not made by this package")
	case memory == nil:
		return nil, fmt.Errorf("the %s is closed", what)
	case backend != s.backend:
		return nil, fmt.Errorf("the %s belongs to another device, %s", what, s.backend.Name())
	default:
		return *memory, nil
	}
}

func (s *storage) move(ctx context.Context, move direction, offset int, data []byte) (err error) {
	defer catchCrash(&err)
	memory, err := s.on(s.backend)
	if err = cmp.Or(err, context.Cause(ctx)); err != nil || len(data) == 0 {
		return err
	}
	return move(memory, ctx, offset, data)
}

func (s *storage) close() error {
	if memory := s.memory.Swap(nil); memory != nil {
		(*memory).Close()
	}
	return nil
}

// bindBuffer makes a job's buffer stand for the storage.
func (b *binder) bindBuffer(s *storage, a assignment, buffer *job.Buffer) error {
	memory, err := s.on(b.backend)
	switch {
	case err != nil:
		return err
	case s.image != nil:
		return errors.New("it is a buffer, so a Texture cannot be bound to it")
	case a.Binding.Kind == analysis.DescriptorPushConstants:
		return errors.New("push constants take a value, and not a Buffer")
	case a.Member != ir.NoMember && len(a.Type.Members) > 1:
		return fmt.Errorf("a Buffer holds all of a block, so bind it to %s", a.Variable.Name)
	}
	if err := b.mapper.CheckSameLayout(a.Type, s.element); err != nil {
		return err
	}
	if size, _ := leastSize(a.Binding); s.size < size {
		return fmt.Errorf("the buffer has %d bytes, but needs %s", s.size, needs(a.Binding))
	}
	buffer.Resident, buffer.ResidentSize = memory, s.size
	return nil
}

// bindTexture makes a job's image stand for the storage.
func (b *binder) bindTexture(s *storage, binding *job.Binding, image *job.Image) error {
	memory, err := s.on(b.backend)
	declared, isImage := binding.Declared()
	switch {
	case err != nil:
		return err
	case s.image == nil:
		return errors.New("it is not a block, so a Buffer cannot be bound to it")
	case !isImage:
		return errors.New("it is only a sampler, so a Texture cannot be bound to it")
	case declared.Dim == grammar.DimBuffer || declared.Dim == grammar.DimSubpassData || declared.Multisampled:
		return job.Unsupportedf("a Texture cannot be a texel buffer, an input attachment or multisampled; bind an Image")
	}
	if axes := (analysis.ImageType{Dim: s.image.Dim}).Axes(); axes != declared.Axes() {
		return fmt.Errorf("the texture is %v, but the shader's image is %v", s.image.Dim, declared.Dim)
	}
	if _, err := (Image{Format: s.image.Format.String()}).format(declared); err != nil {
		return err
	}
	name := image.Name
	*image = *s.image
	image.Name, image.Dim, image.Resident = name, declared.Dim, memory
	return fitShape(image, declared)
}
