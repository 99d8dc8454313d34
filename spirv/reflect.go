package spirv

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/inspect/device"
	"github.com/goshade/goshade/internal/inspect/reflection"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// ReflectOptions controls [Module.Reflect].
type ReflectOptions struct {
	// Entry, if not empty, leaves out the entry points of other names, and what only they use counts as unused.
	Entry string
}

// Reflect describes what the module asks of its host. It does not validate the module.
func (m *Module) Reflect(options *ReflectOptions) (*Reflection, error) {
	options = orZero(options)
	found, err := reflection.Of(m.ir(), options.Entry)
	if err != nil {
		return nil, err
	}
	p := publisher{module: m.ir(), types: map[*analysis.Type]publishedType{}, pointees: map[*analysis.Type]int{}}
	for i, t := range found.Pointees {
		p.pointees[t] = i
	}
	r := &Reflection{
		EntryPoints:   each(found.EntryPoints, p.entryPoint),
		Descriptors:   each(found.Descriptors, p.descriptor),
		PushConstants: each(found.PushConstants, p.variable),
		ShaderRecords: each(found.ShaderRecords, p.variable),
		Uniforms:      each(found.Uniforms, p.variable),
		SpecConstants: each(found.SpecConstants, p.specConstant),
		Pointees:      each(found.Pointees, p.root),
	}
	if p.nodes > maxReflectedTypes {
		return nil, fmt.Errorf("the module's interface has more than %d members in all", maxReflectedTypes)
	}
	describeNeeds(r, m.ir())
	return r, nil
}

func describeNeeds(r *Reflection, m *ir.Module) {
	r.Capabilities = each(device.Capabilities(m), grammar.Capability.String)
	r.Extensions = append([]string{}, device.Extensions(m)...) // never nil, which JSON would show as null
	r.VulkanExtensions = append([]string{}, device.VulkanExtensions(m)...)
	r.VulkanFeatures = []string{}
	for _, need := range device.Needs(m) {
		if len(need.AnyOf) > 0 {
			r.VulkanFeatures = append(r.VulkanFeatures, need.AnyOf[0])
		}
	}
	slices.Sort(r.VulkanFeatures)
	r.VulkanFeatures = slices.Compact(r.VulkanFeatures)
}

// maxReflectedTypes keeps a small module whose structs double at each level from making endless JSON.
const maxReflectedTypes = 1 << 20

func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

// publisher turns package reflection's values into public ones.
type publisher struct {
	module   *ir.Module
	types    map[*analysis.Type]publishedType
	pointees map[*analysis.Type]int
	nodes    int64
}

type publishedType struct {
	*DataType
	nodes int // in its tree, counting shared ones each time
}

func optional(o analysis.Optional) *uint32 {
	if !o.Set {
		return nil
	}
	return &o.Value
}

func builtInName(o analysis.Optional) string {
	if !o.Set {
		return ""
	}
	return grammar.BuiltIn(o.Value).String()
}

func extent(e analysis.Extent) Extent { return Extent{e.Value, e.Specialized, optional(e.SpecID)} }

func (p *publisher) entryPoint(e reflection.EntryPoint) EntryPoint {
	return EntryPoint{e.Name, e.Model.String(), each(e.WorkgroupSize, extent), each(e.Inputs, p.variable), each(e.Outputs, p.variable)}
}

func (p *publisher) variable(v reflection.Variable) Variable {
	return Variable{
		Name: v.Name, Used: v.Used, BuiltIn: builtInName(v.BuiltIn), Type: p.root(v.Type),
		Location: optional(v.Location), Component: v.Component.Value, Index: v.Index.Value,
		Binding: optional(v.Binding), Offset: v.DeclaredOffset.Value,
	}
}

func (p *publisher) descriptor(v reflection.Variable) Descriptor {
	return Descriptor{
		Name: v.Name, Set: v.Set.Value, Binding: v.Binding.Value, DescriptorType: DescriptorType(v.Descriptor), Count: extent(v.Count),
		Used: v.Used, ReadOnly: v.ReadOnly, WriteOnly: v.WriteOnly, InputAttachment: optional(v.InputAttachment), Type: p.root(v.Type),
	}
}

func (p *publisher) specConstant(c analysis.SpecConstant) SpecConstant {
	return SpecConstant{c.Name, c.SpecID, c.Type.Scalar.AppendJSON(nil, c.Bits), c.Bits, p.root(c.Type)}
}

