package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/target"
)

// glslangCommand is what goshade is under the name glslangValidator or glslang.
var glslangCommand = command{
	name:     "glslangValidator",
	operands: "IN...",
	summary:  "Compile or check GLSL, with glslangValidator's flags",
	details:  "With -V or -G each input becomes STAGE.spv. With neither, the inputs are checked by OpenGL's rules.",
	anyCase:  true,
	new:      func() action { return new(glslangAction) },
}

// glslangVersion is the release whose flags and language this mode follows, which is what scripts want to know.
const glslangVersion = "11:16.6.0"

// glslangAction translates its flags into those of compile or check.
type glslangAction struct {
	compile                 compileAction
	client                  target.API
	link, quiet, desktop    bool
	readable, absolute      bool
	stdin, bareVersion      bool
	entryPoint, sourceEntry string
}

func (a *glslangAction) flags() []flag {
	c := &a.compile
	s, o := &c.source, &c.source.options
	return slices.Concat(
		synonyms(constFlag("-V", "compile for Vulkan", &a.client, target.Vulkan), "-V100"),
		synonyms(constFlag("-G", "compile for OpenGL", &a.client, target.OpenGL), "-G100"),
		synonyms(flag{"--D", "NAME[=VALUE]", "", s.options.GLSL.DefineFlag}, "--define-macro"),
		synonyms(flag{"-U", "NAME", "undefine a macro", o.GLSL.Undefine}, "--U", "--undef-macro"),
		synonyms(flag{"-P", "TEXT", "read TEXT just after #version", a.addPreamble}, "--P", "--preamble-text"),
		synonyms(stringFlag("-e", "NAME", "with --source-entrypoint, the name of the entry point", &a.entryPoint), "--entry-point"),
		synonyms(stringFlag("--source-entrypoint", "main", "let -e rename main", &a.sourceEntry), "--sep"),
		synonyms(flag{"--vn", "NAME", "write a C header that defines the array NAME", a.setVariable}, "--variable-name"),
		synonyms(boolFlag("--auto-map-bindings", "give resources that have no binding the next free one", &o.GLSL.AutoBindings), "--amb", "--auto-map-binding"),
		synonyms(boolFlag("--auto-map-locations", "give inputs and outputs that have no location the next one", &o.GLSL.AutoLocations), "--aml"),
		synonyms(boolFlag("--invert-y", "negate the y of gl_Position", &o.InvertY), "--iy"),
		synonyms(boolFlag("-w", "give no warnings", &o.NoWarnings), "--suppress-warnings"),
		synonyms(boolFlag("--version", "print the version", &c.showVersion), "-v"),
		synonyms(boolFlag("-dumpversion", "", &a.bareVersion), "-dumpfullversion"),
		synonyms(boolFlag("--quiet", "do not print the inputs' names", &a.quiet), "-s"),
		s.shiftFlags(),
		synonyms(boolFlag("--keep-uncalled", "keep the functions that main does not reach", &o.GLSL.KeepUncalled), "--ku"),
		// goshade always does what these ask for.
		synonyms(ignoredFlag("--spirv-val", ""), "-t", "-C", "--enhanced-msgs", "--error-column", "--relax-set-binding-limits"),
		// glslang applies these to HLSL alone.
		synonyms(ignoredFlag("--no-storage-format", ""), "--nsf"),
		synonyms(refusedFlag("-i", errNotImplemented), "-q", "-c", "-m", "-r", "--relaxed-errors",
			"--flatten-uniform-arrays", "--fua", "--resource-set-binding", "--rsb",
			"--set-default-uniform-block", "--sdub", "--set-atomic-counter-block", "--sacb", "--set-block-backing"),
		synonyms(refusedFlag("-D", driver.ErrHLSL), "--hlsl-iomap", "--hlsl-offsets", "--hlsl-enable-16bit-types", "--hlsl-dx9-compatible"),
		debugFlags(&o.Debug),
		[]flag{
			{"-D", "NAME[=VALUE]", "define a macro; no space may follow -D", s.options.GLSL.DefineFlag},
			operandFlag(a.addOperand),
			outputFlag(&c.output),
			listFlag("-I", "FOLDER", "look for includes in FOLDER too", &o.IncludeFolders),
			{"-S", "STAGE", "the stage of the inputs: vert, frag, comp ...", s.setStage},
			{"--target-env", "ENV", "vulkan1.0 to vulkan1.4, opengl, or spirv1.0 to spirv1.6; may be repeated", a.setTarget},
			{"--client", "CLIENT", "vulkan100 is -V, and opengl100 is -G", a.setClient},
			{"--glsl-version", "VERSION", "override #version", s.setStandard},
			stringFlag("--depfile", "FILE", "write a rule for make that lists the sources", &c.depfile.path),
			constFlag("-x", "write the words as hexadecimal numbers", &c.format.style, glslangWords),
			boolFlag("-E", "only preprocess, to standard output", &c.textOnly),
			boolFlag("-l", "check that the stages fit together", &a.link),
			boolFlag("-R", "take GLSL that was written for OpenGL", &o.GLSL.Relaxed),
			constFlag("-O", "", &o.Optimize.Goal, opt.Speed),
			constFlag("-Os", "optimize for size", &o.Optimize.Goal, opt.Size),
			constFlag("-Od", "do not optimize", &o.Optimize.Goal, opt.None),
			{"-g0", "", "remove names and other debug information, unless -g follows", a.strip},
			boolFlag("-d", "take a file with no #version as 110, not as 100", &a.desktop),
			boolFlag("--nan-clamp", "make min, max and clamp prefer a number to a NaN", &o.NaNClamp),
			boolFlag("--auto-sampled-textures", "turn textures into combined samplers, and drop the samplers", &o.GLSL.CombineSamplers),
			discardFlag(&o.GLSL),
			boolFlag("--no-link", "export every function; no main is needed", &o.Library),
			boolFlag("--spirv-dis", "print the result's assembly text too", &c.alsoPrint),
			boolFlag("-H", "the same, and implies -V", &a.readable),
			boolFlag("--validate-io", "check that each stage's inputs are outputs of the one before", &c.together),
			boolFlag("--lto", "the same, and remove the outputs that the next stage lacks", &o.GLSL.DropUnmatchedOutputs),
			boolFlag("--absolute-path", "name files in messages by their absolute paths", &a.absolute),
			{"--uniform-base", "N", "with --aml, the first location of OpenGL's uniforms", s.setUniformBase},
			{"-u", "NAME:LOCATION", "with --aml, the location of one of those", s.setUniformLocation},
			boolFlag("--stdin", "read standard input", &a.stdin),
		})
}

