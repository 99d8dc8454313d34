package run

import (
	"errors"
	"fmt"
	"math"
	"reflect"

	"github.com/goshade/goshade/gpu"
	"github.com/goshade/goshade/internal/exec/job"
)

// This file converts the images and textures of package gpu.

// flatten lists the elements of nested arrays, or the value itself if it is no array.
func flatten(v reflect.Value) (list []any) {
	if v.Kind() != reflect.Array {
		return []any{v.Interface()}
	}
	for i := range v.Len() {
		list = append(list, flatten(v.Index(i))...)
	}
	return list
}

func nativeImages(v reflect.Value) any {
	if v.Kind() == reflect.Array {
		return flatten(v)
	}
	return v.Interface()
}

func fromNative(c gpu.Contents) Image {
	m := Image{Width: int(c.Size.X), Height: int(c.Size.Y), Layers: int(c.Size.Z)}
	if c.Mipmapped {
		m.Levels = len(c.Floats)
	} else {
		m.Layers *= max(len(c.Floats), 1)
	}
	if c.Sampling.Nearest {
		m.Sampler.Filter, m.Sampler.MipFilter = Nearest, Nearest
	}
	if c.Sampling.Clamp {
		m.Sampler.WrapU, m.Sampler.WrapV, m.Sampler.WrapW = Clamp, Clamp, Clamp
	}
	texels := wideTexels{floats: len(c.Uints) == 0}
	bits := func(f float32) uint64 { return uint64(math.Float32bits(f)) }
	for _, image := range c.Floats {
		for _, v := range image {
			texels.list = append(texels.list, job.Texel{bits(v.X), bits(v.Y), bits(v.Z), bits(v.W)})
		}
	}
	for _, v := range c.Uints {
		texels.list = append(texels.list, job.Texel{uint64(v.X), uint64(v.Y), uint64(v.Z), uint64(v.W)})
	}
	m.Texels = texels
	return m
}

// wideTexels have four channels of 32 bits, of which an image keeps those that its format has.
type wideTexels struct {
	list   []job.Texel
	floats bool
}

func (w wideTexels) fill(to *job.Image) (count int, err error) {
	if len(w.list) == 0 {
		return 0, errors.New("it is empty; make it with one of the New functions of package gpu")
	} else if w.floats != to.Format.Component().IsFloat() {
		return 0, fmt.Errorf("its texels do not suit the shader, which expects a format like %v", to.Format)
	}
	for i, texel := range w.list[:min(len(w.list), to.Texels(to.Levels))] {
		to.Set(i, texel)
	}
	return len(w.list), nil
}

// storeNative copies a storage image's texels to the image of package gpu that it was made from.
func storeNative(native any, m *job.Image) {
	c, _ := gpu.ContentsOf(native)
	float := func(bits uint64) float32 { return math.Float32frombits(uint32(bits)) }
	for _, image := range c.Floats {
		for i := range image {
			t := m.Get(i)
			image[i] = gpu.Vec4{X: float(t[0]), Y: float(t[1]), Z: float(t[2]), W: float(t[3])}
		}
	}
	for i := range c.Uints {
		t := m.Get(i)
		c.Uints[i] = gpu.UVec4{X: uint32(t[0]), Y: uint32(t[1]), Z: uint32(t[2]), W: uint32(t[3])}
	}
}
