package run

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math/bits"
	"slices"

	"github.com/goshade/goshade/gpu"
	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/exec/marshal"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// Image is a texture, a storage image or a texel buffer. Its kind is the one that the shader declares.
type Image struct {
	// Texels is nil for zeros, an [image.Image], a []image.Image with one for each layer, a
	// []byte in the image's format, or a list with a number for each channel of each texel.
	// Samples vary fastest, then x, then y from the top, then the layer.
	Texels any `json:"texels"`
	// Width and Height are in texels. Zero stands for the size of the picture in Texels, or for one.
	Width  int `json:"width"`
	Height int `json:"height"`
	// Layers counts the slices of a 3D image or the layers of an array. Each cube has six:
	// +X, -X, +Y, -Y, +Z and -Z. Zero stands for the number of pictures, or for the least possible.
	Layers int `json:"layers"`
	// Levels limits the number of mipmap levels. Zero stands for one. Texels may hold them
	// all, one after another; otherwise each is the average of the one before.
	Levels int `json:"levels"`
	// Samples counts those in each texel of a multisampled image. Zero stands for one.
	Samples int `json:"samples"`
	// Format is a format as GLSL names it, such as "rgba8" or "r32ui", or "d32f" for depth.
	// If it is empty, it is the shader's; else "d32f" for an image that is compared with,
	// "rgba8" for a picture of 8 bits, and otherwise four channels of 32 bits.
	Format string `json:"format"`
	// Sampler applies if the shader declares a combined image and sampler.
	Sampler Sampler `json:"sampler"`
	// FlipY turns the texels over, for a shader that counts rows from the bottom as OpenGL does.
	FlipY bool `json:"flipY"`
}

func (b *binder) bindImages(j *job.Job, binding *job.Binding, elements [][]assignment) error {
	j.Bound[binding.Index] = job.Range{First: len(j.Images), Count: len(elements)}
	for i, list := range elements {
		prepared := &job.Image{Name: elementName(binding.Views[0], i)}
		if err := b.bindImage(binding, prepared, list[0].value); err != nil {
			return marshal.Within(prepared.Name, err)
		}
		j.Images = append(j.Images, prepared)
	}
	return nil
}

func (b *binder) bindImage(binding *job.Binding, to *job.Image, value any) error {
	if held, ok := value.(resident); ok {
		return b.bindTexture(held.stored(), binding, to)
	}
	given, err := asImage(value, binding.Kind == analysis.DescriptorSampler)
	if err == nil {
		to.Sampler, err = given.Sampler.prepare()
	}
	if declared, found := binding.Declared(); found && err == nil {
		return given.prepare(to, declared)
	}
	return err
}

// asImage accepts each form of an image. A sampler alone becomes the Sampler of one.
func asImage(value any, onlySampler bool) (m Image, err error) {
	if object, ok := value.(map[string]any); ok {
		text, err := json.Marshal(object)
		if err != nil {
			return m, err
		}
		value = json.RawMessage(text)
	}
	if onlySampler {
		m.Sampler, err = asSampler(value)
		return m, err
	}
	if contents, native := gpu.ContentsOf(value); native {
		return fromNative(contents), nil
	}
	switch value := value.(type) {
	case Image:
		return value, nil
	case *Image:
		return *cmp.Or(value, &m), nil
	case image.Image, []image.Image:
		return Image{Texels: value}, nil
	case json.RawMessage:
		err = marshal.Parse(value, &m)
		return m, err
	}
	return m, fmt.Errorf("expected an image with its size, but got a %T", value)
}

func (m Image) pictures() []image.Image {
	if picture, ok := m.Texels.(image.Image); ok {
		return []image.Image{picture}
	}
	pictures, _ := m.Texels.([]image.Image)
	return pictures
}

func (m Image) prepare(to *job.Image, declared analysis.ImageType) (err error) {
	if slices.Contains(m.pictures(), nil) {
		return errors.New("one of its pictures is nil")
	}
	if to.Format, err = m.format(declared); err != nil {
		return err
	}
	if err := m.measure(to, declared); err != nil {
		return err
	}
	to.Data = make([]byte, to.Texels(to.Levels)*to.Format.Bytes())
	filled, err := m.fill(to)
	switch {
	case err != nil:
		return err
	case filled == to.Texels(1):
		to.Shrink()
	case filled != to.Texels(to.Levels):
		return fmt.Errorf("it has %d texels of format %v, but needs %d (%d bytes)", filled, to.Format, to.Texels(1), to.Texels(1)*to.Format.Bytes())
	}
	if m.FlipY {
		to.FlipY()
	}
	return nil
}

func (m Image) format(declared analysis.ImageType) (job.Format, error) {
	own, hasOwn := job.FormatOf(declared.Format)
	if pictures := m.pictures(); declared.Depth && !declared.Storage && declared.Component.IsFloat() {
		own = job.Depth
	} else if !hasOwn && len(pictures) > 0 && declared.Component.IsFloat() && !slices.ContainsFunc(pictures, isDeep) {
		own = job.RGBA8
	} else if !hasOwn {
		own = job.WidestFormat(declared.Component)
	}
	named, err := formatNamed(cmp.Or(m.Format, own.String()))
	if err == nil && named != own && (hasOwn || job.WidestFormat(named.Component()) != job.WidestFormat(declared.Component)) {
		err = fmt.Errorf("the format %v does not suit the shader, which expects one like %v", named, own)
	}
	return named, err
}

