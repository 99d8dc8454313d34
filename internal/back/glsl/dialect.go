package glsl

import (
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/back/translation"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// dialect is a version of GLSL, and the extensions that the text has come to need.
type dialect struct {
	module     *ir.Module
	vulkan, es bool
	legacy     bool // before 1.30: no unsigned integers, bit operations or switch
	version    int

	extensions []string
	directives []string // other lines for the preprocessor
}

func dialectOf(m *ir.Module, target translation.Target) dialect {
	d := dialect{module: m, vulkan: target.Language == translation.VulkanGLSL, es: target.Language == translation.ESSL, version: target.Version}
	if d.vulkan {
		d.version = 460
	}
	d.legacy = d.version < 130
	return d
}

func (d *dialect) versionText() string {
	if d.es && !d.legacy {
		return strconv.Itoa(d.version) + " es"
	}
	return strconv.Itoa(d.version)
}

func (d *dialect) hasPrecision() bool { return d.es || d.vulkan }

// feature is something that not every version has.
type feature struct {
	name       string
	glsl, essl support
	vulkan     string // the extension that Vulkan's GLSL needs for it, if any
}

// support says when one family of versions has a feature.
type support struct {
	core      int // the first version that has it, or zero
	extension string
	from      int // the first version that can use the extension
}

func since(version int) support { return support{core: version} }

func (d *dialect) support(f *feature) support {
	if d.es {
		return f.essl
	}
	return f.glsl
}

// has reports whether the feature needs no extension, or this is Vulkan's GLSL.
func (d *dialect) has(f *feature) bool {
	s := d.support(f)
	return d.vulkan || s.core != 0 && d.version >= s.core
}

// offers reports whether need would succeed.
func (d *dialect) offers(f *feature) bool {
	s := d.support(f)
	return d.has(f) || s.extension != "" && d.version >= s.from
}

// need turns on what a feature needs, or else refuses the instruction that uses it.
func (d *dialect) need(f *feature, at ir.ID) {
	switch {
	case d.vulkan:
		d.enable(f.vulkan)
	case d.has(f):
	case d.offers(f):
		d.enable(d.support(f).extension)
	default:
		panic(legalize.Refuse(d.module, at, f.name, d.firstWith(f)))
	}
}

// firstWith names the first target that has a feature, from this family if there is one.
func (d *dialect) firstWith(f *feature) string {
	name := func(family string, s support) string {
		if s.extension != "" {
			return family + strconv.Itoa(s.from)
		}
		return family + strconv.Itoa(s.core)
	}
	switch {
	case d.es && f.essl != (support{}):
		return name("essl", f.essl)
	case f.glsl != (support{}):
		return name("glsl", f.glsl)
	}
	return "Vulkan's glsl"
}

func (d *dialect) enable(extension string) {
	if extension != "" && !slices.Contains(d.extensions, extension) {
		d.extensions = append(d.extensions, extension)
	}
}

// needVulkan is need for what only Vulkan's GLSL has.
func (d *dialect) needVulkan(name, extension string, at ir.ID) {
	d.need(&feature{name: name, vulkan: extension}, at)
}

// refuse gives up at what no version has.
func (d *dialect) refuse(at ir.ID, feature string) { panic(legalize.Refuse(d.module, at, feature, "")) }

func (d *dialect) direct(line string) {
	if !slices.Contains(d.directives, line) {
		d.directives = append(d.directives, line)
	}
}

func (d *dialect) needStage(model grammar.ExecutionModel) {
	switch model {
	case grammar.ExecutionModelVertex, grammar.ExecutionModelFragment:
	case grammar.ExecutionModelGLCompute:
		d.need(&computeStage, 0)
	case grammar.ExecutionModelGeometry:
		d.need(&geometryStage, 0)
	case grammar.ExecutionModelTessellationControl, grammar.ExecutionModelTessellationEvaluation:
		d.need(&tessellationStages, 0)
	case grammar.ExecutionModelTaskEXT, grammar.ExecutionModelMeshEXT:
		d.needVulkan("task and mesh shaders", "GL_EXT_mesh_shader", 0)
	case grammar.ExecutionModelTaskNV, grammar.ExecutionModelMeshNV:
		d.refuse(0, "the task and mesh shaders of SPV_NV_mesh_shader")
	default:
		d.need(&rayTracing, 0)
	}
}
