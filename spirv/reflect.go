package spirv

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/inspect/reflection"
	"github.com/goshade/goshade/internal/spv/grammar"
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
	p := publisher{types: map[*reflection.Type]*DataType{}}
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
	return r, nil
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
	types map[*reflection.Type]*DataType
	nodes int64
}

func optional(o reflection.Optional) *uint32 {
	if !o.Set {
		return nil
	}
	return &o.Value
}

func builtInName(o reflection.Optional) string {
	if !o.Set {
		return ""
	}
	return grammar.BuiltIn(o.Value).String()
}

func extent(e reflection.Extent) Extent { return Extent{e.Value, e.Specialized, optional(e.SpecID)} }

func (p *publisher) entryPoint(e reflection.EntryPoint) EntryPoint {
	return EntryPoint{e.Name, e.Model.String(), each(e.WorkgroupSize, extent), each(e.Inputs, p.variable), each(e.Outputs, p.variable)}
}

func (p *publisher) variable(v reflection.Variable) Variable {
	return Variable{
		Name: v.Name, Used: v.Used, BuiltIn: builtInName(v.BuiltIn), Type: p.root(v.Type),
		Location: optional(v.Location), Component: v.Component.Value, Index: v.Index.Value,
		Binding: optional(v.Binding), Offset: v.Offset.Value,
	}
}

func (p *publisher) descriptor(v reflection.Variable) Descriptor {
	return Descriptor{
		Name: v.Name, Set: v.Set.Value, Binding: v.Binding.Value, DescriptorType: DescriptorType(v.Descriptor), Count: extent(v.Count),
		Used: v.Used, ReadOnly: v.ReadOnly, WriteOnly: v.WriteOnly, InputAttachment: optional(v.InputAttachment), Type: p.root(v.Type),
	}
}

func (p *publisher) specConstant(c reflection.SpecConstant) SpecConstant {
	return SpecConstant{c.Name, c.SpecID, c.Type.Scalar.AppendJSON(nil, c.Default), c.Default, p.root(c.Type)}
}

func (p *publisher) root(t *reflection.Type) *DataType {
	p.nodes += int64(t.Nodes)
	return p.dataType(t)
}

var typeKinds = [...]TypeKind{
	reflection.Other: KindOther, reflection.Bool: KindBool, reflection.Int: KindInt, reflection.Uint: KindUint, reflection.Float: KindFloat,
	reflection.Vector: KindVector, reflection.Matrix: KindMatrix, reflection.Array: KindArray, reflection.Struct: KindStruct,
	reflection.Pointer: KindPointer, reflection.Image: KindImage, reflection.Sampler: KindSampler, reflection.SampledImage: KindSampledImage,
	reflection.AccelerationStructure: KindAccelerationStructure,
}

func (p *publisher) dataType(t *reflection.Type) *DataType {
	if t == nil || p.types[t] != nil {
		return p.types[t]
	}
	public := &DataType{
		Kind: typeKinds[t.Kind], Name: t.Name, Size: t.Size, Length: extent(t.Len), Stride: t.Stride, RowMajor: t.RowMajor,
		Element: p.dataType(t.Elem),
	}
	switch image := t.Image; t.Kind {
	case reflection.Struct:
		public.Members = each(t.Members, p.member)
	case reflection.Pointer:
		public.Pointee = new(t.Pointee)
	case reflection.Image, reflection.SampledImage:
		public.Image = &ImageType{image.Dim.String(), image.Format.String(), image.Depth, image.Arrayed, image.Multisampled}
	}
	p.types[t] = public
	return public
}

func (p *publisher) member(m reflection.Member) Member {
	public := Member{
		Name: m.Name, Offset: m.Offset.Value, Location: optional(m.Location), Component: m.Component.Value, BuiltIn: builtInName(m.BuiltIn),
		ReadOnly: m.ReadOnly, WriteOnly: m.WriteOnly, Type: p.dataType(m.Type),
	}
	if json.Valid([]byte(m.Initial)) {
		public.Initial = json.RawMessage(m.Initial)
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
