package golang

import (
	"go/types"
	"strings"

	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// handles describes gpu's textures and images, under the names in their directives.
var handles = [...]struct {
	name           string
	dim            grammar.Dim
	depth, arrayed bool
}{
	{"sampler2D", grammar.Dim2D, false, false},
	{"sampler2DArray", grammar.Dim2D, false, true},
	{"sampler2DShadow", grammar.Dim2D, true, false},
	{"sampler3D", grammar.Dim3D, false, false},
	{"samplerCube", grammar.DimCube, false, false},
	{"image2D", grammar.Dim2D, false, false},
	{"image3D", grammar.Dim3D, false, false},
	{"uimage2D", grammar.Dim2D, false, false},
}

// isHandle reports whether t is a texture, an image, or an array of them.
func isHandle(t *typ) bool {
	return t.kind == kindHandle || t.kind == kindArray && t.length > 0 && t.elem.kind == kindHandle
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
	name, texel := s.special[t.source.Underlying()], s.m.Float(32)
	image := func(storage bool, format grammar.ImageFormat) (id ir.ID) {
		for _, h := range handles {
			if h.name == name {
				id = build.ImageType{Texel: texel, Dim: h.dim, Depth: h.depth, Arrayed: h.arrayed, Storage: storage, Format: format}.ID(s.m)
			}
		}
		return id
	}
	if strings.HasPrefix(name, "sampler") {
		tag.allow("a texture", "set=", "binding=")
		return s.m.Intern(grammar.OpTypeSampledImage, 0, image(false, grammar.ImageFormatUnknown))
	}
	tag.allow("an image", "set=", "binding=", "format=", "readonly", "writeonly", "coherent")
	unsigned := name[0] == 'u'
	if unsigned {
		texel = s.m.Int(32, false)
	}
	return image(true, s.imageFormat(tag, unsigned))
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
