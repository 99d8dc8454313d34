package goshade

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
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

	Optimize Optimization
	// Lower names the operations to replace by plain arithmetic, as for [spirv.Module.Lower].
	Lower []string
}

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

func (o *Options) translate(source driver.Source) (driver.Input, *driver.Options, error) {
	if o == nil {
		o = new(Options)
	}
	input := driver.Input{Source: source, Stage: front.FindStage(o.Stage)}
	env, known := target.Parse(cmp.Or(o.TargetEnv, "vulkan1.0"))
	env.SPIRV = cmp.Or(grammar.Version(o.TargetSPIRV), env.SPIRV)
	settings := &driver.Options{
		Language: driver.Language{
			Target: env, AutoBindings: o.AutoBindings, AutoLocations: o.AutoLocations, Library: o.Library, AllWarnings: o.AllWarnings,
		},
		Relaxed: o.Dialect == Relaxed, Shadertoy: o.Dialect == Shadertoy, PlainGL: o.Dialect == PlainOpenGL,
		IncludeFolders: o.IncludeDirs, Debug: o.Debug, Optimize: opt.Options{Goal: opt.Goal(o.Optimize)},
	}
	if o.Files != nil {
		settings.Files = includeFS{o.Files}
	}
	switch {
	case o.Stage != "" && input.Stage == dialect.NoStage:
		return input, nil, fmt.Errorf("unknown stage %q", o.Stage)
	case !known:
		return input, nil, fmt.Errorf("unknown target environment %q", o.TargetEnv)
	case o.Dialect < Standard || o.Dialect > PlainOpenGL:
		return input, nil, fmt.Errorf("unknown dialect %d", o.Dialect)
	case o.Optimize < NoOptimization || o.Optimize > ForSize:
		return input, nil, fmt.Errorf("unknown optimization %d", o.Optimize)
	}
	for _, name := range o.Lower {
		if err := settings.Lower.Add(name); err != nil {
			return input, nil, err
		}
	}
	for _, library := range o.Libraries {
		if !(*link.Unit)(library).Ready() {
			return input, nil, link.ErrNotReady
		}
		settings.Libraries = append(settings.Libraries, (*link.Unit)(library))
	}
	for _, name := range slices.Sorted(maps.Keys(o.Defines)) {
		if err := settings.Define(name, o.Defines[name]); err != nil {
			return input, nil, err
		}
	}
	return input, settings, settings.Settle()
}

// includeFS reads includes from an fs.FS.
type includeFS struct{ files fs.FS }

func (includeFS) Folder(name string) string { return path.Dir(name) }

func (includeFS) Same(a, b string) bool { return path.Clean(a) == path.Clean(b) }

func (f includeFS) Read(folder, name string) (string, []byte, error) {
	joined := path.Join(folder, name)
	if strings.HasPrefix(name, "/") || !fs.ValidPath(joined) {
		return joined, nil, driver.ErrOutside
	}
	text, err := fs.ReadFile(f.files, joined)
	return joined, text, err
}
