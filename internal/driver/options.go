package driver

import (
	"errors"
	"fmt"

	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl"
	"github.com/goshade/goshade/internal/inspect/device"
	"github.com/goshade/goshade/internal/pass"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/target"
)

// Options says how to compile. Set the fields, then call Complete. A Compiler only reads them,
// so any number may share one value.
type Options struct {
	front.Options
	GLSL glsl.Options
	pass.Rewrites

	// Language is that of every input that is source. If it is nil, each input's name chooses.
	Language front.Language
	// Languages are those that a name can choose, beyond the built-in ones. Go is passed in here,
	// so that programs which do not compile it do not link go/types.
	Languages []front.Language
	// Expect says what the inputs may be.
	Expect Expectation
	// AssemblyVersion is that of the modules made from assembly text. If it is zero, the text says,
	// or else DefaultAssemblyVersion, or else it is the latest.
	AssemblyVersion, DefaultAssemblyVersion grammar.Version

	Files          FileSystem // nil allows no file to be read
	IncludeFolders []string
	// SearchIncluders looks for an #include "name" beside every file that led to it, innermost first, as glslang does.
	SearchIncluders bool
	Libraries       []Library

	NoWarnings, WarningsAreErrors bool

	NaNClamp, InvertY bool
	// Features, unless it is nil, makes it an error to need any other optional feature of Vulkan.
	Features *device.Allowed
	// MaxIDBound, unless it is zero, replaces the limit that SPIR-V sets on a module's id bound.
	MaxIDBound uint32
	NoValidate bool
}

// Complete fills in what the options imply, or says why they cannot be obeyed.
func (o *Options) Complete() error {
	o.Imports = o.Imports || o.Library || len(o.Libraries) > 0
	env := &o.Target
	if env.SPIRV < grammar.V1_0 || env.SPIRV > grammar.Latest || uint8(env.SPIRV) != 0 {
		return fmt.Errorf("unknown version of SPIR-V %#x", uint32(env.SPIRV))
	}
	if env.API == target.Universal {
		env.API, env.Version = target.Vulkan, oldestVulkan[(env.SPIRV-grammar.V1_0)>>8]
	}
	if o.GLSL.IsRelaxed() && (o.GLSL.PlainGL || env.API == target.OpenGL) {
		return errors.New("relaxed and Shadertoy shaders are compiled for Vulkan, not for OpenGL")
	}
	if o.Features != nil && env.API != target.Vulkan {
		return errors.New("features can be limited only for Vulkan")
	}
	o.Optimize.PreserveBindings = o.Optimize.PreserveBindings || o.GLSL.PreserveBindings
	return nil
}

// oldestVulkan gives, by minor version of SPIR-V, the first Vulkan that takes it.
var oldestVulkan = [...]uint8{10, 11, 11, 11, 11, 12, 13}