func (p *publisher) root(t *analysis.Type) *DataType {
	published := p.dataType(t)
	p.nodes += int64(published.nodes)
	return published.DataType
}

var typeKinds = [...]TypeKind{
	analysis.Other: KindOther, analysis.Vector: KindVector, analysis.Matrix: KindMatrix, analysis.Array: KindArray, analysis.Struct: KindStruct,
	analysis.Pointer: KindPointer, analysis.Image: KindImage, analysis.Sampler: KindSampler, analysis.SampledImage: KindSampledImage,
	analysis.AccelerationStructure: KindAccelerationStructure,
}

func typeKind(t *analysis.Type) TypeKind {
	switch {
	case t.Kind != analysis.Number:
		return typeKinds[t.Kind]
	case t.Scalar.IsFloat():
		return KindFloat
	case t.Scalar.IsSigned():
		return KindInt
	case t.Scalar.IsInt():
		return KindUint
	}
	return KindBool
}

func (p *publisher) dataType(t *analysis.Type) publishedType {
	if published, found := p.types[t]; found || t == nil {
		return published
	}
	declared := t.Declared
	public := &DataType{
		Kind: typeKind(t), Name: reflection.TypeName(p.module, t),
		Size: declared.Size, Length: extent(declared.Length), Stride: declared.Stride, RowMajor: declared.RowMajor,
	}
	nodes := 1
	part := func(t *analysis.Type) *DataType {
		published := p.dataType(t)
		nodes = min(nodes+published.nodes, maxReflectedTypes+1)
		return published.DataType
	}
	switch image := t.Image; t.Kind {
	case analysis.Struct:
		initial := reflection.InitialValues(p.module, t)
		public.Members = each(t.Members, func(m analysis.Member) Member { return member(m, part(m.Type), initial[m.Name]) })
	case analysis.Pointer:
		public.Pointee = new(p.pointees[t.Elem])
	case analysis.Image, analysis.SampledImage:
		public.Image = &ImageType{image.Dim.String(), image.Format.String(), image.Depth, image.Arrayed, image.Multisampled}
		fallthrough
	default:
		public.Element = part(t.Elem)
	}
	p.types[t] = publishedType{public, nodes}
	return p.types[t]
}

func member(m analysis.Member, t *DataType, initial string) Member {
	public := Member{
		Name: m.Name, Offset: m.DeclaredOffset.Value, Location: optional(m.Location), Component: m.Component.Value, BuiltIn: builtInName(m.BuiltIn),
		ReadOnly: m.ReadOnly, WriteOnly: m.WriteOnly, Type: t,
	}
	if json.Valid([]byte(initial)) {
		public.Initial = json.RawMessage(initial)
	}
	return public
}

type descriptorName struct {
	DescriptorType
	name string
}

var descriptorNames = [...]descriptorName{
	{DescriptorSampler, "SAMPLER"},
	{DescriptorCombinedImageSampler, "COMBINED_IMAGE_SAMPLER"},
	{DescriptorSampledImage, "SAMPLED_IMAGE"},
	{DescriptorStorageImage, "STORAGE_IMAGE"},
	{DescriptorUniformTexelBuffer, "UNIFORM_TEXEL_BUFFER"},
	{DescriptorStorageTexelBuffer, "STORAGE_TEXEL_BUFFER"},
	{DescriptorUniformBuffer, "UNIFORM_BUFFER"},
	{DescriptorStorageBuffer, "STORAGE_BUFFER"},
	{DescriptorInputAttachment, "INPUT_ATTACHMENT"},
	{DescriptorAccelerationStructure, "ACCELERATION_STRUCTURE_KHR"},
	{DescriptorTensor, "TENSOR_ARM"},
}

// String returns Vulkan's name for the type, without "VK_DESCRIPTOR_TYPE_".
func (t DescriptorType) String() string {
	if i := slices.IndexFunc(descriptorNames[:], func(n descriptorName) bool { return n.DescriptorType == t }); i >= 0 {
		return descriptorNames[i].name
	}
	return strconv.FormatUint(uint64(t), 10)
}

// MarshalText returns the name that String does.
func (t DescriptorType) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads a name that String returns.
func (t *DescriptorType) UnmarshalText(text []byte) error {
	i := slices.IndexFunc(descriptorNames[:], func(n descriptorName) bool { return n.name == string(text) })
	if i < 0 {
		return errors.New("unknown descriptor type " + strconv.Quote(string(text)))
	}
	*t = descriptorNames[i].DescriptorType
	return nil
}
