// Package layout computes offsets and strides under the std140, std430 and scalar rules.
//
// It knows nothing of types: callers walk their own and combine the extents.
package layout

// Rules is one set of layout rules.
type Rules uint8

// The rules. None is for memory that the host does not see.
const (
	None Rules = iota
	Std140
	Std430
	Scalar
)

func (r Rules) String() string { return [...]string{"none", "std140", "std430", "scalar"}[r] }

// Extent is the size and alignment of a type, in bytes.
type Extent struct{ Size, Align uint64 }

const vec4Bytes = 16

// RoundUp returns the least multiple of align that is at least n.
func RoundUp[N int | uint64](n, align N) N { return (n + align - 1) / align * align }

// Vector returns the extent of count components; a scalar has one.
func (r Rules) Vector(componentBytes, count uint64) Extent {
	extent := Extent{Size: componentBytes * count, Align: componentBytes}
	switch {
	case r == Scalar || count == 1:
	case count == 2:
		extent.Align *= 2
	default:
		extent.Align *= 4
	}
	return extent
}

// Array returns the extent and stride of count elements. A matrix is an array of its
// columns, or of its rows if it is row-major.
func (r Rules) Array(element Extent, count uint64) (extent Extent, stride uint64) {
	extent.Align = element.Align
	if r == Std140 {
		extent.Align = max(extent.Align, vec4Bytes)
	}
	stride = RoundUp(element.Size, extent.Align)
	extent.Size = stride * count
	if r == Scalar && count > 0 {
		extent.Size -= stride - element.Size // what follows may use the last element's padding
	}
	return extent, stride
}

// Struct places members one after another.
type Struct struct {
	Rules Rules
	End   uint64 // of the last member; set it to place the next one later
	align uint64
}

// Add places a member and returns its offset.
func (s *Struct) Add(member Extent) uint64 {
	offset := RoundUp(s.End, member.Align)
	s.End = offset + member.Size
	s.align = max(s.align, member.Align)
	return offset
}

// Extent returns the extent of the struct so far.
func (s *Struct) Extent() Extent {
	align := max(s.align, 1)
	switch s.Rules {
	case Scalar:
		return Extent{s.End, align}
	case Std140:
		align = max(align, vec4Bytes)
	}
	return Extent{RoundUp(s.End, align), align}
}
