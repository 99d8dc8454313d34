package project

import (
	"cmp"

	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/lsp/text"
)

// rules is a way to take GLSL. The zero value leaves the options as they are, which is for Vulkan unless a flag says otherwise.
type rules struct {
	plain, relaxed, shadertoy, library bool
	standard                           dialect.Standard // if the shader has no #version
}

var (
	vulkan    = rules{}
	openGL    = rules{plain: true}
	webGL1    = rules{plain: true, standard: dialect.Standard{Version: 100, Profile: dialect.ES}}
	lenient   = rules{relaxed: true} // guesses the version, and takes the #include that a program's loader would obey
	shadertoy = rules{shadertoy: true}
	commonTab = rules{shadertoy: true, library: true}
)

func (r rules) apply(o *driver.Options) {
	g := &o.GLSL
	g.PlainGL, g.Relaxed, g.Shadertoy, o.Library = g.PlainGL || r.plain, g.Relaxed || r.relaxed, g.Shadertoy || r.shadertoy, o.Library || r.library
	if g.DefaultStandard = r.standard; g.PlainGL { // as in goshade check
		g.DefaultStandard, g.Standard = cmp.Or(g.Standard, r.standard), dialect.Standard{}
	}
}

// The words that give away what a shader was written for.
var (
	vulkanWords    = []string{"push_constant", "constant_id", "gl_VertexIndex", "gl_InstanceIndex", "subpassInput", "GL_EXT_ray_tracing", "buffer_reference"}
	oldWords       = []string{"attribute", "varying", "gl_FragColor", "gl_FragData"}
	shadertoyWords = []string{"iTime", "iResolution", "iMouse", "iFrame", "iChannel0"}
)

// candidates returns the rules that a file may have been written for, likeliest first.
func (c *config) candidates(f *text.File) []rules {
	if f == nil || f.WGSL || c.rulesGiven {
		return []rules{{}}
	}
	written, versioned := writtenVersion(f)
	written = cmp.Or(c.options.GLSL.Standard, written)
	hasMain, gl := f.HasWord("main"), openGL
	if f.HasWord("include") {
		gl = lenient
	}
	switch {
	case !hasMain && f.HasWord("mainImage"):
		return []rules{shadertoy}
	case versioned && dialect.Vulkan.Refuse(written) != nil:
		return []rules{gl}
	case f.HasWord(vulkanWords...):
		return []rules{vulkan}
	case written.Version != 0 && written.Profile != dialect.ES && written.Version <= 330:
		return []rules{gl, vulkan}
	case written.Version != 0 && !hasMain: // which OpenGL would overlook
		return []rules{vulkan}
	case written.Version != 0:
		return []rules{vulkan, gl}
	case !hasMain && f.HasWord(shadertoyWords...):
		return []rules{vulkan, lenient, commonTab}
	case !hasMain && front.StageOfFile(f.Path) == front.NoStage:
		return []rules{vulkan, lenient}
	case gl == openGL && f.HasWord(oldWords...):
		return []rules{webGL1, openGL}
	}
	return []rules{lenient}
}

// writtenVersion reads the #version line that a file starts with.
func writtenVersion(f *text.File) (standard dialect.Standard, found bool) {
	var words [4]string
	n := 0
	for t := range f.Code() {
		if n == len(words) || t.Directive == 0 || n > 0 && f.Is(t, "#") {
			break
		}
		words[n], n = f.Text(t), n+1
	}
	if words[1] != "version" {
		return standard, false
	}
	standard, _ = dialect.FindStandard(words[2], words[3]) // with an error comes what was likeliest meant
	return standard, true
}
