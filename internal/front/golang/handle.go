package golang

import (
	"go/types"
	"strings"

	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// imageShapes describes gpu's textures and images, by the ends of the names in their directives.
var imageShapes = [...]struct {
	suffix         string
	dim            grammar.Dim
	depth, arrayed bool
}{
	{"2D", grammar.Dim2D, false, false},
	{"2DArray", grammar.Dim2D, false, true},
	{"2DShadow", grammar.Dim2D, true, false},
	{"3D", grammar.Dim3D, false, false},
	{"Cube", grammar.DimCube, false, false},
}

// isHandle reports whether t is a texture, a sampler, an image, or an array of them.
func isHandle(t *typ) bool {
	return t.kind == kindHandle || t.kind == kindArray && t.length > 0 && t.elem.kind == kindHandle
}

// handleKind names the kind of texture, sampler or image that t is or points to, or returns "". To Go they are alike enough to convert.
func (c *compiler) handleKind(t *typ) string {
	if t.kind == kindPointer {
		t = t.elem
	}
	if t.kind != kindHandle {
		return ""
	}
	return c.special[t.source.Underlying()]
}

func (s *resourceSet) declareHandle(object *types.Var, t *typ, tag settings) *root {
	held := s.types.derive(*t)
	if t.kind == kindArray {
		held.elem = s.types.derive(*t.elem)
		held.elem.id = s.handleType(t.elem, tag)
		held.id = s.m.Intern(grammar.OpTypeArray, 0, held.elem.id, s.m.ConstUint(uint32(t.length)))
	} else {
		held.id = s.handleType(t, tag)
	}
	r := s.interfaceVariable(object, held, grammar.StorageClassUniformConstant)
	s.bind(r, object, tag)
	return r
}

func (s *resourceSet) handleType(t *typ, tag settings) ir.ID {
	name, image := s.special[t.source.Underlying()], build.ImageType{Texel: s.m.Float(32)}
	for _, shape := range &imageShapes {
		if strings.HasSuffix(name, shape.suffix) {
			image.Dim, image.Depth, image.Arrayed = shape.dim, shape.depth, shape.arrayed
		}
	}
	if strings.Contains(name, "image") {
		tag.allow("an image", "set=", "binding=", "format=", "readonly", "writeonly", "coherent")
		unsigned := name[0] == 'u'
		if image.Storage, image.Format = true, s.imageFormat(tag, unsigned); unsigned {
			image.Texel = s.m.Int(32, false)
		}
		return image.ID(s.m)
	}
	tag.allow("a texture or a sampler", "set=", "binding=")
	switch isTexture := strings.HasPrefix(name, "texture"); {
	case !isTexture && name != "sampler":
		return s.m.Intern(grammar.OpTypeSampledImage, 0, image.ID(s.m))
	case s.forOpenGL():
		s.fail(tag.pos, "OpenGL has no separate textures and samplers; use a combined one, such as gpu.Sampler2D")
	case isTexture:
		return image.ID(s.m)
	}
	return s.m.Intern(grammar.OpTypeSampler, 0)
}

// imageFormat reads a format as GLSL spells it. An image that is only written may have none.
func (s *resourceSet) imageFormat(tag settings, unsigned bool) grammar.ImageFormat {
	text, given := tag.text("format")
	if !given && tag.has("writeonly") {
		return grammar.ImageFormatUnknown
	}
	var choices []string
	for _, format := range grammar.KindImageFormat.Info().Enumerants[1:] {
		name := strings.ToLower(format.Name)
		if strings.HasSuffix(name, "i") != unsigned || strings.HasSuffix(name, "ui") != unsigned || strings.HasPrefix(name, "r64") {
			continue
		}
		if choices = append(choices, name); name == strings.ReplaceAll(text, "_", "") {
			return grammar.ImageFormat(format.Value)
		}
	}
	s.fail(tag.pos, "the image needs format=NAME in its tag%s", suggest(text, choices))
	return 0
}
