package driver

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/pass/link"
	"github.com/goshade/goshade/internal/pass/lower"
	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/target"
)

// Options says how to compile. A Compiler only reads them.
type Options struct {
	Language Language

	PlainGL   bool // check by the rules of OpenGL, with no thought of SPIR-V
	Relaxed   bool
	Shadertoy bool // implies Relaxed

	Standard, DefaultStandard dialect.Standard
	Preamble                  []byte // #define lines, mostly
	Files                     FileSystem
	IncludeFolders            []string
	// BindingBases replaces Language.BindingBase, stage by stage.
	BindingBases [dialect.NumStages][NumResourceKinds]uint32

	Libraries []*link.Unit

	NoWarnings, WarningsAreErrors bool

	Lower             lower.Set
	Optimize          opt.Options
	NaNClamp, InvertY bool
	Debug             bool
	NoValidate        bool
}

// Rules returns whose variant of GLSL the options ask for.
func (o *Options) Rules() dialect.Rules {
	switch {
	case o.PlainGL:
		return dialect.OpenGL
	case o.Relaxed || o.Shadertoy:
		return dialect.Relaxed
	case o.Language.Target.API == target.OpenGL:
		return dialect.OpenGLSPIRV
	}
	return dialect.Vulkan
}

// Settle completes the options, or says why they cannot be obeyed. Call it once all are set.
func (o *Options) Settle() error {
	o.Language.Imports = o.Language.Imports || o.Language.Library || len(o.Libraries) > 0
	env := &o.Language.Target
	if env.SPIRV < grammar.V1_0 || env.SPIRV > grammar.Latest || uint8(env.SPIRV) != 0 {
		return fmt.Errorf("unknown version of SPIR-V %#x", uint32(env.SPIRV))
	}
	if env.API == target.Universal {
		env.API, env.Version = target.Vulkan, oldestVulkan[(env.SPIRV-grammar.V1_0)>>8]
	}
	switch {
	case env.API == target.OpenCL:
		return errors.New("shaders cannot be compiled for OpenCL")
	case (o.Relaxed || o.Shadertoy) && (o.PlainGL || env.API != target.Vulkan):
		return errors.New("relaxed and Shadertoy shaders are compiled for Vulkan, not for OpenGL")
	}
	return nil
}

// oldestVulkan gives, by minor version of SPIR-V, the first Vulkan that takes it.
var oldestVulkan = [...]uint8{10, 11, 11, 11, 11, 12, 13}

// Define adds a macro to the preamble. The name may have parameters. It replaces an earlier one of that name.
func (o *Options) Define(name, value string) error {
	bare, _, _ := strings.Cut(name, "(")
	if strings.ContainsAny(name+value, "\r\n") || strings.HasSuffix(value, `\`) {
		return fmt.Errorf("the macro %q must fit on one line", bare)
	}
	if err := checkMacroName(bare); err != nil {
		return err
	}
	if definesMacro(o.Preamble, bare) {
		o.Preamble = append(o.Preamble, "#undef "+bare+"\n"...)
	}
	o.Preamble = append(o.Preamble, "#define "+name+" "+value+"\n"...)
	return nil
}

func definesMacro(preamble []byte, name string) bool {
	return bytes.Contains(preamble, []byte("#define "+name+" ")) || bytes.Contains(preamble, []byte("#define "+name+"("))
}

// Undefine takes a macro back.
func (o *Options) Undefine(name string) error {
	if err := checkMacroName(name); err != nil {
		return err
	}
	o.Preamble = append(o.Preamble, "#undef "+name+"\n"...)
	return nil
}

func checkMacroName(name string) error {
	switch {
	case !IsIdentifier(name):
		return fmt.Errorf("%q is not the name of a macro", name)
	case strings.HasPrefix(name, "GL_"):
		return fmt.Errorf("%q: names that start with GL_ are reserved", name)
	}
	return nil
}

// IsIdentifier reports whether text is a name in GLSL and C.
func IsIdentifier(text string) bool {
	for i, c := range []byte(text) {
		if letter := c | ('a' - 'A'); c != '_' && (letter < 'a' || letter > 'z') && (i == 0 || c < '0' || c > '9') {
			return false
		}
	}
	return text != ""
}
