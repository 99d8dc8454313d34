package pipeline

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/layout"
)

// Kind is a kind of descriptor.
type Kind uint8

// The kinds.
const (
	OtherKind Kind = iota
	UniformBuffer
	StorageBuffer
	CombinedSampler
	SampledImage
	Sampler
	StorageImage
	UniformTexelBuffer
	StorageTexelBuffer
)

func (k Kind) String() string {
	return [...]string{"another kind of descriptor", "a uniform buffer", "a storage buffer", "a combined image sampler",
		"a sampled image", "a sampler", "a storage image", "a uniform texel buffer", "a storage texel buffer"}[k]
}

// Kind returns the kind of descriptor that a resource takes.
func (s *Shader) Kind(v *program.Variable) Kind {
	switch base := s.Types.Base(v.Type); {
	case v.Storage == types.Buffer:
		return StorageBuffer
	case base.IsStruct():
		return UniformBuffer
	case base.IsStorageImage() && base.Dim() == types.DimBuffer:
		return StorageTexelBuffer
	case base.IsStorageImage():
		return StorageImage
	case base.IsImage() && base.Dim() == types.DimBuffer:
		return UniformTexelBuffer
	case base.Kind() == types.KindSampledImage:
		return CombinedSampler
	case base.Kind() == types.KindTexture:
		return SampledImage
	case base.Kind() == types.KindSampler:
		return Sampler
	}
	return OtherKind
}

// Identity is what makes uniforms or buffers of different stages one and the same.
type Identity struct {
	storage      types.Storage
	isBlock      bool
	name         string
	set, binding uint32
	kind         Kind // in OpenGL, each has its own bindings
	pushed       bool
}

// Identity returns the identity of a uniform or a buffer, and whether other stages can share it.
func (s *Shader) Identity(v *program.Variable) (Identity, bool) {
	switch binding, bound := v.Layout.Get(types.Binding); {
	case v.Storage != types.Uniform && v.Storage != types.Buffer, v.Flags.Has(types.Subroutine):
		return Identity{}, false
	case v.Layout.Has(types.PushConstant):
		return Identity{pushed: true, binding: v.Layout.Value(types.Bank)}, true
	case s.matchesByName():
		return Identity{storage: v.Storage, isBlock: s.Block(v) != nil, name: s.Name(v)}, true
	case s.Rules == dialect.OpenGLSPIRV:
		return Identity{binding: binding + s.BindingBase(v), kind: s.Kind(v)}, bound && s.Types.Base(v.Type) != types.AtomicCounter
	default:
		return Identity{set: v.Layout.Value(types.Set), binding: binding + s.BindingBase(v)}, bound
	}
}

type resource struct {
	declaration
	variable *program.Variable
}

// checkResources compares each resource with the first stage's declarations of it. A stage may
// have several, as views of one descriptor, and then there is nothing to hold the others to.
func checkResources(shaders []*Shader) {
	first := map[Identity]resource{}
	for _, s := range shaders {
		views := map[Identity]int{}
		for _, v := range s.Globals {
			if id, shared := s.Identity(v); shared {
				views[id]++
			}
		}
		for _, v := range s.Globals {
			id, shared := s.Identity(v)
			if !shared || v.Builtin != nil || views[id] > 1 {
				continue
			}
			switch r, earlier := (resource{s.declared(v, v.Type), v}), first[id]; {
			case earlier.variable == nil:
				first[id] = r
			case id.pushed:
				checkMemory(r.declaration, earlier.declaration)
			case s.matchesByName():
				checkNamed(r, earlier)
			default:
				checkBound(r, earlier, fmt.Sprintf("at set %d, binding %d", id.set, id.binding))
			}
		}
	}
}

var precisionWords = [...]string{"of no precision", "lowp", "mediump", "highp"}

// checkNamed follows OpenGL, where the declarations of one name must be alike.
func checkNamed(r, other resource) {
	s, d := r.shader, r.declaration
	if !agree(d, other.declaration) || !agreeOn(d, other.declaration, types.Binding, "binding") ||
		!agreeOn(d, other.declaration, types.Set, "set") || !agreeOn(d, other.declaration, types.Offset, "offset") {
		return
	}
	ours, theirs := &r.variable.Init, &other.variable.Init
	switch used := r.variable.Uses&other.variable.Uses&program.Named != 0; {
	case s.Block(r.variable) != nil:
		if s.Rules != dialect.OpenGL || agreeOnBlock(r, other) {
			checkMemory(d.base(), other.base())
		}
	case ours.Kind == program.Constant && theirs.Kind == program.Constant && !slices.Equal(s.Value(ours), other.shader.Value(theirs)):
		d.disagree(other.declaration, "has one initial value", "has another")
	case s.Rules != dialect.OpenGL:
	case agreeOnQualifiers(d, other.declaration, s.IsES() && (used || s.Version >= 300)):
		agreeOn(d, other.declaration, types.Location, "location")
	}
}

var (
	packingWords = [...]string{layout.Std140: "std140", layout.Std430: "std430", layout.Scalar: "scalar", types.PackingShared: "shared", types.PackingPacked: "packed"}
	memoryWords  = []flagWord{
		{types.Coherent, "coherent"}, {types.Volatile, "volatile"}, {types.Restrict, "restrict"}, {types.ReadOnly, "readonly"}, {types.WriteOnly, "writeonly"},
	}
)

