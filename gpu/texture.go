package gpu

// Sampling says how a texture is sampled natively. On a device the host's sampler decides.
// The zero Sampling filters linearly and repeats, as the zero Sampler of package run does.
type Sampling struct {
	Nearest bool // take the nearest texel and level, instead of blending neighbours
	Clamp   bool // extend the edges, instead of repeating the texture
}

// texture is the native form of every kind of sampler.
type texture struct {
	Sampling
	images []*texels[Vec4] // levels, layers or faces
}

func newTexture(sampling Sampling, images ...Image2D) *texture {
	t := &texture{Sampling: sampling}
	for _, image := range images {
		t.images = append(t.images, image.texels)
	}
	return t
}

// filter blends what read makes of the texels around a normalized position in one of the images.
func (t *texture) filter(image int, position Vec3, read func(Vec4) Vec4) (sum Vec4) {
	texels := t.images[image]
	at := func(p IVec3) Vec4 {
		if t.Clamp {
			return read(*texels.at(Clamp(p, IVec3{}, texels.size.Sub(IVec3{1, 1, 1}))))
		}
		return read(*texels.at(Mod(p.Float(), texels.size.Float()).Int()))
	}
	position = position.Mul(texels.size.Float())
	if t.Nearest {
		return at(Floor(position).Int())
	}
	position = position.Sub(Splat[Vec3](0.5))
	for corner := range int32(8) {
		step := IVec3{corner & 1, corner >> 1 & 1, corner >> 2}
		weight := Abs(Splat[Vec3](1).Sub(step.Float()).Sub(Fract(position)))
		sum = sum.Add(at(Floor(position).Int().Add(step)).Scale(weight.X * weight.Y * weight.Z))
	}
	return sum
}

func (t *texture) sample(image int, position Vec3) Vec4 {
	return t.filter(image, position, func(texel Vec4) Vec4 { return texel })
}

// Sampler2D is a two-dimensional texture with its sampler.
//
//gpu:type sampler2D
type Sampler2D struct{ texture *texture }

// NewSampler2D returns a texture for native use, made of mipmap levels from the largest down.
func NewSampler2D(sampling Sampling, levels ...Image2D) Sampler2D {
	return Sampler2D{newTexture(sampling, levels...)}
}

// Sample returns the colour at a position from 0 to 1. A fragment shader picks the mipmap level
// from derivatives; other stages, and native code, use the first.
//
//gpu:intrinsic sample
func (s Sampler2D) Sample(uv Vec2) Vec4 { return s.SampleLevel(uv, 0) }

// SampleLevel is Sample at the given mipmap level.
//
//gpu:intrinsic sample level
func (s Sampler2D) SampleLevel(uv Vec2, level float32) Vec4 {
	t, position := s.texture, uv.Extend(0.5)
	level = Clamp(level, 0, float32(len(t.images)-1))
	if t.Nearest {
		return t.sample(int(Ceil(level-0.5)), position)
	}
	return Mix(t.sample(int(level), position), t.sample(int(Ceil(level)), position), Fract(level))
}

// SampleGrad is Sample at the level that suits the given derivatives of uv.
//
//gpu:intrinsic sample gradients
func (s Sampler2D) SampleGrad(uv, dx, dy Vec2) Vec4 {
	size := s.Size(0).Float()
	return s.SampleLevel(uv, Log2(max(Length(dx.Mul(size)), Length(dy.Mul(size)))))
}

// Fetch returns one texel of a level, unfiltered.
//
//gpu:intrinsic fetch
func (s Sampler2D) Fetch(p IVec2, level int32) Vec4 { return *s.texture.images[level].at(p.Extend(0)) }

// Size returns the width and height of a level.
//
//gpu:intrinsic size
func (s Sampler2D) Size(level int32) IVec2 { return s.texture.images[level].size.XY() }

// Sampler2DArray is an array of two-dimensional textures of one size, with their sampler.
//
//gpu:type sampler2DArray
type Sampler2DArray struct{ texture *texture }