// synonyms returns the flag and hidden copies of it under other names.
func synonyms(f flag, names ...string) []flag {
	flags := []flag{f}
	for _, name := range names {
		flags = append(flags, flag{name, f.value, "", f.set})
	}
	return flags
}

// addOperand takes an input, or a file of limits.
func (a *glslangAction) addOperand(path string) error {
	if filepath.Ext(path) == ".conf" {
		return a.compile.source.addLimitsFile(path)
	}
	return a.compile.addInput(path)
}

func (a *glslangAction) strip(string) error {
	o := &a.compile.source.options
	o.Debug, o.Optimize.Strip = front.NoDebug, true
	return nil
}

func (a *glslangAction) addPreamble(text string) error {
	o := &a.compile.source.options.GLSL
	o.Preamble = append(o.Preamble, text+"\n"...)
	return nil
}

func (a *glslangAction) setVariable(name string) error {
	if !glsl.IsIdentifier(name) {
		return fmt.Errorf("%q is not a name in C", name)
	}
	a.compile.format = wordFormat{glslangWords, name}
	return nil
}

func (a *glslangAction) setTarget(name string) error {
	s := &a.compile.source
	if version, ok := strings.CutPrefix(name, "spirv"); ok {
		return s.setSPIRV("spv" + version)
	}
	err := s.setEnv(name)
	a.client = s.env.API
	return err
}

