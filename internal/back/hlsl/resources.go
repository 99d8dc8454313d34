package hlsl

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/back/slots"
	"github.com/goshade/goshade/internal/back/translation"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/translate/host"
)

// The last two of Direct3D 11's constant buffers, which are the least likely to be taken.
const (
	pushConstantsRegister = 13
	extrasRegister        = 12
)

// registers returns the rules for a module's registers.
func registers(m *ir.Module, options *translation.Options) slots.Rules {
	model := analysis.EntryPoints(m)[0].Model
	rules := slots.Rules{Groups: options.Target.Version >= 60, PushConstants: pushConstantsRegister}
	rules.Class = func(b *slots.Binding) (class string, count int) {
		if count = max(b.Length, 1); b.Length == slots.Unbounded {
			count = slots.Unbounded
		}
		switch {
		case b.Kind == analysis.DescriptorSampler:
			return "s", count
		case b.Kind == analysis.DescriptorUniformBuffer || b.Kind == analysis.DescriptorPushConstants:
			return "b", count
		case b.Writes, b.Kind.IsStorage() && !b.Kind.IsBuffer() && options.Slots != translation.SDL:
			return "u", count
		}
		return "t", count
	}
	rules.Range = func(string) (first, end uint32) { return 0, math.MaxInt32 }
	if !rules.Groups {
		targets := renderTargets(m, model)
		rules.More, rules.Range = "hlsl60", func(class string) (first, end uint32) {
			switch class {
			case "b":
				return 0, 14
			case "s":
				return 0, 16
			case "u": // they share their slots with the render targets
				return targets, 64
			}
			return 0, 128
		}
	}
	return rules
}

// renderTargets returns one more than the highest that a fragment shader writes.
func renderTargets(m *ir.Module, model grammar.ExecutionModel) (count uint32) {
	if model != grammar.ExecutionModelFragment {
		return 0
	}
	info := analysis.New(m)
	for _, id := range m.Sections[ir.Globals] {
		if m.Op(id) == grammar.OpVariable && grammar.StorageClass(m.Arg(id, 0)) == grammar.StorageClassOutput {
			if v := info.Variable(id); v.Location.Set {
				count = max(count, v.Location.Value+v.Index.Value+uint32(v.Type.Slots/max(v.Type.Innermost().Slots, 1)))
			}
		}
	}
	return count
}

// view is a way to declare an image or a storage buffer: the prefix of its type.
type view string

const (
	readOnly  view = ""
	readWrite view = "RW"
	ordered   view = "RasterizerOrdered"
)

// resource is how a variable was declared.
type resource struct {
	view      view
	isStorage bool // a storage buffer
}

func (w *writer) register(class string, slot host.Slot) string {
	text := " : register(" + class + strconv.FormatUint(uint64(slot.Index), 10)
	if slot.Group != 0 {
		text += ", space" + strconv.FormatUint(uint64(slot.Group), 10)
	}
	return text + ")"
}

func (w *writer) declareResources() {
	for _, b := range w.stage.Slots.Bindings {
		if len(b.Views) == 0 {
			continue
		}
		id := b.Views[0]
		suffix, element := w.dimensions(w.m.Pointee(w.m.Type(id)))
		if b.Text = w.resourceName(b); b.Length == slots.Unbounded {
			w.needs(60, id, "an array of resources with no length")
		}
		if b.Class == "b" && suffix == "" {
			w.constantBuffer(b, element)
			continue
		}
		r := resource{isStorage: b.Kind == analysis.DescriptorStorageBuffer}
		if b.Class == "u" {
			r.view = w.writableView(b)
		}
		for _, variable := range b.Views {
			w.resources[variable] = r
			w.Bind(variable, b.Text)
		}
		w.Line(w.resourceType(b, element, r), " ", b.Text, suffix, w.register(b.Class, b.Slot), ";")
	}
}