// NewSampler2DArray returns a texture for native use, with one mipmap level.
func NewSampler2DArray(sampling Sampling, layers ...Image2D) Sampler2DArray {
	return Sampler2DArray{newTexture(sampling, layers...)}
}

// Sample returns the colour at p.XY() in the layer nearest to p.Z.
//
//gpu:intrinsic sample
func (s Sampler2DArray) Sample(p Vec3) Vec4 {
	layer := Clamp(Round(p.Z), 0, float32(len(s.texture.images)-1))
	return s.texture.sample(int(layer), p.XY().Extend(0.5))
}

// SampleLevel is Sample at the given mipmap level.
//
//gpu:intrinsic sample level
func (s Sampler2DArray) SampleLevel(p Vec3, level float32) Vec4 { return s.Sample(p) }

// Sampler3D is a three-dimensional texture with its sampler.
//
//gpu:type sampler3D
type Sampler3D struct{ texture *texture }

// NewSampler3D returns a texture for native use, with one mipmap level.
func NewSampler3D(sampling Sampling, image Image3D) Sampler3D {
	return Sampler3D{newTexture(sampling, Image2D(image))}
}

// Sample returns the colour at a position from 0 to 1.
//
//gpu:intrinsic sample
func (s Sampler3D) Sample(p Vec3) Vec4 { return s.texture.sample(0, p) }

// SampleLevel is Sample at the given mipmap level.
//
//gpu:intrinsic sample level
func (s Sampler3D) SampleLevel(p Vec3, level float32) Vec4 { return s.Sample(p) }

// SamplerCube is a cube map with its sampler.
//
//gpu:type samplerCube
type SamplerCube struct{ texture *texture }

// NewSamplerCube returns a cube map for native use, with one mipmap level. The faces are
// +X, -X, +Y, -Y, +Z and -Z. Native filtering does not cross from one to another.
func NewSamplerCube(sampling Sampling, faces [6]Image2D) SamplerCube {
	sampling.Clamp = true
	return SamplerCube{newTexture(sampling, faces[:]...)}
}

// Sample returns the colour seen from the cube's centre in that direction.
//
//gpu:intrinsic sample
func (s SamplerCube) Sample(direction Vec3) Vec4 {
	d, size := direction, Abs(direction)
	face, major, uv := 0, d.X, Vec2{-d.Z * Sign(d.X), -d.Y}
	if size.Z >= size.X && size.Z >= size.Y {
		face, major, uv = 4, d.Z, Vec2{d.X * Sign(d.Z), -d.Y}
	} else if size.Y >= size.X {
		face, major, uv = 2, d.Y, Vec2{d.X, d.Z * Sign(d.Y)}
	}
	if major < 0 {
		face++
	}
	return s.texture.sample(face, uv.Scale(0.5/Abs(major)).Add(Vec2{0.5, 0.5}).Extend(0.5))
}

// SampleLevel is Sample at the given mipmap level.
//
//gpu:intrinsic sample level
func (s SamplerCube) SampleLevel(direction Vec3, level float32) Vec4 { return s.Sample(direction) }

// Sampler2DShadow is a depth texture with a comparing sampler.
//
//gpu:type sampler2DShadow
type Sampler2DShadow struct{ texture *texture }

// NewSampler2DShadow returns a texture for native use, whose depths are the image's X.
// A comparison passes where the reference is at most the texel.
func NewSampler2DShadow(sampling Sampling, depths Image2D) Sampler2DShadow {
	return Sampler2DShadow{newTexture(sampling, depths)}
}

// Compare returns how much of the texture around p.XY() passes the comparison with p.Z, from 0 to 1.
//
//gpu:intrinsic compare
func (s Sampler2DShadow) Compare(p Vec3) float32 {
	return s.texture.filter(0, p.XY().Extend(0.5), func(texel Vec4) Vec4 { return Vec4{X: Step(p.Z, texel.X)} }).X
}
