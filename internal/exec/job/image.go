package job

import (
	"math"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// Declared describes the images at a binding, unless it has only samplers. They are depth
// images if the shader compares with them or says that it might.
func (b *Binding) Declared() (declared analysis.ImageType, found bool) {
	for _, v := range b.Views {
		if v.Type.Kind == analysis.Image || v.Type.Kind == analysis.SampledImage {
			declared = v.Type.Image
			declared.Depth = declared.Depth || v.Compared
			return declared, true
		}
	}
	return declared, false
}

// Sampler says how to filter an image. Its numbers are Vulkan's.
type Sampler struct {
	Linear, LinearMipmaps bool
	Wrap                  [3]Wrap
	Compare               uint8 // bit 0 passes a smaller reference, bit 1 an equal one, bit 2 a greater one
}

// Wrap says what lies beyond an image's edge.
type Wrap uint8

// The ways to wrap. The border is transparent black.
const (
	Repeat Wrap = iota
	Mirror
	Clamp
	Border
)

// Image is an image, a sampler, or both.
type Image struct {
	Name    string
	Sampler Sampler

	Dim                     grammar.Dim
	Format                  Format
	Size                    [3]int
	Layers, Levels, Samples int // a cube has six layers
	// Data has the levels one after another; in each, samples vary fastest, then x, y, z and the layer.
	Data     []byte
	Resident Memory `json:"-"` // if not nil, it stands for Data
	Deep     bool   // its texels came from a picture of 16 bits
}

// FlipY turns every level and layer upside down.
func (m *Image) FlipY() {
	for level := range m.Levels {
		size, first := m.Level(level)
		row := size[0] * m.Samples * m.Format.Bytes()
		spare := make([]byte, row)
		for slice := range size[2] * m.Layers {
			rows := m.Data[first*m.Format.Bytes()+slice*size[1]*row:]
			for y := range size[1] / 2 {
				top, bottom := rows[y*row:][:row], rows[(size[1]-1-y)*row:][:row]
				copy(spare, top)
				copy(top, bottom)
				copy(bottom, spare)
			}
		}
	}
}

// Level returns the size of a mipmap level and the index of its first texel.
func (m *Image) Level(level int) (size [3]int, first int) {
	size = m.Size
	for range level {
		first += size[0] * size[1] * size[2] * m.Layers * m.Samples
		size = [3]int{max(size[0]/2, 1), max(size[1]/2, 1), max(size[2]/2, 1)}
	}
	return size, first
}

// Texels returns the number of texels in the first levels.
func (m *Image) Texels(levels int) int {
	_, count := m.Level(levels)
	return count
}

// Coordinates returns the x and y of the texel with that index within its level, and its z or layer.
func (m *Image) Coordinates(index int) [3]int {
	level := 0
	for m.Texels(level+1) <= index {
		level++
	}
	size, first := m.Level(level)
	i := (index - first) / m.Samples
	return [3]int{i % size[0], i / size[0] % size[1], i / size[0] / size[1]}
}

// Shrink fills every level after the first with the averages of the one before.
// An image of integers takes the first texel of each block instead.
func (m *Image) Shrink() {
	for level := 1; level < m.Levels; level++ {
		from, source := m.Level(level - 1)
		to, first := m.Level(level)
		for i := range to[0] * to[1] * to[2] * m.Layers {
			x, y, z, layer := i%to[0], i/to[0]%to[1], i/to[0]/to[1]%to[2], i/to[0]/to[1]/to[2]
			var block [8]Texel
			for corner := range block {
				x, y, z := min(2*x+corner&1, from[0]-1), min(2*y+corner>>1&1, from[1]-1), min(2*z+corner>>2, from[2]-1)
				block[corner] = m.Get(source + x + from[0]*(y+from[1]*(z+from[2]*layer)))
			}
			if m.Format.Component().IsFloat() {
				block[0] = average(&block)
			}
			m.Set(first+i, block[0])
		}
	}
}

func average(block *[8]Texel) (mean Texel) {
	for c := range mean {
		var sum float64
		for _, texel := range block {
			sum += eval.Float32.ToFloat(texel[c])
		}
		mean[c] = eval.Float32.FromFloat(sum / float64(len(block)))
	}
	return mean
}

// Get reads the texel with that index.
func (m *Image) Get(index int) Texel {
	switch { // the commonest formats first
	case m.Format == RGBA8:
		bytes := m.Data[index*4:][:4]
		return Texel{fromByte(bytes[0]), fromByte(bytes[1]), fromByte(bytes[2]), fromByte(bytes[3])}
	case formats[m.Format].bits[3] == 32:
		data := m.Data[index*16:][:16]
		return Texel{Get(data, 4), Get(data[4:], 4), Get(data[8:], 4), Get(data[12:], 4)}
	}
	return m.Format.decode(m.Data[index*m.Format.Bytes():])
}

// fromByte multiplies in 64 bits, which rounds to the same Float32 as dividing.
func fromByte(b byte) uint64 {
	return uint64(math.Float32bits(float32(float64(b) * (1.0 / math.MaxUint8))))
}

// Set writes the texel with that index.
func (m *Image) Set(index int, texel Texel) { m.Format.encode(m.Data[index*m.Format.Bytes():], texel) }
