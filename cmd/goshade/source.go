package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/golang"
	"github.com/goshade/goshade/internal/inspect/device"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/target"
)

// sourceSettings says how to compile source. Every command that loads a module has them.
type sourceSettings struct {
	options   driver.Options // complete only after resolve
	env       target.Env
	envGiven  bool
	spirv     grammar.Version
	stage     front.Stage
	libraries []string
	limits    []limitSetting

	resolved bool
	sources  []string // what resolve read, or looked for in vain
}

func (s *sourceSettings) flags() []flag {
	o := &s.options
	return []flag{
		s.envFlag(),
		{"--target-spv", "VERSION", "compile to spv1.0 ... spv1.6, in place of the client's newest", s.setSPIRV},
		{"-x", "LANGUAGE", "the language of the source, if not the one that its suffix implies", s.setLanguage},
		{"--features", "LIST", "the only optional Vulkan features that source may need, with commas between; may be none", s.allowFeatures},
		{"-D", "NAME[=VALUE]", "define a macro", s.options.GLSL.DefineFlag},
		{"-U", "NAME", "undefine a macro", o.GLSL.Undefine},
		listFlag("-I", "FOLDER", "look for includes in FOLDER too", &o.IncludeFolders),
		listFlag("--link", "LIBRARY", "resolve functions that have no body from LIBRARY", &s.libraries),
		{"-std=", "VERSION", "override #version, as in 450core or 310es", s.setStandard},
		{"-fshader-stage=", "STAGE", "the stage of the inputs that follow: vert, frag, comp ...", s.setStage},
		boolFlag("-fauto-bind-uniforms", "give resources that have no binding the next free one", &o.GLSL.AutoBindings),
		boolFlag("-fauto-map-locations", "give inputs and outputs that have no location the next one", &o.GLSL.AutoLocations),
		boolFlag("--relaxed", "take GLSL that was written for OpenGL or WebGL", &o.GLSL.Relaxed),
		boolFlag("--shadertoy", "take a Shadertoy shader: add its inputs, and call mainImage", &o.GLSL.Shadertoy),
		boolFlag("-w", "give no warnings", &o.NoWarnings),
		boolFlag("-Wall", "give the warnings that glslc lacks too", &o.AllWarnings),
		boolFlag("-Werror", "treat warnings as errors", &o.WarningsAreErrors),
	}
}

func (s *sourceSettings) envFlag() flag {
	return flag{"--target-env", "ENV", "the client: vulkan1.0 to vulkan1.4, opengl, or spv1.0 to spv1.6", s.setEnv}
}

func (s *sourceSettings) setEnv(name string) error {
	if s.env, s.envGiven = target.Parse(name); !s.envGiven {
		return fmt.Errorf("unknown target environment %q", name)
	}
	return nil
}

func (s *sourceSettings) setSPIRV(name string) error {
	var ok bool
	if s.spirv, ok = target.ParseSPIRV(name); !ok {
		return fmt.Errorf("unknown version %q; the versions are spv1.0 to spv%v", name, grammar.Latest)
	}
	return nil
}

func (s *sourceSettings) allowFeatures(list string) error {
	if s.options.Features == nil {
		s.options.Features = new(device.Allowed)
	}
	for name := range strings.SplitSeq(list, ",") {
		if name = strings.TrimSpace(name); name == "" || name == "none" {
			continue
		}
		if err := s.options.Features.Add(name); err != nil {
			return err
		}
	}
	return nil
}

func (s *sourceSettings) setStandard(text string) (err error) {
	s.options.GLSL.Standard, err = dialect.ParseStandard(text)
	return err
}

func (s *sourceSettings) setStage(name string) (err error) {
	s.stage, err = parseStage(name)
	return err
}

func parseStage(name string) (front.Stage, error) {
	if stage := front.FindStage(name); stage != front.NoStage {
		return stage, nil
	}
	var known []string
	for stage := front.Vertex; stage < front.NumStages; stage++ {
		known = append(known, stage.Suffix())
	}
	return 0, fmt.Errorf("unknown stage %q; the stages are %s", name, strings.Join(known, ", "))
}

// envOr returns the environment that --target-env and --target-spv named, or else the fallback.
func (s *sourceSettings) envOr(fallback target.Env) target.Env {
	if s.envGiven {
		fallback = s.env
	}
	if s.spirv != 0 {
		fallback.SPIRV = s.spirv
	}
	return fallback
}

func (s *sourceSettings) setLanguage(name string) error { return s.complete().SetLanguage(name) }

// complete returns the options with what the command adds to the flags.
func (s *sourceSettings) complete() *driver.Options {
	o := &s.options
	if o.Files == nil {
		o.Files, o.Languages = driver.Disk{}, []front.Language{golang.Language{}}
	}
	o.Target, o.AssemblyVersion = s.envOr(target.Vulkan10), s.envOr(target.Env{}).SPIRV
	return o
}

// resolve completes the options once all flags have been read, and reads the files that the flags name.
func (s *sourceSettings) resolve(c *console) error {
	if s.resolved {
		return nil
	}
	s.sources = nil
	o := s.complete()
	if err := cmp.Or(o.Complete(), s.applyLimits(c)); err != nil {
		return err
	}
	libraries, err := c.openAll(s.libraries, s)
	if err != nil {
		return err
	}
	result, err := c.accept(o.LoadLibraries(c.context(), libraries...))
	s.sources, s.resolved = slices.Concat(s.sources, result.Read, result.Missed), err == nil
	return err
}

// formOf says what a path holds, as far as its name tells.
func (s *sourceSettings) formOf(path string) driver.Form {
	in := driver.File(path)
	if info, err := os.Stat(path); err == nil {
		in.IsFolder = info.IsDir()
	}
	return s.complete().FormOf(&in)
}

// pickEntry applies --entry to an input, and returns the name to look for in its module. That is
// empty if the input's front end takes the name, and compiles only that entry point.
func (s *sourceSettings) pickEntry(path, name string) string {
	if name == "" || s.formOf(path) != driver.OtherSource {
		return name
	}
	s.options.Entry = name
	return ""
}
