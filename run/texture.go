package run

import (
	"context"
	"errors"
	"fmt"
	"image"
	"reflect"
	"strconv"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/exec/marshal"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// Texture is an image that lives on a device. Its contents move only through its methods.
// Bind it, in a [Dispatch] or a [Job], to a storage image or a texture of as many dimensions.
//
// T is one texel as the format stores it: float32 for "r32f", [4]uint8 or [image/color.NRGBA] for "rgba8".
type Texture[T any] struct{ storage }

// TextureOptions describes a [Texture].
type TextureOptions struct {
	// Width, Height and Depth are in texels. Leave Depth zero for a 2D image, and Height too for a 1D one.
	Width, Height, Depth int
	// Layers counts those of an array, with six for each cube. Zero stands for one.
	Layers int
	// Levels limits the number of mipmap levels. Zero stands for one. A storage image sees the first.
	Levels int
	// Format is named as in [Image]. If it is empty it follows from T, whose bytes are normalized
	// ("rgba8"), and whose wider numbers are what they are ("rg32f", "r16ui").
	Format string
	// Sampler applies if the shader declares a combined image and sampler.
	Sampler Sampler
}

// NewTexture makes a texture of zeros.
func NewTexture[T any](ctx context.Context, d *Device, options TextureOptions) (*Texture[T], error) {
	t := new(Texture[T])
	err := t.open(ctx, d, reflect.TypeFor[T](), func(runtime job.Runtime, _ int) (_ job.Memory, err error) {
		if t.image, err = options.describe(reflect.TypeFor[T]()); err != nil {
			return nil, err
		}
		return runtime.NewImage(ctx, t.blank())
	})
	if err != nil {
		return nil, err
	}
	return t, nil
}

func (o TextureOptions) describe(texel reflect.Type) (m *job.Image, err error) {
	m = &job.Image{Name: "the texture", Dim: grammar.Dim2D, Size: [3]int{o.Width, max(o.Height, 1), max(o.Depth, 1)}, Layers: max(o.Layers, 1), Samples: 1}
	switch {
	case o.Width < 1 || min(o.Height, o.Depth, o.Layers, o.Levels) < 0:
		return nil, errors.New("a texture needs a width, and none of its sizes can be negative")
	case o.Depth > 0 && o.Layers > 1:
		return nil, errors.New("a 3D texture cannot have layers")
	case o.Depth > 0:
		m.Dim = grammar.Dim3D
	case o.Height == 0:
		m.Dim = grammar.Dim1D
	}
	if m.Sampler, err = o.Sampler.prepare(); err != nil {
		return nil, err
	}
	if m.Format, err = formatFor(texel, o.Format); err != nil {
		return nil, err
	}
	return m, setLevels(m, o.Levels)
}

// formatFor returns the named format if the Go type can be its texel, or else the one that the type implies.
func formatFor(texel reflect.Type, name string) (job.Format, error) {
	number := texel
	for number.Kind() == reflect.Array || number.Kind() == reflect.Struct {
		if number.Kind() == reflect.Array {
			number = number.Elem()
		} else {
			number = number.Field(0).Type
		}
	}
	scalar, channels := marshal.ScalarOf(number), int(texel.Size()/number.Size())
	if name == "" && channels <= 4 {
		suffix := "ui"
		switch {
		case scalar.IsFloat():
			suffix = "f"
		case scalar.IsSigned():
			suffix = "i"
		case scalar == eval.Uint8:
			suffix = ""
		}
		if format, found := job.FormatNamed("rgba"[:channels] + strconv.Itoa(scalar.Bits()) + suffix); found {
			return format, nil
		}
	}
	if name == "" {
		return 0, fmt.Errorf("no format has texels like %v; they have one, two or four numbers, or set Format", texel)
	}
	format, err := formatNamed(name)
	if err != nil {
		return 0, err
	}
	holdsFloats := format.Component().IsFloat() && format.ChannelBits() == 32
	if int(texel.Size()) != format.Bytes() || scalar != eval.Uint8 && scalar.IsFloat() != holdsFloats || scalar == eval.Float64 {
		return 0, fmt.Errorf("a %v is not a texel of the format %v, which has %d channels in %d bytes", texel, format, format.Channels(), format.Bytes())
	}
	return format, nil
}

func (s *storage) blank() *job.Image {
	m := *s.image
	m.Data = make([]byte, m.Texels(m.Levels)*m.Format.Bytes())
	return &m
}

// Read returns the texels of the first level: row by row from the top, then slice by slice or layer by layer.
func (t *Texture[T]) Read(ctx context.Context) ([]T, error) {
	if _, err := t.on(t.backend); err != nil {
		return nil, err
	}
	texels := make([]T, t.image.Texels(1))
	if err := t.move(ctx, job.Memory.Read, 0, bytesOf(texels)); err != nil {
		return nil, err
	}
	return texels, nil
}

// Picture returns the first level as [Result.Picture] would.
func (t *Texture[T]) Picture(ctx context.Context) (*image.NRGBA, error) {
	texels, err := t.Read(ctx)
	if err != nil {
		return nil, err
	}
	m := *t.image
	m.Data = bytesOf(texels)
	return newPixels(imagePlace(&m), m.Name, m.Size[0]).narrow(), nil
}

// Write replaces the texels. They are those of every level, one after another, or of the first
// alone; then each further level is the average of the one before.
func (t *Texture[T]) Write(ctx context.Context, texels []T) error {
	if _, err := t.on(t.backend); err != nil {
		return err
	}
	switch data := bytesOf(texels); len(texels) {
	case t.image.Texels(t.image.Levels):
		return t.move(ctx, job.Memory.Write, 0, data)
	case t.image.Texels(1):
		m := t.blank()
		copy(m.Data, data)
		m.Shrink()
		return t.move(ctx, job.Memory.Write, 0, m.Data)
	}
	return fmt.Errorf("the texture has %d texels, but was given %d", t.image.Texels(1), len(texels))
}

// Close frees the texture, once any work that uses it has ended. Closing the device does so too.
func (t *Texture[T]) Close() error { return t.stored().close() }

func (t *Texture[T]) stored() *storage {
	if t == nil {
		return new(storage)
	}
	return &t.storage
}
