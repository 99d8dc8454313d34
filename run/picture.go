package run

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// isDeep reports whether a picture has more than 8 bits in a channel.
func isDeep(picture image.Image) bool {
	model := picture.ColorModel()
	return model == color.RGBA64Model || model == color.NRGBA64Model || model == color.Gray16Model || model == color.Alpha16Model
}

// paint copies pictures without converting their colour space. Integers get the numbers that a picture stores.
func paint(to *job.Image, pictures []image.Image) (count int, err error) {
	if layers := to.Layers * to.Size[2]; len(pictures) != layers {
		return 0, fmt.Errorf("it needs %d pictures, but has %d", layers, len(pictures))
	}
	for _, picture := range pictures {
		bounds, deep := picture.Bounds(), isDeep(picture)
		if bounds.Dx() != to.Size[0] || bounds.Dy() != to.Size[1] {
			return 0, fmt.Errorf("it is %dx%d, but has a picture of %dx%d", to.Size[0], to.Size[1], bounds.Dx(), bounds.Dy())
		}
		to.Deep = to.Deep || deep
		for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
			for x := bounds.Min.X; x < bounds.Max.X; x++ {
				texel, err := texelOf(picture.At(x, y), deep, to.Format)
				if err != nil {
					return 0, fmt.Errorf("the picture's pixel (%d, %d): %w", x, y, err)
				}
				for range to.Samples {
					to.Set(count, texel)
					count++
				}
			}
		}
	}
	return count, nil
}

func texelOf(c color.Color, deep bool, format job.Format) (texel job.Texel, err error) {
	full := float64(math.MaxUint8)
	if deep {
		wide := color.NRGBA64Model.Convert(c).(color.NRGBA64)
		texel, full = job.Texel{uint64(wide.R), uint64(wide.G), uint64(wide.B), uint64(wide.A)}, math.MaxUint16
	} else {
		narrow := color.NRGBAModel.Convert(c).(color.NRGBA)
		texel = job.Texel{uint64(narrow.R), uint64(narrow.G), uint64(narrow.B), uint64(narrow.A)}
	}
	if format.Component().IsFloat() {
		for i, channel := range texel {
			texel[i] = eval.Float32.FromFloat(float64(channel) / full)
		}
		return texel, nil
	}
	if texel[3] == uint64(full) { // opaque, which is all that a picture without alpha can be
		texel[3] = min(texel[3], format.Greatest(3))
	}
	for i, channel := range texel[:format.Channels()] {
		if channel > format.Greatest(i) {
			return texel, fmt.Errorf("%d does not fit in the format %v", channel, format)
		}
	}
	return texel, nil
}

// pixels is an image or a fragment shader's output, as numbers.
type pixels struct {
	place
	name      string
	bounds    image.Rectangle
	component eval.Scalar
}

func (r *Result) pixels(name string) (*pixels, error) {
	if name == "" {
		if name = r.firstPicture(); name == "" {
			return nil, errors.New("the shader writes no picture: it has no fragment output and no storage image")
		}
	}
	p, err := r.find(name)
	if err != nil {
		return nil, err
	}
	if p.image == nil && !p.pixel || p.Type.Elem.Kind > analysis.Vector || p.Type.Elem.Slots > 4 {
		return nil, fmt.Errorf("%s is not a picture: that takes an image, or a fragment output of one to four numbers", name)
	}
	width := r.job.Width
	if p.image != nil {
		width = p.image.Size[0] * p.image.Samples
	}
	return newPixels(p, name, width), nil
}

func newPixels(p place, name string, width int) *pixels {
	return &pixels{p, name, image.Rect(0, 0, width, p.Type.Len/width), p.Type.Elem.Component()}
}

func (p *pixels) bits(pixel, channel int) uint64 {
	size := analysis.Bytes(p.component)
	return job.Get(p.Data[pixel*p.Type.Stride+channel*size:], size)
}

// color returns a pixel's channels from zero to full. Floats are scaled, and integers are not.
func (p *pixels) color(pixel int, full uint16) [4]uint16 {
	c, channels := [4]uint16{3: full}, p.Type.Elem.Slots
	for i := range channels {
		switch bits, s := p.bits(pixel, i), p.component; {
		case s.ToFloat(bits) > 0:
			c[i] = uint16(math.RoundToEven(min(s.ToFloat(bits), 1) * float64(full)))
		case s.IsFloat() || s.IsSigned() && s.Signed(bits) < 0:
			c[i] = 0
		default:
			c[i] = uint16(min(bits, uint64(full)))
		}
	}
	if channels == 1 {
		c[1], c[2] = c[0], c[0]
	}
	return c
}

func (p *pixels) narrow() *image.NRGBA {
	picture := image.NewNRGBA(p.bounds)
	for i := range p.Type.Len {
		for c, value := range p.color(i, math.MaxUint8) {
			picture.Pix[4*i+c] = uint8(value)
		}
	}
	return picture
}

func (p *pixels) wide() *image.NRGBA64 {
	picture := image.NewNRGBA64(p.bounds)
	for i := range p.Type.Len {
		for c, value := range p.color(i, math.MaxUint16) {
			binary.BigEndian.PutUint16(picture.Pix[8*i+2*c:], value)
		}
	}
	return picture
}

// Picture returns an output of a fragment shader, or an image, with 8 bits for each channel
// and no change of colour space. A single channel becomes grey, and layers are stacked from
// the top down. An empty name stands for the first output, or else the first storage image.
func (r *Result) Picture(name string) (*image.NRGBA, error) {
	p, err := r.pixels(name)
	if err != nil {
		return nil, err
	}
	return p.narrow(), nil
}

// Image is Picture, but keeps the depth. It returns an [*image.NRGBA64] for an image whose format
// has 10 or 16 bits in a channel, for one that was bound from a picture of 16 bits, and for
// integers above 255. An integer that 16 bits cannot hold is an error.
func (r *Result) Image(name string) (image.Image, error) {
	p, err := r.pixels(name)
	if err != nil {
		return nil, err
	}
	deep := false
	if m := p.image; m != nil {
		bits := m.Format.ChannelBits()
		deep = bits > 8 && (bits <= 16 || m.Deep)
	}
	for i := 0; p.component.IsInt() && i < p.Type.Len; i++ {
		for c := range p.Type.Elem.Slots {
			bits := p.bits(i, c)
			if deep = deep || bits > math.MaxUint8; bits > math.MaxUint16 || p.component.IsSigned() && p.component.Signed(bits) < 0 {
				return nil, fmt.Errorf("%s holds %s, which a picture cannot", p.name, p.component.Format(bits))
			}
		}
	}
	if deep {
		return p.wide(), nil
	}
	return p.narrow(), nil
}

func (r *Result) firstPicture() (name string) {
	if r.job == nil {
		return ""
	}
	lowest := uint32(math.MaxUint32)
	for _, v := range r.job.Variables {
		if v.Used && v.Location.Set && v.Location.Value < lowest && v.Class == grammar.StorageClassOutput && r.job.Stage == grammar.ExecutionModelFragment {
			name, lowest = r.uniqueName(v), v.Location.Value
		}
	}
	for _, binding := range r.job.Bindings {
		if v := binding.Views[0]; name == "" && binding.Kind == analysis.DescriptorStorageImage && v.Used && v.Writable() {
			name = elementName(v, 0)
		}
	}
	return name
}
