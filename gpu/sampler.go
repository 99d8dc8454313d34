package gpu

// Sampler says how textures are filtered, and is bound apart from them. A texture's method With joins the two:
//
//	colour := io.Albedo.With(io.Linear).Sample(uv)
//
//gpu:type sampler
type Sampler struct{ sampling Sampling }

// NewSampler returns a sampler for native use.
func NewSampler(sampling Sampling) Sampler { return Sampler{sampling} }

func (t *texture) with(s Sampler) *texture { return &texture{s.sampling, t.images} }

// Texture2D is a two-dimensional texture, without a sampler.
//
//gpu:type texture2D
type Texture2D struct{ texture *texture }

// NewTexture2D returns a texture for native use, made of mipmap levels from the largest down.
func NewTexture2D(levels ...Image2D) Texture2D { return Texture2D{newTexture(Sampling{}, levels...)} }

// With returns the texture as the sampler reads it.
//
//gpu:intrinsic combine
func (t Texture2D) With(s Sampler) Sampler2D { return Sampler2D{t.texture.with(s)} }

// Fetch returns one texel of a level, unfiltered.
//
//gpu:intrinsic fetch
func (t Texture2D) Fetch(p IVec2, level int32) Vec4 { return Sampler2D(t).Fetch(p, level) }

// Size returns the width and height of a level.
//
//gpu:intrinsic size
func (t Texture2D) Size(level int32) IVec2 { return Sampler2D(t).Size(level) }

// Texture2DArray is an array of two-dimensional textures of one size, without a sampler.
//
//gpu:type texture2DArray
type Texture2DArray struct{ texture *texture }

// NewTexture2DArray returns a texture for native use, with one mipmap level.
func NewTexture2DArray(layers ...Image2D) Texture2DArray {
	return Texture2DArray{newTexture(Sampling{}, layers...)}
}

// With returns the texture as the sampler reads it.
//
//gpu:intrinsic combine
func (t Texture2DArray) With(s Sampler) Sampler2DArray { return Sampler2DArray{t.texture.with(s)} }

// Texture3D is a three-dimensional texture, without a sampler.
//
//gpu:type texture3D
type Texture3D struct{ texture *texture }

// NewTexture3D returns a texture for native use, with one mipmap level.
func NewTexture3D(image Image3D) Texture3D { return Texture3D{newTexture(Sampling{}, Image2D(image))} }

// With returns the texture as the sampler reads it.
//
//gpu:intrinsic combine
func (t Texture3D) With(s Sampler) Sampler3D { return Sampler3D{t.texture.with(s)} }

// TextureCube is a cube map, without a sampler.
//
//gpu:type textureCube
type TextureCube struct{ texture *texture }

// NewTextureCube returns a texture for native use, with the faces of [NewSamplerCube].
func NewTextureCube(faces [6]Image2D) TextureCube {
	return TextureCube{newTexture(Sampling{}, faces[:]...)}
}

// With returns the texture as the sampler reads it.
//
//gpu:intrinsic combine
func (t TextureCube) With(s Sampler) SamplerCube {
	s.sampling.Clamp = true
	return SamplerCube{t.texture.with(s)}
}

// Texture2DShadow is a depth texture, without a sampler.
//
//gpu:type texture2DShadow
type Texture2DShadow struct{ texture *texture }

// NewTexture2DShadow returns a texture for native use, whose depths are the image's X.
func NewTexture2DShadow(depths Image2D) Texture2DShadow {
	return Texture2DShadow{newTexture(Sampling{}, depths)}
}

// With returns the texture as a comparing sampler reads it.
//
//gpu:intrinsic combine
func (t Texture2DShadow) With(s Sampler) Sampler2DShadow { return Sampler2DShadow{t.texture.with(s)} }
