package main

import (
	"fmt"
	"strings"

	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/target"
)

// sourceSettings says how to compile source. Every command that loads a module has them.
type sourceSettings struct {
	options   driver.Options // complete only after resolve
	env       target.Env
	envGiven  bool
	spirv     grammar.Version
	stage     dialect.Stage
	goEntry   string
	libraries []string
}

func (s *sourceSettings) flags() []flag {
	o := &s.options
	return []flag{
		{"--target-env", "ENV", "the client: vulkan1.0 to vulkan1.4, opengl, or spv1.0 to spv1.6", s.setEnv},
		{"--target-spv", "VERSION", "compile to spv1.0 ... spv1.6, in place of the client's newest", s.setSPIRV},
		{"-D", "NAME[=VALUE]", "define a macro", s.define},
		{"-U", "NAME", "undefine a macro", o.Undefine},
		listFlag("-I", "FOLDER", "look for includes in FOLDER too", &o.IncludeFolders),
		listFlag("--link", "LIBRARY", "resolve functions that have no body from LIBRARY", &s.libraries),
		{"-std=", "VERSION", "override #version, as in 450core or 310es", s.setStandard},
		{"-fshader-stage=", "STAGE", "the stage of the inputs that follow: vert, frag, comp ...", s.setStage},
		boolFlag("-fauto-bind-uniforms", "give resources that have no binding the next free one", &o.Language.AutoBindings),
		boolFlag("-fauto-map-locations", "give inputs and outputs that have no location the next one", &o.Language.AutoLocations),
		boolFlag("--relaxed", "take GLSL that was written for OpenGL or WebGL", &o.Relaxed),
		boolFlag("--shadertoy", "take a Shadertoy shader: add its inputs, and call mainImage", &o.Shadertoy),
		boolFlag("-w", "give no warnings", &o.NoWarnings),
		boolFlag("-Wall", "give the warnings that glslc lacks too", &o.Language.AllWarnings),
		boolFlag("-Werror", "treat warnings as errors", &o.WarningsAreErrors),
	}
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

func (s *sourceSettings) define(definition string) error {
	name, value, _ := strings.Cut(definition, "=")
	return s.options.Define(name, value)
}

func (s *sourceSettings) setStandard(text string) (err error) {
	s.options.Standard, err = dialect.ParseStandard(text)
	return err
}

func (s *sourceSettings) setStage(name string) (err error) {
	s.stage, err = parseStage(name)
	return err
}

func parseStage(name string) (dialect.Stage, error) {
	if stage := front.FindStage(name); stage != dialect.NoStage {
		return stage, nil
	}
	var known []string
	for stage := dialect.Vertex; stage < dialect.NumStages; stage++ {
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

// resolve completes the options once all flags have been read.
func (s *sourceSettings) resolve(c *console) error {
	if err := c.loadLibraries(s); err != nil {
		return err
	}
	s.options.Language.Target, s.options.Files = s.envOr(target.Vulkan10), disk{}
	return s.options.Settle()
}
