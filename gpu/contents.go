package gpu

import "slices"

// Contents is what an image or a texture holds natively, for a host to give to a device.
// Its slices share the image's memory, and go row by row, then slice by slice.
type Contents struct {
	Size      IVec3    // of the first image
	Floats    [][]Vec4 // the texels of each layer or face, or of each level if Mipmapped is set
	Uints     []UVec4  // the texels of an image of integers
	Mipmapped bool
	Sampling  Sampling
}

// ContentsOf returns those of an image, a texture or a sampler of this package, and reports whether it is one.
func ContentsOf(resource any) (Contents, bool) {
	switch r := resource.(type) {
	case Image2D:
		return newTexture(Sampling{}, r).contents(false), true
	case Image3D:
		return ContentsOf(Image2D(r))
	case UImage2D:
		if r.texels == nil {
			return Contents{}, true
		}
		return Contents{Size: r.texels.size, Uints: r.texels.data}, true
	case Sampler2D:
		return r.texture.contents(true), true
	case Sampler2DArray:
		return r.texture.contents(false), true
	case Sampler2DShadow:
		return r.texture.contents(false), true
	case Sampler3D:
		return r.texture.contents(false), true
	case SamplerCube:
		return r.texture.contents(false), true
	case Texture2D:
		return r.texture.contents(true), true
	case Texture2DArray:
		return r.texture.contents(false), true
	case Texture2DShadow:
		return r.texture.contents(false), true
	case Texture3D:
		return r.texture.contents(false), true
	case TextureCube:
		return r.texture.contents(false), true
	case Sampler:
		return Contents{Sampling: r.sampling}, true
	}
	return Contents{}, false
}

func (t *texture) contents(mipmapped bool) Contents {
	if t == nil || len(t.images) == 0 || slices.Contains(t.images, nil) {
		return Contents{}
	}
	c := Contents{Size: t.images[0].size, Mipmapped: mipmapped, Sampling: t.Sampling}
	for _, image := range t.images {
		c.Floats = append(c.Floats, image.data)
	}
	return c
}
