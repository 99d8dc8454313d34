package run

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math/bits"
	"slices"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/exec/marshal"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/eval"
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
}

// Sampler says how a texture is read. The zero Sampler filters linearly and repeats.
type Sampler struct {
	Filter    Filter `json:"filter"`    // within a level; integers are never filtered
	MipFilter Filter `json:"mipFilter"` // between levels
	WrapU     Wrap   `json:"wrapU"`
	WrapV     Wrap   `json:"wrapV"`
	WrapW     Wrap   `json:"wrapW"`
	// Compare is how a shadow lookup relates its reference to the texel: "<", "<=", "==",
	// "!=", ">=" or ">". If it is empty, it is "<=".
	Compare string `json:"compare"`
}

// Filter says how texels are combined. If it is empty, it is Linear.
type Filter string

// The filters.
const (
	Linear  Filter = "linear"
	Nearest Filter = "nearest"
)

// Wrap says what lies beyond a texture's edge. If it is empty, it is Repeat.
type Wrap string

// The ways to wrap.
const (
	Repeat Wrap = "repeat"
	Mirror Wrap = "mirror"
	Clamp  Wrap = "clamp"  // the texel at the edge
	Border Wrap = "border" // transparent black
)

func (s Sampler) prepare() (prepared job.Sampler, err error) {
	pick := func(what, name string, names ...string) int {
		i := slices.Index(names, cmp.Or(name, names[0]))
		if i < 0 {
			err = marshal.Unknown(what, name, slices.Values(names))
		}
		return i
	}
	prepared.Linear = pick("filter", string(s.Filter), string(Linear), string(Nearest)) == 0
	prepared.LinearMipmaps = pick("filter", string(s.MipFilter), string(Linear), string(Nearest)) == 0
	for axis, wrap := range [...]Wrap{s.WrapU, s.WrapV, s.WrapW} {
		prepared.Wrap[axis] = job.Wrap(pick("wrap", string(wrap), string(Repeat), string(Mirror), string(Clamp), string(Border)))
	}
	prepared.Compare = uint8(1 + pick("comparison", cmp.Or(s.Compare, "<="), "<", "==", "<=", ">", "!=", ">="))
	return prepared, err
}

func bindImages(j *job.Job, binding *job.Binding, elements [][]assignment) error {
	j.Bound[binding.Index] = job.Range{First: len(j.Images), Count: len(elements)}
	for i, list := range elements {
		prepared := &job.Image{Name: elementName(binding.Views[0], i)}
		given, err := asImage(list[0].value, binding.Kind == analysis.DescriptorSampler)
		if err == nil {
			prepared.Sampler, err = given.Sampler.prepare()
		}
		if declared, found := binding.Declared(); found && err == nil {
			err = given.prepare(prepared, declared)
		}
		if err != nil {
			return marshal.Within(prepared.Name, err)
		}
		j.Images = append(j.Images, prepared)
	}
	return nil
}