func formatNamed(name string) (job.Format, error) {
	format, found := job.FormatNamed(name)
	if !found {
		return 0, fmt.Errorf("there is no format %q; they are named as in GLSL, such as rgba8 or r32f", name)
	}
	return format, nil
}

// layersEach returns the layers in each element of an array of such images.
func layersEach(declared analysis.ImageType) int {
	if declared.Dim == grammar.DimCube {
		return 6
	}
	return 1
}

func (m Image) measure(to *job.Image, declared analysis.ImageType) error {
	if pictures := m.pictures(); len(pictures) > 0 {
		size := pictures[0].Bounds().Size()
		m.Width, m.Height, m.Layers = cmp.Or(m.Width, size.X), cmp.Or(m.Height, size.Y), cmp.Or(m.Layers, len(pictures))
	}
	if min(m.Width, m.Height, m.Layers, m.Levels, m.Samples) < 0 {
		return errors.New("its size cannot be negative")
	}
	to.Dim = declared.Dim
	to.Size, to.Layers, to.Samples = [3]int{cmp.Or(m.Width, 1), cmp.Or(m.Height, 1), 1}, cmp.Or(m.Layers, layersEach(declared)), cmp.Or(m.Samples, 1)
	if declared.Dim == grammar.Dim3D {
		to.Size[2], to.Layers = to.Layers, 1
	}
	if err := setLevels(to, m.Levels); err != nil {
		return err
	}
	return fitShape(to, declared)
}

// setLevels gives an image at most that many levels, unless it is too large.
func setLevels(m *job.Image, most int) error {
	if float64(m.Size[0])*float64(m.Size[1])*float64(m.Size[2])*float64(m.Layers)*float64(m.Samples)*float64(m.Format.Bytes()) > job.MaxBytes/2 {
		return errors.New("it would take 1 GiB or more")
	}
	m.Levels = min(max(most, 1), bits.Len(uint(slices.Max(m.Size[:]))))
	return nil
}

// fitShape checks an image's size against its declaration, and drops the levels that the shader cannot see.
func fitShape(m *job.Image, declared analysis.ImageType) error {
	switch each := layersEach(declared); {
	case declared.Axes() == 1 && m.Size[1] != 1:
		return fmt.Errorf("it has one dimension, so its height cannot be %d", m.Size[1])
	case each > 1 && m.Size[0] != m.Size[1]:
		return fmt.Errorf("the faces of a cube cannot be %dx%d: they are square", m.Size[0], m.Size[1])
	case declared.Arrayed && m.Layers%each != 0:
		return fmt.Errorf("it needs a multiple of %d layers, but has %d", each, m.Layers)
	case !declared.Arrayed && m.Layers != each:
		return fmt.Errorf("it needs exactly %d layers, but has %d", each, m.Layers)
	case m.Samples > 1 && !declared.Multisampled:
		return errors.New("the shader does not declare it as multisampled")
	case declared.Storage || declared.Multisampled || declared.Dim >= grammar.DimRect:
		m.Levels = 1
	}
	return nil
}

// fill sets the texels, and returns how many were given.
func (m Image) fill(to *job.Image) (count int, err error) {
	if data, raw := m.Texels.([]byte); raw && len(data)%to.Format.Bytes() != 0 {
		return 0, fmt.Errorf("%d bytes are not a whole number of %v texels", len(data), to.Format)
	} else if raw {
		copy(to.Data, data)
		return len(data) / to.Format.Bytes(), nil
	}
	if m.Texels == nil {
		return to.Texels(to.Levels), nil
	}
	if wide, ok := m.Texels.(wideTexels); ok {
		return wide.fill(to)
	}
	if pictures := m.pictures(); pictures != nil {
		return paint(to, pictures)
	}
	var numbers job.Buffer
	component, channels := to.Format.Component(), to.Format.Channels()
	count, err = new(marshal.Mapper).Encode(nil, &numbers, 0, texelType(to.Format).ArrayOf(0), m.Texels)
	for i := 0; err == nil && i < min(count, to.Texels(to.Levels)); i++ {
		var texel job.Texel
		for c := range channels {
			texel[c] = job.Get(numbers.Data[(i*channels+c)*analysis.Bytes(component):], analysis.Bytes(component))
		}
		to.Set(i, texel)
	}
	return count, marshal.Within(".texels", err)
}

// texelType is the type of the channels that a format stores, as a shader sees them.
func texelType(format job.Format) *analysis.Type {
	t := analysis.NumberType(format.Component())
	if format.Channels() > 1 {
		t = t.ArrayOf(format.Channels())
		t.Kind = analysis.Vector
	}
	return t
}
