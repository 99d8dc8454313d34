package gpu

import "fmt"

// texels is the native storage of an image. Copies of an image share it, as slices do.
type texels[T any] struct {
	size IVec3
	data []T
}

func newTexels[T any](width, height, depth int) *texels[T] {
	return &texels[T]{IVec3{int32(width), int32(height), int32(depth)}, make([]T, width*height*depth)}
}

func (t *texels[T]) at(p IVec3) *T {
	if p.X < 0 || p.Y < 0 || p.Z < 0 || p.X >= t.size.X || p.Y >= t.size.Y || p.Z >= t.size.Z {
		panic(fmt.Sprintf("gpu: texel %v is outside an image of size %v", p, t.size))
	}
	return &t.data[(int(p.Z)*int(t.size.Y)+int(p.Y))*int(t.size.X)+int(p.X)]
}

// Image2D is a two-dimensional storage image of floating-point or normalized texels.
// Natively they keep full precision, whatever the format.
//
//gpu:type image2D
type Image2D struct{ texels *texels[Vec4] }

// NewImage2D returns a zeroed image for native use.
func NewImage2D(width, height int) Image2D { return Image2D{newTexels[Vec4](width, height, 1)} }

// Size returns the number of texels along each axis.
//
//gpu:intrinsic size
func (m Image2D) Size() IVec2 { return m.texels.size.XY() }

// Load returns a texel.
//
//gpu:intrinsic load
func (m Image2D) Load(p IVec2) Vec4 { return *m.texels.at(p.Extend(0)) }

// Store sets a texel.
//
//gpu:intrinsic store
func (m Image2D) Store(p IVec2, texel Vec4) { *m.texels.at(p.Extend(0)) = texel }

// Image3D is a three-dimensional [Image2D].
//
//gpu:type image3D
type Image3D struct{ texels *texels[Vec4] }

// NewImage3D returns a zeroed image for native use.
func NewImage3D(width, height, depth int) Image3D {
	return Image3D{newTexels[Vec4](width, height, depth)}
}

// Size returns the number of texels along each axis.
//
//gpu:intrinsic size
func (m Image3D) Size() IVec3 { return m.texels.size }

// Load returns a texel.
//
//gpu:intrinsic load
func (m Image3D) Load(p IVec3) Vec4 { return *m.texels.at(p) }

// Store sets a texel.
//
//gpu:intrinsic store
func (m Image3D) Store(p IVec3, texel Vec4) { *m.texels.at(p) = texel }

// UImage2D is a two-dimensional storage image of unsigned integers.
//
//gpu:type uimage2D
type UImage2D struct{ texels *texels[UVec4] }

// NewUImage2D returns a zeroed image for native use.
func NewUImage2D(width, height int) UImage2D { return UImage2D{newTexels[UVec4](width, height, 1)} }

// Size returns the number of texels along each axis.
//
//gpu:intrinsic size
func (m UImage2D) Size() IVec2 { return m.texels.size.XY() }

// Load returns a texel.
//
//gpu:intrinsic load
func (m UImage2D) Load(p IVec2) UVec4 { return *m.texels.at(p.Extend(0)) }

// Store sets a texel.
//
//gpu:intrinsic store
func (m UImage2D) Store(p IVec2, texel UVec4) { *m.texels.at(p.Extend(0)) = texel }

// AtomicAdd adds x to a texel and returns the old value. The format must be r32ui.
//
//gpu:intrinsic atomic add
func (m UImage2D) AtomicAdd(p IVec2, x uint32) uint32 {
	return AtomicAdd(&m.texels.at(p.Extend(0)).X, x)
}

// AtomicMin lowers a texel to at most x and returns the old value. The format must be r32ui.
//
//gpu:intrinsic atomic min
func (m UImage2D) AtomicMin(p IVec2, x uint32) uint32 {
	return AtomicMin(&m.texels.at(p.Extend(0)).X, x)
}

// AtomicMax raises a texel to at least x and returns the old value. The format must be r32ui.
//
//gpu:intrinsic atomic max
func (m UImage2D) AtomicMax(p IVec2, x uint32) uint32 {
	return AtomicMax(&m.texels.at(p.Extend(0)).X, x)
}
