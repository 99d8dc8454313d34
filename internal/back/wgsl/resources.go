package wgsl

import (
	"cmp"
	"strconv"

	"github.com/goshade/goshade/internal/back/slots"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

func (w *writer) resources(table *slots.Table) {
	for _, b := range table.Bindings {
		if w.use.of[b.ID]&used == 0 {
			continue
		}
		v := w.info.Variable(b.ID)
		space, typ := w.resourceType(&v)
		b.Text = w.resourceName(&v)
		w.Line("@group(", strconv.Itoa(int(b.Slot.Group)), ") @binding(", strconv.Itoa(int(b.Slot.Index)), ") var", space, " ", b.Text, ": ", typ, ";")
	}
	if w.result.Resources = table.Resources(); len(w.result.Resources) > 0 {
		w.Write("\n")
	}
}

// resourceName calls a block that has no instance name after its type.
func (w *writer) resourceName(v *analysis.Variable) string {
	if w.info.Index.Name(v.ID) == "" && v.Type.Kind == analysis.Struct {
		hint := []byte(cmp.Or(v.Name, "block"))
		for i := 0; i < len(hint) && hint[i] >= 'A' && hint[i] <= 'Z'; i++ {
			hint[i] += 'a' - 'A'
		}
		w.Bind(v.ID, w.Unique(string(hint)))
	}
	return w.Name(v.ID)
}

func (w *writer) resourceType(v *analysis.Variable) (space, typ string) {
	use := w.use.of[v.ID]
	if use&written != 0 && w.entry.Model == grammar.ExecutionModelVertex {
		w.Refuse(v.ID, "a vertex shader that writes to a buffer or an image", "")
	}
	switch v.Descriptor {
	case analysis.DescriptorUniformBuffer, analysis.DescriptorPushConstants:
		space = "<uniform>"
	case analysis.DescriptorStorageBuffer:
		// Stages that share a buffer must agree, and a vertex shader can only read.
		if space = "<storage, read>"; use&written != 0 || v.Writable() && w.entry.Model == grammar.ExecutionModelGLCompute {
			space = "<storage, read_write>"
		}
	case analysis.DescriptorSampler, analysis.DescriptorSampledImage:
		return "", w.paramType(v.ID)
	case analysis.DescriptorStorageImage:
		return "", w.textureType(v.ID, v.Type.Image, storageAccess(v, use))
	case analysis.DescriptorUniformTexels, analysis.DescriptorStorageTexels:
		w.Refuse(v.ID, "a texel buffer", "")
	}
	w.structs.layOut(v.Type, 0)
	return space, w.TypeName(v.Type.ID)
}

// paramType returns the type of a parameter, or of a variable that could be passed as one. That of a
// texture or a sampler says whether it takes part in comparisons.
func (w *writer) paramType(id ir.ID) string {
	typ := w.m.Type(id)
	switch w.m.Op(cmp.Or(w.m.Pointee(typ), typ)) {
	case grammar.OpTypeImage:
		return w.textureType(id, w.imageOf(id), "")
	case grammar.OpTypeSampler:
		if w.use.compared[id] {
			return "sampler_comparison"
		}
		return "sampler"
	}
	return w.TypeName(typ)
}

// storageAccess goes by what the shader does, since few formats allow both reading and writing.
func storageAccess(v *analysis.Variable, use use) string {
	switch {
	case use&read != 0 && use&written != 0:
		return "read_write"
	case use&read != 0 || v.ReadOnly:
		return "read"
	}
	return "write"
}

// imageOf describes an image, or the one in a variable or a sampled image, as the text declares it.
func (w *writer) imageOf(id ir.ID) analysis.ImageType {
	t, root := w.info.TypeOf(id), legalize.HandleRoot(w.m, id)
	if t.Kind == analysis.Pointer {
		t = t.Elem
	}
	image := t.Image
	if root := w.info.TypeOf(root); root.Kind == analysis.Pointer {
		image.Depth = root.Elem.Image.Depth
	}
	image.Depth = image.Depth || w.use.compared[root]
	return image
}

func (w *writer) textureType(at ir.ID, image analysis.ImageType, access string) string {
	if image.Dim > grammar.DimCube || image.Arrayed && (image.Dim == grammar.Dim1D || image.Dim == grammar.Dim3D || image.Multisampled) ||
		image.Storage && (image.Dim == grammar.DimCube || image.Multisampled) || image.Component.Bits() != 32 ||
		image.Depth && !image.Storage && (image.Dim == grammar.Dim1D || image.Dim == grammar.Dim3D) {
		w.Refuse(at, "this kind of image", "")
	}
	shape := [...]string{"1d", "2d", "3d", "cube"}[image.Dim]
	if image.Arrayed {
		shape += "_array"
	}
	if image.Multisampled {
		shape = "multisampled_" + shape
	}
	switch {
	case image.Storage && image.Format == grammar.ImageFormatUnknown:
		w.Refuse(at, "a storage image that has no format", "")
	case image.Storage:
		return "texture_storage_" + shape + "<" + formats[image.Format] + ", " + access + ">"
	case image.Depth:
		return "texture_depth_" + shape
	case image.Component.IsFloat():
		return "texture_" + shape + "<f32>"
	case image.Component.IsSigned():
		return "texture_" + shape + "<i32>"
	}
	return "texture_" + shape + "<u32>"
}

var formats = [...]string{
	grammar.ImageFormatRgba32f: "rgba32float", grammar.ImageFormatRg32f: "rg32float", grammar.ImageFormatR32f: "r32float",
	grammar.ImageFormatRgba16f: "rgba16float", grammar.ImageFormatRg16f: "rg16float", grammar.ImageFormatR16f: "r16float",
	grammar.ImageFormatRgba16: "rgba16unorm", grammar.ImageFormatRg16: "rg16unorm", grammar.ImageFormatR16: "r16unorm",
	grammar.ImageFormatRgba8: "rgba8unorm", grammar.ImageFormatRg8: "rg8unorm", grammar.ImageFormatR8: "r8unorm",
	grammar.ImageFormatRgba16Snorm: "rgba16snorm", grammar.ImageFormatRg16Snorm: "rg16snorm", grammar.ImageFormatR16Snorm: "r16snorm",
	grammar.ImageFormatRgba8Snorm: "rgba8snorm", grammar.ImageFormatRg8Snorm: "rg8snorm", grammar.ImageFormatR8Snorm: "r8snorm",
	grammar.ImageFormatRgba32i: "rgba32sint", grammar.ImageFormatRg32i: "rg32sint", grammar.ImageFormatR32i: "r32sint",
	grammar.ImageFormatRgba16i: "rgba16sint", grammar.ImageFormatRg16i: "rg16sint", grammar.ImageFormatR16i: "r16sint",
	grammar.ImageFormatRgba8i: "rgba8sint", grammar.ImageFormatRg8i: "rg8sint", grammar.ImageFormatR8i: "r8sint",
	grammar.ImageFormatRgba32ui: "rgba32uint", grammar.ImageFormatRg32ui: "rg32uint", grammar.ImageFormatR32ui: "r32uint",
	grammar.ImageFormatRgba16ui: "rgba16uint", grammar.ImageFormatRg16ui: "rg16uint", grammar.ImageFormatR16ui: "r16uint",
	grammar.ImageFormatRgba8ui: "rgba8uint", grammar.ImageFormatRg8ui: "rg8uint", grammar.ImageFormatR8ui: "r8uint",
	grammar.ImageFormatR11fG11fB10f: "rg11b10ufloat", grammar.ImageFormatRgb10A2: "rgb10a2unorm", grammar.ImageFormatRgb10a2ui: "rgb10a2uint",
}
