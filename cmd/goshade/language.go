package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/internal/front/glsl/builtin"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
)

// languageFlags are the rarer flags of glslc that bear on what a shader means. Only compile and check have them.
func (s *sourceSettings) languageFlags() []flag {
	o := &s.options
	return []flag{
		{"-x", "LANGUAGE", "the language of the inputs, which must be glsl", setLanguage},
		stringFlag("--entry", "NAME", "of a Go package's entry points, compile only this one", &s.goEntry),
		boolFlag("--library", "export every function; no main is needed", &o.Language.Library),
		boolFlag("-fauto-combined-image-sampler", "turn textures into combined samplers, and drop the samplers", &o.Language.CombineSamplers),
		boolFlag("-fpreserve-bindings", "keep resources that are not used", &o.Language.PreserveBindings),
		s.baseFlag("-fsampler-binding-base", "the first binding of samplers", driver.ResourceSampler),
		s.baseFlag("-ftexture-binding-base", "the first binding of separate textures", driver.ResourceTexture),
		s.baseFlag("-fimage-binding-base", "the first binding of images", driver.ResourceImage),
		s.baseFlag("-fubo-binding-base", "the first binding of uniform buffers", driver.ResourceUniformBuffer),
		s.baseFlag("-fcbuffer-binding-base", "", driver.ResourceUniformBuffer),
		s.baseFlag("-fssbo-binding-base", "the first binding of storage buffers", driver.ResourceStorageBuffer),
		{"-flimit=", "SETTINGS", "set limits, as in -flimit='MaxDrawBuffers 4'", s.setLimits},
		{"-flimit-file", "FILE", "set limits from a file", s.readLimits},
		// glslc applies these to HLSL alone, so a build may pass them for all its shaders.
		ignoredFlag("-fentry-point=", "NAME"),
		ignoredFlag("-fuav-binding-base", optionalPrefix+"N"),
		ignoredFlag("-fhlsl-16bit-types", ""),
		refusedFlag("-fhlsl-offsets", errHLSL),
		refusedFlag("-fhlsl-iomap", errHLSL),
		refusedFlag("-fhlsl-functionality1", errHLSL),
		refusedFlag("-fhlsl_functionality1", errHLSL),
		refusedFlag("-fresource-set-binding", errHLSL),
	}
}

var (
	errHLSL           = errors.New("HLSL is not supported")
	errNotImplemented = errors.New("this flag is not implemented")
)

// ignoredFlag is for a peer's flag that changes nothing in the peer's output either.
func ignoredFlag(name, value string) flag {
	return flag{name, value, "", func(string) error { return nil }}
}

func refusedFlag(name string, why error) flag {
	return flag{name, "", "", func(string) error { return why }}
}

func setLanguage(name string) error {
	switch name {
	case "glsl":
		return nil
	case "hlsl":
		return errHLSL
	}
	return fmt.Errorf("unknown language %q", name)
}

// baseFlag sets where the bindings of one kind of resource start, in one stage or in all.
func (s *sourceSettings) baseFlag(name, help string, kind int) flag {
	return flag{name, optionalPrefix + "N", help, func(value string) (err error) {
		first, last := dialect.Vertex, dialect.NumStages-1
		if stage, number, staged := strings.Cut(value, " "); staged {
			if first, err = parseStage(stage); err != nil {
				return err
			}
			last, value = first, number
		}
		base, err := strconv.ParseUint(value, 10, 31)
		if err != nil {
			return fmt.Errorf("%q is not a binding number", value)
		}
		for stage := first; stage <= last; stage++ {
			s.options.BindingBases[stage][kind] = uint32(base)
		}
		return nil
	}}
}

func (s *sourceSettings) readLimits(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return s.setLimits(string(text))
}

func (s *sourceSettings) setLimits(text string) error {
	limits, keys := &s.options.Language.Limits, map[string]string{}
	for _, setting := range builtin.Settings() {
		keys[setting.Name] = setting.Key
	}
	if *limits == nil {
		*limits = map[string]int{}
	}
	for words := strings.Fields(text); len(words) > 0; words = words[2:] {
		name := words[0]
		switch {
		case keys[name] == "":
			return fmt.Errorf("unknown limit '%s'%s", name, diag.Suggest(name, maps.Keys(keys)))
		case len(words) == 1:
			return fmt.Errorf("the limit %q has no value", name)
		}
		value, err := strconv.ParseInt(words[1], 10, 32)
		if err != nil {
			return fmt.Errorf("the value of the limit %q is not an integer: %q", name, words[1])
		}
		(*limits)[keys[name]] = int(value)
	}
	return nil
}

func defaultLimits() (text []byte) {
	for _, setting := range builtin.Settings() {
		text = fmt.Appendln(text, setting.Name, setting.Default)
	}
	return text
}
