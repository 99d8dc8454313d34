package goshade

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl"
	"github.com/goshade/goshade/internal/inspect/device"
	"github.com/goshade/goshade/internal/pass/link"
	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/target"
	"github.com/goshade/goshade/spirv"
)

// Options controls a compilation. The zero value compiles for Vulkan 1.0, as glslc does.
type Options struct {
	// Stage is a suffix such as "vert", "frag" or "comp". If it is empty, the stage comes
	// from #pragma shader_stage or else from the shader's name.
	Stage string
	// Entry names the only entry point to compile, in a language that can have several.
	Entry string
	// Language replaces the one that the shader's name implies. Package gosource has the value for Go.
	Language *Language
	// TargetEnv is "vulkan1.0" to "vulkan1.4", or "opengl".
	TargetEnv string
	// TargetSPIRV replaces the newest version that TargetEnv takes.
	TargetSPIRV spirv.Version
	// Dialect says what the source was written for.
	Dialect Dialect

	// Defines are macros and their values. A name may have parameters, as in "MIX(a, b)".
	Defines map[string]string
	// Files is where #include reads; nil allows none. No path leads out of it, though one
	// from [os.DirFS] follows links, as one from [os.Root.FS] does not.
	Files fs.FS
	// IncludeDirs are folders in Files. They are searched for <name>, and for a "name" that
	// is not beside the file that includes it.
	IncludeDirs []string
	// Libraries supply the functions that the shader declares and does not define.
	Libraries []*spirv.Library

	AutoBindings  bool // give resources that have no binding the one that glslc's -fauto-bind-uniforms would
	AutoLocations bool // likewise for locations and -fauto-map-locations
	Library       bool // export every function; no main is needed
	Debug         bool // embed the source and each instruction's line
	AllWarnings   bool // give the warnings that glslc lacks too, such as for unused variables

	// DebugInfo describes functions, variables and types to a debugger, and takes the place of Debug.
	DebugInfo DebugInfo

	Optimize Optimization
	// Features, unless it is nil, lists the optional features of Vulkan that the shader may need, by
	// the names in [spirv.Reflection.VulkanFeatures]. Any other is an error at the line that causes it.
	Features []string
	// Lower names the operations to replace by plain arithmetic, as for [spirv.Module.Lower].
	Lower []string
}

// Language is a source language that this package does not link itself.
type Language front.Handle

// DebugInfo says whether a module gets NonSemantic.Shader.DebugInfo.100, which RenderDoc and Nsight read.
type DebugInfo int

// The levels of debug information.
const (
	NoDebugInfo            DebugInfo = iota
	DebugInfoWithoutSource           // as -gV
	DebugInfoWithSource              // as -gVS
)

// Optimization says what to optimize for.
type Optimization int

// The optimizations.
const (
	NoOptimization Optimization = iota
	ForSpeed                    // as -O
	ForSize                     // as -Os
)

// Dialect is a variant of GLSL.
type Dialect int

// The dialects.
const (
	// Standard is GLSL as it is specified for the target environment.
	Standard Dialect = iota
	// Relaxed is GLSL that was written for OpenGL or WebGL, to be compiled for Vulkan.
	Relaxed
	// Shadertoy is Relaxed with that site's inputs, and a main that calls mainImage.
	Shadertoy
	// PlainOpenGL is GLSL by the rules of OpenGL and OpenGL ES drivers. It is for [Check] only.
	PlainOpenGL
)

func (o *Options) inputs(sources []Source) ([]driver.Input, error) {
	inputs := make([]driver.Input, len(sources))
	for i, source := range sources {
		stage := cmp.Or(source.Stage, o.Stage)
		inputs[i] = driver.Text(source.Name, source.Text)
		if stage == "" {
			continue
		}
		if inputs[i].Stage = front.FindStage(stage); inputs[i].Stage == front.NoStage {
			return nil, fmt.Errorf("unknown stage %q", stage)
		}
	}
	return inputs, nil
}

func (o *Options) debugLevel() front.DebugLevel {
	switch {
	case o.DebugInfo == DebugInfoWithSource:
		return front.DebugInfoWithSource
	case o.DebugInfo == DebugInfoWithoutSource:
		return front.DebugInfo
	case o.Debug:
		return front.DebugLines
	}
	return front.NoDebug
}

func (o *Options) fill(settings *driver.Options) error {
	env, known := target.Parse(cmp.Or(o.TargetEnv, "vulkan1.0"))
	env.SPIRV = cmp.Or(grammar.Version(o.TargetSPIRV), env.SPIRV)
	*settings = driver.Options{
		Options: front.Options{Target: env, Entry: o.Entry, Library: o.Library, AllWarnings: o.AllWarnings, Debug: o.debugLevel()},
		GLSL: glsl.Options{
			Relaxed: o.Dialect == Relaxed, Shadertoy: o.Dialect == Shadertoy, PlainGL: o.Dialect == PlainOpenGL,
			AutoBindings: o.AutoBindings, AutoLocations: o.AutoLocations,
		},
		Language: (*front.Handle)(o.Language).Language(), Expect: driver.OnlySource, IncludeFolders: o.IncludeDirs,
	}
	settings.Optimize.Goal = opt.Goal(o.Optimize)
	if o.Files != nil {
		settings.Files = driver.FS{FS: o.Files}
	}
	switch {
	case o.DebugInfo < NoDebugInfo || o.DebugInfo > DebugInfoWithSource:
		return fmt.Errorf("unknown level of debug information %d", o.DebugInfo)
	case !known:
		return fmt.Errorf("unknown target environment %q", o.TargetEnv)
	case o.Dialect < Standard || o.Dialect > PlainOpenGL:
		return fmt.Errorf("unknown dialect %d", o.Dialect)
	case o.Optimize < NoOptimization || o.Optimize > ForSize:
		return fmt.Errorf("unknown optimization %d", o.Optimize)
	}
	if o.Features != nil {
		settings.Features = new(device.Allowed)
	}
	for _, name := range o.Features {
		if err := settings.Features.Add(name); err != nil {
			return err
		}
	}
	for _, name := range o.Lower {
		if err := settings.Lower.Add(name); err != nil {
			return err
		}
	}
	for _, library := range o.Libraries {
		if !(*link.Unit)(library).Ready() {
			return link.ErrNotReady
		}
		settings.Libraries = append(settings.Libraries, driver.Library{Unit: (*link.Unit)(library)})
	}
	if len(o.Defines) > 0 {
		if err := o.define(&settings.GLSL); err != nil {
			return err
		}
	}
	return settings.Complete()
}

func (o *Options) define(settings *glsl.Options) error {
	for _, name := range slices.Sorted(maps.Keys(o.Defines)) {
		if err := settings.Define(name, o.Defines[name]); err != nil {
			return err
		}
	}
	return nil
}
