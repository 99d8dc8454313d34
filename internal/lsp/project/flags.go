package project

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/wgsl"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/target"
)

// config is what the flags for one file say.
type config struct {
	options    driver.Options
	stage      front.Stage
	spirv      grammar.Version
	rulesGiven bool

	folder   string   // that relative paths start from
	sources  []string // where flags were looked for
	problems []error
}

// configure gathers a file's flags: those of the build, and then those of the editor.
func (p *Project) configure(path string) *config {
	c, command := new(config), p.findCommand(path)
	c.options.Target, _ = target.Parse("vulkan1.3") // so that nothing is refused for want of a flag
	if command.fromDatabase {
		c.options.Target, c.rulesGiven = target.Vulkan10, command.isOwn
	}
	if c.sources = command.sources; command.err != nil {
		c.problems = append(c.problems, command.err)
	}
	if c.read(command.flags, command.folder); command.fromDatabase && !command.isOwn {
		c.stage = front.NoStage
	}
	c.read(p.Flags, p.folderOf(path))

	o := &c.options
	o.Files, o.Expect, o.GLSL.AllowHeaders, o.GLSL.GuessStage = files{project: p}, driver.OnlySource, true, true
	if c.spirv != 0 {
		o.Target.SPIRV = c.spirv
	}
	if f := p.File(path); f != nil && f.WGSL {
		o.Language = wgsl.Language{}
	}
	return c
}

// flag is one that bears on checking, as goshade, glslc or glslang spells it. It has set if it takes a value, and otherwise on.
type flag struct {
	names string // separated by spaces
	set   func(c *config, value string) error
	on    func(c *config)
}

var flags = [...]flag{
	{names: "-I", set: (*config).include},
	{names: "-D --D --define-macro", set: func(c *config, definition string) error { return c.options.GLSL.DefineFlag(definition) }},
	{names: "-U --U --undef-macro", set: func(c *config, name string) error { return c.options.GLSL.Undefine(name) }},
	{names: "-std --glsl-version", set: (*config).setStandard},
	{names: "-fshader-stage", set: (*config).setStage},
	{names: "--target-env", set: (*config).setEnv},
	{names: "--target-spv", set: (*config).setSPIRV},
	{names: "--link", set: func(c *config, _ string) error { c.options.Imports = true; return nil }},
	{names: "--library", on: func(c *config) { c.options.Library = true }},
	{names: "--gl", on: func(c *config) { c.options.GLSL.PlainGL, c.rulesGiven = true, true }},
	{names: "--relaxed -R", on: func(c *config) { c.options.GLSL.Relaxed, c.rulesGiven = true, true }},
	{names: "--shadertoy", on: func(c *config) { c.options.GLSL.Shadertoy, c.rulesGiven = true, true }},
	{names: "-V -V100", on: func(c *config) { c.rulesGiven = true }},
	{names: "-G -G100", on: func(c *config) { c.options.Target, c.rulesGiven = target.Parse("opengl") }},
	{names: "-fauto-bind-uniforms --auto-map-bindings --amb", on: func(c *config) { c.options.GLSL.AutoBindings = true }},
	{names: "-fauto-map-locations --auto-map-locations --aml", on: func(c *config) { c.options.GLSL.AutoLocations = true }},
	{names: "-w", on: func(c *config) { c.options.NoWarnings = true }},
	{names: "-Wall", on: func(c *config) { c.options.AllWarnings = true }},
	{names: "-Werror", on: func(c *config) { c.options.WarningsAreErrors = true }},
}

// read obeys the flags that it knows. A build's other arguments are about its output, and are passed over.
func (c *config) read(args []string, folder string) {
	c.folder = folder
	for i := 0; i < len(args); i++ {
		arg := args[i]
		f, value := findFlag(arg)
		switch hasNext := i+1 < len(args); {
		case arg == "-S" && hasNext && front.FindStage(args[i+1]) != front.NoStage: // glslang's; that of glslc takes no value
			c.stage = front.FindStage(args[i+1])
		case f == nil:
		case f.on != nil:
			f.on(c)
		default:
			if value == "" && hasNext {
				i++
				value = args[i]
			}
			if err := f.set(c, value); err != nil {
				c.problems = append(c.problems, fmt.Errorf("the flag %s is ignored: %w", arg, err))
			}
		}
	}
}

// findFlag returns the flag that an argument names, and the value that is joined to it.
func findFlag(arg string) (found *flag, value string) {
	for i := range flags {
		for name := range strings.FieldsSeq(flags[i].names) {
			switch rest, ok := strings.CutPrefix(arg, name); {
			case !ok || rest != "" && flags[i].set == nil:
			case rest == "" || len(name) == len("-I"):
				return &flags[i], strings.TrimSpace(rest)
			case rest[0] == '=' || rest[0] == ' ':
				return &flags[i], strings.TrimSpace(rest[1:])
			}
		}
	}
	return nil, ""
}

func (c *config) include(folder string) error {
	c.options.IncludeFolders = append(c.options.IncludeFolders, resolve(c.folder, folder))
	return nil
}

func resolve(folder, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(folder, path)
}

func (c *config) setStandard(text string) error {
	standard, err := dialect.ParseStandard(text)
	if err == nil {
		c.options.GLSL.Standard = standard
	}
	return err
}

func (c *config) setStage(name string) error {
	if c.stage = front.FindStage(name); c.stage == front.NoStage {
		return fmt.Errorf("unknown stage %q", name)
	}
	return nil
}

func (c *config) setEnv(name string) error {
	if version, isGlslangs := strings.CutPrefix(name, "spirv"); isGlslangs {
		return c.setSPIRV("spv" + version)
	}
	env, ok := target.Parse(name)
	if !ok {
		return fmt.Errorf("unknown target environment %q", name)
	}
	c.options.Target, c.rulesGiven = env, true
	return nil
}

func (c *config) setSPIRV(name string) error {
	version, ok := target.ParseSPIRV(name)
	if !ok {
		return fmt.Errorf("unknown version of SPIR-V %q", name)
	}
	c.spirv = version
	return nil
}
