package types

import "github.com/goshade/goshade/internal/spv/layout"

// LayoutID is a layout qualifier, or a group of them of which only one can hold.
type LayoutID uint8

// The layout qualifiers of variables, blocks and members.
const (
	Location LayoutID = iota
	Component
	Index
	Binding
	Set
	Offset
	Align
	Packing  // a layout.Rules, PackingShared or PackingPacked
	RowMajor // 0 for column_major
	Format   // a grammar.ImageFormat
	PushConstant
	ShaderRecord
	BufferReference
	BufferReferenceAlign
	ConstantID
	InputAttachment
	XfbBuffer
	XfbOffset
	XfbStride
	Stream
	Passthrough
	ViewportRelative
	SecondaryViewOffset
	OverrideCoverage
	HitObjectRecord
	DescriptorHeap
	DescriptorStride
	DescriptorSize
	HeapOffset // numbered as Size.Spec is
	BufferType
	TileAttachment
	Bank
	MemberOffset
	Bindless
	NonCoherent

	// The rest describe the whole stage. Where one has no number, its value is its execution mode.

	LocalSizeX
	LocalSizeY
	LocalSizeZ
	LocalSizeXID
	LocalSizeYID
	LocalSizeZID
	LocalSizeVariable
	Vertices // vertices, and max_vertices
	MaxPrimitives
	Invocations
	Views
	ShadingRateX
	ShadingRateY
	ShadingRateZ
	PrimitiveCulling
	BlendSupport

	InputPrimitive
	OutputPrimitive
	Spacing
	VertexOrder
	PointMode
	Origin
	PixelCenter
	Depth
	StencilFront
	StencilBack
	EarlyTests
	EarlyAndLateTests
	PostDepthCoverage
	Interlock
	DerivativeGroup
	QuadDerivatives
	FullQuads
	NonCoherentColorRead
	NonCoherentDepthRead
	NonCoherentStencilRead
	NonCoherentTileRead

	FirstStageLayout = LocalSizeX
	FirstModeLayout  = InputPrimitive
)

// The packings that only OpenGL has.
const (
	PackingShared = uint32(layout.Scalar) + 1 + iota
	PackingPacked
)

// LayoutItem is one layout qualifier with its value.
type LayoutItem struct {
	ID    LayoutID
	Value uint32
}

// Layout is a list of layout qualifiers, in which a later one overrides an earlier.
// Lists may share memory, so none is changed in place.
type Layout []LayoutItem

// Get returns a qualifier's value.
func (l Layout) Get(id LayoutID) (value uint32, found bool) {
	for i := len(l) - 1; i >= 0; i-- {
		if l[i].ID == id {
			return l[i].Value, true
		}
	}
	return 0, false
}

// Has reports whether the qualifier is present.
func (l Layout) Has(id LayoutID) bool {
	_, found := l.Get(id)
	return found
}

// Value returns a qualifier's value, or zero.
func (l Layout) Value(id LayoutID) uint32 {
	value, _ := l.Get(id)
	return value
}

// With returns the list with one more qualifier.
func (l Layout) With(id LayoutID, value uint32) Layout {
	return append(l[:len(l):len(l)], LayoutItem{id, value})
}
