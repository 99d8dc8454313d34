package glsl

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/emit"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/target"
)

// The kinds of resource, which index Options.BindingBases.
const (
	ResourceSampler               = emit.ResourceSampler
	ResourceTexture               = emit.ResourceTexture
	ResourceImage                 = emit.ResourceImage
	ResourceUniformBuffer         = emit.ResourceUniformBuffer
	ResourceStorageBuffer         = emit.ResourceStorageBuffer
	ResourceCombinedSampler       = emit.ResourceCombinedSampler
	ResourceAccelerationStructure = emit.ResourceAccelerationStructure
	NumResourceKinds              = emit.NumResourceKinds
)

// ResourceKind is a kind of resource whose bindings can be shifted together.
type ResourceKind = emit.ResourceKind

// Options are those that only GLSL has. Packages check and emit say what most of them do.
type Options struct {
	PlainGL   bool // check by the rules of OpenGL, with no thought of SPIR-V
	Relaxed   bool
	Shadertoy bool // implies Relaxed

	// These are for Check alone. AllowHeaders takes a file that is meant to be included, and needs no
	// #version, stage or main. With it, GuessStage takes a shader whose stage is unknown too.
	AllowHeaders, GuessStage bool

	// Standard overrides #version, and DefaultStandard applies to a shader that has none.
	Standard, DefaultStandard dialect.Standard
	Preamble                  []byte // read just after #version; #define lines, mostly
	Limits                    map[string]int

	EntryPoint string // the name that main gets

	AutoLocations, AutoBindings, PreserveBindings bool
	CombineSamplers, DiscardTerminates            bool
	BindingBases                                  [front.NumStages][NumResourceKinds]uint32
	basesBySet                                    map[setOfKind]uint32

	FirstUniformLocation uint32
	UniformLocations     map[string]uint32
	KeepUncalled         bool
	DropUnmatchedOutputs bool // for stages that are compiled together
}

type setOfKind struct {
	stage front.Stage
	kind  ResourceKind
	set   uint32
}

// SetBindingBase overrides BindingBases for the resources in one descriptor set.
func (o *Options) SetBindingBase(stage front.Stage, kind ResourceKind, set, base uint32) {
	if o.basesBySet == nil {
		o.basesBySet = map[setOfKind]uint32{}
	}
	o.basesBySet[setOfKind{stage, kind, set}] = base
}

func (o *Options) bindingBase(stage front.Stage, kind ResourceKind, set uint32) uint32 {
	if base, found := o.basesBySet[setOfKind{stage, kind, set}]; found {
		return base
	}
	return o.BindingBases[stage][kind]
}

// IsRelaxed reports whether the source was written for OpenGL, and is to be rewritten for Vulkan.
func (o *Options) IsRelaxed() bool { return o.Relaxed || o.Shadertoy }

// FirstBinding returns where the automatic bindings of a kind of descriptor start.
func (o *Options) FirstBinding(stage front.Stage, d analysis.Descriptor, set uint32) uint32 {
	kind := ResourceTexture
	switch d {
	case analysis.DescriptorSampler:
		kind = ResourceSampler
	case analysis.DescriptorCombinedImage, analysis.DescriptorUniformTexels:
		kind = ResourceCombinedSampler
	case analysis.DescriptorStorageImage, analysis.DescriptorStorageTexels:
		kind = ResourceImage
	case analysis.DescriptorUniformBuffer:
		kind = ResourceUniformBuffer
	case analysis.DescriptorStorageBuffer:
		kind = ResourceStorageBuffer
	case analysis.DescriptorAccelerationStructure:
		kind = ResourceAccelerationStructure
	}
	return o.bindingBase(stage, kind, set)
}

// rules returns whose variant of GLSL the options ask for.
func (o *Options) rules(env target.Env) dialect.Rules {
	switch {
	case o.PlainGL:
		return dialect.OpenGL
	case o.IsRelaxed():
		return dialect.Relaxed
	case env.API == target.OpenGL:
		return dialect.OpenGLSPIRV
	}
	return dialect.Vulkan
}

// DefineFlag is Define for the value of a -D flag: NAME or NAME=VALUE.
func (o *Options) DefineFlag(definition string) error {
	name, value, _ := strings.Cut(definition, "=")
	return o.Define(name, value)
}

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