// agreeOnBlock compares what OpenGL wants alike in two blocks, besides their members' names and types.
func agreeOnBlock(r, other resource) bool {
	d := r.declaration
	switch have, want := d.Layout.Value(types.Packing), other.Layout.Value(types.Packing); {
	case have != want:
		d.disagree(other.declaration, "is "+packingWords[have], "is "+packingWords[want])
	case r.variable.Name == "" && other.variable.Name != "":
		d.disagree(other.declaration, "has no instance name", "has one")
	case r.variable.Name != "" && other.variable.Name == "":
		d.disagree(other.declaration, "has an instance name", "has none")
	default:
		return agreeOnQualifiers(d, other.declaration, false)
	}
	return false
}

// agreeOnQualifiers compares two uniforms of like types, down to their last members.
func agreeOnQualifiers(d, other declaration, precisions bool) bool {
	switch d, other = d.base(), other.base(); {
	case d.typeName() != other.typeName():
		d.disagree(other, "is "+d.typeName(), "is "+other.typeName())
		return false
	case d.Storage == types.Buffer && !d.shader.Types.IsBlock(d.typ) && !agreeOnFlags(d, other, memoryWords):
		return false
	case d.typ.IsStruct():
		for i := range d.members() {
			if !agreeOnQualifiers(d.member(i), other.member(i), precisions) {
				return false
			}
		}
	case precisions && d.Precision != other.Precision:
		d.disagree(other, "is "+precisionWords[d.Precision], "is "+precisionWords[other.Precision])
		return false
	case d.Layout.Value(types.Format) != other.Layout.Value(types.Format):
		d.disagree(other, "has one format", "has another")
		return false
	}
	return true
}

// checkBound follows Vulkan, where declarations at one binding must fit one descriptor.
func checkBound(r, other resource, binding string) {
	ours, theirs := r.shader.Kind(r.variable), other.shader.Kind(other.variable)
	isHalf := func(k Kind) bool { return k == SampledImage || k == Sampler }
	switch d := r.declaration; {
	case ours == CombinedSampler && isHalf(theirs), theirs == CombinedSampler && isHalf(ours):
	case ours != theirs:
		d.disagree(other.declaration, fmt.Sprintf("is %v %s", ours, binding), "is "+theirs.String())
	case !sameShape(d, other.declaration):
		d.disagree(other.declaration, fmt.Sprintf("is %s %s", d.typeName(), binding), "is "+other.typeName())
	case d.base().typ.IsStruct():
		checkMemory(d.base(), other.base())
	case d.Layout.Has(types.Format) && other.Layout.Has(types.Format) && d.Layout.Value(types.Format) != other.Layout.Value(types.Format):
		d.disagree(other.declaration, "has one format "+binding, "has another")
	}
}

// field is a member of a block, with its place in memory.
type field struct {
	declaration
	member      string
	start, end  uint64
	arrangement types.Arrangement
}

func (f field) order() string {
	if f.arrangement.RowMajor {
		return "row_major"
	}
	return "column_major"
}

// fields returns the members of a block or a struct in the order of their offsets.
func (d declaration) fields(a types.Arrangement) []field {
	table, members := &d.shader.Types, d.members()
	fields := make([]field, len(members))
	for i, offset := range table.StructLayout(d.typ, a).Offsets {
		extent, _ := table.Extent(members[i].Type, a.Of(&members[i]))
		fields[i] = field{d.member(i), members[i].Name, offset, offset + max(extent.Size, 1), a.Of(&members[i])}
	}
	slices.SortStableFunc(fields, func(a, b field) int { return cmp.Compare(a.start, b.start) })
	return fields
}

// checkMemory compares two views of one block. Each may leave members out, but they must
// agree on the bytes that both describe, and on where a member of one name lies.
func checkMemory(d, other declaration) {
	agreeOnFields(d.fields(d.Arrangement()), other.fields(other.Arrangement()))
}

func agreeOnFields(ours, theirs []field) bool {
	named := make(map[string]field, len(theirs))
	for _, f := range theirs {
		named[f.member] = f
	}
	for _, f := range ours {
		for len(theirs) > 0 && theirs[0].end <= f.start {
			theirs = theirs[1:]
		}
		other, found := named[f.member]
		if !found && len(theirs) > 0 && theirs[0].start < f.end {
			other, found = theirs[0], true
		}
		if found && !agreeOnField(f, other) {
			return false
		}
	}
	return true
}

func agreeOnField(f, other field) bool {
	_, stride := f.shader.Types.Extent(f.typ, f.arrangement)
	_, otherStride := other.shader.Types.Extent(other.typ, other.arrangement)
	switch base := f.base(); {
	case f.start != other.start || !sameShape(f.declaration, other.declaration):
		f.disagree(other.declaration, fmt.Sprintf("is %s at offset %d", f.typeName(), f.start), fmt.Sprintf("is %s at offset %d", other.typeName(), other.start))
	case base.typ.IsMatrix() && f.arrangement.RowMajor != other.arrangement.RowMajor:
		f.disagree(other.declaration, "is "+f.order(), "is "+other.order())
	case stride != otherStride:
		f.disagree(other.declaration, fmt.Sprintf("has a stride of %d bytes", stride), fmt.Sprintf("has one of %d", otherStride))
	case base.typ.IsStruct():
		return agreeOnFields(base.fields(f.arrangement), other.base().fields(other.arrangement))
	default:
		return true
	}
	return false
}