// asImage accepts each form of an image. A sampler alone becomes the Sampler of one.
func asImage(value any, onlySampler bool) (m Image, err error) {
	if object, ok := value.(map[string]any); ok {
		if value, err = json.Marshal(object); err != nil {
			return m, err
		}
		value = json.RawMessage(value.([]byte))
	}
	text, isJSON := value.(json.RawMessage)
	if onlySampler {
		sampler, ok := value.(Sampler)
		if isJSON {
			err = marshal.Parse(text, &sampler)
		} else if !ok && value != nil {
			err = fmt.Errorf("expected a sampler, but got a %T", value)
		}
		return Image{Sampler: sampler}, err
	}
	switch value := value.(type) {
	case Image:
		return value, nil
	case *Image:
		return *cmp.Or(value, &m), nil
	case image.Image, []image.Image:
		return Image{Texels: value}, nil
	case json.RawMessage:
		err = marshal.Parse(text, &m)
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
	return nil
}

func (m Image) format(declared analysis.ImageType) (job.Format, error) {
	own, hasOwn := job.FormatOf(declared.Format)
	if pictures := m.pictures(); declared.Depth && !declared.Storage && declared.Component.IsFloat() {
		own = job.Depth
	} else if !hasOwn && len(pictures) > 0 && declared.Component.IsFloat() && !isDeep(pictures[0].ColorModel()) {
		own = job.RGBA8
	} else if !hasOwn {
		own = job.WidestFormat(declared.Component)
	}
	named, found := job.FormatNamed(cmp.Or(m.Format, own.String()))
	switch {
	case !found:
		return 0, fmt.Errorf("there is no format %q; they are named as in GLSL, such as rgba8 or r32f", m.Format)
	case named != own && (hasOwn || job.WidestFormat(named.Component()) != job.WidestFormat(declared.Component)):
		return 0, fmt.Errorf("the format %v does not suit the shader, which expects one like %v", named, own)
	}
	return named, nil
}

func isDeep(model color.Model) bool {
	return model == color.RGBA64Model || model == color.NRGBA64Model || model == color.Gray16Model
}

func (m Image) measure(to *job.Image, declared analysis.ImageType) error {
	pictures, perLayer := m.pictures(), 1
	if len(pictures) > 0 {
		size := pictures[0].Bounds().Size()
		m.Width, m.Height, m.Layers = cmp.Or(m.Width, size.X), cmp.Or(m.Height, size.Y), cmp.Or(m.Layers, len(pictures))
	}
	if declared.Dim == grammar.DimCube {
		perLayer = 6
	}
	to.Dim = declared.Dim
	to.Size, to.Layers, to.Samples = [3]int{cmp.Or(m.Width, 1), cmp.Or(m.Height, 1), 1}, cmp.Or(m.Layers, perLayer), cmp.Or(m.Samples, 1)
	if declared.Dim == grammar.Dim3D {
		to.Size[2], to.Layers = to.Layers, 1
	}
	to.Levels = min(max(m.Levels, 1), bits.Len(uint(slices.Max(to.Size[:]))))
	switch bytes := float64(to.Size[0]) * float64(to.Size[1]) * float64(to.Size[2]) * float64(to.Layers) * float64(to.Samples) * float64(to.Format.Bytes()); {
	case min(m.Width, m.Height, m.Layers, m.Levels, m.Samples) < 0:
		return errors.New("its size cannot be negative")
	case bytes > job.MaxBytes/2:
		return errors.New("it would take 1 GiB or more")
	case declared.Axes() == 1 && to.Size[1] != 1:
		return fmt.Errorf("it has one dimension, so its height cannot be %d", to.Size[1])
	case perLayer > 1 && to.Size[0] != to.Size[1]:
		return fmt.Errorf("the faces of a cube cannot be %dx%d: they are square", to.Size[0], to.Size[1])
	case declared.Arrayed && to.Layers%perLayer != 0:
		return fmt.Errorf("it needs a multiple of %d layers, but has %d", perLayer, to.Layers)
	case !declared.Arrayed && to.Layers != perLayer:
		return fmt.Errorf("it needs exactly %d layers, but has %d", perLayer, to.Layers)
	case to.Samples > 1 && !declared.Multisampled:
		return errors.New("the shader does not declare it as multisampled")
	case declared.Storage || declared.Multisampled || declared.Dim >= grammar.DimRect:
		to.Levels = 1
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
	if pictures := m.pictures(); pictures != nil {
		return paint(to, pictures)
	}
	var numbers job.Buffer
	component, channels := to.Format.Component(), to.Format.Channels()
	count, err = marshal.Encode(nil, &numbers, 0, texelType(to.Format).ArrayOf(0), m.Texels)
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

// paint copies pictures without converting their colour space. Integers get 8 bits.
func paint(to *job.Image, pictures []image.Image) (count int, err error) {
	if layers := to.Layers * to.Size[2]; len(pictures) != layers {
		return 0, fmt.Errorf("it needs %d pictures, but has %d", layers, len(pictures))
	}
	for _, picture := range pictures {
		bounds := picture.Bounds()
		if bounds.Dx() != to.Size[0] || bounds.Dy() != to.Size[1] {
			return 0, fmt.Errorf("it is %dx%d, but has a picture of %dx%d", to.Size[0], to.Size[1], bounds.Dx(), bounds.Dy())
		}
		for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
			for x := bounds.Min.X; x < bounds.Max.X; x++ {
				texel := texelOf(picture.At(x, y), to.Format.Component().IsFloat())
				for range to.Samples {
					to.Set(count, texel)
					count++
				}
			}
		}
	}
	return count, nil
}

func texelOf(c color.Color, float bool) (texel job.Texel) {
	var plain color.NRGBA64
	if narrow, ok := c.(color.NRGBA); ok { // the general conversion would multiply by alpha and lose bits
		plain = color.NRGBA64{R: uint16(narrow.R) * 0x101, G: uint16(narrow.G) * 0x101, B: uint16(narrow.B) * 0x101, A: uint16(narrow.A) * 0x101}
	} else {
		plain = color.NRGBA64Model.Convert(c).(color.NRGBA64)
	}
	for i, channel := range [...]uint16{plain.R, plain.G, plain.B, plain.A} {
		if texel[i] = uint64(channel >> 8); float {
			texel[i] = eval.Float32.FromFloat(float64(channel) / 0xffff)
		}
	}
	return texel
}
