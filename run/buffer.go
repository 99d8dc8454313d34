package run

import (
	"context"
	"fmt"
	"reflect"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/exec/marshal"
)

// Buffer is an array of T that lives on a device. Its contents move only through Read, ReadAt and WriteAt.
// Bind it, in a [Dispatch] or a [Job], to a storage or uniform buffer.
//
// T consists of numbers of a fixed size, and must be laid out as the shader's type is, so it may
// need blank fields as padding. That is checked when the buffer is bound. A Buffer suits a block that is
// one array of T, a block that is one T, and a block of numbers of type T with no padding between them.
// A Buffer[byte] suits any block.
type Buffer[T any] struct {
	storage
	length int
}

// NewBuffer makes a buffer that holds a copy of the values.
func NewBuffer[T any](ctx context.Context, d *Device, values []T) (*Buffer[T], error) {
	return newBuffer[T](ctx, d, len(values), bytesOf(values))
}

// NewZeroBuffer makes a buffer of length zero values.
func NewZeroBuffer[T any](ctx context.Context, d *Device, length int) (*Buffer[T], error) {
	return newBuffer[T](ctx, d, length, nil)
}

func newBuffer[T any](ctx context.Context, d *Device, length int, data []byte) (*Buffer[T], error) {
	b := &Buffer[T]{length: length}
	err := b.open(ctx, d, reflect.TypeFor[T](), func(runtime job.Runtime, size int) (job.Memory, error) {
		if length < 0 || length >= job.MaxBytes/size {
			return nil, fmt.Errorf("a buffer cannot have %d elements of %d bytes: it must take less than 2 GiB", length, size)
		}
		b.size = length * size
		return runtime.NewBuffer(ctx, b.size, data)
	})
	if err != nil {
		return nil, err
	}
	return b, nil
}

// Len returns the number of elements.
func (b *Buffer[T]) Len() int { return b.length }

// Read returns a copy of the contents.
func (b *Buffer[T]) Read(ctx context.Context) ([]T, error) {
	values := make([]T, b.length)
	if err := b.ReadAt(ctx, values, 0); err != nil {
		return nil, err
	}
	return values, nil
}

// ReadAt fills a slice with the elements from that index on.
func (b *Buffer[T]) ReadAt(ctx context.Context, into []T, index int) error {
	return b.transfer(ctx, job.Memory.Read, into, index)
}

// WriteAt replaces the elements from that index on.
func (b *Buffer[T]) WriteAt(ctx context.Context, values []T, index int) error {
	return b.transfer(ctx, job.Memory.Write, values, index)
}

func (b *Buffer[T]) transfer(ctx context.Context, move direction, values []T, index int) error {
	if index < 0 || index > b.length-len(values) {
		return fmt.Errorf("%d elements from index %d do not lie within a buffer of %d", len(values), index, b.length)
	}
	return b.move(ctx, move, index*int(reflect.TypeFor[T]().Size()), bytesOf(values))
}

// Close frees the buffer, once any work that uses it has ended. Closing the device does so too.
func (b *Buffer[T]) Close() error { return b.stored().close() }

func (b *Buffer[T]) stored() *storage {
	if b == nil {
		return new(storage)
	}
	return &b.storage
}

func bytesOf[T any](values []T) []byte { return marshal.MemoryOf(reflect.ValueOf(values)) }