func (a *glslangAction) setClient(name string) error {
	switch name {
	case "vulkan100":
		a.client = target.Vulkan
	case "opengl100":
		a.client = target.OpenGL
	default:
		return fmt.Errorf("unknown client %q", name)
	}
	return nil
}

func (a *glslangAction) run(c *console, _ []string) error {
	compile := &a.compile
	switch {
	case a.bareVersion:
		return c.write("-", []byte(glslangVersion+"\n"))
	case compile.showVersion:
		return c.write("-", []byte("Glslang Version: "+glslangVersion+"\nThis is goshade "+version()+", which takes that release's flags.\n"))
	case a.stdin:
		compile.inputs = append(compile.inputs, input{path: "-"})
	}
	compile.source.options.SearchIncluders = true
	compile.source.limits = slices.Insert(compile.source.limits, 0, limitSetting{text: glslangLimits})
	compile.together = (compile.together || compile.source.options.GLSL.DropUnmatchedOutputs) && len(compile.inputs) > 1
	compile.alsoPrint, c.absolutePaths = compile.alsoPrint || a.readable, a.absolute
	if a.readable && a.client == target.Universal {
		a.client = target.Vulkan
	}
	printsResult := compile.textOnly || compile.alsoPrint || compile.output != "" && isStandardOutput(compile.output)
	for i, in := range compile.inputs {
		compile.inputs[i].stage = compile.source.stage // -S applies wherever it stands
		if !a.quiet && !printsResult {
			fmt.Fprintln(c.stdout, in.path)
		}
	}
	if a.client == target.Universal {
		return a.runWithoutClient(c)
	}
	return a.runCompile(c)
}

func (a *glslangAction) runWithoutClient(c *console) error {
	compile, o := &a.compile, &a.compile.source.options.GLSL
	if compile.output != "" || compile.alsoPrint || compile.depfile.path != "" || compile.format.style != binaryWords || compile.source.spirv != 0 {
		return errors.New("making SPIR-V needs a client: -V for Vulkan or -G for OpenGL")
	}
	if o.PlainGL = true; !a.desktop {
		o.DefaultStandard = dialect.Standard{Version: 100, Profile: dialect.ES}
	}
	if compile.textOnly {
		return compile.run(c, nil)
	}
	return (&checkAction{batch: compile.batch, pipeline: a.link || compile.together}).checkAll(c)
}

func (a *glslangAction) runCompile(c *console) error {
	compile, s := &a.compile, &a.compile.source
	switch { // of -V, -G and --target-env, the last names the client
	case a.client == target.OpenGL && s.env.API != target.OpenGL:
		s.env, s.envGiven = target.Parse("opengl")
	case a.client == target.Vulkan && s.env.API == target.OpenGL:
		s.env = target.Vulkan10
	}
	s.options.Optimize.Strip = s.options.Optimize.Strip && s.options.Debug == front.NoDebug
	switch a.sourceEntry {
	case "":
	case "main":
		s.options.GLSL.EntryPoint = a.entryPoint
	default:
		return fmt.Errorf("--source-entrypoint: a GLSL shader starts at main, not at %q", a.sourceEntry)
	}
	compile.separate, compile.depfile.also = true, compile.depfile.path != ""
	compile.nameOutput = func(in input) string {
		return cmp.Or(cmp.Or(in.stage, front.StageOfFile(in.path)).Suffix(), "a") + ".spv"
	}
	return compile.run(c, nil)
}

// glslangLimits are those that differ from glslc's.
const glslangLimits = `MaxAtomicCounterBufferSize 16384 MaxComputeUniformComponents 1024 MaxDrawBuffers 32 MaxFragmentAtomicCounterBuffers 1
MaxFragmentUniformComponents 4096 MaxFragmentUniformVectors 16 MaxGeometryUniformComponents 1024
MaxGeometryVaryingComponents 64 MaxLights 32 MaxTextureCoords 32 MaxTextureImageUnits 32 MaxTextureUnits 32
MaxVaryingFloats 64 MaxVaryingVectors 8 MaxVertexAttribs 64 MaxVertexTextureImageUnits 32 MaxVertexUniformVectors 128`