// resourceName names a storage buffer that has no instance name after its block, whose struct is never declared.
func (w *writer) resourceName(b *slots.Binding) string {
	switch {
	case w.stage.Info.Index.Name(b.Views[0]) != "":
		return w.Name(b.Views[0])
	case b.Kind == analysis.DescriptorStorageBuffer && b.Name != "":
		return w.Unique(b.Name)
	case b.Name != "" && b.Kind.IsBuffer():
		return w.Unique(b.Name + "_data")
	}
	return w.Unique(b.Class + "_" + strconv.FormatUint(uint64(b.Slot.Index), 10))
}

// writableView picks the view of a writable resource, and writes any qualifier.
func (w *writer) writableView(b *slots.Binding) view {
	if w.stage.HasInterlock() {
		return ordered
	}
	for _, id := range b.Views {
		if w.stage.Info.IsCoherent(id) {
			w.Write("globallycoherent ")
			break
		}
	}
	return readWrite
}

func (w *writer) resourceType(b *slots.Binding, element ir.ID, r resource) string {
	switch {
	case r.isStorage:
		return string(r.view) + "ByteAddressBuffer"
	case b.Class == "b":
		w.needs(60, b.ID, "an array of uniform buffers")
		return "ConstantBuffer<" + w.TypeName(element) + ">"
	case b.Class == "s":
		return w.samplerType(b.Views[0])
	case w.m.Op(element) == grammar.OpTypeImage:
		return w.imageType(element, r.view)
	}
	return w.TypeName(element)
}

// constantBuffer declares a buffer of the block's name, which is what reflection finds, around one struct.
func (w *writer) constantBuffer(b *slots.Binding, block ir.ID) {
	instance := b.Text
	w.Bind(b.Views[0], instance)
	b.Text = w.Unique(cmp.Or(w.stage.Info.Index.Name(block), instance+"_buffer"))
	w.Line("cbuffer ", b.Text, w.register("b", b.Slot), " { ", w.TypeName(block), " ", instance, "; };")
}

func (w *writer) samplerType(sampler ir.ID) string {
	if w.stage.IsCompared(sampler) {
		return "SamplerComparisonState"
	}
	return "SamplerState"
}

// channels returns how many a storage image of that format has, and the qualifier of normalized ones.
func channels(format grammar.ImageFormat) (count int, qualifier string) {
	name := format.String()
	switch {
	case format == grammar.ImageFormatUnknown:
		return 4, ""
	case format == grammar.ImageFormatR11fG11fB10f:
		return 3, ""
	case strings.HasSuffix(name, "Snorm"):
		qualifier = "snorm "
	case !strings.HasSuffix(name, "f") && !strings.HasSuffix(name, "i"):
		qualifier = "unorm "
	}
	if count = strings.IndexAny(name, "0123456789"); count > 2 { // Rgba8, and Rgb10A2
		count = 4
	}
	return count, qualifier
}

func (w *writer) imageType(typ ir.ID, v view) string {
	image := w.stage.Info.Type(typ).Image
	count, qualifier := 4, ""
	if image.Storage {
		count, qualifier = channels(image.Format)
	}
	var shape string
	switch image.Dim {
	case grammar.Dim1D:
		shape = "Texture1D"
	case grammar.Dim2D, grammar.DimRect:
		shape = "Texture2D"
	case grammar.Dim3D:
		shape = "Texture3D"
	case grammar.DimBuffer:
		shape = "Buffer"
	case grammar.DimCube:
		if shape = "TextureCube"; image.Storage {
			shape, image.Arrayed = "Texture2D", true
		}
	default:
		w.Refuse(typ, "an image of the shape "+image.Dim.String(), "glsl")
	}
	if image.Multisampled {
		if shape += "MS"; v != readOnly {
			w.needs(67, typ, "a multisampled storage image")
		}
	}
	if image.Arrayed {
		shape += "Array"
	}
	if image.Component.Bits() == 64 {
		w.needs(66, typ, "an image of 64-bit integers")
	}
	return string(v) + shape + "<" + qualifier + w.TypeName(w.m.Vector(w.m.Arg(typ, 0), count)) + ">"
}
