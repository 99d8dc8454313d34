package glsl

import (
	"strings"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// shape describes an image type, or that of a combined sampler.
type shape struct {
	texel                                           ir.ID
	dim                                             grammar.Dim
	depth, arrayed, multisampled, storage, combined bool
	format                                          grammar.ImageFormat
}

func shapeOf(m *ir.Module, typ ir.ID) (s shape) {
	if s.combined = m.Op(typ) == grammar.OpTypeSampledImage; s.combined {
		typ = m.Arg(typ, 0)
	}
	s.texel, s.dim, s.format = m.Arg(typ, 0), grammar.Dim(m.Arg(typ, 1)), grammar.ImageFormat(m.Arg(typ, 6))
	s.depth, s.arrayed, s.multisampled = m.Arg(typ, 2) == 1, m.Arg(typ, 3) != 0, m.Arg(typ, 4) != 0
	s.storage = m.Arg(typ, 5) == 2 && s.dim != grammar.DimSubpassData && s.dim != grammar.DimTileImageDataEXT
	return s
}

func isStorageImage(m *ir.Module, typ ir.ID) bool { return shapeOf(m, typ).storage }

func (s shape) hasLevels() bool {
	return !s.multisampled && s.dim != grammar.DimBuffer && s.dim != grammar.DimRect
}

// isWidened reports whether a 1D image is a 2D one of a single row, as it must be in ES.
func (w *writer) isWidened(s shape) bool { return w.es && s.dim == grammar.Dim1D }

func (w *writer) opaqueName(typ ir.ID) string {
	switch code := w.m.Op(typ); code {
	case grammar.OpTypeImage, grammar.OpTypeSampledImage:
		return w.imageName(shapeOf(w.m, typ), w.usage.firstOf(w.m, typ))
	case grammar.OpTypeSampler:
		return "sampler"
	case grammar.OpTypeAccelerationStructureKHR:
		if w.entry.Model < grammar.ExecutionModelRayGenerationKHR || w.entry.Model > grammar.ExecutionModelCallableKHR {
			w.need(&rayQueries, w.usage.firstOf(w.m, typ))
		}
		return "accelerationStructureEXT"
	case grammar.OpTypeRayQueryKHR:
		w.need(&rayQueries, w.usage.firstOf(w.m, typ))
		return "rayQueryEXT"
	default:
		w.refuse(w.usage.firstOf(w.m, typ), "the type "+code.String())
		return ""
	}
}

func (w *writer) imageName(s shape, at ir.ID) string {
	w.needShape(s, at)
	prefix := ""
	switch texel := w.scalar(s.texel); texel {
	case eval.Float32:
	case eval.Int64, eval.Uint64:
		w.needVulkan("images of 64-bit integers", "GL_EXT_shader_image_int64", at)
		fallthrough
	case eval.Int32, eval.Uint32:
		w.need(&modernTextures, at)
		prefix = numbers[texel].prefix
	default:
		w.refuse(at, "an image of "+numbers[texel].name)
	}
	kind, dim, suffix := "sampler", s.dim.String(), ""
	switch {
	case s.dim == grammar.DimTileImageDataEXT:
		w.need(&tileImages, at)
		return prefix + "attachmentEXT"
	case s.dim == grammar.DimSubpassData && w.vulkan:
		kind, dim = "subpassInput", ""
	case s.storage:
		kind = "image"
	case w.vulkan && !s.combined:
		kind = "texture"
	}
	switch {
	case s.dim == grammar.DimRect:
		dim = "2DRect"
	case w.isWidened(s), s.dim == grammar.DimSubpassData && !w.vulkan:
		dim = "2D"
	}
	if s.multisampled {
		suffix = "MS"
	}
	if s.arrayed {
		suffix += "Array"
	}
	if s.depth && kind == "sampler" && prefix == "" && !s.multisampled && s.dim != grammar.Dim3D && s.dim != grammar.DimBuffer {
		w.need(&shadowTextures, at)
		suffix += "Shadow"
	}
	return prefix + kind + dim + suffix
}

func (w *writer) needShape(s shape, at ir.ID) {
	for _, row := range [...]struct {
		applies bool
		need    *feature
	}{
		{s.storage, &storageImages},
		{s.storage && s.multisampled, &desktopImages},
		{s.arrayed || s.dim == grammar.DimSubpassData || s.depth && s.dim == grammar.DimCube, &modernTextures},
		{s.dim == grammar.Dim3D, &volumeTextures},
		{s.dim == grammar.DimRect, &rectTextures},
		{s.dim == grammar.DimBuffer, &bufferTextures},
		{s.dim == grammar.DimCube && s.arrayed, &cubeArrays},
		{s.multisampled, &multisampling},
		{s.multisampled && s.arrayed, &multisampleSets},
	} {
		if row.applies {
			w.need(row.need, at)
		}
	}
}

// declareOpaque declares an image, a sampler or an acceleration structure.
func (w *writer) declareOpaque(v *analysis.Variable, qualifiers []string) {
	m, typ, at := w.m, w.m.Pointee(w.m.Type(v.ID)), w.usage.firstOf(w.m, v.ID)
	name, memory := "", ""
	if isImage(m, v.Type.ID) {
		s, use := shapeOf(m, v.Type.ID), w.usage.of(v.ID)
		if use.compared != 0 && use.plain != 0 && s.combined {
			w.refuse(use.plain, "one combined sampler that is used both with a depth comparison and without")
		}
		s.depth = use.compared != 0 || s.depth && use.plain == 0
		if name = w.imageName(s, at); s.storage {
			qualifiers, memory = w.storageImageQualifiers(v, s, qualifiers)
		} else if s.dim == grammar.DimSubpassData && w.vulkan && v.InputAttachment.Set {
			qualifiers = append(qualifiers, "input_attachment_index = "+itoa(v.InputAttachment.Value))
		} else if s.dim == grammar.DimSubpassData && w.vulkan {
			w.enable("GL_EXT_optional_input_attachment_index")
		}
	} else {
		name = w.p.TypeName(v.Type.ID)
	}
	w.declare(v.ID, func() {
		w.p.Line(layout(qualifiers), "uniform ", memory, w.precision(v.ID, typ), name, " ", w.p.Name(v.ID), w.dimensions(typ), ";")
	})
}

// storageImageQualifiers adds the format, and returns the memory qualifiers. OpenGL ES lets a shader both
// read and write only an image of one 32-bit channel, and an image with no format must be write-only.
func (w *writer) storageImageQualifiers(v *analysis.Variable, s shape, qualifiers []string) (_ []string, memory string) {
	use, at := w.usage.of(v.ID), w.usage.firstOf(w.m, v.ID)
	readOnly, writeOnly := v.ReadOnly, v.WriteOnly
	format := formatName(s.format)
	isWord := strings.HasPrefix(format, "r32")
	switch {
	case w.es && !isWord && (!isESFormat(format) || use.read && use.written):
		w.need(&desktopImages, at)
	case w.es && !isWord && !readOnly && !writeOnly:
		readOnly, writeOnly = !use.written, use.written
	case format == "" && !writeOnly && (use.read || w.vulkan):
		w.need(&unformatted, at)
	case format == "":
		writeOnly = true
	}
	if format != "" {
		qualifiers = append(qualifiers, format)
	}
	return qualifiers, w.modelQualifiers(v.ID) + memoryQualifiers(func(kind grammar.Decoration) bool {
		return w.index.Has(v.ID, kind) || kind == grammar.DecorationNonWritable && readOnly || kind == grammar.DecorationNonReadable && writeOnly
	})
}

func formatName(format grammar.ImageFormat) string {
	switch format {
	case grammar.ImageFormatUnknown:
		return ""
	case grammar.ImageFormatR11fG11fB10f:
		return "r11f_g11f_b10f"
	}
	return strings.NewReplacer("snorm", "_snorm", "a2", "_a2").Replace(strings.ToLower(format.String()))
}

func isESFormat(name string) bool {
	return strings.HasPrefix(name, "rgba") && name != "rgba16" && name != "rgba16_snorm"
}
